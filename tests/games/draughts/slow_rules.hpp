#pragma once

#include <algorithm>
#include <cctype>
#include <map>
#include <set>
#include <tuple>
#include <vector>

#include "games/draughts/settings.hpp"

namespace lasker::draughts {

// The movement rules as the rule books state them, square by square, sharing nothing with the fast generator.
class SlowRules {
public:
    using Spot = std::pair<int, int>;     // file and rank
    using Pieces = std::map<Spot, char>;  // w, b, W or B

    struct Outcome {
        Spot from;
        Spot to;
        Pieces after;
        auto operator<=>(const Outcome&) const = default;
    };

    // `resting`: kings that may not make a plain move.
    SlowRules(const Settings& settings, Pieces pieces, Side side, std::set<Spot> resting)
        : settings_(settings), pieces_(std::move(pieces)), side_(side), resting_(std::move(resting)) {}

    std::multiset<Outcome> outcomes() const {
        if (settings_.goal == Goal::breakthrough &&
            std::ranges::any_of(pieces_, [](const auto& placed) { return is_king(placed.second); }))
            return {};
        std::set<Path> paths;
        for (const auto& [spot, piece] : pieces_)
            if (is_own(piece)) extend({spot, spot, is_king(piece), {}, {}}, paths);
        if (paths.empty()) paths = plain_moves();

        std::vector<int> best;
        for (const Path& path : paths) best = std::max(best, rank_of(path));
        std::multiset<Outcome> found;
        for (const Path& path : paths) {
            const Outcome outcome = outcome_of(path);
            if (rank_of(path) == best && (settings_.duplicates == Duplicates::keep || !found.contains(outcome)))
                found.insert(outcome);
        }
        return found;
    }

private:
    // The landing squares are left out, so paths that differ only in where a king touches a straight line are one.
    struct Path {
        Spot from;
        Spot at;
        bool king;
        std::vector<Spot> victims;
        std::vector<Spot> headings;
        auto operator<=>(const Path&) const = default;
    };

    static Spot plus(Spot spot, Spot heading) { return {spot.first + heading.first, spot.second + heading.second}; }
    static bool is_king(char piece) { return std::isupper(piece) != 0; }
    bool is_own(char piece) const { return (std::tolower(piece) == 'w') == (side_ == Side::white); }
    int forward() const { return side_ == Side::white ? 1 : -1; }
    bool on_far_rank(Spot spot) const { return spot.second == (side_ == Side::white ? settings_.board.ranks - 1 : 0); }
    bool flies(const Path& path) const { return path.king && settings_.king == King::flying; }
    static bool took(const Path& path, Spot spot) { return std::ranges::count(path.victims, spot) > 0; }

    bool is_free(const Path& path, Spot spot) const {
        if (spot.first < 0 || spot.first >= settings_.board.files || spot.second < 0 ||
            spot.second >= settings_.board.ranks)
            return false;
        return !pieces_.contains(spot) || spot == path.from ||
               (settings_.removal == Removal::at_once && took(path, spot));
    }

    bool may_take(const Path& path, Spot spot) const {
        if (!pieces_.contains(spot) || is_own(pieces_.at(spot)) || took(path, spot)) return false;
        return path.king || !is_king(pieces_.at(spot)) || settings_.precedence != Precedence::italian;
    }

    std::vector<Spot> steps() const {
        if (settings_.straight) return {{0, 1}, {0, -1}, {1, 0}, {-1, 0}};
        return {{1, 1}, {1, -1}, {-1, 1}, {-1, -1}};
    }

    std::set<Path> plain_moves() const {
        std::set<Path> paths;
        for (const auto& [spot, piece] : pieces_)
            for (const Spot& heading : steps()) {
                if (!is_own(piece) || resting_.contains(spot) || (!is_king(piece) && heading.second == -forward()))
                    continue;
                for (Path path{spot, plus(spot, heading), is_king(piece), {}, {}}; is_free(path, path.at);
                     path.at = plus(path.at, heading)) {
                    paths.insert(path);
                    if (!flies(path)) break;
                }
            }
        return paths;
    }

    // Adds every complete capture that goes on from here, and says whether there is one.
    bool extend(const Path& path, std::set<Path>& complete) const {
        std::vector<Spot> headings = steps();
        if (settings_.orthogonal_captures) headings.insert(headings.end(), {{2, 0}, {-2, 0}, {0, 2}, {0, -2}});
        bool extended = false;
        for (const Spot& heading : headings) {
            if (!path.king && !settings_.men_capture_back && heading.second * forward() < 0) continue;
            if (settings_.straight && !path.headings.empty() && plus(path.headings.back(), heading) == Spot{}) continue;
            Spot victim = plus(path.at, heading);
            while (flies(path) && is_free(path, victim)) victim = plus(victim, heading);
            if (!may_take(path, victim) || !is_free(path, plus(victim, heading))) continue;
            jump(path, victim, heading, complete);
            extended = true;
        }
        return extended;
    }

    void jump(const Path& before, Spot victim, Spot heading, std::set<Path>& complete) const {
        std::vector<Path> landings;
        for (Spot spot = plus(victim, heading); is_free(before, spot); spot = plus(spot, heading)) {
            Path& path = landings.emplace_back(before);
            path.at = spot;
            path.victims.push_back(victim);
            path.headings.push_back(heading);
            if (!flies(before) || settings_.landing == Landing::next) break;
        }
        if (!before.king && on_far_rank(landings[0].at) && settings_.crowning != Crowning::at_end) {
            landings[0].king = true;
            if (settings_.crowning == Crowning::stop) return void(complete.insert(landings[0]));
        }
        bool goes_on = false;
        for (const Path& path : landings) goes_on |= extend(path, complete);
        if (settings_.landing == Landing::killer && is_king(pieces_.at(victim))) landings.resize(1);
        if (!goes_on) complete.insert(landings.begin(), landings.end());
    }

    std::vector<int> rank_of(const Path& path) const {
        const int pieces = int(path.victims.size());
        const int by_king = pieces > 0 && is_king(pieces_.at(path.from));
        std::vector<int> order;
        order.reserve(path.victims.size() + 3);
        for (const Spot& victim : path.victims) order.push_back(is_king(pieces_.at(victim)));
        const int kings = int(std::ranges::count(order, 1));
        switch (settings_.precedence) {
            case Precedence::none: return {};
            case Precedence::most: return {pieces};
            case Precedence::spanish: return {pieces, kings};
            case Precedence::czech: return {by_king};
            case Precedence::frisian: return {100 * (pieces - kings) + 199 * kings, by_king};
            case Precedence::italian: order.insert(order.begin(), {pieces, by_king, kings});
        }
        return order;
    }

    Outcome outcome_of(const Path& path) const {
        Pieces after = pieces_;
        after.erase(path.from);
        for (const Spot& victim : path.victims) after.erase(victim);
        after[path.at] = (path.king || on_far_rank(path.at) ? "WB" : "wb")[index_of(side_)];
        return {path.from, path.at, after};
    }

    Settings settings_;
    Pieces pieces_;
    Side side_;
    std::set<Spot> resting_;
};

}  // namespace lasker::draughts
