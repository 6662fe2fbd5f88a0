#include "retro/legality.hpp"

#include <algorithm>

#include "retro/game_finder.hpp"
#include "retro/proof/proof_game.hpp"

namespace lasker::retro {
namespace {

constexpr int most_rounds = 1000;

// Doubles with each round, up to what the memory holds.
std::size_t effort(std::size_t first, int round, std::size_t most) {
    return std::max(first, std::min(first << std::min(round, 30), most));
}

bool is_open(const Judgement& judgement) { return judgement.verdict == Verdict::unknown; }

}  // namespace

std::vector<Judgement> Judge::judge_until(std::span<const RetroPosition> positions, const IsEnough& is_enough) {
    std::vector<Judgement> judgements(positions.size());
    // The first round is short, and is made whatever the time.
    for (std::size_t index = 0; index < positions.size(); ++index)
        if (auto reason = refute(positions[index], 1000, deducer_, {}))
            judgements[index] = {Verdict::illegal, std::move(*reason)};
    for (int round = 0; round < most_rounds && std::ranges::any_of(judgements, is_open) && patience_(); ++round)
        for (std::size_t index = 0; index < positions.size(); ++index) {
            if (is_enough && is_enough(judgements)) return judgements;
            if (is_open(judgements[index])) try_round(positions[index], round, judgements[index]);
        }
    return judgements;
}

std::vector<Judgement> Judge::judge(std::span<const RetroPosition> positions) { return judge_until(positions, {}); }

void Judge::try_round(const RetroPosition& position, int round, Judgement& judgement) {
    const std::size_t most_positions = effort(2000, round, job_.memory / bytes_to_refute_a_position);
    if (round == 0 || most_positions > effort(2000, round - 1, job_.memory / bytes_to_refute_a_position))
        if (auto reason = refute(position, most_positions, deducer_, patience_))
            judgement = {Verdict::illegal, std::move(*reason)};
    if (!is_open(judgement)) return;
    const std::size_t width = effort(4, round, job_.memory / bytes_a_unit_of_width);
    if (auto game = find_game(position, width, job_.seed + round, deducer_, patience_))
        judgement = {Verdict::legal, {}, std::move(*game)};
    if (is_open(judgement) && position.plies != not_known && position.plies <= most_proof_plies)
        try_exact_length(position, round, judgement);
}

void Judge::try_exact_length(const RetroPosition& position, int round, Judgement& judgement) {
    const u64 most_positions = effort(2000, round, ~std::size_t{0});
    const Observer observer{
        [&](const Line& line) {
            judgement = {Verdict::legal, {}, {line.moves.begin(), line.moves.end()}};
            return false;
        },
        [&](u64 positions, std::span<const Fork> /*forks*/) { return positions < most_positions && patience_(); }};
    if (solve_proof_game({position}, {.memory = job_.memory}, observer).complete && is_open(judgement))
        judgement = {
            Verdict::illegal,
            fmt::format("a search of all games of {} plies, as the move number asks, finds none that ends here",
                        position.plies)};
}

std::vector<LastMove> Judge::last_moves(const RetroPosition& position) {
    const auto flaw = deducer_.find_flaw(position);
    if (flaw && (flaw->rule == Flaw::Rule::wrong_check || flaw->rule == Flaw::Rule::material)) return {};
    Retractions list;
    legal_retractions(position, list);
    std::vector<RetroPosition> earlier;
    for (const Retraction retraction : list) earlier.push_back(take_back(position, retraction));
    std::vector<Judgement> judgements = judge_until(earlier, [&](std::span<const Judgement> so_far) {
        return flaw || std::ranges::count(so_far, Verdict::illegal, &Judgement::verdict) + 1 >= std::ssize(so_far);
    });
    for (Judgement& judgement : judgements)
        if (flaw && is_open(judgement))
            judgement = {Verdict::illegal, "in the given position " + explain(*flaw, position)};
    std::vector<LastMove> moves;
    moves.reserve(list.size());
    for (std::size_t index = 0; index < list.size(); ++index)
        moves.push_back({list[index], std::move(judgements[index])});
    return moves;
}

Bitboard en_passant_chances(const Position& board) {
    const Side mover = opponent(board.side);
    Bitboard chances = 0;
    for (const int pawn : each_bit(board.men(mover, Kind::pawn) & own_rank(mover, 3))) {
        const int passed = pawn - forward(mover);
        if (!(board.occupied() & (bit(passed) | bit(passed - forward(mover)))) && en_passant_capturers(board, passed))
            chances |= bit(passed);
    }
    return chances;
}

std::vector<Right> Judge::rights(const RetroPosition& position) {
    std::vector<Right> rights;
    std::vector<std::size_t> questions;  // the rights that the FEN leaves open
    std::vector<RetroPosition> cases;    // for each of those: with it, and without it
    const auto add = [&](Right right, bool held, bool lost, const RetroPosition& with, const RetroPosition& without) {
        if (held || lost) {
            right.standing = held ? Standing::proven : Standing::lost;
            right.reason = "the FEN says so";
        } else {
            questions.push_back(rights.size());
            cases.insert(cases.end(), {with, without});
        }
        rights.push_back(std::move(right));
    };
    for (const Castling& castling : castlings) {
        const Bitboard rook = bit(castling.rook_from) & rooks_at_home(position.board);
        RetroPosition with = position, without = position;
        with.board.castling_rooks |= rook;
        without.lost_rooks |= rook;
        if (rook)
            add({{castling.letter}, true}, position.board.castling_rooks & rook, position.lost_rooks & rook, with,
                without);
    }
    for (const int passed : each_bit(en_passant_chances(position.board))) {
        RetroPosition with = position, without = position;
        with.passed = u8(passed);
        without.barred_files |= u8(1 << file_of(passed));
        add({square_name(passed), false}, position.passed == passed,
            position.passed || position.clock > 0 || without == position, with, without);
    }

    const std::vector<Judgement> judgements = judge(cases);
    for (std::size_t index = 0; index < questions.size(); ++index) {
        const Judgement &with = judgements[2 * index], &without = judgements[2 * index + 1];
        Right& right = rights[questions[index]];
        if (with.verdict == Verdict::illegal) {
            right.standing = Standing::lost;
            right.reason = (right.is_castling ? "if that king and rook have never moved, "
                                              : "if the last move was that double step, ") +
                           with.reason;
        } else if (without.verdict == Verdict::illegal) {
            right.standing = Standing::proven;
            right.reason = "otherwise " + without.reason;
        } else if (with.verdict == Verdict::legal && without.verdict == Verdict::legal) {
            right.standing = Standing::open;
            right.reason = "there are games with it and games without it";
        } else {
            right.reason = with.verdict == Verdict::legal      ? "there is a game with it"
                           : without.verdict == Verdict::legal ? "there is a game without it"
                                                               : "no game was found either way";
        }
    }
    return rights;
}

}  // namespace lasker::retro
