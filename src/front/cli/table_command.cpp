#include "front/cli/table_command.hpp"

#include <algorithm>

#include "base/interrupt.hpp"
#include "generate/catalogue.hpp"
#include "generate/chess/chess_ending.hpp"
#include "tables/chess/material.hpp"

namespace lasker::cli {

int TableCommand::run(const CommonOptions& common) {
    has_position_ = !common.position.empty() || !common.moves.empty();
    CommonOptions chosen = common;
    const auto is_chess = [](const StoredTable& table) { return table.game == "chess"; };
    const bool nothing_named = names_.empty() && !has_position_ && common.board.empty() && common.rules.empty();
    if (common.game.empty() &&
        (men_ || std::ranges::any_of(names_, chess::looks_like_chess_ending) ||
         (nothing_named && std::ranges::any_of(stored_tables(common.table_directory()), is_chess))))
        chosen.game = "chess";
    game_ = chosen.open();
    if ((men_ || pawnless_) && game_->info().family != "chess") throw InputError("--men and --pawnless are for chess");
    if (pawnless_ && !men_) throw InputError("--pawnless goes with --men");
    job_.directory = common.table_directory();
    job_.metric = metric_.empty() ? default_metric(*game_) : read_metric(metric_);
    job_.means = common.job();
    catch_interrupts();
    return work(common);
}

Parameters TableCommand::with_men(Parameters parameters, std::string help) {
    parameters.push_back({"--men", &men_, std::move(help), {{3, chess::most_table_men}}});
    parameters.push_back({"--pawnless", &pawnless_, "With --men, only those without pawns"});
    return parameters;
}

TableCommand::Endings TableCommand::endings() const {
    Endings found;
    for (int men = 3; men <= men_.value_or(0); ++men)
        for (const std::string& name : chess::ending_names(men, true, pawnless_))
            found.push_back(open_ending(*game_, name));
    for (const std::string& name : names_) found.push_back(open_ending(*game_, name));
    if (found.empty() && has_position_) found.push_back(ending_of(*game_));
    return found;
}

TableCommand::Endings TableCommand::some_endings() const {
    Endings found = endings();
    if (found.empty()) throw InputError("name an ending, such as KRvKN, or give --position");
    return found;
}

std::unique_ptr<Ending> TableCommand::one_ending() const {
    Endings found = some_endings();
    if (found.size() > 1) throw InputError("name one ending, not {}", found.size());
    return std::move(found[0]);
}

void TableCommand::report_no_tables() const {
    if (stored_tables(job_.directory).empty()) throw InputError("there are no tables in {}", job_.directory.string());
    throw InputError("{} has no {} tables of {}", job_.directory.string(), name_of(job_.metric),
                     game_->info().spec.text());
}

TablePlaces TableCommand::places(const CommonOptions& common) const {
    return {.tables = job_.directory,
            .syzygy = common.syzygy,
            .cache_bytes = std::min(job_.means.memory / 2, 256 * mebibyte),
            .metric = metric_.empty() ? std::nullopt : std::optional(job_.metric)};
}

}  // namespace lasker::cli
