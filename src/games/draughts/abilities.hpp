#pragma once

#include <array>

#include "games/abilities.hpp"
#include "games/draughts/variants.hpp"

namespace lasker::draughts {

inline constexpr std::array piece_kinds{
    PieceKind{"man", Diagram::Shape::disc},
    PieceKind{"king", Diagram::Shape::crowned_disc},
};

inline constexpr Abilities abilities{
    .pieces = piece_kinds,
    .compulsory_captures = true,
    .merged_captures = true,
    .quick_solving = true,
    .position_format = PositionFormat::pdn_fen,
    .tables = TableKind::sliced,
    .settings_example = "10x8 king=short",
    .classic_ending = "KKKvK",
    .variant_of = "draughts",
};

constexpr Abilities abilities_under(const Variant& variant) {
    Abilities own = abilities;
    own.winning_scale = variant.winning_scale;
    own.unusual_goal = variant.settings.goal != Goal::usual;
    return own;
}

}  // namespace lasker::draughts
