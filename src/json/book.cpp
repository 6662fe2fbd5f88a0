#include "json/book.hpp"

#include "coach/winning_chance.hpp"

namespace lasker {

Json book_move_json(const GameState& state, const BookMove& move) {
    return {{"move", state.write_move(move.move)},
            {"score", score_json(move.value.score)},
            {"winning_chance", winning_chance(state.info(), move.value.score)},
            {"depth", move.value.depth}};
}

Json book_probe_json(const Book& book, const GameState& state) {
    Json listed = Json::array();
    for (const BookMove& move : book.moves(state))
        listed.emplace_back(book_move_json(state, move))["line"] = state.write_line(book.line(state, move.move));
    return {{"position", state.position()},
            {"moves", std::move(listed)},
            {"book",
             {{"game", book.game.text()},
              {"root", book.root},
              {"search", book.search},
              {"positions", book.entries.size()}}}};
}

Json built_book_json(const BuiltBook& built, const GameState& root, double seconds) {
    const BookMove best = built.book.moves(root).at(0);
    return {{"positions", built.book.entries.size()},
            {"full_plies", or_null(built.full_plies)},
            {"searches", built.searches},
            {"finished", built.finished},
            {"best", root.write_move(best.move)},
            {"score", score_json(best.value.score)},
            {"depth", best.value.depth},
            {"seconds", seconds}};
}

Json proven_book_json(const ProvenBook& proven) {
    Json listed = Json::array();
    for (const LosingMove& move : proven.losing_moves)
        listed.push_back(
            {{"ply", move.line.size()}, {"line", move.line}, {"loss_within", move.plies}, {"proven", move.proven}});
    return {{"tried", proven.tried},
            {"proven", proven.proven},
            {"from_campaign", proven.from_campaign},
            {"losing_moves", std::move(listed)}};
}

}  // namespace lasker
