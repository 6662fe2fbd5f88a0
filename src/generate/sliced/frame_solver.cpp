#include "generate/sliced/frame_solver.hpp"

#include <limits>

#include "base/interrupt.hpp"
#include "base/parallel.hpp"

namespace lasker::sliced {
namespace {

// The frames with one number of towers, while they are solved.
class Level {
public:
    static constexpr double bytes_a_frame = 96;  // with about six moves

    Level(const laska::Laska& game, const Frames& frames, int towers)
        : game_(game),
          frames_(frames),
          towers_(towers),
          first_(frames.tiers(towers).front().first),
          size_(frames.tiers(towers).back().first + frames.tiers(towers).back().size - first_),
          changed_at_(size_),
          stretches_((size_ + stretch_frames - 1) / stretch_frames) {}

    // Returns each frame's needed officers.
    std::vector<u16> solve(int threads, Progress& progress) {
        std::vector<u16> needed(size_);
        parallel_for(stretches_.size(), threads, [&](std::size_t stretch, int /*worker*/) {
            const u32 begin = first_ + u32(stretch) * stretch_frames;
            frames_.each(towers_, begin, begin + stretch_frames, [&](u32 number, const Frame& frame) {
                needed[number - first_] = frame.needed_officers(game_.geometry());
                list_moves(number, frame, stretches_[stretch]);
            });
            stretches_[stretch].moves.shrink_to_fit();
            check_in(progress);
        });
        for (std::atomic<bool> changed = true; changed.exchange(false);)
            parallel_for(stretches_.size(), threads, [&](std::size_t stretch, int /*worker*/) {
                if (sweep(stretches_[stretch])) changed = true;
                check_in(progress);
            });
        return needed;
    }

private:
    static constexpr u32 stretch_frames = 4096;
    static constexpr u8 no_promotion = lane_stones;

    struct Move {
        u32 frame;
        Choices legal_with;
        u8 rows, columns;
        u8 promoted;  // the stone
    };
    struct OpenFrame {
        u32 number;
        u32 moves;
    };
    // The frames that still have an open position, and their moves in the same order.
    struct Stretch {
        std::vector<OpenFrame> open;
        std::vector<Move> moves;
        u32 swept_at = 0;
    };

    static void check_in(Progress& progress) {
        if (interrupted()) throw JobError("interrupted; the build resumes when it is run again");
        progress.advance(0);
    }

    void list_moves(u32 number, const Frame& frame, Stretch& stretch) const {
        const std::size_t listed = stretch.moves.size();
        laska::Position privates = frame.position();
        privates.officers = 0;
        Choices forced = 0;
        const auto add = [&](laska::Move move, Choices legal_with) {
            if (!legal_with) return;
            const auto [next, rows, columns] = frames_.link_to(frame.after(game_, move));
            const u8 promoted = game_.promotes(privates, move) ? u8(frame.top_stone(move.from())) : no_promotion;
            // Mostly a private captures as an officer would.
            for (Move& earlier : std::span(stretch.moves).subspan(listed))
                if (earlier.frame == next && earlier.rows == rows && earlier.columns == columns &&
                    earlier.promoted == promoted)
                    return void(earlier.legal_with |= legal_with);
            stretch.moves.push_back({next, legal_with, rows, columns, promoted});
        };
        game_.each_capture(frame.position(), [&](laska::Move move) {
            forced |= frame.allowing(move);
            add(move, with_officer[frame.top_stone(move.from())]);
        });
        game_.each_capture(privates, [&](laska::Move move) { add(move, ~with_officer[frame.top_stone(move.from())]); });
        game_.each_step(frame.position(), [&](laska::Move move) { add(move, frame.allowing(move) & ~forced); });
        stretch.open.push_back({number, u32(stretch.moves.size() - listed)});
    }

    Rows judge(std::span<const Move> moves) const {
        constexpr u64 won_half = u64{all_choices} << 32;
        // In the low half some move leads to a loss, and in the high half some move leads to no win.
        Rows found{};
        for (const Move& move : moves) {
            Rows after = frames_.read({move.frame, move.rows, move.columns});
            if (move.promoted != no_promotion) {
                const u64 officer = in_both_halves(with_officer[move.promoted]);
                for (u64& row : after) row = (row & officer) | (row & officer) >> (1 << move.promoted);
            }
            const u64 legal = in_both_halves(move.legal_with);
            for (int row = 0; row < lane_choices; ++row) found[row] |= (after[row] ^ won_half) & legal;
        }
        for (u64& row : found) row = std::rotl(row ^ won_half, 32);
        transpose(found);
        return found;
    }

    bool has_news(std::span<const Move> moves, u32 since) const {
        return since == 0 || std::ranges::any_of(moves, [&](const Move& move) {
                   return move.frame >= first_ &&
                          changed_at_[move.frame - first_].load(std::memory_order_relaxed) > since;
               });
    }

    // A change counts as still to come until its stretch is done, so a thread that overlooks it looks again.
    bool sweep(Stretch& stretch) {
        const u32 since = std::exchange(stretch.swept_at, ++clock_);
        std::vector<u32> changed;
        std::size_t read = 0, frames_kept = 0, moves_kept = 0;
        for (const OpenFrame frame : stretch.open) {
            const auto moves = std::span(stretch.moves).subspan(read, frame.moves);
            read += frame.moves;
            Choices decided = 0;
            if (has_news(moves, since)) {
                const Rows rows = judge(moves);
                SharedRows& held = frames_[frame.number];
                u64 news = 0;
                decided = all_choices;
                for (int row = 0; row < lane_choices; ++row) {
                    news |= rows[row] ^ held[row].load(std::memory_order_relaxed);
                    held[row].store(rows[row], std::memory_order_relaxed);
                    decided &= lost_in(rows[row]) | won_in(rows[row]);
                }
                if (news) {
                    changed.push_back(frame.number - first_);
                    changed_at_[changed.back()].store(std::numeric_limits<u32>::max(), std::memory_order_relaxed);
                }
            }
            if (decided == all_choices) continue;
            stretch.open[frames_kept++] = frame;
            for (const Move& move : moves) stretch.moves[moves_kept++] = move;
        }
        stretch.open.resize(frames_kept);
        stretch.moves.resize(moves_kept);
        const u32 now = ++clock_;
        for (const u32 frame : changed) changed_at_[frame].store(now, std::memory_order_relaxed);
        return !changed.empty();
    }

    const laska::Laska& game_;
    const Frames& frames_;
    int towers_;
    u32 first_, size_;
    std::atomic<u32> clock_ = 0;
    std::vector<std::atomic<u32>> changed_at_;
    std::vector<Stretch> stretches_;
};

}  // namespace

double FrameSolver::bytes_for(const LaskaIndex& index, const Layout& ending) {
    double largest = 0;
    for (int towers = 1; towers <= Frames::most_towers(ending); ++towers)
        largest = std::max(largest, Frames::bytes_for(index, ending, towers, towers));
    return Frames::bytes_for(index, ending, 1, Frames::most_towers(ending)) +
           largest / sizeof(Rows) * Level::bytes_a_frame;
}

FrameSolver::FrameSolver(const LaskaIndex& index, const Layout& ending, int threads)
    : index_(index), threads_(threads), frames_(index, ending, 1, Frames::most_towers(ending)) {}

SolvedSlice FrameSolver::solve(const Slice& slice, const PartFiles& files, Progress& progress) {
    const Stopwatch watch;
    const int towers = Frames::Material::of(slice.front()).towers;
    while (towers_done_ < towers) {
        if (++towers_done_ < towers)
            frames_.load(towers_done_, files, threads_);
        else
            needed_officers_ = Level(index_.rules(), frames_, towers).solve(threads_, progress);
    }
    SolvedSlice solved{.solve_seconds = watch.seconds()};
    for (const PartId part : slice) {
        const auto needed =
            std::span(needed_officers_).subspan(frames_.tier_of(part).first - frames_.tiers(towers).front().first);
        solved.pack(index_.slots(part), threads_, [&](u64 block) { return frames_.block(part, block, needed); });
        progress.advance(index_.slots(part));
    }
    return solved;
}

}  // namespace lasker::sliced
