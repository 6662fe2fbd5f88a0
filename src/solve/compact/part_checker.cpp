#include "solve/compact/part_checker.hpp"

#include <array>
#include <deque>
#include <unordered_map>

#include "games/list.hpp"
#include "jobs/record_codec.hpp"
#include "solve/bounds.hpp"
#include "solve/compact/choices.hpp"

namespace lasker {
namespace {

template <Notation N>
class PartChecker {
public:
    PartChecker(const N& notation, Side winner, const ProofPart& part, const WinListener& listener)
        : notation_(notation), winner_(winner), part_(part), listener_(listener) {}

    PartCheck check() {
        for (const WinClaim& lemma : part_.lemmas) {
            const Position position = notation_.read_position(lemma.position).position;
            won_[position.side == winner_].emplace(canonical_key(game_, position), lemma.measure);
        }
        try {
            const Position root = notation_.read_position(part_.position).position;
            const WinMeasure measure = require_win(root, 0);
            if (!choices_.empty()) fail("moves are left over", root);
            return {"", measure, positions_};
        } catch (const Fault& fault) {
            return {fault.text, {}, positions_};
        }
    }

private:
    using G = typename N::Rules;
    using Position = typename G::Position;
    using Key = typename G::Key;

    struct Fault {
        std::string text;
    };
    struct KeyHash {
        std::size_t operator()(const Key& key) const { return std::hash<std::string_view>{}(record_of(key)); }
    };

    WinMeasure require_win(const Position& position, std::size_t ply) {
        auto& moves = ply < moves_by_ply_.size() ? moves_by_ply_[ply] : moves_by_ply_.emplace_back();
        game_.moves(position, moves);
        const bool winner_moves = position.side == winner_;
        WinMeasure measure;
        if (moves.empty()) {
            if (game_.outcome(position) != (winner_moves ? Result::win : Result::loss))
                fail("the game ends without that win", position);
            return measure;
        }
        const auto follow = [&](const typename G::Move& move) {
            if (ply == most_solved_plies) fail("the game is not over in time", position);
            const Position after = game_.play(position, move);
            measure.add_move(require_win(after, ply + 1), is_quiet_move(game_, position, move, after));
        };
        if (moves.size() == 1) {
            follow(moves[0]);
            return measure;
        }
        const Key key = canonical_key(game_, position);
        auto& won = won_[winner_moves];
        if (const auto known = won.find(key); known != won.end()) return known->second;
        if (positions_++ == part_.most_positions) fail("it has more positions than it says", position);
        if (winner_moves) {
            const auto choice = take_choice(choices_);
            if (!choice || *choice >= moves.size())
                fail(choice ? "there is no such move" : "there is no reply", position);
            follow(moves[*choice]);
        } else {
            for (const auto& move : moves) follow(move);
        }
        won.emplace(key, measure);
        if (listener_) listener_(record_of(key), winner_moves, measure);
        return measure;
    }

    [[noreturn]] void fail(std::string_view what, const Position& position) const {
        throw Fault{fmt::format("{} at {}", what, notation_.write_position({position}, Style::written))};
    }

    const N& notation_;
    const G& game_ = notation_.rules();
    Side winner_;
    const ProofPart& part_;
    const WinListener& listener_;
    std::string_view choices_ = part_.choices;
    u64 positions_ = 0;
    std::array<std::unordered_map<Key, WinMeasure, KeyHash>, 2> won_;  // by whether the winner is to move
    std::deque<typename G::Moves> moves_by_ply_;
};

}  // namespace

PartCheck check_part(const GameState& game, Side winner, const ProofPart& part, const WinListener& listener) {
    PartCheck check;
    visit(game, [&](const auto& typed) { check = PartChecker(typed.notation(), winner, part, listener).check(); });
    return check;
}

std::string folded_key(const GameState& state) {
    std::string key;
    visit(state, [&](const auto& typed) { key = record_of(canonical_key(typed.rules(), typed.history().position())); });
    return key;
}

std::string bare_position(const GameState& state) {
    std::string text;
    visit(state, [&](const auto& typed) {
        text = typed.notation().write_position({typed.history().position()}, Style::written);
    });
    return text;
}

}  // namespace lasker
