import assert from "node:assert/strict";
import { comesTo, hears, keptRows, labelOf, link, startGame } from "./browser.js";
import { chromiumStory, story } from "./stories.js";

story("a whole game of Laska, to a tower of 21, is played and kept", link("play", { game: "laska" }), async (user) => {
    const { moves } = (await user.server.ask("records")).records.find(
        (game) => game.measure === "tower_height" && game.value === 21,
    ).published;
    await startGame(user, "Two people");
    const centres = {};
    for (const [ply, move] of moves.entries()) {
        for (const square of move.split(/[-x]/)) {
            await user.page.mouse.click(...(centres[square] ??= await user.centre(square)));
            // A capture completes itself once its path is certain.
            if ((await user.moves()).length > ply) break;
        }
        await user.ply(ply + 1);
    }
    assert.deepEqual(await user.moves(), moves);
    await hears(user, "White e7 to g5, capturing on f6. White wins");
    assert.match(
        await labelOf(user, "g5"),
        /tower of 21, from the top: 1 white officer, 9 white privates, 1 black officer/,
    );

    const tower = user.page.locator(".discs", { hasText: "21" });
    assert.deepEqual([await tower.locator(".stone").count(), await tower.locator(".band").count()], [21, 2]);
    const behind = await user.square("g7").boundingBox();
    assert.ok((await tower.boundingBox()).y >= behind.y + behind.height - 2);

    await user.page.getByRole("link", { name: "Replay" }).click();
    await user.sees("Laska · 20 moves · White won");
});

story(
    "against the engine: a drag, a forced capture, a reload, a hint, a take-back and resignation",
    "",
    async (user) => {
        await user.ply(0);
        await user.drag("c3", "d4");
        await user.ply(2);
        await user.page.reload();
        await user.sees("You must capture");
        assert.deepEqual(await user.moves(), ["c3-d4", "e5xc3"]);
        assert.deepEqual(await user.marked("must"), ["b2", "d2"]);

        await user.button("Hint").click();
        await hears(user, /Hint: (b2 to d4|d2 to b4)/);
        await user.button("Take back").click();
        await user.ply(0);
        assert.deepEqual(await user.moves(), []);

        await user.button("Resign").click();
        await user.page.getByRole("dialog").getByRole("button", { name: "Resign" }).click();
        await user.sees("Black wins");
        await user.page.reload();
        await user.sees("White resigned");
    },
);

chromiumStory("a game of Ktar against the engine is saved and opened again", "", async (user) => {
    await user.button("New game").click();
    await user.page.getByRole("combobox").selectOption("ktar-12");
    await startGame(user, "1");
    await user.square("60").waitFor();
    const played = [];
    while (played.length < 6) {
        const [{ move }] = (await user.server.ask("position", { game: "ktar-12", moves: played })).legal;
        if (played.length === 0) await user.click(...move.split("-"));
        else
            await user.page
                .getByLabel("Type a move")
                .fill(move)
                .then(() => user.page.keyboard.press("Enter"));
        await user.ply(played.length + 2);
        played.push(...(await user.moves()).slice(played.length));
    }
    await user.button("Resign").click();
    await user.page.getByRole("dialog").getByRole("button", { name: "Resign" }).click();
    await user.page.getByRole("link", { name: "Replay" }).click();
    await user.page.getByRole("button", { name: "You – Lasker level 1" }).click();
    const [download] = await Promise.all([user.page.waitForEvent("download"), user.button("Save").click()]);
    assert.equal(download.suggestedFilename(), "ktar-12-You-Lasker-level-1.pdn");

    await user.page.getByRole("link", { name: "Replay" }).click();
    await user.page.locator("input[type=file]").setInputFiles(await download.path());
    await user.sees("Ktar-12 · Black won");
    assert.deepEqual(await user.moves(), played);
});

const chess = link("play", { game: "chess" });
const clocks = (user) => user.page.getByRole("timer").allTextContents();

/** Moves the page's clock on at once, and gives its timers the time to notice. */
async function passSeconds(user, seconds) {
    await user.page.evaluate((passed) => {
        const now = performance.now.bind(performance);
        performance.now = () => now() + 1000 * passed;
        return new Promise((wake) => setTimeout(wake, 300));
    }, seconds);
}

story("a second tab follows a game, and its clock cannot undo the mate", chess, async (user) => {
    await startGame(user, "Two people", "30+20");
    await user.type("e4", "e5");
    const other = await user.newTab();
    await other.ply(2);
    await user.type("Bc4", "Nc6");
    await other.ply(4);
    await other.type("Qh5");
    await user.ply(5);
    await user.type("Nf6", "Qxf7#");
    await other.sees("White wins");
    await passSeconds(other, 7200);
    await other.view("Replay");
    await other.sees("Chess · 4 moves · White won");
    assert.equal((await keptRows(other)).length, 1);
});

story("a tab that has heard nothing of the others cannot write over their game", chess, async (user) => {
    await startGame(user, "Two people", "30+20");
    await user.type("f3", "e5");
    const other = await user.newTab();
    await other.ply(2);
    // As a tab that the browser has put to sleep: it misses the news, and its clock goes on.
    await user.page.evaluate(() => (BroadcastChannel.prototype.postMessage = () => {}));
    await other.page.evaluate(() => {
        for (let timer = setTimeout(() => {}); timer > 0; timer--) clearInterval(timer);
    });
    await user.type("g4", "Qh4#");
    await user.view("Replay");
    await user.sees("Chess · 2 moves · Black won");

    assert.deepEqual(await other.moves(), ["f3", "e5"]);
    await other.click("d2", "d4");
    await other.sees("Black wins");
    await comesTo(other.moves, ["f3", "e5", "g4", "Qh4#"]);
    await user.page.reload();
    await user.sees("Chess · 2 moves · Black won");
});

story("a second tab gives no time back, and a game of its own leaves the first to go on", chess, async (user) => {
    await startGame(user, "Two people", "30+20");
    await user.type("e4", "e5");
    await passSeconds(user, 1200);
    const other = await user.newTab();
    await comesTo(async () => /^([89]|10):/.test((await clocks(other))[1]), true);

    await other.button("New game").click();
    await startGame(other, "None");
    await other.type("d4");
    await user.page.close();
    await other.view("Replay");
    await comesTo(async () => (await keptRows(other)).length, 2);
    await other.button("Continue").last().click();
    await other.ply(2);
    assert.deepEqual(await other.moves(), ["e4", "e5"]);
    assert.match((await clocks(other))[1], /^([789]|10):/);
});

story("a take-back after the end leaves the finished game under Your games", chess, async (user) => {
    await startGame(user, "Two people");
    await user.type("f3", "e5", "g4", "Qh4#");
    await user.button("Take back").click();
    await user.ply(3);
    await user.type("d5", "e3");
    await user.view("Replay");
    await user.sees("Chess · 3 moves · Unfinished");
    await user.sees("Chess · 2 moves · Black won");
});

/** Requests to a route fail or hang, as they do when the server is away, until the page's `comeBack` is called. */
const sendServerAway = (user, route, how) =>
    user.page.evaluate(
        ([path, hangs]) => {
            const transport = window.laskerEngine ?? window;
            const { fetch } = transport;
            const back = new Promise((wake) => (window.comeBack = () => wake((transport.fetch = fetch))));
            transport.fetch = (address, options) => {
                if (address !== path) return fetch(address, options);
                window.asked = true;
                return hangs ? back.then(() => fetch(address, options)) : Promise.reject(new TypeError("away"));
            };
        },
        [`/api/${route}`, how === "hangs"],
    );

for (const [route, how] of [
    ["move", "fails"],
    ["move", "hangs"],
    ["position", "fails"],
])
    story(`Lasker does not lose on time while /api/${route} ${how}`, chess, async (user) => {
        await startGame(user, "1", "30+20");
        await user.click("a2", "a3");
        await user.ply(2);
        await sendServerAway(user, route, how);
        await user.click("h2", "h3");
        await user.page.waitForFunction(() => window.asked);
        await passSeconds(user, 7200);
        await user.page.evaluate(() => window.comeBack());
        await user.ply(4);
        assert.match((await clocks(user))[0], /^(29|30):/);
        assert.equal(await user.page.locator(".status.ended").count(), 0);
    });

for (const [against, position, verdict] of [
    ["a bare king", "7k/8/8/8/8/8/R7/K7", "Draw"],
    ["a bishop, which cannot mate a king with a rook", "5b1k/8/8/8/8/8/R7/K7", "Draw"],
    ["a knight, which can", "5n1k/8/8/8/8/8/R7/K7", "Black wins"],
])
    story(
        `a flag falls against ${against}`,
        link("play", { game: "chess", position: `${position} w` }),
        async (user) => {
            await startGame(user, "Two people", "1+0");
            await user.type("Rb2", "Kg7");
            await passSeconds(user, 61);
            await user.sees("White ran out of time");
            assert.equal(await user.page.locator(".status h2").textContent(), verdict);
        },
    );

story("looking back says so and leads forward; Resign says who resigns", chess, async (user) => {
    await startGame(user, "Two people");
    await user.type("e4", "e5", "Nf3");
    await user.square("e4").hover();
    await user.page.mouse.wheel(0, -100);
    await user.sees("Looking back");
    await user.button("Back to the game").click();
    await user.ply(3);

    await user.button("Resign").click();
    await user.sees("Resign as Black?");
    await user.page.getByRole("radio", { name: "White" }).check();
    await user.sees("The game goes to Black");
    await user.page.getByRole("dialog").getByRole("button", { name: "Resign" }).click();
    await user.sees("White resigned");

    await user.button("New game").click();
    await startGame(user);
    await user.type("d4");
    assert.equal(await user.page.getByRole("dialog").count(), 0);
    await user.button("Draw").click();
    await user.button("Agree").click();
    await user.sees("By agreement");
});

story("a move that is entered twice is played once", chess, async (user) => {
    await startGame(user, "Two people");
    await user.page.getByLabel("Type a move").fill("e4");
    await user.page.locator(".move-entry").evaluate((form) => (form.requestSubmit(), form.requestSubmit()));
    await user.ply(1);
    await user.type("e5");
    assert.deepEqual(await user.moves(), ["e4", "e5"]);
});

story(
    "an unusual goal is told, and decides the game",
    link("play", { game: "breakthrough", position: "W:W6:B20" }),
    async (user) => {
        await startGame(user, "Two people");
        await user.sees("Whoever makes the first king wins.");
        await user.type("6-1");
        await user.sees("White wins");
    },
);
