#pragma once

#include "tables/chess/table_reader.hpp"

namespace lasker::chess {

// The tables that the exits of one table lead into, its own earlier stages included.
class TablesBelow {
public:
    // What is in none of them is decided by the assumption of `own`.
    TablesBelow(const Table& own, const std::filesystem::path& directory, std::span<const TableName> names,
                std::size_t cache_bytes)
        : own_(own), opener_(directory, own.name.material.men()), cache_(cache_bytes) {
        // A search for a material ends at a free entry, so one must stay free.
        if (2 * (names.size() + 1) >= entries_.size())
            throw JobError("{} leads into too many tables", own.name.title());
        add(own);
        for (const TableName& name : names) add(opener_.open(name));
    }

    const Table& own() const { return own_; }
    BlockCache& cache() const { return cache_; }
    const Table* find(const Material& material) const { return entries_[place_of(material)].table; }

private:
    struct Entry {
        Material material;
        const Table* table = nullptr;
    };

    std::size_t place_of(const Material& material) const {
        std::size_t place = material.key() * 0x9e3779b97f4a7c15 >> 55;
        while (entries_[place].table && entries_[place].material != material) place = (place + 1) % entries_.size();
        return place;
    }
    void add(const Table& table) {
        for (const Material& material : {table.name.material, table.name.material.recoloured()})
            entries_[place_of(material)] = {material, &table};
    }

    const Table& own_;
    TableOpener opener_;
    std::array<Entry, 512> entries_;
    mutable BlockCache cache_;
};

}  // namespace lasker::chess
