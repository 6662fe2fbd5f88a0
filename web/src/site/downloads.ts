// The engine and its data, each fetched once for all the workers. The names hold a hash of the content.
import moduleAddress from "@engine/engine.wasm?url";
import type { Files } from "./messages";

const dataAddresses = new Map(
    Object.entries(import.meta.glob<string>("@engine/data/*", { query: "?url", import: "default", eager: true })).map(
        ([path, address]) => [path.slice(path.lastIndexOf("/") + 1), address],
    ),
);

export class DownloadError extends Error {}

/** Shares one attempt among its callers, and tries again after a failure. */
function untilDone<Value>(attempt: () => Promise<Value>): () => Promise<Value> {
    let outcome: Promise<Value> | undefined;
    return () =>
        (outcome ??= attempt().catch((error: unknown) => {
            outcome = undefined;
            throw error;
        }));
}

async function download(address: string): Promise<ArrayBuffer> {
    try {
        const response = await fetch(address);
        // Some hosts answer with their front page for a file that they lack.
        if (response.ok && !response.headers.get("Content-Type")?.startsWith("text/html"))
            return await response.arrayBuffer();
    } catch {
        // It is all one to the user.
    }
    throw new DownloadError(address);
}

// Compiling from the stream would need the host to know the type of a .wasm file.
export const compiledModule = untilDone(async () => WebAssembly.compile(await download(moduleAddress)));

let arrived: Files = new Map();
/** A new map whenever a file has come. */
export const arrivedData = (): Files => arrived;

const loaders = new Map(
    [...dataAddresses].map(([name, address]) => [
        name,
        untilDone(async () => {
            const bytes = new Blob([await download(address)]);
            arrived = new Map(arrived).set(name, bytes);
        }),
    ]),
);

export const loadData = (name: string): Promise<void> => loaders.get(name)!();
/** But for the puzzles of draughts, which come when they are first wanted. */
export const loadAllData = (): Promise<unknown> =>
    Promise.allSettled([...loaders.keys()].filter((name) => !name.endsWith(".puzzles.pdn")).map(loadData));
export const hasBooks = (): boolean =>
    [...loaders.keys()].every((name) => arrived.has(name) || !name.endsWith(".book"));
