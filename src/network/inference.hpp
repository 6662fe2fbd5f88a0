#pragma once

#include <algorithm>
#include <array>

#include "games/game.hpp"
#include "network/kernels.hpp"
#include "network/network.hpp"

namespace lasker {

// Games that can have a network. A feature is kind * feature_squares() + square, both as the side to move sees them,
// and a position with nothing but its side set has none.
template <class G>
concept Learnable = Playable<G> && requires(const G& game, const typename G::Position& position, u16* features) {
    { game.feature_kinds() } -> std::same_as<int>;
    { game.feature_squares() } -> std::same_as<int>;
    { G::most_features } -> std::convertible_to<int>;
    // Writes the position's features on a set of squares, and returns their end. The set is where two positions differ.
    { game.write_features(position, game.changed_squares(position, position), features) } -> std::same_as<u16*>;
};

// Its networks may have more inputs after those: patterns, each of several squares. A game writes either all of a
// position's, or those that differ between two.
template <class G>
concept HasPassingPatterns =
    Learnable<G> && requires(const G& game, const typename G::Position& position, u16* inputs) {
        { game.patterns().write_all(position, /*first*/ 0, inputs) } -> std::same_as<u16*>;
    };
template <class G>
concept HasKeptPatterns = Learnable<G> && requires(const G& game, const typename G::Position& position, u16*& end) {
    game.patterns().write_changes(position, position, /*first*/ 0, /*removed*/ end, /*added*/ end);
};

template <Learnable G>
int square_inputs(const G& game) {
    return game.feature_kinds() * game.feature_squares();
}

template <Learnable G>
int pattern_inputs(const G& game) {
    if constexpr (HasPassingPatterns<G> || HasKeptPatterns<G>) return game.patterns().inputs();
    return 0;
}

// The inputs that go and come between two positions that have the same side to move.
template <Learnable G>
class InputChanges {
public:
    InputChanges(const G& game, const typename G::Position& before, const typename G::Position& after,
                 bool with_patterns) {
        const auto changed = game.changed_squares(before, after);
        u16* removed_end = game.write_features(before, changed, removed_);
        u16* added_end = game.write_features(after, changed, added_);
        if constexpr (HasKeptPatterns<G>)
            if (with_patterns)
                game.patterns().write_changes(before, after, square_inputs(game), removed_end, added_end);
        u16* passing_end = added_end;
        if constexpr (HasPassingPatterns<G>)
            if (with_patterns) passing_end = game.patterns().write_all(after, square_inputs(game), added_end);
        rows_ = {{removed_, removed_end}, {added_, added_end}, {added_end, passing_end}};
    }
    InputChanges(const InputChanges&) = delete;
    InputChanges& operator=(const InputChanges&) = delete;

    const RowChanges& rows() const { return rows_; }

private:
    u16 removed_[G::most_features];
    u16 added_[G::most_features];
    RowChanges rows_;
};

template <Learnable G>
typename G::Position featureless(Side side) {
    typename G::Position position{};
    position.side = side;
    return position;
}

// All of a position's inputs, patterns included. Returns their end.
template <Learnable G>
u16* write_inputs(const G& game, const typename G::Position& position, u16* inputs) {
    const InputChanges<G> changes(game, featureless<G>(position.side), position, /*with_patterns=*/true);
    return std::ranges::copy(changes.rows().passing, std::ranges::copy(changes.rows().added, inputs).out).out;
}

// Throws InputError unless the network has as many inputs as this game gives it.
template <Playable G>
void require_inputs(const Network& network, const G& game, const GameSpec& spec) {
    if constexpr (Learnable<G>) {
        const int patterns = network.layers.features() - square_inputs(game);
        if (patterns == 0 || patterns == pattern_inputs(game)) return;
    }
    throw InputError("the network, which is for {}, does not have the inputs of {}", network.game.text(), spec.text());
}

// Throws InputError unless the network is this game's.
template <Playable G>
void require_fit(const Network& network, const G& game, const GameSpec& spec) {
    if (as_networks_see(network.game) != as_networks_see(spec))
        throw InputError("the network is for {}, not for {}", network.game.text(), spec.text());
    require_inputs(network, game, spec);
}

// Evaluates positions, each by its difference from the last that had the same side to move. A search visits neighbours
// one after another, so this is incremental without the search or the game having to know. One for each thread.
template <Learnable G>
class Inference {
public:
    Inference(const G& game, const Network& network, Kernel kernel = best_kernel())
        : game_(game),
          network_(network),
          kernel_(kernel),
          has_patterns_(network.layers.features() > square_inputs(game)),
          last_{featureless<G>(Side::white), featureless<G>(Side::black)} {
        for (auto& accumulator : accumulators_)
            std::ranges::copy(network.layers.accumulator_biases, accumulator.begin());
    }

    int operator()(const typename G::Position& position) {
        auto& last = last_[index_of(position.side)];
        const InputChanges<G> changes(game_, last, position, has_patterns_);
        last = position;
        return network_.score(kernel_(accumulators_[index_of(position.side)].data(), network_.layers, changes.rows()));
    }

private:
    const G& game_;
    const Network& network_;
    Kernel kernel_;
    bool has_patterns_;
    std::array<std::array<Bank, most_banks>, 2> accumulators_;
    std::array<typename G::Position, 2> last_;
};

}  // namespace lasker
