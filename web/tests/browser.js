import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { chromium } from "playwright-core";

export function startBrowser() {
    return chromium.launch({
        executablePath: process.env.CHROMIUM ?? execFileSync("sh", ["-c", "command -v chromium"]).toString().trim(),
        args: ["--disable-gpu", "--disable-quic"],
    });
}

/** A visitor with nothing stored. Errors in the page and requests to anywhere else are collected in `faults`. */
export async function visit(browser, server, hash = "", options = {}) {
    const context = await browser.newContext({
        viewport: { width: 1100, height: 720 },
        reducedMotion: "reduce",
        ...options,
    });
    const page = await context.newPage();
    page.setDefaultTimeout(60_000);
    const faults = [];
    page.on("pageerror", (error) => faults.push(error.stack));
    page.on("console", (message) => {
        if (message.type() === "error" && !message.text().includes("status of 400")) faults.push(message.text());
    });
    page.on("request", (request) => {
        if (new URL(request.url()).origin !== new URL(server.address).origin) faults.push(request.url());
    });
    await page.goto(server.address + hash);

    const square = (name) => page.locator(`[data-square="${name}"]`);
    async function centre(name) {
        const { x, y, width, height } = await square(name).boundingBox();
        return [x + width / 2, y + height / 2];
    }

    return {
        page,
        square,
        centre,
        button: (name) => page.getByRole("button", { name, exact: true }),
        /** Waits until the board shows this ply and can be played on. */
        ply: (count) => page.locator(`.board[data-ply="${count}"]`).waitFor(),
        sees: (text) => page.getByText(text).first().waitFor(),
        moves: () => page.locator(".move-list .move").allTextContents(),
        marked: async (kind) =>
            (await page.locator(`.mark.${kind}`).evaluateAll((marks) => marks.map((mark) => mark.dataset.mark))).sort(),
        async click(...names) {
            for (const name of names) await page.mouse.click(...(await centre(name)));
        },
        async drag(from, to) {
            await page.mouse.move(...(await centre(from)));
            await page.mouse.down();
            await page.mouse.move(...(await centre(to)), { steps: 2 });
            await page.mouse.up();
        },
        async leave() {
            await context.close();
            assert.deepEqual(faults, []);
        },
    };
}

/** What axe-core finds wrong with the page, in a theme. The page must have loaded axe. */
export const accessFaults = (page, theme) =>
    page.evaluate(async (name) => {
        document.documentElement.dataset.theme = name;
        const only = name === "dark" ? { runOnly: ["color-contrast"] } : {};
        const results = await window.axe.run({ ...only, resultTypes: ["violations"], preload: false });
        return results.violations.map(({ id, nodes }) => `${id}: ${nodes.map((node) => node.html.slice(0, 120))}`);
    }, theme);

export const link = (view, fields) => `#/${view}?${new URLSearchParams(fields)}`;
