#pragma once

#include <span>
#include <string_view>
#include <vector>

#include "network/layers.hpp"

namespace lasker {

// Brings the accumulator up to date with the features that went and came, and returns the output before its bias.
using Kernel = i32 (*)(Bank* accumulator, const Layers& layers, std::span<const u16> removed,
                       std::span<const u16> added);

// The fastest for this CPU.
Kernel best_kernel();

struct NamedKernel {
    std::string_view instruction_set;
    Kernel kernel;
};

// All that this CPU can run, fastest first; the last is plain loops. For tests and benchmarks: not thread safe.
std::vector<NamedKernel> all_kernels();

}  // namespace lasker
