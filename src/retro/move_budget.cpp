#include "retro/move_budget.hpp"

#include "retro/routes.hpp"

namespace lasker::retro {
namespace {

constexpr int moves_to_promote = 5;

// By kind and square, the moves from each home square and by way of promotion.
struct Journey {
    int first_home, second_home, promoted;
};
using Journeys = std::array<std::array<Journey, 64>, kind_count>;

Journeys measure_journeys() {
    Journeys journeys{};
    const auto distance = [](Kind kind, Bitboard reached, int square) {
        for (int moves = 0; moves < 8; ++moves, reached |= spread(kind, reached, 0))
            if (reached & bit(square)) return moves;
        return unreachable;
    };
    for (int square = 0; square < 64; ++square) {
        for (const Kind kind : promotion_kinds) {
            const Bitboard homes = initial_array().men(Side::white, kind);
            journeys[kind_index(kind)][square] = {distance(kind, bit(lowest_bit(homes)), square),
                                                  distance(kind, homes & (homes - 1), square),
                                                  moves_to_promote + distance(kind, last_rank, square)};
        }
        // Castling is charged to the rook.
        journeys[kind_index(Kind::king)][square] = {distance(Kind::king, bit(2) | bit(king_home) | bit(6), square),
                                                    unreachable, unreachable};
    }
    return journeys;
}

int least_moves(const Army& army) {
    static const Journeys journeys = measure_journeys();
    int total = 0;
    for (const int square : each_bit(army.of(Kind::pawn))) total += pawn_moves(square_at(file_of(square), 1), square);
    for (const Kind kind : {Kind::knight, Kind::bishop, Kind::rook, Kind::queen, Kind::king}) {
        // The least cost so far, by the home squares that may have been used.
        int neither = 0, first = 0, second = 0, both = 0;
        for (const int square : each_bit(army.of(kind))) {
            const Journey& journey = journeys[kind_index(kind)][square];
            both = std::min({both + journey.promoted, first + journey.second_home, second + journey.first_home});
            first = std::min(first + journey.promoted, neither + journey.first_home);
            second = std::min(second + journey.promoted, neither + journey.second_home);
            neither += journey.promoted;
        }
        total += both;
    }
    return total;
}

}  // namespace

bool fits_move_number(const RetroPosition& position) {
    if (position.plies == not_known) return true;
    if (position.plies == 0) return is_initial(position);
    for (const Side side : {Side::white, Side::black}) {
        const int made = moves_made(side, position.plies);
        const int captures = missing_men(position.board, opponent(side));
        if ((captures > 0 && captures >= made) || least_moves(Army(position.board, side)) > made) return false;
    }
    return true;
}

}  // namespace lasker::retro
