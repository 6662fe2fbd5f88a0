// The explorer's files, which the server keeps. Indexing goes on while the user looks at other positions and views.
import { signal } from "@preact/signals";
import { ask, stream } from "../api/client";
import type { ExploredFile } from "../api/types";
import { inform, messageOf, warn } from "../ui/notices";
import { counted } from "./words";

/** The static site has no SQLite, and no files that last. */
export const hasExplorer = (): boolean => !globalThis.laskerEngine;

/** What is being indexed, in words; empty if nothing is. */
export const indexing = signal("");
/** What went wrong with the files that were added last. */
export const indexProblems = signal<string[]>([]);
/** Rises whenever the files may have changed. */
export const filesRevision = signal(0);

interface IndexLine {
    done: boolean;
    name?: string;
    games?: number;
    file?: ExploredFile;
    problems?: string[];
    unread?: string[];
}

let queue = Promise.resolve();

/** One piece of work after another. */
function index(words: string, route: string, body: () => Promise<object>, finish: (last: IndexLine) => void): void {
    queue = queue.then(async () => {
        indexing.value = `${words}…`;
        try {
            for await (const line of stream<IndexLine>(route, await body(), new AbortController().signal)) {
                if (line.done) finish(line);
                else indexing.value = `Indexing ${line.name}: ${counted(line.games!, "game")}…`;
            }
        } catch (error) {
            indexProblems.value = [...indexProblems.value, messageOf(error)];
            warn(messageOf(error));
        }
        indexing.value = "";
        filesRevision.value++;
    });
}

/** The fields are those of an import. */
export function addToExplorer(name: string, fields: () => Promise<object>): void {
    if (!indexing.value) indexProblems.value = [];
    index(`Indexing ${name}`, "explorer/add", fields, ({ file, problems }) => {
        const { games, bad_games: bad } = file!;
        indexProblems.value = [...indexProblems.value, ...problems!];
        inform(`The explorer has ${counted(games, "game")} from ${name}${bad > 0 ? `; ${bad} cannot be read` : ""}.`);
    });
}

/** Those that could not be read again are not tried for ever. */
const unread = new Set<string>();

export function refreshChanged(files: ExploredFile[]): void {
    const changed = files.filter(({ state, name }) => state === "changed" && !unread.has(name));
    if (changed.length === 0) return;
    for (const { name } of changed) unread.add(name);
    index(
        "Indexing what has changed",
        "explorer/refresh",
        () => Promise.resolve({}),
        (last) => changed.forEach(({ name }) => last.unread!.includes(name) || unread.delete(name)),
    );
}

export async function removeFromExplorer({ id }: ExploredFile): Promise<void> {
    await ask("explorer/remove", { file: id });
    filesRevision.value++;
}
