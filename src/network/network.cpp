#include "network/network.hpp"

#include <xxhash.h>

#include <algorithm>
#include <cstring>

#include "base/error.hpp"
#include "base/files.hpp"
#include "base/memory.hpp"

namespace lasker {
namespace {

constexpr std::string_view network_signature = "lasker network 1\n";
constexpr std::size_t largest_network_file = 32 * mebibyte;

struct NetworkHead {
    u32 features;
    u32 accumulator_units;
    u32 hidden_units;
    i32 output_bias;
    i32 score_scale;
};

bool is_in_range(const Network& network) {
    const auto within = [](int limit) { return [limit](i32 value) { return value >= -limit && value <= limit; }; };
    const Layers& layers = network.layers;
    for (int input = 0; input < layers.width(); ++input)
        for (int unit = 0; unit < hidden_width; ++unit)
            if (!within(largest_weight)(Layers::hidden_weight(layers, input, unit))) return false;
    return std::ranges::all_of(layers.output_weights, within(largest_weight)) &&
           std::ranges::all_of(layers.hidden_biases, within(largest_bias)) && network.score_scale > 0 &&
           network.score_scale < 100'000;
}

// In the order of the file.
void each_array(auto& layers, auto use) {
    const auto use_all = [&](auto& items) { use(std::data(items), std::size(items) * sizeof items[0]); };
    use_all(layers.feature_rows);
    use_all(layers.accumulator_biases);
    use_all(layers.hidden_weights);
    use_all(layers.hidden_biases);
    use_all(layers.output_weights);
}

GameSpec game_of_network(std::string_view bytes, std::string_view name) {
    if (!bytes.starts_with(network_signature))
        throw InputError("{} is not a network that this version of Lasker can read", name);
    bytes.remove_prefix(network_signature.size());
    return read_spec(bytes.substr(0, bytes.find('\n')));
}

}  // namespace

std::string Network::to_bytes() const {
    std::string bytes = fmt::format("{}{}\n", network_signature, game.text());
    const auto put = [&](const void* data, std::size_t size) { bytes.append(static_cast<const char*>(data), size); };
    const NetworkHead head{u32(layers.features()), u32(layers.width()), hidden_width, output_bias, score_scale};
    put(&head, sizeof head);
    each_array(layers, put);
    const u64 checksum = XXH3_64bits(bytes.data(), bytes.size());
    put(&checksum, sizeof checksum);
    return bytes;
}

std::string Network::fingerprint() const {
    const std::string bytes = to_bytes();
    return fmt::format("{:016x}", XXH3_64bits(bytes.data(), bytes.size()));
}

Network read_network(std::string_view bytes, std::string_view name) {
    Network network{.game = game_of_network(bytes, name)};
    std::string_view rest = bytes.substr(bytes.find('\n', network_signature.size()) + 1);
    const auto take = [&](void* data, std::size_t size) {
        if (rest.size() < size) throw InputError("{} is damaged: it is cut short", name);
        std::memcpy(data, rest.data(), size);
        rest.remove_prefix(size);
    };
    NetworkHead head{};
    take(&head, sizeof head);
    const std::size_t banks = head.accumulator_units / bank_width;
    if (head.accumulator_units % bank_width != 0 || banks == 0 || banks > most_banks ||
        head.hidden_units != hidden_width || head.features == 0 || head.features > 1 << 16)
        throw InputError("{} is damaged: its layers have the wrong sizes", name);
    network.output_bias = head.output_bias;
    network.score_scale = head.score_scale;
    network.layers = Layers::zero(head.features, banks);
    each_array(network.layers, take);
    u64 checksum = 0;
    take(&checksum, sizeof checksum);
    if (!rest.empty() || checksum != XXH3_64bits(bytes.data(), bytes.size() - sizeof checksum))
        throw InputError("{} is damaged: its checksum is wrong", name);
    if (!is_in_range(network)) throw InputError("{} is damaged: a weight is out of range", name);
    return network;
}

GameSpec as_networks_see(GameSpec game) {
    for (const char* const rule : {"quiet-limit", "draws", "duplicates", "first", "ranks"}) game.rules.erase(rule);
    if (game.name == "frysk") game.name = "frisian";
    return game;
}

Network load_network(const std::filesystem::path& path) {
    return read_network(read_file(path, largest_network_file), path.string());
}

}  // namespace lasker
