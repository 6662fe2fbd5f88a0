#include "tables/chess/table.hpp"

#include <algorithm>
#include <set>

#include "base/text.hpp"
#include "tables/chess/small_table.hpp"

namespace lasker::chess {
namespace {

constexpr std::array<std::string_view, 3> assumption_suffixes{"", "-worst", "-best"};

std::string scope_text(const TableName& name) {
    return name.scope.empty() ? "" : fmt::format(".{}{}", name.scope, assumption_suffixes[int(name.assumption)]);
}

}  // namespace

std::string TableName::title() const { return material.name() + scope_text(*this); }

std::string TableName::file_name() const {
    return fmt::format("{}.{}{}{}", material.name(), name_of(metric), scope_text(*this), table_extension);
}

TableHeading TableName::heading() const {
    return {{"game", "chess"}, {"ending", title()}, {"metric", std::string(name_of(metric))}};
}

std::optional<TableName> read_table_name(const std::filesystem::path& file) {
    const std::string stem = file.stem().string();
    const auto parts = split(stem, '.');
    if (parts.size() < 2 || !looks_like_chess_ending(parts[0])) return std::nullopt;
    TableName name;
    try {
        name = {read_ending_name(parts[0]).materials[0], read_metric(parts[1])};
    } catch (const InputError&) {
        return std::nullopt;
    }
    if (parts.size() > 2) name.scope = parts[2].substr(0, parts[2].find('-'));
    for (const Assumption assumption : {Assumption::none, Assumption::white_fails, Assumption::white_wins}) {
        name.assumption = assumption;
        if (name.file_name() == file.filename() && !name.material.white_is_bare()) return name;
    }
    return std::nullopt;
}

std::string stage_list_block(std::span<const Stage> stages) {
    std::string bytes;
    for (const Stage& stage : stages) bytes += record_of(std::array{stage.white, stage.black});
    return bytes;
}

Table::Table(const TableName& table_name, std::shared_ptr<const Blocks> table_blocks)
    : name(table_name), layout(name.material), blocks(std::move(table_blocks)) {
    const std::string list = blocks->read(0);
    for (std::string_view rest = list; !rest.empty();) {
        const auto [white, black] = take_from<std::array<Bitboard, 2>>(rest);
        if (count_bits(white & domain_of(Type::pawn) & ~black) != name.material.count(Side::white, Type::pawn) ||
            count_bits(black & domain_of(Type::pawn)) != name.material.count(Side::black, Type::pawn) ||
            count_bits(white) + count_bits(black) != name.material.pawns())
            report_misfit(0);
        stages.emplace_back(white, black);
    }
    if (stages.empty()) report_misfit(0);
}

Table Table::open(const std::filesystem::path& directory, const TableName& name) {
    auto opener = std::make_shared<TableOpener>(directory, name.material.men());
    Table table = opener->load(name);
    table.own_opener = std::move(opener);
    return table;
}

void Table::report_misfit(u64 block) const {
    throw InputError("{} is damaged: block {} has the wrong size", name.file_name(), block);
}

std::optional<PlacedWord> Table::placed(u64 number) const {
    if (number >= words()) return std::nullopt;
    const auto [stage, slice, word] = address_of(number);
    const SliceId id = layout.slice_id(slice);
    const Group& lane = layout.lane();
    const Row row = layout.row(stages[stage], id, word >> (6 - lane.shift));
    const Bitboard square = bit(lane.square_of(int(word & (layout.lanes() - 1)), id.recoloured));
    if (!row.is_real() || (square & (row.white | row.black))) return std::nullopt;
    Men men = layout.men_of(stages[stage], id, row);
    men.toggle(lane.side, lane.kind, square);
    const Bitboard unique = layout.unique(men, stages[stage], slice, id, word);
    if (!unique) return std::nullopt;
    return PlacedWord{number, men, layout.material_in(id), unique};
}

Table TableOpener::load(const TableName& name) {
    const auto file = std::make_shared<const BlockFile>(directory_ / name.file_name());
    file->require(name.heading());
    Table table(name, file);
    table.lower = tables_below(name);
    table.is_read_all_over = name.material.men() < working_men_;
    if (file->version() == TableVersion::plain) return table;
    table.small = std::make_shared<const SmallTable>(table, file);
    if (table.small->form().leans_on_captures)
        for (const Material& next : name.material.successors())
            if (const TableName lower{next, name.metric}; !exists(directory_ / lower.file_name()))
                throw InputError(
                    "{} cannot be read without {}, which is missing from {}; `lasker table build {} "
                    "--metric {}` makes it again",
                    name.file_name(), lower.file_name(), directory_.string(), name.material.name(),
                    name_of(name.metric));
    return table;
}

const Table& TableOpener::open(const TableName& name) {
    const std::lock_guard lock(mutex_);
    const auto found = tables_.find(name);
    if (found != tables_.end()) return found->second;
    Table& table = tables_.emplace(name, load(name)).first->second;
    // A promotion to this table comes from one whose lane is the white king, so that neighbours lead to other slices.
    const Material& material = name.material;
    table.is_read_here_and_there = material.men() == working_men_ && rules_of(name.metric).restarts_at_conversion &&
                                   material.men() - 2 - material.pawns() == pieces_that_need_king_slices;
    return table;
}

std::shared_ptr<const LowerTables> TableOpener::tables_below(const TableName& name) {
    return std::make_shared<const LowerTables>(*this, name);
}

std::optional<TableName> TableOpener::missing_below(const TableName& name) const {
    std::set<Material> seen;
    for (std::vector<Material> open = name.material.successors(); !open.empty();) {
        TableName lower{open.back(), name.metric};
        open.pop_back();
        if (!seen.insert(lower.material).second) continue;
        if (!exists(directory_ / lower.file_name())) return lower;
        for (const Material& next : lower.material.successors()) open.push_back(next);
    }
    return std::nullopt;
}

LowerTables::LowerTables(TableOpener& opener, const TableName& upper) : opener_(opener), metric_(upper.metric) {
    for (const Material& next : upper.material.successors()) {
        materials_.push_back(next);
        if (next != next.recoloured()) materials_.push_back(next.recoloured());
    }
    std::ranges::stable_sort(materials_, {}, &Material::men);
    tables_ = std::vector<std::atomic<const Table*>>(materials_.size());
}

const Table& LowerTables::open(std::size_t place) const {
    const Table& table = opener_.open({materials_[place].canonical(), metric_});
    tables_[place].store(&table, std::memory_order_release);
    return table;
}

}  // namespace lasker::chess
