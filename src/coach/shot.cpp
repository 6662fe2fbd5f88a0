#include "coach/shot.hpp"

#include <algorithm>
#include <utility>

#include "games/list.hpp"
#include "search/score.hpp"

namespace lasker {
namespace {

// Alpha-beta over forcing moves alone. Either side may stop wherever it is not forced, and take the evaluation. Each
// round allows the attacker one more move of its own choice, until the tree or the nodes are used up.
template <Playable G>
class ShotSearch {
public:
    using Position = typename G::Position;

    ShotSearch(const G& game, bool captures_are_compulsory)
        : game_(game), captures_are_compulsory_(captures_are_compulsory) {}

    std::optional<Shot> run(const Position& root) {
        const int wanted = game_.evaluate(root) + least_gain;
        std::optional<Shot> shot;
        int most_searched = 0;
        for (int choices = 1; choices <= most_choices && std::exchange(is_cut_short_, false); ++choices) {
            std::vector<MoveId> line;
            const int score = search(root, 0, choices, wanted, infinite_score, line);
            if (nodes_ > most_nodes) break;
            most_searched = choices;
            if (score <= wanted) continue;
            shot = unless_plain(root, std::move(line));
            if (!shot) break;
        }
        if (!shot) return shot;

        // A rival may give a man more, and still win.
        const int rival_wanted = wanted - 100;
        for (MoveId first = 0; first < game_.count_moves(root); ++first) {
            only_first_ = first;
            nodes_ = 0;
            std::vector<MoveId> line;
            if (first != shot->line.front() &&
                search(root, 0, most_searched, rival_wanted, infinite_score, line) > rival_wanted)
                shot->rivals.push_back(std::move(line));
        }
        return shot;
    }

private:
    static constexpr int least_gain = 30;
    static constexpr int cost_of_a_choice = 12;  // so that no idle exchange is added to a line
    static constexpr int most_choices = 9;
    static constexpr int most_plies = 40;
    static constexpr int most_nodes = 3000;

    int search(const Position& position, int ply, int choices, int alpha, int beta, std::vector<MoveId>& line) {
        const bool attacks = ply % 2 == 0;
        if (++nodes_ > most_nodes || ply == most_plies) return attacks ? -most_evaluation : most_evaluation;
        const bool is_forced = game_.is_forced(position);
        const bool chooses = attacks && !is_forced;
        int best = -win_score;
        if (!is_forced && ply > 0) {
            best = game_.evaluate(position);
            if (best >= beta || (!attacks && captures_are_compulsory_)) return best;
        }

        typename G::Moves moves;
        game_.moves(position, moves);
        if (moves.empty()) return game_.outcome(position) == Result::loss ? -most_evaluation : 0;
        const int cost = chooses ? cost_of_a_choice : 0;
        std::vector<MoveId> rest;
        for (MoveId move = 0; move < moves.size() && best < beta; ++move) {
            if (ply == 0 && only_first_.value_or(move) != move) continue;
            if (!is_forced && !game_.is_forcing(position, moves[move])) continue;
            if (chooses && choices == 0) {
                is_cut_short_ = true;
                break;
            }
            const Position next = game_.play(position, moves[move]);
            if (!is_forced && !attacks && -game_.material(next) <= game_.material(position)) continue;
            rest.clear();
            const int floor = std::max(alpha, best);
            const int score = -search(next, ply + 1, choices - chooses, -beta - cost, -floor - cost, rest) - cost;
            if (score <= best) continue;
            best = score;
            line.assign(1, move);
            line.insert(line.end(), rest.begin(), rest.end());
        }
        return best;
    }

    // A line that begins by taking something, and never gives more than that, is no shot.
    std::optional<Shot> unless_plain(const Position& root, std::vector<MoveId> line) const {
        Position position = root;
        std::vector<int> gains;
        gains.reserve(line.size());
        for (const MoveId move : line) {
            typename G::Moves moves;
            game_.moves(position, moves);
            position = game_.play(position, moves[move]);
            gains.push_back((position.side == root.side ? 1 : -1) * game_.material(position) - game_.material(root));
        }
        if (line.size() < 3 || (gains.front() > 0 && std::ranges::min(gains) >= 0)) return std::nullopt;
        return Shot{std::move(line), gains.back()};
    }

    const G& game_;
    bool captures_are_compulsory_;
    bool is_cut_short_ = true;
    int nodes_ = 0;
    std::optional<MoveId> only_first_;
};

}  // namespace

std::optional<Shot> find_shot(const GameState& state) {
    if (state.is_forced() || state.move_count() < 2) return std::nullopt;
    std::optional<Shot> shot;
    visit(state, [&](const auto& typed) {
        shot = ShotSearch(typed.rules(), state.info().abilities.compulsory_captures).run(typed.history().position());
    });
    return shot;
}

}  // namespace lasker
