#include "tables/chess/table.hpp"

#include <algorithm>

#include "base/text.hpp"

namespace lasker::chess {
namespace {

constexpr std::array<std::string_view, 3> assumption_suffixes{"", "-worst", "-best"};

// In the cache a block of depths has this in front.
struct DepthIndex {
    u32 count;
    std::array<u16, block_words> starts;
};

[[noreturn]] void report_misfit(const Table& table, u64 number) {
    throw InputError("{} is damaged: block {} has the wrong size", table.name.file_name(), number);
}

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
            report_misfit(*this, 0);
        stages.emplace_back(white, black);
    }
    if (stages.empty()) report_misfit(*this, 0);
}

Table Table::open(const std::filesystem::path& directory, const TableName& name) {
    auto file = std::make_shared<const BlockFile>(directory / name.file_name());
    file->require(name.heading());
    return {name, std::move(file)};
}

// A run that White does not win anywhere is stored as an empty block.
BlockCache::Block TableReader::load_results(const Table& table, u64 number, u64 word) {
    return cache_.get(*table.blocks, number, [&](std::string& bytes) {
        const u64 words = std::min(block_words, table.layout.words() - word / block_words * block_words);
        if (!bytes.empty() && bytes.size() != words * sizeof(u64)) report_misfit(table, number);
        bytes.resize(words * sizeof(u64));
    });
}

void TableReader::find_depths(const Table& table, u64 number, u64 word, StoredWord& stored) {
    const u64 key = BlockCache::key_of(*table.blocks, number + 1);
    Kept& kept = place_for(key);
    if (kept.key != key) {
        kept = {key, cache_.get(*table.blocks, number + 1, [&](std::string& bytes) {
                    DepthIndex index{};
                    std::size_t place = 0;
                    for (std::string_view words = results(table, number, word); !words.empty(); ++place) {
                        index.starts[place] = u16(index.count);
                        index.count += count_bits(take_from<u64>(words));
                    }
                    if (bytes.size() != index.count && bytes.size() != 2 * std::size_t{index.count})
                        report_misfit(table, number + 1);
                    bytes = std::string(record_of(index)).append(bytes);
                })};
    }
    const auto& index = *reinterpret_cast<const DepthIndex*>(kept.block->data());
    stored.low = reinterpret_cast<const u8*>(&index + 1) + index.starts[word % block_words];
    if (kept.block->size() > sizeof index + index.count) stored.high = stored.low + index.count;
}

u64 TableReader::stage_number(const Table& table, const Men& men) {
    const Bitboard white = men.of(Side::white, Kind::pawn);
    const Bitboard black = men.of(Side::black, Kind::pawn);
    const u64 identity = table.blocks->identity();
    KnownStage& known = stages_[scale_to(scramble(white * 3 + black + identity), stages_.size())];
    if (known.table == identity && known.white == white && known.black == black) return known.number;
    const Stage stage = Stage(white, black).canonical();
    auto found = std::ranges::lower_bound(table.stages, stage);
    if (found != table.stages.end() && *found != stage) found = table.stages.end();
    known = {identity, white, black, u64(found - table.stages.begin())};
    return known.number;
}

}  // namespace lasker::chess
