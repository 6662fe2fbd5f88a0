// The retro routes; docs/retro.md describes each field.

import { ask, stream } from "../../api/client";
import type { Diagram, Side } from "../../api/types";

export interface Retraction {
    move: string;
    side: Side;
    /** As it was played. */
    path: [string, string];
    captured: string | null;
    promotion: boolean;
    en_passant: boolean;
    flaw: string | null;
}

export interface RetroPosition {
    position: string;
    last_mover: Side | null;
    board: Diagram;
    flaw: string | null;
    notes: string[];
    retractions: Retraction[];
}

/** Moves as they were played, ending in the problem's position. */
export interface Solution {
    moves: string[];
    last_mover: Side | null;
}

export type Task = "retract" | "last-move" | "proofgame" | "legal";

export interface Question {
    task: Task;
    depth?: number;
    extra?: number;
}

export type Rights = Record<string, { standing: string; reason: string }>;

export interface Answer {
    done: boolean;
    solutions: (Solution & { proven?: boolean })[];
    count?: number;
    complete?: boolean;
    plies?: number;
    verdict?: string;
    reason?: string;
    refuted?: (Solution & { reason: string })[];
    castling?: Rights;
    en_passant?: Rights;
}

/** The position before the last `plies` moves of the line. */
export function fetchEarlier(position: string, line: Solution, plies: number): Promise<RetroPosition> {
    const moves = line.moves.slice(line.moves.length - plies).reverse();
    return ask("retro/position", { position, moves, last_mover: plies > 0 ? line.last_mover : null });
}

export async function solve(position: string, question: Question, signal: AbortSignal): Promise<Answer> {
    const seconds = question.task === "retract" || question.task === "proofgame" ? 60 : 10;
    let last: Answer | undefined;
    for await (const answer of stream<Answer>("retro/solve", { position, seconds, ...question }, signal)) last = answer;
    return last!;
}
