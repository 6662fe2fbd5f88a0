#include "generate/catalogue.hpp"

#include <set>

#include "tables/block_file.hpp"

namespace lasker {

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

std::vector<std::unique_ptr<Ending>> stored_endings(const GameState& game, const TableJob& job) {
    std::vector<std::unique_ptr<Ending>> endings;
    std::set<std::string> seen;
    for (const StoredTable& table : stored_tables(job.directory)) {
        // Results alone serve for any metric.
        if (table.game == game.info().spec.text() && table.metric == "wdl")
            endings.push_back(open_ending(game, table.ending + "_wdl"));
        // A name with a dot is only a part of an ending.
        if (table.game != game.info().spec.text() || table.metric != name_of(job.metric) ||
            table.ending.find('.') != std::string::npos)
            continue;
        auto ending = open_ending(game, table.ending.substr(0, table.ending.find('_')));
        if (!ending->is_built(job)) ending = open_ending(game, table.ending);
        if (ending->is_built(job) && seen.insert(ending->name()).second) endings.push_back(std::move(ending));
    }
    return endings;
}

}  // namespace lasker
