#include "generate/catalogue.hpp"

#include <algorithm>
#include <set>

#include "generate/chess/chess_ending.hpp"
#include "generate/sliced/sliced_ending.hpp"
#include "tables/block_file.hpp"
#include "tables/chess/material.hpp"

namespace lasker {
namespace {

bool has_chess_tables(const GameState& game) { return game.info().abilities.tables == TableKind::by_material; }

std::vector<std::string> ending_names(const GameState& game, int least, int most, bool two_sided, bool pawnless,
                                      Wanted wanted) {
    if (!has_chess_tables(game)) {
        if (pawnless) throw InputError("--pawnless is for chess");
        return sliced::draughts_ending_names(game, least, most, wanted);
    }
    if (most < 3 || most > chess::most_table_men)
        throw InputError("--men is from 3 to {} in chess, not {}", chess::most_table_men, most);
    std::vector<std::string> names;
    for (int men = std::max(least, 3); men <= most; ++men)
        std::ranges::move(chess::ending_names(men, two_sided, pawnless), std::back_inserter(names));
    return names;
}

}  // namespace

std::vector<StoredTable> stored_tables(const std::filesystem::path& directory) {
    std::vector<StoredTable> tables;
    for (const auto& path : table_files(directory)) {
        StoredTable& table = tables.emplace_back(StoredTable{.file = path.filename()});
        try {
            const BlockFile file(path);
            TableHeading heading = file.heading();
            table = {table.file, heading["game"], heading["ending"], heading["metric"], file.bytes()};
        } catch (const InputError& error) {
            table.damage = error.what();
        }
    }
    return tables;
}

std::vector<StoredTable> stored_tables(const std::filesystem::path& directory, std::string_view game,
                                       std::string_view metric) {
    std::vector<StoredTable> tables = stored_tables(directory);
    std::erase_if(tables, [&](const StoredTable& table) {
        return table.damage.empty() &&
               ((!game.empty() && table.game != game) || (!metric.empty() && table.metric != metric));
    });
    return tables;
}

Endings stored_endings(const GameState& game, const TableJob& job) {
    Endings endings;
    std::set<std::string> seen;
    for (const StoredTable& table : stored_tables(job.directory)) {
        // A name with a dot is only a part of an ending.
        if (table.ending.find('.') != std::string::npos) continue;
        // Results alone serve for any metric.
        if (table.game == game.info().spec.text() && table.metric == "wdl")
            endings.push_back(open_ending(game, table.ending + "_wdl"));
        if (table.game != game.info().spec.text() || table.metric != name_of(job.metric)) continue;
        auto ending = open_ending(game, table.ending.substr(0, table.ending.find('_')));
        if (!ending->is_built(job)) ending = open_ending(game, table.ending);
        if (ending->is_built(job) && seen.insert(ending->name()).second) endings.push_back(std::move(ending));
    }
    return endings;
}

void report_no_tables(const GameState& game, const TableJob& job) {
    if (table_files(job.directory).empty()) throw InputError("there are no tables in {}", job.directory.string());
    throw InputError("{} has no {} tables of {}", job.directory.string(), name_of(job.metric), game.info().spec.text());
}

std::vector<PossibleEnding> possible_endings(const GameState& game, int men, bool pawnless, const TableJob& job,
                                             Wanted wanted) {
    std::vector<PossibleEnding> endings;
    for (const std::string& name : ending_names(game, men, men, false, pawnless, wanted))
        endings.push_back({name, open_ending(game, name)->is_built(job),
                           has_chess_tables(game) && name.find('p') == std::string::npos});
    return endings;
}

Endings endings_up_to(const GameState& game, int men, bool pawnless, Wanted wanted) {
    Endings endings;
    for (const std::string& name : ending_names(game, 2, men, true, pawnless, wanted))
        endings.push_back(open_ending(game, name));
    return endings;
}

std::unique_ptr<Ending> open_results_alone(const GameState& game, std::string_view name) {
    if (has_chess_tables(game))
        throw InputError("results alone are for Laska and draughts; in chess a metric is dtc, dtm or dtz");
    return open_ending(game, sliced::results_alone_name(name));
}

}  // namespace lasker
