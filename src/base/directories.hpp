#pragma once

#include <filesystem>

namespace lasker {

// Where the user's own tables and records are kept: $XDG_DATA_HOME/lasker, or ~/.local/share/lasker. It may not exist.
std::filesystem::path data_directory();

}  // namespace lasker
