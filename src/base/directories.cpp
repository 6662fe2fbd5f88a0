#include "base/directories.hpp"

#include <cstdlib>

namespace lasker {

std::filesystem::path data_directory() {
    // The XDG specification has a relative path ignored.
    const char* const data = std::getenv("XDG_DATA_HOME");
    if (data && *data == '/') return std::filesystem::path(data) / "lasker";
    const char* const home = std::getenv("HOME");
    return std::filesystem::path(home ? home : ".") / ".local/share/lasker";
}

}  // namespace lasker
