import type { JSX } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";
import { StackPicture } from "../../board/pieces";
import { opponent } from "../../game/position";
import { capitalised } from "../../game/words";
import type { Retraction } from "./requests";

interface ChooserProps {
    choices: Retraction[];
    onChoose: (choice: Retraction) => void;
}

function wordsFor({ captured, en_passant, promotion }: Retraction): string {
    const capture = captured ? `uncapture a ${captured}${en_passant ? " en passant" : ""}` : "uncapture nothing";
    return capitalised(promotion ? `unpromote and ${capture}` : capture);
}

/** The men that a move may have captured. Those that leave an impossible position are faint, but can be tried. */
export function UncaptureChooser({ choices, onChoose }: ChooserProps): JSX.Element {
    const group = useRef<HTMLDivElement>(null);
    useLayoutEffect(() => group.current?.querySelector("button")?.focus(), [choices]);
    return (
        <div class="uncaptures" role="group" aria-label="What did the move capture?" ref={group}>
            {choices.map((choice) => (
                <button
                    key={choice.move}
                    type="button"
                    class={choice.flaw ? "flawed" : undefined}
                    aria-label={wordsFor(choice)}
                    title={choice.flaw ? `Impossible: ${choice.flaw}` : wordsFor(choice)}
                    onClick={() => onChoose(choice)}
                >
                    {choice.captured ? (
                        <StackPicture
                            stack={[{ side: opponent(choice.side), kind: choice.captured, shape: "figure" }]}
                            towers={false}
                        />
                    ) : (
                        <span class="nothing">none</span>
                    )}
                    {choice.move}
                </button>
            ))}
        </div>
    );
}
