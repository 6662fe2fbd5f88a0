#include <gtest/gtest.h>

#include "base/random.hpp"
#include "support/refusal.hpp"
#include "tables/chess/layout.hpp"

namespace lasker::chess {
namespace {

Men random_men(const Material& material, Random& random) {
    Men men;
    const auto add = [&](Side side, Kind kind, Bitboard domain) {
        Bitboard square = 0;
        while (!square) square = bit(int(random.below(64))) & domain & ~men.occupied();
        men.toggle(side, kind, square);
    };
    add(Side::white, Kind::king, all_squares);
    for (const Side side : {Side::white, Side::black})
        for (const Type type : all_types)
            for (int man = 0; man < material.count(side, type); ++man) add(side, kind_of(type), domain_of(type));
    return men;
}

TEST(ChessLayout, AllImagesOfAPlacementShareOneWordThatGivesItBack) {
    Random random(1);
    for (const std::string_view name :
         {"kqk", "kbbk_1100", "knnknn", "krbkbn_1001", "kbbbbbkb_4110", "knnnnkq", "kbbkbb_1111", "kpk", "kbppkbp_1010",
          "kqrbpkp", "krrnkrbb_0020", "kqqqkrrrn"}) {
        const Material material = read_ending_name(name).materials[0];
        const Layout layout(material);
        for (int trial = 0; trial < 40; ++trial) {
            const Men men = random_men(material, random);
            const Stage stage = Stage(men.of(Side::white, Kind::pawn), men.of(Side::black, Kind::pawn)).canonical();
            const Place place = layout.locate(men, material, stage);
            for (int symmetry = 1; symmetry < (material.pawns() ? 2 : board_symmetries); ++symmetry) {
                const Place other = layout.locate(men.mapped(symmetry), Material(men.mapped(symmetry)), stage);
                EXPECT_EQ(std::pair(other.slice, other.word), std::pair(place.slice, place.word)) << name;
            }
            const int king = lowest_bit(~men.mapped(place.symmetry).occupied());
            std::optional<Position> stored;
            each_stored_word(layout, stage, place.slice, place.word / layout.lanes(), 1,
                             [&](u64 word, const Men& there, Bitboard) {
                                 if (word == place.word) stored = there.with_king(king, Side::white);
                             });
            EXPECT_TRUE(stored == men.mapped(place.symmetry).with_king(king, Side::white)) << name;
        }
    }
}

TEST(ChessEndingNames, AreReadAsPeopleWriteThem) {
    for (const std::string_view text : {"KRBvKR", "krbvkr", " KBR v KR ", "KRB-KR"}) {
        EXPECT_EQ(read_ending_name(text).materials[0].name(), "krbkr");
        EXPECT_TRUE(read_ending_name(text).both_sides);
    }
    EXPECT_FALSE(read_ending_name("KRBKS").both_sides);
    EXPECT_EQ(read_ending_name("krbkbn_0110").materials[0].name(), "krbkbn_1001");
    EXPECT_EQ(read_ending_name("kbbbkb").materials.size(), 4);
    EXPECT_REFUSED(read_ending_name("krbkbn_2001"), "the digits give White 2 bishops, but the letters 1");
    EXPECT_REFUSED(read_ending_name("krbkbn_10"), "four digits");
    EXPECT_REFUSED(read_ending_name("KRvKKR"), "each side has one king");
    EXPECT_REFUSED(read_ending_name("KvRKR"), "not a chess ending");
    EXPECT_REFUSED(read_ending_name("KQQQQvKRRRR"), "10 men");
}

// Bourzutschky's figures.
TEST(ChessEndingNames, EightMenMake4795EndingsOfWhich1632HaveNoPawn) {
    const auto endings = endings_with(8);
    EXPECT_EQ(endings.size(), 4795);
    EXPECT_EQ(std::ranges::count(endings, 0, &Material::pawns), 1632);
}

}  // namespace
}  // namespace lasker::chess
