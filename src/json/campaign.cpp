#include "json/campaign.hpp"

#include "json/solution.hpp"

namespace lasker {
namespace {

Json rest_json(const std::optional<RestEstimate>& rest) {
    if (!rest) return {};
    return {{"estimate", rest->nodes}, {"at_least", rest->least}, {"at_most", or_null(rest->most)}};
}

}  // namespace

Json campaign_json(const CampaignStatus& status) {
    const auto state = status.goal.open();
    Json json{{"game", status.goal.game},
              {"position", status.goal.position},
              {"attacker", name_of(status.goal.attacker)},
              {"verdict", name_of(status.verdict)},
              {"win_within", or_null(status.plies)},
              {"draw_rules", draw_rules_json(status.draw_rules)},
              {"share_proven", status.share_proven},
              {"moves", Json::array()},
              {"line", state->write_line(status.line)},
              {"jobs", Json::object()},
              {"positions", status.positions},
              {"open_leaves", status.open_leaves},
              {"nodes", status.nodes},
              {"cpu_seconds", status.seconds},
              {"nodes_left", rest_json(status.rest)},
              {"cpu_seconds_left", rest_json(status.seconds_left())},
              {"history", Json::array()}};
    for (const auto& [move, verdict, share] : status.moves)
        json["moves"].push_back(
            {{"move", state->write_move(move)}, {"verdict", name_of(verdict)}, {"share_proven", share}});
    for (const auto& [outcome, count] : status.jobs) json["jobs"][std::string(name_of(outcome))] = count;
    for (const auto& [jobs, nodes, rest] : status.history)
        json["history"].push_back({{"jobs", jobs}, {"nodes", nodes}, {"nodes_left", rest_json(rest)}});
    return json;
}

Json campaign_jobs_json(const std::vector<CampaignJob>& jobs) {
    Json listed = Json::array();
    for (const CampaignJob& job : jobs)
        listed.push_back({{"position", job.position},
                          {"outcome", name_of(job.outcome)},
                          {"nodes", job.nodes},
                          {"cpu_seconds", job.seconds},
                          {"proof_positions", job.outcome == JobOutcome::won ? Json(job.proof_positions) : Json()}});
    return listed;
}

}  // namespace lasker
