#include "games/laska/record_measures.hpp"

#include <algorithm>
#include <functional>

#include "base/text.hpp"

namespace lasker::laska {
namespace {

constexpr int all_stones = 2 * stones_a_side;
constexpr int longest_private_capture = 3;
constexpr int no_known_limit = 999;

template <auto figure>
int greatest(const Laska& /*game*/, const Moment& now) {
    int most = 0;
    for (const Tower tower : now.position.towers) most = std::max(most, std::invoke(figure, tower));
    return most;
}
constexpr auto tower_height = greatest<&Tower::height>;
constexpr auto top_run = greatest<&Tower::own>;
constexpr auto prisoners = greatest<&Tower::prisoners>;

int prisoners_of_lone_stone(Tower tower) { return tower.own() == 1 ? tower.prisoners() : 0; }
constexpr auto lone_stone = greatest<prisoners_of_lone_stone>;

int promotions(const Laska& /*game*/, const Moment& now) {
    // Counted within each word, so that the loop becomes vector code.
    u32 nibble_sums = 0;
    for (const Tower tower : now.position.towers) {
        const u32 pairs = tower.officers() - (tower.officers() >> 1 & 0x555555);
        const u32 nibbles = (pairs & 0x333333) + (pairs >> 2 & 0x333333);
        nibble_sums += (nibbles + (nibbles >> 4)) & 0x0f0f0f;
    }
    return u8(nibble_sums + (nibble_sums >> 8) + (nibble_sums >> 16));
}
int officers_on_top(const Laska& /*game*/, const Moment& now) { return count_bits(now.position.officers); }
int quiet_moves(const Laska& /*game*/, const Moment& now) { return now.must_capture ? 0 : now.moves; }
int capturing_moves(const Laska& /*game*/, const Moment& now) { return now.must_capture ? now.moves : 0; }
int forced_run(const Laska& /*game*/, const Moment& now) { return now.forced_run; }
int captures_in_move(const Laska& /*game*/, const Moment& now) { return now.captured; }
int plies_without_officer(const Laska& game, const Moment& now) { return promotions(game, now) == 0 ? now.ply : 0; }

template <Side winner>
int has_won(const Laska& /*game*/, const Moment& now) {
    return now.moves == 0 && now.position.side != winner;
}

// Heights.

// Towers never grow in number, so each that is lost is one fewer for an officer to head.
int officers_and_towers(const Laska& game, const Moment& now) {
    return 2 * officers_on_top(game, now) + count_bits(now.position.occupied());
}

// Past 12, a tower can grow only if it has guards.
int height_and_run(const Laska& game, const Moment& now) { return tower_height(game, now) + top_run(game, now); }

int most_steps(const Laska& game, const Moment& now) {
    return std::max(game.count_steps(now.position, Side::white), game.count_steps(now.position, Side::black));
}

// Capture paths multiply when one side's towers, some with guards, fill the even ranks and enemy officers stand
// between.
int best_capture_lattice(const Laska& /*game*/, const Moment& now) {
    constexpr Bitboard even_ranks = 0b0000'111'0000'111'0000'111'0000;
    const Position& position = now.position;
    int best = 0;
    for (const Bitboard prey : position.tops) {
        int layers = 0;
        for (const int square : each_bit(prey & even_ranks)) layers += position.towers[square].own() > 1 ? 3 : 2;
        const int hunters = count_bits(position.officers & ~prey & ~even_ranks);
        best = std::max(best, layers + 2 * std::min(hunters, 3));
    }
    return best;
}

// An officer that jumps to and fro over a long run makes one forced move for each stone.
int both_top_runs(const Laska& /*game*/, const Moment& now) {
    int sum = 0;
    for (const Bitboard towers : now.position.tops) {
        int longest = 0;
        for (const int square : each_bit(towers)) longest = std::max(longest, now.position.towers[square].own());
        sum += longest;
    }
    return sum;
}

template <Side winner>
int lack_of_opponents(const Laska& game, const Moment& now) {
    return stones_a_side - count_bits(now.position.tops[index_of(opponent(winner))]) + 4 * has_won<winner>(game, now);
}

// Ceilings.

// The plies from the first in which a stone can be captured.
int capturing_plies(const Moment& now, int plies) { return plies - !now.must_capture; }

int height_ceiling(const Laska& game, const Moment& now, int plies) {
    plies = capturing_plies(now, plies);
    if (plies == 0) return tower_height(game, now);
    if (plies > 3) return all_stones;
    return stones_a_side + std::max(top_run(game, now), plies == 3 ? prisoners(game, now) : 0);
}

int top_run_ceiling(const Laska& game, const Moment& now, int plies) {
    plies = capturing_plies(now, plies);
    return plies > 1 ? stones_a_side : std::max(top_run(game, now), plies == 1 ? prisoners(game, now) : 0);
}

// Nobody takes more than a private can, before a new officer has its first move.
int capture_ceiling(const Laska& game, const Moment& now, int plies) {
    if (capturing_plies(now, plies) == 0) return 0;
    return plies <= 2 && promotions(game, now) == 0 ? longest_private_capture : stones_a_side;
}

int prisoner_ceiling(const Laska& game, const Moment& now, int plies) {
    return prisoners(game, now) + capture_ceiling(game, now, plies);
}

int officer_ceiling(const Laska& game, const Moment& now, int plies) { return promotions(game, now) + plies; }

int top_officer_ceiling(const Laska& game, const Moment& now, int plies) {
    return std::min(officer_ceiling(game, now, plies), count_bits(now.position.occupied()));
}

int run_ceiling(const Laska& /*game*/, const Moment& now, int plies) {
    return now.moves == 1 ? now.forced_run + plies : plies - 1;
}

// The steps that a side would have on an open board with one of its stones on top of each of these towers.
int open_steps(const Laska& game, Side side, Bitboard towers, Bitboard officers) {
    int steps = 0;
    for (int direction = 0; direction < 4; ++direction)
        steps += count_bits((is_forward(direction, side) ? towers : towers & officers) &
                            game.geometry().can_step[direction]);
    return steps;
}

int step_ceiling(const Laska& game, const Moment& now, int plies) {
    const Position& position = now.position;
    Bitboard with_officer = 0;
    Bitboard with_prisoner = 0;
    for (int square = 0; square < square_count; ++square) {
        with_officer |= Bitboard(position.towers[square].officers() != 0) << square;
        with_prisoner |= Bitboard(position.towers[square].prisoners() != 0) << square;
    }
    int most = 0;
    // The last ply is the opponent's, so each side has its own last chance.
    for (int last = plies; last > 0 && last >= plies - 1; --last) {
        const Side side = last % 2 ? opponent(position.side) : position.side;
        const int own_moves = last / 2;
        const int earlier_enemy_moves = (last - 1) / 2;
        const bool can_free = capturing_plies(now, last) > 1;
        const Bitboard towers = position.tops[index_of(side)] | (can_free ? with_prisoner : 0);
        most = std::max(most, open_steps(game, side, towers, with_officer) + 3 * own_moves + 4 * earlier_enemy_moves);
    }
    return most;
}

using enum Measure::Goal;

constexpr std::array all_measures{
    Measure{"tower_height", all_stones, tower_height, height_ceiling, height_and_run},
    Measure{"top_run", stones_a_side, top_run, top_run_ceiling, top_run},
    Measure{"prisoners", stones_a_side, prisoners, prisoner_ceiling, prisoners},
    Measure{"officers_on_top", all_stones, officers_on_top, top_officer_ceiling, officers_and_towers},
    Measure{"promotions", all_stones, promotions, officer_ceiling, promotions},
    Measure{"quiet_moves", 36, quiet_moves, step_ceiling, most_steps},
    Measure{"capturing_moves", no_known_limit, capturing_moves, nullptr, best_capture_lattice, value, true},
    Measure{"forced_run", no_known_limit, forced_run, run_ceiling, both_top_runs, value, true},
    Measure{"captures_in_move", stones_a_side, captures_in_move, capture_ceiling, best_capture_lattice, value, true},
    Measure{"lone_stone_captures_all", stones_a_side, lone_stone, prisoner_ceiling, lone_stone},
    Measure{"white_wins", 1, has_won<Side::white>, nullptr, lack_of_opponents<Side::white>, event},
    Measure{"black_wins", 1, has_won<Side::black>, nullptr, lack_of_opponents<Side::black>, event},
    Measure{"no_promotion_length", no_known_limit, plies_without_officer, nullptr, plies_without_officer, length},
};

}  // namespace

std::span<const Measure> record_measures() { return all_measures; }

const Measure& find_measure(std::string_view name) {
    std::string wanted = lower_case(trim(name));
    std::ranges::replace(wanted, '-', '_');
    std::vector<std::string> names;
    for (const Measure& measure : all_measures) {
        if (measure.name == wanted) return measure;
        names.emplace_back(measure.name);
    }
    throw InputError("there is no measure {}; the measures are {}", excerpt(name), join(names, ", "));
}

}  // namespace lasker::laska
