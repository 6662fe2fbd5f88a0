#pragma once

#include <functional>

#include "generate/frame_log.hpp"
#include "jobs/exchange.hpp"

namespace lasker {

// Copies the frames of one kind and depth from each slice's owner to the other ranks that need them. There a log with
// nothing else in it stands in for the slice's own. Logs that a rank neither owns nor needs are null.
void exchange_frames(Exchange& exchange, std::span<const std::unique_ptr<FrameLog>> logs, u8 kind, int depth,
                     u32 chunks, const std::function<bool(int rank, u64 slice)>& needs);

}  // namespace lasker
