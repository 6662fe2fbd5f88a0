#pragma once

#include <atomic>
#include <mutex>

#include "games/laska/laska.hpp"
#include "tables/sliced/catalogue.hpp"
#include "tables/sliced/combinations.hpp"

namespace lasker::sliced {

// Stones never leave the board, towers only fall in number and officers only rise, so a part has a fixed number of
// each. The towers are read in the order of their squares as one string of stones. A slot's digits are, from the
// highest: the string's colours and cuts, which of the mover's and of the other's stones are officers, and the set of
// squares. Of a set and its mirror image only the lesser is stored. Slots with a private on its far rank are unused.
class LaskaIndex final : public Catalogue {
public:
    using Rules = laska::Laska;
    using Position = laska::Position;

    // As the mover sees it.
    struct Material {
        int stones, other_stones, towers, officers, other_officers;

        static Material of(PartId part) {
            const auto digit = [part](int place) { return int(part >> 4 * place & 15); };
            return {digit(0), digit(1), digit(2), digit(3), digit(4)};
        }
        PartId part() const {
            return PartId(stones | other_stones << 4 | towers << 8 | officers << 12 | other_officers << 16);
        }
        int pieces() const { return towers; }
        Material for_other_side() const { return {other_stones, stones, towers, other_officers, officers}; }
    };

    class Cursor {
    public:
        Cursor(const LaskaIndex& index, PartId part);
        const Position* at(u64 slot);

    private:
        void read_string(u64 number);

        const LaskaIndex& index_;
        Material material_;
        const std::vector<laska::Bitboard>& sets_;
        u64 first_ = 0, span_ = 0;  // the slots that differ only in their squares
        std::array<laska::Tower, most_chosen> towers_{};
        u32 black_towers_ = 0;
        // How many towers may stand on the first rank and on the last.
        int on_first_rank_ = 0, on_last_rank_ = 0;
        Position position_{};
    };

    explicit LaskaIndex(const Rules& rules);

    Layout layout(std::string_view name) const override;
    std::string stored_in(PartId part) const override;
    u64 slots(PartId part) const override;
    std::vector<PartId> successors(PartId part) const override;
    u64 count(const Layout& ending) const override;

    static constexpr int forms_a_slot = 2;
    const Rules& rules() const { return rules_; }
    static laska::Bitboard crowned(const Position& position) { return position.officers; }
    static std::string ending_of(const Position& position);

    std::optional<PartId> part_of(const Position& position) const;
    Slot locate(const Position& position) const { return locate_in(position, stored_symmetry(position)); }
    int stored_symmetry(const Position& position) const {
        const int turn = position.side == Side::white ? 0 : 2;
        return turn + (image(position.occupied(), turn + 1) < image(position.occupied(), turn));
    }
    // The symmetry must give White the move, and a set of squares that is stored.
    Slot locate_in(const Position& position, int symmetry) const;
    laska::Bitboard image(laska::Bitboard set, int symmetry) const {
        const auto& thirds = images_[symmetry];
        return thirds[0][set & 511] | thirds[1][set >> 9 & 511] | thirds[2][set >> 18];
    }
    u64 set_count(int towers) const { return sets(towers).listed.size(); }
    static bool is_over(const Position& position) { return !position.own(); }
    bool is_counted(const Position& position) const {
        return !is_symmetric(position) || rules_.key(position) <= rules_.key(rules_.transform(position, 1));
    }
    Position turned(const Position& position) const { return rules_.transform(position, 2); }

    bool may_promote(const Position& position) const {
        const laska::Bitboard far_rank = rules_.geometry().far_rank[index_of(position.side)];
        const int forward = 2 * int(position.side);
        return position.own() & ~position.officers &
               (laska::leading_to(far_rank, forward) | laska::leading_to(far_rank, forward + 1));
    }
    bool promotes(const Position& position, laska::Move step) const {
        return !(position.officers & laska::bit(step.from())) &&
               (rules_.geometry().far_rank[index_of(position.side)] & laska::bit(step.step_target()));
    }

    template <class OnStep, class OnCapture>
    void each_predecessor(const Position& stored, OnStep on_step, OnCapture on_capture) const {
        const bool has_twin = is_symmetric(stored);
        const laska::Geometry& geometry = rules_.geometry();
        const laska::Bitboard empty = ~stored.occupied();
        // Four bits a square would not fit a word, so the backward and the forward moves have one each.
        std::array<u64, 2> steps{};
        laska::Bitboard captors = 0;
#pragma GCC unroll 4
        for (int back = 0; back < 4; ++back) {
            const laska::Bitboard movers = stored.tops[1] & (back < 2 ? ~laska::Bitboard{0} : stored.officers);
            steps[back / 2] |= u64{movers & geometry.can_step[back] & laska::leading_to(empty, back)} << back % 2 * 32;
            captors |=
                movers & geometry.can_jump[back] & laska::leading_to(~empty, back) & laska::leading_to(empty, back, 2);
        }
        // Only the towers on occupied squares are read, so each step needs no copy of the position.
        Position before = stored;
        before.side = Side::black;
        for (int pair = 0; pair < 2; ++pair)
            for (const int step : each_bit(steps[pair])) {
                const int to = step % 32;
                const int from = to + laska::offset_of(2 * pair + step / 32);
                const laska::Bitboard both = laska::bit(from) | laska::bit(to);
                before.towers[from] = stored.towers[to];
                before.tops[1] = stored.tops[1] ^ both;
                before.officers = stored.officers ^ (both & -stored.towers[to].officer_on_top());
                if (!rules_.is_forced(before)) each_slot(before, has_twin, on_step);
            }
        for (const int to : each_bit(captors)) {
            if (stored.towers[to].prisoners() == 0) continue;
            Position lifted = without(stored, to);
            lifted.side = Side::black;
            each_uncapture(lifted, stored.towers[to], to, [&](const Position& earlier) {
                each_slot(earlier, has_twin, [&](u64 slot) { on_capture(slot, earlier); });
            });
        }
    }

private:
    // For one number of stones: the strings' cuts and colours, numbered among those with as many towers and black
    // stones.
    struct Shapes {
        std::vector<u32> numbers;
        std::array<std::array<std::vector<u32>, most_chosen + 1>, most_chosen + 1> listed;
    };
    // For one number of towers.
    struct Sets {
        std::vector<u32> numbers;  // by rank among all 25 squares
        std::vector<laska::Bitboard> listed;
    };
    template <class Table>
    struct Lazy {
        template <class Filler>
        const Table& get(const Filler& fill) {
            if (!ready.load(std::memory_order_acquire)) [[unlikely]]
                std::call_once(made, [&] { fill(table), ready = true; });
            return table;
        }

        std::atomic<bool> ready = false;  // quicker to ask than the flag
        std::once_flag made;
        Table table;
    };

    static const Shapes& shapes(int stones);
    const Sets& sets(int towers) const;
    static Material material_of(const Position& position);

    bool is_symmetric(const Position& position) const { return image(position.occupied(), 1) == position.occupied(); }

    static Position without(Position position, int square) {
        position.towers[square] = laska::Tower{};
        for (laska::Bitboard& tops : position.tops) tops &= ~laska::bit(square);
        position.officers &= ~laska::bit(square);
        return position;
    }

    // The stored forms of a predecessor. If the position after it has a stored twin, the mirrored move is left to that.
    template <class Sink>
    void each_slot(const Position& before, bool has_twin, const Sink& sink) const {
        const laska::Bitboard plain = image(before.occupied(), 2);
        const laska::Bitboard mirrored = image(before.occupied(), 3);
        if (plain <= mirrored) sink(locate_in(before, 2).number);
        if (mirrored <= plain && !has_twin) sink(locate_in(before, 3).number);
    }

    // Gives the black mover's prisoners back one by one, to towers that are still there.
    template <class Sink>
    void each_uncapture(const Position& lifted, laska::Tower mover, int square, const Sink& sink) const {
        if (mover.prisoners() == 0) return;
        const u32 stone = mover.officers() >> (mover.height() - 1);
        const laska::Tower lighter(mover.own(), mover.prisoners() - 1,
                                   mover.officers() ^ stone << (mover.height() - 1));
        for (int back = 0; back < (mover.officer_on_top() ? 4 : 2); ++back) {
            if (!(rules_.geometry().can_jump[back] & laska::bit(square))) continue;
            const int over = square + laska::offset_of(back);
            const int from = over + laska::offset_of(back);
            const laska::Tower rest = lifted.towers[over];
            const bool freed = lifted.owner(over) == Side::black;
            if (rest.own() == 0 || (freed && rest.prisoners() > 0) || (lifted.occupied() & laska::bit(from))) continue;
            Position earlier = without(lifted, over);
            earlier.place(
                over, Side::white,
                {freed ? 1 : rest.own() + 1, freed ? rest.own() : rest.prisoners(), rest.officers() << 1 | stone});
            each_uncapture(earlier, lighter, from, sink);
            earlier.place(from, Side::black, lighter);
            sink(earlier);
        }
    }

    Rules rules_;
    std::array<std::array<std::array<laska::Bitboard, 512>, 3>, 4> images_{};
    mutable std::array<Lazy<Sets>, most_chosen + 1> sets_;
};

static_assert(Index<LaskaIndex>);

}  // namespace lasker::sliced
