#include "json/endgames.hpp"

#include "json/tables.hpp"

namespace lasker {

Json shelf_json(const TableShelf& shelf) {
    Json endings = Json::array();
    for (const auto& [game, name, metric] : shelf.endings())
        endings.push_back({{"game", game}, {"ending", name}, {"metric", name_of(metric)}});
    return {{"endings", std::move(endings)}, {"syzygy", shelf.has_syzygy()}};
}

Json portrait_json(const Ending& ending, const EndingPortrait& portrait, Metric metric) {
    Json json = statistics_json(ending, portrait.statistics, metric);
    json["zugzwangs"] = Json::array();
    for (const auto& [positions, verdicts, cursed] : portrait.zugzwangs)
        json["zugzwangs"].push_back({{"white", positions[0]},
                                     {"black", positions[1]},
                                     {"white_to_move", name_of(verdicts[0])},
                                     {"black_to_move", name_of(verdicts[1])},
                                     {"white_to_move_cursed", cursed_json(cursed[0], metric)},
                                     {"black_to_move_cursed", cursed_json(cursed[1], metric)}});
    json["zugzwang_count"] = portrait.zugzwang_count;
    json["two_sided"] = portrait.two_sided_name;
    json["both_sides_built"] = portrait.has_both_sides;
    return json;
}

Json offer_json(const BuildOffer& offer) {
    Json metrics = Json::array();
    for (const Metric metric : offer.metrics) metrics.push_back(name_of(metric));
    return {{"ending", offer.ending},   {"metrics", std::move(metrics)}, {"tables", offer.tables.size()},
            {"seconds", offer.seconds}, {"bytes", u64(offer.bytes)},     {"obstacle", text_or_null(offer.obstacle)}};
}

Json build_progress_json(const BuildProgress& progress) {
    return {{"table", progress.table},
            {"tables_built", progress.tables_built},
            {"tables", progress.tables},
            {"fraction", progress.fraction},
            {"done", false}};
}

}  // namespace lasker
