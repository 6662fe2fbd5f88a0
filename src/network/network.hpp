#pragma once

#include <filesystem>
#include <string>
#include <string_view>
#include <vector>

#include "games/spec.hpp"
#include "network/layers.hpp"

namespace lasker {

// A learned evaluation. docs/formats.md gives the file's layout.
struct Network {
    Layers layers;
    GameSpec game;
    i32 output_bias = 0;
    // The score for an output of 1.0, at which the odds on the side to move are e to 1.
    i32 score_scale = 0;

    int score(i32 output) const { return int((i64{output} + output_bias) * score_scale / output_one); }

    std::string to_bytes() const;
    // Identifies the network in checkpoints.
    std::string fingerprint() const;
};

// These throw an InputError that begins with the name if the file is damaged.
Network read_network(std::string_view bytes, std::string_view name);
Network load_network(const std::filesystem::path& path);

// A game without the rules that leave a position's moves and their worth as they are: how it starts, and when a count
// draws it. A network serves every game that is the same by this.
GameSpec as_networks_see(GameSpec game);

}  // namespace lasker
