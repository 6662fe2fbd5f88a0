import type { JSX } from "preact";
import { useState } from "preact/hooks";
import { capitalised, counted } from "../../game/words";
import { Button } from "../../ui/buttons";
import { useAnswer } from "../../ui/hooks";
import { messageOf } from "../../ui/notices";
import { solve, type Answer, type Question, type Solution, type Task } from "./requests";

interface SolverProps {
    problem: string;
    onShow: (solution: Solution) => void;
}

const castlingNames: Record<string, string> = {
    K: "White’s 0-0",
    Q: "White’s 0-0-0",
    k: "Black’s 0-0",
    q: "Black’s 0-0-0",
};

function summaryOf(
    task: Task,
    { solutions, count = solutions.length, complete, plies, verdict, reason }: Answer,
): string {
    const because = reason ? `: ${reason}` : "";
    if (task === "legal") return `${capitalised(verdict ?? "")}${because}`;
    if (task === "last-move") return `${counted(count, "last move")} left${because}`;
    const listed = count > solutions.length ? `; the first ${solutions.length} are listed` : "";
    const length = plies === undefined ? "" : ` in ${(plies / 2).toFixed(1)} moves`;
    const found = `${counted(count, "solution")}${length}${complete ? "" : " before the time ran out"}${listed}${because}`;
    if (task === "retract") return found;
    return count > 1 ? `Cooked: ${found}` : count === 1 && complete ? `Sound: ${found}` : found;
}

function Findings({ task, answer, onShow }: { task: Task; answer: Answer } & Pick<SolverProps, "onShow">): JSX.Element {
    const rights = Object.entries({ ...answer.castling, ...answer.en_passant });
    const row = (solution: Solution, remark = ""): JSX.Element => (
        <li key={`${solution.last_mover} ${solution.moves.join()}`}>
            <button type="button" class="link" onClick={() => onShow(solution)}>
                {solution.moves.join(" ") || "no moves"}
            </button>
            {remark && <span class="quiet"> {remark}</span>}
        </li>
    );
    const standing = (proven?: boolean): string =>
        proven === undefined ? "" : proven ? "is possible" : "is not refuted";
    return (
        <>
            <p role="status">{summaryOf(task, answer)}.</p>
            <ul>
                {answer.solutions.map((solution) => row(solution, standing(solution.proven)))}
                {answer.refuted?.map((move) => row(move, `fails: before it, ${move.reason}.`))}
                {rights.map(([name, right]) => (
                    <li key={name}>
                        {castlingNames[name] ?? `En passant on ${name}`}: {right.standing}
                        <span class="quiet">; {right.reason}.</span>
                    </li>
                ))}
            </ul>
        </>
    );
}

/** Asks the server about the problem's own position, whatever has been taken back on the board. */
export function SolverPanel({ problem, onShow }: SolverProps): JSX.Element {
    const [plies, setPlies] = useState({ depth: 2, extra: 2 });
    const [question, setQuestion] = useState<Question | null>(null);
    const answer = useAnswer(async (stop) => question && solve(problem, question, stop).catch(messageOf), [question]);
    const asker = (task: Task, label: string): JSX.Element => (
        <Button label={label} onClick={() => setQuestion({ task, ...plies })} />
    );
    const counter = (name: keyof typeof plies, label: string): JSX.Element => (
        <label class="field">
            <span>{label}</span>
            <input
                type="number"
                min={0}
                max={1000}
                value={plies[name]}
                onInput={(event) => setPlies({ ...plies, [name]: Number(event.currentTarget.value) })}
            />
        </label>
    );
    return (
        <div class="form solver">
            <div class="button-row">
                {asker("last-move", "Last move")}
                {asker("legal", "Legal?")}
                {asker("proofgame", "Proof game")}
            </div>
            <div class="field-row">
                {counter("depth", "Plies back")}
                {counter("extra", "And before")}
                {asker("retract", "Retract")}
            </div>
            {question && !answer && <Button label="Stop searching" onClick={() => setQuestion(null)} />}
            {typeof answer === "string" && <p class="fault">{answer}</p>}
            {question && answer && typeof answer !== "string" && (
                <Findings task={question.task} answer={answer} onShow={onShow} />
            )}
        </div>
    );
}
