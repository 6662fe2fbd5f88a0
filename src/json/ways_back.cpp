#include "json/ways_back.hpp"

#include "games/chess/fen.hpp"
#include "games/chess/notation.hpp"
#include "json/position.hpp"
#include "retro/line.hpp"

namespace lasker {
namespace {

Json way_back_json(const retro::WaysBack::Way& way) {
    const auto [move, captured] = way.retraction;
    return {{"move", retro::write_long(way.after, way.retraction)},
            {"side", name_of(way.after.last_mover())},
            {"path", Json::array({chess::square_name(move.from()), chess::square_name(move.to())})},
            {"captured", captured == chess::Kind::none ? Json() : Json(kind_name(captured))},
            {"promotion", move.type() == chess::Move::Type::promotion},
            {"en_passant", move.type() == chess::Move::Type::en_passant},
            {"flaw", text_or_null(way.flaw)}};
}

}  // namespace

Json ways_back_json(const retro::WaysBack& found) {
    Json retractions = Json::array(), stuck = Json::object();
    for (const retro::WaysBack::Way& way : found.ways) retractions.push_back(way_back_json(way));
    for (const retro::WaysBack::StuckMan& man : found.stuck) stuck[chess::square_name(man.square)] = man.reason;
    const retro::RetroPosition& first = found.positions.front();
    const bool knows_side = found.positions.size() == 1;
    return {{"position", knows_side ? retro::write_extended_fen(first) : chess::write_placement(first.board)},
            {"last_mover", knows_side ? Json(name_of(first.last_mover())) : Json()},
            {"plies", knows_side && first.plies != retro::not_known ? Json(first.plies) : Json()},
            {"board", board_json(chess::ChessNotation().diagram(first.board))},
            {"flaw", text_or_null(found.flaw)},
            {"retractions", std::move(retractions)},
            {"stuck", std::move(stuck)}};
}

}  // namespace lasker
