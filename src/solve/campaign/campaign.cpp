#include "solve/campaign/campaign.hpp"

#include <bit>
#include <ranges>

#include "solve/compact/choices.hpp"
#include "solve/compact/compact_proof.hpp"

namespace lasker {

u64 CampaignStatus::job_count() const {
    u64 all = 0;
    for (const auto& [outcome, count] : jobs) all += count;
    return all;
}

Campaign::Campaign(const std::filesystem::path& directory)
    : reader_(directory), graph_(reader_.goal()), jobs_(reader_.news()) {
    constexpr u32 root = CampaignGraph::root;
    status_.goal = reader_.goal();
    status_.jobs = {{JobOutcome::won, 0}, {JobOutcome::refuted, 0}, {JobOutcome::split, 0}};
    std::erase_if(jobs_, [](const CampaignJob& job) { return job.outcome == JobOutcome::begun; });
    for (const CampaignJob& job : jobs_) count(job);

    const auto state = status_.goal.open();
    plan_.emplace(graph_);
    status_.verdict = plan_->verdict(root);
    status_.share_proven = plan_->share_proven(root);
    for (u32 node = 0; node < graph_.size(); ++node) status_.positions += !graph_[node].position.empty();
    if (status_.verdict == CampaignVerdict::won) {
        status_.plies = plan_->measure(root).plies;
        status_.draw_rules = draw_rule_bearing(*state, plan_->measure(root));
    } else if (status_.verdict == CampaignVerdict::open) {
        status_.open_leaves = open_leaves(graph_, *plan_).size();
        if (graph_[root].state == CampaignGraph::State::split) status_.rest = estimate_rest(graph_, *plan_);
    }
    if (graph_[root].state == CampaignGraph::State::split) describe_moves(*state);
}

void Campaign::count(const CampaignJob& job) {
    graph_.add(job);
    ++status_.jobs[job.outcome];
    status_.nodes += job.nodes;
    status_.seconds += job.seconds;
    if (!std::has_single_bit(status_.job_count()) || graph_[CampaignGraph::root].state != CampaignGraph::State::split)
        return;
    if (const CampaignPlan plan(graph_); plan.verdict(CampaignGraph::root) == CampaignVerdict::open)
        status_.history.push_back({status_.job_count(), status_.nodes, estimate_rest(graph_, plan)});
}

// A node may stand for a mirror image of the game's position, so its moves are found by where they lead.
void Campaign::describe_moves(GameState& state) {
    const auto target_of = [&](MoveId move) { return graph_.follow(*state.clone(), move); };
    for (MoveId move = 0; move < state.move_count(); ++move) {
        const u32 child = target_of(move);
        status_.moves.push_back({move, plan_->verdict(child), plan_->share_proven(child)});
    }
    if (status_.verdict == CampaignVerdict::refuted) return;
    const auto hardness = [&](u32 node) { return std::pair(plan_->cost(node), plan_->measure(node).plies); };
    for (u32 node = CampaignGraph::root; graph_[node].state == CampaignGraph::State::split;) {
        node = std::ranges::max(plan_->successors(node), {}, hardness);
        MoveId move = 0;
        while (target_of(move) != node) ++move;
        graph_.follow(state, move);
    }
    status_.line.assign(state.played().begin(), state.played().end());
}

u64 Campaign::write_proof(WholeFile& file, StopToken stop) const {
    assert(status_.verdict == CampaignVerdict::won);
    std::vector<bool> is_needed(graph_.size());
    is_needed[CampaignGraph::root] = true;
    u64 parts = 0;
    for (const u32 node : std::views::reverse(plan_->won_nodes())) {
        if (!is_needed[node]) continue;
        ++parts;
        for (const u32 child : plan_->successors(node)) is_needed[child] = !graph_[child].position.empty();
    }
    file.write(proof_heading_bytes({status_.goal.game, status_.goal.position, status_.goal.attacker, parts}));

    std::vector<u64> numbers(graph_.size());
    u64 written = 0;
    for (const u32 number : plan_->won_nodes()) {
        if (!is_needed[number]) continue;
        stop.throw_if_requested("the proof was not written");
        const CampaignGraph::Node& node = graph_[number];
        PartHeading heading{{node.position, plan_->measure(number)}, node.strategy ? node.proof_positions : 1};
        for (const u32 child : plan_->successors(number))
            if (is_needed[child]) heading.lemmas.push_back(numbers[child]);
        std::string choice;
        if (node.attacks && node.edges.size() > 1) append_choice(choice, plan_->choice(number));
        file.write(
            proof_part_bytes(heading, node.strategy ? reader_.packed_choices(*node.strategy) : pack_choices(choice)));
        numbers[number] = written++;
    }
    return parts;
}

void Campaign::list_wins(const std::function<bool(std::string_view key)>& is_wanted, const WinListener& listener,
                         StopToken stop) const {
    constexpr std::size_t most_choice_bytes = std::size_t{1} << 28;
    const auto state = status_.goal.open();
    for (const u32 number : plan_->won_nodes()) {
        const CampaignGraph::Node& node = graph_[number];
        if (node.position.empty()) continue;
        state->set_position(node.position);
        const std::string key = folded_key(*state);
        // A root with one move has no key of its own among the wanted.
        if (!is_wanted(key) && number != CampaignGraph::root) continue;
        stop.throw_if_requested();
        listener(key, node.attacks, plan_->measure(number));
        if (!node.strategy) continue;
        const std::string choices = unpack_choices(reader_.packed_choices(*node.strategy), most_choice_bytes);
        const PartCheck check =
            check_part(*state, status_.goal.attacker, {node.position, choices, node.proof_positions}, listener);
        if (!check.fault.empty()) throw InputError("a strategy of the campaign is not valid: {}", check.fault);
    }
}

}  // namespace lasker
