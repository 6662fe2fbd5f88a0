#include "engine/networks.hpp"

#include <map>

#include "embedded/brazilian_network.hpp"
#include "embedded/english_network.hpp"
#include "embedded/frisian_network.hpp"
#include "embedded/international_network.hpp"
#include "embedded/laska_attack_network.hpp"
#include "embedded/laska_defence_network.hpp"
#include "embedded/laska_network.hpp"
#include "embedded/losing_network.hpp"
#include "embedded/russian_network.hpp"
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

// With a network, Laska gains from pruning less by the evaluation and reducing more by it.
constexpr Tuning laska_tuning{.static_margin = 180,
                              .probe_margin = 85,
                              .futility_margin = 60,
                              .reduction = 100,
                              .reduced_depth = one_ply,
                              .cut_reduction = one_ply,
                              .principal_relief = 3,
                              .trend_reduction = 2,
                              .deficit_margin = 40,
                              .late_moves = 3,
                              .quiescence_moves = 2};

}  // namespace

const Network* built_in_network(const GameSpec& game) {
    static const std::map<std::string_view, const Network* (*)()> networks{
        {"laska", &unpacked<embedded::laska_network>},
        {"international", &unpacked<embedded::international_network>},
        {"english", &unpacked<embedded::english_network>},
        {"russian", &unpacked<embedded::russian_network>},
        {"brazilian", &unpacked<embedded::brazilian_network>},
        {"frisian", &unpacked<embedded::frisian_network>},
        {"losing", &unpacked<embedded::losing_network>},
    };
    const auto found = networks.find(as_networks_see(game).text());
    return found == networks.end() ? nullptr : found->second();
}

SolverGuides solver_guides(const GameState& game, const EngineOptions& options) {
    const GameSpec& spec = game.info().spec;
    if (options.evaluation != Evaluation::learned) return {};
    if (!options.network.empty()) {
        auto network = std::make_shared<const Network>(load_network(options.network));
        visit(game, [&](const auto& typed) { require_fit(*network, typed.rules(), spec); });
        return {network};
    }
    if (as_networks_see(spec) != GameSpec{"laska"}) return {unowned(built_in_network(spec))};
    return {unowned(built_in_network(spec)), unowned(unpacked<embedded::laska_attack_network>()),
            unowned(unpacked<embedded::laska_defence_network>())};
}

// The margins were tuned on Laska's network. Where a man decides more, the same share of a point is a smaller score.
Tuning tuning_for(const Network* network, std::span<const std::string> changes) {
    constexpr int tuned_scale = 327;
    Tuning tuning = network && network->game.name == "laska" ? laska_tuning : Tuning{};
    if (network)
        for (int* const margin :
             {&tuning.static_margin, &tuning.probe_margin, &tuning.futility_margin, &tuning.deficit_margin,
              &tuning.singular_margin, &tuning.quiescence_margin, &tuning.window})
            if (*margin) *margin = std::max(*margin * network->score_scale / tuned_scale, 1);
    for (const std::string& assignment : changes) tuning.set(assignment);
    return tuning;
}

}  // namespace lasker
