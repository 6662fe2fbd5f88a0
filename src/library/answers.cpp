#include "library/answers.hpp"

#include "tables/bare_value_of.hpp"
#include "tables/game_probe.hpp"

namespace lasker::lib {

static_assert(int(Result::loss) == int(Verdict::loss) && int(Result::not_won) == int(Verdict::not_won) &&
              int(Result::draw) == int(Verdict::draw) && int(Result::not_lost) == int(Verdict::not_lost) &&
              int(Result::win) == int(Verdict::win));

std::size_t bytes_in(std::int64_t megabytes) {
    return std::size_t(within<std::int64_t>("megabytes", megabytes, 1, 1 << 30)) * mebibyte;
}

SearchRequest search_request(const Limits& limits) {
    return {.depth = within("depth", limits.depth.value_or(most_search_depth), 1, most_search_depth),
            .nodes = limits.nodes,
            .seconds = within("seconds", limits.seconds, 0.0, 1e9)};
}

Analysis analysis_of(const GameState& state, const SearchReport& report) {
    if (report.lines.empty()) return {};
    const auto& [moves, score] = report.lines.front();
    Analysis analysis{.line = state.write_line(moves), .score = score, .depth = report.depth, .nodes = report.nodes};
    if (is_decisive(score)) (score > 0 ? analysis.win_plies : analysis.loss_plies) = plies_to_end(score);
    return analysis;
}

void require_game(const std::string& game, const GameState& state) {
    if (state.info().spec.text() != game)
        throw InputError("these tables are for {}, not {}", game, state.info().spec.text());
}

TableAnswer table_answer(const GameState& state, const Tablebase& tables) {
    const TableValue value = tables.probe(state);
    TableAnswer answer{Result(value.verdict), value.dtm_plies, value.dtc_moves, {}, value.dtz_plies, value.cursed};
    if (value.verdict == Verdict::unknown || state.move_count() == 0) return answer;
    TableKnowledge knowledge(tables);
    const auto moves = knowledge.prover(state, {}).moves(bare_value_in(state, value), 1);
    answer.best_move = state.write_move(moves.front().move);
    return answer;
}

}  // namespace lasker::lib
