#pragma once

#include "generate/sliced/builder.hpp"
#include "tables/rows/result_reader.hpp"

namespace lasker::rows {

// Solves draughts endings a row of positions at a time. With depths it writes what the builder by slots writes; results
// alone are written in rows.
class RowBuilder {
public:
    // Geometry::suits() must hold.
    RowBuilder(const sliced::DraughtsIndex<u64>& index, sliced::Content content, const JobOptions& options);

    // Nothing if the board is so crowded that rows are mostly empty.
    std::optional<PlannedTable> plan(const sliced::Layout& ending) const;
    // Nothing if a depth is too great for it. The files must be able to read rows.
    std::optional<sliced::SolvedSlice> solve(const sliced::Slice& slice, const sliced::PartFiles& files,
                                             Progress& progress) const;

private:
    const sliced::DraughtsIndex<u64>& index_;
    Geometry geometry_;
    sliced::Content content_;
    JobOptions options_;
};

// For reading all of an ending in rows. If there is memory, its captures are then played a row at a time too.
void prepare_for_survey(sliced::PartFiles& files, const sliced::DraughtsIndex<u64>& index, const sliced::Layout& ending,
                        const JobOptions& options);

}  // namespace lasker::rows
