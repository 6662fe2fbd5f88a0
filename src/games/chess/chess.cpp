#include "games/chess/chess.hpp"

#include <algorithm>

#include "games/chess/exchange.hpp"

namespace lasker::chess {

Position Chess::position_of(const Key& key) const {
    constexpr u64 back_ranks = 0xff000000000000ff;
    const u64 rights = key.words[0] & key.words[1] & key.words[2];
    const u64 passed = rights & ~back_ranks;
    Position position;
    position.planes = {key.words[0] ^ rights, key.words[1] ^ rights, key.words[2] ^ passed};
    position.sides = {key.words[3], (position.planes[0] | position.planes[1] | position.planes[2]) ^ key.words[3]};
    position.castling_rooks = rights & back_ranks;
    position.en_passant = u8(passed ? lowest_bit(passed) : 0);
    return position;
}

void Chess::quiescence_moves(const Position& position, Moves& list) const {
    legal_captures_and_promotions(position, list);
    list.set_end(std::remove_if(list.begin(), list.end(), [&](Move move) {
        return move.promoted() == Kind::none ? loses_material(position, move) : move.promoted() != Kind::queen;
    }));
}

int Chess::priority(const Position& position, Move move) const {
    const int victim = int(position.captured_by(move));
    if (move.promoted() != Kind::none) return (move.promoted() == Kind::queen ? 140 : -200) + 10 * victim;
    if (victim == 0) return 0;
    return (loses_material(position, move) ? -100 : 100) + 10 * victim - int(position.kind_on(move.from()));
}

}  // namespace lasker::chess
