import type { JSX } from "preact";
import { ask } from "../../api/client";
import type { BookMove, Move } from "../../api/types";
import { findMove, type Position } from "../../game/position";
import { gameTitle } from "../../game/words";
import { useAnswer } from "../../ui/hooks";
import { chanceForWhite, percent, scoreText } from "./scores";

export function BookPanel({ position, onMove }: { position: Position; onMove: (move: Move) => void }): JSX.Element {
    const book = useAnswer(
        (stop) => ask<{ moves: BookMove[]; has_book: boolean }>("book", position.line, stop),
        [position.id],
    );
    const moves = book?.moves;
    const whyNone = book?.has_book
        ? "This position is not in the book."
        : `Lasker has no book for ${gameTitle(position.game)}.`;

    function row({ move: name, score, winning_chance, depth }: BookMove): JSX.Element {
        const move = findMove(position, name);
        const white = chanceForWhite(winning_chance, position.turn);
        return (
            <button key={name} type="button" onClick={() => move && onMove(move)}>
                <span>{name}</span>
                <b>{scoreText(score, position.turn)}</b>
                <span class="share" role="img" aria-label={`White’s chance ${percent(white)}`}>
                    <span style={{ width: percent(white) }} />
                </span>
                <span class="quiet">depth {depth}</span>
            </button>
        );
    }

    return (
        <section class="book" aria-label="Book">
            {moves?.length === 0 ? <p class="quiet">{whyNone}</p> : moves?.map(row)}
        </section>
    );
}
