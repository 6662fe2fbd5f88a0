#include "solve/proof_checker.hpp"

#include <map>

#include "base/text.hpp"
#include "games/list.hpp"
#include "solve/proof_lines.hpp"

namespace lasker {
namespace {

struct ProofFault {
    std::string text;
};

// One side's strategy, which either wins within so many plies or never loses.
template <Notation N>
class StrategyChecker {
public:
    using Position = typename N::Rules::Position;
    using Move = typename N::Rules::Move;

    StrategyChecker(const N& notation, Side side) : notation_(notation), game_(notation.rules()), side_(side) {}

    void add(std::string_view move, std::string_view position) {
        if (!moves_.emplace(game_.key(notation_.read_position(position).position), move).second)
            throw InputError("this position already has a move");
    }

    // A strategy that goes round in a circle runs out of plies.
    WinMeasure require_win(const Position& position, int plies_left) {
        const auto known = measures_.find(game_.key(position));
        WinMeasure measure = known == measures_.end() ? WinMeasure{} : known->second;
        if (known == measures_.end()) {
            const auto moves = followed_moves(position);
            if (moves.empty() && result_of(position) != Result::win) fail("the game ends without that win", position);
            if (!moves.empty() && plies_left == 0) fail("the game is not over in time", position);
            for (const Move& move : moves) {
                const Position after = game_.play(position, move);
                measure.add_move(require_win(after, plies_left - 1), is_quiet_move(game_, position, move, after));
            }
            measures_.emplace(game_.key(position), measure);
        }
        if (measure.plies > plies_left) fail("the game is not over in time", position);
        return measure;
    }

    void require_no_loss(const Position& root) {
        for (std::vector<Position> waiting{root}; !waiting.empty();) {
            const Position position = waiting.back();
            waiting.pop_back();
            if (!measures_.try_emplace(game_.key(position)).second) continue;
            const auto moves = followed_moves(position);
            if (moves.empty() && result_of(position) == Result::loss) fail("the game is lost", position);
            for (const Move& move : moves) waiting.push_back(game_.play(position, move));
        }
    }

    u64 visited() const { return measures_.size(); }

private:
    // The strategy's move, or each of the opponent's.
    std::vector<Move> followed_moves(const Position& position) const {
        typename N::Rules::Moves legal;
        game_.moves(position, legal);
        const auto listed = position.side == side_ ? moves_.find(game_.key(position)) : moves_.end();
        if (listed != moves_.end()) {
            try {
                return {legal[notation_.read_move(position, legal, listed->second, Style::written)]};
            } catch (const InputError& error) {
                fail(fmt::format("{} cannot be played ({})", excerpt(listed->second), error.what()), position);
            }
        }
        if (position.side == side_ && legal.size() > 1) fail("there is no reply", position);
        return std::vector<Move>(legal.begin(), legal.end());
    }

    Result result_of(const Position& end) const {
        return end.side == side_ ? game_.outcome(end) : reversed(game_.outcome(end));
    }

    [[noreturn]] void fail(std::string_view what, const Position& position) const {
        throw ProofFault{fmt::format("in {}'s strategy, {} at {}", title_of(side_), what,
                                     notation_.write_position({position}, Style::written))};
    }

    const N& notation_;
    const typename N::Rules& game_;
    Side side_;
    std::map<typename N::Rules::Key, std::string_view> moves_;
    std::map<typename N::Rules::Key, WinMeasure> measures_;
};

struct ProofClaim {
    Side side;
    std::optional<int> wins_within;  // otherwise it never loses
};

ProofClaim read_claim(const std::string& text) {
    for (const Side side : {Side::white, Side::black}) {
        if (text == fmt::format("{} never loses", name_of(side))) return {side};
        const std::string wins = fmt::format("{} wins within ", name_of(side));
        const auto plies = text.starts_with(wins) ? parse_number<int>(text.substr(wins.size())) : std::nullopt;
        if (plies && *plies >= 0 && *plies <= most_solved_plies) return {side, plies};
    }
    throw InputError("a claim is like 'white wins within 15' (at most {}) or 'black never loses', not {}",
                     most_solved_plies, excerpt(text));
}

template <Notation N>
void check_claim(const TypedState<N>& state, ProofLines& lines, ProofCheck& check) {
    const auto [side, wins_within] = read_claim(check.claims.emplace_back(lower_case(lines.words_after("claim"))));
    StrategyChecker checker(state.notation(), side);
    for (lines.advance(); !lines.at_end() && !lines.begins("claim"); lines.advance())
        checker.add(lines.word(), lines.rest());

    Bounds shown;
    const bool for_mover = side == state.turn();
    if (wins_within) {
        const WinMeasure measure = checker.require_win(state.history().position(), *wins_within);
        shown = bounds_of_win(for_mover, measure.plies);
        check.draw_rules = draw_rule_bearing(state, measure);
    } else {
        checker.require_no_loss(state.history().position());
        (for_mover ? shown.loss : shown.win) = no_win;
    }
    // Bounds{} is no start for a game that the side to move has won already.
    if (state.move_count() == 0 && state.rules().outcome(state.history().position()) == Result::win)
        check.proven = Bounds::exactly(Result::win, 0);
    else
        check.proven.narrow(shown);
    check.positions += checker.visited();
}

}  // namespace

ProofCheck check_proof(std::string_view text, std::string_view name) {
    ProofLines lines(text);
    ProofCheck check;
    try {
        if (text.starts_with(compact_proof_signature) && text.find('\0') != text.npos)
            throw InputError("a compact proof is read back and forth, so it must be a file and not a pipe");
        if (!lines.says(proof_signature))
            throw InputError("a proof that this version can read begins with '{}'", proof_signature);
        const auto state = lines.read_position();
        check.game = state->info().spec.text();
        check.position = state->position();
        do visit(*state, [&](const auto& typed) { check_claim(typed, lines, check); });
        while (!lines.at_end());
    } catch (const InputError& error) {
        throw InputError("{}, line {}: {}", name, lines.number(), error.what());
    } catch (const ProofFault& fault) {
        check.fault = fault.text;
        check.proven = {};
        check.draw_rules.reset();
    }
    return check;
}

ProofCheck merge_proof_checks(std::span<const ProofCheck> shards) {
    const auto faulty = std::ranges::find_if(shards, [](const ProofCheck& shard) { return !shard.fault.empty(); });
    ProofCheck whole = faulty == shards.end() ? shards.front() : *faulty;
    whole.positions = 0;
    for (const ProofCheck& shard : shards) whole.positions += shard.positions;
    return whole;
}

Bounds bounds_of_win(bool mover_wins, int plies) {
    return mover_wins ? Bounds{{std::min(plies, 1), plies}, no_win} : Bounds{no_win, {0, plies}};
}

}  // namespace lasker
