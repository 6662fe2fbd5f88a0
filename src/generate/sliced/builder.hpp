#pragma once

#include <functional>

#include "base/progress.hpp"
#include "generate/ending.hpp"
#include "tables/sliced/part_files.hpp"

namespace lasker::sliced {

// The parts that a slice's moves lead to, without its own.
std::vector<PartId> parts_below(const Catalogue& catalogue, const Slice& slice);
// About what these take once they are loaded.
double loaded_bytes(const Catalogue& catalogue, const std::vector<PartId>& parts, Content content);

// The ending and all that it needs, each after those that it leads to.
std::vector<Layout> build_order(const Catalogue& catalogue, const Layout& ending);
PlannedTable plan_table(const Catalogue& catalogue, const Layout& ending, const Shelf& shelf, int threads);

struct SolvedSlice {
    std::vector<PackedBlock> blocks;
    double solve_seconds = 0;

    // Appends a part.
    void pack(u64 slots, int threads, const std::function<std::string(u64 block)>& block_of);
};
// The files have all that the slice leads to.
using SliceSolving = std::function<SolvedSlice(const Slice&, PartFiles&, Progress&)>;
// How the blocks that it gives for an ending are numbered.
using NumberingChoice = std::function<Numbering(const Layout&)>;

// Writes the files of an ending and of all that it needs, each from the first slice that its draft lacks. Ranks take
// different endings that do not lead to each other, or different such slices of one.
void build_tables(const Catalogue& catalogue, const Layout& ending, const Shelf& shelf, const JobOptions& options,
                  const SliceSolving& solve, const std::function<void(const BuiltTable&)>& report,
                  const NumberingChoice& numbering_of = {});

}  // namespace lasker::sliced
