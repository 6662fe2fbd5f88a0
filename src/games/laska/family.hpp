#pragma once

#include "games/family.hpp"
#include "games/laska/notation.hpp"
#include "games/laska/tower_text.hpp"

namespace lasker::laska {

struct Family {
    using Notations = TypeList<LaskaNotation>;

    static std::vector<std::string_view> names() { return {"laska"}; }
    static std::unique_ptr<GameState> open(const GameSpec& spec, std::string_view position);
    // A board of eight ranks is Bashni's.
    static bool recognises(std::string_view position) {
        return position.find('|') != std::string_view::npos && !has_shape_of(position, 8);
    }
};

}  // namespace lasker::laska
