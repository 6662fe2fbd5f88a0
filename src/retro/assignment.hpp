#pragma once

#include <array>

#include "retro/routes.hpp"

namespace lasker::retro {

// The cheapest way to give each of up to 16 men a part of its own, and what each other choice would cost.
class Assignment {
public:
    static constexpr int most = most_men_a_side;
    template <class Value>
    using PerPart = std::array<Value, most>;

    // As many parts as men, and at first no man can take any.
    void reset(int men) {
        size_ = men;
        for (int man = 0; man < men; ++man) cost_[man].fill(unreachable);
        parts_.fill(0);
    }
    // Does nothing with a cost of `unreachable` or more.
    void allow(int man, int part, int cost) {
        if (cost >= unreachable) return;
        cost_[man][part] = i16(cost);
        parts_[man] |= u16(1 << part);
    }

    // The least total, or something above the limit if that is exceeded. The limit is below `unreachable`.
    int solve(int limit);
    // After solve() has succeeded, drops each choice that cannot be made within the limit, and finds the slacks.
    void narrow(int limit);

    u16 parts_of(int man) const { return parts_[man]; }
    int best_part(int man) const { return part_of_[man]; }
    int cost(int man, int part) const { return cost_[man][part]; }
    // The most that the man can spend on this part while the total stays within narrow()'s limit.
    int allowance(int man, int part) const { return allowance_[man][part]; }

private:
    int augment(int man, int limit);
    int reduced(int man, int part) const { return cost_[man][part] - man_price_[man] - part_price_[part]; }

    int size_ = 0;
    int total_ = 0;
    alignas(32) std::array<PerPart<i16>, most> cost_;
    std::array<PerPart<i16>, most> allowance_;
    PerPart<i16> man_price_, part_price_;
    PerPart<u16> parts_;
    PerPart<int> part_of_, man_of_;
};

}  // namespace lasker::retro
