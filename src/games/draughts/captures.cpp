#include "games/draughts/captures.hpp"

#include <algorithm>
#include <span>
#include <utility>

namespace lasker::draughts {
namespace {

[[noreturn, gnu::cold]] void refuse_tangle() {
    throw InputError("the position has too many ways to capture: listing them takes over {} steps", most_capture_work);
}

// Follows every capture to its end. The Sink gets each through add(move, jumps), which returns the work that it did,
// and may cut the walk short through wants(taken).
template <class Word, int Directions, class Sink>
class CaptureWalk {
public:
    CaptureWalk(const Board<Word>& board, const Position<Word>& position, Sink& sink)
        : board_(board),
          position_(position),
          sink_(sink),
          enemy_(position.enemy()),
          men_prey_(board.settings.precedence == Precedence::italian ? enemy_ & ~position.kings : enemy_),
          vanishing_(board.settings.removal == Removal::at_once ? enemy_ : 0),
          far_rank_(board.far_rank[index_of(position.side)]) {}

    void start_from(int square) {
        from_ = square;
        empty_ = (board_.squares ^ position_.occupied()) | only<Word>(square);
        began_as_king_ = position_.kings & only<Word>(square);
        if (began_as_king_)
            king_jumps(square, 0, 0);
        else
            short_jumps<true>(square, 0, 0);
    }

private:
    static constexpr u32 all_directions = (1U << Directions) - 1;

    Word empty_after(Word taken) const { return empty_ | (taken & vanishing_); }

    void spend(int work) {
        work_left_ -= work;
        if (work_left_ < 0) [[unlikely]]
            refuse_tangle();
    }

    void finish(int square, Word taken, int jumps, bool is_king) {
        const bool crowned_in_passing = is_king && !began_as_king_ && !(far_rank_ & only<Word>(square));
        spend(sink_.add(Move<Word>{taken, u8(from_), u8(square), crowned_in_passing, 0},
                        std::span(trail_.data(), jumps)));
    }

    // Each of these makes the next jump in every possible way, and says whether there was any.

    bool king_jumps(int square, Word taken, int jumps) {
        return board_.settings.king == King::flying ? flying_jumps(square, all_directions, taken, jumps)
                                                    : short_jumps<false>(square, taken, jumps);
    }

    template <bool IsMan>
    u32 open_short_jumps(int square, Word taken) const {
        const Word prey = (IsMan ? men_prey_ : enemy_) & ~taken;
        u32 open = 0;
#pragma GCC unroll 8
        for (int direction = 0; direction < Directions; ++direction) {
            Word victim = board_.step(only<Word>(square), direction) & prey;
            if (IsMan) victim &= board_.men_jump[index_of(position_.side)][direction];
            open |= u32((board_.step(victim, direction) & empty_after(taken)) != 0) << direction;
        }
        return open;
    }

    template <bool IsMan>
    bool short_jumps(int square, Word taken, int jumps) {
        const u32 open = open_short_jumps<IsMan>(square, taken);
        for (const int direction : each_bit(open)) {
            const int victim = square + board_.offsets[direction];
            const int landing = victim + board_.offsets[direction];
            const Word more = taken | only<Word>(victim);
            if (!sink_.wants(more)) continue;
            spend(1);
            trail_[jumps] = {u8(victim), u8(landing), u8(direction)};
            if (IsMan && board_.settings.crowning != Crowning::at_end && (far_rank_ & only<Word>(landing))) {
                if (board_.settings.crowning == Crowning::stop || !king_jumps(landing, more, jumps + 1))
                    finish(landing, more, jumps + 1, true);
            } else if (!short_jumps<IsMan>(landing, more, jumps + 1)) {
                finish(landing, more, jumps + 1, !IsMan);
            }
        }
        return open != 0;
    }

    bool flying_jumps(int square, u32 directions, Word taken, int jumps) {
        const Word empty = empty_after(taken);
        std::array<Word, Directions> victims;
        u32 open = 0;
#pragma GCC unroll 8
        for (int direction = 0; direction < Directions; ++direction) {
            victims[direction] =
                board_.first_obstacle(square, direction, ~empty) & enemy_ & ~taken & board_.step_back(empty, direction);
            open |= u32(victims[direction] != 0) << direction;
        }
        open &= directions;
        for (const int direction : each_bit(open))
            if (sink_.wants(taken | victims[direction]))
                fly_over(lowest_bit(victims[direction]), direction, taken | victims[direction], jumps);
        return open != 0;
    }

    void fly_over(int victim, int direction, Word taken, int jumps) {
        const Landing rule = board_.settings.landing;
        const int next = victim + board_.offsets[direction];
        const Word landings =
            rule == Landing::next ? only<Word>(next) : board_.slide(victim, direction, ~empty_after(taken));
        spend(count_bits(landings));

        // Going on along the same line is one capture, whichever square the king touches in between.
        const u32 turns = all_directions & ~(3U << (direction & ~1));
        const u32 onward = board_.settings.straight ? turns | 1U << direction : all_directions;
        bool went_on = false;
        for (const int landing : each_bit(landings)) {
            trail_[jumps] = {u8(victim), u8(landing), u8(direction)};
            went_on |= flying_jumps(landing, landing == next ? onward : turns, taken, jumps + 1);
        }
        if (went_on) return;

        const bool halts = rule == Landing::killer && (position_.kings & only<Word>(victim));
        for (const int landing : each_bit(halts ? only<Word>(next) : landings)) {
            trail_[jumps].landing = u8(landing);
            finish(landing, taken, jumps + 1, true);
        }
    }

    const Board<Word>& board_;
    const Position<Word>& position_;
    Sink& sink_;
    Word enemy_;
    Word men_prey_;
    Word vanishing_;
    Word far_rank_;
    Word empty_ = 0;
    int from_ = 0;
    bool began_as_king_ = false;
    int work_left_ = most_capture_work;
    std::array<Jump, word_bits<Word>> trail_;
};

// Of two captures the weightier must be played.
template <class Word>
struct CaptureWeight {
    int value = 0;
    Word early_kings = 0;  // from the highest bit down, whether each victim in turn is a king

    auto operator<=>(const CaptureWeight&) const = default;
};

template <class Word>
CaptureWeight<Word> weigh(Precedence precedence, Word kings, const Move<Word>& move, std::span<const Jump> jumps) {
    const int pieces = int(jumps.size());
    if (precedence == Precedence::most) return {pieces};
    if (precedence == Precedence::none) return {};
    const int by_king = int(kings >> move.from & 1);
    const int kings_taken = count_bits(move.captured & kings);
    if (precedence == Precedence::czech) return {by_king};
    if (precedence == Precedence::spanish) return {pieces << 8 | kings_taken};
    // A king is worth a little less than two men.
    if (precedence == Precedence::frisian) return {(256 * pieces + 255 * kings_taken) << 1 | by_king};
    CaptureWeight<Word> weight{pieces << 9 | by_king << 8 | kings_taken};
    for (int jump = 0; kings_taken > 0 && jump < pieces; ++jump)
        weight.early_kings |= (kings >> jumps[jump].victim & 1) << (word_bits<Word> - 1 - jump);
    return weight;
}

template <class Word>
struct LegalCaptures {
    const Settings& settings;
    Word kings;
    Moves<Word>& list;
    CaptureWeight<Word> best{};

    static bool wants(Word /*taken*/) { return true; }

    int add(Move<Word> move, std::span<const Jump> jumps) {
        const auto weight = weigh(settings.precedence, kings, move, jumps);
        if (weight < best) return 0;
        if (best < weight) list.clear();
        best = weight;

        int compared = 0;
        for (std::size_t earlier = list.size(); earlier > 0 && list[earlier - 1].from == move.from; --earlier) {
            ++compared;
            if (!list[earlier - 1].has_effect_of(move)) continue;
            if (settings.duplicates == Duplicates::merge) return compared;
            move.route = list[earlier - 1].route + 1;
            break;
        }
        list.push_back(move);
        return compared;
    }
};

// Keeps all routes or, given a move, those of its routes that have precedence.
template <class Word>
struct RouteCollector {
    Precedence precedence;
    Word kings;
    const Move<Word>* sought = nullptr;
    std::vector<Route<Word>> routes;
    CaptureWeight<Word> best{};

    bool wants(Word taken) const { return !sought || !(taken & ~sought->captured); }

    int add(const Move<Word>& move, std::span<const Jump> jumps) {
        constexpr std::size_t most_routes = 10'000;
        if (sought) {
            const auto weight = weigh(precedence, kings, move, jumps);
            if (!move.has_effect_of(*sought) || weight < best) return 0;
            if (best < weight) routes.clear();
            best = weight;
        }
        if (routes.size() < most_routes + (sought ? sought->route : 0))
            routes.push_back({move, {jumps.begin(), jumps.end()}});
        return 0;
    }
};

template <class Word, class Sink>
void walk_captures(const Board<Word>& board, const Position<Word>& position, Word pieces, Sink& sink) {
    const auto walk_all = [&](auto&& walk) {
        for (const int square : each_bit(pieces)) walk.start_from(square);
    };
    if (board.settings.orthogonal_captures)
        walk_all(CaptureWalk<Word, most_directions, Sink>(board, position, sink));
    else
        walk_all(CaptureWalk<Word, step_directions, Sink>(board, position, sink));
}

}  // namespace

template <class Word>
void list_captures(const Board<Word>& board, const Position<Word>& position, Word pieces, Moves<Word>& list) {
    LegalCaptures<Word> sink{board.settings, position.kings, list};
    walk_captures(board, position, pieces, sink);
}

template <class Word>
std::vector<Route<Word>> routes_from(const Board<Word>& board, const Position<Word>& position, int from) {
    RouteCollector<Word> sink{board.settings.precedence, position.kings};
    walk_captures(board, position, only<Word>(from), sink);
    return std::move(sink.routes);
}

template <class Word>
std::vector<Route<Word>> routes_of(const Board<Word>& board, const Position<Word>& position, const Move<Word>& move) {
    RouteCollector<Word> sink{board.settings.precedence, position.kings, &move};
    walk_captures(board, position, only<Word>(move.from), sink);
    return std::move(sink.routes);
}

template void list_captures(const Board<u64>&, const Position<u64>&, u64, Moves<u64>&);
template void list_captures(const Board<u128>&, const Position<u128>&, u128, Moves<u128>&);
template std::vector<Route<u64>> routes_from(const Board<u64>&, const Position<u64>&, int);
template std::vector<Route<u128>> routes_from(const Board<u128>&, const Position<u128>&, int);
template std::vector<Route<u64>> routes_of(const Board<u64>&, const Position<u64>&, const Move<u64>&);
template std::vector<Route<u128>> routes_of(const Board<u128>&, const Position<u128>&, const Move<u128>&);

}  // namespace lasker::draughts
