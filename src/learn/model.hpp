#pragma once

#include <memory>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "network/network.hpp"

namespace lasker {

// Positions as the model takes them.
struct Examples {
    std::vector<u16> features;
    std::vector<u32> ends;       // of each position's features
    std::vector<float> targets;  // the share of the point for the side to move
};

struct FeatureLayout {
    int kinds;
    int squares;
    int patterns;                            // inputs after those of the squares, which share nothing
    std::vector<std::vector<int>> families;  // of kinds
    int width = bank_width;                  // of the accumulator: a whole number of banks
};

// A network in floating point, with the state of its optimiser (Adam with weight decay).
//
// A feature's weights are the sum of its own, of those shared by its kind on all squares, and of those shared on its
// square by each family that its kind is in, so that rare features learn from their common relatives.
class Model {
public:
    Model(const FeatureLayout& layout, int threads, u64 seed);
    ~Model();

    void start_from(const Network& network);

    // These return the examples' summed loss: cross-entropy, less that of a perfect prediction. Threads may call them
    // at once, each with its own number.
    double loss(const Examples& examples, int thread);
    double add_gradient(const Examples& examples, int thread);
    // Takes one step against the gradients added since the last.
    void step(float rate, std::size_t examples);

    Network quantised(const GameSpec& game, int score_scale) const;

    // Everything needed to go on training.
    std::string state() const;
    // Throws InputError.
    void restore(std::string_view state);

private:
    struct Parts;
    std::unique_ptr<Parts> parts_;
};

}  // namespace lasker
