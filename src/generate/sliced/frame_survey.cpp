#include "generate/sliced/frame_survey.hpp"

#include "base/interrupt.hpp"
#include "base/parallel.hpp"
#include "base/progress.hpp"

namespace lasker::sliced {
namespace {

using ColumnsByRow = std::array<Choices, lane_choices>;

struct FrameCounts {
    u64 positions = 0, wins = 0, losses = 0, quiet = 0, quiet_wins = 0;
    ZugzwangCount zugzwangs;
};

class FrameCounter {
public:
    FrameCounter(const LaskaIndex& index, const Frames& frames, Frames::Material material)
        : index_(index), frames_(frames), material_(material) {}

    void count(u32 number, const Frame& frame, FrameCounts& counts) const {
        ColumnsByRow counted = possible(frame);
        keep_least(number, frame, 1, counted);
        const Frame passed = frame.passed();
        const Frame::Mobility own = frame.mobility(index_.rules());
        const Frame::Mobility other = passed.mobility(index_.rules());
        Rows rows;
        for (int row = 0; row < lane_choices; ++row) {
            rows[row] = frames_[number][row].load(std::memory_order_relaxed);
            const Choices quiet = own.captures >> row & 1 ? 0 : counted[row] & ~other.captures;
            counts.positions += count_bits(counted[row]);
            counts.wins += count_bits(counted[row] & won_in(rows[row]));
            counts.losses += count_bits(counted[row] & lost_in(rows[row]));
            counts.quiet += count_bits(quiet);
            counts.quiet_wins += count_bits(quiet & won_in(rows[row]));
        }

        // With the same men a side, each zugzwang comes up again with the colours exchanged.
        if (material_.stones == material_.other_stones)
            for (const int symmetry : {2, 3}) keep_least(number, passed, symmetry, counted);
        Rows replies = frames_.read(frames_.link_to(passed));
        transpose(replies);
        for (const int row : each_bit(own.captures | own.steps)) {
            const Choices not_won =
                counted[row] & (other.captures | other.steps) & ~won_in(rows[row]) & ~won_in(replies[row]);
            counts.zugzwangs.all += count_bits(not_won & (lost_in(rows[row]) | lost_in(replies[row])));
            counts.zugzwangs.full_point += count_bits(not_won & lost_in(rows[row]) & lost_in(replies[row]));
        }
    }

private:
    static Choices choices_with(u32 officers, int stones) {
        auto choices = Choices((u64{1} << (1 << stones)) - 1);
        for (const int stone : each_bit(officers)) choices &= with_officer[stone];
        return choices;
    }

    ColumnsByRow possible(const Frame& frame) const {
        const u32 needed = frame.needed_officers(index_.rules().geometry());
        const Choices columns = choices_with(needed % lane_choices, material_.other_stones);
        ColumnsByRow found{};
        for (const int row : each_bit(choices_with(needed / lane_choices, material_.stones))) found[row] = columns;
        return found;
    }

    // Drops the positions of a frame whose image, if that is stored, comes before them.
    void keep_least(u32 number, const Frame& form, int symmetry, ColumnsByRow& kept) const {
        const laska::Bitboard occupied = form.position().occupied();
        if (index_.image(occupied, symmetry ^ 1) < index_.image(occupied, symmetry)) return;
        const Frames::Link image = frames_.link_to(form, symmetry);
        if (image.frame < number) kept = {};
        if (image.frame != number) return;
        const bool exchanged = form.position().side == Side::black;
        for (int row = 0; row < lane_choices; ++row)
            for (const int column : each_bit(kept[row]))
                if (std::pair<int, int>(frames_.renumbering(image.rows).choice[exchanged ? column : row],
                                        frames_.renumbering(image.columns).choice[exchanged ? row : column]) <
                    std::pair(row, column))
                    kept[row] ^= 1U << column;
    }

    const LaskaIndex& index_;
    const Frames& frames_;
    Frames::Material material_;
};

void add_counts(const FrameCounts& counts, SideStatistics& side) {
    side.positions += counts.positions;
    side.wins = side.wins.value_or(0) + counts.wins;
    side.losses = side.losses.value_or(0) + counts.losses;
    side.quiet_positions += counts.quiet;
    side.quiet_wins = side.quiet_wins.value_or(0) + counts.quiet_wins;
}

}  // namespace

// While a tier is read, its largest part lies beside it.
double frame_survey_bytes(const LaskaIndex& index, const Layout& ending) {
    double largest = 0;
    for (int towers = 1; towers <= Frames::most_towers(ending); ++towers)
        largest = std::max(largest, Frames::bytes_for(index, ending, towers, towers));
    return 1.1 * largest;
}

CountedEnding survey_frames(const LaskaIndex& index, const Layout& ending, const PartFiles& files,
                            const JobOptions& means) {
    constexpr u32 task_frames = 4096;
    files.require(ending.slices.front().front());
    CountedEnding survey{.statistics = {.bytes = file_size(files.shelf().path(ending.stored))}};
    auto& [white, black] = survey.statistics.sides;
    const int white_stones = Frames::Material::of(ending.parts_by_side[0].front()).stones;
    const int most_towers = Frames::most_towers(ending);
    Progress progress(means.progress, "frames", u64(Frames::bytes_for(index, ending, 1, most_towers)) / sizeof(Rows));
    std::mutex mutex;
    for (int towers = 1; towers <= most_towers; ++towers) {
        const Frames frames(index, ending, towers, towers);
        frames.load(towers, files, means.threads);
        for (const Frames::Tier& tier : frames.tiers(towers)) {
            const FrameCounter counter(index, frames, tier.material);
            const bool is_white = tier.material.stones == white_stones;
            parallel_for((tier.size + task_frames - 1) / task_frames, means.threads, [&](std::size_t task, int) {
                if (interrupted()) throw JobError("interrupted");
                const u32 begin = tier.first + u32(task) * task_frames;
                const u32 end = std::min(begin + task_frames, tier.first + tier.size);
                FrameCounts counts;
                frames.each(towers, begin, end,
                            [&](u32 number, const Frame& frame) { counter.count(number, frame, counts); });
                progress.advance(end - begin);
                const std::lock_guard lock(mutex);
                add_counts(counts, survey.statistics.sides[is_white ? 0 : 1]);
                if (!is_white) return;
                survey.zugzwangs.all += counts.zugzwangs.all;
                survey.zugzwangs.full_point += counts.zugzwangs.full_point;
            });
        }
    }
    survey.statistics.positions = white.positions + black.positions;
    if (ending.same_men) black = white;
    return survey;
}

}  // namespace lasker::sliced
