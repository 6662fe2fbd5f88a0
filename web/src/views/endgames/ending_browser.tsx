import type { JSX } from "preact";
import { useState } from "preact/hooks";
import { ask, ifRefused } from "../../api/client";
import type { Side } from "../../api/types";
import { sides } from "../../game/position";
import { capitalised, gameTitle } from "../../game/words";
import { Button } from "../../ui/buttons";
import { useAnswer } from "../../ui/hooks";
import { messageOf } from "../../ui/notices";
import { Histogram } from "./histogram";
import { depthWords, type ListedEnding, type Portrait, type Shelf } from "./tables";

/** Puts a position on the board, with best play from it. */
export type Opener = (game: string, position: string) => void;

function SideResults(props: { portrait: Portrait; side: Side; onOpen: (position: string) => void }): JSX.Element {
    const { portrait, side, onOpen } = props;
    const figures = portrait[`${side}_to_move`];
    const { positions } = figures;
    const part = (verb: string, noun: "win" | "loss", kind: "wins" | "losses"): JSX.Element | null => {
        const [count, longest] = [figures[kind], figures[`longest_${noun}_position`]];
        if (!count || !longest) return null;
        const counts = figures.by_depth.flatMap((row): [number, number][] => {
            const found = row[kind];
            return found ? [[row.depth, found]] : [];
        });
        return (
            <div>
                <h3>
                    {capitalised(side)} to move {verb} {((100 * count) / positions).toFixed(1)}%{" "}
                    <span class="quiet">of {positions.toLocaleString("en")}</span>
                </h3>
                <Histogram counts={counts} unit={portrait.unit} />
                <Button
                    label={`Longest ${noun}: ${depthWords(counts.at(-1)![0], portrait.unit)} (${portrait.metric.toUpperCase()})`}
                    onClick={() => onOpen(longest)}
                />
            </div>
        );
    };
    return (
        <>
            {part("wins", "win", "wins")}
            {part("loses", "loss", "losses")}
        </>
    );
}

function EndingPortrait({ ending, onOpen }: { ending: ListedEnding; onOpen: Opener }): JSX.Element {
    const portrait = useAnswer(
        (stop) => ask<Portrait>("endgame/ending", ending, stop).catch(ifRefused(messageOf)),
        [ending],
    );
    if (portrait === null) return <p class="quiet">Reading the table…</p>;
    if (typeof portrait === "string") return <p class="fault">{portrait}</p>;
    const open = (position: string): void => onOpen(ending.game, position);
    const { zugzwangs, zugzwang_count } = portrait;
    return (
        <>
            {sides.every((side) => portrait[`${side}_to_move`].by_depth.length === 0) && (
                <p>This table holds no win.</p>
            )}
            {sides.map((side) => (
                <SideResults key={side} portrait={portrait} side={side} onOpen={open} />
            ))}
            <div>
                <h3>
                    Reciprocal zugzwangs: {zugzwang_count.toLocaleString("en")}{" "}
                    {zugzwang_count > zugzwangs.length && <span class="quiet">the first {zugzwangs.length}</span>}
                </h3>
                <ol class="zugzwangs">
                    {zugzwangs.map((placement, index) => (
                        <li key={placement.white}>
                            <span class="quiet">{index + 1}</span>
                            {sides.map((side) => (
                                <button key={side} type="button" class="link" onClick={() => open(placement[side])}>
                                    {capitalised(side)} to move
                                </button>
                            ))}
                        </li>
                    ))}
                </ol>
            </div>
        </>
    );
}

export function EndingBrowser({ game, onOpen }: { game: string; onOpen: Opener }): JSX.Element {
    const shelf = useAnswer((stop) => ask<Shelf>("endgame/endings", undefined, stop), []);
    const [chosen, setChosen] = useState<ListedEnding>();
    const endings = shelf?.endings ?? [];
    const games = [...new Set([game, ...endings.map((ending) => ending.game)])];
    const options = (name: string): JSX.Element[] =>
        endings.flatMap((ending, index) =>
            ending.game === name
                ? [
                      <option key={index} value={index} selected={ending === chosen}>
                          {ending.ending} ({ending.metric.toUpperCase()})
                      </option>,
                  ]
                : [],
        );
    return (
        <section class="endings" aria-label="Endings" tabIndex={0}>
            {shelf?.endings.length === 0 && (
                <p>
                    No ending is built yet{shelf.syzygy && ", and Syzygy files can be probed but not browsed"}. Try{" "}
                    <code>lasker table build KRvKN</code>
                </p>
            )}
            {endings.length > 0 && (
                <label class="field">
                    <span>Ending</span>
                    <select onChange={(event) => setChosen(endings[Number(event.currentTarget.value)])}>
                        <option value={-1}>Choose one</option>
                        {games
                            .filter((name) => options(name).length > 0)
                            .map((name) => (
                                <optgroup key={name} label={gameTitle(name)}>
                                    {options(name)}
                                </optgroup>
                            ))}
                    </select>
                </label>
            )}
            {chosen && <EndingPortrait ending={chosen} onOpen={onOpen} />}
        </section>
    );
}
