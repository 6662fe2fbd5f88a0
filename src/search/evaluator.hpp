#pragma once

#include <algorithm>
#include <optional>

#include "games/game.hpp"
#include "network/inference.hpp"

namespace lasker {

class Tablebase;

// How the search judges a quiet position.
struct Judgement {
    const Network* network = nullptr;  // it must fit the game
    bool material_only = false;
    // Each position is misjudged by a fixed amount within this either way, as a weaker player would.
    int error = 0;
    u64 seed = 0;
    const Tablebase* tables = nullptr;  // they must be the game's
};

template <Playable G>
struct OptionalInference {};
template <Learnable G>
struct OptionalInference<G> : std::optional<Inference<G>> {};

// One for each thread.
template <Playable G>
class Evaluator {
public:
    Evaluator(const G& game, const Judgement& judgement) : game_(game), judgement_(judgement) {
        if constexpr (Learnable<G>)
            if (judgement.network) inference_.emplace(game, *judgement.network);
    }

    int operator()(const typename G::Position& position) {
        constexpr int largest = 20000;
        int score = true_score(position);
        if (judgement_.error) {
            const u64 draw = scramble(game_.hash(position) + judgement_.seed);
            score += int(scale_to(draw, judgement_.error + 1)) - int(scale_to(draw << 32, judgement_.error + 1));
        }
        return std::clamp(score, -largest, largest);
    }

private:
    int true_score(const typename G::Position& position) {
        if constexpr (Learnable<G>)
            if (inference_) return (*inference_)(position);
        return judgement_.material_only ? game_.material(position) : game_.evaluate(position);
    }

    const G& game_;
    Judgement judgement_;
    OptionalInference<G> inference_;
};

}  // namespace lasker
