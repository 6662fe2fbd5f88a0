#include "jobs/shard_set.hpp"

#include <algorithm>
#include <map>

#include "base/text.hpp"

namespace lasker {
namespace {

const ShardLabel& label_of_commonest_job(std::span<const ShardLabel> labels) {
    std::map<std::pair<JobIdentity, u64>, std::size_t> votes;
    for (const ShardLabel& label : labels) ++votes[{label.job, label.shard.count}];
    return *std::ranges::max_element(labels, {},
                                     [&](const ShardLabel& label) { return votes[{label.job, label.shard.count}]; });
}

// Empty if they are of one job.
std::string difference_between(const ShardLabel& stranger, const ShardLabel& usual) {
    JobIdentity found = stranger.job;
    JobIdentity wanted = usual.job;
    for (const auto& entry : found) wanted.try_emplace(entry.first);
    const auto describe = [&](const std::string& name) {
        return fmt::format("its {} is '{}', not '{}'", printable(name), printable(found[name]),
                           printable(wanted[name]));
    };
    if (found["command"] != wanted["command"]) return describe("command");
    for (const auto& [name, value] : wanted)
        if (found[name] != value) return describe(name);
    if (stranger.shard.count == usual.shard.count) return "";
    return fmt::format("it is one of {} shards, not of {}", stranger.shard.count, usual.shard.count);
}

void estimate_rest(ShardSet& set, std::span<const ShardLabel> labels) {
    if (set.finished.empty()) return;
    std::vector<std::pair<double, double>> runs;
    for (const std::size_t place : set.finished) {
        runs.emplace_back(labels[place].started, labels[place].started + labels[place].seconds);
        set.seconds += labels[place].seconds;
    }
    // Pauses in which no shard ran say nothing about the pace.
    std::ranges::sort(runs);
    double busy = 0;
    double covered = runs.front().first;
    for (const auto& [start, end] : runs) {
        busy += std::max(0.0, end - std::max(start, covered));
        covered = std::max(covered, end);
    }
    const auto done = double(set.finished.size());
    const auto left = double(set.to_run.size());
    set.work_left = set.seconds / done * left;
    set.time_left = left == 0 ? 0 : std::max(busy / done * left, set.seconds / done);
}

}  // namespace

Shard read_shard(std::string_view text) {
    const auto parts = split(text, '/');
    const auto number = parse_number<u64>(trim(parts.front()));
    const auto count = parse_number<u64>(trim(parts.back()));
    if (parts.size() != 2 || !number || !count)
        throw InputError("a shard is written I/N, such as 3/100, not {}", excerpt(text));
    if (*count < 1 || *count > most_shards)
        throw InputError("a job has from 1 to {} shards, not {}", with_commas(most_shards), *count);
    if (*number < 1 || *number > *count)
        throw InputError("there is no shard {0} of {1}: they are counted from 1 to {1}", *number, *count);
    return {*number, *count};
}

std::string text_of(Shard shard) { return fmt::format("{}/{}", shard.number, shard.count); }

JobIdentity identity_with(Shard shard, JobIdentity job) {
    if (shard.count > 1) job["shard"] = text_of(shard);
    return job;
}

ShardSet survey_shards(std::span<const ShardLabel> labels) {
    if (labels.empty()) return {};
    const ShardLabel& usual = label_of_commonest_job(labels);
    ShardSet set{.job = usual.job, .count = usual.shard.count};
    std::map<u64, std::size_t> finished;
    std::vector<const ShardLabel*> interrupted;
    for (std::size_t place = 0; place < labels.size(); ++place) {
        const ShardLabel& label = labels[place];
        if (const std::string difference = difference_between(label, usual); !difference.empty())
            set.faults.push_back(
                fmt::format("{} is from another job than {}: {}", label.source, usual.source, difference));
        else if (!label.finished)
            interrupted.push_back(&label);
        else if (const auto [first, fresh] = finished.try_emplace(label.shard.number, place); !fresh)
            set.faults.push_back(fmt::format("{} repeats shard {}, which is in {}", label.source, text_of(label.shard),
                                             labels[first->second].source));
    }
    for (const ShardLabel* label : interrupted)
        if (!finished.contains(label->shard.number))
            set.faults.push_back(
                fmt::format("{} holds shard {}, which was interrupted", label->source, text_of(label->shard)));
    for (u64 number = 1; number <= set.count; ++number) {
        if (const auto found = finished.find(number); found != finished.end())
            set.finished.push_back(found->second);
        else
            set.to_run.push_back(number);
    }
    estimate_rest(set, labels);
    return set;
}

std::string ranges_text(std::span<const u64> numbers) {
    std::vector<std::string> ranges;
    for (std::size_t first = 0, last = 0; first < numbers.size(); first = ++last) {
        while (last + 1 < numbers.size() && numbers[last + 1] == numbers[last] + 1) ++last;
        ranges.push_back(first == last ? std::to_string(numbers[first])
                                       : fmt::format("{}-{}", numbers[first], numbers[last]));
    }
    return join(ranges, ",");
}

}  // namespace lasker
