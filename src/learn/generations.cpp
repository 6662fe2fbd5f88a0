#include "learn/generations.hpp"

#include "base/files.hpp"
#include "engine/local_player.hpp"
#include "jobs/journal.hpp"
#include "learn/network_entry.hpp"
#include "match/match.hpp"

namespace lasker {
namespace {

class Learner {
public:
    Learner(const GameState& state, const LearningPlan& plan, std::optional<Network> start, const JobOptions& job)
        : result_{.best = std::move(start)}, state_(state), plan_(plan), job_(job) {}

    LearningResult run(const std::function<void(const LearningResult&)>& observer) {
        const auto conclude = [&](const Generation& generation) {
            if (generation.kept) result_.best = load_network(file_of(current(), "network"));
            result_.generations.push_back(generation);
            if (observer) observer(result_);
        };
        const std::filesystem::path path = journal_path(job_.work, "learn");
        const JobIdentity identity{{"job", "learn"},
                                   {"game", state_.info().spec.text()},
                                   {"seed", std::to_string(job_.seed)},
                                   {"start", network_entry(result_.best ? &*result_.best : nullptr, path, "start")}};
        JournalOf<Generation> journal(path, identity, conclude);
        while (current() <= plan_.generations) {
            const auto generation = raise_generation();
            if (!generation) break;
            journal.append(*generation);
            remove_all(file_of(current(), "work"));
            conclude(*generation);
        }
        result_.interrupted = current() <= plan_.generations;
        return result_;
    }

private:
    // The number of the generation being raised, from 1.
    int current() const { return int(result_.generations.size()) + 1; }

    std::filesystem::path file_of(int number, std::string_view kind) const {
        return job_.work / fmt::format("{}.{}", number, kind);
    }

    std::optional<Generation> raise_generation() {
        JobOptions job = job_;
        job.work = file_of(current(), "work");
        job.seed = scramble(job_.seed) + u64(current());

        SelfplayRequest games = plan_.selfplay;
        games.file = file_of(current(), "selfplay");
        games.network = result_.best ? &*result_.best : nullptr;
        TrainRequest training = plan_.training;
        training.start = games.network;
        training.width = trained_width(training.width, training.start);  // refused now, not after the games
        if (selfplay(state_, games, job).interrupted) return std::nullopt;

        for (int number = std::max(1, current() - plan_.window + 1); number <= current(); ++number)
            training.files.push_back(file_of(number, "selfplay"));
        TrainingResult trained;
        try {
            trained = train(state_, training, job);
        } catch (const Interrupted&) {
            return std::nullopt;
        }
        write_file(file_of(current(), "network"), trained.network.to_bytes());

        const match::MatchResult result = test(trained.network, job);
        if (result.interrupted) return std::nullopt;
        const bool kept = result.decision == match::SprtDecision::undecided
                              ? result.score.wins > result.score.losses
                              : result.decision == match::SprtDecision::accepted;
        return Generation{trained.positions, trained.epochs.back(), result.score, kept};
    }

    match::Entrant entrant(const Network* network, const std::filesystem::path& file) const {
        EngineOptions options{
            .table_bytes = 4 * mebibyte, .evaluation = Evaluation::hand_written, .tuning = plan_.selfplay.tuning};
        if (network) {
            write_file(file, network->to_bytes());
            options.evaluation = Evaluation::learned;
            options.network = file;
        }
        const std::string name = network ? network->fingerprint() : "hand-written";
        return {
            [=](StopToken) { return std::make_unique<LocalPlayer>(name, options); }, {.nodes = plan_.test_nodes}, name};
    }

    match::MatchResult test(const Network& candidate, const JobOptions& job) const {
        constexpr int opening_plies = 8;
        const match::MatchPlan plan{
            .entrants = {entrant(&candidate, job.work / "candidate.network"),
                         entrant(result_.best ? &*result_.best : nullptr, job.work / "best.network")},
            .games = plan_.most_test_games,
            .sprt = plan_.sprt};
        return play_match(plan, match::Openings::random(state_, opening_plies, (plan.games + 1) / 2, job.seed), job);
    }

    LearningResult result_;
    const GameState& state_;
    const LearningPlan& plan_;
    const JobOptions& job_;
};

}  // namespace

LearningResult learn(const GameState& state, const LearningPlan& plan, std::optional<Network> start,
                     const JobOptions& job, const std::function<void(const LearningResult&)>& observer) {
    return Learner(state, plan, std::move(start), job).run(observer);
}

}  // namespace lasker
