import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { after, before, test } from "node:test";
import axe from "axe-core";
import { accessFaults, link, startBrowser, visit } from "./browser.js";
import { startServer } from "./server.js";

let server;
let browser;
before(async () => {
    browser = await startBrowser();
    server = await startServer(["--threads", "1"]);
});
after(() => Promise.all([browser?.close(), server?.stop()]));

/** Runs a test as a new visitor, whose page must show no error and ask nothing of another host. */
function story(name, hash, steps, options) {
    test(name, async () => {
        const user = await visit(browser, server, hash, options);
        await steps(user);
        await user.leave();
    });
}

async function startGame(user, ...choices) {
    for (const name of choices) await user.page.getByRole("radio", { name, exact: true }).check();
    await user.button("Start").click();
    await user.page.getByRole("dialog").waitFor({ state: "detached" });
}

const labelOf = (user, square) => user.square(square).getAttribute("aria-label");
const hears = (user, text) => user.page.locator("#announcements p", { hasText: text }).last().waitFor();
const phone = { viewport: { width: 360, height: 740 }, hasTouch: true, isMobile: true };

story("a whole game of Laska, to a tower of 21, is played and kept", link("play", { game: "laska" }), async (user) => {
    const { moves } = (await server.ask("records")).records.find(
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

story("a game saved in format 1 resumes, and its clock runs out", "#/learn", async (user) => {
    const saved = readFileSync(new URL("samples/match-1.json", import.meta.url), "utf8");
    await user.page.evaluate((text) => localStorage.setItem("lasker.1.match", text), saved);
    await user.page.getByRole("link", { name: "Play", exact: true }).click();
    await user.sees("White ran out of time");
    assert.deepEqual(await user.page.getByRole("timer").allTextContents(), ["0:00.0", "0:42"]);
    assert.deepEqual(await user.moves(), ["e4", "e5"]);
});

story(
    "a capture that branches waits for the player's choice, and is animated jump by jump",
    link("analyse", { game: "laska", position: "o...|x..|...|x.x.|...|..x|... w" }),
    async (user) => {
        await user.ply(0);
        await user.click("a1");
        assert.deepEqual([await user.marked("next"), await user.marked("far")], [["c3"], ["a5", "g7"]]);
        await user.click("c3");
        assert.deepEqual([await user.marked("next"), await user.moves()], [["a5", "e5"], []]);

        // With the page's clock in hand, each frame is seen however slow the machine.
        await user.page.clock.install({ time: 0 });
        await user.page.clock.pauseAt(3_600_000);
        await user.page.emulateMedia({ reducedMotion: "no-preference" });
        await user.click("e5");
        const heights = [];
        for (let frame = 0; frame < 12; frame++) {
            await user.page.clock.runFor(100);
            heights.push(
                await user.page
                    .locator(".discs", { has: user.page.locator(".stone.white") })
                    .locator(".stone")
                    .count(),
            );
        }
        assert.deepEqual([...new Set(heights)], [2, 3, 4]);
        assert.deepEqual(await user.moves(), ["a1xc3xe5xg7"]);
    },
);

story(
    "a loop goes the way the player takes it",
    link("analyse", { game: "laska", position: ".O..|x.x.|...|x.x.|...|..|x... w" }),
    async (user) => {
        await user.ply(0);
        await user.click("c1");
        assert.deepEqual(await user.marked("next"), ["a3", "e3"]);
        await user.click("e3");
        await user.ply(1);
        await user.page.keyboard.press("ArrowLeft");
        await user.ply(0);
        await user.click("c1", "a3");
        await user.ply(1);
        assert.deepEqual(await user.moves(), ["c1xe3xc5xa3xc1", "1.c1xa3xc5xe3xc1"]);
    },
);

const promoting = link("analyse", { game: "chess", position: "7k/4P2p/8/8/8/8/7P/K7 w - - 0 1" });

story("an under-promotion by keyboard alone, after Escape has taken the move back", promoting, async (user) => {
    const press = async (...keys) => {
        for (const key of keys) await user.page.keyboard.press(key);
    };
    await user.ply(0);
    await user.square("e7").focus();
    await press("Enter", "ArrowUp", "Enter");
    const chooser = user.page.getByRole("dialog", { name: "Promote to" });
    assert.equal(await chooser.getByRole("button").count(), 4);
    await press("Escape");
    await chooser.waitFor({ state: "detached" });
    assert.deepEqual([await user.moves(), await labelOf(user, "e7")], [[], "e7, white pawn"]);

    await press("ArrowDown", "Enter", "ArrowUp", "Enter", "ArrowDown", "Enter");
    await hears(user, "White pawn e7 to e8, promoted to knight. Black to move.");
    assert.deepEqual(await user.moves(), ["e8=N"]);
});

story(
    "an under-promotion by touch, on a phone",
    promoting,
    async (user) => {
        await user.ply(0);
        for (const square of ["e7", "e8"]) await user.square(square).tap();
        await user.button("Rook").tap();
        await user.ply(1);
        assert.deepEqual(await user.moves(), ["e8=R+"]);
        assert.equal(await user.page.evaluate(() => document.documentElement.scrollWidth), phone.viewport.width);
    },
    phone,
);

story("a game of Ktar against the engine is saved and opened again", "", async (user) => {
    await user.button("New game").click();
    await user.page.getByRole("combobox").selectOption("ktar-12");
    await startGame(user, "1");
    await user.square("60").waitFor();
    const played = [];
    while (played.length < 6) {
        const [{ move }] = (await server.ask("position", { game: "ktar-12", moves: played })).legal;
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

story(
    "a pasted game keeps its markup as text, and its variations over a reload; a link leads back",
    "#/replay",
    async (user) => {
        const markup = "<img src=x onerror=alert(1)>";
        await user.page.getByLabel("Game text").fill("1. e4 e4");
        await user.button("Open").click();
        await user.page
            .getByRole("alert")
            .getByText(/line 1.*e4/i)
            .waitFor();
        await user.page
            .getByLabel("Game text")
            .fill(`[White "${markup}"]\n\n1. e4 {${markup}} e5 (1... c5 2. Nf3) 2. Nf3 *`);
        await user.button("Open").click();
        await user.ply(0);
        assert.equal(await user.page.getByText(markup).count(), 2);
        assert.equal(await user.page.locator("main img").count(), 0);

        for (const key of ["ArrowRight", "ArrowRight", "ArrowDown"]) await user.page.keyboard.press(key);
        await hears(user, "Black pawn c7 to c5");
        await user.click("c2", "c3");
        await user.ply(3);
        await user.page.reload();
        await user.ply(3);
        assert.deepEqual(await user.moves(), ["e4", "e5", "1…c5", "2.Nf3", "2.c3", "Nf3"]);

        await user.page.keyboard.press("ArrowLeft");
        await user.ply(2);
        await user.button("Share").click();
        const address = await user.page.getByLabel("Link to this game").inputValue();
        await user.page.goto("about:blank");
        await user.page.goto(address);
        await user.ply(2);
        assert.deepEqual(await user.moves(), ["e4", "c5", "Nf3"]);
    },
);

story(
    "analysis shows lines; a review finds the blunder, which can be retried",
    link("analyse", { game: "chess", position: "6k1/5ppp/8/8/8/8/5PPP/R5K1 w - - 0 1", moves: "h3", ply: 0 }),
    async (user) => {
        await user.sees("White wins by force");
        assert.equal(await user.page.locator(".arrow.best").count(), 1);
        await user.page.getByRole("img", { name: "White’s winning chance: 100%" }).waitFor();

        await user.page.goto(
            server.address +
                link("analyse", { game: "chess", position: "r5k1/5ppp/8/8/8/8/5PPP/R5K1 w - - 0 1", moves: "Rb1" }),
        );
        await user.ply(1);
        await user.button("Review").click();
        await user.button("Retry White’s mistakes").click();
        await user.sees("Find a better move for White");
        await user.click("a1", "a8");
        await user.sees("Yes, that is the best move");
        await user.button("Back to the game").click();
        assert.deepEqual(await user.moves(), ["Rb1??", "1.Rxa8#"]);
    },
);

story("the engine's summary keeps within its row", "#/analyse", async (user) => {
    await user.sees(/Depth \d+/);
    const summary = user.page.locator(".engine .summary");
    assert.ok((await summary.locator("> div").boundingBox()).height <= (await summary.boundingBox()).height);
});

story("a move is played from the book", "#/analyse", async (user) => {
    await user.button("Book").click();
    await user.page.getByRole("region", { name: "Book" }).getByRole("button", { name: "c3-d4" }).click();
    await user.ply(1);
    assert.deepEqual(await user.moves(), ["c3-d4"]);
});

story("the editor builds a tower, refuses a bad one, and play goes on from there", "#/editor", async (user) => {
    await user.button("Clear").click();
    for (const [stone, ...squares] of [
        ["Black private", "c3", "c3", "g7"],
        ["White officer", "c3"],
        ["Black officer", "c3"],
    ]) {
        await user.button(stone).click();
        await user.click(...squares);
    }
    await user.sees("the colour changes more than once");
    await user.button("Remove").click();
    await user.click("c3");
    assert.equal(
        await user.page.getByLabel("Position", { exact: true }).inputValue(),
        "...|..|.xxO..|..|...|..|...x w",
    );
    await user.button("Play from here").click();
    await startGame(user);
    await user.page
        .getByRole("button", { name: "c3, tower of 3, from the top: 1 white officer, 2 black privates" })
        .waitFor();
});

story("the lesson takes back a wrong move, answers a right one, and remembers", "#/learn", async (user) => {
    await user.page.getByRole("button", { name: "A sacrifice" }).click();
    await user.sees("Give one stone");
    await user.click("e3", "f4");
    await user.sees("Not that one");
    await user.ply(0);
    await user.click("c3", "d4");
    await user.ply(2);
    // A reload may come at any moment, so what the page shows must be stored already.
    await user.page.evaluate(() => {
        new window.MutationObserver((_, observer) => {
            if (!document.querySelector(".bead.done")) return;
            window.storedWhenShown = window.localStorage.getItem("lasker.1.lesson");
            observer.disconnect();
        }).observe(document.body, { subtree: true, childList: true });
    });
    await user.click("b2", "b6");
    await user.sees("That is the whole of Laska");
    await user.page.getByRole("button", { name: /A sacrifice.*solved/ }).waitFor();
    assert.equal(await user.page.evaluate(() => window.storedWhenShown), '["A sacrifice"]');
    await user.page.reload();
    await user.page.getByRole("button", { name: /A sacrifice.*solved/ }).waitFor();
});

story("the easiest puzzle is solved and counted, and the next one comes", "#/puzzles", async (user) => {
    const { solution } = (await server.ask("puzzles")).puzzles
        .filter(({ difficulty }) => difficulty === 1)
        .sort((one, other) => one.solution.length - other.solution.length)[0];
    for (let ply = 0; ply < solution.length; ply += 2) {
        await user.ply(ply);
        await user.page.getByLabel("Type a move").fill(solution[ply][0]);
        await user.page.keyboard.press("Enter");
    }
    await user.sees(/^1 of \d+ solved/);
    await user.button("Next").click();
    await user.sees("Puzzle 2 of");
});

story(
    "moves are taken back by hand, and a solution is stepped through",
    link("retro", { position: "8/8/3r4/4K3/8/4kqpb/8/8 b" }),
    async (user) => {
        const takenBack = (count) => user.page.locator(`.board[data-taken-back="${count}"]`).waitFor();
        await takenBack(0);
        await user.click("e5", "f5");
        await user.button("Uncapture a knight").click();
        await takenBack(1);
        assert.match(await labelOf(user, "e5"), /black knight/);
        await user.drag("g3", "f4");
        await takenBack(2);
        assert.match(await labelOf(user, "g4"), /white pawn/);
        assert.deepEqual(await user.moves(), ["f4xg3e.p.+", "Kf5xNe5"]);

        await user.page
            .getByRole("textbox", { name: "Problem" })
            .fill("rsbqkbsr/pp3ppp/2p1p3/8/4P3/8/PPPP1PPP/RSBQK1SR 4.0");
        await user.page.keyboard.press("Enter");
        await user.sees("Note: the length is 4.0 moves");
        await user.button("Proof game").click();
        await user.sees("Sound: 1 solution");
        await user.button("e2-e4 e7-e6 Bf1-b5 Ke8-e7 Bb5xd7 c7-c6 Bd7-e8 Ke7xBe8").click();
        await takenBack(8);
        await user.button("Next move").click();
        await takenBack(7);
        assert.match(await labelOf(user, "e4"), /white pawn/);
    },
);

story("axe-core finds no fault in any view, light or dark", "", async (user) => {
    await user.page.evaluate(axe.source);
    async function scan(place, hash, text) {
        await user.page.evaluate((to) => (location.hash = to), hash);
        await user.sees(text);
        for (const theme of ["light", "dark"])
            assert.deepEqual(await accessFaults(user.page, theme), [], `${place}, ${theme}`);
    }
    await scan("play", "#/play", "Your move");
    await scan("new game", link("play", { game: "laska" }), "Two people");
    await scan(
        "analyse",
        link("analyse", { game: "laska", position: "o.o.|.|x..|.|.. w", moves: "a1-b2", ply: 0 }),
        "wins by force",
    );
    await scan("editor", "#/editor", "To move");
    await scan("replay", "#/replay", "A tower of 21");
    await scan("puzzles", "#/puzzles", "Find the one move");
    await scan("retro", "#/retro", "Take back a move");
    await scan("learn", "#/learn", "Move your stone");
});

story(
    "a king dragged onto its rook castles",
    link("play", { game: "chess", position: "4k3/8/8/8/8/8/8/4K2R w K - 0 1" }),
    async (user) => {
        await startGame(user, "Two people");
        await user.drag("e1", "h1");
        await user.ply(1);
        assert.deepEqual(await user.moves(), ["O-O"]);
    },
);

story(
    "a flag that falls against a bare king is a draw",
    link("play", { game: "chess", position: "7k/8/8/8/8/8/Q7/K7 w - - 0 1" }),
    async (user) => {
        await startGame(user, "Two people", "1+0");
        await user.page.clock.install({ time: 0 });
        await user.drag("a2", "a3");
        await user.ply(1);
        // With the page's timers held, the move is announced only after the flag has fallen.
        await user.page.clock.pauseAt(3_600_000);
        await user.drag("h8", "g7");
        await user.ply(2);
        await user.page.clock.fastForward(61_000);
        await user.page.clock.runFor(500);
        await hears(user, /h8 to g7/);
        await hears(user, /draw.*against a bare king/i);
    },
);

story("a file dropped anywhere in Replay is opened", "#/replay", async (user) => {
    await user.sees("Open a game");
    const dataTransfer = await user.page.evaluateHandle(() => {
        const transfer = new DataTransfer();
        transfer.items.add(new File(["1. c3-d4 e5xc3 *"], "game.pdn"));
        return transfer;
    });
    await user.page.dispatchEvent("header", "drop", { dataTransfer });
    await user.ply(0);
    assert.deepEqual(await user.moves(), ["c3-d4", "e5xc3"]);
});
