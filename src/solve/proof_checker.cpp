#include "solve/proof_checker.hpp"

#include <map>

#include "base/text.hpp"
#include "games/list.hpp"
#include "games/open.hpp"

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

    StrategyChecker(const N& notation, Side side) : notation_(notation), game_(notation.rules()), side_(side) {}

    void add(std::string_view move, std::string_view position) {
        if (!moves_.emplace(game_.key(notation_.read_position(position).position), move).second)
            throw InputError("this position already has a move");
    }

    // The longest that the game can last. A strategy that goes round in a circle runs out of plies.
    int require_win(const Position& position, int plies_left) {
        const auto known = lengths_.find(game_.key(position));
        int length = known == lengths_.end() ? 0 : known->second;
        if (known == lengths_.end()) {
            const auto next = continuations(position);
            if (next.empty() && result_of(position) != Result::win) fail("the game ends without that win", position);
            if (!next.empty() && plies_left == 0) fail("the game is not over in time", position);
            for (const Position& after : next) length = std::max(length, 1 + require_win(after, plies_left - 1));
            lengths_.emplace(game_.key(position), length);
        }
        if (length > plies_left) fail("the game is not over in time", position);
        return length;
    }

    void require_no_loss(const Position& root) {
        for (std::vector<Position> waiting{root}; !waiting.empty();) {
            const Position position = waiting.back();
            waiting.pop_back();
            if (!lengths_.emplace(game_.key(position), 0).second) continue;
            const auto next = continuations(position);
            if (next.empty() && result_of(position) == Result::loss) fail("the game is lost", position);
            waiting.insert(waiting.end(), next.begin(), next.end());
        }
    }

    u64 visited() const { return lengths_.size(); }

private:
    // After the strategy's move, or after each of the opponent's.
    std::vector<Position> continuations(const Position& position) const {
        typename N::Rules::Moves legal;
        game_.moves(position, legal);
        const auto listed = position.side == side_ ? moves_.find(game_.key(position)) : moves_.end();
        if (listed != moves_.end()) {
            try {
                return {
                    game_.play(position, legal[notation_.read_move(position, legal, listed->second, Style::written)])};
            } catch (const InputError& error) {
                fail(fmt::format("{} cannot be played ({})", excerpt(listed->second), error.what()), position);
            }
        }
        if (position.side == side_ && legal.size() > 1) fail("there is no reply", position);
        std::vector<Position> next;
        for (const auto& move : legal) next.push_back(game_.play(position, move));
        return next;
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
    std::map<typename N::Rules::Key, int> lengths_;
};

// The lines of a proof that are not empty or comments, each as its first word and the rest.
class ProofLines {
public:
    explicit ProofLines(std::string_view text) : text_(text), line_end_(text.find('\n') == text.npos ? '\r' : '\n') {
        advance();
    }

    void advance() {
        for (line_ = {}; !text_.empty() && (line_.empty() || line_.starts_with('#')); ++number_) {
            const std::size_t end = std::min(text_.find(line_end_), text_.size() - 1) + 1;
            line_ = trim(text_.substr(0, end));
            text_.remove_prefix(end);
        }
    }
    bool at_end() const { return line_.empty() || line_.starts_with('#'); }
    u64 number() const { return std::max<u64>(number_, 1); }
    std::string_view word() const { return line_.empty() ? line_ : split_words(line_).front(); }
    std::string_view rest() const { return trim(line_.substr(word().size())); }
    bool begins(std::string_view keyword) const { return lower_case(word()) == keyword; }
    std::string words_after(std::string_view keyword) const {
        if (!begins(keyword)) throw InputError("a line that begins with '{}' should stand here", keyword);
        const auto words = split_words(rest());
        return join({words.begin(), words.end()});
    }

private:
    std::string_view text_;
    char line_end_;
    std::string_view line_;
    u64 number_ = 0;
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
        (for_mover ? shown.win : shown.loss).most = checker.require_win(state.history().position(), *wins_within);
    } else {
        checker.require_no_loss(state.history().position());
        (for_mover ? shown.loss : shown.win) = no_win;
    }
    check.proven.narrow(shown);
    check.positions += checker.visited();
}

}  // namespace

ProofCheck check_proof(std::string_view text, std::string_view name) {
    ProofLines lines(text);
    ProofCheck check;
    try {
        if (!lines.begins("lasker") || "lasker " + lower_case(lines.words_after("lasker")) != proof_signature)
            throw InputError("a proof that this version can read begins with '{}'", proof_signature);
        lines.advance();
        const GameSpec spec = read_spec(lower_case(lines.words_after("game")));
        check.game = open_game(spec)->info().spec.text();
        lines.advance();
        const auto state = open_game(spec);
        state->set_position(lines.words_after("position"));
        check.position = state->position();
        lines.advance();
        do visit(*state, [&](const auto& typed) { check_claim(typed, lines, check); });
        while (!lines.at_end());
    } catch (const InputError& error) {
        throw InputError("{}, line {}: {}", name, lines.number(), error.what());
    } catch (const ProofFault& fault) {
        check.fault = fault.text;
        check.proven = {};
    }
    return check;
}

}  // namespace lasker
