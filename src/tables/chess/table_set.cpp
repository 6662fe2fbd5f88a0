#include "tables/chess/table_set.hpp"

#include "tables/bare_value_of.hpp"

namespace lasker::chess {

TableSet::TableSet(const std::filesystem::path& directory, std::size_t cache_bytes, std::optional<Metric> only)
    : opener_(directory), cache_(cache_bytes) {
    for (const auto& path : table_files(directory)) {
        const auto name = read_table_name(path);
        if (!name || name->metric != only.value_or(name->metric)) continue;
        files_[name->material.key()].emplace_back(*name);
        has_metric_[std::size_t(name->metric)] = true;
        most_men_ = std::max(most_men_, name->material.men());
    }
}

const Table& TableSet::opened(const File& file) const {
    const Table* table = file.table.load(std::memory_order_acquire);
    if (!table) file.table.store(table = &opener_.open(file.name), std::memory_order_release);
    return *table;
}

WinBounds TableSet::stored(const Position& position, Metric metric, Detail detail, TableReader& reader) const {
    const Men men(position);
    const Material material(men);
    if (material.white_is_bare()) return {never, never};
    WinBounds bounds;
    const auto files = files_.find(material.canonical().key());
    if (files == files_.end()) return bounds;
    const Bitboard king = position.men(Side::black, Kind::king);
    const auto depth_in = [&](const Table& table) -> std::optional<int> {
        if (detail != Detail::depths) {
            const auto wins = reader.find_wins(table, men, material, position.side, king);
            if (!wins) return std::nullopt;
            return !wins->won ? never : wins->clean ? 0 : fifty_move_plies + 1;
        }
        const auto found = reader.find(table, men, material, position.side, true, king);
        if (!found) return std::nullopt;
        const int square = map_square(found->symmetry, lowest_bit(king));
        return found->word.won & bit(square) ? found->word.depth(square) : never;
    };
    for (const File& file : files->second) {
        if (file.name.metric != metric) continue;
        const auto depth = depth_in(opened(file));
        if (!depth) continue;
        if (file.name.assumption != Assumption::white_wins) bounds.latest = std::min(bounds.latest, *depth);
        if (file.name.assumption != Assumption::white_fails) bounds.soonest = std::max(bounds.soonest, *depth);
        if (bounds.soonest == bounds.latest) break;
    }
    return bounds;
}

// Tables hold no en passant rights: such a position is the one without, and a move or two more.
WinBounds TableSet::white_wins(const Position& position, Metric metric, Detail detail, TableReader& reader) const {
    if (!position.en_passant) return stored(position, metric, detail, reader);
    BestMove best(position.side, metric);
    Moves moves;
    legal_moves(position, moves);
    bool has_other_moves = false;
    for (const Move move : moves) {
        if (move.type() == Move::Type::en_passant)
            best.add_move(stored(after_move(position, move), metric, detail, reader), position, move);
        else
            has_other_moves = true;
    }
    if (has_other_moves) best.add_choice(stored(position, metric, detail, reader));
    return best.bounds();
}

TableValue TableSet::probe(const Position& position, Detail detail) const {
    TableReader reader(cache_, 2);
    Result least = Result::loss;
    Result most = Result::win;
    TableValue value;
    for (const Metric metric : {Metric::dtz, Metric::dtc, Metric::dtm}) {
        for (const Side winner : {position.side, opponent(position.side)}) {
            const bool mover_wins = winner == position.side;
            if (!has_metric_[std::size_t(metric)] || (mover_wins ? most != Result::win : least != Result::loss) ||
                (least == most && detail == Detail::result))
                continue;
            const auto [soonest, latest] =
                white_wins(winner == Side::white ? position : with_colours_reversed(position), metric, detail, reader);
            if (latest != never) least = most = mover_wins ? Result::win : Result::loss;
            if (soonest == never) (mover_wins ? most : least) = Result::draw;
            if (metric == Metric::dtz && latest != never) {
                value.cursed = soonest > fifty_move_plies;
                value.knows_fifty_moves = value.cursed || latest <= fifty_move_plies;
            }
            if (soonest != latest || latest == never || detail == Detail::result) continue;
            if (metric == Metric::dtc)
                value.dtc_moves = latest;
            else if (metric == Metric::dtm)
                value.dtm_plies = 2 * latest - mover_wins;
            else
                value.dtz_plies = latest, value.dtz_is_exact = true;
        }
    }
    value.verdict = verdict_between(least, most);
    if (value.verdict != Verdict::unknown) value.source = "lasker";
    if (value.dtc_moves && !value.knows_fifty_moves)
        value.cursed = is_too_slow_for_fifty_moves(bare_value_of(value, position));
    return value;
}

}  // namespace lasker::chess
