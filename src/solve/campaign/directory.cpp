#include "solve/campaign/directory.hpp"

#include <algorithm>

#include "base/text.hpp"
#include "games/open.hpp"
#include "jobs/record_file.hpp"

namespace lasker {
namespace {

// A won job comes right after the record of its strategy, which begins with this where a job has its outcome.
constexpr char strategy_mark = 's';

void require_goal(const std::filesystem::path& path, JobIdentity stored, const CampaignGoal& goal) {
    for (const auto& [name, value] : goal.identity())
        if (stored[name] != value)
            throw InputError("{} is from another campaign: its {} is {}, not {}", path.string(), name,
                             excerpt(stored[name]), excerpt(value));
}

std::vector<std::filesystem::path> journals_in(const std::filesystem::path& directory) {
    std::vector<std::filesystem::path> paths;
    std::error_code absent;
    for (const auto& entry : std::filesystem::directory_iterator(directory, absent))
        if (entry.path().extension() == ".journal" && entry.path().filename().string().starts_with("campaign"))
            paths.push_back(entry.path());
    std::ranges::sort(paths);
    return paths;
}

std::filesystem::path own_journal(const std::filesystem::path& directory, const CampaignGoal& goal, Shard shard) {
    require_no_other_goal(directory, goal);
    return journal_path(directory,
                        shard.count == 1 ? "campaign" : fmt::format("campaign-{}-of-{}", shard.number, shard.count));
}

}  // namespace

std::unique_ptr<GameState> CampaignGoal::open() const { return open_game(read_spec(game), position); }

JobIdentity CampaignGoal::identity() const {
    return {{"job", "campaign"},
            {"format", "1"},
            {"game", game},
            {"position", position},
            {"attacker", std::string(name_of(attacker))}};
}

std::optional<CampaignGoal> stored_goal(const std::filesystem::path& directory) {
    const auto paths = journals_in(directory);
    if (paths.empty()) return std::nullopt;
    JobIdentity stored = RecordFile(paths.front()).read_journal_heading();
    CampaignGoal goal{stored["game"], stored["position"], stored["attacker"] == "black" ? Side::black : Side::white};
    require_goal(paths.front(), stored, goal);
    return goal;
}

void require_no_other_goal(const std::filesystem::path& directory, const CampaignGoal& goal) {
    if (const auto stored = stored_goal(directory)) require_goal(directory, stored->identity(), goal);
}

CampaignReader::CampaignReader(std::filesystem::path directory) : directory_(std::move(directory)) {
    auto goal = stored_goal(directory_);
    if (!goal) throw InputError("there is no campaign in {}", printable(directory_.string()));
    goal_ = std::move(*goal);
}

std::vector<CampaignJob> CampaignReader::news() {
    for (const auto& path : journals_in(directory_))
        if (numbers_.emplace(path, u32(journals_.size())).second) journals_.push_back({path});
    std::vector<std::vector<CampaignJob>> by_journal;
    for (u32 journal = 0; journal < journals_.size(); ++journal)
        if (auto jobs = read_on(journal); !jobs.empty()) by_journal.push_back(std::move(jobs));
    std::vector<CampaignJob> all;
    for (std::size_t turn = 0; !by_journal.empty(); ++turn) {
        for (auto& jobs : by_journal) all.push_back(std::move(jobs[turn]));
        std::erase_if(by_journal, [&](const auto& jobs) { return jobs.size() == turn + 1; });
    }
    return all;
}

// The offset moves only past a whole job, so never into what a resuming process cuts off.
std::vector<CampaignJob> CampaignReader::read_on(u32 journal) {
    auto& [path, offset] = journals_[journal];
    RecordFile file(path);
    if (offset == 0) {
        require_goal(path, file.read_journal_heading(), goal_);
        offset = file.place();
    }
    file.go_to(offset);
    std::vector<CampaignJob> jobs;
    std::optional<u64> strategy;
    for (u64 place = offset; const auto mark = file.skim(); place = file.place()) {
        if (*mark == strategy_mark) {
            strategy = place;
            continue;
        }
        file.go_to(place);
        const auto bytes = file.next();
        if (!bytes) break;
        CampaignJob& job = jobs.emplace_back(decode_record<CampaignJob>(*bytes));
        if (job.outcome < JobOutcome::begun || job.outcome > JobOutcome::split ||
            (job.outcome == JobOutcome::won && !strategy))
            throw InputError("{} is damaged at byte {}", path.string(), place);
        job.strategy = {journal, std::exchange(strategy, {}).value_or(0)};
        offset = file.place();
    }
    return jobs;
}

std::string CampaignReader::packed_choices(StrategyPlace place) const {
    const auto& path = journals_[place.journal].path;
    RecordFile file(path);
    file.go_to(place.offset);
    const auto bytes = file.next();
    if (!bytes) throw InputError("{} is damaged at byte {}", path.string(), place.offset);
    return bytes->substr(1);
}

CampaignWriter::CampaignWriter(const std::filesystem::path& directory, const CampaignGoal& goal, Shard shard)
    : journal_(own_journal(directory, goal, shard), goal.identity(), [](std::string_view /*left to the reader*/) {}) {}

void CampaignWriter::append(const CampaignJob& job, std::string_view packed_choices) {
    const std::lock_guard lock(mutex_);
    if (job.outcome == JobOutcome::won) journal_.append(strategy_mark + std::string(packed_choices));
    journal_.append(encode_record(job));
}

}  // namespace lasker
