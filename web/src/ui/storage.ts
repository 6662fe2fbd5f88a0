import { useLayoutEffect, useState, type Dispatch, type StateUpdater } from "preact/hooks";
import { warn } from "./notices";

export interface Store<Value> {
    load(): Value | null;
    save(value: Value): void;
}

const formatVersion = 1;

function storeIn<Value>(name: string, places: () => Storage[]): Store<Value> {
    const key = `lasker.${formatVersion}.${name}`;
    return {
        load(): Value | null {
            try {
                const text = places().reduce<string | null>((found, place) => found ?? place.getItem(key), null);
                return JSON.parse(text ?? "null") as Value | null;
            } catch {
                return null;
            }
        },
        save(value: Value): void {
            try {
                for (const place of places()) place.setItem(key, JSON.stringify(value));
            } catch {
                warn("The browser's storage is full or switched off, so this will not survive a reload.");
            }
        },
    };
}

/** The same for every tab. */
export const sharedStore = <Value>(name: string): Store<Value> => storeIn(name, () => [localStorage]);

/** Each tab has its own, and a new tab begins with the one that was saved last. */
export const tabStore = <Value>(name: string): Store<Value> => storeIn(name, () => [sessionStorage, localStorage]);

/** State that is saved before it is shown. An ordinary effect would run after the paint, and a reload can come first. */
export function useStoredState<Value>(
    store: Store<Value>,
    first: Value | (() => Value),
): [Value, Dispatch<StateUpdater<Value>>] {
    const [value, setValue] = useState(first);
    useLayoutEffect(() => store.save(value), [value]);
    return [value, setValue];
}
