// Matches the captures that one side's pawns must have made with the men that the other side has lost.

#include <vector>

#include "retro/ancestry.hpp"

namespace lasker::retro {

// Tries each way to give the pawns and pieces their origins, and the promoted ones their promotion squares. A pawn that
// went from one file to another has captured once on each file after the first.
class Ancestry::VictimSearch {
public:
    VictimSearch(const Ancestry& hunter, const Ancestry& prey) : hunter_(hunter), prey_(prey) {
        Bitboard landings = 0;
        for (int origin = prey.first_pawn_; origin < prey.size_; ++origin)
            for (int number = 1; number <= prey.cones_[origin].captures; ++number)
                landings |= prey.cones_[origin].landings[number];
        prey_captures_ = hunter.victims_on(flip_ranks(landings));
    }

    bool place(int man, u32 taken, int captures) {
        if (man == hunter_.present_) return has_victims();
        if (--cases_left_ < 0) return true;
        const int square = hunter_.squares_[man];
        const bool is_pawn = hunter_.army_.kind_on(square) == Kind::pawn;
        const u32 origins = hunter_.captures_.parts_of(man) & ~taken;
        const u32 best = origins & 1U << hunter_.captures_.best_part(man);
        for (const u32 choices : {best, origins ^ best})
            for (const int origin : each_bit(choices)) {
                const u32 now_taken = taken | 1U << origin;
                if (origin < hunter_.first_pawn_) {
                    if (place(man + 1, now_taken, captures)) return true;
                    continue;
                }
                for (const int end : each_bit(is_pawn ? bit(square) : hunter_.rings_around(man).region() & last_rank))
                    if (follow_pawn(man, origin, end, now_taken, captures)) return true;
            }
        return false;
    }

private:
    bool follow_pawn(int man, int origin, int end, u32 taken, int captures) {
        const int needed = hunter_.captures_between(origin, bit(end));
        const int most = std::min(hunter_.around_.captures - captures, hunter_.captures_.allowance(man, origin));
        if (needed > most) return false;
        const PawnCone& cone = hunter_.cones_[origin];
        Bitboard landings = 0;
        for (int number = 1; number <= std::min(most, cone.captures); ++number)
            landings |= cone.landings[number] & pawn_origins(end, most - number);

        const std::size_t earlier = scenes_.size();
        for (int file = file_of(hunter_.origins_[origin]); file != file_of(end);) {
            file += file < file_of(end) ? 1 : -1;
            scenes_.push_back(flip_ranks(landings & file_squares(file)));
        }
        scenes_.resize(earlier + needed, flip_ranks(landings));
        const bool found = place(man + 1, taken, captures + needed);
        scenes_.resize(earlier);
        return found;
    }

    // The enemy's own matching again, with each victim bound to its scene.
    bool has_victims() {
        cases_left_ -= 10;
        Assignment match;
        match.reset(prey_.size_);
        for (int man = 0; man < prey_.size_; ++man) {
            const int victim = man - prey_.present_;
            for (const int origin : each_bit(u32{prey_.captures_.parts_of(man)}))
                match.allow(man, origin,
                            victim >= 0 && victim < std::ssize(scenes_) ? captures_to_scene(origin, scenes_[victim])
                                                                        : prey_.captures_.cost(man, origin));
        }
        return match.solve(prey_captures_) <= prey_captures_;
    }

    int captures_to_scene(int origin, Bitboard scene) const {
        if (origin < prey_.first_pawn_) return prey_.home_region(origin) & scene ? 0 : unreachable;
        return std::min(prey_.cones_[origin].captures_to(scene), prey_.captures_between(origin, last_rank));
    }

    const Ancestry& hunter_;
    const Ancestry& prey_;
    int prey_captures_;             // the most that the prey's pawns can have made
    std::vector<Bitboard> scenes_;  // for each capture, where it can have been, as the prey sees it
    int cases_left_ = 20'000;
};

bool Ancestry::finds_victims(const Ancestry& enemy) const {
    return pawn_captures_ == 0 || VictimSearch(*this, enemy).place(0, 0, 0);
}

}  // namespace lasker::retro
