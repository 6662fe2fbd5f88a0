#include "match/statistics.hpp"

#include <algorithm>
#include <cmath>
#include <numbers>
#include <numeric>

#include "base/error.hpp"
#include "base/text.hpp"

namespace lasker::match {
namespace {

constexpr std::array<double, 5> pair_scores{0, 0.25, 0.5, 0.75, 1};
constexpr double elo_per_logit = 400 / std::numbers::ln10;

double score_at(double elo) { return 1 / (1 + std::exp(-elo / elo_per_logit)); }

// The log-likelihood of the counts under the likeliest distribution that has this mean, up to a constant. By Lagrange's
// method that distribution is the observed one divided by 1 + tilt * (score - mean), for the one tilt that gives it the
// mean. The mean falls steadily as the tilt grows, between the two tilts at which a chance would become infinite, so
// halving finds it.
double best_log_likelihood(const PairCounts& pairs, double mean) {
    const auto weighted_sum = [&](auto term) {
        constexpr double unseen_weight = 1e-3;  // keeps an outcome possible that has not yet occurred
        double sum = 0;
        for (std::size_t kind = 0; kind < pairs.size(); ++kind)
            sum += std::max(double(pairs[kind]), unseen_weight) * term(pair_scores[kind] - mean);
        return sum;
    };
    double low = -1 / (1 - mean);
    double high = 1 / mean;
    double tilt = 0;
    for (int halving = 0; halving < 60; ++halving) {
        tilt = std::midpoint(low, high);
        (weighted_sum([&](double gap) { return gap / (1 + tilt * gap); }) > 0 ? low : high) = tilt;
    }
    return -weighted_sum([&](double gap) { return std::log1p(tilt * gap); });
}

}  // namespace

std::optional<double> MatchScore::share() const {
    if (games() == 0) return std::nullopt;
    return (double(wins) + double(draws) / 2) / double(games());
}

std::optional<double> MatchScore::elo() const {
    if (wins == games() || losses == games()) return std::nullopt;
    return elo_per_logit * std::log(*share() / (1 - *share()));
}

std::optional<double> MatchScore::elo_error() const {
    const double count = std::accumulate(pairs.begin(), pairs.end(), 0.0);
    if (count < 2 || !elo()) return std::nullopt;
    const double mean = std::inner_product(pairs.begin(), pairs.end(), pair_scores.begin(), 0.0) / count;
    double variance = 0;
    for (std::size_t kind = 0; kind < pairs.size(); ++kind)
        variance += double(pairs[kind]) / count * std::pow(pair_scores[kind] - mean, 2);
    if (variance == 0) return std::nullopt;
    constexpr double deviations_in_95_percent = 1.959964;
    const double elo_per_score = elo_per_logit / (*share() * (1 - *share()));
    return deviations_in_95_percent * std::sqrt(variance / count) * elo_per_score;
}

std::string_view name_of(SprtDecision decision) {
    return decision == SprtDecision::accepted   ? "accepted"
           : decision == SprtDecision::rejected ? "rejected"
                                                : "undecided";
}

double Sprt::lower_bound() const { return std::log(beta / (1 - alpha)); }
double Sprt::upper_bound() const { return std::log((1 - beta) / alpha); }

double Sprt::log_likelihood_ratio(const PairCounts& pairs) const {
    if (pairs == PairCounts{}) return 0;
    return best_log_likelihood(pairs, score_at(elo1)) - best_log_likelihood(pairs, score_at(elo0));
}

SprtDecision Sprt::decision(const PairCounts& pairs) const {
    const double ratio = log_likelihood_ratio(pairs);
    return ratio >= upper_bound()   ? SprtDecision::accepted
           : ratio <= lower_bound() ? SprtDecision::rejected
                                    : SprtDecision::undecided;
}

Sprt read_sprt(std::string_view text) {
    std::vector<double> numbers;
    for (const std::string_view field : split(text, ','))
        numbers.push_back(parse_number<double>(trim(field)).value_or(NAN));
    Sprt sprt;
    if (numbers.size() == 2) numbers.insert(numbers.end(), {sprt.alpha, sprt.beta});
    if (numbers.size() == 4) {
        sprt = {numbers[0], numbers[1], numbers[2], numbers[3]};
        const auto is_chance = [](double chance) { return chance > 0 && chance < 0.5; };
        if (sprt.elo0 >= -1000 && sprt.elo0 < sprt.elo1 && sprt.elo1 <= 1000 && is_chance(sprt.alpha) &&
            is_chance(sprt.beta))
            return sprt;
    }
    throw InputError(
        "a sequential test is written ELO0,ELO1[,ALPHA,BETA], with -1000 <= ELO0 < ELO1 <= 1000 and both chances "
        "between 0 and 0.5, not {}",
        excerpt(text));
}

}  // namespace lasker::match
