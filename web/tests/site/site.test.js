// What is the static site's own. scripts/test-site runs this, with the site's folder in LASKER_SITE.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { createHash } from "node:crypto";
import { cpSync, mkdtempSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { after, before, test } from "node:test";
import { fileURLToPath } from "node:url";
import { comesTo, inFirefox, keptRows, link, startBrowser, visit } from "../browser.js";
import { program, startProgram, tableDirectory } from "../server.js";
import { askPage, isKeptForOffline, lastLine, longJobs, playFirstMove, timeStop } from "./engine.js";
import { gzippedBytesSent, holdBackData, isolatingHeaders, startHost } from "./host.js";

const site = process.env.LASKER_SITE;
const fromRoot = (path) => fileURLToPath(new URL(`../../../${path}`, import.meta.url));
const scratchRoot = tableDirectory().path;
const scratch = () => mkdtempSync(join(scratchRoot, "part-"));

let browser;
before(async () => (browser = await startBrowser()));
after(() => browser?.close());

/** A visitor to a host of its own. `setUp` gets the host first. */
function siteStory(name, hash, steps, { headers, setUp, ...options } = {}) {
    test(name, async () => {
        const host = await startHost(site, headers);
        try {
            setUp?.(host);
            const user = await visit(browser, host, hash, options);
            await steps(user, host).finally(user.leave);
        } finally {
            host.stop();
        }
    });
}
const chromiumSiteStory = (...parts) => inFirefox() || siteStory(...parts);

const goTo = (user, hash) => user.page.evaluate((to) => (location.hash = to), hash);
const mateInOne = { game: "chess", position: "8/8/8/8/8/2k5/1Q6/K7 b" };

async function useEachView(user) {
    await playFirstMove(user);
    await goTo(user, link("analyse", { game: "international" }));
    await user.sees(/Depth \d+/);
    await goTo(user, link("analyse", { game: "chess", moves: "f3 e5 g4 Qh4" }));
    await user.button("Review").click();
    await user.button("Retry White’s mistakes").waitFor();
    await user.view("Replay");
    await user.sees("A tower of 21");
    await user.view("Learn");
    await user.sees("Move your stone");
    await user.view("Puzzles");
    await user.sees("Find the one move");
    await goTo(user, link("retro", { position: "rnbqkbnr/pppp1ppp/8/4p3/4P3/8/PPPP1PPP/RNBQKBNR w KQkq - 0 2" }));
    await user.page.locator('.board[data-taken-back="0"]').waitFor();
    await user.button("Proof game").click();
    await user.sees("Sound: 1 solution");
    await goTo(user, link("endgames", mateInOne));
    await user.button("Build").click();
    await user.sees(/^Mate in \d+/);
    await user.view("Studies");
    const cooked = '[FEN "6k1/8/8/8/8/8/1q6/K1B5 w - - 0 1"]\n\n1. Kxb2 1/2-1/2';
    await user.page.getByRole("textbox", { name: "Studies" }).fill(cooked);
    await user.page.getByRole("radio", { name: "1 min" }).check();
    await user.button("Check").click();
    await user.sees("Cooked (proven)");
}

chromiumSiteStory(
    "it can be installed, and after one visit every view works with the host gone",
    "",
    async (user, host) => {
        await isKeptForOffline(user);
        const tools = await user.page.context().newCDPSession(user.page);
        const { installabilityErrors } = await tools.send("Page.getInstallabilityErrors");
        assert.deepEqual(
            installabilityErrors.filter(({ errorId }) => errorId !== "in-incognito"),
            [],
        );
        const { errors, data } = await tools.send("Page.getAppManifest");
        assert.deepEqual([errors, JSON.parse(data).name], [[], "Lasker"]);

        host.stop();
        await user.page.goto(`${host.address}index.html?from=home`);
        await useEachView(user);
    },
);

siteStory(
    "Laska begins with under 4 MB, before the book or another network has come, and takes up the book later",
    "",
    async (user, host) => {
        await playFirstMove(user);
        assert.ok(gzippedBytesSent(host) < 4e6);
        const source = async () => (await lastLine(user.page, "move", { game: "laska", seconds: 0.05 })).source;
        assert.equal(await source(), "search");

        const waiting = lastLine(user.page, "analyse", { game: "international", depth: 2 });
        host.sendTheRest();
        assert.equal((await waiting).depth, 2);
        await comesTo(source, "book");
    },
    { setUp: holdBackData },
);

chromiumSiteStory(
    "the puzzles of draughts come when they are wanted, and then stay",
    "#/puzzles",
    async (user, host) => {
        const sets = () => [...host.sent.keys()].flatMap((name) => /(\w+)\.puzzles-/.exec(name)?.[1] ?? []);
        await isKeptForOffline(user);
        assert.deepEqual(sets(), []);
        await user.page.getByLabel("Which puzzles").selectOption("english");
        await user.sees("Find the combination");
        assert.deepEqual(sets(), ["english"]);

        host.stop();
        await user.page.reload();
        await user.sees("Find the combination");
        const game = { game: "international", moves: ["32-28", "18-23", "37-32"] };
        assert.equal((await lastLine(user.page, "puzzles/game", game)).puzzles.at(-1).solution[0][0], "23-29");
    },
);

chromiumSiteStory(
    "an engine that cannot be fetched is reported, and taken when it can be",
    "",
    async (user, host) => {
        await user.sees("Loading Lasker’s engine");
        host.refuse();
        await user.sees("could not be loaded");
        host.beforeSending = () => undefined;
        await playFirstMove(user);
    },
    {
        setUp(host) {
            const refusal = new Promise((_, reject) => (host.refuse = reject));
            refusal.catch(() => undefined);
            host.beforeSending = (name) => name.endsWith(".wasm") && refusal;
        },
        expected: /status of 404/,
    },
);

const cyrillicGame =
    '[Event "Чемпионат России по шахматам"] [White "Петров, Александр"] 1. e4 {Хороший первый ход} e5 *';
const inWindows1251 = (text) =>
    Buffer.from([...text].map((letter) => letter.charCodeAt(0) - (letter >= "А" ? 0x350 : 0)));
const withoutTimes = (value) =>
    JSON.parse(JSON.stringify(value, (key, field) => (/seconds|second$/.test(key) ? undefined : field)));

siteStory("it answers as the installed program does, and has its signature", "#/learn", async (user) => {
    const server = await startProgram(["--threads", "1", "--tables", scratch()]);
    const { games } = await server.ask("games");
    const requests = [
        ["games"],
        ["records"],
        ["puzzles"],
        ["book", { game: "laska" }],
        ...games.flatMap(({ name: game }) => [
            ["position", { game }],
            ["move", { game, level: 2, seed: 7, seconds: 60 }],
        ]),
        ["position", { game: "laska", moves: ["a1-b2"] }],
        ["import", { bytes: inWindows1251(cyrillicGame).toString("base64") }],
        ["import", { bytes: Buffer.from(`\ufeff${cyrillicGame}`, "utf16le").toString("base64") }],
        ["import", { bytes: Buffer.from('[White "Réti, Grünfeld"] 1. Nf3 *', "latin1").toString("base64") }],
        ["export", { game: "chess", tree: [{ move: "e4", comment: "♞ 😀" }] }],
        ["retro/position", { position: "8/8/3r4/4K3/8/4kqpb/8/8 b" }],
    ];
    try {
        for (const [route, body] of requests) {
            const native = await (body ? server.post(route, body) : fetch(`${server.address}api/${route}`));
            const { status, lines } = await askPage(user.page, `/api/${route}`, body);
            const what = `${route} ${JSON.stringify(body)}`;
            assert.deepEqual(
                withoutTimes([status, ...lines]),
                withoutTimes([native.status, await native.json()]),
                what,
            );
        }
    } finally {
        await server.stop();
    }
    for (const [game, depth] of Object.entries({ laska: 12, international: 8, chess: 6 })) {
        const { nodes } = JSON.parse(execFileSync(program, ["bench", "--json", "--game", game, "--depth", `${depth}`]));
        assert.equal((await askPage(user.page, "/bench", { game, depth })).lines[0].nodes, nodes, game);
    }
});

const storedChecksums = (page) =>
    page.evaluate(async () => {
        const result = (request) => new Promise((resolve) => (request.onsuccess = () => resolve(request.result)));
        const store = (await result(indexedDB.open("lasker-tables"))).transaction("files").objectStore("files");
        const [names, files] = await Promise.all([result(store.getAllKeys()), result(store.getAll())]);
        const checksum = async (file) =>
            btoa(
                String.fromCharCode(...new Uint8Array(await crypto.subtle.digest("SHA-256", await file.arrayBuffer()))),
            );
        return Object.fromEntries(await Promise.all(names.map(async (name, at) => [name, await checksum(files[at])])));
    });

const threeCores = () => Object.defineProperty(navigator, "hardwareConcurrency", { value: 3 });

for (const [kind, headers, threads] of [
    ["a plain host", {}, 1],
    ["a host that allows threads", isolatingHeaders, 2],
])
    siteStory(
        `on ${kind}, all work stops when asked, and tables have the installed program's bytes`,
        "#/learn",
        async (user) => {
            assert.equal(await user.page.evaluate(() => window.laskerEngine.threads), threads);
            const native = tableDirectory();
            const server = await startProgram(["--threads", "1", "--tables", native.path]);
            const endings = [
                { game: "chess", ending: "KPvK" },
                { game: "english", ending: "KKvK" },
            ];
            for (const ending of endings) await server.ask("endgame/build", ending);
            await server.stop();
            for (const ending of endings) assert.equal((await lastLine(user.page, "endgame/build", ending)).done, true);
            const checksum = (name) =>
                createHash("sha256")
                    .update(readFileSync(join(native.path, name)))
                    .digest("base64");
            assert.deepEqual(
                await storedChecksums(user.page),
                Object.fromEntries(readdirSync(native.path).map((name) => [name, checksum(name)])),
            );

            // Every thread of this search reads tables.
            const search = { game: "chess", position: "8/5p2/5k2/8/8/4K3/3P4/8 w", depth: 14, seconds: 60 };
            assert.equal((await lastLine(user.page, "analyse", search)).depth, 14);
            for (const route of Object.keys(longJobs)) {
                const outcome = await timeStop(user.page, route);
                assert.equal(typeof outcome, "number", `${route}: ${outcome}`);
            }
        },
        { headers, prepare: threeCores },
    );

chromiumSiteStory(
    "tables are kept, reach other tabs and can be deleted; a large one needs the installed program",
    link("endgames", mateInOne),
    async (user) => {
        const other = await user.newTab(link("endgames", mateInOne));
        await other.button("Build").waitFor();
        await user.button("Build").click();
        await user.sees("is built.");
        await comesTo(async () => (await askPage(other.page, "/api/endgame/probe", mateInOne)).lines[0].result, "loss");
        await other.page.close();

        await user.page.reload();
        await user.sees(/^Mate in \d+/);
        await user.button("Endings").click();
        await user.button("Delete the tables").click();
        await user.sees("No ending is built yet");
        assert.deepEqual(await storedChecksums(user.page), {});

        await goTo(user, link("endgames", { game: "chess", position: "8/8/8/2rn4/8/2k5/1R1B4/K7 b" }));
        await user.sees("The installed program can build");
        assert.equal(await user.button("Build").count(), 0);
    },
);

/** The site again, with only the first of the puzzles. */
function buildAnotherVersion() {
    const [engine, folder] = [scratch(), scratch()];
    for (const name of ["engine.js", "engine.wasm", "data"])
        cpSync(fromRoot(`build/wasm/engine/${name}`), join(engine, name), { recursive: true, dereference: true });
    const puzzles = readFileSync(fromRoot("data/puzzles.pdn"), "utf8");
    rmSync(join(engine, "data/puzzles.pdn"));
    writeFileSync(join(engine, "data/puzzles.pdn"), `[Event${puzzles.split("[Event")[1]}`);
    execFileSync(fromRoot("scripts/page"), ["site", engine, folder]);
    return folder;
}

chromiumSiteStory(
    "an update is taken whole or not at all, spares an open page, and loses no game",
    "",
    async (user, host) => {
        const puzzleCount = async ({ page }) => (await askPage(page, "/api/puzzles")).lines[0].puzzles.length;
        const cacheCount = ({ page }) => page.evaluate(async () => (await caches.keys()).length);
        const update = () =>
            user.page.evaluate(async () => {
                const registration = await navigator.serviceWorker.ready;
                await registration.update();
                const coming = registration.installing ?? registration.waiting ?? registration.active;
                while (!["activated", "redundant"].includes(coming.state))
                    await new Promise((resolve) => (coming.onstatechange = resolve));
                return coming.state;
            });
        await playFirstMove(user);
        await isKeptForOffline(user);
        await user.view("Replay");
        await comesTo(async () => (await keptRows(user)).length, 1);
        const [games, puzzles] = [await keptRows(user), await puzzleCount(user)];

        const next = buildAnotherVersion();
        const newPuzzles = readdirSync(join(next, "assets")).find((name) => name.startsWith("puzzles"));
        for (const [name, bytes] of [
            [`assets/${newPuzzles}`, "cut short"],
            ["index.html", readFileSync(join(site, "index.html"))],
        ]) {
            host.folder = scratch();
            cpSync(next, host.folder, { recursive: true });
            writeFileSync(join(host.folder, name), bytes);
            assert.equal(await update(), "redundant", name);
        }
        await user.page.reload();
        assert.equal(await puzzleCount(user), puzzles);

        host.folder = next;
        assert.equal(await update(), "activated");
        await user.sees("A new version of Lasker is ready");
        const fresh = await user.newTab("#/replay");
        assert.equal(await puzzleCount(fresh), 1);
        await comesTo(() => keptRows(fresh), games);
        assert.equal(await puzzleCount(user), puzzles);
        const oldPuzzles = [...host.sent.keys()].find((name) => name.startsWith("assets/puzzles"));
        assert.equal(await user.page.evaluate(async (name) => (await fetch(name)).status, oldPuzzles), 200);

        await user.page.close();
        await fresh.page.reload();
        await comesTo(() => cacheCount(fresh), 1);
        await comesTo(() => keptRows(fresh), games);
    },
    { expected: /integrity|digest/ },
);
