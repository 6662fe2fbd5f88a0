#include <algorithm>
#include <numeric>

#include "base/stopwatch.hpp"
#include "base/text.hpp"
#include "engine/networks.hpp"
#include "front/cli/campaign_options.hpp"
#include "front/cli/json_output.hpp"
#include "front/cli/sharded_command.hpp"
#include "json/solution.hpp"

namespace lasker::cli {
namespace {

// Empty if the draw rules change nothing.
std::string draw_rules_note(const Bounds& bounds, const GameValue& in_game) {
    if (!in_game.draw_rule().empty()) return in_game.text();
    if (bounds.result().value_or(Result::draw) == Result::draw) return {};
    if (!in_game.is_shown()) return in_game.text() + " (not shown which)";
    const bool as_bare = in_game.is_decisive() && in_game.plies() <= std::min(bounds.win.most, bounds.loss.most);
    return as_bare ? "" : in_game.text();
}

class Solve final : public ShardedCommand {
    static constexpr double usual_seconds = 60;

    CommandText text() const override {
        return {"solve", "Prove a position's result, and its length under best play",
                "lasker solve --board 5x5 --all --proof 5x5.proof"};
    }

    Parameters parameters() override {
        SolveLimits& limits = request_.limits;
        Parameters own{
            {"--time",
             &limits.seconds,
             "Stop after so many seconds. Without a limit, --work, --shard or --campaign: 60",
             {{0, 1e9}}},
            {"--nodes", &limits.nodes, "Stop after about this many positions", {{1, 1e18}}},
            {"--plies", &limits.plies, "Look only for wins and losses this short", {{1, most_solved_plies}}},
            {"--all", &request_.all_moves, "Solve every move"},
            {"--result-only", &limits.result_only, "Stop at the result, without making its length exact"},
            {"--reachable", &request_.count_reachable, "First count and solve every position that can be reached"},
            {"--proof", &proof_, "Write the strategy that proves the result to this file, for `verify`"},
        };
        std::ranges::copy(campaign_.parameters(), std::back_inserter(own));
        return own;
    }

    bool divides_among_ranks() const override { return campaign_.is_given(); }

    int run_whole(const CommonOptions& common) override {
        if (proof_ == "-") throw InputError("--proof takes a file, since the result goes to standard output");
        request_.proof = proof_;
        campaign_.require_fitting(request_, common);
        if (campaign_.is_given()) return campaign_.run(request_, common);

        const auto state = common.open();
        SolveLimits& limits = request_.limits;
        if (!limits.seconds && !limits.nodes && !limits.plies && common.work.empty()) limits.seconds = usual_seconds;
        const SolverGuides guides = limits.plies ? SolverGuides{} : solver_guides(*state, common.engine());
        catch_interrupts();
        const Stopwatch watch;
        const Solution solution = solve_position(*state, request_, guides, common.job());
        print(*state, solution, watch.seconds(), common.json);
        return 0;
    }

    ShardPart run_shard(const CommonOptions& common) override {
        if (!proof_.empty() || request_.count_reachable) throw InputError("--proof and --reachable go without --shard");
        campaign_.require_fitting(request_, common);
        if (campaign_.is_given()) return campaign_.run_shard(request_, common);

        const auto state = common.open();
        const SolverGuides guides = solver_guides(*state, common.engine());
        catch_interrupts();
        const auto positions = solve_shard(*state, request_.limits, guides, common.job());
        return {solve_identity(*state, request_), solve_shard_json(positions), !common.stop().requested()};
    }

    int merge(const Merging& shards) override {
        if (CampaignOptions::are_its_shards(shards)) return CampaignOptions::merge(shards);
        JobIdentity job = shards.job;
        const auto state = state_of_shards(job);
        std::vector<std::vector<Bounds>> parts;
        std::ranges::transform(shards.parts, std::back_inserter(parts), read_solve_shard);
        request_.all_moves = job["--all"] == "given";
        print(*state, merge_solutions(*state, parse_number<int>(job["--plies"]), parts), shards.seconds, shards.json);
        return 0;
    }

    void print(const GameState& state, const Solution& solution, double seconds, bool as_json) const {
        if (as_json) return print_json(solution_json(state, request_, solution, seconds));
        fmt::print("{} to move: {}\n", title_of(state.turn()), solution.bounds.text());
        if (!solution.line.empty()) fmt::print("Best play: {}\n", join(state.write_line(solution.line)));
        if (solution.draw_comes_first == true) fmt::print("A draw rule, which solving ignores, comes first.\n");
        if (const std::string note = draw_rules_note(solution.bounds, solution.in_game); !note.empty())
            fmt::print("Under the draw rules: {}\n", note);
        std::vector<MoveId> order(request_.all_moves ? solution.moves.size() : 0);
        std::iota(order.begin(), order.end(), 0);
        std::ranges::stable_sort(order, &Bounds::is_better_than, [&](MoveId move) { return solution.moves[move]; });
        for (const MoveId move : order) {
            const std::string note = draw_rules_note(solution.moves[move], solution.moves_in_game[move]);
            fmt::print("  {:<12} {}{}{}\n", state.write_move(move), solution.moves[move].text(),
                       note.empty() ? "" : "; under the draw rules: ", note);
        }
        if (request_.count_reachable)
            fmt::print("Positions that can be reached: {}\n",
                       solution.reachable ? with_commas(*solution.reachable) : "more than --memory and the time allow");
        if (solution.proof_positions)
            fmt::print("The proof in {} lists {} positions.\n", proof_, with_commas(*solution.proof_positions));
        else if (!proof_.empty())
            fmt::print("No proof was written.\n");
        fmt::print("{}{:.2f} s\n", solution.nodes ? with_commas(solution.nodes) + " positions in " : "", seconds);
    }

    SolveRequest request_;
    std::string proof_;
    CampaignOptions campaign_;
};

const Registration<Solve> solve_registration;

}  // namespace
}  // namespace lasker::cli
