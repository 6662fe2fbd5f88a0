#pragma once

#include <string>
#include <vector>

#include "base/bits.hpp"

namespace lasker {

// The processes, called ranks, that do one job together. This class is a process alone; src/mpi has the other kind.
// Every rank must make the same calls in the same order, from its main thread.
class Exchange {
public:
    virtual ~Exchange() = default;

    // This process's. It is alone until it is given another, before any work.
    static Exchange& current();
    static Exchange& alone();
    static void use(Exchange& exchange);

    virtual int rank() const { return 0; }
    virtual int ranks() const { return 1; }
    // Sends a message of less than 2 GB to each rank, and returns the one from each.
    virtual std::vector<std::string> trade(std::vector<std::string> messages) { return messages; }
    // To other ranks, so far.
    virtual u64 bytes_sent() const { return 0; }

    bool leads() const { return rank() == 0; }
    int owner_of(u64 part) const { return int(part % u64(ranks())); }
    bool owns(u64 part) const { return owner_of(part) == rank(); }

    // What every rank gave, by rank.
    std::vector<std::string> share(const std::string& message) { return trade(std::vector(ranks(), message)); }
    // The same for the first rank; empty texts for the others.
    std::vector<std::string> gather(std::string message);
    i64 least(i64 number);
    i64 most(i64 number) { return -least(-number); }
    i64 sum(i64 number);
    i64 from_leader(i64 number) { return sum(leads() ? number : 0); }
    void wait_for_all() { sum(0); }
};

}  // namespace lasker
