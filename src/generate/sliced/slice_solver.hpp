#pragma once

#include <algorithm>
#include <deque>

#include "base/parallel.hpp"
#include "base/progress.hpp"
#include "generate/ending.hpp"
#include "generate/sliced/slice_cells.hpp"

namespace lasker::sliced {

// Retrograde analysis of one slice. A first pass looks up the moves that leave it and counts the others. Then, depth
// by depth, each lost position makes its predecessors won, and each won one takes a move from their counts. A position
// that must capture has few moves, and is judged afresh instead. What is open at the end is drawn.
//
// Depths are exact because they are taken in rising order. The first loss to reach a position gives its quickest win,
// and the win that empties its count gives its slowest loss. A win through an exit is written at once, but is passed on
// only when its depth comes, and until then a quicker one may replace it. Wins have odd depths and losses even ones, so
// within one depth threads either all write the same win or all count down, and their order does not matter.
template <Index I>
class SliceSolver {
public:
    SliceSolver(const I& index, const Slice& slice, const LoadedParts& below, Content content,
                std::deque<PartCells>& cells)
        : index_(index), game_(index.rules()), slice_(slice), below_(below), content_(content), cells_(cells) {}

    void solve(const JobOptions& options, Progress& progress) {
        assert(cells_.size() == slice_.size() && slice_.size() <= 2);
        in_stretches(options, [&](std::size_t part, u64 begin, u64 end) {
            begin_stretch(part, begin, end);
            progress.advance(end - begin);
        });
        for (int depth = 0; depth < Cell::number;) {
            std::atomic<int> next = Cell::number;
            in_stretches(options, [&](std::size_t part, u64 begin, u64 end) {
                const int soonest = spread(part, begin, end, depth);
                for (int held = next; soonest < held && !next.compare_exchange_weak(held, soonest);) {
                }
            });
            depth = next;
        }
    }

private:
    using Position = typename I::Position;
    static constexpr u64 stretch_slots = 8 * block_slots;
    static constexpr int no_win = 1 << 20;

    // What is known of a position's moves.
    struct MoveSummary {
        int win = no_win;
        int loss = 0;  // the slowest
        int others = 0;

        void add(int depth) { depth % 2 == 1 ? win = std::min(win, depth) : loss = std::max(loss, depth); }
        bool is_decided() const { return win != no_win || others == 0; }
        int depth() const { return checked(win != no_win ? win : loss); }
    };

    static int checked(int number) {
        if (number >= Cell::number) throw JobError("a table cannot hold a depth of {} plies", number);
        return number;
    }

    template <class Work>
    void in_stretches(const JobOptions& options, const Work& work) const {
        const u64 each = (std::max(cells_.front().size(), cells_.back().size()) + stretch_slots - 1) / stretch_slots;
        parallel_for(each * cells_.size(), each > 1 ? options.threads : 1, [&](std::size_t task, int /*worker*/) {
            options.stop.throw_if_requested(build_resumes);
            const std::size_t part = task % cells_.size();
            const u64 begin = task / cells_.size() * stretch_slots;
            if (begin < cells_[part].size()) work(part, begin, std::min(begin + stretch_slots, cells_[part].size()));
        });
    }

    MoveSummary summary_of_steps(int steps) const {
        return steps == 0 && index_.stuck_side_wins() ? MoveSummary{.win = 1} : MoveSummary{.others = steps};
    }
    // Of a move out of the slice, to a win or a loss.
    int depth_before(Code code) const { return content_ == Content::dtm ? code : code % 2; }

    // Steps within the slice are only counted. Captures within it count as known up to the `settled` depth.
    MoveSummary look_ahead(const Position& position, bool forced, int settled) const {
        MoveSummary summary;
        typename I::Rules::Moves moves;
        game_.moves(position, moves);
        if (moves.empty()) return summary_of_steps(0);
        for (const auto& move : moves) {
            if (!forced && !index_.promotes(position, move)) {
                ++summary.others;
                continue;
            }
            const Position after = game_.play(position, move);
            if (index_.is_over(after)) {
                if (!index_.stuck_side_wins()) return {.win = 1};
                summary.add(depth_before(code_at_the_end(index_)));
                continue;
            }
            const Slot slot = index_.locate(after);
            if (slot.part == slice_.front() || slot.part == slice_.back()) {
                const auto& cell = cells_[slot.part != slice_.front()][slot.number];
                const int depth = settled < 0 ? 0 : cell.load(std::memory_order_relaxed) & ~Cell::forced;
                depth <= settled ? summary.add(depth + 1) : void(++summary.others);
            } else if (const Code code = below_.code(slot); code != 0) {
                summary.add(depth_before(code));
            } else {
                ++summary.others;
            }
        }
        return summary;
    }

    void begin_stretch(std::size_t part, u64 begin, u64 end) const {
        const PartCells& cells = cells_[part];
        typename I::Cursor cursor(index_, slice_[part]);
        for (u64 slot = begin; slot < end; ++slot) {
            int cell = Cell::unused;
            if (const Position* const position = cursor.at(slot)) {
                const bool forced = game_.is_forced(*position);
                const MoveSummary summary = forced || index_.may_promote(*position)
                                                ? look_ahead(*position, forced, -1)
                                                : summary_of_steps(int(game_.count_moves(*position)));
                if (summary.is_decided()) {
                    cell = summary.depth() | (forced ? Cell::forced : 0);
                    cells.announce(slot, summary.depth());
                } else {
                    cell = Cell::open | (forced ? Cell::forced : summary.others | (summary.loss ? Cell::has_exit : 0));
                }
            }
            cells[slot].store(u16(cell), std::memory_order_relaxed);
        }
    }

    // Passes on the results of this depth. Returns the next depth that may have any.
    int spread(std::size_t part, u64 begin, u64 end, int depth) const {
        const std::size_t other = cells_.size() - 1 - part;
        const PartCells& before = cells_[other];
        typename I::Cursor cursor(index_, slice_[part]);
        typename I::Cursor earlier(index_, slice_[other]);
        // Predecessors wait in a batch while their cells are fetched, and are then sifted without a branch.
        std::array<u64, 128> batch;
        std::size_t waiting = 0;
        const auto flush = [&] {
            std::size_t live = 0;
            for (const u64 slot : std::span(batch).first(std::exchange(waiting, 0))) {
                batch[live] = slot;
                live += is_affected(before[slot].load(std::memory_order_relaxed), depth);
            }
            for (const u64 slot : std::span(batch).first(live))
                depth % 2 == 0 ? step_wins(before, slot, depth + 1) : step_loses(before, slot, depth + 1, earlier);
        };
        const auto on_step = [&](u64 slot) {
            __builtin_prefetch(&before[slot]);
            batch[waiting++] = slot;
            if (waiting == batch.size()) flush();
        };
        const auto on_capture = [&](u64 slot, const Position& position) {
            judge_capture(before, slot, position, depth);
        };
        bool any = false;
        const int soonest = cells_[part].each_due(begin, end, depth, [&](u64 due) {
            any = true;
            index_.each_predecessor(*cursor.at(due), on_step, on_capture);
        });
        flush();
        return any ? checked(depth + 1) : soonest;
    }

    // By a step to a position of this depth. A step to a loss also betters a slower win.
    static bool is_affected(u16 cell, int depth) {
        const int least = depth % 2 == 0 ? depth + 2 : Cell::open;
        return (cell & Cell::forced ? 0 : cell) >= least;
    }

    static void step_wins(const PartCells& cells, u64 slot, int depth) {
        cells[slot].exchange(u16(depth));
        cells.announce(slot, depth);
    }

    // At this depth no open cell is won, so one that is open stays so until its last move has lost.
    void step_loses(const PartCells& cells, u64 slot, int depth, typename I::Cursor& cursor) const {
        const u16 held = cells[slot].fetch_sub(1);
        assert((held & Cell::open) && (held & Cell::number) > 0);
        if ((held & Cell::number) > 1) return;
        if (held & Cell::has_exit) depth = std::max(depth, look_ahead(*cursor.at(slot), false, -1).loss);
        cells[slot].exchange(u16(checked(depth)));
        cells.announce(slot, depth);
    }

    void judge_capture(const PartCells& cells, u64 slot, const Position& position, int settled) const {
        const int held = cells[slot].load(std::memory_order_relaxed) & ~Cell::forced;
        if (held <= settled + 1 || (settled % 2 == 1 && held < Cell::open)) return;
        const MoveSummary summary = look_ahead(position, true, settled);
        if (!summary.is_decided() || summary.depth() >= held) return;
        cells[slot].exchange(u16(summary.depth() | Cell::forced));
        cells.announce(slot, summary.depth());
    }

    const I& index_;
    const typename I::Rules& game_;
    const Slice& slice_;
    const LoadedParts& below_;
    Content content_;
    std::deque<PartCells>& cells_;  // for each of the slice's parts
};

}  // namespace lasker::sliced
