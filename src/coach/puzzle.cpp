#include "coach/puzzle.hpp"

#include <array>
#include <cassert>

#include "base/memory.hpp"
#include "games/list.hpp"
#include "solve/win_prover.hpp"

namespace lasker {
namespace {

// By the positions that the exhaustive search needs to find the win, which is how much there is to calculate.
int difficulty_of(u64 nodes) {
    constexpr std::array<u64, hardest_puzzle - 1> least_nodes{300, 2'000, 15'000, 100'000};
    return 1 + int(std::ranges::upper_bound(least_nodes, nodes) - least_nodes.begin());
}

// Three exhaustive searches share one table. The first deepens until it finds a win, which is therefore the fastest.
// The second shows that after each other move the opponent is not lost within the margin, which makes the solution
// unique. The third tries to show that the opponent even wins there. A search that runs out of nodes answers "no" to
// every question, so no answer is used without a look at the meter.
template <Game G>
class PuzzleProof {
public:
    using Node = typename WinProver<G>::Node;

    PuzzleProof(const G& game, const PuzzleLimits& limits, StopToken stop)
        : game_(game),
          limits_(limits),
          effort_(limits.proof_nodes, [stop](u64) { return stop.requested(); }),
          prover_(game, table_, meter_, MoveCounts::applied) {}

    std::optional<Puzzle> prove(const Node& root) {
        std::vector<Node> others = successors(root);
        const auto plies = others.size() > 1 ? prover_.fastest_win(root, limits_.longest) : std::nullopt;
        if (!plies || *plies < limits_.shortest) return std::nullopt;
        Puzzle puzzle{
            .plies = *plies, .unique_within = *plies + puzzle_margin, .difficulty = difficulty_of(meter_.nodes())};
        table_.grow_if_crowded();
        puzzle.solution = solution(root, *plies);
        if (meter_.stopped()) return std::nullopt;
        assert(puzzle.solution.size() == std::size_t(*plies));

        others.erase(others.begin() + std::ptrdiff_t(puzzle.solution.front().move));
        const auto also_wins = [&](const Node& next) { return prover_.loses(next, puzzle.unique_within - 1); };
        if (std::ranges::any_of(others, also_wins) || meter_.stopped()) return std::nullopt;
        const auto is_lost = [&](const Node& next) {
            return prover_.fastest_win(next, puzzle.unique_within - 1).has_value();
        };
        puzzle.others_lose = std::ranges::all_of(others, is_lost) && !meter_.stopped();
        return puzzle;
    }

private:
    std::vector<Node> successors(const Node& node) const {
        typename G::Moves moves;
        game_.moves(node.position, moves);
        std::vector<Node> nodes;
        nodes.reserve(moves.size());
        for (const auto& move : moves) nodes.push_back(prover_.after(node, move));
        return nodes;
    }

    // The side to move wins in exactly so many plies.
    RecordedLine solution(Node node, int plies) {
        const Side winner = node.position.side;
        RecordedLine line;
        for (; plies > 0; --plies) {
            const std::vector<Node> nodes = successors(node);
            std::vector<MoveId> best;
            for (MoveId move = 0; move < nodes.size(); ++move)
                if (node.position.side == winner
                        ? prover_.loses(nodes[move], plies - 1)
                        : best.empty() && (plies == 1 || !prover_.wins(nodes[move], plies - 2)))
                    best.push_back(move);
            if (meter_.stopped()) break;
            line.push_back({.move = best.at(0)});
            for (const MoveId move : std::span(best).subspan(1)) line.back().variations.push_back({{.move = move}});
            node = nodes[best[0]];
        }
        return line;
    }

    const G& game_;
    PuzzleLimits limits_;
    ProofTable table_{4 * mebibyte};
    Effort effort_;
    Meter meter_{effort_};
    WinProver<G> prover_;
};

}  // namespace

std::string_view name_of(PuzzleKind kind) { return kind == PuzzleKind::win ? "win" : "combination"; }

std::string_view name_of(ShotGoal goal) { return goal == ShotGoal::material ? "material" : "breakthrough"; }

std::unique_ptr<GameState> without_past(const GameState& state) {
    auto start = state.clone();
    start->set_position(state.position());
    return start;
}

std::string puzzle_identity(const GameState& state) {
    std::string identity = state.info().spec.text() + '\n';
    visit(state, [&](const auto& typed) {
        const auto key = canonical_key(typed.rules(), typed.history().position());
        identity.append(reinterpret_cast<const char*>(&key), sizeof key);
    });
    return identity;
}

std::optional<Puzzle> prove_puzzle(const GameState& state, const PuzzleLimits& limits, StopToken stop) {
    auto start = without_past(state);
    std::optional<Puzzle> puzzle;
    visit(*start, [&](const auto& typed) {
        puzzle = PuzzleProof(typed.rules(), limits, stop).prove({typed.history().position(), typed.history().clock()});
    });
    if (!puzzle) return std::nullopt;
    puzzle->identity = puzzle_identity(*start);
    puzzle->start = std::move(start);
    return puzzle;
}

GameRecord record_of(const Puzzle& puzzle) {
    GameRecord record{.first = puzzle.start, .moves = puzzle.solution};
    record.set_tag("Kind", name_of(puzzle.kind()));
    record.set_tag("Difficulty", std::to_string(puzzle.difficulty));
    if (puzzle.gain) {
        record.set_tag("Goal", name_of(puzzle.gain->goal));
        record.set_tag("Material", fmt::format("{:+}", puzzle.gain->material / 100.0));
        record.set_tag("Chance", fmt::format("{:.0f}", 100 * puzzle.gain->chance));
        record.set_tag("OtherChance", fmt::format("{:.0f}", 100 * puzzle.gain->other_chance));
        record.outcome = outcome_of(*record.last());
    } else {
        record.set_tag("WinPlies", std::to_string(puzzle.plies));
        record.set_tag("UniqueWithin", std::to_string(puzzle.unique_within));
        record.set_tag("OthersLose", puzzle.others_lose ? "yes" : "not proven");
        record.outcome = win_for(puzzle.start->turn());
    }
    record.moves.front().glyphs = {good_move_glyph};
    return record;
}

}  // namespace lasker
