#include "json/table_jobs.hpp"

#include "game_files/writer.hpp"
#include "json/tables.hpp"

namespace lasker {
namespace {

Json cell_json(const SummaryCell& cell) {
    if (const auto* text = std::get_if<std::string>(&cell)) return *text;
    if (const auto* count = std::get_if<u64>(&cell)) return *count;
    if (const auto* fraction = std::get_if<double>(&cell)) return *fraction;
    return nullptr;
}

}  // namespace

Json build_json(std::span<const BuiltTable> tables, const TableJob& job) {
    Json endings = Json::array();
    for (const BuiltTable& table : tables)
        endings.push_back({{"ending", table.name},
                           {"solve_seconds", table.solve_seconds},
                           {"seconds", table.seconds},
                           {"bytes", table.bytes},
                           {"built", table.is_new()}});
    return {{"endings", endings}, {"directory", job.directory.string()}};
}

Json plan_json(const BuildPlan& plan, const TableJob& job) {
    Json tables = Json::array();
    for (const PlannedTable& table : plan.tables)
        tables.push_back({{"ending", table.name},
                          {"on_disk", table.on_disk},
                          {"slots", table.positions},
                          {"memory", u64(table.memory)},
                          {"least_memory", u64(table.least_memory)},
                          {"bytes", u64(table.bytes)},
                          {"scratch_bytes", u64(table.scratch_bytes)},
                          {"traffic_bytes", u64(table.traffic)},
                          {"seconds", table.seconds}});
    return {{"endings", tables},
            {"memory", u64(plan.memory)},
            {"least_memory", u64(plan.least_memory)},
            {"disk", u64(plan.disk)},
            {"seconds", plan.seconds},
            {"traffic_bytes", u64(plan.traffic)},
            {"fits", plan.obstacle(job).empty()}};
}

Json upgrade_json(const Upgrade& upgrade, const TableJob& job) {
    Json tables = Json::array();
    for (const UpgradedTable& table : upgrade.tables)
        tables.push_back({{"file", table.file}, {"old_bytes", table.old_bytes}, {"bytes", table.bytes}});
    return {{"upgraded", tables},
            {"current", upgrade.files_current},
            {"faults", upgrade.faults},
            {"directory", job.directory.string()}};
}

Json verification_json(const Verification& verification) {
    return {{"valid", verification.is_valid()},
            {"blocks", verification.blocks},
            {"positions", verification.positions},
            {"faults", verification.faults}};
}

Json count_json(const Ending& ending, const EndingCount& count) {
    return {{"ending", ending.name()},
            {"positions", count.positions},
            {"ep_positions", or_null(count.en_passant_positions)}};
}

Json stored_table_json(const StoredTable& table) {
    return {{"ending", table.ending}, {"game", table.game}, {"metric", table.metric},
            {"bytes", table.bytes},   {"file", table.file}, {"damage", text_or_null(table.damage)}};
}

Json possible_ending_json(const PossibleEnding& ending) { return {{"ending", ending.name}, {"built", ending.built}}; }

Json coloured_statistics_json(const Miner& miner, const Ending& ending, Metric metric) {
    Json json = statistics_json(ending, miner.statistics(ending), metric);
    for (const auto& part : ending.colourings())
        json["colourings"].push_back(statistics_json(*part, miner.statistics(*part), metric));
    return json;
}

Json table_line_json(const TableLine& line) {
    const GameState& first = *line.record.first;
    return {{"ending", nullptr},
            {"depth", nullptr},
            {"position", first.position()},
            {"moves", first.write_line(moves_of(line.record.moves))},
            {"text", write_game(line.record, true)},
            {"draw_first", text_or_null(line.draw_first)}};
}

Json longest_win_json(const LongestWin& win) {
    Json json = table_line_json(win.line);
    json["ending"] = win.ending;
    json["depth"] = win.depth;
    return json;
}

Json summary_row_json(const SummaryRow& row) {
    Json json;
    for (const auto& [column, cell] : row) json[column] = cell_json(cell);
    return json;
}

Json general_win_json(const GeneralWin& win) {
    return {{"ending", win.ending},
            {"verdict", win.is_won() ? "won" : "not won"},
            {"quiet_positions", win.quiet_positions},
            {"quiet_wins", win.quiet_wins},
            {"metric", name_of(win.metric)},
            {"longest_win", or_null(win.longest_win)},
            {"longest_win_position", text_or_null(win.longest_win_position)},
            {"draw_first", text_or_null(win.draw_first)}};
}

Json built_position_json(const GameProbe& probe) {
    return {{"result", name_of(probe.value.verdict)}, {"draw_first", text_or_null(probe.draw_first)}};
}

}  // namespace lasker
