#pragma once

#include <span>
#include <string_view>
#include <vector>

#include "network/layers.hpp"

namespace lasker {

struct RowChanges {
    std::span<const u16> removed;
    std::span<const u16> added;
    std::span<const u16> passing;  // these count for this position, but the accumulator does not keep them
};

// Brings the accumulator up to date with the features that went and came, and returns the output before its bias.
using Kernel = i32 (*)(Bank* accumulator, const Layers& layers, const RowChanges& changes);

// The fastest for this CPU.
Kernel best_kernel();

struct NamedKernel {
    std::string_view instruction_set;
    Kernel kernel;
};

// All that this CPU can run, fastest first; the last is plain loops. For tests and benchmarks: not thread safe.
std::vector<NamedKernel> all_kernels();

}  // namespace lasker
