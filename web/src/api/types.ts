// What the server sends and takes; docs/web.md describes each field.

export type Side = "white" | "black";
export type Family = "laska" | "draughts" | "chess";

export interface Piece {
    side: Side;
    kind: string;
    shape: "disc" | "crowned_disc" | "figure";
}

/** Bottom first. */
export type Stack = readonly Piece[];

export interface Square {
    name: string;
    file: number;
    rank: number;
    stack: Stack;
}

export interface Diagram {
    files: number;
    ranks: number;
    dark_corner: boolean;
    squares: Square[];
}

export interface Move {
    move: string;
    path: string[];
    captured: string[];
    promotion: string | null;
    companion: string[];
    changes: Record<string, Stack>;
    other_paths?: Pick<Move, "path" | "captured">[];
}

export interface Ending {
    winner: Side | null;
    reason: string;
}

/** A game so far. An empty position is the usual start. */
export interface Line {
    game: string;
    position: string;
    moves: string[];
}

export interface PositionReply {
    game: string;
    family: Family;
    position: string;
    turn: Side;
    first_side: Side;
    move_number: number;
    forced: boolean;
    end: Ending | null;
    board: Diagram;
    played: string[];
    last: Move | null;
    legal: Move[];
}

export interface GameKind {
    name: string;
    family: Family;
    files: number;
    ranks: number;
}

export interface Catalogue {
    version: string;
    games: GameKind[];
    levels: number;
}

export type Score = { cp: number } | { win_plies: number } | { loss_plies: number };

export interface EngineLine {
    moves: string[];
    score: Score;
    winning_chance: number;
}

export interface SearchReport {
    best: string | null;
    depth: number;
    nodes: number;
    seconds: number;
    lines: EngineLine[];
    /** The scores are exact, and 0 is a proven draw. */
    solved: boolean;
    done: boolean;
}

/** A move of a game tree. Its parent is an earlier one, by index, or null; of siblings the first is the main line. */
export interface TreeMove {
    parent: number | null;
    move: string;
    comment?: string;
    comment_before?: string;
    nags?: number[];
}

export interface GameRecord {
    game: string;
    position: string;
    tags: Record<string, string>;
    result: Side | "draw" | "neither" | null;
    comment: string;
    tree: TreeMove[];
}

export interface ImportReply {
    count: number;
    games: {
        number: number;
        game: string;
        tags: Record<string, string>;
        result: GameRecord["result"];
        plies: number;
    }[];
    record: GameRecord;
    problems: string[];
}

export interface ExportReply {
    text: string;
    extension: string;
}

export interface RecordGame {
    measure: string;
    /** Null for the shortest wins. */
    value: number | null;
    proven: boolean;
    credit: string;
    proven_by: string | null;
    moves: string[];
    published: { plies: number; credit: string } | null;
}

export type Fault = "inaccuracy" | "mistake" | "blunder";

/** Both lines begin before the move, and their scores are the mover's. */
export interface MoveReview {
    ply: number;
    side: Side;
    quality: "sound" | Fault;
    played: EngineLine;
    best: EngineLine;
}

export interface BookMove {
    move: string;
    score: Score;
    winning_chance: number;
    depth: number;
}

export interface Puzzle {
    game: string;
    position: string;
    difficulty: number;
    /** For each ply, its move and then any that win as fast. */
    solution: string[][];
}
