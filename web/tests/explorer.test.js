import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { appendFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { after, before, test } from "node:test";
import axe from "axe-core";
import { accessFaults, comesTo, link, startBrowser, visit } from "./browser.js";
import { onSite, program, startServer, tableDirectory } from "./server.js";

const game = (white, black, moves) => `[White "${white}"] [Black "${black}"] [GameType "20"] ${moves}\n\n`;
const games =
    game("Müller, Anna", "<b>Visser</b>", "1. 32-28 18-23 2. 33-29 2-0") +
    game("Visser", "Smit", "1. 32-21 *") +
    game("Smit", "A. Muller", "1. 32-28 19-23 1-1");

let browser;
before(async () => (browser = await startBrowser()));
after(() => browser?.close());

/** With an explorer of its own. */
function explorerStory(name, steps) {
    test(name, async () => {
        const index = tableDirectory().path;
        const server = await startServer(["--threads", "1", "--index", index]);
        const user = await visit(browser, server, link("analyse", { game: "international" }));
        try {
            await user.page.getByRole("switch").uncheck();
            await user.button("Explorer").click();
            await (onSite() ? user.sees("The installed program can index") : steps(user, index));
        } finally {
            await user.leave().finally(server.stop);
        }
    });
}

const rows = (user) => () =>
    user.page
        .locator("button.explored")
        .evaluateAll((all) => all.map(({ children }) => `${children[0].textContent} ${children[1].textContent}`));

explorerStory("a file is added, explored by player, opened at the position and removed", async (user) => {
    await user.button("Add game files").click();
    const file = { name: "club.pdn", mimeType: "text/plain", buffer: Buffer.from(games) };
    await user.page.locator("dialog input[type=file]").setInputFiles(file);
    await user.sees("2 International · 1 that cannot be read");
    await user.sees("line 3 (game 2)");
    await user.button("Done").click();
    await comesTo(rows(user), ["32-28 2"]);
    await user.page.locator("button.explored").click();
    await comesTo(async () => (await rows(user)()).sort(), ["18-23 1", "19-23 1"]);

    await user.page.getByLabel("Player", { exact: true }).fill("anna muller");
    await user.page.getByLabel("The player’s colour").selectOption("white");
    await comesTo(rows(user), ["18-23 1"]);
    await user.page.evaluate(axe.source);
    for (const theme of ["light", "dark"]) assert.deepEqual(await accessFaults(user.page, theme), []);
    await user.page.getByRole("button", { name: /Müller, Anna – <b>Visser<\/b>/ }).click();
    await comesTo(user.moves, ["32-28", "18-23", "33-29"]);
    await user.ply(1);

    await user.button("The explorer’s files").click();
    await user.button("Take club.pdn out of the explorer").click();
    await user.sees("Add your game files");
});

explorerStory("a file of the command is there too, and is read again when it has changed", async (user, index) => {
    const file = join(index, "mine.pdn");
    writeFileSync(file, game("A", "B", "1. 31-27 17-21 *"));
    execFileSync(program, ["explore", file, "--index", index]);
    appendFileSync(file, game("C", "D", "1. 31-27 17-21 *"));
    await user.type("31-27");
    await comesTo(rows(user), ["17-21 2"]);
});
