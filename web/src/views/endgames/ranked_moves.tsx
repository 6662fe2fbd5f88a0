import type { JSX } from "preact";
import type { Move } from "../../api/types";
import { findMove, type Position } from "../../game/position";
import { depthsOf, verdictLabel, type Probe } from "./tables";

interface RankedMovesProps {
    position: Position;
    probe: Probe | null;
    onMove: (move: Move) => void;
}

function Advice({ position, probe }: { position: Position; probe: Probe }): JSX.Element {
    if (!probe.ending) return <p class="advice">No table can hold this position. Set up one with fewer men.</p>;
    const [name, ...rest] = position.game.split(" ");
    const options = rest.map((word) => (word.includes("=") ? `--rule ${word}` : `--board ${word}`));
    return (
        <p class="advice">
            To look this up, run{" "}
            <code>{["lasker table build", probe.ending, "--game", name, ...options].join(" ")}</code>
        </p>
    );
}

export function RankedMoves({ position, probe, onMove }: RankedMovesProps): JSX.Element {
    function row(value: Probe["moves"][number]): JSX.Element {
        const move = findMove(position, value.move);
        return (
            <button key={value.move} type="button" onClick={() => move && onMove(move)}>
                <b>{value.move}</b>
                <span class="quiet">{depthsOf(value)}</span>
                <span class={`verdict ${value.result}`}>{verdictLabel(value.result)}</span>
            </button>
        );
    }
    return (
        <section class="ranked" aria-label="Every move, best first" tabIndex={0}>
            {probe?.result === "unknown" && <Advice position={position} probe={probe} />}
            {probe?.moves.some(({ result }) => result !== "unknown") && probe.moves.map(row)}
        </section>
    );
}
