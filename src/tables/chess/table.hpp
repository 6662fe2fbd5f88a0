#pragma once

#include <algorithm>
#include <atomic>
#include <map>
#include <memory>

#include "tables/block_cache.hpp"
#include "tables/chess/layout.hpp"
#include "tables/metric.hpp"

namespace lasker::chess {

// What a table takes for the result of a conversion into an ending that was too large to build.
enum class Assumption : u8 { none, white_fails, white_wins };

// What a file's name says: "krbkr.dtc.table", or "kppkpp.dtc.SCOPE-worst.table" for one with only some stages.
struct TableName {
    Material material;
    Metric metric = Metric::dtc;
    std::string scope;  // empty if complete; otherwise a digest of its stages and of the tables below it
    Assumption assumption = Assumption::none;

    // "krbkr", "kppkpp.SCOPE-worst"
    std::string title() const;
    std::string file_name() const;
    TableHeading heading() const;
    auto operator<=>(const TableName&) const = default;
};

// Nothing for a file that is not a chess table.
std::optional<TableName> read_table_name(const std::filesystem::path& file);

// Block 0 lists the stages. In the plain form, which is version 1 and what the builder writes first, each run of
// block_words words of each slice then has four blocks: for White and then Black to move, the words with a bit for each
// position that White wins, and those positions' depths. If any of them is cursed, words for that follow the first.
// small_table.hpp has version 2.
constexpr u64 block_words = 1024;
constexpr u64 blocks_a_run = 4;

inline u64 runs_in_slice(const Layout& layout) { return (layout.words() + block_words - 1) / block_words; }
inline u64 blocks_in_stage(const Layout& layout) { return layout.slices() * runs_in_slice(layout) * blocks_a_run; }
std::string stage_list_block(std::span<const Stage> stages);

class LowerTables;
class SmallTable;
class TableOpener;

// A word that holds positions.
struct PlacedWord {
    u64 number;  // counting through all stages and slices
    Men men;
    Material material;
    Bitboard unique;  // as from Layout::unique()
};

// One side's wins in one ending, finished or being built.
struct Table {
    // In the plain form. Both throw InputError.
    Table(const TableName& table_name, std::shared_ptr<const Blocks> table_blocks);
    // In either form, with an opener of its own.
    static Table open(const std::filesystem::path& directory, const TableName& name);

    u64 first_block(u64 stage, u64 slice, u64 word) const {
        return 1 + ((stage * layout.slices() + slice) * runs_in_slice(layout) + word / block_words) * blocks_a_run;
    }
    u64 words() const { return stages.size() * layout.slices() * layout.words(); }
    u64 word_number(u64 stage, u64 slice, u64 word) const {
        return (stage * layout.slices() + slice) * layout.words() + word;
    }
    struct Address {
        u64 stage, slice, word;
    };
    Address address_of(u64 number) const {
        const u64 slice = number / layout.words();
        return {slice / layout.slices(), slice % layout.slices(), number % layout.words()};
    }
    // Nothing if the word holds no position, or lies beyond the table.
    std::optional<PlacedWord> placed(u64 number) const;
    // Calls visit(PlacedWord) for those of some words that hold positions. Both numbers are multiples of 64.
    template <class Visitor>
    void each_placed(u64 first, u64 count, Visitor visit) const {
        for (u64 number = first, end = std::min(first + count, words()); number < end;) {
            const auto [stage, slice, word] = address_of(number);
            const u64 taken = std::min(end - number, layout.words() - word);
            const u64 before = number - word;
            const Material material = layout.material_in(layout.slice_id(slice));
            each_stored_word(layout, stages[stage], slice, word / layout.lanes(), taken / layout.lanes(),
                             [&](u64 each, const Men& men, Bitboard unique) {
                                 visit(PlacedWord{before + each, men, material, unique});
                             });
            number += taken;
        }
    }

    [[noreturn]] void report_misfit(u64 block) const;

    TableName name;
    Layout layout;
    std::shared_ptr<const Blocks> blocks;
    std::vector<Stage> stages;
    std::shared_ptr<const SmallTable> small;   // null in the plain form
    std::shared_ptr<const LowerTables> lower;  // from an opener
    std::shared_ptr<TableOpener> own_opener;
    bool is_read_all_over = false;        // so that it pays to work out whole runs of results
    bool is_read_here_and_there = false;  // so that it does not even pay to unpack them
};

// The tables of a directory, each opened once. Any thread may use it.
class TableOpener {
public:
    // Work on a table of that many men reads all over those with fewer.
    explicit TableOpener(std::filesystem::path directory, int working_men = 0)
        : directory_(std::move(directory)), working_men_(working_men) {}

    // Throws InputError, also if a table that it cannot be read without is missing.
    const Table& open(const TableName& name);
    // For a table that is not from here. The opener must outlive it.
    std::shared_ptr<const LowerTables> tables_below(const TableName& name);
    // One of the complete tables that its conversions lead into, however many there are in between.
    std::optional<TableName> missing_below(const TableName& name) const;

private:
    friend struct Table;

    Table load(const TableName& name);

    std::filesystem::path directory_;
    int working_men_;
    std::mutex mutex_;
    std::map<TableName, Table> tables_;
};

// The complete tables that one table's conversions lead into. Each is opened when it is first needed.
class LowerTables {
public:
    LowerTables(TableOpener& opener, const TableName& upper);

    // One move must lead to the material, in which White has more than a king.
    const Table& of(const Material& material) const {
        const auto place = std::size_t(std::ranges::find(materials_, material) - materials_.begin());
        assert(place < materials_.size());
        const Table* const table = tables_[place].load(std::memory_order_acquire);
        return table ? *table : open(place);
    }

private:
    const Table& open(std::size_t place) const;

    TableOpener& opener_;
    Metric metric_;
    std::vector<Material> materials_;  // in both colourings, the fewest men first
    mutable std::vector<std::atomic<const Table*>> tables_;
};

}  // namespace lasker::chess
