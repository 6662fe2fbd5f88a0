// The page as a static site. scripts/site runs this, with the folder of the engine's build in LASKER_ENGINE.
import { createHash } from "node:crypto";
import { cpSync, readdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { defineConfig, transformWithEsbuild } from "vite";

// A static host sends no policy of its own.
const policy =
    "default-src 'none'; script-src 'self' 'wasm-unsafe-eval'; worker-src 'self'; style-src 'self'; img-src 'self'; " +
    "connect-src 'self' blob:; manifest-src 'self'; base-uri 'none'; form-action 'none'";

const siteEntry = {
    name: "site-entry",
    transformIndexHtml: {
        order: "pre",
        handler: (html) => ({
            html: html.replace("/src/main.tsx", "/src/site/main.ts"),
            tags: [
                { tag: "meta", attrs: { "http-equiv": "Content-Security-Policy", content: policy } },
                { tag: "link", attrs: { rel: "manifest", href: "manifest.webmanifest" }, injectTo: "head" },
                { tag: "link", attrs: { rel: "apple-touch-icon", href: "icon-192.png" }, injectTo: "head" },
            ],
        }),
    },
};

const checksum = (bytes, encoding) => createHash("sha256").update(bytes).digest(encoding);

const serviceWorker = {
    name: "service-worker",
    async writeBundle({ dir }, bundle) {
        cpSync("site", dir, { recursive: true });
        const paths = ["", "assets/"]
            .flatMap((folder) => readdirSync(join(dir, folder)).map((name) => folder + name))
            .filter((path) => path !== "assets" && path !== "index.html");
        const files = Object.fromEntries(
            paths.sort().map((path) => [path, `sha256-${checksum(readFileSync(join(dir, path)), "base64")}`]),
        );
        const entry = Object.values(bundle).find((chunk) => chunk.isEntry).fileName;
        const version = checksum(JSON.stringify(files) + readFileSync(join(dir, "index.html")), "hex").slice(0, 16);
        const source = "src/site/workers/service_worker.ts";
        const { code } = await transformWithEsbuild(readFileSync(source, "utf8"), source);
        const onDemand = paths.filter((path) => path.includes(".puzzles-"));
        const site = JSON.stringify({ version, entry, files, onDemand }, null, 2);
        writeFileSync(join(dir, "service-worker.js"), `const site = ${site};\n${code}`);
    },
};

export default defineConfig({
    base: "./",
    resolve: { alias: { "@engine": process.env.LASKER_ENGINE } },
    plugins: [siteEntry, serviceWorker],
    worker: { format: "es" },
    build: { modulePreload: false, assetsInlineLimit: 0, emptyOutDir: true },
});
