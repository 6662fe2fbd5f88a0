#include <algorithm>

#include "base/text.hpp"
#include "front/dxp/dxp.hpp"
#include "match/dxp_message.hpp"

namespace lasker::protocol {
namespace {

namespace dxp = match::dxp;

constexpr double without_end = 1e9;
constexpr double seconds_without_a_clock = 1;

// The follower's side of one connection.
class Follower {
public:
    Follower(const GameState& game, const DxpOptions& options, Engine& engine, match::Channel channel, StopToken stop)
        : rules_(game), options_(options), engine_(engine), channel_(std::move(channel)), stop_(stop) {}

    // Returns when the other side wants no more games. Throws a Forfeit when the connection ends, or it is
    // stopped.
    void run() {
        while (!dismissed_) {
            if (state_ && state_->turn() == terms_.follower) take_turn();
            match::Allowance allowance{without_end, stop_};
            const std::string_view message = channel_.receive(allowance);
            try {
                hear(message);
            } catch (const InputError& error) {
                complain(error.what());
            }
        }
    }

private:
    void send(const std::string& message) {
        match::Allowance allowance{60, stop_};
        channel_.send(message, allowance);
    }

    void complain(std::string_view message) {
        fmt::print(stderr, "{}\n", message);
        send(dxp::write_chat(message));
    }

    void hear(std::string_view message) {
        switch (message.empty() ? dxp::chat : message[0]) {
            case dxp::game_request:
                return send(dxp::write(dxp::GameAnswer{std::string(dxp::own_name), consider(message)}));
            case dxp::move: return hear_move(message);
            case dxp::game_end: return hear_end(dxp::read_end_of_game(message));
            case dxp::take_back: return send(dxp::write(take_back(dxp::read_take_back(message))));
            case dxp::chat: return fmt::print(stderr, "Chat: {}\n", printable(message.substr(!message.empty(), 126)));
            default: throw InputError("the message {} was not expected", excerpt(message));
        }
    }

    dxp::Acceptance consider(std::string_view message) {
        if (message.substr(1, dxp::version.size()) != dxp::version) return dxp::Acceptance::wrong_version;
        try {
            const dxp::GameRequest request = dxp::read_game_request(message);
            auto state = rules_.clone();
            if (request.position.empty())
                state->set_start();
            else
                state->set_position(request.position);
            if (state->move_count() == 0) throw InputError("there is no legal move in that position");
            terms_ = request;
            state_ = std::move(state);
        } catch (const InputError& error) {
            complain(error.what());
            return dxp::Acceptance::not_this_game;
        }
        seconds_used_ = 0;
        engine_.forget();
        return dxp::Acceptance::accepted;
    }

    void hear_move(std::string_view message) {
        if (!state_) throw InputError("a move came while no game was being played");
        try {
            state_->play(dxp::read_move(*state_, message));
        } catch (const InputError& error) {
            // The two boards no longer agree, and the other side is waiting for a move.
            complain(error.what());
            end_game(std::nullopt);
        }
    }

    // Outside a game this is the answer to our own.
    void hear_end(const dxp::EndOfGame& end) {
        dismissed_ = end.last;
        if (!state_) return;
        report(end.result ? std::optional(reversed(*end.result)) : std::nullopt);
        send(dxp::write(dxp::EndOfGame{.last = end.last}));
    }

    dxp::TakeBackAnswer take_back(const dxp::TakeBack& wanted) {
        if (!state_) return dxp::TakeBackAnswer::refused;
        const auto played = int(state_->played().size());
        const bool black_began = (state_->turn() == Side::black) == (played % 2 == 0);
        const int ply = 2 * (wanted.move_number - 1) + int(wanted.turn == Side::black) - int(black_began);
        if (ply < 0 || ply > played) return dxp::TakeBackAnswer::refused;
        for (int undone = ply; undone < played; ++undone) state_->undo();
        return dxp::TakeBackAnswer::done;
    }

    void take_turn() {
        if (const auto end = state_->end()) return end_game(end->result);
        const int moves_left = terms_.moves - int(state_->played().size() / 2);
        if (terms_.moves > 0 && moves_left <= 0) return end_game(std::nullopt);

        SearchRequest request{.seconds = options_.most_seconds, .to_play = true, .stop = stop_};
        if (terms_.minutes > 0)
            request.clock = clock_for(std::max(moves_left, 0));
        else if (!request.seconds)
            request.seconds = seconds_without_a_clock;
        const Stopwatch watch;
        const MoveId move = engine_.search(*state_, request).lines.front().moves.front();
        send(dxp::write_move(*state_, move, watch.seconds()));
        seconds_used_ += watch.seconds();
        state_->play(move);
    }

    // A distant control, such as 999 moves in a minute, states a pace: the next moves get only their share.
    TimeLeft clock_for(int moves_left) const {
        constexpr int moves_in_view = 20;
        constexpr double seconds_in_reserve = 0.5;
        const double remaining = std::max(terms_.minutes * 60 - seconds_used_ - seconds_in_reserve, 0.01);
        if (moves_left <= moves_in_view) return {remaining, 0, moves_left};
        return {remaining * moves_in_view / moves_left, 0, moves_in_view};
    }

    void end_game(std::optional<Result> result) {
        report(result);
        send(dxp::write(dxp::EndOfGame{result}));
    }

    // Also closes the game.
    void report(std::optional<Result> result) {
        fmt::print("{} against {}: {} after {} plies\n", title_of(terms_.follower), terms_.name,
                   result ? name_of(*result) : "unknown", state_->played().size());
        std::fflush(stdout);
        state_.reset();
    }

    const GameState& rules_;
    const DxpOptions& options_;
    Engine& engine_;
    match::Channel channel_;
    StopToken stop_;
    dxp::GameRequest terms_;
    std::unique_ptr<GameState> state_;  // none between games
    double seconds_used_ = 0;
    bool dismissed_ = false;
};

}  // namespace

os::Listener listen_for_dxp(const os::Address& address) {
    os::Listener listener(address);
    fmt::print(stderr, "Listening for DamExchange on {}\n", listener.address().text());
    return listener;
}

void follow_dxp(const GameState& game, const DxpOptions& options, StopToken stop) {
    Engine engine(options.engine);
    const auto listener = options.connect ? std::nullopt : std::optional(listen_for_dxp(options.address));
    do {
        bool connected = false;
        try {
            match::Allowance allowance{listener ? without_end : 10, stop};
            match::Channel channel =
                listener ? dxp::await_call(*listener, allowance) : dxp::call(options.address, allowance);
            connected = true;
            return Follower(game, options, engine, std::move(channel), stop).run();
        } catch (const match::Forfeit& failure) {
            if (!connected && !stop.requested()) throw InputError("the other program {}", failure.what());
        }
    } while (listener && !stop.requested());
}

}  // namespace lasker::protocol
