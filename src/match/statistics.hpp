#pragma once

#include <array>
#include <optional>
#include <string_view>

#include "base/bits.hpp"

namespace lasker::match {

// How many pairs of games gave the first player 0, 1/2, 1, 3/2 and 2 points. The two games of a pair share an opening
// and so are not independent, but the pairs are.
using PairCounts = std::array<u64, 5>;

// For the first player. A game whose partner is unfinished is in no pair.
struct MatchScore {
    u64 wins = 0;
    u64 draws = 0;
    u64 losses = 0;
    PairCounts pairs{};

    u64 games() const { return wins + draws + losses; }
    // Of the points, from 0 to 1.
    std::optional<double> share() const;
    // Nothing when the share is 0 or 1, which no finite difference explains.
    std::optional<double> elo() const;
    // Half the width of the 95% interval, once two pairs have ended differently.
    std::optional<double> elo_error() const;
};

enum class SprtDecision { undecided, accepted, rejected };
std::string_view name_of(SprtDecision decision);

// Is the first player elo1 stronger (accepted) or only elo0 (rejected)? This is the generalised sequential probability
// ratio test over pairs, in logistic Elo, as Michel Van den Bergh worked it out for chess engines.
struct Sprt {
    double elo0 = 0;
    double elo1 = 5;
    double alpha = 0.05;  // the chance of accepting when elo0 is true
    double beta = 0.05;   // the chance of rejecting when elo1 is true

    double lower_bound() const;
    double upper_bound() const;
    double log_likelihood_ratio(const PairCounts& pairs) const;
    SprtDecision decision(const PairCounts& pairs) const;
};

// Takes ELO0,ELO1[,ALPHA,BETA]. Throws InputError.
Sprt read_sprt(std::string_view text);

}  // namespace lasker::match
