import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { link, phone } from "./browser.js";
import { chromiumStory, story } from "./stories.js";

const steps = JSON.parse(readFileSync(new URL("../src/views/learn/lesson.json", import.meta.url), "utf8"));

const solvedStep = (user, title) => user.page.getByRole("button", { name: new RegExp(`${title}.*solved`) }).waitFor();
const tile = (user, name) => user.page.getByRole("radio", { name, exact: true });

/** In the page's order. */
const easyPuzzles = async ({ server }) =>
    (await server.ask("puzzles")).puzzles
        .filter(({ difficulty }) => difficulty === 1)
        .sort((one, other) => one.solution.length - other.solution.length);

async function type(user, ply, move) {
    await user.ply(ply);
    await user.page.locator('.button-row [aria-disabled="false"]').waitFor();
    await user.page.getByLabel("Type a move").fill(move);
    await user.page.keyboard.press("Enter");
}

async function playThrough(user, solution) {
    for (let ply = 0; ply < solution.length; ply += 2) await type(user, ply, solution[ply][0]);
}

story("the lesson takes back a wrong move, answers a right one, and remembers", "#/learn", async (user) => {
    await user.page.getByRole("button", { name: "A sacrifice" }).click();
    await user.sees("Give one stone");
    await user.click("e3", "f4");
    await user.sees("Not that one");
    await user.ply(0);
    await user.click("c3", "d4");
    await user.ply(2);
    await user.click("b2", "b6");
    await user.sees("That is the whole of Laska");
    await solvedStep(user, "A sacrifice");
    await user.page.reload();
    await solvedStep(user, "A sacrifice");
});

story("two tabs keep each other's progress in the lesson and the puzzles", "#/learn", async (user) => {
    const [first, second] = await easyPuzzles(user);
    const other = await user.newTab("#/learn");
    await other.page.getByRole("button", { name: "A prisoner" }).click();
    await other.sees("Jump over the black stone");
    await playThrough(user, steps[0].solution);
    await playThrough(other, steps[1].solution);
    for (const tab of [user, other]) {
        for (const { title } of steps.slice(0, 2)) await solvedStep(tab, title);
        await tab.page.getByRole("link", { name: "Puzzles" }).click();
    }
    await tile(other, "Puzzle 2").check();
    await other.sees("Puzzle 2 of");
    await playThrough(user, first.solution);
    await playThrough(other, second.solution);
    await other.sees(/^2 of \d+ solved/);
    await user.page.reload();
    await user.sees(/^2 of \d+ solved/);
});

story("a puzzle shows the help that it took, until it is solved with less", "#/puzzles", async (user) => {
    const [{ game, position, solution }] = await easyPuzzles(user);
    const wrong = (await user.server.ask("position", { game, position })).legal.find(
        ({ move }) => move !== solution[0][0],
    );
    await type(user, 0, wrong.move);
    await user.sees("Not that one");
    await user.button("Hint").click();
    await playThrough(user, solution);
    await tile(user, "Puzzle 1, solved with 1 hint and 1 wrong move").waitFor();
    await user.button("Try again").click();
    await playThrough(user, solution);
    await tile(user, "Puzzle 1, solved flawlessly").waitFor();
    await user.button("Next").click();
    await user.sees("Puzzle 2 of");
});

/** A puzzle of three plies in which another second move wins too, but later. */
async function slowerWin(user) {
    for (const [index, { game, position, solution }] of (await easyPuzzles(user)).entries()) {
        const moves = solution.slice(0, 2).map(([move]) => move);
        for (const { move } of (await user.server.ask("position", { game, position, moves })).legal) {
            if (solution[2].includes(move)) continue;
            const { lines } = await user.server.ask("analyse", { game, position, moves: [...moves, move], depth: 4 });
            if (lines[0]?.score.loss_plies <= 4) return { number: index + 1, moves: [...moves, move] };
        }
    }
    assert.fail("no easy puzzle has a slower win");
}

story("a slower win is not called flawless", "#/puzzles", async (user) => {
    const { number, moves } = await slowerWin(user);
    await tile(user, `Puzzle ${number}`).check();
    await user.sees(`Puzzle ${number} of`);
    await type(user, 0, moves[0]);
    await type(user, 2, moves[2]);
    await user.sees("there is a faster way");
    await tile(user, `Puzzle ${number}, solved with a slower win`).waitFor();
    assert.equal(await user.page.locator(".tile.flawless").count(), 0);
});

/** Those of the elements that reach beyond the window or the panel, as they stand. */
const outOfSight = (user, selector) =>
    user.page.locator(selector).evaluateAll((elements) => {
        const frame = (element) => (element.closest(".panel") ?? document.body).getBoundingClientRect();
        return elements
            .filter((element) => {
                const { bottom, right } = element.getBoundingClientRect();
                return bottom > Math.min(innerHeight, frame(element).bottom) + 1 || right > frame(element).right;
            })
            .map((element) => element.textContent);
    });

for (const [width, height] of [
    [375, 600],
    [780, 340],
])
    chromiumStory(
        `at ${width}x${height} the board, the task and its buttons are in sight`,
        "#/learn",
        async (user) => {
            const needed = ".board, .feedback, .exercise .button-row .button";
            for (const { task } of steps) {
                await user.sees(task);
                assert.deepEqual(await outOfSight(user, needed), []);
                if (task !== steps.at(-1).task) await user.button("Skip").tap();
            }
            await user.page.getByRole("link", { name: "Puzzles" }).tap();
            await playThrough(user, (await easyPuzzles(user))[0].solution);
            await user.sees("Well done");
            await user.page.evaluate(() => (scrollTo(0, 0), document.querySelector(".panel").scrollTo(0, 0)));
            assert.deepEqual(await outOfSight(user, needed), []);

            // Beside the board the panel scrolls, and the way on must not be hidden at its end.
            if (width < height) return;
            await user.page.evaluate((hash) => (location.hash = hash), link("editor", { game: "chess" }));
            await user.button("Look up").waitFor();
            assert.deepEqual(await outOfSight(user, ".board, .editor-exits .button"), []);
        },
        { ...phone, viewport: { width, height } },
    );

story(
    "in the narrowest panel no button of the editor or of Retro is cut off",
    link("editor", { game: "chess" }),
    async (user) => {
        await user.button("Look up").waitFor();
        assert.deepEqual(await outOfSight(user, ".panel button"), []);
        await user.view("Retro");
        await user.button("Retract").waitFor();
        assert.deepEqual(await outOfSight(user, ".panel button"), []);
        await user.button("Edit").click();
        await user.button("Clear").waitFor();
        assert.deepEqual(await outOfSight(user, ".panel button"), []);
    },
);

story("a combination of draughts is solved, and its set is remembered", "#/puzzles", async (user) => {
    await user.page.getByLabel("Which puzzles").selectOption("russian");
    await user.sees("Find the combination");
    const [{ solution }] = (await user.server.ask("puzzles/list", { game: "russian" })).puzzles
        .filter(({ difficulty }) => difficulty === 1)
        .sort((one, other) => one.solution.length - other.solution.length);
    await playThrough(user, solution);
    await tile(user, "Puzzle 1, solved flawlessly").waitFor();
    await user.page.reload();
    await tile(user, "Puzzle 1, solved flawlessly").waitFor();
    await user.sees("Find the combination");
});

story(
    "puzzles come from my games and from a file, and stay",
    link("analyse", { game: "international" }),
    async (user) => {
        await user.type("32-28", "18-23", "38-32");
        await user.view("Puzzles");
        await user.page.getByLabel("Which puzzles").selectOption("own");
        await user.button("Search my games").click();
        await user.sees(/^\d+ new puzzles? from 1 game\./);
        await user.button("Search my games").click();
        await user.sees("All your games have been searched");

        await user.button("Delete all").click();
        await user.button("Delete").click();
        await user.sees("Lasker looks for the combinations");
        const text = '[White "Anna"] [Black "Jan"] [FEN "2q3k1/5ppp/8/3N4/8/7P/5PP1/6K1 w"] *';
        await user.page
            .locator("input[type=file]")
            .setInputFiles({ name: "a.pgn", mimeType: "text/plain", buffer: Buffer.from(text) });
        await user.sees("1 new puzzle from 1 game.");
        await user.page.reload();
        await user.sees("White wins material");
        await type(user, 0, "Ne7+");
        await type(user, 2, "Nxc8");
        await user.sees("The game ended here, at move 1 of Anna – Jan");
    },
);
