#pragma once

#include "base/random.hpp"
#include "games/chess/position.hpp"

namespace lasker::chess {

// A legal position of an ending such as "KRPvKR", with either side to move.
inline Position random_position(Random& random, std::string_view ending) {
    for (;;) {
        Position position{.side = Side(random.below(2))};
        Side owner = Side::white;
        for (const char letter : ending) {
            const int square = int(letter == 'P' ? 8 + random.below(48) : random.below(64));
            if (letter == 'v')
                owner = Side::black;
            else if (!(position.occupied() & bit(square)))
                position.put(owner, kind_of_letter(letter), square);
        }
        if (count_bits(position.occupied()) + 1 == int(ending.size()) && !position.in_check(opponent(position.side)))
            return position;
    }
}

}  // namespace lasker::chess
