#pragma once

#include <filesystem>
#include <string>

#include "network/network.hpp"

namespace lasker {

// How a journal's identity names a network, or the hand-written evaluation if it is null. A journal that an earlier
// release began with its default goes on with today's, under the name that it has in the entry.
std::string network_entry(const Network* network, const std::filesystem::path& journal, const std::string& entry);

}  // namespace lasker
