#pragma once

#include <fmt/format.h>
#include <gtest/gtest.h>

#include "base/random.hpp"
#include "games/draughts/family.hpp"
#include "games/open.hpp"

namespace lasker::draughts {

inline std::unique_ptr<GameState> game_of(std::string_view spec, std::string_view position = "",
                                          std::string_view moves = "") {
    auto state = open_game(read_spec(spec), position);
    state->play_moves(moves);
    return state;
}

// Calls visitor(notation) with the notation of the narrowest word that fits.
template <class Visitor>
void with_notation(std::string_view spec, Visitor visitor) {
    const ChosenVariant variant = choose_variant(read_spec(spec));
    if (Layout(variant.settings).bits() <= 64)
        visitor(DraughtsNotation<u64>(variant));
    else
        visitor(DraughtsNotation<u128>(variant));
}

// Any variant, mostly on another board and with some rules changed.
inline std::string random_spec(Random& random) {
    const std::vector<std::vector<std::string_view>> rules{
        {"duplicates=merge", "duplicates=keep"},
        {"men-capture-back=yes", "men-capture-back=no"},
        {"king=short", "king=flying landing=free", "king=flying landing=next", "king=flying landing=killer"},
        {"precedence=none", "precedence=most", "precedence=italian", "precedence=spanish", "precedence=czech",
         "precedence=frisian"},
        {"crowning=end", "crowning=stop", "crowning=continue"},
        {"removal=end", "removal=at-once"},
        {"first=white", "first=black"},
    };
    std::string spec(random.below(8) ? variants()[random.below(variants().size())].name : "frisian");
    if (spec == "turkish") {
        spec += fmt::format(" {}x{}", 4 + random.below(7), 4 + random.below(7));
    } else if (random.below(4)) {
        const u64 one_side = 4 + random.below(16);
        const u64 other_side = 4 + random.below(std::min<u64>(200 / one_side, 19) - 3);
        const bool turn = random.below(2);
        spec += fmt::format(" {}x{}{}", turn ? one_side : other_side, turn ? other_side : one_side,
                            random.below(2) ? "i" : "");
    }
    for (const auto& choices : rules)
        if (random.below(2)) spec += fmt::format(" {}", choices[random.below(choices.size())]);
    return spec;
}

template <class Word>
Position<Word> random_position(const Draughts<Word>& game, Random& random) {
    // Among more pieces than this, a Frisian king has too many ways to capture for a quick test.
    const double most_pieces = game.settings().orthogonal_captures || game.settings().straight ? 18 : 36;
    const double density = std::min(0.5, most_pieces / game.layout().square_count()) * (0.2 + 0.8 * random.fraction());
    const double white_share = 0.1 + 0.8 * random.fraction();
    const double king_share = random.below(3) ? 0.5 * random.fraction() : 0;
    Position<Word> position{.side = Side(random.below(2))};
    for (const int square : each_bit(game.board().squares)) {
        if (random.fraction() > density) continue;
        const Side side = random.fraction() < white_share ? Side::white : Side::black;
        const bool is_king = random.fraction() < king_share;
        if (!is_king && game.layout().ranks_behind(square, opponent(side)) == 0) continue;
        (side == Side::white ? position.white : position.black) |= only<Word>(square);
        if (is_king) position.kings |= only<Word>(square);
    }
    // The side that has broken through is never to move.
    if (game.settings().goal == Goal::breakthrough) {
        const Word impossible = position.own() & position.kings;
        for (Word* const set : {&position.white, &position.black, &position.kings}) *set &= ~impossible;
    }
    return position;
}

// Calls check(notation, position) along short random games, from random positions under random rules.
template <class Check>
void on_random_positions(u64 seed, int rule_sets, Check check) {
    Random random(seed);
    for (int round = 0; round < rule_sets && !testing::Test::HasFailure(); ++round) {
        const std::string spec = random_spec(random);
        with_notation(spec, [&](const auto& notation) {
            const auto& game = notation.rules();
            typename std::remove_cvref_t<decltype(game)>::Moves moves;
            for (int start = 0; start < 4; ++start) {
                auto position = random_position(game, random);
                for (int ply = 0; ply < 8; ++ply) {
                    SCOPED_TRACE(spec + " " + notation.write_position({position}, Style::written));
                    check(notation, position);
                    game.moves(position, moves);
                    if (moves.empty()) break;
                    position = game.play(position, moves[random.below(moves.size())]);
                }
            }
        });
    }
}

}  // namespace lasker::draughts
