#pragma once

#include <optional>
#include <string>
#include <utility>
#include <variant>
#include <vector>

#include "base/bits.hpp"

namespace lasker::cli {

// A number of bytes, written like 512M or 4G. A bare number is in megabytes.
struct ByteSize {
    std::optional<std::size_t> bytes;
};

// One option, flag (a bool) or positional argument (a name without dashes) of a command. Commands describe these as
// data, so that only one file has to compile the argument parser.
struct Parameter {
    using Target = std::variant<bool*, int*, u64*, double*, std::string*, std::vector<std::string>*,
                                std::optional<int>*, std::optional<u64>*, std::optional<double>*, ByteSize*>;

    std::string names;  // "--time", "-d,--depth" or "FILE"
    Target target;
    std::string help;
    std::optional<std::pair<double, double>> range;  // both ends included
    bool required = false;
    bool may_be_empty = false;  // otherwise an empty text is taken for a script's unset variable
};

using Parameters = std::vector<Parameter>;

}  // namespace lasker::cli
