#include "retro/cage.hpp"

#include <unordered_set>
#include <vector>

#include "games/chess/chess.hpp"

namespace lasker::retro {
namespace {

constexpr std::size_t most_trial_states = 1500;
// A man that can stand on more squares is taken to be free.
constexpr int most_caged_squares = 9;

// The men of a trial. Each keeps the number of the square that it stands on in the given position.
struct CageState {
    Position board;
    std::array<u8, 64> numbers;  // by square
};

class CageTrial {
public:
    CageTrial(const RetroPosition& position, Bitboard men) : men_(men) {
        CageState first{position.board, {}};
        first.board.clear(~men);
        for (const int square : each_bit(men)) {
            first.numbers[square] = u8(square);
            visited_[square] = bit(square);
        }
        frozen_ = position.board.castling_rooks;
        for (const Side side : {Side::white, Side::black})
            if (frozen_ & position.board.men(side)) frozen_ |= position.board.men(side, Kind::king);
        states_.reserve(most_trial_states);
        states_.push_back(first);
    }

    // The men to take off before the next trial; none if these are a cage, and all if they can get home.
    Bitboard run() {
        for (std::size_t next = 0; next < states_.size() && !freed_; ++next) {
            const CageState state = states_[next];
            if (men_at_home(state.board) == state.board.occupied()) return men_;
            expand(state);
        }
        return freed_;
    }

private:
    // The men that check this side's king in a way that no unseen man can block.
    static Bitboard contact_checkers(const Position& board, Side side) {
        return board.men(side, Kind::king) ? board.attackers(opponent(side), board.king(side), all_squares) : 0;
    }

    // Such a check was given by the last move: nothing can discover it.
    void expand(const CageState& state) {
        const Position& board = state.board;
        const Bitboard checkers = contact_checkers(board, Side::white) | contact_checkers(board, Side::black);
        for (const int to : each_bit((checkers ? checkers : board.occupied()) & ~frozen_)) {
            const Side side = board.owner_of(to);
            const Kind kind = board.kind_on(to);
            if (kind != Kind::pawn)
                for (const int from : each_bit(piece_attacks(kind, to, board.occupied()) & ~board.occupied()))
                    add(state, to, from, kind);
            if (kind == Kind::pawn || (kind != Kind::king && (own_rank(side, 7) & bit(to)))) {
                const Bitboard behind = step_forward(opponent(side), bit(to)) & ~board.occupied();
                const Bitboard origins = behind | pawn_attacks(opponent(side), bit(to)) |
                                         (step_forward(opponent(side), behind) & own_rank(side, 1));
                for (const int from : each_bit(origins & ~board.occupied() & ~own_rank(side, 0)))
                    add(state, to, from, Kind::pawn);
            }
        }
        for (const Castling& castling : castlings) uncastle(state, castling);
    }

    // Castling is not followed: its men are set free. Either of them may be unseen.
    void uncastle(const CageState& state, const Castling& castling) {
        const Position& board = state.board;
        const Bitboard pair = (board.men(castling.side, Kind::king) & bit(castling.king_to)) |
                              (board.men(castling.side, Kind::rook) & bit(castling.rook_to));
        const Bitboard span =
            between(castling.king_from, castling.rook_from) | bit(castling.king_from) | bit(castling.rook_from);
        // An unseen king's rook has made an ordinary move.
        if ((pair & bit(castling.king_to)) && (span & board.occupied()) == pair)
            for (const int square : each_bit(pair)) freed_ |= bit(state.numbers[square]);
    }

    void add(const CageState& state, int to, int from, Kind kind) {
        const Side side = state.board.owner_of(to);
        Position board = state.board;
        board.clear(bit(to));
        board.put(side, kind, from);
        if (contact_checkers(board, opponent(side)) || several(contact_checkers(board, side))) return;
        if (!seen_.insert(Chess{}.key(board)).second) return;

        const int number = state.numbers[to];
        visited_[number] |= bit(from);
        if (count_bits(visited_[number]) > most_caged_squares) freed_ |= bit(number);
        if (states_.size() == most_trial_states) {
            if (!freed_) freed_ = bit(widest_roamer());
            return;
        }
        states_.push_back({board, state.numbers});
        states_.back().numbers[from] = u8(number);
    }

    int widest_roamer() const {
        int widest = lowest_bit(men_);
        for (const int number : each_bit(men_))
            if (count_bits(visited_[number]) > count_bits(visited_[widest])) widest = number;
        return widest;
    }

    struct KeyHash {
        std::size_t operator()(const Chess::Key& key) const {
            Fingerprint print;
            for (const u64 word : key.words) print.add(word);
            return print.first;
        }
    };

    Bitboard men_, frozen_ = 0, freed_ = 0;
    std::array<Bitboard, 64> visited_{};  // by number
    std::vector<CageState> states_;
    std::unordered_set<Chess::Key, KeyHash> seen_;
};

}  // namespace

Bitboard find_cage(const RetroPosition& position) {
    for (Bitboard men = position.board.occupied(); men;) {
        const Bitboard freed = CageTrial(position, men).run();
        if (!freed) return men;
        men &= ~freed;
    }
    return 0;
}

Bitboard essence_of_cage(const RetroPosition& position, Bitboard cage) {
    for (const int square : each_bit(cage))
        if (!CageTrial(position, cage & ~bit(square)).run() && several(cage)) cage &= ~bit(square);
    return cage;
}

}  // namespace lasker::retro
