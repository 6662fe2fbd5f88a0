#include "network/network.hpp"

#include <gmock/gmock.h>

#include "base/random.hpp"
#include "games/draughts/fixtures.hpp"
#include "games/laska/board_text.hpp"
#include "games/laska/laska.hpp"
#include "games/laska/random_board.hpp"
#include "network/inference.hpp"
#include "support/refusal.hpp"

namespace lasker {
namespace {

Network random_network(std::size_t features, int largest_row, std::size_t banks = 1) {
    Random random(1);
    const auto within = [&](int limit) { return int(random.below(2 * limit + 1)) - limit; };
    Network network{.layers = Layers::zero(features, banks), .game = {"laska"}, .score_scale = 300};
    for (auto* const rows : {&network.layers.feature_rows, &network.layers.accumulator_biases})
        for (Bank& row : *rows)
            for (i16& value : row.values) value = i16(within(largest_row));
    for (int input = 0; input < network.layers.width(); ++input)
        for (int unit = 0; unit < hidden_width; ++unit)
            Layers::hidden_weight(network.layers, input, unit) = i16(within(300));
    for (i32& bias : network.layers.hidden_biases) bias = within(100'000);
    for (i32& weight : network.layers.output_weights) weight = within(largest_weight);
    network.output_bias = within(100'000);
    return network;
}

// From nothing, in wide integers.
int plain_score(const Network& network, std::span<const u16> features) {
    i64 output = network.output_bias;
    for (int unit = 0; unit < hidden_width; ++unit) {
        i64 hidden = network.layers.hidden_biases[unit];
        for (int input = 0; input < network.layers.width(); ++input) {
            i64 sum = Layers::accumulator_bias(network.layers, input);
            for (const u16 feature : features) sum += Layers::feature_weight(network.layers, feature, input);
            hidden += std::clamp<i64>(sum, 0, 255) * Layers::hidden_weight(network.layers, input, unit);
        }
        output += std::clamp<i64>(hidden / 64, 0, 4080) * network.layers.output_weights[unit];
    }
    return int(output * network.score_scale / (4080 * 256));
}

class Banks : public testing::TestWithParam<std::size_t> {};
INSTANTIATE_TEST_SUITE_P(Inference, Banks, testing::Values(1, 2, most_banks));

TEST_P(Banks, EveryInstructionSetAgreesWithPlainArithmetic) {
    const laska::Laska game;
    const Network network = random_network(game.feature_kinds() * game.feature_squares(), 80, GetParam());
    std::vector<Inference<laska::Laska>> inferences;
    for (const NamedKernel& each : all_kernels()) inferences.emplace_back(game, network, each.kernel);
    ASSERT_GE(inferences.size(), 1);

    Random random(2);
    laska::Position position = game.start();
    laska::Laska::Moves moves;
    for (int trial = 0; trial < 300; ++trial) {
        game.moves(position, moves);
        position = moves.empty() || trial % 10 == 9 ? read_board(test::random_laska_board(random, 7), game.geometry())
                                                    : game.play(position, moves[random.below(moves.size())]);
        u16 features[laska::Laska::most_features];
        const int expected = plain_score(network, {features, game.write_features(position, ~0U, features)});
        for (auto& evaluate : inferences) ASSERT_EQ(evaluate(position), expected);
        ASSERT_EQ(inferences.front()(game.transform(position, 2)), expected) << "with the colours swapped";
    }
}

// The diamonds by files and ranks, in the order of their top squares as the side to move sees the board.
std::vector<u16> plain_diamonds(const draughts::NarrowDraughts& game, const draughts::Position<u64>& position) {
    const draughts::Layout& layout = game.layout();
    const auto [files, ranks, inverted] = layout.size();
    std::vector<u16> inputs;
    int first = 4 * layout.square_count();
    for (int rank = ranks - 2; rank > 0; --rank)
        for (int file = 1; file < files - 1; ++file) {
            if (layout.holds({file, rank})) continue;
            int kind = 0;
            for (auto place : {draughts::Place{file, rank - 1}, {file + 1, rank}, {file - 1, rank}, {file, rank + 1}}) {
                if (position.side == Side::black) place = {files - 1 - place.file, ranks - 1 - place.rank};
                const u64 man = draughts::only<u64>(layout.bit_at(place)) & ~position.kings;
                kind = 3 * kind + (position.own() & man ? 1 : position.enemy() & man ? 2 : 0);
            }
            if (kind > 0) inputs.push_back(u16(first + kind - 1));
            first += 80;
        }
    return inputs;
}

TEST(Inference, DraughtsPatternsAreTheMenOnEachDiamond) {
    Random random(3);
    for (const std::string_view spec :
         {"international", "frisian", "russian", "italian", "spantsireti", "english 4x4"}) {
        const draughts::NarrowDraughts game(draughts::choose_variant(read_spec(spec)).settings);
        const Network network =
            random_network(std::size_t(square_inputs(game)) + std::size_t(pattern_inputs(game)), 40);
        Inference evaluate(game, network);
        auto position = game.start();
        draughts::Moves<u64> moves;
        for (int trial = 0; trial < 30; ++trial) {
            game.moves(position, moves);
            position = moves.empty() || trial % 6 == 5 ? draughts::random_position(game, random)
                                                       : game.play(position, moves[random.below(moves.size())]);
            std::vector<u16> inputs = plain_diamonds(game, position);
            u16 squares[draughts::NarrowDraughts::most_features];
            inputs.insert(inputs.end(), squares, game.write_features(position, ~u64{0}, squares));
            ASSERT_EQ(evaluate(position), plain_score(network, inputs)) << spec;
        }
    }
}

// The crosses by files and ranks, in the order of their centres as the side to move sees the board.
std::vector<u16> plain_crosses(const laska::Position& position, int size) {
    std::vector<u16> inputs;
    int first = 4900;
    for (int rank = 1; rank < size - 1; ++rank)
        for (int file = 2 - rank % 2; file < size - 1; file += 2, first += 242) {
            int kind = 0;
            for (const auto& [across, up] : {std::pair{1, 1}, {-1, 1}, {0, 0}, {1, -1}, {-1, -1}}) {
                const int square = position.side == Side::white
                                       ? laska::square_at(file + across, rank + up)
                                       : laska::square_at(size - 1 - file - across, size - 1 - rank - up);
                kind = 3 * kind + int(position.own() >> square & 1) + 2 * int(position.enemy() >> square & 1);
            }
            if (kind > 0) inputs.push_back(u16(first + kind - 1));
        }
    return inputs;
}

TEST(Inference, LaskaPatternsAreTheOwnersOnEachCross) {
    Random random(4);
    for (const int size : {3, 5, 7}) {
        const laska::Laska game({.size = size});
        const Network network =
            random_network(std::size_t(square_inputs(game)) + std::size_t(pattern_inputs(game)), 40);
        Inference evaluate(game, network);
        laska::Position position = game.start();
        laska::Laska::Moves moves;
        for (int trial = 0; trial < 60; ++trial) {
            game.moves(position, moves);
            position = moves.empty() ? game.start() : game.play(position, moves[random.below(moves.size())]);
            std::vector<u16> inputs = plain_crosses(position, size);
            u16 squares[laska::Laska::most_features];
            inputs.insert(inputs.end(), squares, game.write_features(position, ~0U, squares));
            ASSERT_EQ(evaluate(position), plain_score(network, inputs)) << size;
        }
    }
}

// Stored networks depend on these numbers.
TEST(Inference, LaskaFeaturesKeepTheirNumbers) {
    const laska::Laska game;
    const auto features_of = [&](std::string_view board) {
        u16 features[laska::Laska::most_features];
        return std::vector<u16>(features, game.write_features(read_board(board, game.geometry()), ~0U, features));
    };
    EXPECT_THAT(features_of("...|..|.xXO..|..|...|..|... w"), testing::ElementsAre(33, 1533));
    EXPECT_THAT(features_of("...|..|.xXO..|..|...|..|... b"), testing::ElementsAre(2491, 3991));
}

TEST_P(Banks, AFileRoundTripsAndRefusesDamage) {
    const std::string bytes = random_network(3, 80, GetParam()).to_bytes();
    EXPECT_EQ(read_network(bytes, "file").to_bytes(), bytes);
    for (std::size_t place = 0; place < bytes.size(); place += place < 100 ? 1 : 97) {
        std::string damaged = bytes;
        damaged[place] ^= 1;
        EXPECT_THROW(read_network(damaged, "file"), InputError) << place;
        EXPECT_THROW(read_network(bytes.substr(0, place), "file"), InputError) << place;
    }
}

TEST(NetworkFile, ServesAGameThatDiffersOnlyInItsStartOrItsDraws) {
    const auto seen = [](std::string_view spec) { return as_networks_see(read_spec(spec)).text(); };
    EXPECT_EQ(seen("laska quiet-limit=20"), "laska");
    EXPECT_EQ(seen("frysk"), "frisian");
    EXPECT_EQ(seen("english 6x6 draws=none first=white king=flying ranks=1"), "english 6x6 king=flying");
}

TEST(NetworkFile, MustFitTheGame) {
    const Network network = random_network(3, 80);
    EXPECT_REFUSED(require_fit(network, laska::Laska(), {"laska", "5x5"}), "is for laska, not for laska 5x5");
    EXPECT_REFUSED(require_fit(network, laska::Laska(), {"laska"}), "does not have the inputs");
}

}  // namespace
}  // namespace lasker
