import type { JSX } from "preact";
import type { Explored, ExploredFile } from "../../api/types";
import { addToExplorer, indexing, indexProblems, removeFromExplorer } from "../../game/explorer";
import { gameTitle } from "../../game/words";
import { IconButton } from "../../ui/buttons";
import { Dialog } from "../../ui/dialog";
import { FileButton, useFileDrop } from "../../ui/file_input";
import { complain } from "../../ui/notices";
import { sourceOfFile } from "../replay/game_file";

const largeFileAdvice = "Add a larger one with the command “lasker explore FILE”.";

const stateWords = {
    current: "",
    changed: "left out until it is read again",
    missing: "left out, since the file is gone",
    unusable: "its index cannot be used",
};

function detailsOf({ kinds, bad_games: bad, state }: ExploredFile): string {
    const counts = Object.entries(kinds).map(([game, count]) => `${count.toLocaleString("en-GB")} ${gameTitle(game)}`);
    return [...counts, bad > 0 && `${bad} that cannot be read`, stateWords[state]].filter(Boolean).join(" · ");
}

export function ExplorerFiles({ files, may_change, onClose }: Explored & { onClose: () => void }): JSX.Element {
    const add = (file: File): void => addToExplorer(file.name, () => sourceOfFile(file, largeFileAdvice));
    useFileDrop(add, "each");
    return (
        <Dialog title="The explorer’s files" action="Done" onClose={onClose}>
            <p class="quiet">
                {may_change
                    ? "Choose or drop PDN or PGN files. One with the name of an earlier one replaces it."
                    : "Files can be added and removed only on the machine where Lasker runs."}
            </p>
            {files.length > 0 && (
                <ul class="explorer-files">
                    {files.map((file) => (
                        <li key={file.id}>
                            <div>
                                <b>{file.name}</b>
                                <div class="quiet">{detailsOf(file)}</div>
                            </div>
                            {may_change && (
                                <IconButton
                                    icon="bin"
                                    label={`Take ${file.name} out of the explorer`}
                                    onClick={() => void removeFromExplorer(file).catch(complain)}
                                />
                            )}
                        </li>
                    ))}
                </ul>
            )}
            <p class="quiet" role="status" hidden={!indexing.value}>
                {indexing.value}
            </p>
            {indexProblems.value.length > 0 && (
                <div class="problems" role="group" aria-label="Games that cannot be read" tabIndex={0}>
                    {indexProblems.value.map((problem) => (
                        <p key={problem} class="fault">
                            {problem}
                        </p>
                    ))}
                </div>
            )}
            {may_change && <FileButton onFile={add} several />}
        </Dialog>
    );
}
