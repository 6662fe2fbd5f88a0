#include "front/cli/table_command.hpp"

#include <algorithm>

#include "base/text.hpp"
#include "tables/chess/material.hpp"
#include "tables/sliced/combinations.hpp"

namespace lasker::cli {

bool TableCommand::implies_chess(const CommonOptions& common) const {
    if (men_ || std::ranges::any_of(names_, chess::looks_like_chess_ending)) return true;
    const bool nothing_named = names_.empty() && !has_position_ && common.board.empty() && common.rules.empty();
    return nothing_named &&
           std::ranges::count(stored_tables(common.table_directory()), "chess", &StoredTable::game) > 0;
}

int TableCommand::run(const CommonOptions& common) {
    has_position_ = !common.position.empty() || !common.moves.empty();
    CommonOptions chosen = common;
    if (common.game.empty() && implies_chess(common)) chosen.game = "chess";
    game_ = chosen.open();
    if (pawnless_ && !men_) throw InputError("--pawnless goes with --men");
    job_.directory = common.table_directory();
    wanted_ = metric_.empty() ? Wanted::by_size : lower_case(trim(metric_)) == "wdl" ? Wanted::results : Wanted::depths;
    if (wanted_ == Wanted::results && game_->info().abilities.tables != TableKind::by_material) metric_.clear();
    job_.metric = metric_.empty() ? default_metric(*game_) : read_metric(metric_);
    job_.options = common.job();
    catch_interrupts();
    return work(common);
}

Parameters TableCommand::with_men(Parameters parameters, std::string help) {
    parameters.push_back({"--men", &men_, std::move(help), {{2, sliced::most_chosen}}});
    parameters.push_back({"--pawnless", &pawnless_, "With --men, only those without pawns"});
    return parameters;
}

Endings TableCommand::endings() const {
    Endings found = men_ ? endings_up_to(*game_, *men_, pawnless_, wanted_) : Endings();
    for (const std::string& name : names_) found.push_back(open_ending(*game_, name));
    if (found.empty() && has_position_) found.push_back(ending_of(*game_));
    if (wanted_ == Wanted::results)
        for (auto& ending : found) ending = open_results_alone(*game_, ending->name());
    return found;
}

Endings TableCommand::some_endings() const {
    Endings found = endings();
    if (found.empty()) throw InputError("name an ending, such as KRvKN, or give --position");
    return found;
}

std::unique_ptr<Ending> TableCommand::one_ending() const {
    Endings found = some_endings();
    if (found.size() > 1) throw InputError("name one ending, not {}", found.size());
    return std::move(found[0]);
}

TablePlaces TableCommand::places(const CommonOptions& common) const {
    return {.tables = job_.directory,
            .syzygy = common.syzygy,
            .cache_bytes = std::min(job_.options.memory / 2, 256 * mebibyte),
            .metric = metric_.empty() ? std::nullopt : std::optional(job_.metric)};
}

}  // namespace lasker::cli
