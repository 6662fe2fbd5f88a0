#pragma once

#include "generate/rows/view_store.hpp"

namespace lasker::rows {

// The placings of one side's kings, and how a king's move changes the digit.
class KingPlacings {
public:
    KingPlacings(const Geometry& geometry, const RowLayout& layout, Kind kind)
        : squares_(geometry.board().squares),
          stride_(kind == layout.inner_kings() ? 1 : layout.placings(layout.inner_kings())),
          sets_(layout.sets_of(kind)) {
        const int kings = layout.shape().others[kind];
        if (kings == 0) return;
        ranks_.resize(sliced::ways[kings - 1][count_bits(squares_)]);
        for (std::size_t rank = 0; rank < sets_.size(); ++rank)
            for (const int square : each_bit(sets_[rank]))
                ranks_[sliced::rank_among(sets_[rank] ^ only<u64>(square), squares_)][square] = u32(rank);
    }

    const std::vector<u64>& sets() const { return sets_; }
    u64 stride() const { return stride_; }
    // By the square of one more king.
    const std::array<u32, 64>& ranks_with(u64 rest) const { return ranks_[sliced::rank_among(rest, squares_)]; }

private:
    u64 squares_;
    u64 stride_;
    std::vector<u64> sets_;
    std::vector<std::array<u32, 64>> ranks_;
};

// What all cells of an ending share: the views that its captures and crownings lead to, and the latest cells.
template <class Row>
struct RowEnding {
    struct Mover {
        CaptureViews<Row> captures;
        SharedView<Row> crowning, runner_crowning;
        KingPlacings kings;
    };

    RowEnding(const Geometry& board, const Shape& shape, ViewStore<Row>&& store, u64 cells_held)
        : geometry(board),
          layout(board, shape),
          movers{mover(store, Side::white), mover(store, Side::black)},
          held(cells_held),
          memory(2 * held * layout.cell_rows() * sizeof(Row)) {
        const draughts::Board<u64>& squares = geometry.board();
        for (const int from : each_bit(squares.squares))
            for (int direction = 0; direction < draughts::step_directions; ++direction)
                for (const int to : each_bit(squares.rays[from][direction]))
                    beside_path[from][to] = ~(squares.rays[from][direction] ^ squares.rays[to][direction]);
    }

    Shape shape_for(Side side) const { return {layout.shape().others, layout.shape().runner, side}; }
    Row* cell(Side side, u64 number) const {
        return memory.as<Row>().data() + (index_of(side) * held + number % held) * layout.cell_rows();
    }

    const Geometry& geometry;
    RowLayout layout;
    std::array<Mover, 2> movers;
    u64 held;
    ZeroedMemory memory;
    std::array<std::array<u64, 64>, 64> beside_path{};  // the lanes in which the runner does not bar a king's move

private:
    Mover mover(ViewStore<Row>& store, Side side) const {
        const auto crowning = [&](bool of_runner) {
            const auto target = crowning_target(geometry, shape_for(side), of_runner);
            return target ? store.get(*target) : nullptr;
        };
        return {
            store.after_captures(shape_for(side)), crowning(false), crowning(true), {geometry, layout, kings_of(side)}};
    }
};

// Solves one cell at a time, for both sides to move. The cells that its men's moves lead to must be solved.
//
// A first pass plays the moves that leave the cell, and calls every position a draw that they do not decide. The sides
// then take turns to work their rows out afresh from those after the kings' and the runner's moves, until none changes.
// A win or loss, once found, stays one and can only grow shorter, so this ends; and with depths the true values are the
// only ones that it can end with. After a turn that changes little, only the rows that lead to a changed one are done.
template <class Row>
class CellSolver {
public:
    // The team is the threads that work on one cell.
    CellSolver(const RowEnding<Row>& ending, int team, StopToken stop)
        : ending_(ending),
          board_(ending.geometry.board()),
          layout_(ending.layout),
          runner_(layout_.shape().runner),
          outer_(ending.movers[index_of(owner_of(layout_.outer_kings()))].kings.sets()),
          inner_(ending.movers[index_of(owner_of(layout_.inner_kings()))].kings.sets()),
          team_(team),
          stop_(stop),
          turns_{Turn(ending, Side::white), Turn(ending, Side::black)} {
        changes_.reserve(most_changes(layout_));
    }

    static u64 most_changes(const RowLayout& layout) { return layout.cell_rows() / 6; }
    static double bytes_for(const RowLayout& layout) {
        return double(layout.cell_rows()) * 2 * (sizeof(typename Row::Exits) + sizeof(u64) + 0.125) +
               double(most_changes(layout)) * sizeof(Change);
    }

    // `quiet` is null, or gets for each row the lanes that have a position in which that side cannot capture.
    void solve(u64 cell, const Pieces& men, std::array<u64*, 2> quiet) {
        men_ = men;
        for (const Side side : {Side::white, Side::black}) begin(cell, side, quiet[index_of(side)]);
        // A side whose moves all leave the cell is done with its first turn.
        Side side = opponent(owner_of(runner_));
        const bool circles = layout_.shape().others[kings_of(side)] > 0;
        take_turn(side, true);
        for (bool all = true;; stop_.throw_if_requested(build_resumes)) {
            side = opponent(side);
            const u64 changed = take_turn(side, all);
            if (changed == 0 || !circles) return;
            all = changed > changes_.size();
            if (!all) mark_predecessors(opponent(side));
        }
    }

    // Calls visit(row, others) for the rows that are used, within a range of the outer kings' digit.
    template <class Visitor>
    void each_row(std::size_t first, std::size_t end, const Visitor& visit) const {
        const u64 men = occupied_by(men_);
        for (std::size_t high = first; high < end; ++high) {
            if (outer_[high] & men) continue;
            for (std::size_t low = 0; low < inner_.size(); ++low)
                if (!(inner_[low] & (men | outer_[high]))) visit(high * inner_.size() + low, pieces_at(high, low));
        }
    }
    template <class Visitor>
    void each_row(const Visitor& visit) const {
        each_row(0, outer_.size(), visit);
    }

private:
    struct Change {
        u64 row;
        u64 lanes;
    };
    // A man's move, and the cell that it leads to; none if it ends the game.
    struct Advance {
        u64 to;
        const Row* after;
    };
    struct Turn {
        Turn(const RowEnding<Row>& ending, Side side)
            : captures(ending.geometry, ending.shape_for(side), ending.movers[index_of(side)].captures),
              exits(ending.layout.cell_rows()),
              open(ending.layout.cell_rows()),
              due(ending.layout.cell_rows() / 64 + 1) {}

        RowCaptures<Row> captures;
        std::vector<typename Row::Exits> exits;
        std::vector<u64> open;  // the lanes that may still change
        std::vector<u64> due;   // a bit for each row
        std::vector<Advance> advances;
        Row* rows = nullptr;
    };

    Pieces pieces_at(std::size_t high, std::size_t low) const {
        const bool white_is_inner = layout_.inner_kings() == kings_of(Side::white);
        return {men_[0], men_[1], white_is_inner ? inner_[low] : outer_[high],
                white_is_inner ? outer_[high] : inner_[low]};
    }
    Pieces pieces_at(u64 row) const { return pieces_at(row / inner_.size(), row % inner_.size()); }

    void list_advances(Side side) {
        const std::size_t us = index_of(side);
        const View<Row>* const crowning = ending_.movers[us].crowning.get();
        turns_[us].advances.clear();
        for (int direction = 0; direction < draughts::step_directions; ++direction)
            for (const int to : each_bit(board_.step(men_[us] & board_.men_step[us][direction], direction) &
                                         board_.squares & ~occupied_by(men_))) {
                Pieces after = men_;
                after[us] ^= only<u64>(to - board_.offsets[direction]);
                const Row* rows = nullptr;
                if (!(board_.far_rank[us] >> to & 1)) {
                    after[us] |= only<u64>(to);
                    rows = ending_.cell(opponent(side), layout_.row_of(after) / layout_.cell_rows());
                } else if (crowning) {
                    rows = crowning->rows + crowning->layout.row_of(after, to);
                }
                turns_[us].advances.push_back({only<u64>(to), rows});
            }
    }

    void begin(u64 cell, Side side, u64* quiet) {
        Turn& turn = turns_[index_of(side)];
        turn.rows = ending_.cell(side, cell);
        list_advances(side);
        std::ranges::fill(turn.open, 0);
        if (team_ == 1 && layout_.cell_rows() < rows_a_reading)
            return begin_rows(side, 0, outer_.size(), turn.captures, quiet);
        const std::size_t each = rows_a_reading / 8 / inner_.size() + 1;
        parallel_for((outer_.size() + each - 1) / each, team_, [&](std::size_t task, int /*worker*/) {
            stop_.throw_if_requested(build_resumes);
            RowCaptures<Row> captures = turn.captures;
            begin_rows(side, task * each, std::min((task + 1) * each, outer_.size()), captures, quiet);
        });
    }

    void begin_rows(Side side, std::size_t first, std::size_t end, RowCaptures<Row>& captures, u64* quiet) {
        Turn& turn = turns_[index_of(side)];
        const Row at_the_end = row_at_the_end<Row>(ending_.geometry);
        const View<Row>* const runner_crowning = ending_.movers[index_of(side)].runner_crowning.get();
        each_row(first, end, [&](u64 row, const Pieces& others) {
            const u64 empty = board_.squares ^ occupied_by(others);
            const u64 lanes = empty & ending_.geometry.squares_for(runner_);
            u64 open = lanes & ~captures.play(others, lanes);
            if (quiet) quiet[row] = open;
            Row worst = captures.worst();
            for (const Advance& advance : turn.advances)
                worst.lower(advance.after ? advance.after[row] : at_the_end,
                            open & ~advance.to & -u64((advance.to & empty) != 0));
            if (runner_ == men_of(side))
                step_runner(
                    worst, runner_crowning ? runner_crowning->rows[runner_crowning->layout.row_of(others)] : at_the_end,
                    empty & board_.far_rank[index_of(side)], open);
            if (board_.settings.goal == draughts::Goal::losing) {
                const u64 stuck = open & stuck_lanes(others, side);
                worst.lower(Row::all(Row::loss), stuck);
                open ^= stuck;
            }
            turn.exits[row] = worst.as_exits();
            turn.open[row] = open & ~worst.settled_by_exits();
            worst.lower(Row::all(Row::draw), open);
            turn.rows[row] = worst.backed();
        });
    }

    u64 steps_of(Kind kind, u64 pieces, int direction) const {
        return board_.step(is_king(kind) ? pieces : pieces & board_.men_step[kind][direction], direction);
    }

    // The lanes in which that side has no step.
    u64 stuck_lanes(const Pieces& others, Side side) const {
        const u64 empty = board_.squares ^ occupied_by(others);
        u64 ways_out = 0, free_runner = 0;
        for (int direction = 0; direction < draughts::step_directions; ++direction) {
            for (const Kind kind : {men_of(side), kings_of(side)})
                ways_out |= steps_of(kind, others[kind], direction) & empty;
            free_runner |= board_.step_back(steps_of(runner_, empty, direction) & empty, direction);
        }
        const u64 blocked = ways_out == 0 ? ~u64{0} : count_bits(ways_out) == 1 ? ways_out : 0;
        return owner_of(runner_) == side ? blocked & ~free_runner : blocked;
    }

    void step_runner(Row& worst, const Row& after, u64 destinations, u64 lanes) const {
        for (int direction = 0; direction < draughts::step_directions; ++direction)
            if (const u64 from = board_.step_back(steps_of(runner_, lanes, direction) & destinations, direction))
                worst.lower_by_step(after, board_.offsets[direction], from);
    }

    // Calls visit(row, lanes) for the rows that that side's kings move to, which are also those that they come from.
    template <class Visitor>
    void each_king_move(u64 row, const Pieces& others, Side side, const Visitor& visit) const {
        const KingPlacings& placings = ending_.movers[index_of(side)].kings;
        const u64 kings = others[kings_of(side)];
        const u64 occupied = occupied_by(others);
        const u64 stride = placings.stride();
        for (const int from : each_bit(kings)) {
            u64 destinations = 0;
#pragma GCC unroll 4
            for (int direction = 0; direction < draughts::step_directions; ++direction)
                destinations |= board_.settings.king == draughts::King::flying
                                    ? board_.slide(from, direction, occupied)
                                    : board_.step(only<u64>(from), direction) & board_.squares & ~occupied;
            const auto& ranks = placings.ranks_with(kings ^ only<u64>(from));
            const u64 first = row - ranks[from] * stride;
            for (const int to : each_bit(destinations))
                visit(first + ranks[to] * stride, ending_.beside_path[from][to]);
        }
    }

    // Returns the lanes that have changed.
    [[gnu::flatten]] u64 work_out(Side side, u64 row, const Pieces& others) {
        Turn& turn = turns_[index_of(side)];
        const Row* const after = turns_[index_of(opponent(side))].rows;
        Row worst = Row::all(Row::top);
        if (owner_of(runner_) == side) {
            const u64 empty = ending_.geometry.squares_for(runner_) & ~occupied_by(others);
            if (is_king(runner_) && board_.settings.king == draughts::King::flying)
                worst.lower_by_slides(after[row], board_, empty);
            else
                step_runner(worst, after[row], empty, empty);
        }
        each_king_move(row, others, side, [&](u64 next, u64 lanes) { worst.lower(after[next], lanes); });
        return turn.rows[row].update(worst, turn.exits[row], turn.open[row]);
    }

    // Works out all rows, or those that are due. Returns how many have changed; the first few are noted.
    u64 take_turn(Side side, bool all) {
        Turn& turn = turns_[index_of(side)];
        changes_.clear();
        u64 changed = 0;
        const auto redo = [&](u64 row, const Pieces& others) {
            const u64 lanes = turn.open[row] ? work_out(side, row, others) : 0;
            if (lanes && changed++ < most_changes(layout_)) changes_.push_back({row, lanes});
        };
        if (all) return each_row(redo), changed;
        for (std::size_t word = 0; word < turn.due.size(); ++word)
            for (const int bit : each_bit(std::exchange(turn.due[word], 0))) {
                const u64 row = 64 * u64{word} + u64(bit);
                redo(row, pieces_at(row));
            }
        return changed;
    }

    void mark_predecessors(Side side) {
        Turn& turn = turns_[index_of(side)];
        const auto mark = [&](u64 row, u64 lanes) {
            turn.due[row / 64] |= u64((turn.open[row] & lanes) != 0) << row % 64;
        };
        for (const Change& change : changes_) {
            if (owner_of(runner_) == side) mark(change.row, ~u64{0});
            each_king_move(change.row, pieces_at(change.row), side,
                           [&](u64 row, u64 lanes) { mark(row, lanes & change.lanes); });
        }
    }

    const RowEnding<Row>& ending_;
    const draughts::Board<u64>& board_;
    const RowLayout& layout_;
    Kind runner_;
    const std::vector<u64>&outer_, &inner_;
    int team_;
    StopToken stop_;
    std::array<Turn, 2> turns_;
    std::vector<Change> changes_;
    Pieces men_{};
};

}  // namespace lasker::rows
