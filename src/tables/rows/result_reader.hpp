#pragma once

#include "tables/rows/run_code.hpp"
#include "tables/sliced/draughts_index.hpp"
#include "tables/sliced/part_files.hpp"

namespace lasker::rows {

// A file in rows has White's blocks, and then Black's.
inline u64 first_block_of(const RowLayout& layout) { return index_of(layout.shape().mover) * blocks_of(layout); }

// Finds results on a shelf whose files may be in rows. Those leave out the positions in which the side to move must
// capture, so such a position is played out into the smaller endings. Any thread may ask.
class ResultReader final : public sliced::RowDecoder {
public:
    // The files must outlive it.
    ResultReader(const sliced::DraughtsIndex<u64>& index, const sliced::PartFiles& files);

    // Unknown if a file that is needed is missing, and `missing` is then its part.
    Verdict verdict(const Rules::Position& position, sliced::PartId& missing) const;
    void decode(sliced::Slot first, std::span<sliced::Code> codes) const override;

private:
    Verdict after_captures(const Rules::Position& position, sliced::PartId& missing) const;

    const sliced::DraughtsIndex<u64>& index_;
    const sliced::PartFiles& files_;
    Geometry geometry_;
    std::unordered_map<sliced::PartId, RowLayout> parts_;
};

// Lets a shelf of results read files in rows, and returns its reader. Null if this game can have none.
const ResultReader* read_rows_in(sliced::PartFiles& files, const sliced::DraughtsIndex<u64>& index);

// The pieces of a part, with the colours that its slots have.
Counts counts_in(sliced::PartId part);

}  // namespace lasker::rows
