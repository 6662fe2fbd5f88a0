#include "generate/slice_memory.hpp"

#include <sys/mman.h>
#include <unistd.h>

#include "base/error.hpp"
#include "base/files.hpp"

namespace lasker {
namespace {

u64 in_whole_pages(u64 words) {
    const u64 page = u64(sysconf(_SC_PAGESIZE)) / sizeof(u64);
    return (words + page - 1) / page * page;
}

}  // namespace

SliceMemory::SliceMemory(u64 slices, u64 resident, u64 words_a_slice, const std::filesystem::path& scratch_file)
    : resident_(resident),
      stride_(in_whole_pages(words_a_slice)),
      memory_(std::max<u64>(resident * stride_, 1) * sizeof(u64)) {
    if (resident == slices) return;
    const Descriptor file(scratch_file, Descriptor::Access::exclusive);
    remove(scratch_file);
    const u64 words = (slices - resident) * stride_;
    // Reserved now, since a mapped write to a full disk would be a signal, not an error.
    file.reserve(words * sizeof(u64));
    void* const data = mmap(nullptr, words * sizeof(u64), PROT_READ | PROT_WRITE, MAP_SHARED, file.number(), 0);
    if (data == MAP_FAILED) throw JobError("cannot map {}: {}", scratch_file.string(), system_error_text());
    mapped_ = {static_cast<u64*>(data), words};
}

SliceMemory::~SliceMemory() {
    if (!mapped_.empty()) munmap(mapped_.data(), mapped_.size_bytes());
}

void SliceMemory::put_away(u64 slice) const { madvise(streamed(slice), stride_ * sizeof(u64), MADV_DONTNEED); }

}  // namespace lasker
