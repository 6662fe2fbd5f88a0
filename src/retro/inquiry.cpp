#include "retro/inquiry.hpp"

#include <algorithm>

#include "base/stopwatch.hpp"
#include "base/text.hpp"
#include "retro/proof/proof_game.hpp"

namespace lasker::retro {
namespace {

// Of the time for `legal`.
constexpr double share_for_rights = 0.2;

Judge judge_for(double seconds, const Means& means) {
    return {means.job, [&means, seconds, watch = Stopwatch()] {
                return watch.seconds() < seconds && (!means.patience || means.patience());
            }};
}

void soften_en_passant(RetroPosition& position, std::vector<std::string>& notes) {
    if (!bars_double_step(position)) return;
    position.barred_files = 0;
    for (const int passed : each_bit(en_passant_chances(position.board)))
        position.barred_files |= u8(1 << file_of(passed));
    notes.emplace_back(
        "the en passant field - is read as no such capture being possible; with --exact-fen it also rules out a "
        "double step as the last move");
}

std::string reason_for(const SideReport& side) {
    const Judgement& judgement = side.judgement;
    if (judgement.verdict == Verdict::illegal) return judgement.reason;
    if (judgement.verdict == Verdict::legal)
        return judgement.game.empty()
                   ? "it is the initial position"
                   : fmt::format("a game of {} moves reaches it", write_length(int(judgement.game.size())));
    if (side.position.plies == not_known) return "neither a game nor a refutation was found in the time";
    return fmt::format(
        "neither a game of exactly {} moves, as the move number asks, nor a refutation was found in the time",
        write_length(side.position.plies));
}

void sum_up(LegalityReport& report) {
    const SideReport* const best = report.best_side();
    report.verdict = best ? best->judgement.verdict : Verdict::illegal;
    std::vector<std::string> reasons;
    reasons.reserve(report.sides.size());
    for (const SideReport& side : report.sides) reasons.push_back(reason_for(side));
    if (reasons.front() == reasons.back() && (reasons.size() == 1 || !best)) {
        report.reason = reasons.front();
        return;
    }
    for (std::size_t index = 0; index < reasons.size(); ++index)
        reasons[index] =
            fmt::format("with {} to move, {}", title_of(report.sides[index].position.board.side), reasons[index]);
    report.reason = join(reasons, "; ");
}

}  // namespace

const SideReport* LegalityReport::best_side() const {
    for (const Verdict wanted : {Verdict::legal, Verdict::unknown})
        for (const SideReport& side : sides)
            if (side.judgement.verdict == wanted) return &side;
    return nullptr;
}

std::optional<Side> LegalityReport::last_mover() const {
    const auto possible =
        std::ranges::count_if(sides, [](const SideReport& side) { return side.judgement.verdict != Verdict::illegal; });
    return possible == 1 ? std::optional(best_side()->position.last_mover()) : std::nullopt;
}

LegalityReport inquire_legality(const Problem& problem, bool exact_fen, const Means& means) {
    LegalityReport report{
        .verdict = Verdict::illegal, .reason = malformation_of(problem.board), .notes = problem.notes};
    if (!report.reason.empty()) return report;
    std::vector<RetroPosition> positions = positions_of(problem);
    for (RetroPosition& position : positions)
        if (!exact_fen) soften_en_passant(position, report.notes);

    std::vector<Judgement> judgements = judge_for(means.seconds * (1 - share_for_rights), means).judge(positions);
    for (std::size_t index = 0; index < positions.size(); ++index) {
        SideReport& side = report.sides.emplace_back(SideReport{positions[index], std::move(judgements[index])});
        if (side.judgement.verdict != Verdict::illegal)
            side.rights =
                judge_for(means.seconds * share_for_rights / double(positions.size()), means).rights(side.position);
    }
    sum_up(report);
    return report;
}

std::vector<LastMoveReport> inquire_last_moves(const Problem& problem, const Means& means) {
    const std::vector<RetroPosition> positions = positions_of(problem);
    std::vector<LastMoveReport> reports;
    for (const RetroPosition& position : positions) {
        LastMoveReport report{position,
                              judge_for(means.seconds / double(positions.size()), means).last_moves(position)};
        if (const auto flaw = Deducer().find_flaw(position); flaw && report.moves.empty())
            report.reason = explain(*flaw, position);
        reports.push_back(std::move(report));
    }
    return reports;
}

Shortest find_shortest(const Problem& problem, const JobOptions& job, const Observer& observer) {
    Problem unnumbered = problem;
    unnumbered.fields.move_number = not_known;
    std::array<bool, 2> may_move{};
    Shortest shortest;
    Deducer deducer;
    for (const RetroPosition& position : positions_of(unnumbered)) {
        const auto reason = refute(position, 2000, deducer, {});
        may_move[index_of(position.board.side)] = !reason;
        if (reason) shortest.illegality += (shortest.illegality.empty() ? "" : "; or else ") + *reason;
    }
    if (!may_move[0] && !may_move[1]) return shortest;
    shortest.illegality.clear();

    for (int plies = 0; plies <= most_proof_plies; shortest.searched = plies++) {
        if (!may_move[index_of(side_after(plies))] || plies < problem.fields.clock) continue;
        const Tally tally =
            solve_proof_game({proof_target(unnumbered, plies), 1}, job, {.on_pulse = observer.on_pulse});
        if (tally.count > 0) shortest.plies = plies;
        if (!tally.complete) break;
    }
    return shortest;
}

}  // namespace lasker::retro
