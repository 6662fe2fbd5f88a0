#include <gmock/gmock.h>

#include "base/random.hpp"
#include "games/bashni/notation.hpp"
#include "games/draughts/slow_rules.hpp"
#include "games/draughts/variants.hpp"
#include "games/open.hpp"
#include "support/refusal.hpp"

namespace lasker::bashni {
namespace {

using Stacks = std::map<std::string, std::string>;  // by square, bottom first

Stacks stacks_of(const GameState& state) {
    Stacks stacks;
    for (const auto& square : state.diagram().squares)
        for (const auto& stone : square.stack) stacks[square.name] += stone.letter;
    return stacks;
}

Stacks stacks_after(Stacks stacks, const MoveTrace& trace) {
    std::string mover = stacks.extract(trace.path.front()).mapped();
    for (const std::string& square : trace.captured) {
        mover.insert(0, 1, stacks.at(square).back());
        stacks[square].pop_back();
        if (stacks[square].empty()) stacks.erase(square);
    }
    const char far_rank = std::tolower(mover.back()) == 'o' ? '8' : '1';
    for (const std::string& square : trace.path)
        if (square[1] == far_rank) mover.back() = char(std::toupper(mover.back()));
    stacks[trace.path.back()] = mover;
    return stacks;
}

std::size_t moves_of_tops(const Stacks& stacks, Side side) {
    draughts::SlowRules::Pieces tops;
    for (const auto& [square, stack] : stacks)
        tops[{square[0] - 'a', square[1] - '1'}] = "wbWB"[std::string_view("oxOX").find(stack.back())];
    const auto russian = draughts::choose_variant(read_spec("russian duplicates=keep"));
    return draughts::SlowRules(russian.settings, tops, side, {}).outcomes().size();
}

TEST(Bashni, AgreesWithStacksOfLettersAlongRandomGames) {
    const BashniNotation notation;
    const Bashni& game = notation.rules();
    const auto state = open_game({"bashni"});
    Random random(1);
    std::size_t tallest = 0;
    for (int ply = 0; ply < 1500; ++ply) {
        if (state->end()) state->set_start();
        SCOPED_TRACE(state->position());
        const Stacks before = stacks_of(*state);
        for (const auto& [square, stack] : before) tallest = std::max(tallest, stack.size());
        ASSERT_EQ(state->move_count(), moves_of_tops(before, state->turn()));

        Position position = notation.read_position(state->position()).position;
        ASSERT_EQ(game.hash(position), state->hash());
        ASSERT_EQ(game.evaluate(game.transform(position, 1)), game.evaluate(position));
        ASSERT_EQ(game.key(game.transform(game.transform(position, 1), 1)), game.key(position));
        position.side = Side::white;
        ASSERT_EQ(notation.write_position({game.position_of(game.key(position))}, Style::written),
                  notation.write_position({position}, Style::written));

        const MoveId move = random.below(state->move_count());
        ASSERT_EQ(state->read_move(state->write_move(move)), move);
        const Stacks expected = stacks_after(before, state->trace(move));
        state->play(move);
        ASSERT_EQ(stacks_of(*state), expected);
    }
    EXPECT_GE(tallest, 10);
}

TEST(Bashni, TheWayRoundDecidesTheOrderOfPrisoners) {
    const auto state = open_game({}, ".o..|x.X..|...|x.x..|...|...|...|... w");
    EXPECT_EQ(state->info().spec.name, "bashni");
    EXPECT_REFUSED(state->read_move("c1:c1"), "several captures");
    state->play_moves("c1:e3:c5:a3:c1");
    EXPECT_EQ(stacks_of(*state), (Stacks{{"c1", "xxxXo"}}));
    state->undo();
    state->play_moves("c1:a3:c5:e3:c1");
    EXPECT_EQ(stacks_of(*state), (Stacks{{"c1", "Xxxxo"}}));
}

TEST(Bashni, TheTallestTowerFits) {
    const auto state = open_game({}, "XXXXXXXXXXXOOOOOOOOOOOO...|X...|...|...|...|...|...|... w");
    state->play_moves("a1:h8");
    EXPECT_EQ(stacks_of(*state), (Stacks{{"h8", std::string(12, 'X') + std::string(12, 'O')}}));
    EXPECT_EQ(state->end()->result, Result::loss);
    EXPECT_REFUSED(open_game({}, "ooooooooooooo...|x...|...|...|...|...|...|..."), "more than 12 white stones");
}

}  // namespace
}  // namespace lasker::bashni
