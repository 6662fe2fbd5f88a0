#include "match/arbiter.hpp"

#include "base/interrupt.hpp"
#include "base/stopwatch.hpp"

namespace lasker::match {

PlayedGame PlayedGame::from_opening(std::size_t index, std::unique_ptr<GameState> opening) {
    const Side side = index % 2 == 0 ? opening->turn() : opponent(opening->turn());
    const std::size_t plies = opening->played().size();
    return {.index = index, .state = std::move(opening), .opening_plies = plies, .first_players_side = side};
}

Player& Arbiter::player(std::size_t entrant) {
    try {
        if (!players_[entrant]) players_[entrant] = (*entrants_)[entrant].start();
    } catch (const InputError& error) {
        throw Forfeit(Fault::crash, fmt::format("could not be set up: {}", error.what()));
    }
    return *players_[entrant];
}

bool Arbiter::play(PlayedGame& game, const std::atomic<bool>& stop) {
    const GameState& state = *game.state;
    std::size_t acting = 0;
    try {
        Clocks clocks;
        // The side to move comes last, since it may begin to think at once.
        for (const Side side : {opponent(state.turn()), state.turn()}) {
            acting = game.entrant_on(side);
            player(acting).begin_game(state, side);
            game.names[acting] = player(acting).name();
            if (const auto& control = (*entrants_)[acting].limits.clock) clocks[acting].emplace(*control);
        }
        const std::size_t last_ply = std::min(game.opening_plies + conditions_.most_plies, most_plies_in_a_game);
        std::optional<GameEnd> end;
        while (!(end = state.end()) && state.played().size() < last_ply) {
            if (stop || interrupted()) return false;
            acting = game.entrant_on(state.turn());
            play_move(game, acting, clocks);
        }
        end = end.value_or(GameEnd{Result::draw, "ply limit"});
        game.result = state.turn() == game.first_players_side ? end->result : reversed(end->result);
        game.reason = end->reason;
    } catch (const Claim& claim) {
        const Result result = claim.result.value_or(Result::draw);
        game.result = acting == 0 ? result : reversed(result);
        game.reason = !claim.result            ? "ended the game"
                      : result == Result::loss ? "resigned"
                                               : fmt::format("claimed a {}", name_of(result));
        game.claimed = true;
    } catch (const Forfeit& forfeit) {
        players_[acting].reset();
        game.result = acting == 0 ? Result::loss : Result::win;
        game.reason = forfeit.what();
        game.fault = forfeit.fault;
    }
    if (interrupted()) return false;
    tell_result(0, game.result);
    tell_result(1, reversed(game.result));
    return true;
}

bool Arbiter::has_retired_player() const {
    return std::ranges::any_of(players_, [](const auto& player) { return player && player->has_retired(); });
}

void Arbiter::tell_result(std::size_t entrant, Result result) {
    try {
        if (players_[entrant]) players_[entrant]->end_game(result);
    } catch (const Forfeit&) {
        players_[entrant].reset();  // the game is over, so its result stands
    }
}

void Arbiter::play_move(PlayedGame& game, std::size_t mover, Clocks& clocks) {
    const Limits& limits = (*entrants_)[mover].limits;
    std::optional<GameClock>& clock = clocks[mover];
    Turn turn{.request = {.depth = limits.depth.value_or(most_search_depth),
                          .nodes = limits.nodes,
                          .seconds = limits.seconds,
                          .to_play = true},
              .patience = limits.seconds ? *limits.seconds + conditions_.move_margin : conditions_.untimed_seconds};
    if (clock) {
        turn.request.clock = clock->left();
        turn.patience = clock->left().remaining + conditions_.clock_margin;
    }
    if (const auto& other = clocks[1 - mover]) turn.opponent_clock = other->left();

    const Stopwatch watch;
    const MoveId move = players_[mover]->choose_move(*game.state, turn);
    const double seconds = watch.seconds();
    if (clock && seconds > turn.patience) throw Forfeit(Fault::time, "ran out of time");
    if (move >= game.state->move_count()) throw Forfeit(Fault::illegal_move, "played an illegal move");
    if (clock) clock->spend(seconds);
    game.state->play(move);
    game.moves[mover] += 1;
    game.seconds[mover] += seconds;
}

}  // namespace lasker::match
