#include "json/learning.hpp"
#include "base/files.hpp"
#include "base/text.hpp"
#include "engine/networks.hpp"
#include "front/cli/job_output.hpp"
#include "front/cli/json_output.hpp"
#include "front/cli/sharded_command.hpp"
#include "games/open.hpp"
#include "learn/scored_game.hpp"
#include "match/match.hpp"

namespace lasker::cli {
namespace {

// The network that --network and --evaluation ask for; none for the hand-written evaluation.
std::optional<Network> chosen_network(const CommonOptions& common, const GameSpec& game) {
    const Evaluation evaluation = common.engine().evaluation;
    if (evaluation == Evaluation::material) throw InputError("learning cannot start from --evaluation material");
    if (evaluation == Evaluation::hand_written) return std::nullopt;
    if (!common.network.empty()) return load_network(common.network);
    if (const Network* network = built_in_network(game)) return *network;
    return std::nullopt;
}

std::unique_ptr<GameState> open_at_start(const CommonOptions& common) {
    if (!common.position.empty() || !common.moves.empty())
        throw InputError("self-play begins at the game's start, so it takes no --position or --moves");
    return common.open();
}

Parameters selfplay_parameters(SelfplayRequest& request) {
    return {
        {"--games", &request.games, "How many games of self-play (default 10,000)", {{1, 4e9}}},
        {"--nodes", &request.nodes, "Positions searched for each move (default 2,000)", {{1, 1e12}}},
        {"--opening-plies", &request.opening_plies, "Random plies at the start, on average (default 12)", {{0, 1000}}},
    };
}

Parameters train_parameters(TrainRequest& request) {
    return {
        {"--epochs", &request.epochs, "Passes over the positions (default 4)", {{1, 1000}}},
        {"--width",
         &request.width,
         "Units in the first layer: 128, 256, 384 or 512",
         {{bank_width, most_banks * bank_width}}},
        {"--rate", &request.rate, "The highest learning rate (default 0.003)", {{1e-6, 0.1}}},
        {"--foresight",
         &request.foresight,
         "0 learns each position's score, 1 the game's result (default 0.85)",
         {{0, 1}}},
    };
}

void print_epoch(const TrainingResult& so_far) {
    if (so_far.epochs.size() == 1)
        fmt::print("{} positions and {} held out; scores predict results best at a scale of {:.0f}\n",
                   with_commas(so_far.positions), with_commas(so_far.held_out_positions), so_far.fitted_scale);
    fmt::print("epoch {}: training loss {:.5f}, held-out loss {:.5f}\n", so_far.epochs.size(),
               so_far.epochs.back().training, so_far.epochs.back().held_out);
    std::fflush(stdout);
}

class Selfplay final : public ShardedCommand {
    CommandText text() const override {
        return {"selfplay", "Play games against itself and keep their positions for training",
                "lasker selfplay --games 20000 --out laska.selfplay"};
    }

    Parameters parameters() override {
        Parameters parameters = selfplay_parameters(request_);
        parameters.push_back({"--out", &out_, "The file to fill; the same command run again resumes", {}, true});
        return parameters;
    }

    int run_whole(const CommonOptions& common) override {
        print(selfplay(*prepare(common), request_, common.job()).totals, out_, common.json);
        return 0;
    }

    ShardPart run_shard(const CommonOptions& common) override {
        const auto state = prepare(common);
        const JobOptions job = common.job();
        const SelfplayResult result = selfplay(*state, request_, job);
        return {selfplay_shard_identity(state->info().spec, request_, job.seed),
                selfplay_shard_json({result.totals, absolute(request_.file)}), !result.interrupted};
    }

    bool merges_into_file() const override { return true; }

    int merge(const Merging& shards) override {
        if (shards.out == "-") throw InputError("--out must name a file");
        std::vector<SelfplayShard> parts;
        for (std::size_t shard = 0; shard < shards.parts.size(); ++shard) {
            std::filesystem::path& file = parts.emplace_back(read_selfplay_shard(shards.parts[shard])).file;
            // Games that were brought from another machine lie beside their shard's output.
            if (std::error_code absent; !exists(file, absent))
                file = shards.files[shard].parent_path() / file.filename();
        }
        print(merge_selfplay(shards.job, parts, shards.out), shards.out.empty() ? "The set of shards" : shards.out,
              shards.json);
        return 0;
    }

    std::unique_ptr<GameState> prepare(const CommonOptions& common) {
        auto state = open_at_start(common);
        network_ = chosen_network(common, state->info().spec);
        if (out_ == "-" || out_.empty()) throw InputError("--out must name a file, so that self-play can resume");
        request_.file = out_;
        request_.network = network_ ? &*network_ : nullptr;
        request_.tuning = common.tuning;
        catch_interrupts();
        return state;
    }

    static void print(const SelfplayTotals& totals, std::string_view holder, bool json) {
        if (json) return print_json(selfplay_json(totals));
        fmt::print("{} holds {} games with {} positions: White won {}, Black {}, and {} were drawn\n", holder,
                   with_commas(totals.games), with_commas(totals.positions), with_commas(totals.white_wins),
                   with_commas(totals.black_wins), with_commas(totals.draws));
    }

    std::optional<Network> network_;
    SelfplayRequest request_;
    std::string out_;
};

class Train final : public Command {
    CommandText text() const override {
        return {"train", "Fit a network to games of self-play", "lasker train laska.selfplay --out laska.network"};
    }

    Parameters parameters() override {
        Parameters parameters = train_parameters(request_);
        parameters.push_back({"FILE", &files_, "Files written by selfplay", {}, true});
        parameters.push_back({"--out", &out_, "The network file to write", {}, true});
        parameters.push_back({"--from", &from_, "Start from this network, not from random weights"});
        return parameters;
    }

    int run(const CommonOptions& common) override {
        const GameSpec named = common.spec();
        const auto state = open_game(named == GameSpec{} ? game_of_selfplay(files_.front()) : named);
        const auto start = from_.empty() ? std::nullopt : std::optional(load_network(from_));
        request_.files.assign(files_.begin(), files_.end());
        request_.start = start ? &*start : nullptr;
        WholeFile out(out_);
        catch_interrupts();
        const TrainingResult trained = train(*state, request_, common.job(), common.json ? nullptr : print_epoch);
        out.write(trained.network.to_bytes());
        out.commit();
        if (common.json) print_json(training_json(trained));
        return 0;
    }

    TrainRequest request_;
    std::vector<std::string> files_;
    std::string out_;
    std::string from_;
};

class Learn final : public Command {
    CommandText text() const override {
        return {"learn", "Raise generations of networks: play, train, test, keep or drop",
                "lasker learn --generations 4 --games 20000 --work learning --out laska.network"};
    }

    Parameters parameters() override {
        Parameters parameters{
            {"--generations", &plan_.generations, "How many in all; a greater number goes on (default 4)", {{1, 1e4}}},
            {"--window", &plan_.window, "Train on the games of this many generations (default 4)", {{1, 1e4}}},
            {"--sprt", &sprt_, "ELO0,ELO1 of the test against the best so far (default 0,20)"},
            {"--test-nodes", &plan_.test_nodes, "Positions for each move of the test (default 4,000)", {{1, 1e12}}},
            {"--test-games", &plan_.most_test_games, "The test's most games (default 2,000)", {{2, match::most_games}}},
            {"--out", &out_, "Where the best network goes", {}, true},
        };
        for (const Parameters& more : {selfplay_parameters(plan_.selfplay), train_parameters(plan_.training)})
            parameters.insert(parameters.end(), more.begin(), more.end());
        return parameters;
    }

    int run(const CommonOptions& common) override {
        if (common.work.empty()) throw InputError("learn needs --work DIR, for its games and networks");
        if (!sprt_.empty()) plan_.sprt = match::read_sprt(sprt_);
        const auto state = open_at_start(common);
        WholeFile out(out_);
        catch_interrupts();
        plan_.selfplay.tuning = common.tuning;
        const LearningResult result = learn(*state, plan_, chosen_network(common, state->info().spec), common.job(),
                                            [&](const LearningResult& so_far) {
                                                if (!common.json) print_generation(so_far);
                                            });
        if (common.json) print_json(learning_json(result));
        if (!result.best) throw JobError("no network has beaten the hand-written evaluation yet, so none was written");
        out.write(result.best->to_bytes());
        commit_output(out, out_, extent_of(result.interrupted, true));
        return 0;
    }

    void print_generation(const LearningResult& so_far) const {
        const Generation& generation = so_far.generations.back();
        fmt::print("generation {}: {} positions, training loss {:.5f}, held-out loss {:.5f}; {}; {}\n",
                   so_far.generations.size(), with_commas(generation.positions), generation.loss.training,
                   generation.loss.held_out, match::summary(generation.score, plan_.sprt),
                   generation.kept ? "kept" : "dropped");
        std::fflush(stdout);
    }

    LearningPlan plan_;
    std::string sprt_;
    std::string out_;
};

const Registration<Learn> learn_registration;
const Registration<Selfplay> selfplay_registration;
const Registration<Train> train_registration;

}  // namespace
}  // namespace lasker::cli
