#include "engine/book.hpp"
#include "games/open.hpp"
#include "json/book.hpp"
#include "json/game_records.hpp"
#include "service/routes.hpp"

namespace lasker::service {
namespace {

Json list_book_moves(const Fields& request) {
    const auto state = request.game();
    Json moves = Json::array();
    for (const BookMove& move : book_moves(*state)) moves.push_back(book_move_json(*state, move));
    return {{"moves", std::move(moves)}, {"has_book", built_in_book(state->info().spec) != nullptr}};
}

Json list_records(const Call& /*request*/) { return record_table_json(*open_game({}), RecordTable::shipped()); }

}  // namespace

Routes collection_routes() {
    return {
        Route::post("/api/book", list_book_moves),
        Route::get("/api/records", list_records),
    };
}

}  // namespace lasker::service
