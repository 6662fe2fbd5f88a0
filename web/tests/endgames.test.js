import assert from "node:assert/strict";
import { after, before, test } from "node:test";
import axe from "axe-core";
import { accessFaults, link, startBrowser, visit } from "./browser.js";
import { startServer, tableDirectory } from "./server.js";

let server;
let browser;
before(async () => {
    const tables = tableDirectory();
    tables.build("KPvK");
    browser = await startBrowser();
    server = await startServer(["--threads", "1", "--tables", tables.path]);
});
after(() => Promise.all([browser?.close(), server?.stop()]));

const outflanking = { game: "chess", position: "5k2/8/8/8/1P6/8/8/3K4 w - - 0 1" };
const ranked = (user) => user.page.locator(".ranked button");

test("a position is set up, looked up, and played against perfect defence", async () => {
    const user = await visit(browser, server, link("editor", outflanking));
    await user.button("Look up").click();
    await user.sees("White wins");
    assert.match(await ranked(user).first().textContent(), /^Kc2DTC \d+ movesWin$/);
    assert.match(await ranked(user).nth(1).textContent(), /Draw$/);

    await user.button("Practise").click();
    await user.drag("d1", "c2");
    await user.ply(2);
    await user.sees("White wins");
    assert.equal(await ranked(user).count(), 0);
    await user.drag("c2", "b1");
    await user.sees("Kb1 gives away the win");
    await user.ply(4);
    await user.page.reload();
    await user.ply(4);
    await user.sees("Draw");
    await user.leave();
});

test("an ending's depths, longest line and zugzwangs are browsed", async () => {
    const user = await visit(browser, server, "#/endgames");
    await user.sees("lasker table build");
    await user.button("Endings").click();
    await user.page.getByRole("combobox").selectOption({ label: "krk (DTC)" });
    await user.button("Longest win: 16 moves (DTC)").click();
    await user.sees("DTC 16 moves");
    assert.equal((await user.moves()).length, 31);
    assert.equal(await user.page.locator(".histogram").first().locator("rect").count(), 16);

    await user.page.getByRole("combobox").selectOption({ label: "kpk (DTC)" });
    await user.sees("Reciprocal zugzwangs: 80");
    await user.button("White to move").first().click();
    await user.page.getByRole("heading", { name: "Draw" }).waitFor();
    await user.page.evaluate(axe.source);
    assert.deepEqual(await accessFaults(user.page, "light"), []);
    await user.button("Endings").click();
    await ranked(user).first().waitFor();
    assert.deepEqual(await accessFaults(user.page, "dark"), []);
    await user.leave();
});
