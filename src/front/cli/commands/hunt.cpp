#include "base/files.hpp"
#include "base/stopwatch.hpp"
#include "base/text.hpp"
#include "front/cli/hunt_report.hpp"
#include "front/cli/job_output.hpp"
#include "front/cli/json_output.hpp"
#include "front/cli/record_games.hpp"
#include "front/cli/sharded_command.hpp"
#include "games/open.hpp"
#include "jobs/shard_set.hpp"
#include "json/game_records.hpp"

namespace lasker::cli {
namespace {

class Hunt final : public ShardedCommand {
    static constexpr double usual_seconds = 30;

    CommandText text() const override {
        return {"hunt", "Look for record games of Laska, or prove that there are no better",
                "lasker hunt tower_height 15 --time 10"};
    }

    Parameters parameters() override {
        std::vector<std::string> names;
        for (const laska::Measure& measure : laska::record_measures()) names.emplace_back(measure.name);
        return {
            {"MEASURE", &measure_name_, "One of: " + join(names, ", ")},
            {"VALUE", &value_, "The exact value. Without one, as high as it can go; with --prove, every known value"},
            {"--all", &all_, "Every unproven record; with --prove, every shortest game"},
            {"--time", &seconds_, "Seconds for each measure. Default: 30, and no limit for a proof", {{0, 1e9}}},
            {"--nodes", &nodes_, "Stop each thread after so many positions; with one thread, the hunt is repeatable"},
            {"--from", &from_, "Search on from every prefix of the games in this file"},
            {"--out", &out_, "Write the best games to this game file"},
            {"--prove", &proves_, "Search exhaustively for a better game"},
            {"--plies", &plies_, "Prove only records of at most this length; for a VALUE, search this far", {{0, 250}}},
            {"--split-ply",
             &split_ply_,
             "For no_promotion_length: divide the proof at this ply. Default: 8",
             {{0, 60}}},
            {"--split-file", &split_file_, "Keep that ply's positions here, for all the shards"},
            {"--proof", &certificate_, "Write that proof's certificate to this file, for `verify`"},
            {"--estimate",
             &samples_,
             "Run this many random shards of that proof, and give the total cost",
             {{1, most_shards}}},
            {"--shards", &shards_, "The number of shards that --estimate is for. Default: 100", {{1, most_shards}}},
        };
    }

    HuntTarget open_target(const GameState& state, const CommonOptions& common) {
        proves_ |= samples_.has_value();
        if (all_ == !measure_name_.empty())
            throw InputError("give a MEASURE or --all; `lasker hunt --help` lists the measures");
        if (plies_ && !proves_) throw InputError("--plies goes with --prove");
        if (nodes_ && proves_) throw InputError("--nodes limits a hunt; limit a proof by --time or --plies");
        if (!common.work.empty() && !proves_)
            throw InputError("--work is for proofs; keep a hunt by --out, and go on by --from");
        if (shards_ && !samples_) throw InputError("--shards goes with --estimate; one shard is run by --shard I/N");
        if (out_ == "-") throw InputError("--out needs a file name, since the results go to standard output");
        const laska::Measure* measure = all_ ? nullptr : &laska::find_measure(measure_name_);
        [[maybe_unused]] const Origin refuses_other_games(state);

        std::vector<MoveLine> lines;
        if (!from_.empty()) {
            LineFile file = read_line_file(from_, state, common);
            if (file.status != 0) throw InputError("mend or remove those games of {} first", printable(from_));
            for (CreditedLine& game : file.games) lines.push_back(std::move(game.line));
        }
        HuntTarget target(state, RecordTable::with_own(own_records_file()), measure, value_, std::move(lines));
        const bool proves_longest = proves_ && target.seeks_longest();
        if (!proves_longest && (split_ply_ || samples_ || !split_file_.empty()))
            throw InputError("--split-ply, --split-file and --estimate go with no_promotion_length --prove");
        if (!certificate_.empty() && (!proves_longest || samples_ || !common.shard.empty()))
            throw InputError("--proof goes with no_promotion_length --prove, and not with --estimate or --shard");
        if (certificate_ == "-") throw InputError("--proof needs a file name, since the results go to standard output");
        if (proves_longest && plies_) throw InputError("--plies is for proofs of shortest games");
        catch_interrupts();
        return target;
    }

    RecordProofRequest proof_request() const { return {seconds_, plies_, split_ply_, split_file_}; }

    int run_whole(const CommonOptions& common) override {
        const auto state = common.open();
        const HuntTarget target = open_target(*state, common);
        std::optional<WholeFile> out;
        if (!out_.empty()) out.emplace(out_);

        const std::vector<RecordGame> games = samples_  ? estimate(*state, target, common)
                                              : proves_ ? prove(*state, target, common)
                                                        : search(*state, target, common);
        if (!out || games.empty()) return 0;
        out->write(line_file_text(out_, *state, games));
        commit_output(*out, out_, extent_of(common.stop().requested(), true));
        return 0;
    }

    ShardPart run_shard(const CommonOptions& common) override {
        if (!proves_ || samples_ || !out_.empty())
            throw InputError("--shard goes with --prove, and not with --estimate or --out");
        const auto state = common.open();
        const HuntTarget target = open_target(*state, common);
        const RecordProof proof = target.prove(proof_request(), common.job());
        return {target.proof_identity(proof_request()), record_proof_part_json(*state, proof), proof.work.finished};
    }

    int merge(const Merging& shards) override {
        JobIdentity job = shards.job;
        const auto state = open_game(read_spec(job["game"]), job["position"]);
        std::vector<RecordProof> parts;
        parts.reserve(shards.parts.size());
        for (const Json& part : shards.parts) parts.push_back(read_record_proof_part(*state, part));
        report(*state, merge_proofs(Origin(*state), parts), shards.seconds, shards.json);
        return 0;
    }

    static void report(const GameState& state, const RecordProof& proof, double seconds, bool json) {
        json ? print_json(record_proof_json(state, proof, seconds)) : print_record_proof(state, proof, seconds);
    }

    // These three print their result, and return its games.

    std::vector<RecordGame> estimate(const GameState& state, const HuntTarget& target,
                                     const CommonOptions& common) const {
        const CostEstimate cost = target.estimate(proof_request(), *samples_, shards_.value_or(100), common.job());
        common.json ? print_json(estimate_json(state, cost)) : print_estimate(cost);
        return {game_without_promotion(cost.line)};
    }

    std::vector<RecordGame> prove(const GameState& state, const HuntTarget& target, const CommonOptions& common) const {
        std::optional<WholeFile> certificate;
        if (!certificate_.empty()) certificate.emplace(certificate_);
        const Stopwatch watch;
        const RecordProof proof = target.prove(proof_request(), common.job());
        const bool certifies = certificate && proof.proves(*proof.longest);
        if (certifies) {
            certificate->write(longest_certificate(state, *proof.longest));
            certificate->commit();
        }
        report(state, proof, watch.seconds(), common.json);
        if (certificate && !certifies)
            fmt::print(stderr, "lasker: no certificate was written, as the proof is unfinished\n");
        return proof.games();
    }

    std::vector<RecordGame> search(const GameState& state, const HuntTarget& target,
                                   const CommonOptions& common) const {
        const double seconds = seconds_.value_or(nodes_ ? 1e9 : usual_seconds);
        const Stopwatch watch;
        auto games = target.hunt(seconds, nodes_, common.job(), [&](const RecordGame& game) {
            if (common.json) return;
            fmt::print("{:7.1f} s  {}: {}\n", watch.seconds(), describe_hunted(target, game),
                       join(state.write_line(game.line)));
            std::fflush(stdout);
        });
        if (common.json)
            print_json(hunt_json(state, target.measure(), value_, games, watch.seconds()));
        else
            print_hunt(state, target, games);
        return games;
    }

    std::string measure_name_;
    std::optional<int> value_;
    bool all_ = false;
    bool proves_ = false;
    std::optional<double> seconds_;
    std::optional<u64> nodes_;
    std::string from_;
    std::string out_;
    std::optional<int> plies_;
    std::optional<int> split_ply_;
    std::string split_file_;
    std::string certificate_;
    std::optional<u64> samples_;
    std::optional<u64> shards_;
};

const Registration<Hunt> hunt_registration;

}  // namespace
}  // namespace lasker::cli
