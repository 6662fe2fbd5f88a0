import type { JSX } from "preact";
import { useLayoutEffect, useState } from "preact/hooks";
import { Board } from "../../board/board";
import { readLink } from "../../game/link";
import { inCheck, mustCapture } from "../../game/position";
import { gameOfRecord } from "../../game/tree";
import { capitalised, gameTitle, turnWords, verdictWords } from "../../game/words";
import { Button } from "../../ui/buttons";
import { Dialog } from "../../ui/dialog";
import { useKeys, useTask } from "../../ui/hooks";
import { MoveEntry } from "../../ui/move_entry";
import { MoveList } from "../../ui/move_list";
import { dropQuery } from "../../ui/route";
import { Stepper } from "../../ui/stepper";
import { Table } from "../../ui/table";
import { openInAnalysis } from "../analyse/session";
import { Match } from "./match";
import { NewGameDialog } from "./new_game_dialog";
import { PlayerStrip } from "./player_strip";
import type { Setup } from "./setup";
import "./play.css";

function Status({ match }: { match: Match }): JSX.Element {
    const { ending, latest } = match;
    const urgent = match.awaitsPerson && (mustCapture(latest) || inCheck(latest));
    function words(): string {
        if (ending) return verdictWords(ending.winner);
        if (match.paused.value) return "Paused";
        if (match.people.length !== 1) return turnWords(latest);
        if (!match.awaitsPerson) return "Lasker is thinking…";
        return mustCapture(latest) ? "You must capture" : inCheck(latest) ? "You are in check" : "Your move";
    }
    return (
        <div class={`status ${ending ? "ended" : urgent ? "urgent" : ""}`}>
            <h2>{words()}</h2>
            <span class="quiet">{ending ? capitalised(ending.reason) : gameTitle(match.setup.game)}</span>
        </div>
    );
}

function Actions({ match, onNewGame }: { match: Match; onNewGame: () => void }): JSX.Element {
    const [resigning, setResigning] = useState(false);
    const { paused } = match;
    const analyse = (): void =>
        openInAnalysis(gameOfRecord(match.record()), {
            flipped: match.flipped.value,
            atEnd: true,
            review: !!match.ending,
        });
    useKeys({ h: () => match.awaitsPerson && match.askHint(), t: () => match.canTakeBack && match.takeBack() });
    return (
        <div class="tools">
            {match.people.length > 0 && (
                <Button
                    look="tool"
                    icon="undo"
                    label="Take back"
                    disabled={!match.canTakeBack}
                    onClick={match.takeBack}
                />
            )}
            {match.ending || match.people.length === 0 ? (
                <Button look="tool" icon="search" label={match.ending ? "Review" : "Analyse"} onClick={analyse} />
            ) : (
                <>
                    <Button
                        look="tool"
                        icon="hint"
                        label="Hint"
                        disabled={!match.awaitsPerson}
                        onClick={match.askHint}
                    />
                    <Button look="tool" icon="flag" label="Resign" onClick={() => setResigning(true)} />
                </>
            )}
            {!match.ending && match.people.length === 0 && (
                <Button
                    look="tool"
                    icon={paused.value ? "run" : "pause"}
                    label={paused.value ? "Go on" : "Pause"}
                    onClick={() => (paused.value = !paused.value)}
                />
            )}
            <Button look="tool" icon="plus" label="New game" onClick={onNewGame} />
            {resigning && !match.ending && (
                <Dialog
                    title="Resign this game?"
                    action="Resign"
                    onSubmit={() => match.resign()}
                    onClose={() => setResigning(false)}
                >
                    <p>It will be kept under Replay.</p>
                </Dialog>
            )}
        </div>
    );
}

function MatchTable({ match, onNewGame }: { match: Match; onNewGame: () => void }): JSX.Element {
    const { view, flipped } = match;
    const onMove = match.awaitsPerson && match.showsLatest ? match.play : undefined;
    const hint = match.showsLatest && match.hint.value;
    const welcome = view.position.game.startsWith("laska") && (
        <p>
            New to Laska? <a href="#/learn">Learn it in five minutes.</a>
        </p>
    );
    return (
        <Table
            diagram={view.position.board}
            above={<PlayerStrip match={match} side={flipped.value ? "white" : "black"} />}
            below={<PlayerStrip match={match} side={flipped.value ? "black" : "white"} />}
            board={
                <Board
                    position={view.position}
                    flipped={flipped.value}
                    onMove={onMove}
                    arrows={hint ? [{ path: hint.path, look: "best" }] : []}
                />
            }
        >
            <Status match={match} />
            <MoveList cursor={view} empty={<>{welcome}</>} />
            <Stepper cursor={view} onFlip={() => (flipped.value = !flipped.value)}>
                <MoveEntry position={match.latest} onMove={match.awaitsPerson ? match.play : undefined} />
            </Stepper>
            <Actions match={match} onNewGame={onNewGame} />
        </Table>
    );
}

/** A link with a game, and perhaps a position, proposes a new game from there. */
export function PlayView({ query }: { query: URLSearchParams }): JSX.Element | null {
    const [match, setMatch] = useState<Match | null>(null);
    const [proposal, setProposal] = useState<Setup | null>(null);

    useTask(async () => {
        const resumed = await Match.resume();
        const link = readLink(query);
        setMatch(resumed);
        if (link) setProposal({ ...resumed.setup, game: link.line.game, position: link.line.position });
        dropQuery();
    }, []);
    useLayoutEffect(() => match?.attend(), [match]);
    if (!match) return null;

    async function start(setup: Setup): Promise<void> {
        const next = await Match.begin(setup);
        match?.keep();
        setMatch(next);
    }

    return (
        <>
            <MatchTable match={match} onNewGame={() => setProposal({ ...match.setup, position: "" })} />
            {proposal && <NewGameDialog proposal={proposal} onStart={start} onClose={() => setProposal(null)} />}
        </>
    );
}
