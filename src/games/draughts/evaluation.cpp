#include "games/draughts/evaluation.hpp"

#include <algorithm>
#include <cstdlib>

namespace lasker::draughts {
namespace {

constexpr int man_value = 100;
constexpr int largest_score = 20'000;

// A term's worth, in sixteenths of a point, on a full board and on an empty one.
struct TermWeight {
    int opening;
    int ending;
};
constexpr int weight_unit = 16;

namespace weight {
constexpr TermWeight piece{0, 400};  // so the side that is ahead trades
constexpr TermWeight crown{0, 40};
constexpr TermWeight runaway{16, 16};
constexpr TermWeight progress{-16, 48};  // early on, a move in reserve is worth more than a rank
constexpr TermWeight centre{48, 32};
constexpr TermWeight central_king{32, 32};
constexpr TermWeight home_guard{192, 64};
constexpr TermWeight imbalance{-16, -16};
constexpr TermWeight step{16, 16};
constexpr TermWeight safe_step{16, 16};
}  // namespace weight

int crown_value_under(const Settings& settings) {
    if (settings.goal == Goal::breakthrough) return 600;  // only a man on his way there ever has a share of it
    if (settings.king == King::short_range) return 40;
    return settings.landing == Landing::next ? 120 : 160;
}

int distance_between(Place one, Place other) {
    return std::max(std::abs(one.file - other.file), std::abs(one.rank - other.rank));
}

}  // namespace

template <class Word>
Evaluator<Word>::Evaluator(const Board<Word>& board)
    : crown_value_(crown_value_under(board.settings)),
      full_army_(board.settings.board.files * board.settings.ranks_of_men),
      kings_escape_(board.settings.landing == Landing::free && !board.settings.orthogonal_captures &&
                    !board.settings.straight) {
    const Layout& layout = board.layout;
    const int last_file = layout.size().files - 1;
    const int last_rank = layout.size().ranks - 1;
    for (const int square : each_bit(board.squares)) {
        const Word here = only<Word>(square);
        const Place place = layout.place_of(square);
        const int from_edge = std::min(place.file, last_file - place.file);
        const int from_middle = 7 - 14 * from_edge / last_file;
        across_.set(square, 7 + (2 * place.file < last_file ? -from_middle : from_middle));
        centrality_.set(square, std::min({from_edge, place.rank, last_rank - place.rank, 3}));
        for (const Side side : {Side::white, Side::black}) {
            const std::size_t us = index_of(side);
            const int behind = layout.ranks_behind(square, side);
            progress_[us].set(square, last_rank < 16 ? behind : 15 * behind / last_rank);
            if (behind == 0 && from_edge > 0) home_guard_[us] |= here;
            if (2 * behind > last_rank) far_half_[us] |= here;
            cones_[us][square] = board.where([&](int other) {
                const int ahead = layout.ranks_behind(other, side) - behind;
                return ahead > 0 && std::abs(layout.place_of(other).file - place.file) <= ahead;
            });
        }
    }
}

template <class Word>
int Evaluator<Word>::material(const Position<Word>& position) const {
    const auto worth = [&](Word pieces) {
        return man_value * count_bits(pieces) + crown_value_ * count_bits(pieces & position.kings);
    };
    return std::clamp(worth(position.own()) - worth(position.enemy()), -largest_score, largest_score);
}

// The share of a crown that the most advanced man with no enemy in front of it has earned.
template <class Word>
int Evaluator<Word>::runaway(const Board<Word>& board, const Position<Word>& position, Side side) const {
    const std::size_t us = index_of(side);
    const Word enemy = position.pieces(opponent(side));
    int eighths = 0;
    for (const int man : each_bit(position.pieces(side) & ~position.kings & far_half_[us]))
        if (!(cones_[us][man] & enemy)) eighths = std::max(eighths, 6 - board.layout.ranks_behind(man, opponent(side)));
    return crown_value_ * eighths / (enemy & position.kings ? 24 : 8);
}

template <class Word>
auto Evaluator<Word>::side_score(const Board<Word>& board, const Position<Word>& position, Side side) const -> Score {
    const std::size_t us = index_of(side);
    const Word own = position.pieces(side);
    const Word enemy = position.pieces(opponent(side));
    const Word men = own & ~position.kings;
    const Word kings = own & position.kings;
    const Word empty = board.squares ^ position.occupied();

    int steps = 0;
    Word reached = 0;
    Word attacked = 0;
#pragma GCC unroll 4
    for (int direction = 0; direction < step_directions; ++direction) {
        const Word ahead = board.step(men & board.men_step[us][direction], direction) & empty;
        steps += count_bits(ahead);
        reached |= ahead;
        // A man that has just stepped has left the square behind it empty.
        attacked |=
            board.step(enemy & board.men_jump[us ^ 1][direction], direction) & board.step_back(empty | men, direction);
    }

    Score score;
    const auto add = [&](TermWeight worth, int amount) {
        score.opening += amount * worth.opening;
        score.ending += amount * worth.ending;
    };
    add(weight::piece, count_bits(own));
    add(weight::crown, count_bits(kings) * crown_value_ / 10);
    add(weight::runaway, runaway(board, position, side));
    add(weight::progress, progress_[us].sum(men));
    add(weight::centre, centrality_.sum(men));
    add(weight::central_king, centrality_.sum(kings));
    add(weight::home_guard, enemy & ~position.kings ? count_bits(men & home_guard_[us]) : 0);
    add(weight::imbalance, std::abs(across_.sum(men) - 7 * count_bits(men)));
    add(weight::step, steps);
    add(weight::safe_step, count_bits(reached & ~attacked));
    return score;
}

// In losing draughts the side with more pieces and more steps can force the other to capture, and at last feed it all.
template <class Word>
int Evaluator<Word>::freedom(const Board<Word>& board, const Position<Word>& position, Side side) const {
    constexpr int piece_worth = 30;
    constexpr int step_worth = 6;
    const Word own = position.pieces(side);
    const Word empty = board.squares ^ position.occupied();
    int steps = 0;
    for (int direction = 0; direction < step_directions; ++direction) {
        const Word movers = own & (board.men_step[index_of(side)][direction] | position.kings);
        steps += count_bits(board.step(movers, direction) & empty);
    }
    return piece_worth * count_bits(own) + step_worth * steps;
}

// A flying king is hard to catch, and short kings must close in to win.
template <class Word>
int Evaluator<Word>::with_ending_knowledge(const Board<Word>& board, const Position<Word>& position, int score) const {
    const Word strong = score > 0 ? position.own() : position.enemy();
    const Word weak = position.occupied() ^ strong;
    if (kings_escape_ && (weak & position.kings)) {
        if (count_bits(strong) <= (board.layout.square_count() <= 32 ? 2 : 3)) return score / 8;
        if (count_bits(strong) - count_bits(weak) <= 2) return score / 2;
    }
    if (board.settings.king == King::flying || count_bits(strong) <= count_bits(weak) || count_bits(weak) > 4)
        return score;
    int closeness = 0;
    for (const int king : each_bit(strong & position.kings)) {
        int nearest = 8;
        for (const int prey : each_bit(weak))
            nearest = std::min(nearest, distance_between(board.layout.place_of(king), board.layout.place_of(prey)));
        closeness += 8 - std::max(nearest, 2);
    }
    return score + 3 * closeness * ((score > 0) - (score < 0));
}

template <class Word>
int Evaluator<Word>::evaluate(const Board<Word>& board, const Position<Word>& position) const {
    if (board.settings.goal == Goal::losing)
        return freedom(board, position, position.side) - freedom(board, position, opponent(position.side));
    const Score own = side_score(board, position, position.side);
    const Score enemy = side_score(board, position, opponent(position.side));
    const int left = std::min(count_bits(position.occupied()), full_army_);
    const int blend = (own.opening - enemy.opening) * left + (own.ending - enemy.ending) * (full_army_ - left);
    const int score = material(position) + blend / (full_army_ * weight_unit);
    return std::clamp(position.kings ? with_ending_knowledge(board, position, score) : score, -largest_score,
                      largest_score);
}

template class Evaluator<u64>;
template class Evaluator<u128>;

}  // namespace lasker::draughts
