#include "learn/network_entry.hpp"

#include "engine/networks.hpp"
#include "jobs/earlier_identity.hpp"

namespace lasker {
namespace {

constexpr std::string_view no_network = "none";

// What release 0.1.0 used where no evaluation was asked for, in the games where that has changed.
bool was_the_default(const GameSpec& game, std::string_view name) {
    if (game == GameSpec{"international"}) return name == "93a357ed3c1b1f16";
    if (game == GameSpec{"laska"}) return name == "35b0cccf193b1a23";
    return name == no_network;
}

}  // namespace

std::string network_entry(const Network* network, const std::filesystem::path& journal, const std::string& entry) {
    if (!network) return std::string(no_network);
    std::string fingerprint = network->fingerprint();
    JobIdentity stored = stored_identity(journal);
    if (!stored.contains(entry) || !was_the_default(read_spec(stored["game"]), stored[entry])) return fingerprint;
    const Network* const built_in = built_in_network(network->game);
    return built_in && built_in->fingerprint() == fingerprint ? stored[entry] : fingerprint;
}

}  // namespace lasker
