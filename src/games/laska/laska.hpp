#pragma once

#include <algorithm>
#include <array>
#include <compare>
#include <string_view>
#include <vector>

#include "base/random.hpp"
#include "games/game.hpp"
#include "games/laska/crosses.hpp"
#include "games/laska/evaluation.hpp"
#include "games/laska/features.hpp"
#include "games/laska/position.hpp"

namespace lasker::laska {

// Whether one move may jump a tower again while an enemy is on top of it.
enum class Rejump { onward, never, any };

struct Settings {
    int size = full_size;
    Rejump rejump = Rejump::onward;
    int quiet_limit = 100;  // plies without a capture or a private's move that draw; 0 for no limit
};

class Laska {
public:
    using Position = laska::Position;
    using Move = laska::Move;
    using Moves = MoveList<Move, 64>;
    struct Key {
        u64 squares;  // bits 0-24 occupied, 25 the side to move, then one a stone: the top of a tower
        u64 stones;   // one bit a stone: black; from bit 32, officer
        auto operator<=>(const Key&) const = default;
    };
    struct Clock {
        int reversible_plies = 0;
    };
    static constexpr int most_steps = 4 * stones_a_side;
    static constexpr int quiescence_choices = 1;
    // One a stone at most, the 13 crosses, and one to write ahead.
    static constexpr int most_features = 2 * stones_a_side + 13 + 1;

    explicit Laska(const Settings& settings = {}) : settings_(settings), geometry_(settings.size) {}

    const Settings& settings() const { return settings_; }
    const Geometry& geometry() const { return geometry_; }

    Position start() const;

    void moves(const Position& position, Moves& list) const {
        list.clear();
        if (const Bitboard from = jumpers(position)) {
            each_capture(position, from, [&](Move move) { list.push_back(move); });
            return;
        }
        Move* end = list.make_room(most_steps);
        each_step(position, [&](Move step) { *end++ = step; });
        list.set_end(end);
    }

    template <class Sink>
    void each_capture(const Position& position, Sink sink) const {
        each_capture(position, jumpers(position), sink);
    }

    // In a position that is not forced.
    template <class Sink>
    void each_step(const Position& position, Sink sink) const {
        // Two directions to a loop, since the end of each loop is a mispredicted branch.
#pragma GCC unroll 2
        for (int left = 0; left < 4; left += 2)
            for (const int index : each_bit(steppers(position, position.side, left) |
                                            u64{steppers(position, position.side, left + 1)} << 32))
                sink(Move::step(index % 32, left + index / 32));
    }

    std::size_t count_moves(const Position& position) const {
        std::size_t count = 0;
        if (const Bitboard from = jumpers(position))
            each_capture(position, from, [&](Move /*move*/) { ++count; });
        else
            count = std::size_t(count_steps(position, position.side));
        return count;
    }

    // The move sequences of this length, which is at least 1.
    u64 count_leaves(const Position& position, int depth) const;

    Position play(const Position& before, Move move) const {
        Position after = before;
        const std::size_t us = index_of(before.side);
        int square = move.from();
        Tower mover = before.towers[square];
        after.towers[square] = Tower{};
        Bitboard own = before.own() ^ bit(square);
        Bitboard enemy = before.enemy();
        Bitboard officers = before.officers & ~bit(square);

        if (move.jumps() == 0) square += offset_of(move.direction(0));
        for (int leg = 0; leg < move.jumps(); ++leg) {
            const int offset = offset_of(move.direction(leg));
            const int over = square + offset;
            square = over + offset;
            Tower& victim = after.towers[over];
            const Bitboard lost = Bitboard(victim.own() == 1) << over;
            enemy ^= lost;
            own |= victim.prisoners() > 0 ? lost : 0;
            mover.add_prisoner(victim.officer_on_top());
            victim.remove_top();
            officers = (officers & ~bit(over)) | victim.officer_on_top() << over;
        }

        mover.promote_if(geometry_.far_rank[us] >> square & 1);
        after.towers[square] = mover;
        after.tops[us] = own | bit(square);
        after.tops[us ^ 1] = enemy;
        after.officers = officers | mover.officer_on_top() << square;
        after.side = opponent(before.side);
        return after;
    }

    bool promotes(const Position& position, Move move) const {
        int square = move.jumps() ? move.from() : move.step_target();
        for (int leg = 0; leg < move.jumps(); ++leg) square += 2 * offset_of(move.direction(leg));
        return !(position.officers & bit(move.from())) && (geometry_.far_rank[index_of(position.side)] & bit(square));
    }

    Result outcome(const Position& /*position*/) const { return Result::loss; }

    // A sum of products needs no branch and no upkeep in play().
    u64 hash(const Position& position) const {
        static constexpr auto factors = [] {
            std::array<u64, square_count> odd{};
            Random random(1);
            for (u64& factor : odd) factor = random.next() | 1;
            return odd;
        }();
        u64 sum = 0;
        for (int square = 0; square < square_count; ++square) sum += position.towers[square].word() * factors[square];
        return scramble(sum ^ scramble(position.tops[0] << 1 | u32(position.side)));
    }

    Key key(const Position& position) const;

    int symmetry_count() const { return 4; }
    Position transform(const Position& position, int symmetry) const;

    Clock advance(Clock clock, const Position& before, Move move, const Position& /*after*/) const {
        const bool reversible = move.jumps() == 0 && (before.officers & bit(move.from()));
        return {reversible ? clock.reversible_plies + 1 : 0};
    }
    std::string_view draw_reason(const Position& position, Clock clock) const {
        return plies_before_draw(position, clock) < 0 ? "too long without a capture or a private's move" : "";
    }
    int plies_before_draw(const Position& /*position*/, Clock clock) const {
        return settings_.quiet_limit ? settings_.quiet_limit - 1 - clock.reversible_plies : no_draw_in_sight;
    }
    int repetitions_to_draw() const { return 3; }

    int evaluate(const Position& position) const {
        return laska::evaluate(position, geometry_, count_steps(position, position.side),
                               count_steps(position, opponent(position.side)));
    }
    // The stones that are not prisoners.
    int material(const Position& position) const {
        int stones = 0;
        for (const int square : each_bit(position.own())) stones += position.towers[square].own();
        for (const int square : each_bit(position.enemy())) stones -= position.towers[square].own();
        return 100 * stones;
    }
    bool is_forced(const Position& position) const { return jumpers(position) != 0; }
    bool is_forcing(const Position& position, Move move) const {
        return move.jumps() > 0 || step_promotes(position, move) || offers_capture(position, move);
    }
    void quiescence_moves(const Position& position, Moves& list) const {
        moves(position, list);
        list.set_end(std::remove_if(list.begin(), list.end(), [&](Move move) { return !is_forcing(position, move); }));
    }
    int priority(const Position& /*position*/, Move move) const { return move.jumps() > 1 ? move.jumps() : 0; }
    int slot(const Position& position, Move move) const {
        const Tower tower = position.towers[move.from()];
        const int kind = int(tower.officer_on_top()) | (tower.own() > 1) << 1 | (move.jumps() > 0) << 2;
        return (kind * 4 + move.direction(0)) * square_count + move.from();
    }

    int feature_kinds() const { return 2 * tower_kinds; }
    int feature_squares() const { return square_count; }
    const Crosses& patterns() const { return crosses_; }
    static std::vector<std::vector<int>> feature_families();
    Bitboard changed_squares(const Position& one, const Position& other) const {
        static constexpr auto bits = [] {
            std::array<Bitboard, square_count> each{};
            for (int square = 0; square < square_count; ++square) each[square] = bit(square);
            return each;
        }();
        Bitboard changed = one.tops[0] ^ other.tops[0];
        // Left as a loop over a table, the compiler turns this into a few vector comparisons.
#pragma GCC unroll 1
        for (int square = 0; square < square_count; ++square)
            changed |= -Bitboard(one.towers[square].word() != other.towers[square].word()) & bits[square];
        return changed;
    }
    u16* write_features(const Position& position, Bitboard squares, u16* features) const {
        const auto& seen = geometry_.image[position.side == Side::white ? 0 : 2];
        for (const int square : each_bit(squares & position.occupied())) {
            const Tower tower = position.towers[square];
            const int first = int(position.enemy() >> square & 1) * tower_kinds * square_count + seen[square];
            *features++ = u16(first + crest_kind(tower) * square_count);
            *features = u16(first + (crest_kinds + dungeon_kind(tower)) * square_count);
            features += tower.prisoners() > 0;
        }
        return features;
    }

    int count_steps(const Position& position, Side side) const {
        int count = 0;
#pragma GCC unroll 4
        for (int direction = 0; direction < 4; ++direction) count += count_bits(steppers(position, side, direction));
        return count;
    }

private:
    static Bitboard movers(Bitboard tops, Bitboard officers, Side side, int direction) {
        return tops & (officers | -Bitboard(is_forward(direction, side)));
    }

    Bitboard steppers(const Position& position, Side side, int direction) const {
        return movers(position.tops[index_of(side)], position.officers, side, direction) &
               geometry_.can_step[direction] & leading_to(~position.occupied(), direction);
    }

    // The squares from which a jump in this direction is possible, whoever stands there.
    Bitboard jump_starts(Bitboard prey, Bitboard empty, int direction) const {
        return geometry_.can_jump[direction] & leading_to(prey, direction) & leading_to(empty, direction, 2);
    }

    Bitboard jumpers(Bitboard own, Bitboard enemy, Bitboard officers, Side side) const {
        Bitboard all = 0;
#pragma GCC unroll 4
        for (int direction = 0; direction < 4; ++direction)
            all |= movers(own, officers, side, direction) & jump_starts(enemy, ~(own | enemy), direction);
        return all;
    }
    Bitboard jumpers(const Position& position) const {
        return jumpers(position.own(), position.enemy(), position.officers, position.side);
    }

    bool step_promotes(const Position& position, Move step) const {
        return !(position.officers & bit(step.from())) &&
               (geometry_.far_rank[index_of(position.side)] & bit(step.step_target()));
    }
    bool offers_capture(const Position& position, Move step) const {
        const Bitboard moved = position.own() ^ bit(step.from()) ^ bit(step.step_target());
        return jumpers(position.enemy(), moved, position.officers, opponent(position.side)) != 0;
    }

    // One bit for each direction in which a jump from this square is possible.
    u32 open_jumps(int square, Bitboard prey, Bitboard empty) const {
        u32 directions = 0;
#pragma GCC unroll 4
        for (int direction = 0; direction < 4; ++direction)
            directions |= (jump_starts(prey, empty, direction) >> square & 1) << direction;
        return directions;
    }

    static int times_jumped(Move path, int target) {
        int times = 0;
        for (int leg = 0, square = path.from(); leg < path.jumps(); ++leg) {
            const int offset = offset_of(path.direction(leg));
            times += square + offset == target;
            square += 2 * offset;
        }
        return times;
    }

    struct Hunter {
        const Position& position;
        Bitboard empty;  // stays the same: a square that can be jumped over is never one that can be landed on
        u32 directions;
    };

    template <class Sink>
    void each_capture(const Position& position, Bitboard starts, Sink sink) const {
        for (const int from : each_bit(starts)) {
            const u32 directions = position.officers & bit(from) ? 15U : 3U << 2 * index_of(position.side);
            const Hunter hunter{position, ~position.occupied() | bit(from), directions};
            const u32 open = open_jumps(from, position.enemy(), hunter.empty) & directions;
            jump_on(hunter, Move::lift(from), from, position.enemy(), open, sink);
        }
    }

    template <class Sink>
    void jump_on(const Hunter& hunter, Move path, int square, Bitboard prey, u32 open, Sink& sink) const {
        for (const int direction : each_bit(open)) {
            const int over = square + offset_of(direction);
            const int to = over + offset_of(direction);
            const Move longer = path.with_jump(direction);
            const bool guarded =
                settings_.rejump != Rejump::never && hunter.position.towers[over].own() > 1 + times_jumped(path, over);
            const Bitboard rest = prey ^ Bitboard(!guarded) << over;
            const u32 way_back = settings_.rejump == Rejump::any ? 0 : 1U << (direction ^ 2);
            if (const u32 onward = open_jumps(to, rest, hunter.empty) & hunter.directions & ~way_back)
                jump_on(hunter, longer, to, rest, onward, sink);
            else
                sink(longer);
        }
    }

    Settings settings_;
    Geometry geometry_;
    Crosses crosses_{geometry_};
};

static_assert(Playable<Laska>);

}  // namespace lasker::laska
