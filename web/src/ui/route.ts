import { signal } from "@preact/signals";

export interface Route {
    view: string;
    query: URLSearchParams;
}

function currentRoute(): Route {
    const [, view = "", query = ""] = /^#\/?([^?]*)\??(.*)$/.exec(location.hash) ?? [];
    return { view, query: new URLSearchParams(query) };
}

export const route = signal(currentRoute());
addEventListener("hashchange", () => (route.value = currentRoute()));

export function navigate(hash: string): void {
    // To the view that is open already: it begins again, with whatever was handed to it.
    if (location.hash === hash) route.value = currentRoute();
    else location.hash = hash;
}

/** Once a view has taken what a link brought, a reload must find the user's later work instead. */
export function dropQuery(): void {
    history.replaceState(null, "", `#/${route.peek().view}`);
}
