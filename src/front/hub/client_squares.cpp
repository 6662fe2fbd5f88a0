#include "front/hub/client_squares.hpp"

#include <algorithm>

#include "base/text.hpp"

namespace lasker::protocol {

ClientSquares::ClientSquares(const GameState& game, Way way) {
    const GameSpec& spec = game.info().spec;
    if (way == Way::hub || !spec.board.empty()) return;
    squares_ = int(game.diagram().squares.size());
    // These are pydraughts' variants on 8x8, but for Italian, which it numbers as Hub does.
    turns_positions_ = spec.name == "english";
    if (spec.name == "russian" || spec.name == "brazilian" || spec.name == "turkish") mirrored_row_ = squares_ / 8;
}

std::string ClientSquares::position(std::string_view text) const {
    std::string turned(text);
    if (!turns_positions_ || turned.empty() || turned.find_first_not_of("wbWBe") != std::string::npos) return turned;
    std::reverse(turned.begin() + 1, turned.end());
    for (char& letter : turned) letter = "bwBWe"[std::string_view("wbWBe").find(letter)];
    return turned;
}

std::string ClientSquares::moves(std::string_view text) const {
    if (mirrored_row_ == 0) return std::string(text);
    constexpr std::string_view digits = "0123456789";
    std::string mirrored;
    while (!text.empty()) {
        const bool is_number = digits.find(text[0]) != std::string_view::npos;
        // A lettered square keeps its digit.
        const std::string_view part =
            text.substr(0, is_number ? text.find_first_not_of(digits) : text.find_first_of(" -x:") + 1);
        const int square = parse_number<int>(part).value_or(0) - 1;
        if (part.empty()) return mirrored + std::string(text);
        if (square >= 0 && square < squares_)
            mirrored +=
                std::to_string(squares_ - (square / mirrored_row_ + 1) * mirrored_row_ + square % mirrored_row_ + 1);
        else
            mirrored += part;
        text.remove_prefix(part.size());
    }
    return mirrored;
}

}  // namespace lasker::protocol
