#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "games/notation.hpp"

// A strategy as a stream of choices. Each is a move's place among the legal ones, as bytes that add up to it, of which
// all but the last are 255.
namespace lasker {

inline void append_choice(std::string& choices, MoveId move) {
    choices.append(move / 255, char(255));
    choices.push_back(char(move % 255));
}

// From the front. Nothing if they have run out.
inline std::optional<MoveId> take_choice(std::string_view& choices) {
    for (MoveId move = 0; !choices.empty();) {
        const u8 byte = u8(choices.front());
        choices.remove_prefix(1);
        move += byte;
        if (byte < 255) return move;
    }
    return std::nullopt;
}

// As they are stored.
std::string pack_choices(std::string_view choices);
// Throws InputError for damage, or if they are longer than that.
std::string unpack_choices(std::string_view packed, std::size_t most_bytes);

}  // namespace lasker
