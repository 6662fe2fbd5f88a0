#pragma once

#include <algorithm>
#include <atomic>
#include <functional>

#include "base/bits.hpp"

namespace lasker {

// The positions that one attempt may look at. Its threads share one.
class Effort {
public:
    // `must_stop` is told of each batch of positions, on any thread.
    explicit Effort(u64 budget, std::function<bool(u64 batch)> must_stop = {})
        : budget_(budget), must_stop_(std::move(must_stop)) {}

    bool spend(u64 nodes) {
        const u64 spent = spent_ += nodes;
        if ((must_stop_ && must_stop_(nodes)) || spent > budget_) finish();
        return is_over();
    }
    void finish() { over_ = true; }
    bool is_over() const { return over_.load(std::memory_order_relaxed); }
    u64 budget() const { return budget_; }

private:
    u64 budget_;
    std::function<bool(u64)> must_stop_;
    std::atomic<u64> spent_ = 0;
    std::atomic<bool> over_ = false;
};

// One thread's count, which it hands to the Effort in batches.
class Meter {
public:
    explicit Meter(Effort& effort) : effort_(effort), batch_(std::min<u64>(effort.budget() / 8 + 1, 2048)) {}
    Meter(const Meter&) = delete;
    Meter& operator=(const Meter&) = delete;
    ~Meter() { effort_.spend(nodes_ - reported_); }

    void count() {
        if (++nodes_ - reported_ < batch_) [[likely]]
            return;
        stopped_ = effort_.spend(batch_);
        reported_ = nodes_;
    }
    u64 nodes() const { return nodes_; }
    bool stopped() const { return stopped_; }

private:
    Effort& effort_;
    u64 batch_;
    u64 nodes_ = 0;
    u64 reported_ = 0;
    bool stopped_ = false;
};

}  // namespace lasker
