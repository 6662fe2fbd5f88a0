#include "coach/puzzle_miner.hpp"

#include <algorithm>
#include <array>
#include <map>
#include <set>

#include "base/parallel.hpp"
#include "base/progress.hpp"
#include "base/text.hpp"
#include "coach/combination.hpp"
#include "coach/winning_chance.hpp"
#include "jobs/earlier_identity.hpp"

namespace lasker {
namespace {

// By ply.
using GamePuzzles = std::map<std::size_t, Puzzle>;

// Ever longer searches ask for ever clearer winning chances. At the last, a solver who plays another move must seem to
// have thrown the win away, and not only put it off past what the proof can see.
struct Sieve {
    u64 effort;
    double least_with_best;
    double most_with_others;
};
constexpr std::array<Sieve, 3> sieves{{{1, 0.8, 0.85}, {8, 0.95, 0.8}, {64, 1, 0.75}}};
constexpr double least_difference = 0.15;

constexpr std::size_t memory_for_a_miner = 8 * mebibyte;

u64 fingerprint_of(const GameState& game) {
    const auto state = game.clone();
    u64 fingerprint = state->hash();
    for (const char letter : game.info().spec.text()) fingerprint = scramble(fingerprint + u8(letter));
    while (!state->played().empty()) {
        state->undo();
        fingerprint = scramble(fingerprint) + state->hash();
    }
    return fingerprint;
}

EngineOptions small_engine(EngineOptions options) {
    options.threads = 1;
    options.table_bytes = mebibyte / 4;
    return options;
}

class WinFinder {
public:
    WinFinder(const PuzzleRequest& request, StopToken stop)
        : request_(request), stop_(stop), engine_(small_engine(request.engine)) {}

    // From the end backwards, so that the engine's table brings a win that it has seen into view earlier.
    GamePuzzles find(const GameState& game) {
        engine_.forget();
        GamePuzzles puzzles;
        const auto copy = game.clone();
        for (GameState& state = *copy;; state.undo()) {
            if (const auto plies = promising_win(state)) {
                PuzzleLimits limits = request_.limits;
                limits.longest = std::min(limits.longest, *plies);
                if (auto puzzle = prove_puzzle(state, limits, stop_))
                    puzzles.emplace(state.played().size(), std::move(*puzzle));
            }
            if (state.played().empty() || stop_.requested()) return puzzles;
        }
    }

private:
    // The length of a forced win, if the engine sees one and thinks little of every other move.
    std::optional<int> promising_win(const GameState& state) {
        if (state.move_count() < 2 || state.end()) return std::nullopt;
        SearchLine best;
        for (const Sieve& sieve : sieves) {
            SearchRequest request{
                .nodes = sieve.effort * request_.scan_nodes, .win_plies = request_.limits.longest, .stop = stop_};
            best = engine_.search(state, request).lines.front();
            const double chance = winning_chance(state.info(), best.score);
            if (chance < sieve.least_with_best) return std::nullopt;
            if (is_win(best.score) && plies_to_end(best.score) < request_.limits.shortest) return std::nullopt;

            request.win_plies = most_search_plies;
            for (MoveId move = 0; move < state.move_count(); ++move)
                if (move != best.moves.front()) request.only_moves.push_back(move);
            const double otherwise = winning_chance(state.info(), engine_.search(state, request).lines.front().score);
            if (otherwise > sieve.most_with_others || chance - otherwise < least_difference) return std::nullopt;
        }
        if (!is_win(best.score)) return std::nullopt;
        return plies_to_end(best.score);
    }

    PuzzleRequest request_;
    StopToken stop_;
    Engine engine_;
};

// A game that is done, and the plies of its puzzles. Proving those again takes little time.
struct MinedGame {
    u64 fingerprint = 0;
    std::set<u64> plies;

    // As numbers in decimal, between spaces.
    std::string to_bytes() const {
        std::string record = std::to_string(fingerprint);
        for (const u64 ply : plies) record += fmt::format(" {}", ply);
        return record;
    }
    static MinedGame from_bytes(std::string_view record) {
        std::vector<u64> numbers;
        for (const std::string_view word : split(record, ' ')) {
            const auto number = parse_number<u64>(word);
            if (!number) throw InputError("the checkpoint is damaged: {} is not a number", excerpt(word));
            numbers.push_back(*number);
        }
        return {numbers.at(0), {numbers.begin() + 1, numbers.end()}};
    }
};

// With the entries that both kinds depend on.
JobIdentity mining_identity(JobIdentity own, const PuzzleRequest& request, const std::filesystem::path& journal) {
    const EngineOptions& engine = request.engine;
    own.insert({{"shortest", std::to_string(request.limits.shortest)},
                {"longest", std::to_string(request.limits.longest)},
                {"evaluation", fmt::format("{} {}", int(engine.evaluation), printable(engine.network))},
                {"nodes", std::to_string(request.scan_nodes)}});
    return with_added_entry(std::move(own), journal, "tuning", printable(join(engine.tuning)));
}

class WinJournal {
public:
    WinJournal(const std::filesystem::path& path, const PuzzleRequest& request, StopToken stop)
        : limits_(request.limits),
          stop_(stop),
          journal_(path,
                   mining_identity({{"job", "puzzles"}, {"proof nodes", std::to_string(request.limits.proof_nodes)}},
                                   request, path),
                   [&](const MinedGame& game) { done_[game.fingerprint] = game.plies; }) {}

    std::optional<GamePuzzles> recall(u64 fingerprint, const GameState& game) const {
        const auto done = done_.find(fingerprint);
        if (done == done_.end()) return std::nullopt;
        GamePuzzles puzzles;
        const auto copy = game.clone();
        for (GameState& state = *copy; !done->second.empty(); state.undo()) {
            if (done->second.contains(state.played().size()))
                if (auto puzzle = prove_puzzle(state, limits_, stop_))
                    puzzles.emplace(state.played().size(), std::move(*puzzle));
            if (state.played().empty()) break;
        }
        return puzzles;
    }

    void keep(u64 fingerprint, const GamePuzzles& puzzles) {
        MinedGame game{fingerprint};
        for (const auto& [ply, puzzle] : puzzles) game.plies.insert(ply);
        journal_.append(game);
    }

private:
    PuzzleLimits limits_;
    StopToken stop_;
    std::map<u64, std::set<u64>> done_;
    JournalOf<MinedGame> journal_;
};

// A game that is done, with its combinations.
struct CombinedGame {
    u64 fingerprint = 0;
    std::vector<Combination> combinations;

    static void fields(auto& self, auto& field) { field(self.fingerprint, self.combinations); }
};

// The checkpoints of a run, one for each kind that is wanted.
struct MiningJournals {
    MiningJournals(const PuzzleRequest& request, const JobOptions& job) {
        if (request.wants(PuzzleKind::win)) wins.emplace(journal_path(job.work, "puzzles"), request, job.stop);
        if (!request.wants(PuzzleKind::combination)) return;
        const std::filesystem::path path = journal_path(job.work, "combinations");
        combinations.emplace(
            path, mining_identity({{"job", "combinations"}, {"traps", std::to_string(request.traps)}}, request, path),
            [&](CombinedGame game) { combined[game.fingerprint] = std::move(game.combinations); });
    }

    std::optional<WinJournal> wins;
    std::map<u64, std::vector<Combination>> combined;
    std::optional<JournalOf<CombinedGame>> combinations;
};

// One thread's work on whole games.
class GameMiner {
public:
    GameMiner(const PuzzleRequest& request, MiningJournals& journals, StopToken stop)
        : journals_(journals),
          most_traps_(std::size_t(request.traps)),
          stop_(stop),
          wins_(request, stop),
          combinations_(small_engine(request.engine), request.limits, request.scan_nodes, stop) {}

    // In the order of the game. Where a position is both, the win comes first.
    std::vector<MinedPuzzle> mine(const SourceGame& source) {
        const GameState& game = *source.last;
        const u64 fingerprint = fingerprint_of(game);
        std::vector<MinedPuzzle> mined;
        const auto add = [&](Puzzle puzzle, std::size_t ply, std::vector<std::string> trap) {
            const PuzzleOrigin origin = !trap.empty()                                   ? PuzzleOrigin::trap
                                        : ply == game.played().size()                   ? PuzzleOrigin::last
                                        : game.played()[ply] == puzzle.solution[0].move ? PuzzleOrigin::played
                                                                                        : PuzzleOrigin::missed;
            mined.push_back({std::move(puzzle), 0, source.number, ply, origin, std::move(trap)});
        };
        for (auto& [ply, puzzle] : wins_in(game, fingerprint)) add(std::move(puzzle), ply, {});
        for (const Combination& combination : combinations_in(game, fingerprint)) {
            const auto state = game.clone();
            while (state->played().size() > combination.ply) state->undo();
            const std::vector<MoveId> trap(combination.trap.begin(), combination.trap.end());
            std::vector<std::string> written = state->write_line(trap);
            for (const MoveId move : trap) state->play(move);
            add(puzzle_of(*state, combination), combination.ply, std::move(written));
        }
        std::ranges::stable_sort(mined, {}, &MinedPuzzle::ply);
        return mined;
    }

private:
    GamePuzzles wins_in(const GameState& game, u64 fingerprint) {
        if (!journals_.wins) return {};
        if (auto recalled = journals_.wins->recall(fingerprint, game)) return std::move(*recalled);
        GamePuzzles found = wins_.find(game);
        if (!stop_.requested()) journals_.wins->keep(fingerprint, found);
        return found;
    }

    std::vector<Combination> combinations_in(const GameState& game, u64 fingerprint) {
        if (!journals_.combinations) return {};
        if (const auto done = journals_.combined.find(fingerprint); done != journals_.combined.end())
            return done->second;
        CombinedGame found{fingerprint, combinations_.find(game, most_traps_)};
        if (!stop_.requested()) journals_.combinations->append(found);
        return std::move(found.combinations);
    }

    MiningJournals& journals_;
    std::size_t most_traps_;
    StopToken stop_;
    WinFinder wins_;
    CombinationFinder combinations_;
};

// Leaves out a puzzle that was found before, and one that is only a later part of the previous one's solution.
class RepeatFilter {
public:
    bool admits(const MinedPuzzle& mined) {
        const Puzzle& puzzle = mined.puzzle;
        if (last_solution_.contains(puzzle.start->hash())) return false;
        if (mined.origin == PuzzleOrigin::trap) return seen_.insert(puzzle.identity).second;
        last_solution_.clear();
        const auto state = puzzle.start->clone();
        for (const RecordedMove& recorded : puzzle.solution) {
            state->play(recorded.move);
            last_solution_.insert(state->hash());
        }
        return seen_.insert(puzzle.identity).second;
    }

private:
    std::set<std::string> seen_;
    std::set<u64> last_solution_;
};

// A game that stands twice among them is taken once.
std::vector<SourceGame> take_games(const GameSource& source, std::size_t most, PuzzleTotals& totals) {
    std::vector<SourceGame> games;
    std::set<u64> taken;
    while (games.size() < most) {
        auto game = source();
        if (!game) break;
        ++totals.games;
        if (taken.insert(fingerprint_of(*game->last)).second) games.push_back(std::move(*game));
    }
    return games;
}

}  // namespace

std::string_view name_of(PuzzleOrigin origin) {
    constexpr std::array names{"played", "missed", "last", "trap"};
    return names[std::size_t(origin)];
}

GameRecord record_of(const MinedPuzzle& mined) {
    GameRecord record = record_of(mined.puzzle);
    record.set_tag("Event", fmt::format("Puzzle {}", mined.number));
    record.set_tag("Source", fmt::format("game {}, after ply {}{}{}", mined.game, mined.ply,
                                         mined.trap.empty() ? "" : " and ", join(mined.trap)));
    record.set_tag("Origin", name_of(mined.origin));
    return record;
}

PuzzleTotals mine_puzzles(const GameSource& source, const PuzzleRequest& request, const JobOptions& job,
                          const PuzzleObserver& observer) {
    const std::size_t threads = std::clamp<std::size_t>(job.memory / memory_for_a_miner, 1, std::size_t(job.threads));
    std::vector<std::unique_ptr<GameMiner>> miners(threads);
    MiningJournals journals(request, job);
    Progress progress(job.progress, "games", 0);
    RepeatFilter filter;
    PuzzleTotals totals;

    while (!job.stop.requested()) {
        const std::vector<SourceGame> games = take_games(source, 32 * threads, totals);
        if (games.empty()) break;
        std::vector<std::vector<MinedPuzzle>> found(games.size());
        parallel_for(games.size(), int(threads), [&](std::size_t game, int worker) {
            if (!miners[worker]) miners[worker] = std::make_unique<GameMiner>(request, journals, job.stop);
            found[game] = miners[worker]->mine(games[game]);
            progress.advance(1, fmt::format("{} puzzles", totals.puzzles));
        });
        for (std::size_t game = 0; game < games.size(); ++game) {
            totals.without_combinations += journals.combinations && !has_combinations(games[game].last->info());
            for (MinedPuzzle& mined : found[game]) {
                if (!filter.admits(mined)) continue;
                mined.number = ++totals.puzzles;
                observer(mined);
            }
        }
    }
    totals.interrupted = job.stop.requested();
    return totals;
}

}  // namespace lasker
