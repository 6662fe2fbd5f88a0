import type { JSX } from "preact";
import { useLayoutEffect, useRef, useState } from "preact/hooks";
import { ApiError, fetchCatalogue } from "../../api/client";
import type { GameRecord } from "../../api/types";
import { addToExplorer, hasExplorer } from "../../game/explorer";
import { gameOfLine, gameOfRecord } from "../../game/tree";
import { capitalised, counted } from "../../game/words";
import { Button } from "../../ui/buttons";
import { FileButton, useFileDrop } from "../../ui/file_input";
import { useAnswer } from "../../ui/hooks";
import { messageOf, warn } from "../../ui/notices";
import { navigate } from "../../ui/route";
import { openInAnalysis } from "../analyse/session";
import { searchFile } from "../learn/own_puzzles";
import { ownSet, setStore } from "../learn/puzzle_source";
import { fieldsOf, readContents, readGame, sourceOfFile, type Contents, type Reading, type Source } from "./game_file";
import { GameList, type ListPlace } from "./game_list";
import "./opener.css";

const encodings = [
    ["", "Any encoding"],
    ["utf-8", "UTF-8"],
    ["windows-1252", "Western"],
    ["windows-1250", "Central European"],
    ["windows-1251", "Cyrillic"],
    ["utf-16le", "UTF-16"],
] as const;

interface Listing {
    reading: Reading;
    contents: Contents;
    place: ListPlace;
}

interface Question {
    reading: Reading;
    candidates: string[];
}

// A file of many games stays listed while one of them is on the board.
let lastListing: Listing | null = null;

/** The server begins some remarks with the file's name, which the page shows once. */
const sentenceOf = (remark: string, source: Source): string =>
    capitalised("name" in source ? remark.replace(`${source.name}, `, "") : remark);

function show(record: GameRecord, warnings: string[], { source }: Reading): void {
    if (warnings.length > 0)
        warn(
            warnings
                .slice(0, 2)
                .map((warning) => sentenceOf(warning, source))
                .join(". "),
        );
    openInAnalysis(gameOfRecord(record), { keep: "text" in source });
}

function WhichGame({ candidates, onChoose }: { candidates: string[]; onChoose: (game: string) => void }): JSX.Element {
    const group = useRef<HTMLFieldSetElement>(null);
    useLayoutEffect(() => group.current?.querySelector("button")?.focus(), [candidates]);
    return (
        <fieldset class="field" ref={group}>
            <legend>Which game is this? It does not say, and has too few moves to tell.</legend>
            <div class="button-row">
                {candidates.map((name) => (
                    <Button key={name} label={capitalised(name)} onClick={() => onChoose(name)} />
                ))}
            </div>
        </fieldset>
    );
}

function Summary({ reading: { source }, contents }: Listing): JSX.Element {
    const { count, games, bad_games: bad, problems, warnings } = contents;
    return (
        <>
            <h3>
                {"name" in source && `${source.name}: `}
                {counted(count, "game")}
                {games.length < count && `, of which ${games.length} are listed`}
                {bad > 0 && `, and ${bad} that cannot be read`}
            </h3>
            {problems.length > 0 && (
                <div class="problems" role="group" aria-label="Remarks on this file" tabIndex={0}>
                    {problems.map((problem) => (
                        <p key={problem} class={warnings.includes(problem) ? "quiet" : "fault"}>
                            {sentenceOf(problem, source)}
                        </p>
                    ))}
                </div>
            )}
        </>
    );
}

/** What else can be done with a file of many games. */
function FileUses({ reading, contents }: Listing): JSX.Element {
    const name = "name" in reading.source ? reading.source.name : `Pasted ${new Date().toLocaleString("en-GB")}`;
    const fields = (): Promise<object> => Promise.resolve({ name, ...fieldsOf(reading) });

    function explore(): void {
        addToExplorer(name, fields);
        openInAnalysis(gameOfLine({ game: contents.record.game, position: "", moves: [] }), { explorer: true });
    }

    function findPuzzles(): void {
        searchFile(name, fields);
        setStore.save(ownSet);
        navigate("#/puzzles");
    }

    return (
        <div class="button-row">
            {hasExplorer() && <Button icon="tree" label="Add to the explorer" onClick={explore} />}
            <Button icon="search" label="Find puzzles" onClick={findPuzzles} />
        </div>
    );
}

/** Takes a game file that is pasted, chosen or dropped. */
export function Opener(): JSX.Element {
    const [text, setText] = useState("");
    const [said, setSaid] = useState({ game: "", encoding: "" });
    const [listing, setListing] = useState(lastListing);
    const [question, setQuestion] = useState<Question | null>(null);
    const [fault, setFault] = useState("");
    const [busy, setBusy] = useState(false);
    const latest = useRef({ turn: 0, source: lastListing?.reading.source });
    const games = useAnswer(fetchCatalogue, [])?.games ?? [];

    /** The work gives what to do with its answer, which is done only if nothing has been asked since. */
    function attempt(work: () => Promise<() => void>): void {
        const turn = ++latest.current.turn;
        setBusy(true);
        setFault("");
        setQuestion(null);
        void work()
            .catch((error: unknown) => () => setFault(messageOf(error)))
            .then((finish) => {
                if (turn !== latest.current.turn) return;
                setBusy(false);
                finish();
            });
    }

    async function read(reading: Reading): Promise<() => void> {
        latest.current.source = reading.source;
        setListing((lastListing = null));
        try {
            const contents = await readContents(reading);
            if (contents.count + contents.bad_games === 1)
                return () => show(contents.record, contents.warnings, reading);
            return () => setListing((lastListing = { reading, contents, place: { query: "" } }));
        } catch (error) {
            const candidates = error instanceof ApiError && error.body.candidates;
            if (!candidates) throw error;
            return () => setQuestion({ reading, candidates });
        }
    }

    const open = (source: Source): void => attempt(() => read({ source, ...said }));
    const openFile = (file: File): void => attempt(async () => read({ source: await sourceOfFile(file), ...said }));

    function openListed({ reading }: Listing, number: number): void {
        attempt(async () => {
            const { record, warnings } = await readGame(reading, number);
            return () =>
                show(
                    record,
                    warnings.filter((warning) => warning.includes(`(game ${number})`)),
                    reading,
                );
        });
    }

    // What is listed, or has failed, is read again in the new way.
    function say(change: Partial<typeof said>): void {
        const { source } = latest.current;
        setSaid({ ...said, ...change });
        if (source && (listing || question || fault)) attempt(() => read({ source, ...said, ...change }));
    }

    useFileDrop(openFile);
    // An answer that comes after the user has gone elsewhere must not fetch them back.
    useLayoutEffect(() => () => void latest.current.turn++, []);

    function edit(typed: string): void {
        setText(typed);
        if (listing) return;
        latest.current.source = undefined;
        setQuestion(null);
    }

    return (
        <section class="card form opener">
            <h2>Open a game</h2>
            <textarea
                aria-label="Game text"
                placeholder="Paste PDN, PGN or a list of moves, or drop a file here"
                rows={listing ? 2 : 5}
                spellcheck={false}
                value={text}
                onInput={(event) => edit(event.currentTarget.value)}
            />
            <div class="button-row">
                <Button look="primary" label="Open" disabled={!text.trim()} onClick={() => open({ text })} />
                <FileButton onFile={openFile} />
            </div>
            <div class="button-row">
                <select
                    aria-label="Which game it is"
                    value={said.game}
                    onChange={(event) => say({ game: event.currentTarget.value })}
                >
                    <option value="">Any game</option>
                    {games.map(({ name }) => (
                        <option key={name} value={name}>
                            {capitalised(name)}
                        </option>
                    ))}
                </select>
                <select
                    aria-label="The file's encoding"
                    value={said.encoding}
                    onChange={(event) => say({ encoding: event.currentTarget.value })}
                >
                    {encodings.map(([name, label]) => (
                        <option key={name} value={name}>
                            {label}
                        </option>
                    ))}
                </select>
            </div>
            <p class="fault" role="alert">
                {fault}
            </p>
            {busy && !listing && (
                <p class="quiet" role="status">
                    Reading…
                </p>
            )}
            {question && (
                <WhichGame
                    candidates={question.candidates}
                    onChoose={(game) => attempt(() => read({ ...question.reading, game }))}
                />
            )}
            {listing && (
                <>
                    <Summary {...listing} />
                    <FileUses {...listing} />
                    <GameList
                        games={listing.contents.games}
                        place={listing.place}
                        onOpen={(number) => openListed(listing, number)}
                    />
                </>
            )}
        </section>
    );
}
