import { signal as state } from "@preact/signals";
import { streamType, transport } from "./transport";
import type { Catalogue, ErrorReply, Line, SearchReport } from "./types";

/** The server turned a request down, or, with status 0, could not be reached. */
export class ApiError extends Error {
    constructor(
        message: string,
        readonly status: number,
        /** All that the server said. */
        readonly body: ErrorReply = { error: message },
    ) {
        super(message);
    }

    /** The same request may succeed later. */
    get passing(): boolean {
        return this.status === 0 || this.status === 429 || this.status === 503;
    }
}

/** For catch(): when the server will never take the request, goes on with something else. */
export function ifRefused<Value>(instead: (error: ApiError) => Value): (error: unknown) => Value {
    return (error) => {
        if (error instanceof ApiError && !error.passing) return instead(error);
        throw error;
    };
}

export const mostBodyBytes = 4 << 20;
/** For the routes that take a whole file. */
export const mostImportBytes = 32 << 20;
const fileRoutes = ["import", "explorer/add", "puzzles/file"];

/** The server could not be reached, and has answered nothing since. */
export const serverAway = state(false);
export const awayWords = "Lasker is not answering. Has it been closed?";

function unreachable(): ApiError {
    serverAway.value = true;
    return new ApiError(awayWords, 0);
}

async function send(
    route: string,
    body?: object,
    signal?: AbortSignal,
    accept = "application/json",
): Promise<Response> {
    const post = body && {
        method: "POST",
        headers: { "Content-Type": "application/json", Accept: accept },
        body: new Blob([JSON.stringify(body)]),
    };
    // A browser that is refused in the middle of sending reports only a broken connection.
    const most = fileRoutes.includes(route) ? mostImportBytes : mostBodyBytes;
    if (post && post.body.size > most)
        throw new ApiError(`That is more than the ${most >> 20} MB the page can send.`, 413);
    const response = await transport()
        .fetch(`/api/${route}`, { ...post, signal })
        .catch(() => {
            signal?.throwIfAborted();
            throw unreachable();
        });
    serverAway.value = false;
    if (response.ok) return response;
    const refusal = (await response.json()) as ErrorReply;
    throw new ApiError(refusal.error, response.status, refusal);
}

export async function ask<Reply>(route: string, body?: object, signal?: AbortSignal): Promise<Reply> {
    return (await (await send(route, body, signal)).json()) as Reply;
}

/** The lines of a streamed answer, up to the one marked done. Aborting stops the work on the server. */
export async function* stream<Item extends { done: boolean }>(
    route: string,
    body: object,
    signal: AbortSignal,
): AsyncGenerator<Item> {
    const reader = (await send(route, body, signal, streamType)).body!.pipeThrough(new TextDecoderStream()).getReader();
    let finished = false;
    for (let rest = ""; ;) {
        const { value } = await reader.read().catch(() => ({ value: undefined }));
        signal.throwIfAborted();
        if (value === undefined) break;
        const lines = (rest + value).split("\n");
        rest = lines.pop()!;
        for (const line of lines) {
            const item = JSON.parse(line) as Item | { error: string };
            if ("error" in item) throw new ApiError(item.error, 500);
            finished = item.done;
            yield item;
        }
    }
    if (!finished) throw unreachable();
}

export interface SearchLimits {
    level?: number;
    seconds?: number;
    clock?: { remaining: number; increment: number };
}

/** The final report of a search. */
export async function search(
    route: "move" | "analyse",
    request: Line & SearchLimits,
    signal: AbortSignal,
): Promise<SearchReport> {
    let last: SearchReport | undefined;
    for await (const report of stream<SearchReport>(route, request, signal)) last = report;
    return last!;
}

/** Remembers a successful answer for the life of the page. */
export function once<Reply>(route: string): () => Promise<Reply> {
    let reply: Reply | undefined;
    return async () => (reply ??= await ask<Reply>(route));
}

export const fetchCatalogue = once<Catalogue>("games");
