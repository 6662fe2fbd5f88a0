#pragma once

#include <string>

#include "explorer/collection.hpp"
#include "front/cli/parameter.hpp"

namespace lasker::cli {

// --index, for the commands that use the explorer.
struct ExplorerOption {
    std::string given;

    Parameter parameter() {
        return {"--index", &given,
                "Directory of the explorer's indexes. Default: lasker/explorer in your data directory"};
    }
    std::filesystem::path directory() const {
        return given.empty() ? explorer::usual_directory() : std::filesystem::path(given);
    }
};

}  // namespace lasker::cli
