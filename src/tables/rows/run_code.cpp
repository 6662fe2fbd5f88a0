#include "tables/rows/run_code.hpp"

#include <algorithm>
#include <cstring>

namespace lasker::rows {
namespace {

constexpr int first_skip = 3 * 64;
constexpr int short_skips = 48;
constexpr int long_skip = 64;
constexpr int longest_skip = (256 - first_skip - short_skips) * long_skip;
constexpr std::size_t bytes_a_mark = 32;

// Where the latest run begins, and its result, in one number that rises through the block.
class RunMark {
public:
    explicit RunMark(u32 bits = ResultRow::draw) : bits_(bits) {}
    static RunMark last_at(u64 row, int lane) { return RunMark(u32(row << 9) | u32(lane + 1) << 2 | 3); }

    u32 bits() const { return bits_; }
    u32 row() const { return bits_ >> 9; }
    int lane() const { return int(bits_ >> 2 & 127) - 1; }
    ResultRow::Value value() const { return bits_ & 3; }

    RunMark after(u8 byte) const {
        if (byte >= first_skip) {
            const int code = byte - first_skip + 1;
            return RunMark((row() + u32(code <= short_skips ? code : (code - short_skips) * long_skip)) << 9 | value());
        }
        const int begins = byte % 64;
        return RunMark((row() + (begins <= lane())) << 9 | u32(begins + 1) << 2 | byte / 64);
    }

private:
    u32 bits_;
};

u32 number_at(std::string_view bytes, std::size_t place) {
    u32 number;
    std::memcpy(&number, bytes.data() + place * sizeof number, sizeof number);
    return number;
}

}  // namespace

void RunWriter::add(const ResultRow& row, u64 cared) {
    for (u64 differing = cared & ~row.lanes_with(value_); differing != 0;) {
        const int lane = lowest_bit(differing);
        // Of the lanes at which the run may begin, the roundest: then few bytes are common, and pack well.
        const u64 earlier = cared & lanes_below(lane);
        const int begins = earlier ? lane & -(1 << highest_bit(u32(lane ^ highest_bit(earlier)))) : 0;
        if (rows_since_ == 1 && begins <= last_lane_) rows_since_ = 0;
        while (rows_since_ > 0) {
            const bool is_long = rows_since_ >= long_skip;
            const int steps =
                is_long ? std::min(rows_since_, longest_skip) / long_skip : std::min(rows_since_, short_skips);
            bytes_ += char(first_skip - 1 + (is_long ? short_skips : 0) + steps);
            rows_since_ -= is_long ? steps * long_skip : steps;
        }
        value_ = row.at(lane);
        last_lane_ = begins;
        bytes_ += char(value_ * 64 + begins);
        differing = cared & lanes_above(lane) & ~row.lanes_with(value_);
    }
    ++rows_since_;
}

void unpack_runs(std::string_view runs, std::span<ResultRow> rows) {
    RunMark mark;
    std::size_t filled = 0;
    for (const char byte : runs) {
        const ResultRow running = ResultRow::all(mark.value());
        mark = mark.after(u8(byte));
        if (mark.row() >= rows.size()) {
            std::ranges::fill(rows.subspan(filled), running);
            return;
        }
        while (filled <= mark.row()) rows[filled++] = running;
        const u64 lanes = ~lanes_below(std::max(mark.lane(), 0));
        rows[mark.row()].reset(lanes);
        rows[mark.row()].lower(ResultRow::all(mark.value()), lanes);
    }
    std::ranges::fill(rows.subspan(filled), ResultRow::all(mark.value()));
}

// The number of marks, the mark before every so many bytes, and the runs.
std::string indexed_runs(std::string_view runs) {
    const auto marks = u32(runs.size() / bytes_a_mark + 1);
    std::string indexed((marks + 1) * sizeof(u32) + runs.size(), '\0');
    std::memcpy(indexed.data(), &marks, sizeof marks);
    RunMark mark;
    for (std::size_t place = 0; place < marks; ++place) {
        std::memcpy(indexed.data() + (place + 1) * sizeof mark, &mark, sizeof mark);
        for (const char byte : runs.substr(place * bytes_a_mark, bytes_a_mark)) mark = mark.after(u8(byte));
    }
    std::ranges::copy(runs, indexed.data() + (marks + 1) * sizeof(u32));
    return indexed;
}

ResultRow::Value result_in(std::string_view indexed, u64 row, int lane) {
    const u32 wanted = RunMark::last_at(row, lane).bits();
    const std::size_t marks = number_at(indexed, 0);
    std::size_t place = 0;
    for (std::size_t span = marks; span > 1; span -= span / 2)
        place += number_at(indexed, 1 + place + span / 2) <= wanted ? span / 2 : 0;
    RunMark mark(number_at(indexed, 1 + place));
    for (const char byte : indexed.substr((marks + 1) * sizeof(u32) + place * bytes_a_mark, bytes_a_mark)) {
        const RunMark next = mark.after(u8(byte));
        if (next.bits() > wanted) break;
        mark = next;
    }
    return mark.value();
}

}  // namespace lasker::rows
