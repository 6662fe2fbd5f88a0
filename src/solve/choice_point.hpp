#pragma once

#include <algorithm>
#include <optional>
#include <span>

#include "solve/effort.hpp"
#include "solve/game_end.hpp"
#include "solve/proof_table.hpp"

namespace lasker {

// A position of a best-first proof search: the first on its line that has a choice of moves. It is won, barred or open.
// A node is barred if it cannot be won in time, or if it repeats; the second depends on the way to it, so that a node
// is barred never goes into the table.
template <Game G>
struct ChoicePoint {
    static constexpr float barred = 1e30F;
    static constexpr float costliest = 1e25F;

    typename G::Position position;
    int forced_plies = 0;
    u64 key = 0;
    std::optional<int> length;
    float proof = barred;
    float disproof = 0;

    bool is_open() const { return !length && proof < barred; }
    void win(int plies) { length = plies, proof = 0, disproof = barred; }
    void bar() { proof = barred, disproof = 0; }
    // From the position before the only moves.
    std::optional<int> whole_length() const { return length ? std::optional(*length + forced_plies) : std::nullopt; }

    // Returns whether a choice is reached within so many plies. If not, the node is decided.
    bool play_only_moves(const G& game, Side attacker, int plies, typename G::Moves& moves, Meter& meter) {
        for (;; ++forced_plies) {
            meter.count();
            game.moves(position, moves);
            if (moves.size() != 1 || forced_plies == plies) break;
            position = game.play(position, moves[0]);
        }
        const bool attacks = position.side == attacker;
        if (moves.empty() && attacker_has_won(game, position, attacks)) win(0);
        if (moves.empty() || forced_plies == plies) return false;
        key = proof_key(game, position, attacks);
        return true;
    }

    // Returns whether there was anything to know. `path` has the keys of the nodes above.
    bool recall(const ProofTable& table, int plies, std::span<const u64> path) {
        constexpr std::size_t repetition_horizon = 32;
        const WinFacts known = table.find(key);
        const auto recent = path.last(std::min(path.size(), repetition_horizon));
        if (int(known.wins_within) <= plies - forced_plies) {
            win(int(known.wins_within));
        } else if (int(known.needs) > plies - forced_plies || std::ranges::find(recent, key) != recent.end()) {
            bar();
        } else {
            if (known.proof_cost == 0) return false;
            proof = WinFacts::unpacked(known.proof_cost);
            disproof = WinFacts::unpacked(known.disproof_cost);
        }
        return true;
    }

    void remember(ProofTable& table, u64 nodes) const {
        WinFacts finding{.work = u64(std::bit_width(nodes))};
        if (length) {
            finding.wins_within = u64(*length);
        } else {
            if (!is_open()) return;
            finding.proof_cost = WinFacts::packed(proof);
            finding.disproof_cost = WinFacts::packed(disproof);
        }
        table.store(key, finding);
    }

    // Wins or bars it if its children decide that, and says whether they do.
    bool decide(bool attacks, std::span<const ChoicePoint> children) {
        bool all_closed = true;
        int longest = 0;
        for (const ChoicePoint& child : children) {
            all_closed = all_closed && !child.is_open();
            if (child.is_open()) continue;
            if (child.length) longest = std::max(longest, *child.whole_length() + 1);
            if (child.length.has_value() != attacks) continue;
            attacks ? win(longest) : bar();
            return true;
        }
        if (all_closed) attacks ? bar() : win(longest);
        return all_closed;
    }
};

}  // namespace lasker
