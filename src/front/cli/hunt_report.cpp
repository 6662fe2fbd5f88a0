#include "front/cli/hunt_report.hpp"

#include "base/text.hpp"
#include "front/cli/cost_text.hpp"

namespace lasker::cli {
namespace {

void print_proven_game(const GameState& state, const RecordGame& game, const std::string& standing) {
    fmt::print("{} in {} plies: {}\n  {}\n", title_of_record(*game.measure, game.value), game.line.size(), standing,
               join(state.write_line(game.line)));
}

}  // namespace

std::string describe_hunted(const HuntTarget& target, const RecordGame& game) {
    std::string text = fmt::format("{} in {} plies", title_of_record(*game.measure, game.value), game.line.size());
    if (const RecordEntry* record = target.record_for(game))
        text += fmt::format(" (the record is {}{})", record->best.line.size(),
                            record->best.proven_by.empty() ? "" : ", proven");
    return text;
}

void print_hunt(const GameState& state, const HuntTarget& target, std::span<const RecordGame> games) {
    fmt::print("{}\n", games.empty() ? "No game was found." : "\nBest:");
    for (const RecordGame& game : games)
        fmt::print("{}\n  {}\n", describe_hunted(target, game), join(state.write_line(game.line)));
}

void print_record_proof(const GameState& state, const RecordProof& proof, double seconds) {
    for (const ShortestClaim& claim : proof.shortest) {
        if (!claim.line) {
            fmt::print("{}: no game has it within {} plies\n", title_of_record(*claim.measure, claim.value),
                       claim.searched);
            continue;
        }
        print_proven_game(state, {claim.measure, claim.value, *claim.line},
                          proof.proves(claim) ? "proven the shortest"
                                              : fmt::format("not proven, but no game has fewer than {} plies",
                                                            claim.no_shorter_than()));
    }
    if (const auto& claim = proof.longest)
        print_proven_game(
            state, game_without_promotion(claim->line),
            proof.proves(*claim)
                ? "proven the longest"
                : fmt::format(
                      "not proven: {} of {} positions at the split are done, and no game has more than {} plies",
                      claim->split_done, claim->split_positions, claim->no_longer_than));
    fmt::print("{} positions in {}\n", with_commas(proof.work.positions), cost_text(seconds));
}

void print_estimate(const CostEstimate& estimate) {
    fmt::print(
        "From {} of {} shards, a proof that {} plies are the most takes {}{} of CPU time, for {:.3g} positions.\n"
        "Each shard also takes about {} to set up.\n",
        estimate.sampled, estimate.shards, estimate.line.size(), cost_text(estimate.seconds),
        estimate.seconds_error ? " ± " + cost_text(*estimate.seconds_error) : "", estimate.positions,
        cost_text(estimate.setup_seconds));
}

}  // namespace lasker::cli
