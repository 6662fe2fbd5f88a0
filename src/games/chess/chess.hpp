#pragma once

#include <compare>

#include "games/chess/evaluation.hpp"
#include "games/chess/move_generation.hpp"
#include "games/game.hpp"

namespace lasker::chess {

class Chess {
public:
    using Position = chess::Position;
    using Move = chess::Move;
    using Moves = chess::Moves;
    // The three planes, with the spare kind 7 on the castling rooks and the en passant square; then White's men, with
    // the empty squares added when Black is to move.
    struct Key {
        std::array<u64, 4> words;
        auto operator<=>(const Key&) const = default;
    };
    struct Clock {
        int reversible_plies = 0;
    };
    static constexpr int quiescence_choices = 16;

    Position start() const { return start_position(); }
    void moves(const Position& position, Moves& list) const { legal_moves(position, list); }
    std::size_t count_moves(const Position& position) const { return count_legal_moves(position); }
    Position play(const Position& position, Move move) const { return after_move(position, move); }
    bool promotes(const Position& /*position*/, Move move) const { return move.promoted() != Kind::none; }
    Result outcome(const Position& position) const { return is_forced(position) ? Result::loss : Result::draw; }

    Key key(const Position& position) const {
        const Bitboard rights = position.castling_rooks | (bit(position.en_passant) & ~bit(0));
        return {{position.planes[0] | rights, position.planes[1] | rights, position.planes[2] | rights,
                 position.side == Side::white ? position.men(Side::white) : ~position.men(Side::black)}};
    }
    Position position_of(const Key& key) const;
    u64 hash(const Position& position) const {
        const auto words = key(position).words;
        return scramble(scramble(scramble(words[0] + 1) + words[1]) +
                        std::rotl(scramble(scramble(~words[2]) + words[3]), 32));
    }

    // Castling spoils the mirror image.
    int symmetry_count() const { return 2; }
    Position transform(const Position& position, int symmetry) const {
        return symmetry ? with_colours_reversed(position) : position;
    }

    Clock advance(Clock clock, const Position& before, Move move, const Position& /*after*/) const {
        const bool resets = (before.men(Kind::pawn) & bit(move.from())) | (before.occupied() & bit(move.to()));
        return {resets ? 0 : clock.reversible_plies + 1};
    }
    std::string_view draw_reason(const Position& position, Clock clock) const {
        if (has_dead_material(position)) return "insufficient material";
        return plies_before_draw(position, clock) < 0 ? "the 50-move rule" : "";
    }
    int plies_before_draw(const Position& /*position*/, Clock clock) const { return 99 - clock.reversible_plies; }
    int repetitions_to_draw() const { return 3; }

    int evaluate(const Position& position) const { return chess::evaluate(position); }
    int material(const Position& position) const { return material_balance(position); }
    bool is_forced(const Position& position) const { return position.in_check(position.side); }
    bool is_forcing(const Position& position, Move move) const {
        return position.captured_by(move) != Kind::none || move.promoted() != Kind::none ||
               is_forced(play(position, move));
    }
    void quiescence_moves(const Position& position, Moves& list) const;
    int priority(const Position& position, Move move) const;
    int slot(const Position& /*position*/, Move move) const { return move.from() * 64 + move.to(); }

    // With only pawns, zugzwang is common.
    bool may_pass(const Position& position) const {
        return several(position.men(position.side) & ~position.men(Kind::pawn)) && !is_forced(position);
    }
    Position pass(Position position) const {
        position.side = opponent(position.side);
        position.en_passant = 0;
        return position;
    }
};

static_assert(Passable<Chess> && Unpackable<Chess>);

}  // namespace lasker::chess
