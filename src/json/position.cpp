#include "json/position.hpp"

#include <algorithm>
#include <array>

#include "coach/goal.hpp"
#include "games/flag_fall.hpp"
#include "games/open.hpp"

namespace lasker {
namespace {

constexpr std::array shape_names{"disc", "crowned_disc", "figure"};

Json stack_json(const std::vector<Diagram::Piece>& stack) {
    Json pieces = Json::array();
    for (const Diagram::Piece& piece : stack)
        pieces.push_back(
            {{"side", name_of(piece.side)}, {"kind", piece.kind}, {"shape", shape_names[std::size_t(piece.shape)]}});
    return pieces;
}

Json changes_json(const Diagram& before, const Diagram& after) {
    Json changes = Json::object();
    for (std::size_t place = 0; place < after.squares.size(); ++place) {
        const Diagram::Square& square = after.squares[place];
        if (!std::ranges::equal(before.squares[place].stack, square.stack, {}, &Diagram::Piece::letter,
                                &Diagram::Piece::letter))
            changes[square.name] = stack_json(square.stack);
    }
    return changes;
}

// With its changes a page can show the move at once, without knowing the rules and without asking again.
Json move_json(GameState& state, const Diagram& before, MoveId move) {
    const MoveTrace trace = state.trace(move);
    Json json{{"move", state.write_move(move)},
              {"path", trace.path},
              {"captured", trace.captured},
              {"promotion", text_or_null(trace.promotion)},
              {"companion", trace.companion}};
    state.play(move);
    json["changes"] = changes_json(before, state.diagram());
    state.undo();
    return json;
}

// Draughts counts captures that differ only in their path as one move, but a player may take any of the paths.
std::vector<MoveTrace> every_capture_path(const GameState& state) {
    constexpr std::size_t most_paths = 5000;
    GameSpec spec = state.info().spec;
    if (!state.info().abilities.merged_captures || !state.is_forced() || spec.rules.contains("duplicates")) return {};
    spec.rules["duplicates"] = "keep";
    const auto unmerged = open_game(spec, state.position());
    if (unmerged->move_count() == state.move_count() || unmerged->move_count() > most_paths) return {};
    std::vector<MoveTrace> traces(unmerged->move_count());
    for (MoveId move = 0; move < traces.size(); ++move) traces[move] = unmerged->trace(move);
    return traces;
}

Json other_paths_json(const MoveTrace& own, const std::vector<MoveTrace>& traces) {
    Json paths = Json::array();
    for (const MoveTrace& other : traces)
        if (other.path != own.path && other.path.front() == own.path.front() && other.path.back() == own.path.back() &&
            other.promotion == own.promotion && std::ranges::is_permutation(other.captured, own.captured))
            paths.push_back({{"path", other.path}, {"captured", other.captured}});
    return paths;
}

Json last_move_json(GameState& state) {
    if (state.played().empty()) return {};
    const MoveId last = state.played().back();
    state.undo();
    Json json = move_json(state, state.diagram(), last);
    state.play(last);
    return json;
}

Json end_json(const GameState& state) {
    const auto end = state.end();
    if (!end) return {};
    const Side winner = end->result == Result::win ? state.turn() : opponent(state.turn());
    return {{"winner", end->result == Result::draw ? Json() : Json(name_of(winner))}, {"reason", end->reason}};
}

}  // namespace

Json abilities_json(const Abilities& abilities) {
    constexpr std::array format_names{"tower_board", "pdn_fen", "fen"};
    constexpr std::array table_names{"", "sliced", "by_material"};
    Json pieces = Json::array();
    for (const PieceKind& kind : abilities.pieces)
        pieces.push_back({{"kind", kind.name}, {"shape", shape_names[std::size_t(kind.shape)]}});
    return {{"pieces", std::move(pieces)},
            {"towers", abilities.towers},
            {"castling", abilities.castling},
            {"check", abilities.check},
            {"compulsory_captures", abilities.compulsory_captures},
            {"compositions", abilities.compositions},
            {"position_format", format_names[std::size_t(abilities.position_format)]},
            {"tables", text_or_null(table_names[std::size_t(abilities.tables)])},
            {"winning_scale", abilities.winning_scale},
            {"settings_example", text_or_null(abilities.settings_example)},
            {"classic_ending", text_or_null(abilities.classic_ending)},
            {"variant_of", text_or_null(abilities.variant_of)}};
}

Json board_json(const Diagram& diagram) {
    Json squares = Json::array();
    for (const Diagram::Square& square : diagram.squares)
        squares.push_back(
            {{"name", square.name}, {"file", square.file}, {"rank", square.rank}, {"stack", stack_json(square.stack)}});
    return {{"files", diagram.files},
            {"ranks", diagram.ranks},
            {"dark_corner", diagram.dark_corner},
            {"squares", std::move(squares)}};
}

Json position_json(const GameState& game) {
    const auto state = game.clone();
    const Diagram diagram = state->diagram();
    Json moves = Json::array();
    const auto capture_paths = every_capture_path(*state);
    for (MoveId move = 0; move < state->move_count(); ++move) {
        moves.push_back(move_json(*state, diagram, move));
        moves.back()["other_paths"] = other_paths_json(state->trace(move), capture_paths);
    }
    Json last = last_move_json(*state);
    return {{"game", state->info().spec.text()},
            {"family", state->info().family},
            {"abilities", abilities_json(state->info().abilities)},
            {"goal", text_or_null(goal_words(*state))},
            {"position", state->position()},
            {"turn", name_of(state->turn())},
            {"first_side", name_of(state->first_side())},
            {"move_number", state->move_number()},
            {"forced", state->is_forced()},
            {"end", end_json(*state)},
            {"can_win_on_time",
             {{"white", can_win_on_time(*state, Side::white)}, {"black", can_win_on_time(*state, Side::black)}}},
            {"board", board_json(diagram)},
            {"played", state->write_played()},
            {"last", std::move(last)},
            {"legal", std::move(moves)}};
}

Json shown_position_json(const GameState& state, bool with_layout) {
    const auto end = state.end();
    Json json{{"game", state.info().spec.text()},
              {"position", state.position()},
              {"turn", name_of(state.turn())},
              {"moves", state.legal_moves()},
              {"result", end ? Json(name_of(end->result)) : Json()},
              {"reason", end ? Json(end->reason) : Json()}};
    if (const Measures measures = state.measures(); !measures.empty()) json["measures"] = measures;
    if (with_layout)
        for (const Diagram::Square& square : state.diagram().squares)
            json["layout"][square.name] = state.bit_of(square.file, square.rank);
    return json;
}

}  // namespace lasker
