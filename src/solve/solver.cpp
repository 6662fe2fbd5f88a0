#include "solve/solver.hpp"

#include <algorithm>

#include "games/list.hpp"
#include "solve/compact/choices.hpp"
#include "solve/portfolio.hpp"
#include "solve/proof_signature.hpp"

namespace lasker {
namespace {

template <Notation N>
class TypedSolver final : public Solver {
public:
    TypedSolver(const N& notation, const SolverGuides& guides, const JobOptions& job)
        : notation_(notation), context_(notation.info().spec, job), portfolio_(game_, guides, context_) {}

    std::vector<Bounds> solve(const GameState& state, const std::vector<MoveLine>& lines,
                              const SolveLimits& limits) override {
        std::vector<Position> positions(lines.size(), position_of(state));
        for (std::size_t place = 0; place < lines.size(); ++place)
            for (const MoveId move : lines[place]) positions[place] = successors(positions[place]).at(move);
        return portfolio_.solve(position_of(state), has_few_pieces(state), positions, limits);
    }

    std::optional<u64> solve_reachable(const GameState& state, const SolveLimits& limits) override {
        return portfolio_.solve_reachable(position_of(state), limits);
    }

    u64 nodes() const override { return context_.nodes(); }

    WinParity parity() const override { return win_parity(game_); }

    double guess_nodes(const GameState& state, Side attacker) override {
        return portfolio_.guess_nodes(position_of(state), attacker);
    }

    Bounds known(const GameState& state) override {
        const Position& position = position_of(state);
        if (state.move_count() == 0 && !parity().wins_are_odd) return Bounds::exactly(Result::win, 0);
        if (const auto bounds = portfolio_.from_graph(position)) return *bounds;
        Bounds bounds = context_.recall(game_.hash(position));
        bounds.narrow({{1, known_length(position, true)}, {0, known_length(position, false)}});
        return bounds;
    }

    void assume(const GameState& state, const std::vector<Bounds>& moves) override {
        const std::vector<Position> after = successors(position_of(state));
        for (MoveId move = 0; move < moves.size(); ++move)
            context_.record(game_.hash(after[move]), moves[move].for_opponent());
    }

    MoveId winning_move(const GameState& state, const Bounds& bounds, const SolveLimits& limits) override {
        context_.begin(limits);
        return fastest(successors(position_of(state)), bounds.win.most - 1).first;
    }

    MoveLine best_line(const GameState& state, const Bounds& bounds, const SolveLimits& limits) override {
        context_.begin(limits);
        MoveLine line;
        Position position = position_of(state);
        for (int plies = bounds.plies().value(); plies > 0; --plies) {
            const auto choices = successors(position);
            line.push_back(parity().mover_wins_in(plies) ? fastest(choices, plies - 1).first
                                                         : slowest(choices, plies - 1));
            require_going_on();  // a test that was cut short may have chosen wrongly
            position = choices[line.back()];
        }
        return line;
    }

    u64 write_proof(const GameState& state, const Bounds& bounds, WholeFile& file) override {
        const Position root = position_of(state);
        file.write(fmt::format("{}\ngame {}\nposition {}\n", proof_signature, state.info().spec.text(), text_of(root)));
        if (bounds.result() != Result::draw) {
            context_.begin({});
            const Side winner = bounds.win.is_won() ? root.side : opponent(root.side);
            const int plies = std::min(bounds.win.most, bounds.loss.most);
            if (plies > most_solved_plies) throw JobError("a proof holds a win of at most {} plies", most_solved_plies);
            file.write(fmt::format("claim {} wins within {}\n", name_of(winner), plies));
            return write_win(root, plies, file);
        }
        const auto can_defend = [&](Side side) {
            return portfolio_.from_graph(root) || portfolio_.strategy(root, side);
        };
        const auto is_ready = [&] {
            return state.move_count() == 0 || (can_defend(Side::white) && can_defend(Side::black));
        };
        if (!is_ready()) portfolio_.solve(root, has_few_pieces(state), {root}, {}, true);
        if (!is_ready()) throw Interrupted("interrupted before the proof was written");
        u64 listed = 0;
        for (const Side side : {Side::white, Side::black}) {
            file.write(fmt::format("claim {} never loses\n", name_of(side)));
            listed += write_defence(root, side, file);
        }
        return listed;
    }

    std::optional<std::string> winning_choices(const GameState& state, const Bounds& bounds, u64 most_positions,
                                               const SolveLimits& limits) override {
        context_.begin(limits);
        const int plies = std::min(bounds.win.most, bounds.loss.most);
        ChoiceList list{most_positions};
        if (plies > most_solved_plies || !list_choices(position_of(state), plies, list)) return std::nullopt;
        return std::move(list.choices);
    }

private:
    using G = typename N::Rules;
    using Position = typename G::Position;

    struct ChoiceList {
        u64 positions_left;
        std::string choices;
        std::array<KeyIndex<typename G::Key>, 2> finished;  // by whether the winner is to move
    };

    static const Position& position_of(const GameState& state) {
        return dynamic_cast<const TypedState<N>&>(state).history().position();
    }
    std::string text_of(const Position& position) const { return notation_.write_position({position}, Style::written); }

    std::vector<Position> successors(const Position& position) const {
        typename G::Moves moves;
        game_.moves(position, moves);
        std::vector<Position> next;
        next.reserve(moves.size());
        for (const auto& move : moves) next.push_back(game_.play(position, move));
        return next;
    }

    void require_going_on() const {
        if (context_.must_stop()) throw Interrupted("interrupted before the winning moves were collected");
    }

    // The attacker's win as it is on record, with no search.
    int known_length(Position position, bool attacker_moves) {
        if (const auto bounds = portfolio_.from_graph(position))
            return (attacker_moves ? bounds->win : bounds->loss).most;
        typename G::Moves moves;
        for (int forced = 0; forced < most_solved_plies; ++forced, attacker_moves = !attacker_moves) {
            game_.moves(position, moves);
            if (moves.empty() && attacker_has_won(game_, position, attacker_moves)) return forced;
            if (moves.size() != 1) {
                const int length = int(context_.table().find(proof_key(game_, position, attacker_moves)).wins_within);
                return length == WinFacts::no_length ? WinBounds::never : forced + length;
            }
            position = game_.play(position, moves[0]);
        }
        return WinBounds::never;
    }

    // One of the positions is lost within so many plies. Gives its place and length, proving again what was forgotten.
    std::pair<MoveId, int> fastest(const std::vector<Position>& choices, int plies) {
        std::pair<MoveId, int> best{0, choices.size() == 1 ? plies : WinBounds::never};
        for (MoveId move = 0; move < choices.size(); ++move)
            if (const int length = known_length(choices[move], false); length < best.second) best = {move, length};
        if (best.second <= plies) return best;
        for (u64 budget = 256; budget < portfolio_.last_budget; budget *= 2)
            for (MoveId move = 0; move < choices.size(); ++move) {
                require_going_on();
                if (const WinBounds found = portfolio_.test_for_win(choices[move], plies, budget); found.is_won())
                    return {move, found.most};
                if (const auto length = portfolio_.look_for_win(choices[move], plies, budget)) return {move, *length};
            }
        throw JobError("a win that was on record cannot be proven again");
    }

    // All the positions are won within so many plies, and one no sooner.
    MoveId slowest(const std::vector<Position>& choices, int plies) {
        for (MoveId move = 0; move + 1 < choices.size(); ++move) {
            if (known_length(choices[move], true) < plies) continue;
            if (plies < 2 || portfolio_.from_graph(choices[move])) return move;
            if (!portfolio_.test_for_win(choices[move], plies - 2, portfolio_.last_budget).is_won()) return move;
        }
        return choices.size() - 1;
    }

    u64 write_choice(const Position& position, MoveId move, WholeFile& file) const {
        typename G::Moves moves;
        game_.moves(position, moves);
        if (moves.size() == 1) return 0;
        file.write(fmt::format("{} {}\n", notation_.write_move(position, moves, moves[move], Style::written),
                               text_of(position)));
        return 1;
    }

    // A position that a later line needs won sooner gets another move, so nothing is written until the end.
    u64 write_win(const Position& root, int plies, WholeFile& file) {
        struct Choice {
            Position position;
            MoveId move;
            int plies;
        };
        KeyIndex<typename G::Key> index;
        std::deque<Choice> choices;
        for (std::vector<std::pair<Position, int>> stack{{root, plies}}; !stack.empty();) {
            require_going_on();
            const auto [position, left] = stack.back();
            stack.pop_back();
            const auto next = successors(position);
            if (next.empty() || !parity().mover_wins_in(left)) {
                for (const Position& reply : next) stack.emplace_back(reply, left - 1);
                continue;
            }
            const auto [number, is_new] = index.insert(game_.key(position));
            if (is_new) choices.push_back({position, 0, WinBounds::never});
            if (choices[number].plies <= left) continue;
            const auto [move, length] = fastest(next, left - 1);
            choices[number] = {position, move, length + 1};
            stack.emplace_back(next[move], length);
        }
        u64 listed = 0;
        for (const Choice& choice : choices) listed += write_choice(choice.position, choice.move, file);
        return listed;
    }

    // In the checker's order. A position that is met again below itself is not finished, and so gets a second choice,
    // which wins sooner: the plies left fall with every move.
    bool list_choices(const Position& position, int plies, ChoiceList& list) {
        const auto next = successors(position);
        if (next.empty()) return true;
        if (plies == 0) return false;
        if (next.size() == 1) return list_choices(next[0], plies - 1, list);
        const bool attacks = parity().mover_wins_in(plies);
        const auto key = canonical_key(game_, position);
        if (list.finished[attacks].find(key)) return true;
        if (list.positions_left-- == 0) return false;
        if (attacks) {
            const auto [move, length] = fastest(next, plies - 1);
            append_choice(list.choices, move);
            if (!list_choices(next[move], length, list)) return false;
        } else {
            for (const Position& reply : next)
                if (!list_choices(reply, plies - 1, list)) return false;
        }
        list.finished[attacks].insert(key);
        return true;
    }

    u64 write_defence(const Position& root, Side defender, WholeFile& file) {
        KeyIndex<typename G::Key> met;
        met.insert(game_.key(root));
        const auto* const strategy = portfolio_.strategy(root, defender);
        u64 listed = 0;
        for (std::deque<Position> waiting{root}; !waiting.empty(); waiting.pop_front()) {
            require_going_on();
            auto next = successors(waiting.front());
            if (waiting.front().side == defender && !next.empty()) {
                const MoveId move = strategy ? strategy->move_in(waiting.front()) : safe_move(next, met);
                listed += write_choice(waiting.front(), move, file);
                next = {next[move]};
            }
            for (const Position& position : next)
                if (met.insert(game_.key(position)).second) waiting.push_back(position);
        }
        return listed;
    }

    // By the solved graph. One that leads to a position already met keeps the proof short.
    MoveId safe_move(const std::vector<Position>& choices, const KeyIndex<typename G::Key>& met) const {
        std::optional<MoveId> safe;
        for (MoveId move = 0; move < choices.size(); ++move)
            if (!portfolio_.from_graph(choices[move]).value().win.is_won() &&
                (!safe || met.find(game_.key(choices[move]))))
                safe = move;
        return safe.value();
    }

    N notation_;
    const G& game_ = notation_.rules();
    SolverContext context_;
    Portfolio<G> portfolio_;
};

}  // namespace

std::unique_ptr<Solver> make_solver(const GameState& game, const SolverGuides& guides, const JobOptions& job) {
    std::unique_ptr<Solver> solver;
    visit(game, [&]<class N>(const TypedState<N>& typed) {
        solver = std::make_unique<TypedSolver<N>>(typed.notation(), guides, job);
    });
    return solver;
}

std::vector<MoveLine> every_first_move(const GameState& state) {
    std::vector<MoveLine> lines(state.move_count());
    for (MoveId move = 0; move < lines.size(); ++move) lines[move] = {move};
    return lines;
}

bool has_few_pieces(const GameState& state) {
    constexpr int few = 4;
    return std::ranges::count_if(state.diagram().squares, [](const auto& square) { return !square.stack.empty(); }) <=
           few;
}

}  // namespace lasker
