import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { after, before, test } from "node:test";
import { startServer } from "./server.js";

let server;
before(async () => (server = await startServer()));
after(() => server.stop());

const names = (position) => position.legal.map(({ move }) => move).sort();
const stacks = ({ board }) => Object.fromEntries(board.squares.map(({ name, stack }) => [name, stack]));

async function refusal(route, body) {
    const response = await server.post(route, body);
    return `${response.status} ${(await response.json()).error}`;
}

test("the start of Laska is the default", async () => {
    const position = await server.ask("position", {});
    assert.equal(position.game, "laska");
    assert.equal(position.board.squares.length, 25);
    assert.deepEqual(names(position), ["a3-b4", "c3-b4", "c3-d4", "e3-d4", "e3-f4", "g3-f4"]);
    assert.deepEqual([position.turn, position.move_number, position.end, position.last], ["white", 1, null, null]);
});

test("a capture tells its path, its victims and the stacks that change", async () => {
    const { last, played, forced } = await server.ask("position", { moves: ["C3-D4", "e5:c3"] });
    const stone = (side) => ({ side, kind: "private", shape: "disc" });
    assert.deepEqual(played, ["c3-d4", "e5xc3"]);
    assert.deepEqual([last.path, last.captured, forced], [["e5", "c3"], ["d4"], true]);
    assert.deepEqual(last.changes, { e5: [], d4: [], c3: [stone("white"), stone("black")] });
});

test("in every game a move's changes give the next board, and its name reads back", async () => {
    const { games } = await server.ask("games");
    assert.ok(["laska", "chess", "international", "ktar-12"].every((name) => games.some((game) => game.name === name)));
    for (const { name: game } of games) {
        let position = await server.ask("position", { game });
        for (let ply = 0; ply < 12 && !position.end; ply++) {
            const move = position.legal[(ply * 7 + 3) % position.legal.length];
            const next = await server.ask("position", { game, moves: [...position.played, move.move] });
            assert.deepEqual(stacks(next), { ...stacks(position), ...move.changes }, `${game} ${next.played}`);
            position = next;
        }
    }
});

test("a draughts loop is one move with both its paths", async () => {
    const { legal } = await server.ask("position", { game: "international", position: "W:W38:B22,23,32,33" });
    assert.equal(legal.length, 1);
    const paths = [legal[0], ...legal[0].other_paths].map(({ path }) => path.join(" "));
    assert.deepEqual(paths.sort(), ["38 27 18 29 38", "38 29 18 27 38"]);
});

test("the end names the winner, not the side to move", async () => {
    const { end } = await server.ask("position", { game: "chess", moves: ["f3", "e5", "g4", "Qh4"] });
    assert.deepEqual(end, { winner: "black", reason: "checkmate" });
});

test("analysis deepens line by line and finds a mate", async () => {
    const reports = await server.lines("analyse", {
        game: "chess",
        moves: ["f3", "e5", "g4"],
        depth: 3,
        lines: 2,
        seconds: 600,
    });
    assert.deepEqual(
        reports.map(({ depth, done }) => [depth, done]),
        [
            [1, false],
            [2, false],
            [3, false],
            [3, true],
        ],
    );
    assert.deepEqual(reports[3].lines[0], { moves: ["Qh4#"], score: { win_plies: 1 }, winning_chance: 1 });
    assert.equal(reports[3].lines.length, 2);
});

test("a level plays a legal move, and none when the game is over", async () => {
    const { best } = await server.ask("move", { game: "russian", level: 1, clock: { remaining: 60, increment: 1 } });
    assert.ok(names(await server.ask("position", { game: "russian" })).includes(best));
    assert.equal((await server.ask("move", { game: "chess", moves: ["f3", "e5", "g4", "Qh4"] })).best, null);
});

test("a review finds the move that allows mate", async () => {
    const moves = ["f3", "e5", "g4", "Qh4"];
    const reviews = await server.lines("review", { game: "chess", moves, depth: 3, seconds: 60 });
    assert.deepEqual(
        reviews.map(({ ply }) => ply),
        [0, 1, 2, 3, undefined],
    );
    assert.deepEqual(
        [reviews[2].side, reviews[2].quality, reviews[2].played.score],
        ["white", "blunder", { loss_plies: 2 }],
    );
    assert.equal(reviews[3].quality, "sound");
});

test("the book rates each first move of Laska like its mirror image, and has nothing for chess", async () => {
    const { moves } = await server.ask("book", {});
    const score = (name) => moves.find(({ move }) => move === name).score;
    assert.equal(moves.length, 6);
    assert.deepEqual(["a3-b4", "c3-b4", "c3-d4"].map(score), ["g3-f4", "e3-f4", "e3-d4"].map(score));
    assert.deepEqual(await server.ask("book", { game: "chess" }), { moves: [], has_book: false });
});

test("a game with comments and variations comes in as a tree and goes out the same", async () => {
    const text = '[White "<b>A"]\n[Result "0-1"]\n\n{Before} 1. e4 $1 ({Or} 1. d4 d5 (1... Nf6)) e5 {After} 0-1';
    const { record, count } = await server.ask("import", { text });
    assert.equal(count, 1);
    assert.deepEqual(
        [record.game, record.result, record.comment, record.tags.White],
        ["chess", "black", "Before", "<b>A"],
    );
    assert.deepEqual(record.tree, [
        { parent: null, move: "e4", nags: [1] },
        { parent: null, move: "d4", comment_before: "Or" },
        { parent: 1, move: "d5" },
        { parent: 1, move: "Nf6" },
        { parent: 0, move: "e5", comment: "After" },
    ]);
    const saved = await server.ask("export", record);
    assert.equal(saved.extension, ".pgn");
    assert.deepEqual({ ...(await server.ask("import", saved)).record, tags: record.tags }, record);
});

test("a bad game in a file is named, and the others load", async () => {
    const text = ["1. e4 e5", "1. e4 e4", "1. d4"].map((moves) => `[Event "x"]\n\n${moves} *\n\n`).join("");
    const { games, problems, record } = await server.ask("import", { text, name: "a.pgn", number: 3 });
    assert.deepEqual(
        games.map(({ number, plies }) => [number, plies]),
        [
            [1, 2],
            [3, 1],
        ],
    );
    assert.match(problems.join(), /line 7/);
    assert.equal(record.tree[0].move, "d4");
});

test("every record game replays, and the tallest tower is as high as it claims", async () => {
    const { records } = await server.ask("records");
    assert.ok(records.length > 100);
    for (const { measure, value, plies, moves, credit } of records) {
        const { board, played } = await server.ask("position", { moves });
        assert.equal(played.length, plies);
        assert.ok(credit);
        if (measure === "tower_height")
            assert.equal(Math.max(...board.squares.map(({ stack }) => stack.length)), value);
    }
});

test("the puzzles come in five grades, and their solutions win for the side to move", async () => {
    const { puzzles } = await server.ask("puzzles");
    assert.ok(puzzles.length >= 200);
    assert.deepEqual([...new Set(puzzles.map(({ difficulty }) => difficulty))].sort(), [1, 2, 3, 4, 5]);
    for (const { game, position, solution } of puzzles.filter((_, index) => index % 10 === 0)) {
        const { end } = await server.ask("position", { game, position, moves: solution.map(([move]) => move) });
        assert.deepEqual([end.winner[0], solution[0].length], [position.at(-1), 1]);
    }
});

test("the lesson's solutions are legal, and its replies are forced", async () => {
    for (const { position, solution } of JSON.parse(
        readFileSync(new URL("../src/views/learn/lesson.json", import.meta.url)),
    )) {
        for (const [ply, right] of solution.entries()) {
            const legal = names(
                await server.ask("position", { position, moves: solution.slice(0, ply).map(([move]) => move) }),
            );
            assert.deepEqual(ply % 2 === 1 ? legal : legal.filter((move) => right.includes(move)), right, position);
        }
    }
});

test("bad input gets status 400 and its cause", async () => {
    for (const [route, body, cause] of [
        ["position", "{", /not JSON/],
        ["position", "[]", /object is needed/],
        ["position", "[".repeat(100_000), /nested/],
        ["position", Object.fromEntries(Array.from({ length: 201 }, (_, key) => [key, 0])), /more than 200 fields/],
        ["position", { game: "go" }, /no game 'go'/],
        ["position", { game: 7 }, /game must be a string/],
        ["position", { moves: "c3-d4" }, /moves must be an array/],
        ["position", { moves: ["c3-d4", "a5-b4"] }, /capture is compulsory/],
        ["position", { position: "o|x w" }, /bad board/],
        ["move", { level: 11 }, /level must be a number from 1 to 10/],
        ["move", { seconds: 61 }, /seconds must be .* to 60/],
        ["analyse", { seconds: 601 }, /seconds must be .* to 600/],
        ["analyse", { lines: 1.5 }, /whole number/],
        ["import", { text: "" }, /no game/],
        ["export", { tree: [{ parent: 0, move: "c3-d4" }] }, /parent must be/],
        ["export", { tree: [{ move: "c3-d4", nags: [65536] }] }, /nags/],
        ["export", { result: "1-0" }, /result is/],
    ])
        assert.match(await refusal(route, body), new RegExp(`^400 .*${cause.source}`));
    assert.match(await refusal("position", { moves: Array(4001).fill("") }), /^413 /);
});

test("retro moves are taken back, and the impossible ones are told apart", async () => {
    const position = "8/8/3r4/4K3/8/4kqpb/8/8 b";
    const earlier = await server.ask("retro/position", { position, moves: ["Kf5xNe5", "f4xg3e.p.+"] });
    assert.equal(earlier.position, "8/8/3r4/4nK2/5pP1/4kq1b/8/8 b - g3 ? ?");
    assert.deepEqual(
        earlier.retractions.map(({ move, path }) => [move, path]),
        [["g2-g4", ["g2", "g4"]]],
    );
    const { retractions } = await server.ask("retro/position", { position: "White Kd1 Sa4 Sa6 Black Kc5" });
    assert.deepEqual(retractions, []);
    assert.match(await refusal("retro/position", { position, moves: ["Ke1-e5"] }), /^400 .*Ke1-e5/);
    assert.match(await refusal("retro/position", { position: "White Ke1" }), /^400 Black has no king/);
});

test("retro problems are solved", async () => {
    const ask = (task, position, more) => server.ask("retro/solve", { task, position, ...more });
    const { solutions } = await ask("retract", "8/8/3r4/4K3/8/4kqpb/8/8", { depth: 3, extra: 1 });
    assert.deepEqual([solutions[0].moves, solutions[0].last_mover], [["g2-g4", "f4xg3e.p.+", "Kf5xNe5"], "white"]);
    assert.deepEqual((await ask("last-move", "8/8/8/8/8/8/5P2/2k2RK1 b")).solutions[0].moves, ["0-0+"]);
    assert.equal((await ask("legal", "8/4K1k1/8/8/8/8/1P6/B7 w")).verdict, "illegal");
    const games = await ask("proofgame", "rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR 4.0");
    assert.deepEqual([games.count, games.solutions.length, games.complete], [2700, 200, true]);
    assert.match(await refusal("retro/solve", { task: "guess", position: "White Ke1 Black Ke8" }), /^400 .*task/);
});
