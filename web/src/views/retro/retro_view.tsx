import type { JSX } from "preact";
import { useLayoutEffect, useState } from "preact/hooks";
import { capitalised } from "../../game/words";
import { IconButton } from "../../ui/buttons";
import { useAnswer, useKeys } from "../../ui/hooks";
import { announce, complain } from "../../ui/notices";
import { dropQuery } from "../../ui/route";
import { tabStore, useStoredState } from "../../ui/storage";
import { Table } from "../../ui/table";
import { fetchEarlier, type Retraction, type Solution } from "./requests";
import { RetroBoard } from "./retro_board";
import { SolverPanel } from "./solver_panel";
import { UncaptureChooser } from "./uncapture_chooser";
import "./retro.css";

interface Work {
    problem: string;
    line: Solution;
    /** How many of the line's last moves the board has taken back. */
    back: number;
}

const store = tabStore<Work>("retro");
// Eric Angelini, Europe Echecs 1995.
const example = "8/8/3r4/4K3/8/4kqpb/8/8 b";

const freshWork = (problem: string): Work => ({ problem, line: { moves: [], last_mover: null }, back: 0 });

async function checked(work: Work): Promise<Work> {
    await fetchEarlier(work.problem, work.line, work.back);
    return work;
}

function Retro({ first }: { first: Work }): JSX.Element | null {
    const [work, setWork] = useStoredState(store, first);
    const [flipped, setFlipped] = useState(false);
    const [choices, setChoices] = useState<Retraction[]>([]);
    const { problem, line, back } = work;
    const shown = useAnswer(async () => ({ work, position: await fetchEarlier(problem, line, back) }), [work], "keep");
    useLayoutEffect(() => setChoices([]), [work]);

    const length = line.moves.length;
    const goBack = (plies: number): void => setWork({ ...work, back: Math.max(0, Math.min(plies, length)) });
    const flip = (): void => setFlipped(!flipped);
    useKeys({
        ArrowLeft: () => goBack(back + 1),
        ArrowRight: () => goBack(back - 1),
        Home: () => goBack(length),
        End: () => goBack(0),
        f: flip,
    });
    if (!shown) return null;
    const { position } = shown;

    function takeBack({ move, side }: Retraction): void {
        const moves = [move, ...line.moves.slice(length - back)];
        setWork({ problem, line: { moves, last_mover: back > 0 ? line.last_mover : side }, back: back + 1 });
        announce(`${move} is taken back.`);
    }

    return (
        <Table
            diagram={position.board}
            board={
                <RetroBoard
                    position={position}
                    takenBack={shown.work === work ? back : null}
                    flipped={flipped}
                    onChoices={(ways) => (ways.length === 1 ? takeBack(ways[0]!) : setChoices(ways))}
                />
            }
        >
            <div class="status">
                <h2>Take back a move</h2>
                <span class="quiet">by {position.last_mover ? capitalised(position.last_mover) : "either side"}</span>
            </div>
            {choices.length > 0 && <UncaptureChooser choices={choices} onChoose={takeBack} />}
            <div class="form">
                <label class="field">
                    <span>Problem: a FEN or piece list, and any length</span>
                    <input
                        key={problem}
                        defaultValue={problem}
                        placeholder="White Ke1 Ra1 Black Ke8"
                        spellcheck={false}
                        onChange={(event) => void checked(freshWork(event.currentTarget.value)).then(setWork, complain)}
                    />
                </label>
                {position.notes.map((note) => (
                    <p key={note} class="quiet">
                        Note: {note}.
                    </p>
                ))}
                <p class="fault" role="status">
                    {position.flaw && `Impossible: ${position.flaw}.`}
                </p>
            </div>
            {length > 0 && (
                <div class="move-list retro-line" role="group" aria-label="Moves">
                    {line.moves.map((move, index) => (
                        <button
                            key={index}
                            type="button"
                            class="move"
                            aria-current={index === length - back - 1 || undefined}
                            onClick={() => goBack(length - index - 1)}
                        >
                            {move}
                        </button>
                    ))}
                </div>
            )}
            <div class="stepper">
                <IconButton icon="flip" label="Flip the board" onClick={flip} />
                <IconButton
                    icon="first"
                    label="First position"
                    disabled={back === length}
                    onClick={() => goBack(length)}
                />
                <IconButton
                    icon="back"
                    label="Previous move"
                    disabled={back === length}
                    onClick={() => goBack(back + 1)}
                />
                <IconButton icon="forward" label="Next move" disabled={back === 0} onClick={() => goBack(back - 1)} />
                <IconButton
                    icon="last"
                    label="The problem’s position"
                    disabled={back === 0}
                    onClick={() => goBack(0)}
                />
            </div>
            <SolverPanel
                key={problem}
                problem={problem}
                onShow={(solution) => setWork({ problem, line: solution, back: solution.moves.length })}
            />
        </Table>
    );
}

export function RetroView({ query }: { query: URLSearchParams }): JSX.Element | null {
    const first = useAnswer(async () => {
        const linked = query.get("position");
        const wanted = linked ? freshWork(linked) : store.load();
        const work = wanted && (await checked(wanted).catch(complain));
        dropQuery();
        return work ?? freshWork(example);
    }, []);
    return first && <Retro first={first} />;
}
