// Perft. Most of its time goes on counting the moves of the last positions, and most of that on mispredicted
// branches. So those positions are gathered in batches, and counted by a loop without branches that the compiler
// turns into vector code. The few that it cannot settle go to the ordinary generator.

#include <utility>

#include "games/draughts/captures.hpp"
#include "games/draughts/draughts.hpp"

namespace lasker::draughts {
namespace {

// A set as 64-bit parts, which vector instructions can hold. Shifts are from 1 to 63.
template <class Word>
struct Parts;

template <>
struct Parts<u64> {
    u64 low;

    static Parts of(u64 word) { return {word}; }
    u64 any() const { return low; }
    u64 count() const { return u64(count_bits(low)); }
    Parts operator&(Parts other) const { return {low & other.low}; }
    Parts operator|(Parts other) const { return {low | other.low}; }
    Parts operator~() const { return {~low}; }
    Parts operator<<(u64 shift) const { return {low << shift}; }
    Parts operator>>(u64 shift) const { return {low >> shift}; }
};

template <>
struct Parts<u128> {
    u64 low;
    u64 high;

    static Parts of(u128 word) { return {u64(word), u64(word >> 64)}; }
    u64 any() const { return low | high; }
    u64 count() const { return u64(count_bits(low)) + u64(count_bits(high)); }
    Parts operator&(Parts other) const { return {low & other.low, high & other.high}; }
    Parts operator|(Parts other) const { return {low | other.low, high | other.high}; }
    Parts operator~() const { return {~low, ~high}; }
    Parts operator<<(u64 shift) const { return {low << shift, high << shift | low >> (64 - shift)}; }
    Parts operator>>(u64 shift) const { return {low >> shift | high << (64 - shift), high >> shift}; }
};

// Each step joins a piece and an empty square, and a square has four neighbours.
constexpr std::size_t most_short_steps = 2 * most_bits;
constexpr std::size_t batch_capacity = most_short_steps + 264;  // not a power of two, lest the columns share cache sets
constexpr u64 unsettled = u64{1} << 32;

// One set for each position of a batch.
template <class Word>
struct SetColumn {
    static constexpr bool is_wide = word_bits<Word> > 64;

    void put(std::size_t index, Word set) {
        parts[0][index] = u64(set);
        if constexpr (is_wide) parts[1][index] = u64(set >> 64);
    }
    Parts<Word> at(std::size_t index) const {
        if constexpr (is_wide)
            return {parts[0][index], parts[1][index]};
        else
            return {parts[0][index]};
    }
    Word word(std::size_t index) const {
        if constexpr (is_wide)
            return u128(parts[1][index]) << 64 | parts[0][index];
        else
            return parts[0][index];
    }

    alignas(64) u64 parts[1 + is_wide][batch_capacity];
};

// Counts one side's moves from the sets alone: steps, and captures of one or two pieces by men. Two jumps cannot meet
// a piece twice or make a duplicate, so it does not matter when pieces are removed.
template <class Word>
class QuickCount {
public:
    using Set = Parts<Word>;

    QuickCount(const Board<Word>& board, Side side)
        : squares_(Set::of(board.squares)),
          shifts_{u64(board.offsets[0]), u64(board.offsets[2])},
          flying_(Set::of(board.settings.king == King::flying ? board.squares : 0)),
          weighty_(
              Set::of(board.settings.precedence == Precedence::none || board.settings.precedence == Precedence::most
                          ? 0
                          : board.squares)),
          crowning_(Set::of(board.settings.crowning == Crowning::at_end ? 0 : board.far_rank[index_of(side)])),
          crowns_in_passing_(-u64(board.settings.crowning == Crowning::in_passing)),
          free_choice_(
              -u64(board.settings.precedence == Precedence::none || board.settings.precedence == Precedence::czech)) {
        for (int direction = 0; direction < step_directions; ++direction) {
            men_step_[direction] = Set::of(board.men_step[index_of(side)][direction]);
            men_jump_[direction] = Set::of(board.men_jump[index_of(side)][direction]);
        }
    }

    // The number of moves, or `unsettled`.
    [[gnu::always_inline]] u64 operator()(Set own, Set enemy, Set kings) const {
        const Set empty = squares_ & ~(own | enemy);
        Set open[step_directions];  // where a man could begin a jump
        Set any_open{}, king_open{}, landed{}, landed_twice{};
        u64 steps = 0;
#pragma GCC unroll 4
        for (int direction = 0; direction < step_directions; ++direction) {
            const Set before_empty = step(empty, reverse_of(direction));
            const Set before_victim = step(enemy & before_empty, reverse_of(direction));
            steps += (own & (men_step_[direction] | kings) & before_empty).count();
            open[direction] = before_victim & men_jump_[direction];
            any_open = any_open | open[direction];
            king_open = king_open | before_victim;
        }

        u64 singles = 0;
#pragma GCC unroll 4
        for (int direction = 0; direction < step_directions; ++direction) {
            const Set landing = step(step(own & open[direction], direction), direction);
            singles += landing.count();
            landed_twice = landed_twice | (landed & landing);
            landed = landed | landing;
        }

        const Set going_on = landed & any_open & ~crowning_;
        Set second_landed{}, third_jumps{};
        u64 doubles = 0;
#pragma GCC unroll 4
        for (int direction = 0; direction < step_directions; ++direction) {
            const Set landing = step(step(going_on & open[direction], direction), direction);
            doubles += landing.count();
            second_landed = second_landed | landing;
            third_jumps = third_jumps | (landing & (open[direction] | open[direction ^ 2] | open[direction ^ 3]));
        }

        const u64 captures = doubles + ((singles - going_on.count()) & (free_choice_ | -u64(doubles == 0)));
        const u64 doubts = ((own & kings & (flying_ | king_open)) | (landed_twice & going_on) | third_jumps).any() |
                           (((landed | second_landed) & crowning_).any() & crowns_in_passing_) |
                           ((enemy & kings & weighty_).any() & -u64(singles != 0));
        return doubts ? unsettled : singles ? captures : steps;
    }

private:
    Set step(Set set, int direction) const {
        return direction & 1 ? set >> shifts_[direction / 2] : set << shifts_[direction / 2];
    }

    Set squares_;
    u64 shifts_[2];
    Set flying_;    // everywhere, if kings fly
    Set weighty_;   // everywhere, if taking a king may have precedence or be forbidden
    Set crowning_;  // where a man's capture does not go on as a man's
    u64 crowns_in_passing_;
    u64 free_choice_;
    Set men_step_[step_directions];
    Set men_jump_[step_directions];
};

template <class Word>
class LeafCounter {
public:
    LeafCounter(const Draughts<Word>& game, Side last_side)
        : game_(game), last_side_(last_side), quick_count_(game.board(), last_side) {}

    u64 count(const Position<Word>& position, int depth) {
        descend(position, depth);
        count_batch();
        return leaves_;
    }

private:
    void descend(const Position<Word>& position, int depth) {
        Moves<Word> moves;
        game_.moves(position, moves);
        for (const Move<Word>& move : moves) {
            if (depth > 3)
                descend(game_.play(position, move), depth - 1);
            else if (depth == 3)
                gather_children(game_.play(position, move));
            else
                gather(game_.play(position, move));
        }
    }

    void gather(const Position<Word>& position) {
        if (size_ == batch_capacity) count_batch();
        own_.put(size_, position.own());
        enemy_.put(size_, position.enemy());
        kings_.put(size_++, position.kings);
    }

    // Short steps go straight from the sets into the batch, without a list of moves.
    void gather_children(const Position<Word>& position) {
        const Board<Word>& board = game_.board();
        const Word own = position.own();
        const Word enemy = position.enemy();
        const Word kings = position.kings;
        if (((own & kings) && board.settings.king == King::flying) ||
            capturers_within<step_directions>(board, position))
            return descend(position, 2);

        if (size_ + most_short_steps > batch_capacity) count_batch();
        const Word empty = board.squares ^ position.occupied();
        const Word far_rank = board.far_rank[index_of(position.side)];
        std::size_t size = size_;
#pragma GCC unroll 4
        for (int direction = 0; direction < step_directions; ++direction) {
            const Word movers = own & (board.men_step[index_of(position.side)][direction] | kings);
            for (Word rest = board.step(movers, direction) & empty; rest; rest &= rest - 1, ++size) {
                const Word to = rest & -rest;
                const Word from = board.step_back(to, direction);
                own_.put(size, enemy);
                enemy_.put(size, own ^ from ^ to);
                kings_.put(size, kings & from ? kings ^ from ^ to : kings | (to & far_rank));
            }
        }
        size_ = size;
    }

    [[gnu::noinline]] void count_batch() {
        const QuickCount<Word> quick_count = quick_count_;
        const std::size_t size = std::exchange(size_, 0);
        u64 sum = 0;
        for (std::size_t index = 0; index < size; ++index) {
            counts_[index] = quick_count(own_.at(index), enemy_.at(index), kings_.at(index));
            sum += counts_[index];
        }
        leaves_ += sum % unsettled;
        for (std::size_t index = 0; sum >= unsettled; ++index) {
            if (counts_[index] != unsettled) continue;
            Position<Word> position{own_.word(index), enemy_.word(index), kings_.word(index), last_side_};
            if (last_side_ == Side::black) std::swap(position.white, position.black);
            leaves_ += game_.count_moves(position);
            sum -= unsettled;
        }
    }

    const Draughts<Word>& game_;
    Side last_side_;
    QuickCount<Word> quick_count_;
    u64 leaves_ = 0;
    std::size_t size_ = 0;
    SetColumn<Word> own_;
    SetColumn<Word> enemy_;
    SetColumn<Word> kings_;
    alignas(64) u64 counts_[batch_capacity];
};

}  // namespace

template <class Word>
u64 Draughts<Word>::count_leaves(const Position& position, int depth) const {
    if (depth == 1) return count_moves(position);
    if (!settings().orthogonal_captures && !settings().straight && !settings().longest_king_streak && !winning_crowns_)
        return LeafCounter<Word>(*this, depth % 2 ? position.side : opponent(position.side)).count(position, depth);
    Moves list;
    moves(position, list);
    u64 leaves = 0;
    for (const Move& move : list) leaves += count_leaves(play(position, move), depth - 1);
    return leaves;
}

template u64 Draughts<u64>::count_leaves(const Position&, int) const;
template u64 Draughts<u128>::count_leaves(const Position&, int) const;

}  // namespace lasker::draughts
