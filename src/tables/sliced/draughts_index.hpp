#pragma once

#include "games/draughts/draughts.hpp"
#include "tables/sliced/catalogue.hpp"
#include "tables/sliced/combinations.hpp"

namespace lasker::sliced {

// A slot's digits are, from the highest: the kings' streaks if the rules limit them, the mover's men, the other men,
// the other kings and the mover's kings. The kings go on the squares still free; slots in which men collide are unused.
// With the mover's kings last, most of a position's predecessors lie side by side.
template <class Word>
class DraughtsIndex final : public Catalogue {
public:
    using Rules = draughts::Draughts<Word>;
    using Position = typename Rules::Position;

    // As the mover sees it.
    struct Material {
        int men, kings, other_men, other_kings;
        Side side;

        static Material of(PartId part) {
            const auto digit = [part](int place) { return int(part >> 4 * place & 15); };
            return {digit(0), digit(1), digit(2), digit(3), Side(digit(4))};
        }
        int pieces() const { return men + kings + other_men + other_kings; }
        PartId part() const { return PartId(men | kings << 4 | other_men << 8 | other_kings << 12 | int(side) << 16); }
    };

    class Cursor {
    public:
        Cursor(const DraughtsIndex& index, PartId part)
            : index_(index), material_(Material::of(part)), radices_(index.radices(material_)) {}

        const Position* at(u64 slot) {
            if (slot - first_ >= span_) move_to(slot);
            if (!is_used_) return nullptr;
            const Word kings = choice_among(slot - first_, material_.kings, free_);
            const Word own = men_ | kings;
            const bool white = material_.side == Side::white;
            position_ = {white ? own : others_, white ? others_ : own, kings | (others_ ^ other_men_), material_.side};
            if (streaks_) index_.set_streaks(position_, streaks_);
            return &position_;
        }

    private:
        void move_to(u64 slot) {
            span_ = radices_[3];
            first_ = slot - slot % span_;
            const u64 outer = slot / span_;
            if (const u64 placing = outer / radices_[2]; placing != placing_) {
                placing_ = placing;
                const std::size_t us = index_of(material_.side);
                other_men_ = choice_among(placing % radices_[1], material_.other_men, index_.men_squares_[us ^ 1]);
                men_ = choice_among(placing / radices_[1] % radices_[0], material_.men, index_.men_squares_[us]);
                streaks_ = placing / radices_[1] / radices_[0];
                is_used_ = !(men_ & other_men_);
            }
            if (!is_used_) return;
            const Word without_men = index_.board().squares ^ men_ ^ other_men_;
            const Word other_kings = choice_among(outer % radices_[2], material_.other_kings, without_men);
            others_ = other_men_ | other_kings;
            free_ = without_men ^ other_kings;
        }

        const DraughtsIndex& index_;
        Material material_;
        std::array<u64, 4> radices_;
        u64 first_ = 0, span_ = 0;  // the slots that differ only in the mover's kings
        u64 placing_ = ~u64{0};     // of the men
        u64 streaks_ = 0;
        bool is_used_ = false;
        Word men_ = 0, other_men_ = 0, others_ = 0, free_ = 0;
        Position position_;
    };

    explicit DraughtsIndex(const Rules& rules);

    Layout layout(std::string_view name) const override;
    std::string stored_in(PartId part) const override;
    u64 slots(PartId part) const override;
    std::vector<PartId> successors(PartId part) const override;
    u64 count(const Layout& ending) const override;
    bool stuck_side_wins() const override { return rules_.settings().goal == draughts::Goal::losing; }
    // No symmetry is removed, and a side may have nothing.
    u64 placements(const Material& material) const;
    // The names of the files for this many pieces, each after those that it leads to.
    std::vector<std::string> endings_with(int pieces) const;

    static constexpr int forms_a_slot = 1;
    const Rules& rules() const { return rules_; }
    static Word crowned(const Position& position) { return position.kings; }
    static std::string ending_of(const Position& position);
    bool can_turn() const { return can_turn_; }
    bool is_over(const Position& position) const { return !position.own() || rules_.has_broken_through(position); }

    std::optional<PartId> part_of(const Position& position) const {
        const Word men = position.occupied() & ~position.kings;
        if (count_bits(position.occupied()) > most_chosen || (men & position.white & ~men_squares_[0]) ||
            (men & position.black & ~men_squares_[1]))
            return std::nullopt;
        return as_stored(material_of(position)).part();
    }

    Slot locate(const Position& position) const {
        return can_turn_ && position.side == Side::black ? locate_as_it_is(turned(position))
                                                         : locate_as_it_is(position);
    }

    // Calls visit(square, slot) for one more piece on each of these empty squares. The rules must have no streaks.
    template <class Visitor>
    void each_slot_with(Position rest, Side owner, bool is_king, Word squares, Visitor visit) const {
        const bool is_own = owner == rest.side;
        const bool turns = can_turn_ && rest.side == Side::black;
        if (turns) rest = turned(rest);
        const auto piece_on = [&](int square) { return turns ? images_[square] : draughts::only<Word>(square); };
        if (!is_king) {
            for (const int square : each_bit(squares)) {
                Position whole = rest;
                (is_own == (rest.side == Side::white) ? whole.white : whole.black) |= piece_on(square);
                visit(square, locate_as_it_is(whole).number);
            }
            return;
        }
        Material material = material_of(rest);
        ++(is_own ? material.kings : material.other_kings);
        const auto radix = radices(material);
        const u64 first = men_digits(rest, radix) * radix[2];
        const Word free = board().squares ^ (rest.occupied() & ~rest.kings);
        const Word kings = rest.own() & rest.kings, others = rest.enemy() & rest.kings;
        const u64 first_with_others = (first + rank_among(others, free)) * radix[3];
        for (const int square : each_bit(squares)) {
            const Word piece = piece_on(square);
            visit(square, is_own ? first_with_others + rank_among(kings | piece, free ^ others)
                                 : (first + rank_among(others | piece, free)) * radix[3] +
                                       rank_among(kings, free ^ others ^ piece));
        }
    }

    bool is_counted(const Position& position) const { return position.streaks == Position{}.streaks; }

    Position turned(const Position& position) const {
        if (has_streaks()) return rules_.transform(position, turning_);
        const auto image = [&](Word set) {
            Word moved = 0;
            for (const int square : each_bit(set)) moved |= images_[square];
            return moved;
        };
        return {image(position.black), image(position.white), image(position.kings), opponent(position.side)};
    }

    bool may_promote(const Position& position) const {
        return position.own() & ~position.kings & last_but_one_[index_of(position.side)];
    }
    bool promotes(const Position& position, const typename Rules::Move& move) const {
        return rules_.promotes(position, move);
    }

    // No capture stays within a slice.
    template <class OnStep, class OnCapture>
    void each_predecessor(const Position& stored, OnStep on_step, OnCapture /*on_capture*/) const {
        Position after = can_turn_ ? turned(stored) : stored;
        after.side = opponent(after.side);
        const Word empty = board().squares ^ after.occupied();
        const Word kings = after.own() & after.kings;
        const auto take_back = [&](int from, int to) {
            const Word both = draughts::only<Word>(from) | draughts::only<Word>(to);
            Position before = after;
            (after.side == Side::white ? before.white : before.black) ^= both;
            if (kings & both) before.kings ^= both;
            if (has_streaks())
                for (const u64 slot : slots_with_streaks(before, {0, u8(from), u8(to), false, 0}, after)) on_step(slot);
            else
                on_step(locate_as_it_is(before).number);
        };
        for (int direction = 0; direction < draughts::step_directions; ++direction) {
            const Word men = (after.own() ^ kings) & board().men_step[index_of(after.side)][direction];
            for (const int from : each_bit(board().step_back(men, direction) & empty))
                take_back(from, from + board().offsets[direction]);
        }
        if (!kings) return;
        const Word free = empty | kings;
        const u64 first = locate_as_it_is(after).number - rank_among(kings, free);
        for (const int to : each_bit(kings)) {
            const Word rest = kings ^ draughts::only<Word>(to);
            for (const int from : each_bit(king_origins(to, empty)))
                has_streaks() ? take_back(from, to)
                              : on_step(first + rank_among(rest | draughts::only<Word>(from), free));
        }
    }

private:
    const draughts::Board<Word>& board() const { return rules_.board(); }
    bool has_kings() const { return rules_.settings().goal != draughts::Goal::breakthrough; }
    bool has_streaks() const { return rules_.settings().longest_king_streak > 0; }

    static Material material_of(const Position& position) {
        return {count_bits(position.own() & ~position.kings), count_bits(position.own() & position.kings),
                count_bits(position.enemy() & ~position.kings), count_bits(position.enemy() & position.kings),
                position.side};
    }
    Material as_stored(Material material) const {
        if (can_turn_) material.side = Side::white;
        return material;
    }
    Material for_other_side(const Material& material) const {
        return as_stored(
            {material.other_men, material.other_kings, material.men, material.kings, opponent(material.side)});
    }

    std::array<u64, 4> radices(const Material& material) const {
        const std::size_t us = index_of(material.side);
        const int free = rules_.layout().square_count() - material.men - material.other_men;
        return {ways[material.men][count_bits(men_squares_[us])],
                ways[material.other_men][count_bits(men_squares_[us ^ 1])], ways[material.other_kings][free],
                ways[material.kings][free - material.other_kings]};
    }

    u64 men_digits(const Position& position, const std::array<u64, 4>& radix) const {
        const std::size_t us = index_of(position.side);
        return rank_among(position.own() & ~position.kings, men_squares_[us]) * radix[1] +
               rank_among(position.enemy() & ~position.kings, men_squares_[us ^ 1]);
    }

    Slot locate_as_it_is(const Position& position) const {
        const Material material = material_of(position);
        const auto radix = radices(material);
        const Word men = position.occupied() & ~position.kings;
        const Word other_kings = position.enemy() & position.kings;
        u64 slot = has_streaks() ? streak_digit(position) : 0;
        slot = slot * radix[0] * radix[1] + men_digits(position, radix);
        slot = slot * radix[2] + rank_among(other_kings, board().squares ^ men);
        slot = slot * radix[3] + rank_among(position.kings ^ other_kings, board().squares ^ men ^ other_kings);
        return {material.part(), slot};
    }

    Word king_origins(int square, Word empty) const {
        const bool flying = rules_.settings().king == draughts::King::flying;
        Word origins = 0;
#pragma GCC unroll 4
        for (int direction = 0; direction < draughts::step_directions; ++direction)
            origins |= flying ? board().slide(square, direction, ~empty)
                              : board().step(draughts::only<Word>(square), direction) & empty;
        return origins;
    }

    u64 streak_states(int men, int kings) const {
        return men ? 1 + u64(kings) * rules_.settings().longest_king_streak : 1;
    }
    u64 streak_digit(const Position& position) const;
    void set_streaks(Position& position, u64 digit) const;
    MoveList<u64, 16> slots_with_streaks(Position before, const typename Rules::Move& step,
                                         const Position& after) const;

    Rules rules_;
    bool can_turn_ = false;
    int turning_ = 0;  // the symmetry that does it
    std::array<Word, draughts::word_bits<Word>> images_{};
    std::array<Word, 2> men_squares_{};
    std::array<Word, 2> last_but_one_{};
};

static_assert(Index<DraughtsIndex<u64>> && Index<DraughtsIndex<u128>>);

}  // namespace lasker::sliced
