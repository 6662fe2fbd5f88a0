#pragma once

#include "generate/ending.hpp"
#include "generate/sliced/frames.hpp"

namespace lasker::sliced {

// What Survey would count in a Laska table of results alone, a frame at a time.
CountedEnding survey_frames(const LaskaIndex& index, const Layout& ending, const PartFiles& files,
                            const JobOptions& means);
// The memory that it takes.
double frame_survey_bytes(const LaskaIndex& index, const Layout& ending);

}  // namespace lasker::sliced
