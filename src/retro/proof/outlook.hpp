#pragma once

// What one side of a proof game can still do, by deduction from its own men alone. Squares are seen from that side.

#include "retro/assignment.hpp"
#include "retro/routes.hpp"

namespace lasker::retro {

// What holds for one side throughout the game.
struct Mission {
    Army target;
    Obstacles obstacles;
    Lanes lanes;                     // of both sides' pawns
    Bitboard fixed = 0;              // own men that never move
    Bitboard graves = all_squares;   // where own men may be captured
    Bitboard strikes = all_squares;  // where enemy men may be captured
    Bitboard lost_rooks = 0;         // castling rights that must be gone by the end

    bool operator==(const Mission&) const = default;
};

// One side's half of a position.
struct Half {
    Army army;
    u8 moves_left = 0;
    u8 captures_left = 0;
    u8 castling_rooks = 0;  // the first rank of a bitboard
};

// Each set is true of every way to complete the mission: it holds all that is possible, or only what is certain.
struct Outlook {
    int spare = not_known;         // moves beyond the fewest that are needed
    Bitboard fixed = all_squares;  // men that will neither move nor be captured
    Bitboard doomed = all_squares;
    Bitboard hunters = all_squares;  // pawns that must capture
    Bitboard strays = 0;             // men other than pawns that will end as pawns on their own file
    Bitboard strikes = 0;            // where it may capture
    Bitboard piece_strikes = 0;      // the same without pawns
    u8 castling_rooks = 0;           // those that may yet castle
    // By the square of each man that is not fixed:
    std::array<Bitboard, 64> steps;   // its possible next squares
    std::array<Bitboard, 64> graves;  // where it may be captured
    std::array<Bitboard, 64> prey;    // where a pawn may make its next capture
};

// Matches men with the squares of the target and with capture, keeps the matches that the moves left allow, and turns
// men that cannot move into walls for the others, until nothing changes.
class Surveyor {
public:
    explicit Surveyor(const Mission& mission) : mission_(mission) {}

    // `fixed` is what is already known to be. False if the mission cannot be completed.
    bool survey(const Half& half, Bitboard fixed, Outlook& outlook);

private:
    struct Man {
        Kind kind;
        int square;
    };
    struct Fate {
        Kind kind;  // none for capture
        int square;
    };

    void survey_plan(const Half& half, Bitboard fixed, const Castling* castling, Outlook& outlook);
    void list_men(const Half& half, Bitboard fixed, const Castling* castling);
    bool match_captures();
    bool match_moves();
    int pawn_captures(int man, int fate) const;
    int pawn_cost(int man, int fate) const;
    int capture_allowance(int man, int fate) const { return captures_left_ ? captures_.allowance(man, fate) : 0; }
    u32 fates_for(Kind kind) const;
    Bitboard next_steps(int man) const;
    Bitboard next_pawn_steps(int man) const;
    // These two add where the man may capture, and return where it may be captured.
    Bitboard add_piece_captures(int man, Outlook& outlook) const;
    Bitboard add_pawn_captures(int man, Outlook& outlook) const;
    Bitboard roam(Kind kind, Bitboard from, const Rings& goal, int moves) const;
    const Rings& rings_to(int fate, Kind kind) const {
        return fates_[fate].kind == Kind::none ? to_graves_[kind_index(kind)] : to_fate_[fate];
    }

    const Mission& mission_;
    RingCache cache_;

    // The plan in hand.
    int size_ = 0, moves_left_ = 0, captures_left_ = 0, spare_ = 0;
    bool may_promote_ = false, pieces_capture_ = false;
    Bitboard walls_ = 0;
    Assignment::PerPart<Man> men_;
    Assignment::PerPart<Fate> fates_;  // captures last
    std::array<u32, kind_count> fates_of_kind_;
    Assignment::PerPart<PawnCone> cones_;
    Assignment::PerPart<Rings> to_fate_;
    std::array<Rings, kind_count> to_graves_;
    Assignment captures_, moves_;
};

// The squares on which a pawn may end a capture of a man on one of these, and the other way round.
constexpr Bitboard pawn_landings(Bitboard victims) { return victims | (victims & rank_squares(4)) << 8; }
constexpr Bitboard pawn_victims(Bitboard landings) { return landings | (landings & rank_squares(5)) >> 8; }

}  // namespace lasker::retro
