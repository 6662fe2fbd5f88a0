import type { JSX } from "preact";
import { useState } from "preact/hooks";
import { fetchCatalogue } from "../../api/client";
import { capitalised, counted } from "../../game/words";
import { ownPuzzles } from "../../store/progress";
import { tabStore } from "../../store/tab_store";
import { Button } from "../../ui/buttons";
import { Dialog } from "../../ui/dialog";
import { FileButton, useFileDrop } from "../../ui/file_input";
import { useAnswer } from "../../ui/hooks";
import { sourceOfFile } from "../replay/game_file";
import { forgetOwnPuzzles, searchFile, searching, searchKeptGames, searchWords } from "./own_puzzles";

/** The set that is not a game's. */
export const ownSet = "own";
export const setStore = tabStore<string>("puzzle set");

function PuzzleFinder(): JSX.Element {
    const [deleting, setDeleting] = useState(false);
    const count = ownPuzzles.all().size;
    const open = (file: File): void => searchFile(file.name, () => sourceOfFile(file));
    useFileDrop(open);
    return (
        <>
            <div class="button-row">
                {searching.value ? (
                    <Button label="Stop" onClick={() => searching.value?.abort()} />
                ) : (
                    <>
                        <Button icon="search" label="Search my games" onClick={searchKeptGames} />
                        <FileButton onFile={open} />
                        {count > 0 && <Button icon="bin" label="Delete all" onClick={() => setDeleting(true)} />}
                    </>
                )}
            </div>
            <p class="quiet search-words" aria-live="polite" hidden={!searchWords.value}>
                {searchWords.value}
            </p>
            {deleting && (
                <Dialog
                    title={`Delete ${counted(count, "puzzle")}?`}
                    action="Delete"
                    onSubmit={forgetOwnPuzzles}
                    onClose={() => setDeleting(false)}
                >
                    <p>Your games stay, and can be searched again.</p>
                </Dialog>
            )}
        </>
    );
}

/** Chooses among the sets that ship, and the user's own. */
export function PuzzleSource({ set, onChange }: { set: string; onChange: (set: string) => void }): JSX.Element {
    const games = useAnswer(fetchCatalogue, [])?.games.filter((game) => game.has_puzzles) ?? [];
    return (
        <>
            <select aria-label="Which puzzles" value={set} onChange={(event) => onChange(event.currentTarget.value)}>
                {games.map(({ name, abilities }) => (
                    <option key={name} value={name}>
                        {capitalised(name)} {abilities.variant_of}
                    </option>
                ))}
                <option value={ownSet}>Puzzles from my games</option>
            </select>
            {set === ownSet && <PuzzleFinder />}
        </>
    );
}
