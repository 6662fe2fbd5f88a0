import type { JSX } from "preact";
import { useLayoutEffect, useState } from "preact/hooks";
import { Button } from "../../ui/buttons";
import { useAnswer } from "../../ui/hooks";
import { Icon } from "../../ui/icons";
import { navigate } from "../../ui/route";
import { sharedStore, useStoredState } from "../../ui/storage";
import { Exercise } from "./exercise";
import { ExerciseTable } from "./exercise_table";
import steps from "./lesson.json";

/** The titles of the steps that are solved. */
const store = sharedStore<string[]>("lesson");

export function LessonView(): JSX.Element | null {
    const [done, setDone] = useStoredState(store, () => store.load() ?? []);
    const [wanted, setWanted] = useState(() => ({
        index: Math.max(
            0,
            steps.findIndex((step) => !done.includes(step.title)),
        ),
    }));
    const current = useAnswer(
        async (stop) => {
            const step = steps[wanted.index]!;
            const exercise = await Exercise.open(
                { game: "laska", position: step.position, moves: [] },
                step.solution,
                stop,
            );
            return { step, index: wanted.index, exercise };
        },
        [wanted],
        "keep",
    );
    const solved = current?.exercise.stage.value === "solved";
    useLayoutEffect(() => {
        if (solved) setDone([...new Set([...done, current.step.title])]);
    }, [solved]);
    if (!current) return null;

    const { step, index, exercise } = current;
    const look = solved ? "primary" : "plain";
    return (
        <ExerciseTable
            exercise={exercise}
            flipped={false}
            task={step.task}
            praise={step.after}
            heading={
                <>
                    <div>
                        <span class="quiet">
                            Laska in five minutes · {index + 1} of {steps.length}
                        </span>
                        <h2>{step.title}</h2>
                    </div>
                    <p>{step.text}</p>
                </>
            }
            onward={
                index + 1 < steps.length ? (
                    <Button
                        look={look}
                        label={solved ? "Next" : "Skip"}
                        onClick={() => setWanted({ index: index + 1 })}
                    />
                ) : (
                    <Button look={look} label="Play a game" onClick={() => navigate("#/play?game=laska")} />
                )
            }
        >
            <ol class="steps">
                {steps.map(({ title }, place) => (
                    <li key={title}>
                        <button
                            type="button"
                            aria-current={place === index ? "step" : undefined}
                            onClick={() => setWanted({ index: place })}
                        >
                            <span class={done.includes(title) ? "bead done" : "bead"}>
                                {done.includes(title) ? <Icon name="tick" /> : place + 1}
                            </span>
                            {title}
                            {done.includes(title) && <span class="unseen">, solved</span>}
                        </button>
                    </li>
                ))}
            </ol>
        </ExerciseTable>
    );
}
