#include "generate/sliced/survey.hpp"

namespace lasker::sliced {

WantedPiece read_wanted_piece(const GameState& game, std::string_view text) {
    const std::string letters = lower_case(trim(text));
    const auto squares = game.diagram().squares;
    for (const bool crowned : {false, true})
        for (const Diagram::Square& square : squares)
            for (const std::string_view side : {"w", "b"})
                for (const std::string_view crown : {"k", "o"})
                    if (letters == fmt::format("{}{}{}", side, crowned ? crown : "", square.name))
                        return {side == "w" ? Side::white : Side::black, crowned,
                                game.bit_of(square.file, square.rank)};
    throw InputError("a piece is W or B, then K for a king or O for an officer, then its square, like WK{}; not {}",
                     squares.front().name, excerpt(text));
}

}  // namespace lasker::sliced
