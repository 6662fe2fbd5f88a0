#pragma once

#include <functional>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "explorer/index.hpp"

namespace lasker::explorer {

// Each name that is not empty must fit, as fit_of in names.hpp says. Beginnings count only if no name fits whole.
struct Query {
    std::string player;  // with either colour
    std::string white;
    std::string black;
    std::size_t most_games = 10;  // to list
};

// For the side to move. A game without a result counts only as a game.
struct Tally {
    u64 games = 0;
    u64 wins = 0;
    u64 draws = 0;
    u64 losses = 0;

    // The share of the points; nothing if no game has a result.
    std::optional<double> score() const;
};

struct PlayedMove {
    MoveId move;
    Tally tally;
};

struct ListedGame {
    const Index* index;
    u64 number;
    u64 line;
    std::string white;
    std::string black;
    std::string event;
    std::string date;
    i64 day;  // YYYYMMDD, with zeros for what is not known
    Outcome outcome;
    std::optional<MoveId> move;  // nothing if it ended here
};

// A game counts once in a position, by whatever moves it came there, and with the first move that it made there.
struct Findings {
    Tally tally;
    std::vector<PlayedMove> moves;     // the most played first
    std::vector<ListedGame> latest;    // the latest first
    std::vector<std::string> players;  // the names that fit the query
};

// Looks in those of the indexes that are current. The findings point to them. `each_text`, if given, gets every game
// that counts, as PDN or PGN, in the order of the files. Throws InputError for a name without a letter or digit.
Findings look_up(std::span<const Index> indexes, const GameState& state, const Query& query,
                 const std::function<void(std::string_view)>& each_text = {});

// A position after some moves, in the commonest of the indexes' games that can have it. One in which the query finds
// something comes first. Throws InputError.
std::unique_ptr<GameState> open_likeliest(std::span<const Index> indexes, std::string_view position,
                                          std::string_view moves, const Query& query = {});

struct OpenedGame {
    GameRecord record;
    std::optional<std::size_t> ply;  // after which it first stood in the state's position
};

// Throws InputError.
OpenedGame open_listed(const Index& index, u64 number, const GameState& state);

}  // namespace lasker::explorer
