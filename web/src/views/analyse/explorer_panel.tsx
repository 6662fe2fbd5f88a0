import type { JSX } from "preact";
import { useEffect, useState } from "preact/hooks";
import { ask } from "../../api/client";
import type { Explored, ExploredGame, GameRecord, Move, Side, Tally } from "../../api/types";
import { filesRevision, hasExplorer, indexing, refreshChanged } from "../../game/explorer";
import { resultWords } from "../../game/files";
import { findMove, type Position } from "../../game/position";
import { gameOfLine, gameOfRecord } from "../../game/tree";
import { capitalised, counted, gameTitle } from "../../game/words";
import { tabStore, useStoredState } from "../../store/tab_store";
import { useAnswerFor } from "../../ui/answer";
import { Button, IconButton } from "../../ui/buttons";
import { complain } from "../../ui/notices";
import { InstalledProgramNote } from "../../ui/site_notes";
import { ExplorerFiles } from "./explorer_files";
import { percent } from "./scores";
import { openInAnalysis } from "./session";
import "./explorer.css";

interface Filter {
    name: string;
    /** The field of the request that takes the name. */
    colour: Side | "player";
}

interface ExplorerProps {
    position: Position;
    flipped: boolean;
    onMove: (move: Move) => void;
}

const store = tabStore<Filter>("explorer");
const gamesAtFirst = 10;
const mostGames = 1000;
const mostNames = 4;

/** White's wins, the draws and Black's wins, in that order whoever is to move. */
function Results({ tally: { wins, draws, losses }, turn }: { tally: Tally; turn: Side }): JSX.Element {
    const [white, black] = turn === "white" ? [wins, losses] : [losses, wins];
    const finished = wins + draws + losses;
    const words = `White won ${white}, ${draws} drawn, Black won ${black}`;
    return (
        <span class="results" role="img" aria-label={words} title={words}>
            {Object.entries({ white, draws, black }).map(
                ([part, count]) =>
                    count > 0 && (
                        <span key={part} class={part} style={{ flexGrow: count }}>
                            {count / finished > 0.22 && percent(count / finished)}
                        </span>
                    ),
            )}
        </span>
    );
}

function TallyCells({ name, tally, turn }: { name: string; tally: Tally; turn: Side }): JSX.Element {
    return (
        <>
            <span>{name}</span>
            <span>{tally.games.toLocaleString("en-GB")}</span>
            <Results tally={tally} turn={turn} />
            <span>{tally.score === null ? "–" : percent(tally.score)}</span>
        </>
    );
}

function GameRow({ game, onOpen }: { game: ExploredGame; onOpen: () => void }): JSX.Element {
    const players = game.white || game.black ? `${game.white ?? "?"} – ${game.black ?? "?"}` : `Game ${game.number}`;
    const details = [game.move, game.event ?? game.file, game.date?.replaceAll(".??", "")];
    return (
        <button type="button" class="explored-game" onClick={onOpen}>
            <b>{players}</b>
            <span title={resultWords(game.result)}>{game.outcome.replaceAll("1/2", "½")}</span>
            <span class="quiet">{details.filter(Boolean).join(" · ")}</span>
        </button>
    );
}

const gamesOf = (files: Explored["files"]): string[] => [
    ...new Set(files.flatMap(({ kinds, state }) => (state === "current" ? Object.keys(kinds) : []))),
];

/** The games that the files have, if the board's is not among them. */
const otherGames = ({ files, game }: Explored): string[] => (gamesOf(files).includes(game) ? [] : gamesOf(files));

function whyNoGames({ files, game, players }: Explored, { name }: Filter): string {
    if (files.length === 0) return "Add your game files, and see here what was played in any position.";
    if (!gamesOf(files).includes(game)) return `Your files have no game of ${gameTitle(game)}.`;
    if (!name.trim()) return "None of your games has this position.";
    return players.length > 0 ? "No game of that player has this position." : "No player has that name.";
}

function namesWords(names: string[]): string {
    const more = names.length > mostNames ? ` and ${names.length - mostNames} more` : "";
    return `Games of ${names.slice(0, mostNames).join("; ")}${more}`;
}

function Explorer({ position, flipped, onMove }: ExplorerProps): JSX.Element {
    const [filter, setFilter] = useStoredState(store, (): Filter => store.load() ?? { name: "", colour: "player" });
    const [games, setGames] = useState(gamesAtFirst);
    const [managing, setManaging] = useState(false);
    const name = /[\p{L}\d]/u.test(filter.name) ? filter.name : "";
    const question = { ...position.line, [filter.colour]: name, revision: filesRevision.value };
    const { value: found, fault } = useAnswerFor({ ...question, games }, (subject, stop) =>
        ask<Explored>("explorer", subject, stop),
    );
    // The list of files belongs to no position, and the rows stay while more games are fetched.
    const [last, setLast] = useState<{ question: string; found: Explored } | null>(null);
    useEffect(() => setGames(gamesAtFirst), [position.id]);
    useEffect(() => {
        if (!found) return;
        setLast({ question: JSON.stringify(question), found });
        refreshChanged(found.files);
    }, [found]);
    const shown = found ?? (last?.question === JSON.stringify(question) ? last.found : null);

    async function open({ file_id: file, number }: ExploredGame): Promise<void> {
        const request = { ...position.line, file, number };
        const { record, ply } = await ask<{ record: GameRecord; ply: number | null }>("explorer/game", request);
        openInAnalysis(gameOfRecord(record), { flipped, ply: ply ?? 0, explorer: true });
    }

    function findings({ moves, latest, players, turn, ...all }: Explored): JSX.Element {
        return (
            <>
                {players.length > 0 && <p class="quiet names">{namesWords(players)}</p>}
                <div class="explored quiet" aria-hidden="true">
                    <span>Move</span>
                    <span>Games</span>
                    <span class="legend">White · draw · Black</span>
                    <span title={`${capitalised(turn)}’s share of the points`}>Score</span>
                </div>
                {moves.map((tally) => {
                    const move = findMove(position, tally.move);
                    return (
                        <button key={tally.move} type="button" class="explored" onClick={() => move && onMove(move)}>
                            <TallyCells name={tally.move} tally={tally} turn={turn} />
                        </button>
                    );
                })}
                <div class="explored total">
                    <TallyCells name="All" tally={all} turn={turn} />
                </div>
                {latest.map((game) => (
                    <GameRow
                        key={`${game.file_id} ${game.number}`}
                        game={game}
                        onOpen={() => void open(game).catch(complain)}
                    />
                ))}
                {latest.length < Math.min(all.games, mostGames) && (
                    <Button
                        label={`More of the ${counted(all.games, "game")}`}
                        onClick={() => setGames(Math.min(4 * games, mostGames))}
                    />
                )}
            </>
        );
    }

    return (
        <>
            <div class="explorer-filter">
                <input
                    aria-label="Player"
                    placeholder="Player"
                    autocapitalize="off"
                    spellcheck={false}
                    maxLength={100}
                    value={filter.name}
                    onInput={({ currentTarget }) => setFilter({ ...filter, name: currentTarget.value })}
                />
                <select
                    aria-label="The player’s colour"
                    value={filter.colour}
                    onChange={({ currentTarget }) =>
                        setFilter({ ...filter, colour: currentTarget.value as Filter["colour"] })
                    }
                >
                    <option value="player">Either colour</option>
                    <option value="white">As White</option>
                    <option value="black">As Black</option>
                </select>
                <IconButton icon="open" label="The explorer’s files" onClick={() => setManaging(true)} />
            </div>
            <div class="explorer-rows" role="group" aria-label="Moves and games" tabIndex={0}>
                {indexing.value && <p class="quiet names">{indexing.value}</p>}
                {fault && <p class="fault">{fault}</p>}
                {shown && shown.games > 0 && findings(shown)}
                {shown?.games === 0 && <p class="quiet">{whyNoGames(shown, { ...filter, name })}</p>}
                {shown &&
                    otherGames(shown).map((game) => (
                        <Button
                            key={game}
                            label={`Explore ${gameTitle(game)}`}
                            onClick={() =>
                                openInAnalysis(gameOfLine({ game, position: "", moves: [] }), { explorer: true })
                            }
                        />
                    ))}
                {shown?.files.length === 0 && <Button label="Add game files" onClick={() => setManaging(true)} />}
            </div>
            {managing && last && <ExplorerFiles {...last.found} onClose={() => setManaging(false)} />}
        </>
    );
}

/** What the user's own game files have in this position. */
export function ExplorerPanel(props: ExplorerProps): JSX.Element {
    return (
        <section class="explorer" aria-label="Explorer">
            {hasExplorer() ? (
                <Explorer {...props} />
            ) : (
                <p class="quiet">
                    <InstalledProgramNote can="index your game files, and show here what was played in any position" />
                </p>
            )}
        </section>
    );
}
