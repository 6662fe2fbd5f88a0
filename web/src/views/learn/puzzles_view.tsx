import type { ComponentChildren, JSX } from "preact";
import { useLayoutEffect, useState } from "preact/hooks";
import { ask, ifRefused, search } from "../../api/client";
import type { Move, Puzzle } from "../../api/types";
import { expectedAfter, fetchPosition, type Position } from "../../game/position";
import { gameOfLine } from "../../game/tree";
import { capitalised, counted, gameTitle } from "../../game/words";
import { ownPuzzles, puzzleProgress, type OwnPuzzle, type PuzzleSolve } from "../../store/progress";
import { tabStore, useStoredState } from "../../store/tab_store";
import { Button } from "../../ui/buttons";
import { Choices } from "../../ui/choices";
import { useAnswer } from "../../ui/hooks";
import { dropQuery } from "../../ui/route";
import { openInAnalysis } from "../analyse/session";
import { Exercise } from "./exercise";
import { ExerciseTable } from "./exercise_table";
import { PuzzleGrid } from "./puzzle_grid";
import { ownSet, PuzzleSource, setStore } from "./puzzle_source";
import { betterSolve, solveWords, standingOf } from "./solves";

const fetchedSets = new Map<string, Puzzle[]>();
/** Puzzles are known by their positions. */
const store = tabStore<string>("puzzle");

/** In a combination, a move whose winning chance is within this of the solution's is as good. */
const asGoodWithin = 0.03;

async function fetchSet(game: string): Promise<Puzzle[]> {
    const puzzles = fetchedSets.get(game) ?? (await ask<{ puzzles: Puzzle[] }>("puzzles/list", { game })).puzzles;
    fetchedSets.set(game, puzzles);
    return puzzles;
}

/** Only the first move is unique. After it, any move that is seen to win, or to gain as much, will do. */
async function alsoWins(puzzle: Puzzle, before: Position, move: Move, stop: AbortSignal): Promise<boolean> {
    const ply = before.played.length;
    if (ply === 0) return false;
    if (puzzle.solution[ply]?.includes(move.move)) return true;
    const { line, end } = await fetchPosition(expectedAfter(before, move).line);
    if (end) return end.winner === before.turn;
    const [best] = (await search("analyse", { ...line, seconds: 0.5 }, stop)).lines;
    if (puzzle.kind === "combination") return !!best && 1 - best.winning_chance > puzzle.winning_chance - asGoodWithin;
    const score = best?.score ?? { cp: 0 };
    return "cp" in score ? score.result === "loss" && score.proven === true : "loss_plies" in score;
}

/** A win lists every move that wins as fast as its own, so any other winning move is slower. */
function solveOf(puzzle: Puzzle, { help, pliesPlayed, cursor }: Exercise): PuzzleSolve {
    return { ...help, slower: puzzle.kind === "win" && !puzzle.solution[pliesPlayed - 1]?.includes(cursor.node.move) };
}

function praiseFor({ kind }: Puzzle, solve: PuzzleSolve, ownWay: boolean): string {
    if (solve.slower) return "That wins too, but there is a faster way.";
    const words = standingOf(solve) === "flawless" ? "Solved. Well done." : `${capitalised(solveWords(solve))}.`;
    return ownWay ? `${kind === "win" ? "That wins just as fast" : "That works too"}. ${words}` : words;
}

/** The user's own stay in the order in which they were found, so that a search under way renumbers none. */
const placeOf = (puzzle: Puzzle | OwnPuzzle): number => ("found" in puzzle ? puzzle.found : puzzle.solution.length);

const storyOf = (puzzle: Puzzle | OwnPuzzle): string => ("story" in puzzle ? puzzle.story : "");

function wordsFor({ goal, solution }: Puzzle, side: string): { title: string; task: string } {
    if (!goal)
        return {
            title: `${side} wins in ${counted(Math.ceil(solution.length / 2), "move")}`,
            task: `Find the one move that wins for ${side}.`,
        };
    const gain = goal === "material" ? "wins material" : "breaks through";
    return { title: `${side} ${gain}`, task: `Find the combination for ${side}.` };
}

interface PuzzlesProps {
    puzzles: (Puzzle | OwnPuzzle)[];
    /** What stands above the grades. */
    children: ComponentChildren;
}

function Puzzles({ puzzles, children }: PuzzlesProps): JSX.Element | null {
    const [chosen, setChosen] = useStoredState(store, () => store.load() ?? "");
    const [round, setRound] = useState(0);
    const grades = [...new Set(puzzles.map((puzzle) => puzzle.difficulty))].sort((one, other) => one - other);
    const ofGrade = (grade: number): PuzzlesProps["puzzles"] =>
        puzzles.filter((puzzle) => puzzle.difficulty === grade).sort((one, other) => placeOf(one) - placeOf(other));
    const isSolved = (puzzle: Puzzle): boolean => puzzleProgress.get(puzzle.position) !== undefined;
    const firstOpen = (list: Puzzle[]): Puzzle | OwnPuzzle => list.find((puzzle) => !isSolved(puzzle)) ?? list[0]!;
    const wanted = puzzles.find((puzzle) => puzzle.position === chosen) ?? firstOpen(ofGrade(grades[0]!));
    // Neither solving it nor finding an easier one may change the puzzle.
    useLayoutEffect(() => setChosen(wanted.position), [wanted.position]);

    const current = useAnswer(
        async (stop) => {
            const line = { game: wanted.game, position: wanted.position, moves: [] };
            const mainLine = wanted.solution.map((moves) => moves.slice(0, 1));
            const exercise = await Exercise.open(line, mainLine, stop, (before, move) =>
                alsoWins(wanted, before, move, stop),
            );
            return { puzzle: wanted, exercise, side: exercise.cursor.position.turn };
        },
        [wanted.game, wanted.position, round],
        "keep",
    );
    const solved = current?.exercise.stage.value === "solved";
    useLayoutEffect(() => {
        if (!solved) return;
        const solve = solveOf(current.puzzle, current.exercise);
        void puzzleProgress.update(current.puzzle.position, (stored) => betterSolve(solve, stored));
    }, [solved]);
    if (!current) return null;

    const { puzzle, exercise, side } = current;
    const { game, position, difficulty } = puzzle;
    const moves = puzzle.solution.map(([move]) => move!);
    const fellows = ofGrade(difficulty);
    const index = fellows.findIndex((other) => other.position === position);
    const goTo = (list: Puzzle[]): void => setChosen(firstOpen(list).position);
    const others = [...fellows.slice(index + 1), ...fellows.slice(0, index)];
    const harder = grades.find((grade) => grade > difficulty) ?? grades[0]!;
    const next = (): void => goTo(others.every(isSolved) ? ofGrade(harder) : others);
    const analyse = (): void => openInAnalysis(gameOfLine({ game, position, moves }), { flipped: side === "black" });
    const tookOwnWay = exercise.cursor.node.move !== moves[exercise.pliesPlayed - 1];
    const solve = solveOf(puzzle, exercise);
    const { title, task } = wordsFor(puzzle, capitalised(side));
    const earlier = puzzleProgress.get(position);

    return (
        <ExerciseTable
            exercise={exercise}
            flipped={side === "black"}
            task={task}
            praise={praiseFor(puzzle, solve, tookOwnWay)}
            heading={
                <div>
                    <span class="quiet">
                        {storyOf(puzzle) && `${gameTitle(game)}: `}Puzzle {index + 1} of {fellows.length}
                        {earlier && !solved && `, ${solveWords(earlier)}`}
                    </span>
                    <h2>{title}</h2>
                </div>
            }
            onNext={next}
            onward={
                <>
                    {solved && standingOf(solve) !== "flawless" && (
                        <Button label="Try again" onClick={() => setRound(round + 1)} />
                    )}
                    {solved && <Button icon="search" label="Analyse" onClick={analyse} />}
                    <Button look={solved ? "primary" : "plain"} label={solved ? "Next" : "Skip"} onClick={next} />
                </>
            }
        >
            {solved && storyOf(puzzle) && <p class="quiet">{storyOf(puzzle)}</p>}
            <div class="grades">
                {children}
                <Choices
                    label="Grade, from easy to hard"
                    options={grades.map((grade) => [grade, String(grade)])}
                    value={wanted.difficulty}
                    onChange={(grade) => goTo(ofGrade(grade))}
                />
                <PuzzleGrid
                    puzzles={ofGrade(wanted.difficulty)}
                    current={wanted}
                    onChoose={(other) => setChosen(other.position)}
                />
            </div>
        </ExerciseTable>
    );
}

/** A link may name a game that does not exist. */
const noSet = ifRefused((): Puzzle[] => []);

export function PuzzlesView({ query }: { query: URLSearchParams }): JSX.Element | null {
    const [set, setSet] = useStoredState(setStore, () => query.get("game") ?? setStore.load() ?? "laska");
    useLayoutEffect(dropQuery, []);
    // The set before stays until the next has come, so that the menu keeps the focus.
    const fetched = useAnswer(
        () => (set === ownSet ? Promise.resolve(null) : fetchSet(set).catch(noSet)),
        [set],
        "keep",
    );
    const puzzles = set === ownSet ? [...ownPuzzles.all().values()] : fetched;
    const source = <PuzzleSource set={set} onChange={setSet} />;
    if (!puzzles) return null;
    if (puzzles.length > 0) return <Puzzles puzzles={puzzles}>{source}</Puzzles>;
    return (
        <section class="card form no-puzzles">
            <h2>{set === ownSet ? "Puzzles from my games" : "Puzzles"}</h2>
            {set === ownSet && (
                <p>
                    Lasker looks for the combinations and wins that were played or missed, and the traps that were
                    avoided. It searches the games that you have played or analysed here, or a PDN or PGN file.
                </p>
            )}
            {source}
        </section>
    );
}
