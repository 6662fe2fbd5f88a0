#include <gtest/gtest.h>

#include "generate/chess/counting.hpp"

namespace lasker::chess {
namespace {

// Every en passant position of king and pawn against king, pawn and one more man, by trying them all.
u64 slow_en_passant_count(Side mover, Side owner, Kind kind) {
    u64 count = 0;
    const auto add_man_and_count = [&](const Position& four, int passed, int taker) {
        const Bitboard kept_empty = bit(passed) | bit(passed + forward(mover));
        if (four.occupied() & kept_empty) return;
        for (const int square :
             each_bit(~(four.occupied() | kept_empty) & domain_of(kind == Kind::pawn ? Type::pawn : Type::queen))) {
            Position position = four;
            position.put(owner, kind, square);
            const Bitboard takers = en_passant_capturers(position, passed);
            // With two takers, the position is met once for each.
            count += !position.in_check(opponent(mover)) && takers && lowest_bit(takers) == taker;
        }
    };
    for (const int passed : each_bit(own_rank(mover, 5)))
        for (const int taker : each_bit(pawn_attacks(opponent(mover), bit(passed)))) {
            Position pawns{.side = mover};
            pawns.put(opponent(mover), Kind::pawn, passed - forward(mover));
            pawns.put(mover, Kind::pawn, taker);
            for (const int white : each_bit(queenside & ~pawns.occupied()))
                for (const int black : each_bit(~(pawns.occupied() | bit(white) | king_attacks(white)))) {
                    Position four = pawns;
                    four.put(Side::white, Kind::king, white);
                    four.put(Side::black, Kind::king, black);
                    add_man_and_count(four, passed, taker);
                }
        }
    return count;
}

TEST(ChessCounting, EnPassantAgreesWithTryingEveryPositionSlow) {
    for (const auto& [name, kind] : {std::pair("kqpkp", Kind::queen), std::pair("kbpkp", Kind::bishop),
                                     std::pair("knpkp", Kind::knight), std::pair("kppkp", Kind::pawn)})
        for (const Side mover : {Side::white, Side::black})
            EXPECT_EQ(count_en_passant_positions(read_ending_name(name).materials[0], mover, {}),
                      slow_en_passant_count(mover, Side::white, kind))
                << name << ' ' << name_of(mover);
}

}  // namespace
}  // namespace lasker::chess
