#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "games/diagram.hpp"
#include "games/laska/tower.hpp"

// The compact board, "o.o||x.x w", for any game of towers on the dark squares of a square board.
namespace lasker::laska {

struct TowerOnSquare {
    int file;
    int rank;
    Side owner = Side::white;
    Tower tower{};

    std::string name() const { return {char('a' + file), char('1' + rank)}; }
    // Bottom first.
    std::vector<Diagram::Piece> stones() const;
};

struct TowerBoard {
    explicit TowerBoard(int size);

    std::vector<TowerOnSquare> squares;  // all of them, rank by rank from a1
    Side side = Side::white;
};

// Throws InputError.
TowerBoard read_towers(std::string_view text, int size, int stones_each);
std::string write_towers(const TowerBoard& board);

// Whether the text ends with a side to move.
bool names_side(std::string_view text);
// Whether the text has the ranks and squares of a board of that size.
bool has_shape_of(std::string_view text, int size);

}  // namespace lasker::laska
