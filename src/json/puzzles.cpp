#include "json/puzzles.hpp"

#include "base/text.hpp"

namespace lasker {
namespace {

Json puzzle_source_json(const MinedPuzzle& mined) {
    return {{"number", mined.game}, {"ply", mined.ply}, {"origin", name_of(mined.origin)}, {"trap", mined.trap}};
}

}  // namespace

Json puzzle_json(const MinedPuzzle& mined) {
    const Puzzle& puzzle = mined.puzzle;
    const std::optional<Gain>& gain = puzzle.gain;
    return {{"kind", name_of(puzzle.kind())},
            {"game", puzzle.start->info().spec.text()},
            {"position", puzzle.start->position()},
            {"moves", puzzle.start->write_line(moves_of(puzzle.solution))},
            {"win_plies", gain ? Json() : Json(puzzle.plies)},
            {"unique_within", gain ? Json() : Json(puzzle.unique_within)},
            {"others_lose", puzzle.others_lose ? Json(true) : Json()},
            {"goal", gain ? Json(name_of(gain->goal)) : Json()},
            {"material", gain ? Json(gain->material / 100.0) : Json()},
            {"winning_chance", gain ? gain->chance : 1.0},
            {"other_chance", gain ? Json(gain->other_chance) : Json()},
            {"nodes", gain ? Json(gain->nodes) : Json()},
            {"difficulty", puzzle.difficulty},
            {"source", puzzle_source_json(mined)}};
}

Json found_puzzle_json(const MinedPuzzle& mined) {
    Json json = stored_puzzle_json(record_of(mined.puzzle));
    json["source"] = puzzle_source_json(mined);
    return json;
}

Json puzzle_totals_json(const PuzzleTotals& totals, std::size_t bad_games) {
    return {{"games", totals.games}, {"bad_games", bad_games}, {"interrupted", totals.interrupted}};
}

Json stored_puzzle_json(const GameRecord& puzzle) {
    const auto state = puzzle.first->clone();
    Json solution = Json::array();
    for (const RecordedMove& step : puzzle.moves) {
        std::vector<std::string> moves{state->write_move(step.move)};
        for (const RecordedLine& other : step.variations) moves.push_back(state->write_move(other.front().move));
        solution.push_back(moves);
        state->play(step.move);
    }
    const bool is_combination = puzzle.tag("Kind") == name_of(PuzzleKind::combination);
    return {{"kind", name_of(is_combination ? PuzzleKind::combination : PuzzleKind::win)},
            {"game", puzzle.first->info().spec.text()},
            {"position", puzzle.first->position()},
            {"difficulty", parse_number<int>(puzzle.tag("Difficulty")).value()},
            {"goal", is_combination ? Json(puzzle.tag("Goal")) : Json()},
            {"winning_chance", parse_number<int>(puzzle.tag("Chance")).value_or(100) / 100.0},
            {"solution", std::move(solution)}};
}

}  // namespace lasker
