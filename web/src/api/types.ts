// What the server sends and takes; docs/api.md describes each field.

export type Side = "white" | "black";
export type Family = "laska" | "draughts" | "chess";

/** What a game can do. The page decides by these, never by a game's or a family's name. */
export interface Abilities {
    /** What a position can be set up from. */
    pieces: Omit<Piece, "side">[];
    /** Pieces stack. */
    towers: boolean;
    castling: boolean;
    /** A forced position is one in check. */
    check: boolean;
    /** A forced position is one with a capture, which must be made. */
    compulsory_captures: boolean;
    /** Studies and retro problems can be checked. */
    compositions: boolean;
    position_format: "tower_board" | "pdn_fen" | "fen";
    tables: "sliced" | "by_material" | null;
    winning_scale: number;
    /** Another board and rule that the game could be given; null if it takes none. */
    settings_example: string | null;
    classic_ending: string | null;
    /** The game of which this is one of many variants. */
    variant_of: string | null;
}

export interface ErrorReply {
    error: string;
    /** The games that a text could be of, when it does not say which. */
    candidates?: string[];
}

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
    abilities: Abilities;
    /** How the game is won, if that is unusual. */
    goal: string | null;
    position: string;
    turn: Side;
    first_side: Side;
    move_number: number;
    forced: boolean;
    end: Ending | null;
    /** Whether each side wins if the other's flag falls here. If not, the game is drawn. */
    can_win_on_time: Record<Side, boolean>;
    board: Diagram;
    played: string[];
    last: Move | null;
    legal: Move[];
}

export interface GameKind {
    name: string;
    family: Family;
    abilities: Abilities;
    goal: string | null;
    has_puzzles: boolean;
    files: number;
    ranks: number;
}

export interface Catalogue {
    version: string;
    games: GameKind[];
    levels: number;
}

/** With a result, it is a win or loss of unknown length, which may be only probable. */
export type Score =
    { cp: number; result?: "win" | "loss"; proven?: boolean } | { win_plies: number } | { loss_plies: number };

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
    source?: "search" | "book" | "tables" | "solver";
    done: boolean;
}

/** A move of a game tree. Its parent is an earlier one, by index, or null; of siblings the first is the main line. */
export interface TreeMove {
    parent: number | null;
    move: string;
    comment?: string;
    comment_before?: string;
    nags?: number[];
    /** Side lines from a null or illegal move on, as they were written. */
    unread?: { text: string; place: number | null }[];
}

export interface GameRecord {
    game: string;
    position: string;
    tags: Record<string, string>;
    result: Side | "draw" | "neither" | null;
    comment: string;
    tree: TreeMove[];
    notes_before?: string[];
    notes_after?: string[];
    repeated_tags?: { name: string; value: string }[];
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
    kind: "win" | "combination";
    /** Null for a win. */
    goal: "material" | "breakthrough" | null;
    winning_chance: number;
    game: string;
    position: string;
    difficulty: number;
    /** For each ply, its move and then any that are as good. */
    solution: string[][];
}

export interface FoundPuzzle extends Puzzle {
    source: { ply: number; origin: "played" | "missed" | "last" | "trap"; trap: string[] };
}

/** For the side to move. */
export interface Tally {
    games: number;
    wins: number;
    draws: number;
    losses: number;
    score: number | null;
}

export interface ExploredGame {
    white: string | null;
    black: string | null;
    event: string | null;
    date: string | null;
    outcome: string;
    result: GameRecord["result"];
    move: string | null;
    file: string;
    file_id: string;
    number: number;
}

export interface ExploredFile {
    id: string;
    name: string;
    state: "current" | "changed" | "missing" | "unusable";
    games: number;
    bad_games: number;
    kinds: Record<string, number>;
}

export interface Explored extends Tally {
    game: string;
    turn: Side;
    moves: (Tally & { move: string })[];
    latest: ExploredGame[];
    players: string[];
    files: ExploredFile[];
    may_change: boolean;
}
