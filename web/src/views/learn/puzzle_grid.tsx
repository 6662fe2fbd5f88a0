import type { JSX } from "preact";
import type { Puzzle } from "../../api/types";
import { puzzleProgress } from "../../store/progress";
import { solveWords, standingOf, standings, type Standing } from "./solves";

interface PuzzleGridProps {
    puzzles: Puzzle[];
    current: Puzzle;
    onChoose: (puzzle: Puzzle) => void;
}

const legend: Record<Standing, string> = {
    flawless: "flawless",
    slower: "by a slower win",
    slipped: "after a wrong move",
    hinted: "with a hint",
};

/** The puzzles of one grade, each with the best way in which it has been solved. */
export function PuzzleGrid({ puzzles, current, onChoose }: PuzzleGridProps): JSX.Element {
    const solves = puzzles.map((puzzle) => puzzleProgress.get(puzzle.position));
    const reached = solves.flatMap((solve) => (solve ? standingOf(solve) : []));
    return (
        <>
            <p class="quiet">
                {reached.length} of {puzzles.length} solved
            </p>
            <ul class="tile-legend quiet">
                {standings
                    .filter((standing) => reached.includes(standing))
                    .map((standing) => (
                        <li key={standing}>
                            <span class={`tile ${standing}`} />
                            {reached.filter((other) => other === standing).length} {legend[standing]}
                        </li>
                    ))}
            </ul>
            <div class="puzzle-grid" role="radiogroup" aria-label="Puzzles of this grade">
                {puzzles.map((puzzle, index) => {
                    const solve = solves[index];
                    const words = `Puzzle ${index + 1}${solve ? `, ${solveWords(solve)}` : ""}`;
                    return (
                        <label key={puzzle.position} title={words}>
                            <input
                                type="radio"
                                name="puzzle"
                                aria-label={words}
                                checked={puzzle.position === current.position}
                                onChange={() => onChoose(puzzle)}
                            />
                            <span class={`tile ${solve ? standingOf(solve) : ""}`}>{index + 1}</span>
                        </label>
                    );
                })}
            </div>
        </>
    );
}
