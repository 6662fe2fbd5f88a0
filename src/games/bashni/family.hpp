#pragma once

#include "games/bashni/notation.hpp"
#include "games/family.hpp"
#include "games/laska/tower_text.hpp"

namespace lasker::bashni {

struct Family {
    using Notations = TypeList<BashniNotation>;

    static std::vector<std::string_view> names() { return {"bashni"}; }
    static std::unique_ptr<GameState> open(const GameSpec& spec, std::string_view position);
    static bool recognises(std::string_view position) { return laska::has_shape_of(position, board_size); }
};

}  // namespace lasker::bashni
