#include "generate/chess/word_judge.hpp"

namespace lasker::chess {

// This mirrors TableReader::small_wins(): a bit is cared for unless the moves that it plays give the answer anyway.
JudgedWord WordJudge::judge(const PlacedWord& placed) {
    last_.word += placed.number - std::exchange(last_number_, placed.number);
    if (last_.word >= plain_.layout.words()) last_ = plain_.address_of(placed.number);
    const TableReader::Spot spot{plain_, placed.men, placed.material, placed.number};
    const auto wins_among = [&](Side to_move, Bitboard legal) {
        const StoredWord stored = own_.word(plain_, last_.stage, last_.slice, last_.word, to_move, false);
        return Wins{stored.won & legal, stored.won & legal & ~stored.cursed};
    };
    const Bitboard legal_white = placed.men.legal(Side::white);
    const Bitboard legal_black = placed.men.legal(Side::black);
    const Wins white_wins = wins_among(Side::white, legal_white);
    const Wins black_wins = wins_among(Side::black, legal_black);

    const Wins captures = form_.leans_on_captures ? below_.add_white_captures(spot, white_wins.won, {}) : Wins{};
    Wins restarts = form_.leaves_out_restarts ? captures : Wins{};
    if (form_.leaves_out_restarts && form_.has_depths(Side::white) && plain_.layout.has_pawns())
        restarts = below_.add_white_pawn_steps(spot, white_wins.won, restarts);

    const Bitboard cornered = legal_black & ~black_wins.clean & ~king_spread(legal_white & ~white_wins.won);
    Wins no_escape{cornered, cornered & ~king_spread(white_wins.cursed())};
    if (form_.leans_on_captures && cornered) no_escape = below_.without_black_captures(spot, no_escape);

    JudgedWord judged{.won = {white_wins.won, black_wins.won},
                      .with_depth = {white_wins.won & ~decided_by(restarts, white_wins), black_wins.won}};
    const auto set = [&](std::size_t stream, Bitboard ones, Bitboard cared) {
        judged.ones[stream] = ones & cared;
        judged.cared[stream] = cared;
    };
    set(won_stream(Side::white), white_wins.won, legal_white & ~decided_by(captures, white_wins));
    set(cursed_stream(Side::white), white_wins.cursed(), white_wins.won & ~captures.clean);
    set(won_stream(Side::black), black_wins.won, black_wins.won | no_escape.won);
    set(cursed_stream(Side::black), black_wins.cursed(), black_wins.clean | (black_wins.won & no_escape.clean));
    return judged;
}

void WordJudge::copy_depths(const JudgedWord& judged, Side to_move, coding::DepthWord& word) {
    word.cared = judged.with_depth[index_of(to_move)];
    if (!word.cared) return;
    const StoredWord stored = depths(to_move);
    if (stored.listed == all_squares && !stored.high)
        std::ranges::copy(coding::load<std::array<u8, 64>>(stored.low), word.depths.begin());
    else
        for (const int square : each_bit(word.cared)) word.depths[square] = u16(stored.depth(square));
}

}  // namespace lasker::chess
