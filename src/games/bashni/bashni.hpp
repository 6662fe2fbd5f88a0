#pragma once

#include "games/draughts/draughts.hpp"
#include "games/laska/tower.hpp"

namespace lasker::bashni {

constexpr int board_size = 8;
constexpr int stones_a_side = 12;
constexpr int square_bits = 36;  // of the draughts layout

using Tops = draughts::Position<u64>;

// The tops alone are a position of Russian draughts, with the same moves.
struct Position : Tops {
    std::array<laska::Tower, square_bits> towers{};

    Side owner(int square) const { return Side(black >> square & 1); }
    // Replaces what stands there, perhaps by nothing.
    void place(int square, Side tower_owner, laska::Tower tower);
};

// Russian draughts, in which the top stone of each tower that is jumped goes under the jumper when the move ends.
class Bashni {
public:
    using Position = bashni::Position;
    using Move = draughts::Move<u64>;
    using Moves = draughts::Moves<u64>;
    // From the lowest bit: the side to move, the occupied squares, and for each stone from the top of the first tower
    // on, whether it is black, a king, and the last of its tower.
    using Key = std::array<u64, 2>;
    struct Clock {
        int reversible_plies = 0;
    };
    static constexpr int quiescence_choices = 1;

    // Two routes with the same victims stay two moves, since they stack those in another order.
    explicit Bashni(const draughts::Settings& russian) : russian_(russian) {}

    const draughts::NarrowDraughts& russian() const { return russian_; }

    Position start() const;
    void moves(const Position& position, Moves& list) const { russian_.moves(position, list); }
    std::size_t count_moves(const Position& position) const { return russian_.count_moves(position); }
    Position play(const Position& before, const Move& move) const;
    bool promotes(const Position& position, const Move& move) const { return russian_.promotes(position, move); }
    Result outcome(const Position& /*position*/) const { return Result::loss; }

    Key key(const Position& position) const;
    Position position_of(const Key& key) const;
    u64 hash(const Position& position) const {
        const Key words = key(position);
        return scramble(words[0] + scramble(~words[1]));
    }

    int symmetry_count() const { return 2; }
    Position transform(const Position& position, int symmetry) const;

    Clock advance(Clock clock, const Position& before, const Move& move, const Position& /*after*/) const {
        return {!move.captured && (before.kings >> move.from & 1) ? clock.reversible_plies + 1 : 0};
    }
    std::string_view draw_reason(const Position& position, Clock clock) const {
        return plies_before_draw(position, clock) < 0 ? "15 moves without a capture or a man's move" : "";
    }
    int plies_before_draw(const Position& /*position*/, Clock clock) const { return 29 - clock.reversible_plies; }
    int repetitions_to_draw() const { return 3; }

    int evaluate(const Position& position) const;
    // The stones that are not prisoners.
    int material(const Position& position) const;
    bool is_forced(const Position& position) const { return russian_.is_forced(position); }
    bool is_forcing(const Position& position, const Move& move) const { return russian_.is_forcing(position, move); }
    void quiescence_moves(const Position& position, Moves& list) const { russian_.quiescence_moves(position, list); }
    int priority(const Position& position, const Move& move) const { return russian_.priority(position, move); }
    int slot(const Position& position, const Move& move) const { return russian_.slot(position, move); }

private:
    draughts::NarrowDraughts russian_;
};

static_assert(Playable<Bashni> && Unpackable<Bashni>);

}  // namespace lasker::bashni
