import type { JSX } from "preact";
import { serverAway } from "../../api/client";
import { inCheck, mustCapture } from "../../game/position";
import { capitalised, gameTitle, turnWords, verdictWords } from "../../game/words";
import { Button } from "../../ui/buttons";
import type { Match } from "./match";

function headline(match: Match): string {
    const { ending, latest } = match;
    if (ending) return verdictWords(ending.winner);
    if (match.paused) return "Paused";
    if (match.stalled.value || (latest.provisional && serverAway.value)) return "Waiting for Lasker";
    if (match.people.length !== 1) return turnWords(latest);
    if (!match.awaitsPerson) return "Lasker is thinking…";
    return mustCapture(latest) ? "You must capture" : inCheck(latest) ? "You are in check" : "Your move";
}

export function Status({ match }: { match: Match }): JSX.Element {
    const { ending, latest } = match;
    if (!ending && !match.showsLatest)
        return (
            <div class="status looking-back">
                <div>
                    <h2>Looking back</h2>
                    <span class="quiet">Now: {headline(match)}</span>
                </div>
                <Button look="primary" label="Back to the game" onClick={match.returnToGame} />
            </div>
        );
    const urgent = match.awaitsPerson && (mustCapture(latest) || inCheck(latest));
    return (
        <div class={`status ${ending ? "ended" : urgent ? "urgent" : ""}`}>
            <h2>{headline(match)}</h2>
            <span class="quiet">
                {ending ? capitalised(ending.reason) : (latest.goal ?? gameTitle(match.setup.game))}
            </span>
        </div>
    );
}
