#pragma once

#include <concepts>
#include <cstddef>
#include <string_view>
#include <type_traits>

#include "base/bits.hpp"
#include "games/move_list.hpp"
#include "games/side.hpp"

namespace lasker {

// What plies_before_draw gives when no count is running.
constexpr int no_draw_in_sight = 1 << 20;

// An immutable rules object with small value types. Every tool is written once against this.
//
//   Position  all that decides which moves are legal, with a member `side` (to move). No move counters.
//   Move      meaningful only with its position.
//   Key       equal exactly when the positions are. Its bytes are its value, so they may be hashed and stored.
//   Clock     the counters of the draw rules; Clock{} begins a game. Its member `reversible_plies` bounds how far back
//             the same position can have stood.
template <class G>
concept Game = std::is_trivially_copyable_v<typename G::Position> && std::is_trivial_v<typename G::Move> &&
               std::equality_comparable<typename G::Move> && std::totally_ordered<typename G::Key> &&
               std::has_unique_object_representations_v<typename G::Key> &&
               requires(const G& game, const typename G::Position& position, const typename G::Move& move,
                        const typename G::Clock& clock, typename G::Moves& moves, int symmetry) {
                   { game.start() } -> std::same_as<typename G::Position>;
                   { position.side } -> std::convertible_to<Side>;
                   // Replaces the list (a MoveList) with the legal moves, always in the same order.
                   game.moves(position, moves);
                   { game.count_moves(position) } -> std::same_as<std::size_t>;
                   { game.play(position, move) } -> std::same_as<typename G::Position>;
                   { game.promotes(position, move) } -> std::same_as<bool>;
                   // The result when there is no legal move.
                   { game.outcome(position) } -> std::same_as<Result>;
                   // Well mixed in all 64 bits.
                   { game.hash(position) } -> std::same_as<u64>;
                   { game.key(position) } -> std::same_as<typename G::Key>;

                   // Symmetry 0 is the identity. A transformed position has the same game tree, though perhaps the
                   // other side to move.
                   { game.symmetry_count() } -> std::same_as<int>;
                   { game.transform(position, symmetry) } -> std::same_as<typename G::Position>;

                   // Draw rules. They apply only while there is a legal move; the caller keeps the history (see
                   // History).
                   { clock.reversible_plies } -> std::convertible_to<int>;
                   { game.advance(clock, position, move, /*after*/ position) } -> std::same_as<typename G::Clock>;
                   // Why the game is drawn here, repetition aside; empty if it is not.
                   { game.draw_reason(position, clock) } -> std::same_as<std::string_view>;
                   // For at least this many more plies, no count that is now running draws the game.
                   { game.plies_before_draw(position, clock) } -> std::same_as<int>;
                   // How many occurrences of a position draw; 0 if none do.
                   { game.repetitions_to_draw() } -> std::same_as<int>;
               };

// Moves are told apart for the search's statistics by a number below this.
constexpr int move_slots = 4096;

// What the search needs as well. Scores are for the side to move, with 100 for a man, a pawn or a stone.
template <class G>
concept Playable = Game<G> && requires(const G& game, const typename G::Position& position,
                                       const typename G::Move& move, typename G::Moves& moves) {
    // Within +-20,000.
    { game.evaluate(position) } -> std::same_as<int>;
    // Material alone, as a yardstick for the evaluation.
    { game.material(position) } -> std::same_as<int>;
    // The side to move must capture, or is in check: the evaluation means little, and every move is searched.
    { game.is_forced(position) } -> std::same_as<bool>;
    // The move captures, promotes, checks or forces a capture in reply: it is never pruned, and reduced less.
    { game.is_forcing(position, move) } -> std::same_as<bool>;
    // Replaces the list with the moves that quiescence tries in a position that is not forced.
    game.quiescence_moves(position, moves);
    // How many of those one line of quiescence may hold.
    { G::quiescence_choices } -> std::convertible_to<int>;
    // Above 0: tried before the ordinary moves, highest first. Below 0: after them. Within +-1,000.
    { game.priority(position, move) } -> std::same_as<int>;
    { game.slot(position, move) } -> std::same_as<int>;
};

// Games in which having the move is nearly always an advantage, so that the search may try passing.
template <class G>
concept Passable = Playable<G> && requires(const G& game, const typename G::Position& position) {
    { game.may_pass(position) } -> std::same_as<bool>;
    { game.pass(position) } -> std::same_as<typename G::Position>;
};

// What a census needs as well, unless the game has a tighter packing of its own. The key has White to move.
template <class G>
concept Unpackable = Game<G> && requires(const G& game, const typename G::Key& key) {
    { game.position_of(key) } -> std::same_as<typename G::Position>;
};

// The least key among a position's symmetric forms.
template <Game G>
typename G::Key canonical_key(const G& game, const typename G::Position& position) {
    auto least = game.key(position);
    for (int symmetry = 1; symmetry < game.symmetry_count(); ++symmetry)
        least = std::min(least, game.key(game.transform(position, symmetry)));
    return least;
}

}  // namespace lasker
