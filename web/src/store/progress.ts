import type { Puzzle } from "../api/types";
import { Mirror, update, type Change } from "./database";

export const allProgress = new Mirror<unknown>("progress");

/** One record for each thing that can be solved, shared by all tabs. */
export interface Progress<Value> {
    /** A component that calls this is drawn again when any tab changes it. What it gives is stored already. */
    get(key: string): Value | undefined;
    /** Says whether the browser has stored it. The user is told if not. */
    update(key: string, change: Change<Value>): Promise<boolean>;
    all(): Map<string, Value>;
    remove(key: string): Promise<unknown>;
}

function progressOf<Value>(kind: string): Progress<Value> {
    return {
        get: (key) => allProgress.records.value.get(`${kind}/${key}`) as Value | undefined,
        update: async (key, change) => (await update("progress", `${kind}/${key}`, change)).stored,
        all: () =>
            new Map(
                [...allProgress.records.value]
                    .filter(([key]) => key.startsWith(`${kind}/`))
                    .map(([key, value]) => [key.slice(kind.length + 1), value as Value]),
            ),
        remove: (key) => update("progress", `${kind}/${key}`, () => undefined),
    };
}

/** The help with which a puzzle was solved. */
export interface PuzzleSolve {
    wrongMoves: number;
    hints: number;
    /** It was won, but not in the fewest moves. */
    slower: boolean;
}

/** By the step's title. */
export const lessonProgress = progressOf<true>("lesson");
/** By the puzzle's position. */
export const puzzleProgress = progressOf<PuzzleSolve>("puzzle");

export interface OwnPuzzle extends Puzzle {
    /** Where it comes from, in words. */
    story: string;
    /** When, in milliseconds since 1970. */
    found: number;
}

/** Those from the user's games, by their game and position. */
export const ownPuzzles = progressOf<OwnPuzzle>("own puzzle");
/** By the id of a kept game: the length and last move of the line that was searched for puzzles. */
export const searchedGames = progressOf<string>("searched game");
