import type { JSX } from "preact";

const outlines = {
    first: "M6 6v12M18 6l-7 6 7 6",
    back: "M15 6l-7 6 7 6",
    forward: "M9 6l7 6-7 6",
    last: "M18 6v12M6 6l7 6-7 6",
    run: "M8 5.5v13l11-6.5z",
    pause: "M8.5 6v12M15.5 6v12",
    flip: "M8 19V5L4.5 8.5M8 5l3.5 3.5M16 5v14l-3.5-3.5M16 19l3.5-3.5",
    undo: "M9 5L4.5 9.5 9 14M5 9.5h9a5 5 0 0 1 0 10h-3",
    redo: "M15 5l4.5 4.5L15 14M19 9.5h-9a5 5 0 0 0 0 10h3",
    hint: "M9.5 20.5h5M9.5 17c0-3-3.5-3.5-3.5-7.5a6 6 0 0 1 12 0c0 4-3.5 4.5-3.5 7.5z",
    flag: "M6 21V4M6 5c4-2 8 2 13 0v9c-5 2-9-2-13 0",
    draw: "M6 9.5h12M6 14.5h12",
    plus: "M12 5v14M5 12h14",
    close: "M6 6l12 12M18 6L6 18",
    link: "M10 14l4-4M11 7l1.5-1.5a4.2 4.2 0 0 1 6 6L17 13M13 17l-1.5 1.5a4.2 4.2 0 0 1-6-6L7 11",
    save: "M12 4v11M7.5 11l4.5 4.5 4.5-4.5M5 20h14",
    open: "M4 19V6h5l2 2.5h9V19z",
    edit: "M4 20l1-4.5L16 4.5 19.5 8l-11 11zM13.5 7l3.5 3.5",
    search: "M20 20l-5-5M4 10.5a6.5 6.5 0 1 0 13 0 6.5 6.5 0 1 0-13 0",
    bin: "M5 7h14M9.5 7V4h5v3M7 7l1 13h8l1-13",
    raise: "M12 20V8M7 12.5L12 7.5l5 5M6 4h12",
    comment: "M4.5 5h15v11h-9L7 19.5V16H4.5z",
    move: "M12 3v18M3 12h18M9.5 5.5L12 3l2.5 2.5M9.5 18.5L12 21l2.5-2.5M5.5 9.5L3 12l2.5 2.5M18.5 9.5L21 12l-2.5 2.5",
    graph: "M4 4v16h16M7.5 15l3.5-5 3.5 3L20 6",
    book: "M12 6.5v13M12 6.5C10 5 7 4.5 3.5 5v13c3.5-.5 6.5 0 8.5 1.5 2-1.5 5-2 8.5-1.5V5C17 4.5 14 5 12 6.5",
    tree: "M4 12h6M10 12c3 0 2-6.5 5-6.5h5M10 12h10M10 12c3 0 2 6.5 5 6.5h5",
    tick: "M5 12.5l4.5 4.5L19 7.5",
    sun: "M8 12a4 4 0 1 0 8 0 4 4 0 1 0-8 0M12 3v1.5M12 19.5V21M3 12h1.5M19.5 12H21M5.6 5.6l1.1 1.1M17.3 17.3l1.1 1.1M5.6 18.4l1.1-1.1M17.3 6.7l1.1-1.1",
    moon: "M20 14.5A8.5 8.5 0 0 1 9.5 4 8.5 8.5 0 1 0 20 14.5z",
};

export type IconName = keyof typeof outlines;

export function Icon({ name }: { name: IconName }): JSX.Element {
    return (
        <svg class="icon" viewBox="0 0 24 24" aria-hidden="true">
            <path d={outlines[name]} />
        </svg>
    );
}
