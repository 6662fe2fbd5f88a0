#pragma once

#include <concepts>
#include <span>
#include <string_view>

#include "games/diagram.hpp"
#include "games/game.hpp"

// What a game can do beyond the concepts of game.hpp. Code that treats games differently asks for one of these, never
// for a game's name: a value of Abilities where the game is chosen at run time, and a concept inside a template.
namespace lasker {

// How a position is written.
enum class PositionFormat {
    tower_board,  // rank by rank, with every stone of every tower
    pdn_fen,      // W:W31,K32:B1,2
    fen,          // so that a list of positions is EPD
};

// Which builder makes a game's endgame tables.
enum class TableKind {
    none,
    sliced,       // both sides in one table, which is built slice by slice; depths are to the end of the game
    by_material,  // one table for the wins of each side of an ending such as KRvKN; depths are to conversion or mate
};

struct PieceKind {
    std::string_view name;  // as in a Diagram
    Diagram::Shape shape;
};

struct Abilities {
    // What a position can be set up from.
    std::span<const PieceKind> pieces;
    // Pieces stack.
    bool towers = false;
    // A position says who may still castle.
    bool castling = false;
    // A forced position is one in check, and a game is won by mate.
    bool check = false;
    // A forced position is one with a capture, which must be made.
    bool compulsory_captures = false;
    // Captures that differ only in their path count as one move, until the rule duplicates=keep is set.
    bool merged_captures = false;
    // With few pieces the solver usually ends within a moment, so it is worth trying before a search.
    bool quick_solving = false;
    // The moves are another variant's, but the goal is not: so a game's moves cannot show it, and a piece more need be
    // no gain.
    bool unusual_goal = false;
    // Studies and retro problems can be checked.
    bool compositions = false;
    PositionFormat position_format{};
    TableKind tables = TableKind::none;
    // The score at which the odds of winning are e to 1.
    int winning_scale = 200;
    // Another board and rule that the game could be given; empty if it takes none.
    std::string_view settings_example;
    // The ending that people ask about first; empty if there is no such.
    std::string_view classic_ending;
    // The game of which this is one of many variants, which a menu lists together; empty if it stands alone.
    std::string_view variant_of;

    bool settable() const { return !settings_example.empty(); }
};

// It counts the sequences of some plies, from 1, faster than by playing them.
template <class G>
concept CountsLeaves = Game<G> && requires(const G& game, const typename G::Position& position, int depth) {
    { game.count_leaves(position, depth) } -> std::convertible_to<u64>;
};

// It counts either side's moves that capture nothing, without listing them.
template <class G>
concept CountsSteps = Game<G> && requires(const G& game, const typename G::Position& position, Side side) {
    { game.count_steps(position, side) } -> std::convertible_to<int>;
};

// It can often tell cheaply that no move wins at once. The function lies in the game's namespace.
template <class G>
concept RulesOutWinAtOnce = Game<G> && requires(const G& game, const typename G::Position& position) {
    { cannot_win_at_once(game, position) } -> std::same_as<bool>;
};

// Some material draws by rule, whatever the counts. The function lies in the game's namespace.
template <class G>
concept HasDeadMaterial = Game<G> && requires(const typename G::Position& position) {
    { has_dead_material(position) } -> std::same_as<bool>;
};

// It names groups of a network's feature kinds that are alike, and so may learn from each other.
template <class G>
concept GroupsFeatures = Game<G> && requires(const G& game) { game.feature_families(); };

// A notation that has its own words for a position without a move, such as "checkmate".
template <class N>
concept NamesEnds = requires(const N& notation, const typename N::Rules::Position& position) {
    { notation.name_of_end(position) } -> std::same_as<std::string_view>;
};

// A notation that measures a game so far: its tallest tower, say.
template <class N, class History>
concept MeasuresGames = requires(const N& notation, const History& history) { notation.measures(history); };

}  // namespace lasker
