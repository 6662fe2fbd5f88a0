import { ask, mostImportBytes } from "../../api/client";
import type { GameRecord, ImportReply } from "../../api/types";

/** A pasted text, or a file's bytes in base64: only the server can tell their encoding. */
export type Source = { text: string } | { bytes: string; name: string };

/** A source with what the user has said about it. Empty strings leave the choice to the server. */
export interface Reading {
    source: Source;
    game: string;
    encoding: string;
}

export interface Contents extends ImportReply {
    bad_games: number;
    /** Those of the problems that cost no game. */
    warnings: string[];
}

export type ListedGame = ImportReply["games"][number];

// Base64 takes four bytes for three, and the other fields need a little room.
const mostFileMegabytes = Math.floor(((mostImportBytes - 1) * 3) / 4 / 2 ** 20);

export function sourceOfFile(file: File, ifTooLarge = "Split this one into parts."): Promise<Source> {
    return new Promise((resolve, reject) => {
        if (file.size > mostFileMegabytes * 2 ** 20)
            throw new Error(`The page opens files of up to ${mostFileMegabytes} MB. ${ifTooLarge}`);
        const reader = new FileReader();
        reader.onload = () => resolve({ bytes: (reader.result as string).split(",")[1] ?? "", name: file.name });
        reader.onerror = () => reject(new Error(`${file.name} cannot be read.`));
        reader.readAsDataURL(file.slice(0, file.size, "application/octet-stream"));
    });
}

export const fieldsOf = ({ source, game, encoding }: Reading): object => ({ ...source, game, encoding });

export const readContents = (reading: Reading): Promise<Contents> => ask("import", { ...fieldsOf(reading), all: true });

export const readGame = (reading: Reading, number: number): Promise<{ record: GameRecord; warnings: string[] }> =>
    ask("import", { ...fieldsOf(reading), number, only: true });

/** Without case or accents, so that "reti" finds Réti. */
const plain = (text: string): string => text.normalize("NFD").replace(/\p{M}/gu, "").toLowerCase();

/** A search of the games' players, events, places and dates, which must have every word. "#12" is the twelfth game. */
export function searchAmong(games: ListedGame[]): (query: string) => ListedGame[] {
    let texts: string[] | undefined;
    return (query) => {
        const number = /^\s*#(\d+)\s*$/.exec(query)?.[1];
        if (number) return games.filter((game) => game.number === Number(number));
        const words = plain(query).match(/[\p{L}\d]+/gu);
        if (!words) return games;
        const known = (texts ??= games.map(({ tags }) => plain(Object.values(tags).join(" "))));
        return games.filter((_, index) => words.every((word) => known[index]!.includes(word)));
    };
}
