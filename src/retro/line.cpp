#include "retro/line.hpp"

#include <algorithm>

#include "base/text.hpp"
#include "games/chess/fen.hpp"
#include "games/chess/move_generation.hpp"

namespace lasker::retro {
namespace {

void append_long(std::string& text, const Position& before, Move move, const Position& after) {
    const auto append_man = [&](Kind kind, int square) {
        if (kind > Kind::pawn) text += letter_of(kind);
        text += char('a' + file_of(square));
        text += char('1' + rank_of(square));
    };
    if (move.type() == Move::Type::castling) {
        text += move.to() < move.from() ? "0-0-0" : "0-0";
    } else {
        append_man(before.kind_on(move.from()), move.from());
        text += before.captured_by(move) == Kind::none ? '-' : 'x';
        append_man(before.captured_by(move), move.to());
        if (move.type() == Move::Type::promotion) text += {'=', letter_of(move.promoted())};
        if (move.type() == Move::Type::en_passant) text += "e.p.";
    }
    if (after.in_check(after.side)) text += count_legal_moves(after) ? '+' : '#';
}

}  // namespace

std::string write_long(const Position& before, Move move) {
    std::string text;
    append_long(text, before, move, after_move(before, move));
    return text;
}

std::string write_long(const RetroPosition& after, Retraction retraction) {
    return write_long(take_back(after, retraction).board, retraction.move);
}

std::vector<std::string> write_long(Position board, std::span<const Move> moves) {
    std::vector<std::string> texts;
    for (const Move move : moves) {
        texts.push_back(write_long(board, move));
        board = after_move(board, move);
    }
    return texts;
}

std::vector<Move> read_long(Position board, std::string_view text) {
    std::vector<Move> moves;
    Moves legal;
    for (const std::string_view word : split_words(text)) {
        legal_moves(board, legal);
        const Move* const move = std::ranges::find(legal, word, [&](Move other) { return write_long(board, other); });
        if (move == legal.end()) throw InputError("{} is no legal move at ply {}", excerpt(word), moves.size() + 1);
        moves.push_back(*move);
        board = after_move(board, *move);
    }
    return moves;
}

// Without a move number, the given position counts as move 0.
LineWriter::LineWriter(const RetroPosition& last)
    : last_ply_(last.plies != not_known ? last.plies : int(last.board.side == Side::black) - 2) {}

std::string_view LineWriter::write(const Line& line) {
    const std::size_t length = line.moves.size();
    std::size_t shared = 0;
    if (line.first == first_ && line.witness == witness_ && length == steps_.size())
        while (shared < length && steps_[shared].move == line.moves[shared]) ++shared;
    first_ = line.first;
    witness_ = line.witness;
    steps_.resize(length);
    if (shared > 0)
        text_.resize(steps_[shared - 1].text_end);
    else
        text_ = write_placement(first_);

    for (std::size_t index = shared; index < length; ++index) {
        const Position& before = index > 0 ? steps_[index - 1].after : first_;
        const bool opens_block = index == 0 || index == witness_;
        if (opens_block && index > 0) text_ += '\n' + write_placement(before);
        if (opens_block || before.side == Side::white) {
            text_ += '\n';
            text_ += std::to_string(((last_ply_ - int(length - index)) >> 1) + 1);
            text_ += before.side == Side::white ? "." : ". -";
        }
        text_ += ' ';
        Step& step = steps_[index];
        step.move = line.moves[index];
        step.after = after_move(before, step.move);
        append_long(text_, before, step.move, step.after);
        step.text_end = text_.size();
    }
    return text_ += "\n-----\n";
}

}  // namespace lasker::retro
