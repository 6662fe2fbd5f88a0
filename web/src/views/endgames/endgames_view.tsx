import type { JSX } from "preact";
import { useEffect, useLayoutEffect, useState } from "preact/hooks";
import { ask, ifRefused } from "../../api/client";
import type { Line, Move, Side } from "../../api/types";
import { Board, showingTime } from "../../board/board";
import { Cursor } from "../../game/cursor";
import { linkTo, readLink, type Link } from "../../game/link";
import { fetchPosition, findMove, type Position } from "../../game/position";
import { addMoves, endOfLine, gameOfLine, lineTo } from "../../game/tree";
import { capitalised, endingWords } from "../../game/words";
import { Button } from "../../ui/buttons";
import { useAnswer } from "../../ui/hooks";
import { MoveEntry } from "../../ui/move_entry";
import { MoveList } from "../../ui/move_list";
import { complain, inform, warn } from "../../ui/notices";
import { dropQuery, navigate } from "../../ui/route";
import { Stepper } from "../../ui/stepper";
import { tabStore } from "../../ui/storage";
import { Table } from "../../ui/table";
import { EndingBrowser } from "./ending_browser";
import { RankedMoves } from "./ranked_moves";
import { depthsOf, headline, spoils, type Probe } from "./tables";
import "./endgames.css";

const store = tabStore<Link>("endgames");
const saavedra: Link = { line: { game: "chess", position: "8/8/1KP5/3r4/8/8/8/k7 w - - 0 1", moves: [] }, ply: 0 };

async function openLink({ line, ply }: Link): Promise<Cursor> {
    const { game: name, played } = await fetchPosition(line);
    const game = gameOfLine({ ...line, game: name, moves: played });
    return Cursor.open(game, addMoves(game.root, played.slice(0, ply)));
}

const bestPlay = async (line: Line): Promise<string[]> => (await ask<{ moves: string[] }>("endgame/line", line)).moves;

function Status({ position, probe }: { position: Position; probe: Probe | null }): JSX.Element {
    const over = position.end && position.legal.length === 0;
    const notes = [
        probe && !over && depthsOf(probe),
        probe?.cursed ? "drawn by the 50-move rule" : probe?.draw_first && `but ${probe.draw_first} comes first`,
        position.end && (over ? position.end.reason : endingWords(position.end)),
        probe?.source && probe.source !== "rules" && `from ${capitalised(probe.source)}’s tables`,
    ];
    return (
        <div class={over ? "status ended" : "status"}>
            <h2>{probe ? headline(probe.result, position.turn) : "…"}</h2>
            <span class="quiet">{notes.filter(Boolean).join(", ")}</span>
        </div>
    );
}

function Explorer({ cursor, onOpen }: { cursor: Cursor; onOpen: (cursor: Cursor) => void }): JSX.Element {
    const { game, node, position } = cursor;
    const [flipped, setFlipped] = useState(false);
    const [browsing, setBrowsing] = useState(false);
    /** The user's side against perfect defence. */
    const [player, setPlayer] = useState<Side | null>(null);
    const probe = useAnswer((stop) => ask<Probe>("endgame/probe", position.line, stop), [position.id]);
    useLayoutEffect(() => store.save({ line: lineTo(game, endOfLine(node)), ply: node.depth }), [cursor.place.value]);

    // The tables reply only to a new move, so that one can step back through the game.
    const [awaitsReply, setAwaitsReply] = useState<string | null>(null);
    const replying = player !== null && position.turn !== player && awaitsReply === position.parentId;
    useEffect(() => {
        const best = probe?.moves[0];
        const move = findMove(position, best?.move);
        if (!replying || !move) return;
        if (best?.result === "unknown") return (warn("The tables do not hold this position."), setPlayer(null));
        const timer = setTimeout(() => (setAwaitsReply(null), cursor.play(move)), showingTime(position) + 200);
        return () => clearTimeout(timer);
    }, [replying, probe, position]);

    function play(move: Move): void {
        const value = probe?.moves.find((other) => other.move === move.move);
        if (position.turn === player && probe && value && spoils(probe.result, value.result))
            warn(`${move.move} gives away the ${probe.result === "win" ? "win" : "draw"}. Step back to try again.`);
        setAwaitsReply(position.id);
        cursor.play(move);
    }

    async function addBestPlay(): Promise<void> {
        const moves = await bestPlay(position.line);
        if (moves.length === 0) return inform("There is nothing left to play.");
        addMoves(node, moves);
        cursor.refresh();
    }

    async function openWithBestPlay(name: string, text: string): Promise<void> {
        const line = { game: name, position: text, moves: [] };
        onOpen(await openLink({ line: { ...line, moves: await bestPlay(line) }, ply: 0 }));
    }

    function practise(): void {
        setPlayer(player ? null : position.turn);
        setBrowsing(false);
        if (!player) setFlipped(position.turn === "black");
    }

    const takeTo = (view: string) => () =>
        navigate(linkTo(view, { game: position.game, position: position.position, moves: [] }));
    const onMove = replying ? undefined : play;
    return (
        <Table diagram={position.board} board={<Board position={position} flipped={flipped} onMove={onMove} />}>
            <Status position={position} probe={probe} />
            {browsing ? (
                <EndingBrowser
                    game={position.game}
                    onOpen={(...place) => void openWithBestPlay(...place).catch(complain)}
                />
            ) : player ? (
                <p class="advice">You play {capitalised(player)}. The tables make the best reply to each move.</p>
            ) : (
                <RankedMoves position={position} probe={probe} onMove={play} />
            )}
            <MoveList cursor={cursor} />
            <Stepper cursor={cursor} onFlip={() => setFlipped(!flipped)}>
                <MoveEntry position={position} onMove={onMove} />
            </Stepper>
            <div class="tools">
                <Button
                    look="tool"
                    icon="edit"
                    label="Set up"
                    disabled={position.provisional}
                    onClick={takeTo("editor")}
                />
                <Button
                    look="tool"
                    icon="run"
                    label="Practise"
                    pressed={player !== null}
                    disabled={!player && (!probe || probe.result === "unknown" || probe.moves.length === 0)}
                    onClick={practise}
                />
                <Button look="tool" icon="hint" label="Best play" onClick={() => void addBestPlay().catch(complain)} />
                <Button
                    look="tool"
                    icon="graph"
                    label="Endings"
                    pressed={browsing}
                    onClick={() => (setBrowsing(!browsing), setPlayer(null))}
                />
                <Button
                    look="tool"
                    icon="search"
                    label="Analyse"
                    disabled={position.provisional}
                    onClick={takeTo("analyse")}
                />
            </div>
        </Table>
    );
}

export function EndgamesView({ query }: { query: URLSearchParams }): JSX.Element | null {
    const [later, setLater] = useState<Cursor | null>(null);
    const first = useAnswer(async () => {
        const link = readLink(query) ?? store.load() ?? saavedra;
        const cursor = await openLink(link).catch(ifRefused((error) => (complain(error), null)));
        dropQuery();
        return cursor ?? openLink(saavedra);
    }, []);
    const cursor = later ?? first;
    return cursor && <Explorer cursor={cursor} onOpen={setLater} />;
}
