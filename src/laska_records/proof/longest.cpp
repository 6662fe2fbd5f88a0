#include "laska_records/proof/longest.hpp"

#include <atomic>
#include <cmath>
#include <numeric>
#include <set>

#include "base/os/thread_time.hpp"
#include "base/parallel.hpp"
#include "base/progress.hpp"
#include "base/text.hpp"
#include "jobs/shard_set.hpp"
#include "laska_records/best_lines.hpp"
#include "laska_records/proof/certificate.hpp"
#include "laska_records/proof/lasting.hpp"
#include "laska_records/proof/potentials.hpp"
#include "laska_records/proof/split.hpp"

namespace lasker {
namespace {

int split_ply_of(const LongestRequest& request) { return std::min(request.split_ply, int(request.known.size())); }

// In the journal: a finished position of the split, and the longest game so far if that is a new one.
struct LongestRecord {
    u64 root = 0;
    std::vector<u32> moves;

    static void fields(auto& self, auto& field) { field(self.root, self.moves); }
};

// What a whole proof, a shard and an estimate have in common.
struct LongestProof {
    LongestProof(const GameState& state, const LongestRequest& request, const JobOptions& job)
        : deadline(job.stop, request.seconds),
          origin(state),
          best(origin, laska::find_measure("no_promotion_length")),
          split_ply(split_ply_of(request)),
          split(state, split_ply, request.split_file, job),
          potentials(request.fits_potentials ? fit_potentials(origin, int(request.known.size()) + 1, deadline)
                                             : plain_potentials(origin.game.geometry())),
          bound(origin.game.geometry(), potentials) {
        require_no_officer(state);
        best.offer(request.known);
    }

    MoveLine longest() const {
        const LinesByValue lines = best.best();
        return lines.empty() ? MoveLine{} : lines.begin()->second;
    }

    // Memory is slow to touch, and a short game leaves few positions open.
    std::size_t table_bytes(std::size_t memory) const {
        return std::min(memory, std::size_t{4096} << std::min(int(longest().size()) / 4, 19));
    }

    // Afterwards no game through this board is longer than longest().
    void search_from(u128 board, LastingSearch& search) {
        deadline.check();
        const Side side = split_ply % 2 ? opponent(origin.position.side) : origin.position.side;
        laska::Position root = laska::Packer::unpack(board, side);
        std::optional<MoveLine> opening;
        while (const auto rest = search.line_lasting(root, int(longest().size()) + 1 - split_ply)) {
            if (!opening) opening = search.line_between(origin.position, root, split_ply);
            if (!opening) {
                // It was the mirror image that the split stood for.
                root = origin.game.transform(root, 1);
                opening = search.line_between(origin.position, root, split_ply);
                if (!opening) throw InputError("the split holds a position that no game reaches");
                continue;
            }
            MoveLine line = *opening;
            line.insert(line.end(), rest->begin(), rest->end());
            best.offer(line);
        }
    }

    ProofDeadline deadline;
    Origin origin;
    BestLines best;
    int split_ply;
    Split split;
    std::vector<Potential> potentials;
    PlyBound bound;
};

}  // namespace

void require_no_officer(const GameState& state) {
    if (state.measures().at("promotions") > 0)
        throw InputError("no_promotion_length needs a position without officers, buried or not");
}

JobIdentity longest_identity(const GameState& state, const LongestRequest& request) {
    return {{"job", "proof of the longest game without a promotion"},
            {"game", state.info().spec.text()},
            {"position", state.position()},
            {"plies to beat", std::to_string(request.known.size())},
            {"--split-ply", std::to_string(split_ply_of(request))}};
}

LongestResult prove_longest(const GameState& state, const LongestRequest& request, const JobOptions& job) {
    std::set<u64> finished;
    std::set<MoveLine> lines;
    JournalOf<LongestRecord> journal(journal_path(job.work, "longest"),
                                     identity_with(job.shard, longest_identity(state, request)),
                                     [&](const LongestRecord& record) {
                                         finished.insert(record.root);
                                         lines.emplace(record.moves.begin(), record.moves.end());
                                     });
    LongestProof proof(state, request, job);
    for (const MoveLine& line : lines) proof.best.offer(line);
    const std::vector<u128> roots = proof.split.range(job.shard);
    if (!finished.empty() && *finished.rbegin() >= roots.size())
        throw InputError("the checkpoint in {} does not fit this proof", job.work.string());

    BoardTable table(proof.table_bytes(job.memory - 2 * roots.size() * sizeof(u128)));
    std::vector<std::unique_ptr<LastingSearch>> searches(std::size_t(job.threads));
    std::atomic<u64> done = finished.size();
    Progress progress(job.progress, "positions at the split", roots.size(), done);
    ProofWork work;
    try {
        parallel_for(roots.size(), job.threads, [&](u64 root, int thread) {
            if (finished.contains(root)) return;
            auto& search = searches[thread];
            if (!search)
                search = std::make_unique<LastingSearch>(proof.origin.game, proof.bound, table, proof.deadline);
            proof.search_from(roots[root], *search);
            // The line that this root was measured against may come from one that is unfinished, so it is kept too.
            LongestRecord record{root};
            if (const MoveLine longest = proof.longest(); longest.size() > request.known.size())
                record.moves.assign(longest.begin(), longest.end());
            journal.append(record);
            ++done;
            progress.advance();
        });
    } catch (const Interrupted&) {
        work.finished = false;
    }
    for (const auto& search : searches) work.positions += search ? search->positions() : 0;
    const MoveLine line = proof.longest();
    const int bound = proof.bound.longest_from(proof.origin.position);
    if (bound < int(line.size()))
        throw JobError("a game of {} plies exceeds the proof's bound of {}", line.size(), bound);
    return {{line, done == roots.size() ? int(line.size()) : bound, roots.size(), done, proof.potentials}, work};
}

std::string longest_certificate(const GameState& state, const LongestClaim& claim) {
    std::string text =
        fmt::format("{}\ngame {}\nposition {}\nclaim {}\nmoves {}\n", certificate_signature, state.info().spec.text(),
                    state.position(), longest_claim(int(claim.line.size())), join(state.write_line(claim.line)));
    for (const Potential& potential : claim.potentials) {
        text += "potential\n";
        for (const auto& of_square : potential) {
            for (const i32 number : of_square) text += fmt::format("{} ", number);
            text.back() = '\n';
        }
    }
    return text;
}

CostEstimate estimate_longest(const GameState& state, const LongestRequest& request, u64 samples, u64 shards,
                              const JobOptions& job) {
    const Stopwatch setup;
    LongestProof proof(state, request, job);
    CostEstimate estimate{.shards = shards, .setup_seconds = setup.seconds()};

    std::vector<u64> numbers(shards);
    std::iota(numbers.begin(), numbers.end(), 1);
    Random random(job.seed);
    samples = std::min(samples, shards);
    for (u64 drawn = 0; drawn < samples; ++drawn)
        std::swap(numbers[drawn], numbers[drawn + random.below(shards - drawn)]);

    // A shard that was stopped is likely a long one, so only those before the first such are a fair sample.
    std::vector<std::optional<std::pair<double, double>>> costs(samples);
    Progress progress(job.progress, "shards", samples);
    try {
        parallel_for(samples, job.threads, [&](std::size_t sample, int /*thread*/) {
            const std::vector<u128> roots = proof.split.range({numbers[sample], shards});
            const double began = os::thread_seconds();
            BoardTable table(proof.table_bytes(job.memory / std::size_t(job.threads)));
            LastingSearch search(proof.origin.game, proof.bound, table, proof.deadline);
            for (const u128 root : roots) proof.search_from(root, search);
            costs[sample] = {os::thread_seconds() - began, double(search.positions())};
            progress.advance();
        });
    } catch (const Interrupted&) {
        costs.erase(std::ranges::find_if(costs, std::logical_not{}), costs.end());
    }
    if (costs.empty()) throw JobError("no shard was finished, so there is no estimate");

    const auto count = double(estimate.sampled = costs.size());
    double squares = 0;
    for (const auto& cost : costs) {
        estimate.seconds += cost->first * double(shards) / count;
        estimate.positions += cost->second * double(shards) / count;
    }
    for (const auto& cost : costs) squares += std::pow(cost->first * double(shards) - estimate.seconds, 2);
    if (count > 1) estimate.seconds_error = std::sqrt(squares / (count - 1) / count * (1 - count / double(shards)));
    estimate.line = proof.longest();
    return estimate;
}

}  // namespace lasker
