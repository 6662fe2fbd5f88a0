#include "games/draughts/draughts.hpp"

#include <algorithm>

#include "games/draughts/captures.hpp"

namespace lasker::draughts {

// A reflection is a symmetry if it keeps the colour of the squares; one that exchanges the ends exchanges the sides.
template <class Word>
Draughts<Word>::Draughts(const Settings& settings)
    : board_(settings),
      winning_crowns_(settings.goal == Goal::breakthrough ? board_.squares : 0),
      draws_(board_),
      evaluator_(board_),
      diamonds_(board_) {
    const BoardSize size = settings.board;
    for (const bool flips_ranks : {false, true})
        for (const bool flips_files : {false, true}) {
            if (!settings.straight && (flips_files * (size.files - 1) + flips_ranks * (size.ranks - 1)) % 2 != 0)
                continue;
            Symmetry& symmetry = symmetries_.emplace_back(Symmetry{{}, flips_ranks});
            for (const int square : each_bit(board_.squares)) {
                const auto [file, rank] = layout().place_of(square);
                symmetry.image[square] = u8(layout().bit_at(
                    {flips_files ? size.files - 1 - file : file, flips_ranks ? size.ranks - 1 - rank : rank}));
            }
        }
}

template <class Word>
auto Draughts<Word>::start() const -> Position {
    const auto army = [&](Side side) {
        return board_.where([&](int square) {
            const int rank = layout().ranks_behind(square, side) - int(settings().straight);
            return rank >= 0 && rank < settings().ranks_of_men;
        });
    };
    return {army(Side::white), army(Side::black), 0, settings().first};
}

// Calls short_steps(direction, destinations) for men and short kings, and slides(from, destinations) for flying ones.
template <class Word>
template <class ShortSteps, class Slides>
void Draughts<Word>::each_plain_move(const Position& position, ShortSteps short_steps, Slides slides) const {
    const Word empty = board_.squares ^ position.occupied();
    const Word men = position.own() & ~position.kings;
    const Word kings = position.own() & position.kings & ~resting_king(position);
    const Word flying = settings().king == King::flying ? kings : 0;
#pragma GCC unroll 4
    for (int direction = 0; direction < step_directions; ++direction) {
        const Word movers = (men & board_.men_step[index_of(position.side)][direction]) | (kings ^ flying);
        short_steps(direction, board_.step(movers, direction) & empty);
    }
    for (const int king : each_bit(flying)) {
        Word destinations = 0;
#pragma GCC unroll 4
        for (int direction = 0; direction < step_directions; ++direction)
            destinations |= board_.slide(king, direction, position.occupied());
        slides(king, destinations);
    }
}

template <class Word>
void Draughts<Word>::moves(const Position& position, Moves& list) const {
    list.clear();
    if (has_broken_through(position)) return;
    if (const Word pieces = capturers(board_, position)) return list_captures(board_, position, pieces, list);
    const auto add = [&](Word destinations, auto origin_of) {
        Move* end = list.make_room(count_bits(destinations));
        for (const int to : each_bit(destinations)) *end++ = {0, u8(origin_of(to)), u8(to), false, 0};
        list.set_end(end);
    };
    each_plain_move(
        position,
        [&](int direction, Word destinations) {
            add(destinations, [offset = board_.offsets[direction]](int to) { return to - offset; });
        },
        [&](int from, Word destinations) { add(destinations, [from](int /*to*/) { return from; }); });
}

template <class Word>
std::size_t Draughts<Word>::count_moves(const Position& position) const {
    if (has_broken_through(position)) return 0;
    if (const Word pieces = capturers(board_, position)) {
        Moves list;
        list_captures(board_, position, pieces, list);
        return list.size();
    }
    std::size_t count = 0;
    const auto add = [&](int /*direction_or_origin*/, Word destinations) { count += count_bits(destinations); };
    each_plain_move(position, add, add);
    return count;
}

template <class Word>
std::array<KingStreak, 2> Draughts<Word>::streaks_after(const Position& before, const Move& move) const {
    auto streaks = before.streaks;
    KingStreak& ours = streaks[index_of(before.side)];
    KingStreak& theirs = streaks[index_of(opponent(before.side))];
    if (!move.captured && (before.kings & only<Word>(move.from)) && (before.own() & ~before.kings))
        ours = {move.to, u8(ours.square == move.from ? ours.moves + 1 : 1)};
    else
        ours = {};
    if ((move.captured & only<Word>(theirs.square)) || !(before.enemy() & ~before.kings & ~move.captured)) theirs = {};
    return streaks;
}

template <class Word>
auto Draughts<Word>::transform(const Position& position, int symmetry) const -> Position {
    const Symmetry& chosen = symmetries_[symmetry];
    const auto image = [&](Word set) {
        Word moved = 0;
        for (const int square : each_bit(set)) moved |= only<Word>(chosen.image[square]);
        return moved;
    };
    Position result{image(position.white), image(position.black), image(position.kings), position.side,
                    position.streaks};
    for (KingStreak& streak : result.streaks)
        if (streak.moves) streak.square = chosen.image[streak.square];
    if (chosen.swaps_sides) {
        std::swap(result.white, result.black);
        std::swap(result.streaks[0], result.streaks[1]);
        result.side = opponent(result.side);
    }
    return result;
}

template <class Word>
bool Draughts<Word>::is_forced(const Position& position) const {
    return capturers(board_, position) != 0 && !has_broken_through(position);
}

template <class Word>
void Draughts<Word>::quiescence_moves(const Position& position, Moves& list) const {
    moves(position, list);
    list.set_end(
        std::remove_if(list.begin(), list.end(), [&](const Move& move) { return !is_forcing(position, move); }));
}

template <class Word>
bool Draughts<Word>::capture_is_unavoidable(const Position& position) const {
    Moves list;
    moves(position, list);
    return std::ranges::all_of(list, [&](const Move& move) { return is_forcing(position, move); });
}

template class Draughts<u64>;
template class Draughts<u128>;

}  // namespace lasker::draughts
