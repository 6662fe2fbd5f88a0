#include "games/bashni/bashni.hpp"

#include "games/draughts/captures.hpp"

namespace lasker::bashni {
namespace {

using laska::Tower;

// What a tower is worth beyond its top.
int worth_below_top(Tower tower) {
    constexpr int guard = 95;
    constexpr int guarding_king = 90;
    constexpr std::array prisoner{-5, 15, 30};  // under no guard, one, or more
    const int guards = tower.own() - 1;
    const int guarding_kings = count_bits(tower.officers() >> 1) - count_bits(tower.officers() >> tower.own());
    return guard * guards + guarding_king * guarding_kings + prisoner[std::min(guards, 2)] * tower.prisoners();
}

template <class Worth>
int balance(const Position& position, Worth worth) {
    int sum = 0;
    for (const int square : each_bit(position.own())) sum += worth(position.towers[square]);
    for (const int square : each_bit(position.enemy())) sum -= worth(position.towers[square]);
    return sum;
}

}  // namespace

void Position::place(int square, Side tower_owner, Tower tower) {
    const u64 others = ~draughts::only<u64>(square);
    const u64 top = u64(tower.own() > 0) << square;
    white = (white & others) | (tower_owner == Side::white ? top : 0);
    black = (black & others) | (tower_owner == Side::black ? top : 0);
    kings = (kings & others) | u64{tower.officer_on_top()} << square;
    towers[square] = tower;
}

Position Bashni::start() const {
    Position position{russian_.start()};
    for (const int square : each_bit(position.occupied())) position.towers[square] = Tower(1, 0, 0);
    return position;
}

Position Bashni::play(const Position& before, const Move& move) const {
    Position after = before;
    Tower mover = before.towers[move.from];
    after.place(move.from, before.side, Tower{});
    const auto take = [&](int square) {
        Tower victim = before.towers[square];
        const Side owner = victim.own() == 1 ? before.side : opponent(before.side);
        mover.add_prisoner(victim.officer_on_top());
        victim.remove_top();
        after.place(square, owner, victim);
    };
    // The order is slow to find, and shows only among stones of two kinds.
    if ((move.captured & before.kings) && (move.captured & ~before.kings)) {
        const auto routes = draughts::routes_of<u64>(russian_.board(), before, move);
        for (const draughts::Jump jump : routes[move.route].jumps) take(jump.victim);
    } else {
        for (const int square : each_bit(move.captured)) take(square);
    }
    mover.promote_if(promotes(before, move));
    after.place(move.to, before.side, mover);
    after.side = opponent(before.side);
    return after;
}

auto Bashni::key(const Position& position) const -> Key {
    u128 bits = position.occupied() << 1 | u64(position.side);
    int next = square_bits + 1;
    for (const int square : each_bit(position.occupied())) {
        const Tower tower = position.towers[square];
        for (int depth = 0; depth < tower.height(); ++depth, next += 3) {
            const u32 is_black = u32(position.owner(square)) ^ u32(depth >= tower.own());
            bits |= u128(is_black | (tower.officers() >> depth & 1) << 1 | u32(depth + 1 == tower.height()) << 2)
                    << next;
        }
    }
    return {u64(bits), u64(bits >> 64)};
}

Position Bashni::position_of(const Key& key) const {
    Position position;
    u128 stones = (u128(key[1]) << 64 | key[0]) >> (square_bits + 1);
    for (const int square : each_bit(key[0] >> 1 & (draughts::only<u64>(square_bits) - 1))) {
        const auto owner = Side(stones & 1);
        int own = 0;
        int height = 0;
        u32 kings = 0;
        for (bool last = false; !last; stones >>= 3) {
            own += Side(stones & 1) == owner;
            kings |= u32(stones >> 1 & 1) << height++;
            last = stones & 4;
        }
        position.place(square, owner, Tower(own, height - own, kings));
    }
    return position;
}

Position Bashni::transform(const Position& position, int symmetry) const {
    if (symmetry == 0) return position;
    const draughts::Layout& layout = russian_.layout();
    Position turned;
    turned.side = opponent(position.side);
    for (const int square : each_bit(position.occupied()))
        turned.place(layout.bit_of_number(layout.square_count() - 1 - layout.number_of_bit(square)),
                     opponent(position.owner(square)), position.towers[square]);
    return turned;
}

int Bashni::evaluate(const Position& position) const {
    return russian_.evaluate(position) + balance(position, worth_below_top);
}

int Bashni::material(const Position& position) const {
    return balance(position, [](Tower tower) { return 100 * tower.own(); });
}

}  // namespace lasker::bashni
