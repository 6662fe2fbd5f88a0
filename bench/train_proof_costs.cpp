// Trains the two networks that guess what a proof of a Laska win costs. docs/learning.md has the method.
//
//   train_proof_costs GAMES.selfplay START.network MILLIONS ATTACK.network DEFENCE.network
//
// START is a network for play. MILLIONS is how many positions to learn from.

#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <numbers>

#include "base/files.hpp"
#include "base/random.hpp"
#include "games/laska/laska.hpp"
#include "learn/model.hpp"
#include "learn/scored_game.hpp"
#include "network/inference.hpp"
#include "solve/solver_guides.hpp"

namespace lasker {
namespace {

using laska::Laska;
using laska::Position;
// Costs are common logarithms of numbers of positions.
using Costs = MoveList<float, 64>;

constexpr float ln_10 = std::numbers::ln10_v<float>;
// Without a price on the attacker's moves, shuffling would look free.
constexpr float price_of_a_move = 0.08F;
// Transpositions make a plain sum count the same work many times, so the defender's moves add up by this norm.
constexpr float defence_norm = 1.5F;

float backed_up(bool attacks, const Costs& moves) {
    float below = *std::ranges::min_element(moves) + price_of_a_move;
    if (!attacks) {
        const float dearest = *std::ranges::max_element(moves);
        float sum = 0;
        for (const float cost : moves) sum += std::exp((cost - dearest) * defence_norm * ln_10);
        below = dearest + std::log(sum) / (defence_norm * ln_10);
    }
    return std::min(std::log10(float(moves.size()) + std::exp(below * ln_10)), greatest_proof_cost);
}

class Judge {
public:
    Judge(const Laska& game, const std::array<Network, 2>& networks)
        : game_(game), attack_(game, networks[0]), defence_(game, networks[1]) {}

    // The networks know only quiet positions with a choice.
    float cost(const Position& position, Side attacker, int effort_left = 12) {
        const bool attacks = position.side == attacker;
        if (effort_left <= 0 || !game_.is_forced(position)) {
            const std::size_t choices = game_.count_moves(position);
            if (choices == 0) return attacks ? greatest_proof_cost : 0;
            if (choices > 1 || effort_left <= 0) return proof_cost_of(attacks ? attack_(position) : defence_(position));
        }
        Laska::Moves moves;
        game_.moves(position, moves);
        if (moves.size() == 1) return cost(game_.play(position, moves[0]), attacker, effort_left - 1);
        Costs costs;
        for (const auto move : moves) costs.push_back(cost(game_.play(position, move), attacker, effort_left - 3));
        return backed_up(attacks, costs);
    }

private:
    const Laska& game_;
    Inference<Laska> attack_;
    Inference<Laska> defence_;
};

class CostTrainer {
public:
    CostTrainer(std::vector<ScoredGame> games, const Network& start) : games_(std::move(games)) {
        const FeatureLayout layout{game_.feature_kinds(), game_.feature_squares(), pattern_inputs(game_),
                                   Laska::feature_families(), start.layers.width()};
        for (const int sign : {-1, 1}) {
            Network turned = start;
            for (i32& weight : turned.layers.output_weights) weight = sign * weight / 4;
            turned.output_bias = sign * turned.output_bias / 4;
            models_.emplace_back(std::make_unique<Model>(layout, 1, 1))->start_from(turned);
        }
    }

    std::array<Network, 2> networks() const {
        return {models_[0]->quantised({"laska"}, proof_cost_scale), models_[1]->quantised({"laska"}, proof_cost_scale)};
    }

    // Gives the mean loss.
    double learn_a_round(float rate) {
        const auto current = networks();
        Judge judge(game_, current);
        while (lessons_[0].size() + lessons_[1].size() < positions_a_round) follow_lines(judge);
        double loss = 0;
        const u64 before = learned_;
        for (std::size_t role = 0; role < 2; ++role) {
            std::vector<Lesson>& lessons = lessons_[role];
            for (std::size_t last = lessons.size(); last > 1; --last)
                std::swap(lessons[last - 1], lessons[random_.below(last)]);
            for (; lessons.size() >= batch; learned_ += batch) {
                for (std::size_t part = 0; part < batch; part += cached_batch)
                    loss += models_[role]->add_gradient(take_examples(lessons), 0);
                models_[role]->step(rate, batch);
            }
        }
        return loss / double(learned_ - before);
    }

    u64 learned() const { return learned_; }

private:
    static constexpr std::size_t positions_a_round = 262'144, batch = 8192, cached_batch = 256;
    static constexpr int lines_from_a_game = 4, most_plies_a_line = 90;
    static constexpr float foresight = 0.5F;

    struct Lesson {
        Position position;
        float cost;
    };
    struct Choice {
        Position position;
        float cost;
        float cost_of_move;
        bool is_typical;  // what follows the move says something of the position
    };

    // Each line branches off the one before.
    void follow_lines(Judge& judge) {
        const ScoredGame& scored = games_[random_.below(games_.size())];
        Position position = game_.start();
        Laska::Moves moves;
        for (const auto ply : std::span(scored.plies).first(random_.below(scored.plies.size()))) {
            game_.moves(position, moves);
            position = game_.play(position, moves[ply.move]);
        }
        const Side attacker =
            judge.cost(position, Side::white) < judge.cost(position, Side::black) ? Side::white : Side::black;
        for (int count = 0; count < lines_from_a_game; ++count) {
            const std::vector<Choice> line = line_from(position, attacker, judge);
            if (line.empty()) return;
            add_lessons(line, attacker);
            position = line[random_.below(line.size() / 2 + 1)].position;
            game_.moves(position, moves);
            position = game_.play(position, moves[random_.below(moves.size())]);
        }
    }

    // The attacker mostly takes its cheapest move, and the defender draws one by its cost.
    std::vector<Choice> line_from(Position position, Side attacker, Judge& judge) {
        const auto eagerness = float(0.4 + random_.fraction()) * ln_10;
        std::vector<Choice> line;
        Laska::Moves moves;
        for (int ply = 0; ply < most_plies_a_line; ++ply) {
            game_.moves(position, moves);
            if (moves.empty()) break;
            std::size_t chosen = 0;
            if (moves.size() > 1) {
                const bool attacks = position.side == attacker;
                Costs costs;
                for (const auto move : moves) costs.push_back(judge.cost(game_.play(position, move), attacker));
                const float cost = backed_up(attacks, costs);
                chosen = draw(costs, random_.below(25) == 0 ? 0 : attacks ? -8 : eagerness);
                const float margin = attacks ? *std::ranges::min_element(costs) + 0.05F : cost - 0.8F;
                line.push_back({position, cost, costs[chosen], attacks == (costs[chosen] <= margin)});
                // Trivial and hopeless positions would crowd out those that a prover finds hard.
                if ((cost < 2.5F || cost > 14) && random_.below(3) == 0) break;
            }
            position = game_.play(position, moves[chosen]);
        }
        return line;
    }

    // With chances in proportion to exp(weight * cost).
    std::size_t draw(const Costs& costs, float weight) {
        std::pair<float, std::size_t> best{-1e9F, 0};
        for (std::size_t move = 0; move < costs.size(); ++move)
            best = std::max(best, {weight * costs[move] - std::log(-std::log(float(random_.fraction()))), move});
        return best.second;
    }

    void add_lessons(const std::vector<Choice>& line, Side attacker) {
        float later = line.back().cost_of_move;
        for (std::size_t ply = line.size(); ply-- > 0;) {
            const Choice& choice = line[ply];
            const float surprise = choice.is_typical ? later - choice.cost_of_move : 0;
            later = std::clamp(choice.cost + foresight * surprise, 0.05F, greatest_proof_cost - 0.05F);
            if (!game_.is_forced(choice.position))
                lessons_[choice.position.side != attacker].push_back({choice.position, later});
        }
    }

    const Examples& take_examples(std::vector<Lesson>& lessons) {
        examples_.features.clear();
        examples_.ends.clear();
        examples_.targets.clear();
        for (std::size_t count = 0; count < cached_batch; ++count, lessons.pop_back()) {
            const Position position = game_.transform(lessons.back().position, int(count % 2));
            u16 inputs[Laska::most_features];
            examples_.features.insert(examples_.features.end(), inputs, write_inputs(game_, position, inputs));
            examples_.ends.push_back(u32(examples_.features.size()));
            examples_.targets.push_back(lessons.back().cost / greatest_proof_cost);
        }
        return examples_;
    }

    Laska game_;
    std::vector<ScoredGame> games_;
    Random random_{1};
    // With the attacker to move, and with the defender.
    std::vector<std::unique_ptr<Model>> models_;
    std::array<std::vector<Lesson>, 2> lessons_;
    Examples examples_;
    u64 learned_ = 0;
};

}  // namespace
}  // namespace lasker

int main(int count, char** words) try {
    using namespace lasker;
    if (count != 6) throw InputError("give GAMES.selfplay START.network MILLIONS ATTACK.network DEFENCE.network");
    CostTrainer trainer(read_selfplay(words[1], {"laska"}), load_network(words[2]));
    const double positions = 1e6 * std::stod(words[3]);
    for (int round = 1; double(trainer.learned()) < positions; ++round) {
        const double left = 1 - double(trainer.learned()) / positions;
        const double loss = trainer.learn_a_round(float(0.003 * std::min({round / 8.0, 1.0, 1.2 * left + 0.01})));
        if (round % 32 != 0 && double(trainer.learned()) < positions) continue;
        fmt::print(stderr, "{} million positions, loss {:.5f}\n", trainer.learned() / 1'000'000, loss);
        const auto networks = trainer.networks();
        write_file(words[4], networks[0].to_bytes());
        write_file(words[5], networks[1].to_bytes());
    }
} catch (const std::exception& error) {
    fmt::print(stderr, "{}\n", error.what());
    return 2;
}
