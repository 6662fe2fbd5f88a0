#include "learn/train.hpp"

#include <cmath>
#include <numbers>
#include <numeric>

#include "base/parallel.hpp"
#include "base/progress.hpp"
#include "base/random.hpp"
#include "games/list.hpp"
#include "jobs/earlier_identity.hpp"
#include "learn/model.hpp"
#include "learn/network_entry.hpp"
#include "learn/targets.hpp"
#include "network/inference.hpp"
#include "search/score.hpp"

namespace lasker {
namespace {

// The state of training after an epoch.
struct EpochCheckpoint {
    EpochLoss loss;
    std::string model;

    static void fields(auto& self, auto& field) {
        field(self.loss);
        field.rest(self.model);
    }
};

// The quiet positions of some games of self-play, with their targets.
template <Learnable G>
class TrainingSet {
public:
    static constexpr std::size_t bytes_a_position = sizeof(typename G::Position) + sizeof(float) + sizeof(u32);

    TrainingSet(const G& game, std::size_t capacity) : game_(game), capacity_(capacity) {
        positions_.reserve(capacity);
        targets_.reserve(capacity);
    }

    std::size_t size() const { return targets_.size(); }
    u64 fingerprint() const { return fingerprint_; }

    void add(const ScoredGame& scored, const std::vector<float>& targets) {
        auto position = game_.start();
        typename G::Moves moves;
        for (std::size_t ply = 0; ply < scored.plies.size() && size() < capacity_; ++ply) {
            const MoveId move = scored.plies[ply].move;
            game_.moves(position, moves);
            if (move >= moves.size()) throw InputError("game {} of self-play has an illegal move", scored.number);
            if (scored.plies[ply].was_searched() && !game_.is_forced(position)) {
                positions_.push_back(position);
                targets_.push_back(targets[ply]);
                fingerprint_ = scramble(fingerprint_ + game_.hash(position)) + u16(scored.plies[ply].score);
            }
            position = game_.play(position, moves[move]);
        }
    }

    // Each position is shown in one of its symmetric forms, chosen by the salt.
    void fill(Examples& examples, std::span<const u32> chosen, u64 salt) const {
        examples.features.resize(chosen.size() * G::most_features);
        examples.ends.clear();
        examples.targets.clear();
        for (const u32 index : chosen) {
            __builtin_prefetch(&positions_[index]);
            __builtin_prefetch(&positions_[index].side);
            examples.targets.push_back(targets_[index]);
        }
        u16* end = examples.features.data();
        for (const u32 index : chosen) {
            const auto position =
                game_.transform(positions_[index], int(scale_to(scramble(salt + index), game_.symmetry_count())));
            end = write_inputs(game_, position, end);
            examples.ends.push_back(u32(end - examples.features.data()));
        }
    }

private:
    const G& game_;
    std::size_t capacity_;
    u64 fingerprint_ = 0;  // of the positions and their scores
    std::vector<typename G::Position> positions_;
    std::vector<float> targets_;
};

template <Learnable G>
FeatureLayout feature_layout(const G& game, int width) {
    FeatureLayout layout{game.feature_kinds(), game.feature_squares(), pattern_inputs(game), {}, width};
    if constexpr (GroupsFeatures<G>) layout.families = game.feature_families();
    return layout;
}

// Gradient descent in batches. An epoch's order and symmetries come from the seed and the epoch's number alone, and the
// model's state includes its optimiser's, so a resumed run ends in the same bytes as one that was never stopped. Whole
// games are held out, since the positions of one game are too alike to test each other.
template <Learnable G>
class Trainer {
public:
    Trainer(const G& game, const GameSpec& spec, const TrainRequest& request, const JobOptions& job)
        : spec_(spec),
          request_(request),
          job_(job),
          training_(game, capacity() - capacity() / held_out_share),
          held_out_(game, capacity() / held_out_share),
          model_(feature_layout(game, trained_width(request.width, request.start)), job.threads, job.seed) {
        if (request.start) {
            // A network of a like variant on the same board is a good start too.
            require_inputs(*request.start, game, spec);
            model_.start_from(*request.start);
        }
        for (std::size_t file = request.files.size(); file-- > 0;) load(request.files[file], game.start().side);
        trained_.positions = training_.size();
        trained_.held_out_positions = held_out_.size();
        if (training_.size() == 0 || held_out_.size() == 0) throw InputError("there are too few games to train on");
    }

    TrainingResult run(const std::function<void(const TrainingResult&)>& after_epoch) {
        const std::filesystem::path path = journal_path(job_.work, "train");
        const JobIdentity this_job =
            with_added_entry(identity(path), path, "set of games", fmt::format("{:016x}", training_.fingerprint()));
        JournalOf<EpochCheckpoint> journal(path, this_job, [&](const EpochCheckpoint& checkpoint) {
            trained_.epochs.push_back(checkpoint.loss);
            model_.restore(checkpoint.model);
        });
        while (trained_.epochs.size() < std::size_t(request_.epochs)) {
            const double training = train_one_epoch();
            const EpochLoss loss{training, held_out_loss()};
            trained_.epochs.push_back(loss);
            journal.append({loss, model_.state()});
            if (after_epoch) after_epoch(trained_);
        }
        // Keeping the scale keeps the scores of one generation comparable with the next's.
        const int scale = request_.start ? request_.start->score_scale : int(std::lround(trained_.fitted_scale));
        trained_.network = model_.quantised(spec_, scale);
        return trained_;
    }

private:
    static constexpr u32 held_out_share = 32;
    static constexpr std::size_t batch = 8192;
    static constexpr std::size_t cached_batch = 256;

    // A file holds at most one position in four bytes.
    std::size_t capacity() const {
        std::size_t most = 0;
        std::error_code reported_on_reading;
        for (const auto& file : request_.files)
            most += std::min<u64>(file_size(file, reported_on_reading), 1ULL << 40) / 4;
        return std::min({2 * most, job_.memory / TrainingSet<G>::bytes_a_position, std::size_t{1} << 32});
    }

    void load(const std::filesystem::path& file, Side first) {
        const auto games = read_selfplay(file, spec_);
        const double scale = fit_score_scale(games, first);
        if (trained_.fitted_scale == 0) trained_.fitted_scale = scale;
        for (const ScoredGame& scored : games) {
            auto& set = scored.number % held_out_share == 0 ? held_out_ : training_;
            set.add(scored, training_targets(scored, first, scale, request_.foresight));
        }
    }

    JobIdentity identity(const std::filesystem::path& journal) const {
        return {{"job", "train"},
                {"game", spec_.text()},
                {"positions", fmt::format("{} and {} held out", training_.size(), held_out_.size())},
                {"epochs", std::to_string(request_.epochs)},
                {"rate", fmt::format("{}", request_.rate)},
                {"foresight", fmt::format("{}", request_.foresight)},
                {"seed", std::to_string(job_.seed)},
                {"start", network_entry(request_.start, journal, "start")}};
    }

    // The summed loss of the chosen positions. Each thread takes a fixed part, so that a run can be repeated exactly.
    double pass(const TrainingSet<G>& set, std::span<const u32> chosen, u64 salt,
                double (Model::*action)(const Examples&, int)) {
        std::vector<double> losses(job_.threads);
        on_each_thread(job_.threads, [&](int thread) {
            Examples examples;
            for (std::size_t first = thread * cached_batch; first < chosen.size();
                 first += job_.threads * cached_batch) {
                set.fill(examples, chosen.subspan(first, std::min(cached_batch, chosen.size() - first)), salt);
                losses[thread] += (model_.*action)(examples, thread);
            }
        });
        return std::reduce(losses.begin(), losses.end());
    }

    static std::vector<u32> all_of(const TrainingSet<G>& set) {
        std::vector<u32> indices(set.size());
        std::iota(indices.begin(), indices.end(), 0);
        return indices;
    }

    double train_one_epoch() {
        const std::size_t epoch = trained_.epochs.size();
        Random random(scramble(job_.seed) + epoch);
        std::vector<u32> order = all_of(training_);
        for (std::size_t last = order.size(); last > 1; --last) std::swap(order[last - 1], order[random.below(last)]);

        Progress progress(job_.progress, "positions", request_.epochs * order.size(), epoch * order.size());
        double total = 0;
        for (std::size_t first = 0; first < order.size(); first += batch) {
            job_.stop.throw_if_requested("with --work training resumes at the last whole epoch");
            const auto chosen = std::span(order).subspan(first, std::min(batch, order.size() - first));
            total += pass(training_, chosen, random.next(), &Model::add_gradient);
            const double done =
                (double(epoch) + (double(first) + double(chosen.size()) / 2) / double(order.size())) / request_.epochs;
            const double warmth = std::min(1.0, 50 * done);
            model_.step(float(request_.rate * warmth * (1 + std::cos(std::numbers::pi * done)) / 2), chosen.size());
            progress.advance(chosen.size());
        }
        return total / double(order.size());
    }

    double held_out_loss() { return pass(held_out_, all_of(held_out_), 0, &Model::loss) / double(held_out_.size()); }

    const GameSpec& spec_;
    const TrainRequest& request_;
    const JobOptions& job_;
    TrainingSet<G> training_;
    TrainingSet<G> held_out_;
    Model model_;
    TrainingResult trained_;
};

}  // namespace

int trained_width(int wanted, const Network* start) {
    const int least = start ? start->layers.width() : bank_width;
    if (wanted % bank_width != 0 || wanted > most_banks * bank_width)
        throw InputError("--width takes a multiple of {}, up to {}", bank_width, most_banks * bank_width);
    if (wanted != 0 && wanted < least)
        throw InputError("--width is {}, but the network to start from has {} units, and can only be widened", wanted,
                         least);
    return std::max(wanted, least);
}

TrainingResult train(const GameState& state, const TrainRequest& request, const JobOptions& job,
                     const std::function<void(const TrainingResult&)>& after_epoch) {
    TrainingResult trained;
    visit(state, [&]<class Typed>(const Typed& typed) {
        if constexpr (Learnable<typename Typed::Rules>)
            trained = Trainer(typed.rules(), state.info().spec, request, job).run(after_epoch);
        else
            throw InputError("there are no networks for {}", state.info().spec.text());
    });
    return trained;
}

}  // namespace lasker
