#pragma once

#include <array>
#include <cstring>
#include <string_view>
#include <vector>

#include "games/draughts/board.hpp"
#include "games/draughts/diamonds.hpp"
#include "games/draughts/draws.hpp"
#include "games/draughts/evaluation.hpp"
#include "games/game.hpp"

namespace lasker::draughts {

// The rules of every variant on every board that fits the Word.
template <class Word>
class Draughts {
public:
    using Position = draughts::Position<Word>;
    using Move = draughts::Move<Word>;
    using Moves = draughts::Moves<Word>;
    using Clock = draughts::Clock;
    // The three sets, then the side to move and the kings' streaks.
    using Key = std::array<u64, 3 * word_bits<Word> / 64 + 1>;
    static constexpr int quiescence_choices = 1;

    explicit Draughts(const Settings& settings = {});

    const Settings& settings() const { return board_.settings; }
    const Board<Word>& board() const { return board_; }
    // Maps bits to square numbers and back.
    const Layout& layout() const { return board_.layout; }

    Position start() const;
    void moves(const Position& position, Moves& list) const;
    std::size_t count_moves(const Position& position) const;
    // Perft, for depths from 1.
    u64 count_leaves(const Position& position, int depth) const;

    Position play(const Position& before, const Move& move) const {
        const Word from = only<Word>(move.from);
        const Word to = only<Word>(move.to);
        const bool ends_as_king =
            ((before.kings & from) | (board_.far_rank[index_of(before.side)] & to)) != 0 || move.crowned_in_passing;
        const bool white_moves = before.side == Side::white;
        Position after{before.white ^ (white_moves ? from ^ to : move.captured),
                       before.black ^ (white_moves ? move.captured : from ^ to),
                       (before.kings & ~(from | move.captured)) | (ends_as_king ? to : 0), opponent(before.side)};
        if (settings().longest_king_streak) after.streaks = streaks_after(before, move);
        return after;
    }

    Result outcome(const Position& /*position*/) const {
        return settings().goal == Goal::losing ? Result::win : Result::loss;
    }
    // A king ends a game of breakthrough: the position has no moves.
    bool has_broken_through(const Position& position) const { return position.kings & winning_crowns_; }

    Key key(const Position& position) const {
        Key key;
        std::size_t next = 0;
        for (const Word set : {position.white, position.black, position.kings})
            for (int shift = 0; shift < word_bits<Word>; shift += 64) key[next++] = u64(set >> shift);
        key[next] = u64(std::bit_cast<u32>(position.streaks)) << 1 | u64(position.side);
        return key;
    }

    Position position_of(const Key& key) const {
        std::array<Word, 3> sets;
        std::memcpy(sets.data(), key.data(), sizeof sets);
        return {sets[0], sets[1], sets[2], Side::white, std::bit_cast<std::array<KingStreak, 2>>(u32(key.back() >> 1))};
    }

    // The words are scrambled apart, each with its own offset, so that the multiplications overlap.
    u64 hash(const Position& position) const {
        u64 sum = 0;
        u64 offset = 0;
        for (const u64 word : key(position)) sum += scramble(word + (offset += 0x9e3779b97f4a7c15));
        return sum;
    }

    int symmetry_count() const { return int(symmetries_.size()); }
    Position transform(const Position& position, int symmetry) const;

    Clock advance(const Clock& clock, const Position& before, const Move& move, const Position& after) const {
        return draws_.advance(clock, before, move, after);
    }
    std::string_view draw_reason(const Position& position, const Clock& clock) const {
        if (is_dead(position)) return draws_.rules().one_piece_each ? "one piece each" : "one king each";
        const auto deadline = draws_.deadline(position, clock);
        return deadline.plies_left <= 0 ? deadline.reason : "";
    }
    int plies_before_draw(const Position& position, const Clock& clock) const {
        return is_dead(position) ? -1 : draws_.deadline(position, clock).plies_left - 1;
    }
    int repetitions_to_draw() const { return draws_.rules().repetitions; }

    int evaluate(const Position& position) const { return evaluator_.evaluate(board_, position); }
    int material(const Position& position) const { return evaluator_.material(position); }
    bool is_forced(const Position& position) const;
    bool is_forcing(const Position& position, const Move& move) const {
        return move.captured || promotes(position, move) || is_forced(play(position, move));
    }
    void quiescence_moves(const Position& position, Moves& list) const;
    int priority(const Position& position, const Move& move) const {
        const int taken = count_bits(move.captured) + count_bits(move.captured & position.kings);
        return std::max(taken - 1, 0) + promotes(position, move);
    }
    int slot(const Position& /*position*/, const Move& move) const {
        constexpr int ends = move_slots / word_bits<Word>;
        return move.from * ends + move.to % ends;
    }

    // For a network: own and enemy men and kings, by square number as the side to move counts. Only the narrow boards
    // have one, to spare the build a second trainer.
    static constexpr int most_features = 2 * word_bits<Word>;  // a square has one piece and one diamond
    int feature_kinds() const
        requires(word_bits<Word> == 64)
    {
        return 4;
    }
    int feature_squares() const { return layout().square_count(); }
    Word changed_squares(const Position& one, const Position& other) const {
        return (one.white ^ other.white) | (one.black ^ other.black) | (one.kings ^ other.kings);
    }
    u16* write_features(const Position& position, Word squares, u16* features) const {
        const int count = feature_squares();
        for (const int square : each_bit(squares & position.occupied())) {
            const int number = layout().number_of_bit(square);
            const int kind = int(position.enemy() >> square & 1) * 2 + int(position.kings >> square & 1);
            *features++ = u16(kind * count + (position.side == Side::white ? number : count - 1 - number));
        }
        return features;
    }
    const Diamonds<Word>& patterns() const { return diamonds_; }

    bool promotes(const Position& position, const Move& move) const {
        return !(position.kings & only<Word>(move.from)) &&
               (move.crowned_in_passing || (board_.far_rank[index_of(position.side)] & only<Word>(move.to)));
    }
    // The king of the side to move that has used up its plain moves in a row, as a set of at most one.
    Word resting_king(const Position& position) const {
        const KingStreak streak = position.streaks[index_of(position.side)];
        return streak.moves && streak.moves == settings().longest_king_streak ? only<Word>(streak.square) : 0;
    }

private:
    struct Symmetry {
        std::array<u8, word_bits<Word>> image;
        bool swaps_sides;
    };

    template <class ShortSteps, class Slides>
    void each_plain_move(const Position& position, ShortSteps short_steps, Slides slides) const;
    std::array<KingStreak, 2> streaks_after(const Position& before, const Move& move) const;

    bool is_dead(const Position& position) const {
        if (draws_.rules().one_piece_each) return count_bits(position.white) == 1 && count_bits(position.black) == 1;
        return draws_.rules().king_against_king && position.kings == position.occupied() &&
               count_bits(position.white) == 1 && count_bits(position.black) == 1 && !capture_is_unavoidable(position);
    }
    bool capture_is_unavoidable(const Position& position) const;

    Board<Word> board_;
    Word winning_crowns_;  // every square in breakthrough, and else none
    DrawCounter<Word> draws_;
    Evaluator<Word> evaluator_;
    Diamonds<Word> diamonds_;
    std::vector<Symmetry> symmetries_;
};

using NarrowDraughts = Draughts<u64>;
using WideDraughts = Draughts<u128>;

static_assert(Playable<NarrowDraughts> && Playable<WideDraughts>);

}  // namespace lasker::draughts
