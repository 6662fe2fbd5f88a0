#pragma once

#include "generate/sliced/builder.hpp"
#include "generate/sliced/frames.hpp"

namespace lasker::sliced {

// Solves a Laska ending for results alone, all the positions of a frame at once. It takes one number of towers at a
// time, and judges each frame from its successors again and again until nothing changes. The blocks are the same as
// SliceSolver's.
class FrameSolver {
public:
    static double bytes_for(const LaskaIndex& index, const Layout& ending);

    FrameSolver(const LaskaIndex& index, const Layout& ending, int threads);

    // Slices come in the ending's order. The files have all those before.
    SolvedSlice solve(const Slice& slice, const PartFiles& files, Progress& progress);

private:
    const LaskaIndex& index_;
    int threads_;
    Frames frames_;
    int towers_done_ = 0;
    std::vector<u16> needed_officers_;  // of the frames with that many towers
};

}  // namespace lasker::sliced
