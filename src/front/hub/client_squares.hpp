#pragma once

#include <string>
#include <string_view>

#include "games/game_state.hpp"

namespace lasker::protocol {

// How a Hub client names the squares. The protocol fixes that only for 10x10, where both ways are one.
//
// Hub's own way numbers from the top left. pydraughts sends its positions so too, with the side that moves first as
// White. Its moves, though, have the variant's own numbers, which begin at a1 where the squares are lettered.
class ClientSquares {
public:
    enum class Way { hub, pydraughts };

    ClientSquares(const GameState& game, Way way);

    bool differs_from_hub() const { return turns_positions_ || mirrored_row_ > 0; }
    // Each of these turns the client's form into Hub's, and Hub's into the client's. What is no position or square is
    // left for the game's reader to refuse.
    std::string position(std::string_view text) const;
    std::string moves(std::string_view text) const;

private:
    bool turns_positions_ = false;
    int mirrored_row_ = 0;  // the squares on a rank, if moves count the ranks from the other end
    int squares_ = 0;
};

}  // namespace lasker::protocol
