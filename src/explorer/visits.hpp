#pragma once

#include <optional>
#include <vector>

#include "explorer/database.hpp"
#include "game_files/record.hpp"

// The index's table of positions. A row for each position of each game would take most of the time to write, and a
// hundred thousand steps to read at the start position. So visits are sorted by position and packed into blocks. They
// are sorted in parts that fit the memory, and a look-up reads one block of each part.
namespace lasker::explorer {

// The first time that a game stood in some position.
struct Visit {
    u32 game;                    // its number in the file
    std::optional<MoveId> move;  // nothing if it ended there
    Outcome outcome;
};

class VisitWriter {
public:
    // Makes the table.
    VisitWriter(const Database& database, std::size_t memory);

    // Numbers must rise.
    void add_game(u32 number, const GameRecord& record);
    void finish() { write_part(); }

private:
    struct Entry {
        u64 key;
        u32 game;
        u32 sequel;  // the move and the outcome
    };

    void write_part();

    Statement insert_;
    std::size_t most_entries_;
    std::vector<Entry> entries_;
    std::vector<std::pair<u64, u32>> keys_of_game_;  // each with its ply
    int parts_ = 0;
};

// By rising number.
std::vector<Visit> read_visits(const Database& database, const GameState& state);

}  // namespace lasker::explorer
