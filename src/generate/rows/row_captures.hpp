#pragma once

#include "games/draughts/captures.hpp"
#include "generate/rows/view.hpp"

namespace lasker::rows {

// The value for a side that has no piece left, or that has let a man through in breakthrough.
template <class Row>
Row row_at_the_end(const Geometry& geometry) {
    return Row::all(Row::from_code(geometry.board().settings.goal == draughts::Goal::losing ? 2 : 1));
}

// Plays the captures of all a row's positions at once, by the rules of games/draughts/captures.cpp.
//
// It follows each capture on the board without the runner, and carries along the lanes in which that capture is
// possible. A square that the capturer crosses rules out the lane in which the runner stands there. If the runner is
// the opponent's, that lane starts a capture of the runner instead. If the runner itself captures, its lanes are the
// squares from which it reaches the first victim. A capture ends in the lanes in which it cannot go on, and counts in
// those that have no weightier one.
template <class Row>
class RowCaptures {
public:
    RowCaptures(const Geometry& geometry, const Shape& shape, const CaptureViews<Row>& views)
        : at_the_end_(row_at_the_end<Row>(geometry)),
          board_(geometry.board()),
          views_(views),
          us_(shape.mover),
          runner_(shape.runner),
          flying_(board_.settings.king == draughts::King::flying),
          men_spare_kings_(board_.settings.precedence == draughts::Precedence::italian),
          far_rank_(board_.far_rank[index_of(us_)]) {
        for (const int square : each_bit(board_.squares))
            for (int direction = 0; direction < draughts::step_directions; ++direction)
                neighbours_[square] |= board_.step(only<u64>(square), direction);
    }

    // Returns the lanes in which the side to move must capture.
    u64 play(const Pieces& others, u64 lanes) {
        worst_ = Row::all(Row::top);
        weights_ = 0;
        others_ = others;
        const Rules::Position position = position_of(others, us_);
        enemy_ = position.enemy();
        kings_ = position.kings;
        vacant_ = board_.squares ^ position.occupied();
        u64 forced = 0;
        if (owner_of(runner_) != us_) {
            for (const int square : each_bit(position.own())) forced |= start<Role::prey>(square, lanes);
            return forced;
        }
        forced = start_runner(lanes);
        for (const int square : each_bit(draughts::capturers_within<draughts::step_directions>(board_, position)))
            forced |= start<Role::obstacle>(square, lanes);
        return forced;
    }
    // For the opponent after the best capture, in those lanes. The others are at the top.
    const Row& worst() const { return worst_; }

private:
    // The runner's part in the capture so far.
    enum class Role { obstacle, prey, taken, capturer };
    static constexpr u32 all_directions = 15;

    struct Trail {
        u64 taken = 0;    // without the runner
        u32 victims = 1;  // after a leading 1, whether each in turn was a king

        Trail with(u64 victim, bool is_king) const { return {taken | victim, victims << 1 | u32(is_king)}; }
    };
    struct Best {
        int weight = -1;
        typename Row::Value value = Row::top;
    };
    struct LandingRow {
        u64 lift = 0;
        u64 taken = 0;
        const Row* row = nullptr;
    };
    struct Weighed {
        int weight;
        u64 lanes;
    };

    template <Role R>
    static u64 unless_on(u64 lanes, u64 squares) {
        return R == Role::capturer ? lanes : lanes & ~squares;
    }
    static u64 short_of(int square, int direction) { return direction & 1 ? lanes_above(square) : lanes_below(square); }
    static u32 turns_from(int direction) { return all_directions & ~(3U << (direction & ~1)); }

    void lift(u64 piece, bool is_king) {
        lifted_ = piece;
        empty_ = vacant_ | piece;
        began_as_king_ = is_king;
        has_rays_ = false;
        ++lifts_;
    }

    template <Role R>
    u64 start(int square, u64 lanes) {
        lift(only<u64>(square), kings_ >> square & 1);
        return jumps<R>(square, began_as_king_, {}, lanes);
    }

    u64 start_runner(u64 lanes) {
        lift(0, is_king(runner_));
        u64 forced = 0;
        if (began_as_king_ && flying_) {
            cast_rays();
            for (const int victim : each_bit(enemy_))
                for (int direction = 0; direction < draughts::step_directions; ++direction)
                    if (const u64 from = rays_[victim][direction ^ 1] & lanes; from && rays_[victim][direction]) {
                        Best best;
                        fly_runner_over(victim, direction, {}, best);
                        worst_.lower(Row::all(best.value), admit(best.weight, from));
                        forced |= from;
                    }
            return forced;
        }
        for (int direction = 0; direction < draughts::step_directions; ++direction)
            for (const int victim : each_bit(prey_of(began_as_king_, direction) & board_.step(lanes, direction) &
                                             board_.step_back(empty_, direction))) {
                const int offset = board_.offsets[direction];
                forced |= land<Role::capturer>(victim + offset, began_as_king_,
                                               Trail{}.with(only<u64>(victim), kings_ >> victim & 1),
                                               only<u64>(victim - offset));
            }
        return forced;
    }

    // What follows a jump of the runner does not depend on where it came from, so this needs no lanes.
    void fly_runner_over(int victim, int direction, Trail trail, Best& best) {
        const bool takes_king = kings_ >> victim & 1;
        trail = trail.with(only<u64>(victim), takes_king);
        const u64 next = only<u64>(victim + board_.offsets[direction]);
        const u64 landings = board_.settings.landing == draughts::Landing::next ? next : rays_[victim][direction];
        bool went_on = false;
        for (const int further : each_bit(enemy_ & ~trail.taken)) {
            if (!(stands_[further] & landings)) continue;
            u32 open = 0;
#pragma GCC unroll 4
            for (int onward = 0; onward < draughts::step_directions; ++onward)
                open |= u32((rays_[further][onward ^ 1] & stands_[further] & landings) != 0) << onward;
            for (const int onward : each_bit(open)) fly_runner_over(further, onward, trail, best);
            went_on = true;
        }
        if (went_on) return;
        const int weight = weight_of(trail);
        if (weight < best.weight) return;
        const auto value = landing_row(trail, true).least(halts(takes_king) ? next : landings);
        best = {weight, weight > best.weight ? value : std::min(value, best.value)};
    }

    u64 prey_of(bool is_king, int direction) const {
        return is_king ? enemy_ : enemy_ & board_.men_jump[index_of(us_)][direction] & ~(men_spare_kings_ ? kings_ : 0);
    }

    // The empty squares on each side of each victim, and those from which a flying king could take it.
    void cast_rays() {
        if (std::exchange(has_rays_, true)) return;
        for (const int victim : each_bit(enemy_)) {
            u64 stands = 0;
#pragma GCC unroll 2
            for (int direction = 0; direction < draughts::step_directions; direction += 2) {
                const u64 up = rays_[victim][direction] = board_.slide(victim, direction, ~empty_);
                const u64 down = rays_[victim][direction + 1] = board_.slide(victim, direction + 1, ~empty_);
                stands |= (up | down) & -u64(up != 0) & -u64(down != 0);
            }
            stands_[victim] = stands;
        }
    }
    u64 stands_after(u64 taken) const {
        u64 stands = 0;
        for (const int victim : each_bit(enemy_ & ~taken)) stands |= stands_[victim];
        return stands;
    }

    // Each of these makes the next jump in every possible way, and returns the lanes in which there is any.

    template <Role R>
    u64 jumps(int square, bool is_king, Trail trail, u64 lanes) {
        return is_king && flying_ ? flying_jumps<R>(square, all_directions, trail, lanes)
                                  : short_jumps<R>(square, is_king, trail, lanes);
    }

    template <Role R>
    u64 short_jumps(int square, bool as_king, Trail trail, u64 lanes) {
        if (R != Role::prey && !(neighbours_[square] & enemy_ & ~trail.taken)) return 0;
        u64 victims = 0, runners = 0;
#pragma GCC unroll 4
        for (int direction = 0; direction < draughts::step_directions; ++direction) {
            const u64 over = board_.step(only<u64>(square), direction) & board_.step_back(empty_, direction);
            victims |= over & prey_of(as_king, direction);
            runners |= over & (as_king ? ~u64{0} : board_.men_jump[index_of(us_)][direction]);
        }
        u64 went_on = 0;
        for (const int victim : each_bit(victims & ~trail.taken)) {
            const int landing = 2 * victim - square;
            if (const u64 open = unless_on<R>(lanes, only<u64>(landing)))
                went_on |= land<R>(landing, as_king, trail.with(only<u64>(victim), kings_ >> victim & 1), open);
        }
        if constexpr (R == Role::prey)
            if (as_king || !men_spare_kings_ || !is_king(runner_))
                for (const int lane : each_bit(runners & lanes))
                    went_on |=
                        land<Role::taken>(2 * lane - square, as_king, trail.with(0, is_king(runner_)), only<u64>(lane));
        return went_on;
    }

    template <Role R>
    u64 land(int square, bool as_king, Trail trail, u64 lanes) {
        const bool arrives = far_rank_ >> square & 1;
        const draughts::Crowning crowning = board_.settings.crowning;
        const bool stops = !as_king && arrives && crowning == draughts::Crowning::stop;
        as_king = as_king || (arrives && crowning == draughts::Crowning::in_passing);
        if (const u64 ending = stops ? lanes : lanes & ~jumps<R>(square, as_king, trail, lanes))
            finish<R>(only<u64>(square), 0, as_king || arrives, trail, ending);
        return lanes;
    }

    template <Role R>
    u64 flying_jumps(int square, u32 directions, Trail trail, u64 lanes) {
        cast_rays();
        u64 went_on = 0;
        if ((stands_after(trail.taken) >> square & 1) != 0)
            for (const int direction : each_bit(directions)) {
                const u64 prey = board_.first_obstacle(square, direction, ~empty_) & enemy_ & ~trail.taken;
                if (!(board_.step(prey, direction) & empty_)) continue;
                const int victim = lowest_bit(prey);
                const u64 crossed =
                    (board_.rays[square][direction] & short_of(victim, direction)) | board_.step(prey, direction);
                if (const u64 open = unless_on<R>(lanes, crossed))
                    went_on |= fly_over<R>(victim, direction, trail, open);
            }
        if constexpr (R == Role::prey) went_on |= fly_over_runner(square, directions, trail, lanes);
        return went_on;
    }

    template <Role R>
    u64 fly_over(int victim, int direction, Trail trail, u64 lanes) {
        const bool takes_king = kings_ >> victim & 1;
        trail = trail.with(only<u64>(victim), takes_king);
        const u64 next = only<u64>(victim + board_.offsets[direction]);
        const u64 landings = board_.settings.landing == draughts::Landing::next ? next : rays_[victim][direction];
        u64 went_on = 0;
        for (const int landing : each_bit(R == Role::prey ? landings : landings & stands_after(trail.taken))) {
            const u64 here = only<u64>(landing);
            if (const u64 open = unless_on<R>(lanes, (landings & short_of(landing, direction)) | here))
                went_on |=
                    flying_jumps<R>(landing, turns_from(direction) | u32(here == next) << direction, trail, open);
        }
        if (lanes != went_on) finish<R>(halts(takes_king) ? next : landings, direction, true, trail, lanes & ~went_on);
        return lanes;
    }

    bool halts(bool takes_king) const {
        return board_.settings.landing == draughts::Landing::next ||
               (board_.settings.landing == draughts::Landing::killer && takes_king);
    }

    u64 fly_over_runner(int square, u32 directions, Trail trail, u64 lanes) {
        trail = trail.with(0, is_king(runner_));
        const u64 stands = stands_after(trail.taken);
        const bool lands_next = board_.settings.landing == draughts::Landing::next;
        std::array<u64, draughts::step_directions> rays;
        u64 taken = 0, onward = 0;
#pragma GCC unroll 4
        for (int direction = 0; direction < draughts::step_directions; ++direction) {
            rays[direction] = board_.slide(square, direction, ~empty_) & -u64(directions >> direction & 1);
            taken |= lanes & rays[direction] & board_.step_back(rays[direction], direction);
            onward |= rays[direction] & board_.step(rays[direction], direction) & stands;
        }
        u64 ending = taken;
        for (const int landing : each_bit(onward)) {
            const int direction = (landing < square) + ((rays[2] | rays[3]) >> landing & 1 ? 2 : 0);
            const u64 passed = lands_next ? board_.step_back(only<u64>(landing), direction)
                                          : rays[direction] & short_of(landing, direction);
            if (passed & taken)
                ending &=
                    ~flying_jumps<Role::taken>(landing, turns_from(direction) | 1U << direction, trail, passed & taken);
        }
        ending = ending ? admit(weight_of(trail), ending) : 0;
        if (!ending) return taken;
        const Row& after = landing_row(trail, true);
        const bool stops_next = halts(is_king(runner_));
#pragma GCC unroll 4
        for (int direction = 0; direction < draughts::step_directions; ++direction)
            if (stops_next)
                worst_.lower_by_step(after, board_.offsets[direction], ending & rays[direction]);
            else
                worst_.lower_along(after, rays[direction], direction % 2 == 0, ending & rays[direction]);
        return taken;
    }

    // The capturer may stop on any of the landings, which lie in that direction, unless the runner is in the way.
    template <Role R>
    void finish(u64 landings, int direction, bool as_king, Trail trail, u64 lanes) {
        lanes = admit(weight_of(trail), lanes);
        if (!lanes) return;
        if constexpr (R == Role::capturer) {
            worst_.lower(Row::all(landing_row(trail, as_king).least(landings)), lanes);
        } else if constexpr (R == Role::taken) {
            const Row& after = landing_row(trail, as_king);
            for (const int landing : each_bit(landings))
                worst_.lower(Row::all(after.at(landing)), lanes & ~(landings & up_to(landing, direction)));
        } else {
            const bool crowned = as_king && !began_as_king_;
            const View<Row>* const view =
                view_of(trail, crowned ? Arrival::crowned_beside_runner : Arrival::beside_runner);
            if (!view) return worst_.lower(at_the_end_, lanes);
            const RowLayout& layout = view->layout;
            Pieces rest = left_by(trail);
            if (layout.shape().has_new_king)
                return worst_.lower(view->rows[layout.row_of(rest, lowest_bit(landings))], lanes);
            const Kind kind = as_king ? kings_of(us_) : men_of(us_);
            const u64 fellows = std::exchange(rest[kind], 0);
            const u64 first = layout.row_of(rest);
            for (const int landing : each_bit(landings))
                worst_.lower(view->rows[first + layout.term(kind, fellows | only<u64>(landing))],
                             lanes & ~(landings & up_to(landing, direction)));
        }
    }
    static u64 up_to(int square, int direction) { return short_of(square, direction) | only<u64>(square); }

    Pieces left_by(const Trail& trail) const {
        const u64 kept = ~(trail.taken | lifted_);
        return {others_[0] & kept, others_[1] & kept, others_[2] & kept, others_[3] & kept};
    }
    const View<Row>* view_of(const Trail& trail, Arrival arrival) const {
        return views_[capture_number(count_bits(trail.taken & ~kings_), count_bits(trail.taken & kings_), arrival)]
            .get();
    }
    // The row in which the capturer runs, after these victims.
    const Row& landing_row(const Trail& trail, bool as_king) {
        LandingRow& known = landing_rows_[as_king][count_bits(trail.taken)];
        if (known.lift != lifts_ || known.taken != trail.taken) {
            const View<Row>* const view = view_of(trail, began_as_king_ ? Arrival::as_king
                                                         : as_king      ? Arrival::crowned
                                                                        : Arrival::as_man);
            known = {lifts_, trail.taken, view ? &view->rows[view->layout.row_of(left_by(trail))] : &at_the_end_};
        }
        return *known.row;
    }

    int weight_of(const Trail& trail) const {
        const int pieces = highest_bit(trail.victims);
        const draughts::Precedence precedence = board_.settings.precedence;
        if (precedence == draughts::Precedence::most) return pieces;
        const int kings = count_bits(trail.victims) - 1;
        const int by_king = began_as_king_;
        switch (precedence) {
            case draughts::Precedence::czech: return by_king;
            case draughts::Precedence::spanish: return pieces << 8 | kings;
            case draughts::Precedence::frisian: return (256 * pieces + 255 * kings) << 1 | by_king;
            case draughts::Precedence::italian: return pieces << 21 | by_king << 20 | kings << 16 | int(trail.victims);
            default: return 0;
        }
    }

    // Returns the lanes in which no weightier capture is known, and forgets the lighter ones there.
    u64 admit(int weight, u64 lanes) {
        if (weights_ <= 1 && (weights_ == 0 || weighed_[0].weight == weight)) {
            weighed_[0] = {weight, weights_ == 0 ? lanes : weighed_[0].lanes | lanes};
            weights_ = 1;
            return lanes;
        }
        std::size_t own = weights_;
        u64 outweighed = 0;
        for (std::size_t place = 0; place < weights_; ++place) {
            Weighed& known = weighed_[place];
            lanes &= ~(known.lanes & -u64(known.weight > weight));
            outweighed |= known.lanes & lanes & -u64(known.weight < weight);
            known.lanes &= ~lanes;
            own = known.weight == weight || known.lanes == 0 ? place : own;
        }
        if (own == weights_) weighed_[weights_++].lanes = 0;
        weighed_[own] = {weight, weighed_[own].lanes | lanes};
        worst_.reset(outweighed);
        return lanes;
    }

    Row at_the_end_;
    Row worst_{};
    const draughts::Board<u64>& board_;
    const CaptureViews<Row>& views_;
    Side us_;
    Kind runner_;
    bool flying_;
    bool men_spare_kings_;
    u64 far_rank_;
    std::array<u64, 64> neighbours_{};

    Pieces others_{};
    u64 enemy_ = 0, kings_ = 0, vacant_ = 0;
    // The weight of the captures that count so far, for sets of lanes that do not overlap.
    std::array<Weighed, 65> weighed_{};
    std::size_t weights_ = 0;

    // Of the piece that is capturing:
    u64 lifted_ = 0, empty_ = 0;
    bool began_as_king_ = false;
    bool has_rays_ = false;
    std::array<std::array<u64, draughts::step_directions>, 64> rays_{};
    std::array<u64, 64> stands_{};
    u64 lifts_ = 0;
    // The latest, by whether it ends as a king and by the number of victims.
    std::array<std::array<LandingRow, sliced::most_chosen>, 2> landing_rows_{};
};

}  // namespace lasker::rows
