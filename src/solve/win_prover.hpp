#pragma once

#include <algorithm>
#include <optional>

#include "games/abilities.hpp"
#include "games/laska/blockade.hpp"
#include "solve/effort.hpp"
#include "solve/game_end.hpp"
#include "solve/proof_table.hpp"

namespace lasker {

// Whether the game's counts of moves may end it in a draw. One table serves only one of the two.
enum class MoveCounts { ignored, applied };

// Decides by exhaustive search whether a side can force a win within a number of plies. It evaluates nothing and
// passes over no move that could matter, so a "no" is as certain as a "yes". Repetition needs no test: the fastest win
// never repeats.
//
// Threads that ask the same question of one table share the work.
template <Game G>
class WinProver {
public:
    struct Node {
        typename G::Position position;
        typename G::Clock clock{};
    };

    WinProver(const G& game, ProofTable& table, Meter& meter, MoveCounts counts = MoveCounts::ignored)
        : game_(game), table_(table), meter_(meter), counts_(counts) {}

    Node after(const Node& node, const typename G::Move& move) const {
        const auto position = game_.play(node.position, move);
        if (counts_ == MoveCounts::ignored) return {position};
        return {position, game_.advance(node.clock, node.position, move, position)};
    }

    // The attacker is the side whose wins have the parity of `plies`; see WinParity. Gives a length within which it
    // wins. Once the meter has stopped, giving none means nothing.
    std::optional<int> win_within(const Node& node, int plies) {
        const int length = search(node.position, node.clock, plies);
        return length <= plies ? std::optional(length) : std::nullopt;
    }
    // The side to move wins, or loses, within so many plies.
    bool wins(const Node& node, int plies) { return ends_within(node, parity_.longest_within(plies, true)); }
    bool loses(const Node& node, int plies) { return ends_within(node, parity_.longest_within(plies, false)); }

    // The length of the fastest win of the side to move, if it is no more than `longest`.
    std::optional<int> fastest_win(const Node& node, int longest) {
        for (int plies = parity_.longest_within(1, true); plies <= longest && !meter_.stopped(); plies += 2)
            if (wins(node, plies)) return plies;
        return std::nullopt;
    }

private:
    using Position = typename G::Position;
    using Clock = typename G::Clock;

    static constexpr int none = WinBounds::never;
    static constexpr int least_stored_plies = 4;
    static constexpr int least_shared_plies = 8;

    bool ends_within(const Node& node, int plies) { return plies >= 0 && win_within(node, plies); }

    int search(const Position& position, const Clock& clock, int plies) {
        meter_.count();
        const bool attacks = parity_.mover_wins_in(plies);
        if (plies == 0)
            return game_.count_moves(position) == 0 && attacker_has_won(game_, position, attacks) ? 0 : none;
        if constexpr (RulesOutWinAtOnce<G>)
            if (plies == 1 && cannot_win_at_once(game_, position)) return none;
        typename G::Moves moves;
        game_.moves(position, moves);
        if (moves.empty()) return attacker_has_won(game_, position, attacks) ? 0 : none;
        const bool counted = counts_ == MoveCounts::applied;
        if (counted && !game_.draw_reason(position, clock).empty()) return none;

        if (moves.size() == 1 || plies < least_stored_plies) {
            int length = attacks ? none : 0;
            for (const auto& move : moves)
                if (decides(attacks, length, search_move(position, clock, move, plies))) break;
            return length;
        }
        // The table does not hold the clock, so it is for positions that no running count can draw in time.
        if (counted && game_.plies_before_draw(position, clock) <= plies) return choose(position, clock, moves, plies);

        const u64 key = proof_key(game_, position, attacks);
        const WinFacts known = table_.find(key);
        if (int(known.wins_within) <= plies) return int(known.wins_within);
        if (int(known.needs) > plies || meter_.stopped()) return none;

        const u64 nodes_before = meter_.nodes();
        const int length = choose(position, clock, moves, plies);
        WinFacts found{.work = u64(std::bit_width(meter_.nodes() - nodes_before))};
        if (length != none)
            found.wins_within = u64(length);
        else if (meter_.stopped())
            return none;
        else
            found.needs = u64(plies) + 2;
        table_.store(key, found);
        return length;
    }

    int search_move(const Position& position, const Clock& clock, const typename G::Move& move, int plies) {
        const Position next = game_.play(position, move);
        const Clock next_clock = counts_ == MoveCounts::applied ? game_.advance(clock, position, move, next) : clock;
        return std::min(search(next, next_clock, plies - 1) + 1, none);
    }

    // Takes one more move's length into a position's, and says whether the other moves no longer matter.
    static bool decides(bool attacks, int& length, int of_move) {
        length = attacks ? of_move : std::max(length, of_move);
        return (of_move != none) == attacks;
    }

    // Tries first the moves that leave the fewest replies: they are the likeliest to succeed and the cheapest to try.
    int choose(const Position& position, const Clock& clock, const typename G::Moves& moves, int plies) {
        const bool attacks = parity_.mover_wins_in(plies);
        const bool shared = attacks && plies >= least_shared_plies;
        const bool sorted = !attacks || shared;
        MoveList<u64, 64> order;
        for (std::size_t place = 0; place < moves.size(); ++place)
            order.push_back((sorted ? u64(game_.count_moves(game_.play(position, moves[place]))) << 32 : 0) | place);
        if (sorted) std::sort(order.begin(), order.end());

        int length = attacks ? none : 0;
        for (std::size_t turn = 0; turn < order.size(); ++turn) {
            const u64 choice = order[turn];
            const auto& move = moves[u32(choice)];
            // The attacker's moves mostly all fail, so one that another thread is at is put off to the end.
            const u64 key = shared ? game_.hash(game_.play(position, move)) : 0;
            if (shared && turn < moves.size() && table_.is_busy(key)) {
                order.push_back(choice);
                continue;
            }
            if (shared) table_.set_busy(key, true);
            const int of_move = search_move(position, clock, move, plies);
            if (shared) table_.set_busy(key, false);
            if (decides(attacks, length, of_move)) break;
        }
        return length;
    }

    const G& game_;
    WinParity parity_ = win_parity(game_);
    ProofTable& table_;
    Meter& meter_;
    MoveCounts counts_;
};

}  // namespace lasker
