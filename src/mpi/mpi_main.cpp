#include <mpi.h>

#include <climits>
#include <cstdio>
#include <thread>

#include "base/stopwatch.hpp"
#include "front/cli/command.hpp"
#include "jobs/exchange.hpp"

namespace lasker {
namespace {

// MPI's own waits spin, which would take a core from the threads of a rank that is still at work.
void wait_for(std::vector<MPI_Request>& requests) {
    constexpr double patience = 1e-3;
    const Stopwatch watch;
    for (int done = 0; MPI_Testall(int(requests.size()), requests.data(), &done, MPI_STATUSES_IGNORE), !done;)
        if (watch.seconds() > patience) std::this_thread::sleep_for(std::chrono::microseconds(50));
}

// Any failure of MPI's ends the whole job with its own message.
class MpiExchange final : public Exchange {
public:
    MpiExchange() {
        MPI_Comm_rank(MPI_COMM_WORLD, &rank_);
        MPI_Comm_size(MPI_COMM_WORLD, &ranks_);
    }

    int rank() const override { return rank_; }
    int ranks() const override { return ranks_; }
    u64 bytes_sent() const override { return bytes_sent_; }

    std::vector<std::string> trade(std::vector<std::string> messages) override {
        std::vector<int> lengths;
        for (const std::string& message : messages) {
            if (message.size() > INT_MAX) throw JobError("a message of {} bytes is too long for MPI", message.size());
            lengths.push_back(int(message.size()));
        }
        std::vector<int> coming(ranks_);
        std::vector<MPI_Request> requests(1);
        MPI_Ialltoall(lengths.data(), 1, MPI_INT, coming.data(), 1, MPI_INT, MPI_COMM_WORLD, requests.data());
        wait_for(requests);

        std::vector<std::string> received(ranks_);
        received[rank_] = std::move(messages[rank_]);
        for (int other = 0; other < ranks_; ++other) {
            if (other == rank_) continue;
            received[other].resize(coming[other]);
            if (coming[other])
                MPI_Irecv(received[other].data(), coming[other], MPI_BYTE, other, 0, MPI_COMM_WORLD,
                          &requests.emplace_back());
            if (lengths[other])
                MPI_Isend(messages[other].data(), lengths[other], MPI_BYTE, other, 0, MPI_COMM_WORLD,
                          &requests.emplace_back());
            bytes_sent_ += lengths[other];
        }
        wait_for(requests);
        return received;
    }

private:
    int rank_ = 0;
    int ranks_ = 1;
    u64 bytes_sent_ = 0;
};

}  // namespace
}  // namespace lasker

int main(int argc, char** argv) {
    int threading = 0;
    MPI_Init_thread(&argc, &argv, MPI_THREAD_FUNNELED, &threading);
    static lasker::MpiExchange exchange;
    lasker::Exchange::use(exchange);
    // Every rank comes to the same results, and the first prints them.
    if (!exchange.leads() && !std::freopen("/dev/null", "w", stdout)) MPI_Abort(MPI_COMM_WORLD, 1);
    if (const int status = lasker::cli::run_commands(argc, argv)) MPI_Abort(MPI_COMM_WORLD, status);
    MPI_Finalize();
}
