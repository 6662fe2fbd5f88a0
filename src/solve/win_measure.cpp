#include "solve/win_measure.hpp"

#include "exact/game_value.hpp"
#include "games/list.hpp"

namespace lasker {

std::string DrawRuleBearing::text() const {
    if (counts_material)
        return holds ? "The win holds under the draw rules: it is over before any count can run out."
                     : "The win is not shown to hold under the draw rules: a count might run out first.";
    const std::string run =
        fmt::format("{} quiet {} in a row", longest_quiet_run, longest_quiet_run == 1 ? "ply" : "plies");
    if (!holds)
        return fmt::format(
            "The win is not shown to hold under the quiet limit of {}: a line has {}, so this strategy needs a limit "
            "of {}.",
            quiet_limit.value(), run, longest_quiet_run + 1);
    return fmt::format("The win holds under the draw rules: no line has more than {}, and {}.", run,
                       quiet_limit ? fmt::format("the limit is {}", *quiet_limit) : "there is no limit");
}

// Repetition cannot spoil it. If the strategy came back to a position by quiet moves, it would hold a second way to win
// from there that is shorter in every measure, and the winner can take that way at once.
DrawRuleBearing draw_rule_bearing(const GameState& state, const WinMeasure& win) {
    DrawRuleBearing bearing{.longest_quiet_run = win.longest_quiet_run};
    visit(state, [&]<class N>(const TypedState<N>& typed) {
        using Clock = typename N::Rules::Clock;
        const DrawHorizon horizon = draw_horizon(typed.rules(), typed.history().position(), Clock{}, false);
        bearing.counts_material = sizeof(Clock) != sizeof(Clock::reversible_plies);
        if (bearing.counts_material) {
            bearing.holds = GameValue::at_a_glance(BareValue::won_within(Result::win, win.plies), horizon).is_shown();
        } else {
            if (horizon.running_plies != no_draw_in_sight) bearing.quiet_limit = horizon.running_plies + 1;
            bearing.holds = win.longest_quiet_run <= horizon.running_plies;
        }
    });
    return bearing;
}

}  // namespace lasker
