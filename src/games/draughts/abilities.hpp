#pragma once

#include <array>

#include "games/abilities.hpp"
#include "games/draughts/settings.hpp"

namespace lasker::draughts {

inline constexpr std::array piece_kinds{
    PieceKind{"man", Diagram::Shape::disc},
    PieceKind{"king", Diagram::Shape::crowned_disc},
};

// `train` fitted the scale on self-play in international draughts; the other variants borrow it.
inline constexpr Abilities abilities{
    .pieces = piece_kinds,
    .compulsory_captures = true,
    .merged_captures = true,
    .quick_solving = true,
    .position_format = PositionFormat::pdn_fen,
    .tables = TableKind::sliced,
    .winning_scale = 149,
    .settings_example = "10x8 king=short",
    .classic_ending = "KKKvK",
    .variant_of = "draughts",
};

constexpr Abilities abilities_under(const Settings& settings) {
    Abilities own = abilities;
    own.unusual_goal = settings.goal != Goal::usual;
    own.quick_solving = settings.goal != Goal::losing;
    return own;
}

}  // namespace lasker::draughts
