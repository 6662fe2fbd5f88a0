#pragma once

#include <optional>
#include <span>

#include "base/descriptor.hpp"
#include "base/memory.hpp"

namespace lasker {

// Room for slices of equal size, of which only the first stay in memory. The others are in a file that is mapped
// while one is in use, so that a step which changes little reads and writes little.
class SliceMemory {
public:
    // Throws JobError if the disk has no room.
    SliceMemory(u64 slices, u64 resident, u64 words_a_slice, const std::filesystem::path& scratch_file);
    SliceMemory(const SliceMemory&) = delete;
    SliceMemory& operator=(const SliceMemory&) = delete;
    ~SliceMemory();

    // Calls work(words).
    template <class Work>
    void use(u64 slice, const Work& work) const {
        work(slice < resident_ ? memory_.as<u64>().data() + slice * stride_ : streamed(slice));
        if (slice >= resident_) put_away(slice);
    }

private:
    u64* streamed(u64 slice) const { return mapped_.data() + (slice - resident_) * stride_; }
    void put_away(u64 slice) const;

    u64 resident_;
    u64 stride_;
    ZeroedMemory memory_;
    std::span<u64> mapped_;
};

}  // namespace lasker
