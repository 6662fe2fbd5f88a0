#include "retro/problem.hpp"

#include <algorithm>

#include "base/text.hpp"
#include "retro/retraction.hpp"

namespace lasker::retro {

std::optional<int> read_length(std::string_view text) {
    int half = 0;
    for (const std::string_view ending : {".0", ",0", ".5", ",5", "½"}) {
        if (!text.ends_with(ending)) continue;
        text.remove_suffix(ending.size());
        half = !ending.ends_with('0');
        break;
    }
    const auto moves = parse_number<u16>(text);
    return moves ? std::optional(2 * *moves + half) : std::nullopt;
}

std::string write_length(int plies) { return fmt::format("{}.{}", plies / 2, plies % 2 * 5); }

std::string malformation_of(const Position& board) {
    for (const Side side : {Side::white, Side::black})
        if (const int kings = count_bits(board.men(side, Kind::king)); kings != 1)
            return kings ? fmt::format("{} has {} kings", title_of(side), kings)
                         : fmt::format("{} has no king", title_of(side));
    if (const Bitboard stray = board.men(Kind::pawn) & (rank_squares(0) | rank_squares(7)))
        return fmt::format("there is a pawn on {}; none can stand on the first or last rank",
                           square_name(lowest_bit(stray)));
    return {};
}

std::vector<RetroPosition> positions_of(const Problem& problem) {
    if (const std::string fault = malformation_of(problem.board); !fault.empty()) throw InputError("{}", fault);
    std::vector<RetroPosition> positions;
    Position board = problem.board;
    for (const Side side : {Side::black, Side::white}) {
        board.side = side;
        if (problem.side.value_or(side) == side) positions.push_back(with_fields(board, problem.fields));
    }
    return positions;
}

std::vector<std::string> notes_on(const Problem& problem) {
    std::vector<std::string> notes = problem.notes;
    if (problem.fields.passed == 0 && std::ranges::any_of(positions_of(problem), bars_double_step))
        notes.emplace_back("the en passant field - rules out a double step as the last move; write ? to allow one");
    return notes;
}

RetroPosition proof_target(const Problem& problem, int plies) {
    const Side side = side_after(plies);
    // An editor writes a side whether or not its user chose one.
    if (problem.side.value_or(side) != side && !problem.from_editor)
        throw InputError("after {} moves {} is to move, but the position has {} to move", write_length(plies),
                         title_of(side), title_of(opponent(side)));
    Problem fitted = problem;
    fitted.side = side;
    fitted.fields.move_number = plies / 2 + 1;
    return positions_of(fitted).front();
}

}  // namespace lasker::retro
