// Puzzles from the user's games. The search goes on while they solve, or use another view.
import { signal } from "@preact/signals";
import { stream } from "../../api/client";
import type { FoundPuzzle, Puzzle } from "../../api/types";
import { occasionOf, playersOf } from "../../game/files";
import { gameOfRecord, mainLine } from "../../game/tree";
import { counted } from "../../game/words";
import { keptGames } from "../../store/games";
import { ownPuzzles, searchedGames } from "../../store/progress";
import { messageOf } from "../../ui/notices";

interface FoundLine {
    done: boolean;
    puzzles?: FoundPuzzle[];
    number?: number;
    tags?: Record<string, string>;
    bad_games?: number;
    problems?: string[];
}

/** Stops the search, while there is one. */
export const searching = signal<AbortController | null>(null);
/** How far the search has come, or how it ended. */
export const searchWords = signal("");

const keyOf = ({ game, position }: Puzzle): string => `${game} ${position}`;

function storyOf({ source: { origin, trap, ply } }: FoundPuzzle, game: string): string {
    const what = {
        played: "It was played",
        missed: "It was missed",
        last: "The game ended here",
        trap: `${trap[0]} would have allowed it`,
    }[origin];
    return `${what}, at move ${Math.floor(ply / 2) + 1} of ${game}.`;
}

type Keep = (puzzles: FoundPuzzle[], tags: Record<string, string>, otherwise: string) => Promise<void>;

/** The work gives a remark to end with. */
function search(work: (stop: AbortSignal, keep: Keep) => Promise<string>): void {
    if (searching.value) return;
    const { signal: stop } = (searching.value = new AbortController());
    const count = { games: 0, puzzles: 0 };
    const tally = (): string => `${counted(count.puzzles, "new puzzle")} from ${counted(count.games, "game")}`;
    const keep: Keep = async (puzzles, tags, otherwise) => {
        const game = [playersOf(tags), occasionOf(tags)].filter(Boolean).join(", ") || otherwise;
        for (const puzzle of puzzles.filter((found) => !ownPuzzles.get(keyOf(found)))) {
            const own = { ...puzzle, story: storyOf(puzzle, game), found: Date.now() };
            await ownPuzzles.update(keyOf(puzzle), (stored) => stored ?? own);
            count.puzzles++;
        }
        count.games++;
        searchWords.value = `Searching: ${tally()}…`;
    };
    searchWords.value = "Searching…";
    void work(stop, keep)
        .catch((error: unknown) => (stop.aborted ? "Stopped." : messageOf(error)))
        .then((remark) => {
            searchWords.value = `${count.games > 0 ? `${tally()}. ` : ""}${remark}`;
            searching.value = null;
        });
}

/** Those of "Your games" whose main line has not been searched as it stands. */
export function searchKeptGames(): void {
    search(async (stop, keep) => {
        await keptGames.load();
        const games = [...keptGames.records.value].filter(([, { record }]) => record.tree.length > 0);
        let searched = 0;
        for (const [id, { record }] of games) {
            const moves = mainLine(gameOfRecord(record)).map(({ move }) => move);
            const mark = `${moves.length} ${moves.at(-1)}`;
            if (searchedGames.get(id) === mark) continue;
            const line = { game: record.game, position: record.position, moves };
            for await (const { puzzles } of stream<FoundLine>("puzzles/game", line, stop))
                await keep(puzzles!, record.tags, "one of your games");
            await searchedGames.update(id, () => mark);
            searched++;
        }
        if (games.length === 0) return "You have no games in this browser yet. Play one, or choose a file.";
        return searched > 0 ? "" : "All your games have been searched.";
    });
}

/** The fields are those of an import. */
export function searchFile(name: string, fields: () => Promise<object>): void {
    search(async (stop, keep) => {
        for await (const line of stream<FoundLine>("puzzles/file", await fields(), stop)) {
            if (!line.done) await keep(line.puzzles!, line.tags!, `game ${line.number} in ${name}`);
            else if (line.bad_games) return `${counted(line.bad_games, "game")} cannot be read: ${line.problems![0]}`;
        }
        return "";
    });
}

/** What has been solved stays so, should it be found again. */
export async function forgetOwnPuzzles(): Promise<void> {
    searchWords.value = "";
    await Promise.all(
        [ownPuzzles, searchedGames].flatMap((kind) => [...kind.all().keys()].map((key) => kind.remove(key))),
    );
}
