#include "coach/goal.hpp"

#include "games/list.hpp"

namespace lasker {

std::string_view goal_words(const GameState& state) {
    std::string_view words;
    visit(state, [&](const auto& typed) {
        if constexpr (requires { typed.rules().settings().goal; }) {
            const draughts::Goal goal = typed.rules().settings().goal;
            if (goal == draughts::Goal::losing) words = "Whoever has no piece or no move left wins.";
            if (goal == draughts::Goal::breakthrough) words = "Whoever makes the first king wins.";
        }
    });
    return words;
}

}  // namespace lasker
