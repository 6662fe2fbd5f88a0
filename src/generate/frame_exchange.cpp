#include "generate/frame_exchange.hpp"

#include <algorithm>

#include "base/memory.hpp"

namespace lasker {
namespace {

struct FrameHead {
    u64 slice;
    u64 chunk;
    u64 words;
};

}  // namespace

void exchange_frames(Exchange& exchange, std::span<const std::unique_ptr<FrameLog>> logs, u8 kind, int depth,
                     u32 chunks, const std::function<bool(int, u64)>& needs) {
    if (exchange.ranks() == 1) return;
    for (u64 slice = 0; slice < logs.size(); ++slice)
        if (logs[slice] && !exchange.owns(slice)) logs[slice]->release(kind, depth - 1), logs[slice]->rewind(-1);

    const std::size_t bytes_a_round = std::min(exchange.ranks() - 1, 4) * mebibyte;
    FrameHead next{u64(exchange.rank()), 0, 0};
    do {
        std::vector<std::string> messages(exchange.ranks());
        for (std::size_t bytes = 0; next.slice < logs.size() && bytes < bytes_a_round;) {
            const Frame frame = logs[next.slice]->get({kind, u32(next.chunk), u16(depth)});
            next.words = frame.words().size();
            for (int rank = 0; frame && rank < exchange.ranks(); ++rank) {
                if (rank == exchange.rank() || !needs(rank, next.slice)) continue;
                messages[rank].append(record_of(next)).append(frame.bytes());
                bytes += frame.bytes().size();
            }
            if (++next.chunk == chunks) next = {next.slice + exchange.ranks(), 0, 0};
        }
        for (std::string_view message : exchange.trade(std::move(messages)))
            while (!message.empty()) {
                const auto head = take_from<FrameHead>(message);
                const std::string_view bytes = message.substr(0, head.words * sizeof(u64));
                logs[head.slice]->borrow({kind, u32(head.chunk), u16(depth)}, bytes);
                message.remove_prefix(bytes.size());
            }
    } while (exchange.sum(next.slice < logs.size()));
}

}  // namespace lasker
