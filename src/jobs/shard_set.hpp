#pragma once

#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "jobs/job.hpp"
#include "jobs/journal.hpp"

namespace lasker {

constexpr u64 most_shards = 1'000'000;

// Takes I/N. Throws InputError.
Shard read_shard(std::string_view text);
std::string text_of(Shard shard);

// How many of the tasks below `tasks` a shard owns.
constexpr u64 share_of(Shard shard, u64 tasks) { return (tasks + shard.count - shard.number) / shard.count; }

// The identity of a shard's checkpoint, which is the job's own if there is only one shard.
JobIdentity identity_with(Shard shard, JobIdentity job);

// What a shard's output says of itself.
struct ShardLabel {
    std::string source;  // its file, for messages
    JobIdentity job;
    Shard shard;
    bool finished = true;
    double started = 0;  // seconds since 1970
    double seconds = 0;
};

struct ShardSet {
    // The job is the one that most of the shards belong to.
    JobIdentity job;
    u64 count = 0;
    std::vector<std::size_t> finished;  // places among the labels, in the order of their shards
    std::vector<u64> to_run;            // shard numbers
    std::vector<std::string> faults;    // foreign, repeated and interrupted shards, by name
    double seconds = 0;                 // of the finished shards together
    std::optional<double> work_left;    // in seconds, if the others are like the finished ones
    std::optional<double> time_left;    // with as many running at once as so far
};

ShardSet survey_shards(std::span<const ShardLabel> labels);

// Rising numbers as Slurm's --array takes them: "3,7-9".
std::string ranges_text(std::span<const u64> numbers);

}  // namespace lasker
