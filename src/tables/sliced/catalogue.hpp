#pragma once

#include <array>
#include <concepts>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "games/game.hpp"

// The tables of the games in which capturing is compulsory and the game ends when a side has no move: Laska and
// draughts.
//
// A part holds the positions of one material with one side to move, each in a numbered slot; where the board can be
// turned round, White is always the one. A slice is the one or two parts between which play can go round in circles.
// An ending is one file of slices, each after those that it leads to.
namespace lasker::sliced {

using PartId = u32;
using Slice = std::vector<PartId>;

struct Slot {
    PartId part;
    u64 number;

    bool operator==(const Slot&) const = default;
};

struct Layout {
    std::string name;    // as it was asked for, White first
    std::string stored;  // the name of its file, which may have the colours the other way round
    std::vector<Slice> slices;
    std::array<std::vector<PartId>, 2> parts_by_side;  // by the side to move, as it was asked for
    bool same_men = false;                             // the two sides' parts are the same
};

// How a game's positions are filed.
class Catalogue {
public:
    virtual ~Catalogue() = default;

    // Throws InputError.
    virtual Layout layout(std::string_view name) const = 0;
    // The name of the ending whose file holds a part.
    virtual std::string stored_in(PartId part) const = 0;
    virtual u64 slots(PartId part) const = 0;
    // The parts that a move can lead to, if it leaves the other side a piece. It may name a few more.
    virtual std::vector<PartId> successors(PartId part) const = 0;
    // With one side to move.
    virtual u64 count(const Layout& ending) const = 0;
    // Whether the side without a move has won, as in losing draughts.
    virtual bool stuck_side_wins() const { return false; }
};

// What the builder needs as well, without a virtual call.
template <class I, class G = typename I::Rules>
concept Index =
    std::derived_from<I, Catalogue> &&
    requires(const I& index, const typename G::Position& position, const typename G::Move& move, PartId part,
             typename I::Cursor cursor, void (*on_step)(u64), void (*on_capture)(u64, const typename G::Position&)) {
        { index.rules() } -> std::same_as<const G&>;
        // Nothing for a position that no table could hold.
        { index.part_of(position) } -> std::same_as<std::optional<PartId>>;
        // The game has ended with a material that has no table.
        { index.is_over(position) } -> std::same_as<bool>;
        { index.locate(position) } -> std::same_as<Slot>;
        // The position in a slot, or null if it is unused. Neighbouring slots are the quickest.
        { typename I::Cursor(index, part).at(u64{}) } -> std::same_as<const typename G::Position*>;
        // Whether a stored position is the one to stand for its kind in counts and lists.
        { index.is_counted(position) } -> std::same_as<bool>;
        // How many of the first symmetries of the game, which keep the colours, are folded into one slot.
        { I::forms_a_slot } -> std::convertible_to<int>;
        // The kings, or the officers on top.
        I::crowned(position);
        // With the colours and the turn exchanged.
        { index.turned(position) } -> std::same_as<typename G::Position>;
        // Of the moves that capture nothing, only a promotion leaves a slice.
        { index.may_promote(position) } -> std::same_as<bool>;
        { index.promotes(position, move) } -> std::same_as<bool>;
        // The slots of the same slice that lead to a stored position: once for each step, and at least once
        // for a capture. A step may be one that a capture forbids, and a capture may be illegal.
        index.each_predecessor(position, on_step, on_capture);
    };

}  // namespace lasker::sliced
