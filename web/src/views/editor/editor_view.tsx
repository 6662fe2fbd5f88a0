import type { JSX } from "preact";
import { useLayoutEffect, useState } from "preact/hooks";
import type { Family } from "../../api/types";
import { linkTo, readLink } from "../../game/link";
import { fetchPosition, sides } from "../../game/position";
import { capitalised } from "../../game/words";
import { Button } from "../../ui/buttons";
import { Choices } from "../../ui/choices";
import { GameField } from "../../ui/game_field";
import { useAnswer } from "../../ui/hooks";
import { complain, messageOf } from "../../ui/notices";
import { dropQuery, navigate } from "../../ui/route";
import { tabStore, useStoredState } from "../../ui/storage";
import { Table } from "../../ui/table";
import { EditorBoard, type Tool } from "./editor_board";
import { Palette } from "./palette";
import { positionText, possibleCastling, type Draft } from "./position_text";
import "./editor.css";

interface Work extends Draft {
    game: string;
    family: Family;
    /** Kept beside the draft, since a text that was pasted may say more, such as an en passant square. */
    text: string;
}

const store = tabStore<Work>("editor");
const castlingNames: Record<string, string> = { K: "White O-O", Q: "White O-O-O", k: "Black O-O", q: "Black O-O-O" };

async function workFrom(name: string, text: string): Promise<Work> {
    const { game, family, board, turn, position } = await fetchPosition({ game: name, position: text, moves: [] });
    return { game, family, board, turn, castling: position.split(" ")[2] ?? "", text: position };
}

function Editor({ first }: { first: Work }): JSX.Element {
    const [work, setWork] = useStoredState(store, first);
    const [tool, setTool] = useState<Tool>("move");
    const [flipped, setFlipped] = useState(false);
    const { game, family, board, castling, text } = work;
    const line = { game, position: text, moves: [] };
    const fault = useAnswer(() => fetchPosition(line).then(() => "", messageOf), [game, text]);
    useLayoutEffect(() => setTool("move"), [family]);

    const change = (part: Partial<Draft>): void =>
        setWork({ ...work, ...part, text: positionText(family, { ...work, ...part }) });
    const load = (name: string, position: string): void => void workFrom(name, position).then(setWork, complain);
    const clear = (): void =>
        change({ board: { ...board, squares: board.squares.map((square) => ({ ...square, stack: [] })) } });

    return (
        <Table
            diagram={board}
            board={
                <EditorBoard
                    board={board}
                    family={family}
                    flipped={flipped}
                    tool={tool}
                    onChange={(next) => change({ board: next })}
                />
            }
        >
            <div class="form">
                <Palette family={family} tool={tool} onChange={setTool} />
                <Choices
                    label="To move"
                    options={sides.map((side) => [side, capitalised(side)])}
                    value={work.turn}
                    onChange={(turn) => change({ turn })}
                />
                {family === "chess" && (
                    <div class="castling" role="group" aria-label="Castling">
                        {possibleCastling(board).map((letter) => (
                            <label key={letter}>
                                <input
                                    type="checkbox"
                                    checked={castling.includes(letter)}
                                    onChange={({ currentTarget }) =>
                                        change({
                                            castling: currentTarget.checked
                                                ? castling + letter
                                                : castling.replace(letter, ""),
                                        })
                                    }
                                />
                                {castlingNames[letter]}
                            </label>
                        ))}
                    </div>
                )}
                <GameField value={game} onChange={(name) => load(name, "")} />
                <label class="field">
                    <span>Position</span>
                    <input
                        key={text}
                        defaultValue={text}
                        spellcheck={false}
                        onChange={(event) => load(game, event.currentTarget.value)}
                    />
                </label>
                <p class="fault" role="status">
                    {fault}
                </p>
                <div class="button-row">
                    <Button
                        look="primary"
                        label="Analyse"
                        disabled={!!fault}
                        onClick={() => navigate(linkTo("analyse", line))}
                    />
                    <Button label="Play from here" disabled={!!fault} onClick={() => navigate(linkTo("play", line))} />
                    <Button label="Look up" disabled={!!fault} onClick={() => navigate(linkTo("endgames", line))} />
                </div>
            </div>
            <div class="tools">
                <Button look="tool" icon="undo" label="Usual start" onClick={() => load(game, "")} />
                <Button look="tool" icon="bin" label="Clear" onClick={clear} />
                <Button look="tool" icon="flip" label="Flip" onClick={() => setFlipped(!flipped)} />
            </div>
        </Table>
    );
}

export function EditorView({ query }: { query: URLSearchParams }): JSX.Element | null {
    const first = useAnswer(async () => {
        const link = readLink(query);
        const linked = link && (await workFrom(link.line.game, link.line.position).catch(complain));
        dropQuery();
        return linked ?? store.load() ?? workFrom("laska", "");
    }, []);
    return first && <Editor first={first} />;
}
