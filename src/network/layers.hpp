#pragma once

#include <vector>

#include "base/bits.hpp"

namespace lasker {

// features -> accumulator (clipped) -> hidden (clipped) -> one output, all in integers, so that every CPU gives the
// same score. The accumulator is one or more banks of units.
constexpr int bank_width = 128;
constexpr int most_banks = 4;
constexpr int hidden_width = 32;

// The integers that stand for 1.0.
constexpr int accumulator_one = 255;
constexpr int hidden_weight_one = 1024;
constexpr int hidden_shift = 6;
constexpr int hidden_one = accumulator_one * hidden_weight_one >> hidden_shift;
constexpr int output_weight_one = 256;
constexpr int output_one = hidden_one * output_weight_one;

// With weights and biases no larger than these, no 32-bit sum can overflow.
constexpr int largest_weight = 8191;
constexpr int largest_bias = 1 << 28;

struct alignas(64) Bank {
    i16 values[bank_width];
};

// From one bank to the hidden units. Two neighbouring inputs stand side by side, as the multiply-add instructions take
// them.
struct alignas(64) BankWeights {
    i16 pairs[bank_width / 2][hidden_width][2];
};

struct Layers {
    std::vector<Bank> feature_rows;  // by feature, and then by bank
    std::vector<Bank> accumulator_biases;
    std::vector<BankWeights> hidden_weights;
    alignas(64) i32 hidden_biases[hidden_width]{};
    alignas(64) i32 output_weights[hidden_width]{};

    static Layers zero(std::size_t features, std::size_t banks) {
        return {std::vector<Bank>(features * banks), std::vector<Bank>(banks), std::vector<BankWeights>(banks)};
    }
    std::size_t banks() const { return accumulator_biases.size(); }
    int width() const { return int(banks()) * bank_width; }
    int features() const { return int(feature_rows.size() / banks()); }

    // By the accumulator's unit, whichever bank it is in.
    static auto& feature_weight(auto& self, int feature, int input) {
        return self.feature_rows[feature * self.banks() + input / bank_width].values[input % bank_width];
    }
    static auto& accumulator_bias(auto& self, int input) {
        return self.accumulator_biases[input / bank_width].values[input % bank_width];
    }
    static auto& hidden_weight(auto& self, int input, int unit) {
        return self.hidden_weights[input / bank_width].pairs[input % bank_width / 2][unit][input % 2];
    }
};

}  // namespace lasker
