#include "learn/selfplay.hpp"

#include <algorithm>
#include <bit>
#include <mutex>

#include "base/parallel.hpp"
#include "base/progress.hpp"
#include "base/random.hpp"
#include "base/text.hpp"
#include "engine/networks.hpp"
#include "games/list.hpp"
#include "jobs/shard_set.hpp"
#include "learn/network_entry.hpp"
#include "learn/scored_game.hpp"
#include "search/search.hpp"

namespace lasker {
namespace {

// A table's size changes what a search finds. So it follows from the nodes alone, and memory limits only the threads.
std::size_t selfplay_table_bytes(u64 nodes) {
    constexpr u64 nodes_a_mebibyte = 98'304;
    constexpr u64 most_mebibytes = 16;
    return std::min(std::bit_ceil((nodes + nodes_a_mebibyte - 1) / nodes_a_mebibyte), most_mebibytes) * mebibyte;
}

// Plays games that are worth learning from. Random moves, the detours, make them differ, and a shallow search refuses a
// detour that would decide the game. All chance comes from the game's number and the seed, and each game begins with an
// empty table, so a game is the same on any thread, in any shard and after any resumption. One for each thread.
class SelfPlayer {
public:
    SelfPlayer(const GameState& game, const SelfplayRequest& request, const Tuning& tuning, StopToken stop)
        : state_(game.clone()),
          request_(request),
          tuning_(tuning),
          stop_(stop),
          table_(selfplay_table_bytes(request.nodes)) {
        // Or the table would grow during a thread's first game, and not during its others.
        table_.begin_search(double(request.nodes));
    }

    ScoredGame play(u32 number, u64 seed) {
        table_.clear();
        memory_.clear();
        Random random(scramble(seed) + number);
        const std::size_t opening = request_.opening_plies / 2 + random.below(request_.opening_plies + 1);
        // Some games begin level and some lopsided, so that the network learns both.
        const int tolerance = 30 << random.below(6);
        // A rout teaches little, but some are played out, so that the network finds those that cannot be won.
        const bool resigns = request_.network && random.below(4) > 0;
        const int resigning_score = resigns ? 5 * request_.network->score_scale : least_win_score;

        ScoredGame scored{.number = number};
        state_->set_start();
        std::optional<Result> result;
        int lead = 0;
        while (!result) {
            ScoredGame::Ply ply{0, ScoredGame::not_searched};
            if (state_->move_count() > 1) {
                // An opening alone is not enough: Laska's are so few that most games would be repeats.
                const std::size_t played = scored.plies.size();
                const int tries = played < opening ? 4 : random.below(2 * played + 1) < opening ? 2 : 0;
                ply = choose(tries, tolerance + lead, random);
            }
            if (ply.was_searched()) lead = std::abs(ply.score);
            scored.plies.push_back(ply);
            state_->play(ply.move);
            result = adjudicate(ply, resigning_score);
        }
        scored.result_for_white = state_->turn() == Side::white ? *result : reversed(*result);
        return scored;
    }

private:
    // Long shuffles teach little.
    static constexpr int most_reversible_plies = 40;

    SearchLine think(SearchRequest request) {
        request.stop = stop_;
        const SearchResources resources{table_, {&memory_, 1}, tuning_, {.network = request_.network}};
        return search_position(*state_, resources, request).lines.front();
    }

    // A detour, if one of so many random moves leaves the score within the tolerance; else the best move.
    ScoredGame::Ply choose(int tries, int tolerance, Random& random) {
        for (; tries > 0; --tries) {
            const MoveId move = random.below(state_->move_count());
            if (std::abs(think({.depth = 2, .only_moves = {move}}).score) <= tolerance)
                return {u16(move), ScoredGame::detour};
        }
        const SearchLine line = think({.nodes = request_.nodes, .to_play = true});
        return {u16(line.moves.front()), i16(line.score)};
    }

    // For the side now to move, given the move just played.
    std::optional<Result> adjudicate(ScoredGame::Ply ply, int resigning_score) const {
        if (const auto end = state_->end()) return end->result;
        if (ply.was_searched() && std::abs(ply.score) >= resigning_score)
            return ply.score > 0 ? Result::loss : Result::win;
        if (state_->reversible_plies() >= most_reversible_plies) return Result::draw;
        return std::nullopt;
    }

    std::unique_ptr<GameState> state_;
    const SelfplayRequest& request_;
    Tuning tuning_;
    StopToken stop_;
    SearchTable table_;
    ThreadMemory memory_;
};

void count_game(SelfplayTotals& totals, const ScoredGame& game) {
    ++totals.games;
    for (const auto& ply : game.plies) totals.positions += ply.was_searched();
    const Result result = game.result_for_white;
    ++(result == Result::win ? totals.white_wins : result == Result::draw ? totals.draws : totals.black_wins);
}

SelfplayResult play_games(const GameState& game, const SelfplayRequest& request, const JobOptions& job) {
    const Tuning tuning = tuning_for(request.network, request.tuning);
    const JobIdentity identity = identity_with(job.shard, selfplay_identity(game.info().spec, request, job.seed));
    SelfplayResult result;
    std::vector<bool> played(request.games);
    JournalOf<ScoredGame> journal(request.file, identity, [&](const ScoredGame& scored) {
        if (job.shard.count == 1 || scored.number < played.size()) count_game(result.totals, scored);
        if (scored.number < played.size()) played[scored.number] = true;
    });

    const u64 wanted = share_of(job.shard, request.games);
    auto done = u64(std::count(played.begin(), played.end(), true));
    Progress progress(job.progress, "games", wanted, done);
    const std::size_t bytes_a_thread = selfplay_table_bytes(request.nodes) + sizeof(SelfPlayer);
    const auto threads = std::clamp<std::size_t>(job.memory / bytes_a_thread, 1, std::size_t(job.threads));
    std::vector<std::unique_ptr<SelfPlayer>> players(threads);
    std::mutex totals_mutex;
    parallel_for(request.games, int(threads), [&](std::size_t number, int worker) {
        if (!job.shard.owns(number) || played[number] || job.stop.requested()) return;
        if (!players[worker]) players[worker] = std::make_unique<SelfPlayer>(game, request, tuning, job.stop);
        const ScoredGame scored = players[worker]->play(u32(number), job.seed);
        if (job.stop.requested()) return;  // its searches were cut short
        journal.append(scored);
        progress.advance();
        const std::lock_guard lock(totals_mutex);
        count_game(result.totals, scored);
        ++done;
    });
    result.interrupted = done < wanted;
    return result;
}

}  // namespace

JobIdentity selfplay_identity(const GameSpec& game, const SelfplayRequest& request, u64 seed) {
    JobIdentity identity{{"job", "selfplay"},
                         {"game", game.text()},
                         {"seed", std::to_string(seed)},
                         {"nodes", std::to_string(request.nodes)},
                         {"opening", std::to_string(request.opening_plies)},
                         {"network", network_entry(request.network, request.file, "network")}};
    if (!request.tuning.empty()) identity["tuning"] = printable(join(request.tuning));
    return identity;
}

SelfplayResult selfplay(const GameState& state, const SelfplayRequest& request, const JobOptions& job) {
    visit(state, [&]<class Typed>(const Typed& typed) {
        if constexpr (!Learnable<typename Typed::Rules>)
            throw InputError("there are no networks for {}", state.info().spec.text());
        else if (request.network)
            require_fit(*request.network, typed.rules(), state.info().spec);
    });
    return play_games(state, request, job);
}

}  // namespace lasker
