import type { JSX } from "preact";
import { useLayoutEffect } from "preact/hooks";
import { once, search } from "../../api/client";
import type { Move, Puzzle } from "../../api/types";
import { expectedAfter, fetchPosition, type Position } from "../../game/position";
import { gameOfLine } from "../../game/tree";
import { capitalised, counted } from "../../game/words";
import { Button } from "../../ui/buttons";
import { Choices } from "../../ui/choices";
import { useAnswer } from "../../ui/hooks";
import { sharedStore, useStoredState } from "../../ui/storage";
import { openInAnalysis } from "../analyse/session";
import { Exercise } from "./exercise";
import { ExerciseTable } from "./exercise_table";

/** Puzzles are known by their positions. */
interface Progress {
    current: string;
    /** Those solved without a wrong move or a hint. */
    solved: string[];
}

const fetchPuzzles = once<{ puzzles: Puzzle[] }>("puzzles");
const store = sharedStore<Progress>("puzzles");

/** Only the first move is unique. After it, any move that is seen to win will do. */
async function alsoWins(puzzle: Puzzle, before: Position, move: Move, stop: AbortSignal): Promise<boolean> {
    const ply = before.played.length;
    if (ply === 0) return false;
    if (puzzle.solution[ply]?.includes(move.move)) return true;
    const { line, end } = await fetchPosition(expectedAfter(before, move).line);
    if (end) return end.winner === before.turn;
    const [best] = (await search("analyse", { ...line, seconds: 0.5 }, stop)).lines;
    return best !== undefined && "loss_plies" in best.score;
}

function Puzzles({ puzzles }: { puzzles: Puzzle[] }): JSX.Element | null {
    const [progress, setProgress] = useStoredState(store, () => store.load() ?? { current: "", solved: [] });
    const grades = [...new Set(puzzles.map((puzzle) => puzzle.difficulty))].sort((one, other) => one - other);
    const ofGrade = (grade: number): Puzzle[] =>
        puzzles
            .filter((puzzle) => puzzle.difficulty === grade)
            .sort((one, other) => one.solution.length - other.solution.length);
    const isSolved = (puzzle: Puzzle): boolean => progress.solved.includes(puzzle.position);
    const firstOpen = (list: Puzzle[]): Puzzle => list.find((puzzle) => !isSolved(puzzle)) ?? list[0]!;
    const wanted = puzzles.find((puzzle) => puzzle.position === progress.current) ?? ofGrade(grades[0]!)[0]!;

    const current = useAnswer(
        async (stop) => {
            const line = { game: wanted.game, position: wanted.position, moves: [] };
            const mainLine = wanted.solution.map((moves) => moves.slice(0, 1));
            const exercise = await Exercise.open(line, mainLine, stop, (before, move) =>
                alsoWins(wanted, before, move, stop),
            );
            return { puzzle: wanted, exercise, side: exercise.cursor.position.turn };
        },
        [wanted],
        "keep",
    );
    const solved = current?.exercise.stage.value === "solved";
    useLayoutEffect(() => {
        if (solved && current.exercise.flawless && !isSolved(current.puzzle))
            setProgress({ ...progress, solved: [...progress.solved, current.puzzle.position] });
    }, [solved]);
    if (!current) return null;

    const { puzzle, exercise, side } = current;
    const { game, position, difficulty } = puzzle;
    const moves = puzzle.solution.map(([move]) => move!);
    const fellows = ofGrade(difficulty);
    const index = fellows.indexOf(puzzle);
    const goTo = (list: Puzzle[]): void => setProgress({ ...progress, current: firstOpen(list).position });
    const next = (): void => goTo([...fellows.slice(index + 1), ...fellows.slice(0, index + 1)]);
    const analyse = (): void => openInAnalysis(gameOfLine({ game, position, moves }), { flipped: side === "black" });
    const tookOwnWay = exercise.cursor.node.move !== moves[exercise.pliesPlayed - 1];

    return (
        <ExerciseTable
            exercise={exercise}
            flipped={side === "black"}
            task={`Find the one move that wins for ${capitalised(side)}.`}
            praise={tookOwnWay ? "That wins too. Well done." : "Solved. Well done."}
            heading={
                <div>
                    <span class="quiet">
                        Puzzle {index + 1} of {fellows.length}
                    </span>
                    <h2>
                        {capitalised(side)} wins in {counted(Math.ceil(moves.length / 2), "move")}
                    </h2>
                </div>
            }
            onward={
                <>
                    {solved && <Button icon="search" label="Analyse" onClick={analyse} />}
                    <Button look={solved ? "primary" : "plain"} label={solved ? "Next" : "Skip"} onClick={next} />
                </>
            }
        >
            <div class="grades">
                <Choices
                    label="Grade, from easy to hard"
                    options={grades.map((grade) => [grade, String(grade)])}
                    value={wanted.difficulty}
                    onChange={(grade) => goTo(ofGrade(grade))}
                />
                <p class="quiet">
                    {fellows.filter(isSolved).length} of {fellows.length} solved without a slip or a hint
                </p>
            </div>
        </ExerciseTable>
    );
}

export function PuzzlesView(): JSX.Element | null {
    const puzzles = useAnswer(fetchPuzzles, [])?.puzzles;
    return puzzles ? <Puzzles puzzles={puzzles} /> : null;
}
