#include "front/cli/campaign_options.hpp"

#include "base/text.hpp"
#include "engine/networks.hpp"
#include "front/cli/cost_text.hpp"
#include "front/cli/json_output.hpp"
#include "jobs/exchange.hpp"
#include "json/campaign.hpp"
#include "solve/campaign/run.hpp"

namespace lasker::cli {
namespace {

// Rounded down, so that only a whole proof shows as one.
std::string proven_share_text(double share) {
    return fmt::format("{:.2f}% proven", std::floor(std::min(share * 1e4, 9999.0)) / 100);
}

void print_campaign_verdict(const CampaignStatus& status) {
    const std::string_view attacker = title_of(status.goal.attacker);
    const std::string place = fmt::format("in {}, from {}", status.goal.game, status.goal.position);
    if (status.verdict == CampaignVerdict::won)
        fmt::print("Proven: {}, {} wins within {} {}.\n{}\n", place, attacker, *status.plies,
                   *status.plies == 1 ? "ply" : "plies", status.draw_rules->text());
    else if (status.verdict == CampaignVerdict::refuted)
        fmt::print(
            "Refuted: {}, {} cannot force a win, under any draw rules or none. The solver found that, and no proof of "
            "it is kept.\n",
            place, attacker);
    else
        fmt::print("Open: {}, that {} wins is {}. The share counts wins without the draw rules.\n", place, attacker,
                   proven_share_text(status.share_proven));
}

void print_campaign(const CampaignStatus& status) {
    const auto state = status.goal.open();
    print_campaign_verdict(status);
    for (const auto& [move, verdict, share] : status.moves)
        fmt::print("  {:<12} {}\n", state->write_move(move),
                   verdict == CampaignVerdict::open
                       ? proven_share_text(share)
                       : fmt::format("{} {}", title_of(status.goal.attacker),
                                     verdict == CampaignVerdict::won ? "wins" : "cannot win"));
    if (!status.line.empty()) fmt::print("Main line: {}\n", join(state->write_line(status.line)));
    fmt::print("Jobs: {} won, {} refuted, {} split, {} waiting\n", with_commas(status.jobs.at(JobOutcome::won)),
               with_commas(status.jobs.at(JobOutcome::refuted)), with_commas(status.jobs.at(JobOutcome::split)),
               with_commas(status.open_leaves));
    fmt::print("Spent: {} positions, in {} of CPU time\n", with_commas(status.nodes), cost_text(status.seconds));
    const auto left = status.seconds_left();
    if (!left) return;
    if (left->most)
        fmt::print("Left: about {:.1e} positions, or {} of CPU time; likely from {} to {}\n", status.rest->nodes,
                   cost_text(left->nodes), cost_text(left->least), cost_text(*left->most));
    else
        fmt::print("Left: likely over {} of CPU time, and perhaps far more, since no job has had a result yet\n",
                   cost_text(left->least));
}

void print_campaign_jobs(const Campaign& campaign) {
    fmt::print("position\toutcome\tnodes\tcpu_seconds\tproof_positions\n");
    for (const CampaignJob& job : campaign.jobs())
        fmt::print("{}\t{}\t{}\t{:.4f}\t{}\n", job.position, name_of(job.outcome), job.nodes, job.seconds,
                   job.outcome == JobOutcome::won ? std::to_string(job.proof_positions) : "");
}

}  // namespace

Parameters CampaignOptions::parameters() {
    return {
        {"--campaign", &directory_, "Prove a win by jobs that are kept in this directory; begins or resumes"},
        {"--attacker", &attacker_,
         "In a campaign: white or black, who is to win. Default: whom a short search favours"},
        {"--job-nodes",
         &job_nodes_,
         "In a campaign: split a job after so many positions. Default: 20000000",
         {{100, 1e15}}},
        {"--status", &only_status_, "Only say how far the campaign has come"},
        {"--jobs", &lists_jobs_, "Only list the campaign's jobs, with what each took"},
    };
}

void CampaignOptions::require_fitting(const SolveRequest& request, const CommonOptions& common) const {
    if (!is_given()) {
        if (!attacker_.empty() || job_nodes_ || only_status_ || lists_jobs_)
            throw InputError("--attacker, --job-nodes, --status and --jobs go with --campaign");
        return;
    }
    if (request.all_moves || request.count_reachable || request.limits.plies || !common.work.empty())
        throw InputError("--all, --reachable, --plies and --work go without --campaign");
    if (!attacker_.empty() && lower_case(attacker_) != "white" && lower_case(attacker_) != "black")
        throw InputError("--attacker is white or black, not {}", excerpt(attacker_));
    if (!common.shard.empty() && (only_status_ || lists_jobs_))
        throw InputError("--status and --jobs go without --shard");
    if (lists_jobs_ && !request.proof.empty()) throw InputError("--jobs goes without --proof");
}

void CampaignOptions::work(const SolveLimits& limits, const CommonOptions& common) const {
    const auto stored = stored_goal(directory_);
    const bool names_position = common.spec() != GameSpec{} || !common.position.empty() || !common.moves.empty();
    const auto state = stored && !names_position ? stored->open() : common.open();
    CampaignRequest request{.directory = directory_, .seconds = limits.seconds, .nodes = limits.nodes};
    if (!attacker_.empty()) request.attacker = lower_case(attacker_) == "white" ? Side::white : Side::black;
    if (job_nodes_) request.job_nodes = *job_nodes_;
    if (only_status_ || lists_jobs_) return require_campaign_for(*state, request);
    const SolverGuides guides = solver_guides(*state, common.engine());
    catch_interrupts();
    run_campaign(*state, request, guides, common.job());
}

int CampaignOptions::run(const SolveRequest& request, const CommonOptions& common) const {
    const bool leads = Exchange::current().leads();
    std::optional<WholeFile> proof;
    if (leads && !request.proof.empty()) proof.emplace(request.proof);
    work(request.limits, common);
    if (!leads) return 0;

    const Campaign campaign(directory_);
    std::optional<u64> parts;
    if (proof && campaign.status().verdict == CampaignVerdict::won) {
        parts = campaign.write_proof(*proof, common.stop());
        proof->commit();
    }
    if (common.json) {
        Json json = campaign_json(campaign.status());
        if (proof) json["proof_parts"] = or_null(parts);
        if (lists_jobs_) json["job_list"] = campaign_jobs_json(campaign.jobs());
        print_json(json);
    } else if (lists_jobs_) {
        print_campaign_jobs(campaign);
    } else {
        print_campaign(campaign.status());
        if (parts)
            fmt::print("The proof in {} has {} {}.\n", printable(request.proof.string()), with_commas(*parts),
                       *parts == 1 ? "part" : "parts");
        if (proof && !parts) fmt::print("No proof was written.\n");
    }
    return 0;
}

// What a shard finds is in the directory, so its output only says where that is.
ShardPart CampaignOptions::run_shard(const SolveRequest& request, const CommonOptions& common) const {
    work(request.limits, common);
    return {stored_goal(directory_).value().identity(),
            {{"campaign", std::filesystem::absolute(directory_).string()}},
            !common.stop().requested()};
}

bool CampaignOptions::are_its_shards(const Merging& shards) { return shards.parts.front().contains("campaign"); }

int CampaignOptions::merge(const Merging& shards) {
    const Campaign campaign(shards.parts.front().at("campaign").get<std::string>());
    shards.json ? print_json(campaign_json(campaign.status())) : print_campaign(campaign.status());
    return 0;
}

}  // namespace lasker::cli
