import type { JSX } from "preact";
import { useLayoutEffect, useState } from "preact/hooks";
import type { Diagram, Family, Piece, Square, Stack } from "../../api/types";
import { Drawing, useLayout } from "../../board/drawing";
import { Marks, marksOn } from "../../board/markers";
import { Pieces } from "../../board/pieces";
import { stillScene } from "../../board/scene";
import { SquareButtons } from "../../board/square_buttons";
import { useHand } from "../../board/use_hand";
import { withStacks } from "../../game/position";
import { pieceWords, stackWords } from "../../game/words";
import { announce } from "../../ui/notices";

export type Tool = Piece | "move" | "remove";

interface EditorBoardProps {
    board: Diagram;
    family: Family;
    flipped: boolean;
    tool: Tool;
    onChange: (board: Diagram) => void;
}

const tallestTower = 22;

export function EditorBoard({ board, family, flipped, tool, onChange }: EditorBoardProps): JSX.Element {
    const layout = useLayout(board, family, flipped);
    const [lifted, setLifted] = useState<Square | null>(null);
    useLayoutEffect(() => setLifted(null), [board, tool]);

    function put(square: Square, stack: Stack, emptied: Square = square): void {
        onChange(withStacks(board, { [emptied.name]: [], [square.name]: stack }));
        announce(`${square.name}: ${stackWords(stack)}`);
    }

    function withPiece({ stack }: Square, piece: Piece): Stack {
        if (layout.towers) return [...stack, piece].slice(0, tallestTower);
        return stack[0] && pieceWords(stack[0]) === pieceWords(piece) ? [] : [piece];
    }

    function press(square: Square | undefined): boolean {
        if (!square) setLifted(null);
        else if (tool === "remove") put(square, square.stack.slice(0, -1));
        else if (tool !== "move") put(square, withPiece(square, tool));
        else if (lifted) put(square, lifted.stack, lifted);
        else if (square.stack.length > 0) {
            setLifted(square);
            return true;
        }
        return false;
    }

    const drop = (square: Square | undefined, from: Square): void =>
        square ? put(square, from.stack, from) : put(from, []);
    const [drag, handlers] = useHand(board, layout, { press, release: () => undefined, drop });
    const marks = marksOn(lifted ? [lifted.name] : [], "chosen");
    const occupied = board.squares.filter((square) => square.stack.length > 0).map((square) => square.name);
    return (
        <div class="board" {...handlers}>
            <Drawing board={board} layout={layout}>
                <Marks board={board} layout={layout} marks={marks} />
                <Pieces layout={layout} sprites={stillScene(board)} held={drag && { key: drag.from, at: drag.at }} />
            </Drawing>
            <SquareButtons
                board={board}
                layout={layout}
                marks={marks}
                grips={tool === "move" ? occupied : []}
                onPress={press}
            />
        </div>
    );
}
