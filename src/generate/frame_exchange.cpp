#include "generate/frame_exchange.hpp"

#include "base/memory.hpp"

namespace lasker {
namespace {

constexpr std::size_t bytes_a_round = 4 * mebibyte;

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

    FrameHead next{u64(exchange.rank()), 0, 0};
    std::vector<u64> words;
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
                words.resize(head.words);
                message.remove_prefix(message.copy(reinterpret_cast<char*>(words.data()), head.words * sizeof(u64)));
                logs[head.slice]->put({kind, u32(head.chunk), u16(depth)}, words, true);
            }
    } while (exchange.sum(next.slice < logs.size()));
}

}  // namespace lasker
