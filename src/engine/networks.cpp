#include "engine/networks.hpp"

#include <map>

#include "embedded/international_network.hpp"
#include "embedded/laska_network.hpp"
#include "games/list.hpp"
#include "network/inference.hpp"

namespace lasker {
namespace {

// Each is unpacked when its game is first played.
template <std::string_view (*Bytes)()>
const Network* unpacked() {
    static const Network network = read_network(Bytes(), "the built-in network");
    return &network;
}

}  // namespace

const Network* built_in_network(const GameSpec& game) {
    static const std::map<std::string_view, const Network* (*)()> networks{
        {"laska", &unpacked<embedded::laska_network>},
        {"international", &unpacked<embedded::international_network>},
    };
    const auto found = networks.find(as_networks_see(game).text());
    return found == networks.end() ? nullptr : found->second();
}

std::shared_ptr<const Network> guiding_network(const GameState& game, const EngineOptions& options) {
    if (options.evaluation != Evaluation::learned) return nullptr;
    if (options.network.empty()) return {std::shared_ptr<void>(), built_in_network(game.info().spec)};
    auto network = std::make_shared<const Network>(load_network(options.network));
    visit(game, [&](const auto& typed) { require_fit(*network, typed.rules(), game.info().spec); });
    return network;
}

}  // namespace lasker
