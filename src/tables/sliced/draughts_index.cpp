#include "tables/sliced/draughts_index.hpp"

#include <algorithm>
#include <tuple>

#include "base/text.hpp"

namespace lasker::sliced {
namespace {

constexpr double most_draughts_slots = 1e18;

std::string army_name(int men, int kings) { return std::string(kings, 'K') + std::string(men, 'M'); }

}  // namespace

template <class Word>
DraughtsIndex<Word>::DraughtsIndex(const Rules& rules) : rules_(rules) {
    for (const Side side : {Side::white, Side::black}) {
        men_squares_[index_of(side)] = board().squares & ~board().far_rank[index_of(side)];
        last_but_one_[index_of(side)] =
            board().where([&](int square) { return rules.layout().ranks_behind(square, opponent(side)) == 1; });
    }
    for (int symmetry = 1; symmetry < rules.symmetry_count() && !can_turn_; ++symmetry) {
        can_turn_ = rules.transform({}, symmetry).side == Side::black;
        turning_ = symmetry;
    }
    for (const int square : each_bit(board().squares))
        images_[square] = rules.transform({.kings = draughts::only<Word>(square)}, turning_).kings;
}

template <class Word>
Layout DraughtsIndex<Word>::layout(std::string_view name) const {
    std::string letters = lower_case(name);
    std::erase(letters, ' ');
    const auto armies = split(letters, 'v');
    if (armies.size() != 2 || armies[0].empty() || armies[1].empty() ||
        letters.find_first_not_of("kmv") != letters.npos)
        throw InputError("a draughts ending lists White's kings and men, then Black's, like KKKvK or KMvMM; not {}",
                         excerpt(name));
    const int most = std::min(most_chosen, rules_.layout().square_count());
    if (letters.size() - 1 > std::size_t(most))
        throw InputError("an ending on this board has at most {} pieces, not {}", most, letters.size() - 1);

    if (!has_kings() && letters.find('k') != letters.npos)
        throw InputError("the first king ends a game of breakthrough, so its endings have men alone, like MMvM");

    const auto number = [&](int side, char letter) { return int(std::ranges::count(armies[side], letter)); };
    const Material white{number(0, 'm'), number(0, 'k'), number(1, 'm'), number(1, 'k'), Side::white};
    const PartId first = white.part();
    const PartId second = for_other_side(white).part();
    double size = double(streak_states(white.men, white.kings) * streak_states(white.other_men, white.other_kings));
    for (const u64 radix : radices(white)) size *= double(radix);
    if (size > most_draughts_slots) throw InputError("{} has too many positions to number", excerpt(name));

    return {.name = army_name(white.men, white.kings) + 'v' + army_name(white.other_men, white.other_kings),
            .stored = stored_in(first),
            .slices = {first == second ? Slice{first} : Slice{std::min(first, second), std::max(first, second)}},
            .parts_by_side = {{{first}, {second}}},
            .same_men = first == second};
}

// Where the board can be turned, the stronger side is White.
template <class Word>
std::string DraughtsIndex<Word>::stored_in(PartId part) const {
    const auto [men, kings, other_men, other_kings, side] = Material::of(part);
    const bool mover_first = can_turn_
                                 ? std::tuple(men + kings, kings) >= std::tuple(other_men + other_kings, other_kings)
                                 : side == Side::white;
    const std::string own = army_name(men, kings);
    const std::string other = army_name(other_men, other_kings);
    return mover_first ? own + 'v' + other : other + 'v' + own;
}

template <class Word>
std::string DraughtsIndex<Word>::ending_of(const Position& position) {
    const auto army = [&](Word pieces) {
        return army_name(count_bits(pieces & ~position.kings), count_bits(pieces & position.kings));
    };
    if (!position.white || !position.black) throw InputError("a side has no piece, so the position needs no table");
    return army(position.white) + 'v' + army(position.black);
}

template <class Word>
std::vector<std::string> DraughtsIndex<Word>::endings_with(int pieces) const {
    std::vector<std::string> names;
    for (int black = 1; black < pieces; ++black)
        for (int men = 0; men <= pieces - black; ++men)
            for (int other_men = 0; other_men <= black; ++other_men) {
                if (!has_kings() && men + other_men < pieces) continue;
                const std::string name =
                    army_name(men, pieces - black - men) + 'v' + army_name(other_men, black - other_men);
                if (layout(name).stored == name) names.push_back(name);
            }
    return names;
}

template <class Word>
u64 DraughtsIndex<Word>::slots(PartId part) const {
    const Material material = Material::of(part);
    u64 size = streak_states(material.men, material.kings) * streak_states(material.other_men, material.other_kings);
    for (const u64 radix : radices(material)) size *= radix;
    return size;
}

template <class Word>
std::vector<PartId> DraughtsIndex<Word>::successors(PartId part) const {
    const Material now = Material::of(part);
    std::vector<PartId> parts;
    for (int crowned = 0; crowned <= std::min(now.men, int(has_kings())); ++crowned)
        for (int men = 0; men <= now.other_men; ++men)
            for (int kings = men == 0 ? 1 : 0; kings <= now.other_kings; ++kings)
                parts.push_back(for_other_side({now.men - crowned, now.kings + crowned, men, kings, now.side}).part());
    return parts;
}

template <class Word>
u64 DraughtsIndex<Word>::count(const Layout& ending) const {
    return placements(Material::of(ending.parts_by_side[0][0]));
}

template <class Word>
u64 DraughtsIndex<Word>::placements(const Material& material) const {
    const Word own = men_squares_[index_of(material.side)];
    const Word other = men_squares_[index_of(opponent(material.side))];
    u64 placings = 0;
    for (int in_the_way = 0; in_the_way <= std::min(material.men, count_bits(own & other)); ++in_the_way)
        placings += ways[in_the_way][count_bits(own & other)] *
                    ways[material.men - in_the_way][count_bits(own & ~other)] *
                    ways[material.other_men][count_bits(other) - in_the_way];
    const auto radix = radices(material);
    return placings * radix[2] * radix[3];
}

// For each side, 0 for no streak, or else which king has made how many moves.
template <class Word>
u64 DraughtsIndex<Word>::streak_digit(const Position& position) const {
    u64 digit = 0;
    for (const Side side : {Side::white, Side::black}) {
        const Word kings = position.pieces(side) & position.kings;
        const auto [square, moves] = position.streaks[index_of(side)];
        const int king = count_bits(kings & (draughts::only<Word>(square) - 1));
        const u64 states = streak_states(count_bits(position.pieces(side) ^ kings), count_bits(kings));
        digit = digit * states + (moves && states > 1 ? u64(king * rules_.settings().longest_king_streak + moves) : 0);
    }
    return digit;
}

template <class Word>
void DraughtsIndex<Word>::set_streaks(Position& position, u64 digit) const {
    const int longest = rules_.settings().longest_king_streak;
    for (const Side side : {Side::black, Side::white}) {
        const Word kings = position.pieces(side) & position.kings;
        const u64 states = streak_states(count_bits(position.pieces(side) ^ kings), count_bits(kings));
        const int state = int(digit % states) - 1;
        digit /= states;
        position.streaks[index_of(side)] = {};
        if (state >= 0)
            position.streaks[index_of(side)] = {u8(lowest_bit(nth_bit(kings, state / longest))),
                                                u8(state % longest + 1)};
    }
}

// Tries every streak that the mover could have had.
template <class Word>
MoveList<u64, 16> DraughtsIndex<Word>::slots_with_streaks(Position before, const typename Rules::Move& step,
                                                          const Position& after) const {
    MoveList<u64, 16> found;
    const auto try_streak = [&](draughts::KingStreak streak) {
        before.streaks[index_of(before.side)] = streak;
        if (rules_.resting_king(before) != draughts::only<Word>(step.from) &&
            rules_.play(before, step).streaks == after.streaks)
            found.push_back(locate_as_it_is(before).number);
    };
    try_streak({});
    if (before.own() & ~before.kings)
        for (const int king : each_bit(before.own() & before.kings))
            for (int moves = 1; moves <= rules_.settings().longest_king_streak; ++moves)
                try_streak({u8(king), u8(moves)});
    return found;
}

template class DraughtsIndex<u64>;
template class DraughtsIndex<u128>;

}  // namespace lasker::sliced
