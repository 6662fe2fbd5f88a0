import { effect, signal } from "@preact/signals";
import { ifRefused } from "../../api/client";
import type { Move, MoveReview } from "../../api/types";
import { Cursor } from "../../game/cursor";
import { fetchPosition } from "../../game/position";
import { readSharedGame } from "../../game/shared_game";
import {
    endOfLine,
    gameOfLine,
    gameOfRecord,
    isInTree,
    lineTo,
    mainLine,
    nodesOf,
    recordOfGame,
    restoreGame,
    type Game,
    type Node,
} from "../../game/tree";
import type { Annotated } from "../../store/games";
import { tabStore } from "../../store/tab_store";
import { History } from "../../ui/history";
import { warn } from "../../ui/notices";
import { navigate } from "../../ui/route";
import { Draft } from "./draft";

/** What is open under the moves. */
export type Drawer = "review" | "book" | "explorer" | null;

interface SavedBoard {
    /** The position, by its place in nodesOf(). */
    at: number;
    flipped: boolean;
    engine: boolean;
    drawer: Drawer;
}

interface Opening {
    flipped?: boolean;
    atEnd?: boolean;
    /** The position to show, along the main line. */
    ply?: number;
    explorer?: boolean;
    /** To watch the game: it runs by itself, with the engine off. */
    run?: boolean;
    review?: boolean;
    /** The entry of "Your games" to open instead, if that is still there. */
    keptAs?: string;
    /** To put it among "Your games" at once, and not only when it is first changed. */
    keep?: boolean;
}

/** The game after an edit. */
interface Step extends Annotated {
    /** Where the board stood before and after it, as places in nodesOf(). */
    places?: [number, number];
}

const store = tabStore<SavedBoard>("board");
let handedOver: { game: Game; opening: Opening } | null = null;
/** By draft, so that an edit can still be undone after a visit to another view or game. */
const histories = new Map<string, History<Step>>();

/** Puts a game on the analysis board and goes there. */
export function openInAnalysis(game: Game, opening: Opening = {}): void {
    handedOver = { game, opening };
    navigate("#/analyse");
}

const draftOf = (game: Game): Draft => Draft.of({ record: recordOfGame(game), reviews: [] });
const isSame = (one: Annotated, other: Annotated): boolean =>
    JSON.stringify([one.record, one.reviews]) === JSON.stringify([other.record, other.reviews]);

/** What is on the analysis board. Every change to the game goes through edit(), which keeps it and can undo it. */
export class Session {
    readonly flipped = signal(false);
    readonly engine = signal(store.load()?.engine ?? true);
    readonly running = signal(false);
    readonly drawer = signal<Drawer>(null);
    readonly reviews = signal<MoveReview[]>([]);
    readonly reviewing = signal(false);
    private readonly history: History<Step>;

    private constructor(
        private readonly draft: Draft,
        readonly cursor: Cursor,
    ) {
        this.reviews.value = draft.content.reviews;
        this.history = histories.get(draft.id) ?? new History(draft.content);
        if (!isSame(this.history.value, draft.content)) this.history.set(draft.content);
    }

    private static async open(draft: Draft, place: (game: Game) => Node | undefined): Promise<Session> {
        const game = gameOfRecord(draft.content.record);
        return new Session(draft, await Cursor.open(game, place(game)));
    }

    private static async openHandedOver(game: Game, opening: Opening): Promise<Session> {
        const draft = (opening.keptAs ? await Draft.kept(opening.keptAs) : null) ?? draftOf(game);
        const session = await Session.open(draft, (opened) =>
            opening.atEnd ? endOfLine(opened.root) : mainLine(opened)[(opening.ply ?? 0) - 1],
        );
        if (opening.keep) draft.change(draft.content);
        if (opening.run) session.engine.value = false;
        session.flipped.value = opening.flipped ?? false;
        session.running.value = opening.run ?? false;
        session.reviewing.value = opening.review ?? false;
        const isReviewed = opening.review || draft.content.reviews.length > 0;
        session.drawer.value = opening.explorer ? "explorer" : isReviewed ? "review" : null;
        return session;
    }

    private static async openLink(query: URLSearchParams): Promise<Session | null> {
        const shared = await readSharedGame(query);
        return shared && Session.open(draftOf(shared.game), (game) => nodesOf(game)[shared.at]);
    }

    private static async reopen(draft: Draft): Promise<Session> {
        const board = store.load();
        const session = await Session.open(draft, (game) => nodesOf(game)[board?.at ?? 0]);
        session.flipped.value = board?.flipped ?? false;
        session.drawer.value = board?.drawer ?? null;
        return session;
    }

    /** The link's game, or one that another view sent, or the one that was here last. */
    static async load(query: URLSearchParams): Promise<Session> {
        const excuse = (what: string): ((error: unknown) => null) =>
            ifRefused((error) => {
                warn(`${what} cannot be opened: ${error.message}`);
                return null;
            });
        const sent = handedOver;
        const last = await Draft.last();
        const session =
            (await Session.openLink(query).catch(excuse("This link"))) ??
            (sent && (await Session.openHandedOver(sent.game, sent.opening).catch(excuse("The game")))) ??
            (last && (await Session.reopen(last).catch(excuse("The last game")))) ??
            (await Session.open(draftOf(gameOfLine({ game: "laska", position: "", moves: [] })), ({ root }) => root));
        handedOver = null;
        return session;
    }

    /** Remembers the board and follows other tabs, until the returned function is called. */
    attend(): () => void {
        const { cursor, draft, history } = this;
        const stops = [
            draft.attend((content) => {
                history.set(content);
                this.restore();
            }),
            effect(() =>
                store.save({
                    at: Math.max(0, this.placeOf(cursor.node)),
                    flipped: this.flipped.value,
                    engine: this.engine.value,
                    drawer: this.drawer.value,
                }),
            ),
        ];
        return () => {
            for (const stop of stops) stop();
            if (history.canUndo || history.canRedo) histories.set(draft.id, history);
        };
    }

    /** The change may give the move that the board is to show. Edits in a row in one group are undone together. */
    edit(change: () => Node | void, group?: unknown): void {
        const before = this.placeOf(this.cursor.node);
        const shown = change();
        const step = this.content();
        if (isSame(step, this.history.value)) return;
        this.history.set({ ...step, ...(shown && { places: [before, this.placeOf(shown)] }) }, group);
        this.draft.change(step);
        this.cursor.refresh();
        if (shown && shown !== this.cursor.node) this.cursor.goTo(shown);
        this.learnOutcome();
    }

    readonly play = (move: Move): void => {
        const { cursor } = this;
        this.running.value = false;
        if (!isInTree(cursor.node)) return;
        if (cursor.node.children.some((child) => child.move === move.move)) cursor.play(move);
        else this.edit(() => (cursor.play(move), cursor.node));
    };

    get canUndo(): boolean {
        return this.history.canUndo;
    }

    get canRedo(): boolean {
        return this.history.canRedo;
    }

    readonly undo = (): void => {
        if (!this.canUndo) return;
        const { places } = this.history.value;
        this.history.undo();
        this.takeStep(places?.[0]);
    };

    readonly redo = (): void => {
        if (!this.canRedo) return;
        this.history.redo();
        this.takeStep(this.history.value.places?.[1]);
    };

    private takeStep(place: number | undefined): void {
        this.running.value = false;
        this.draft.change(this.history.value);
        this.restore(place);
    }

    /** Shows the history's present game. */
    private restore(place = -1): void {
        const { cursor, history } = this;
        this.reviewing.value = false;
        this.reviews.value = history.value.reviews;
        restoreGame(cursor.game, history.value.record);
        let shown = nodesOf(cursor.game)[place] ?? cursor.node;
        while (!isInTree(shown)) shown = shown.parent!;
        cursor.refresh();
        cursor.goTo(shown);
    }

    /** A main line that ends by the rules has that result. This follows from an edit, and is undone with it. */
    private learnOutcome(): void {
        const { game } = this.cursor;
        const last = endOfLine(game.root);
        if (last.outcome) return;
        fetchPosition(lineTo(game, last)).then(
            ({ end }) => {
                if (!end || last.outcome || last !== endOfLine(game.root)) return;
                last.outcome = { result: end.winner ?? "draw" };
                this.history.amend({ ...this.history.value, ...this.content() });
                this.draft.change(this.history.value);
                this.cursor.refresh();
            },
            // The cursor tells of a server that is away, and the next edit asks again.
            () => undefined,
        );
    }

    private content(): Annotated {
        return { record: recordOfGame(this.cursor.game), reviews: this.reviews.peek() };
    }

    private placeOf(node: Node): number {
        return nodesOf(this.cursor.game).indexOf(node);
    }
}
