import type { JSX } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";
import { Button } from "./buttons";

/** Takes a file that is dropped anywhere on the page, which the browser would otherwise leave for it. */
export function useFileDrop(onFile: (file: File) => void, which: "first" | "each" = "first"): void {
    const current = useRef(onFile);
    current.current = onFile;
    useLayoutEffect(() => {
        const listening = new AbortController();
        const drop = (event: DragEvent): void => {
            if (!event.dataTransfer?.files[0]) return;
            event.preventDefault();
            for (const file of [...event.dataTransfer.files].slice(0, which === "each" ? undefined : 1))
                current.current(file);
        };
        document.addEventListener("dragover", (event) => event.preventDefault(), listening);
        document.addEventListener("drop", drop, listening);
        return () => listening.abort();
    }, []);
}

export function FileButton({ onFile, several }: { onFile: (file: File) => void; several?: boolean }): JSX.Element {
    const picker = useRef<HTMLInputElement>(null);
    return (
        <>
            <Button
                icon="open"
                label={several ? "Choose files" : "Choose a file"}
                onClick={() => picker.current?.click()}
            />
            <input
                ref={picker}
                type="file"
                hidden
                multiple={several}
                onChange={({ currentTarget }) => {
                    for (const file of currentTarget.files ?? []) onFile(file);
                    currentTarget.value = "";
                }}
            />
        </>
    );
}
