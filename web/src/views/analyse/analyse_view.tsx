import type { JSX } from "preact";
import { useEffect, useLayoutEffect, useRef, useState } from "preact/hooks";
import { Board, showingTime } from "../../board/board";
import type { Arrow } from "../../board/markers";
import { findMove } from "../../game/position";
import type { Node } from "../../game/tree";
import { Button, IconButton } from "../../ui/buttons";
import { useAnswer, useKeys } from "../../ui/hooks";
import { MoveEntry } from "../../ui/move_entry";
import { MoveList } from "../../ui/move_list";
import { dropQuery } from "../../ui/route";
import { Stepper } from "../../ui/stepper";
import { Table } from "../../ui/table";
import { AnnotationDialog } from "./annotation_dialog";
import { BookPanel } from "./book_panel";
import { EnginePanel } from "./engine_panel";
import { ExplorerPanel } from "./explorer_panel";
import { GameTools } from "./game_tools";
import { Gauge } from "./gauge";
import { RetryTable } from "./retry_table";
import type { ReviewedMove } from "./review";
import { ReviewPanel, useReview } from "./review_panel";
import { Session } from "./session";
import { TreeTools } from "./tree_tools";
import { useAnalysis } from "./use_analysis";
import "./analyse.css";

/** Lets the game run by itself. */
function RunButton({ session: { cursor, running } }: { session: Session }): JSX.Element {
    const { node, position } = cursor;
    const depthBefore = useRef(node.depth);
    useEffect(() => {
        // Stepping back takes the game over; going to the start runs it again.
        if (node.depth < depthBefore.current && node.depth > 0) running.value = false;
        depthBefore.current = node.depth;
        if (!running.value) return;
        const step = (): void => (node.children.length > 0 ? cursor.forward() : void (running.value = false));
        const timer = setTimeout(step, showingTime(position) + 600);
        return () => clearTimeout(timer);
    }, [node, running.value]);

    function toggle(): void {
        if (!running.value && node.children.length === 0) cursor.toStart();
        running.value = !running.value;
    }
    useKeys({ p: toggle });
    return (
        <IconButton
            icon={running.value ? "pause" : "run"}
            label={running.value ? "Stop the game running" : "Let the game run"}
            disabled={cursor.game.root.children.length === 0}
            onClick={toggle}
        />
    );
}

function AnalysisTable({ session }: { session: Session }): JSX.Element {
    const { cursor, flipped, engine, drawer, reviewing, play } = session;
    const { position } = cursor;
    const [retrying, setRetrying] = useState<ReviewedMove[] | null>(null);
    const [annotating, setAnnotating] = useState<Node | null>(null);
    const analysis = useAnalysis(position, engine.value && !reviewing.value && !retrying);
    useReview(session);

    const lines = analysis.report?.lines ?? [];
    const arrows = lines.flatMap((line, index): Arrow[] => {
        const move = findMove(position, line.moves[0]);
        const nearlyBest = line.winning_chance > lines[0]!.winning_chance - 0.1;
        return move && nearlyBest ? [{ path: move.path, look: index === 0 ? "best" : "other" }] : [];
    });

    function playBest(): void {
        const move = findMove(position, lines[0]?.moves[0]);
        if (move) play(move);
    }

    function annotate(node: Node): void {
        session.running.value = false;
        cursor.goTo(node);
        setAnnotating(node);
    }
    useKeys(retrying ? {} : { e: () => (engine.value = !engine.value), " ": playBest, c: () => annotate(cursor.node) });

    function toggleReview(): void {
        drawer.value = drawer.value === "review" ? null : "review";
        reviewing.value = drawer.value !== null;
    }

    function endRetry(last: ReviewedMove): void {
        cursor.goTo(last.node.parent);
        setRetrying(null);
    }

    if (retrying) return <RetryTable game={cursor.game} mistakes={retrying} onClose={endRetry} />;
    return (
        <Table
            diagram={position.board}
            gauge={<Gauge position={position} report={analysis.report} flipped={flipped.value} active={engine.value} />}
            board={<Board position={position} flipped={flipped.value} onMove={play} arrows={arrows} />}
        >
            <EnginePanel session={session} analysis={analysis} />
            <TreeTools session={session} onAnnotate={annotate} />
            <MoveList
                cursor={cursor}
                onMenu={annotate}
                empty={
                    <p>
                        Move for both sides, or <a href="#/replay">open a game</a>.
                    </p>
                }
            />
            {drawer.value === "review" && <ReviewPanel session={session} onRetry={setRetrying} />}
            {drawer.value === "book" && <BookPanel position={position} onMove={play} />}
            {drawer.value === "explorer" && <ExplorerPanel position={position} flipped={flipped.value} onMove={play} />}
            <Stepper
                cursor={cursor}
                onFlip={() => (flipped.value = !flipped.value)}
                middle={<RunButton session={session} />}
            >
                <MoveEntry position={position} onMove={play} />
            </Stepper>
            <GameTools cursor={cursor}>
                <Button
                    look="tool"
                    icon="graph"
                    label="Review"
                    pressed={drawer.value === "review"}
                    disabled={cursor.game.root.children.length === 0 && drawer.value !== "review"}
                    onClick={toggleReview}
                />
                <Button
                    look="tool"
                    icon="book"
                    label="Book"
                    pressed={drawer.value === "book"}
                    onClick={() => (drawer.value = drawer.value === "book" ? null : "book")}
                />
                <Button
                    look="tool"
                    icon="tree"
                    label="Explorer"
                    pressed={drawer.value === "explorer"}
                    onClick={() => (drawer.value = drawer.value === "explorer" ? null : "explorer")}
                />
            </GameTools>
            {annotating && <AnnotationDialog session={session} node={annotating} onClose={() => setAnnotating(null)} />}
        </Table>
    );
}

export function AnalyseView({ query }: { query: URLSearchParams }): JSX.Element | null {
    const session = useAnswer(() => Session.load(query), []);
    useLayoutEffect(() => {
        if (!session) return;
        dropQuery();
        return session.attend();
    }, [session]);
    return session && <AnalysisTable session={session} />;
}
