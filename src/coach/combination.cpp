#include "coach/combination.hpp"

#include <algorithm>
#include <set>

#include "coach/winning_chance.hpp"

namespace lasker {
namespace {

// In winning chances, which mean the same under every evaluation. The shot must leave the solver clearly better, every
// other move must leave the game open, and the two must lie further apart than a longer search is likely to move them.
constexpr double least_with_shot = 0.64;
constexpr double most_without_shot = 0.66;
constexpr double least_lead_of_shot = 0.15;
// Later in the line, a move within this of the best is as good.
constexpr double as_good_within = 0.04;

// The searches, in multiples of the request's nodes.
constexpr u64 first_look = 4;
constexpr u64 second_look = 32;
constexpr u64 look_ahead = 16;
constexpr u64 look_at_a_step = 8;
constexpr u64 look_at_a_rival = 2;

constexpr int one_man = 100;
constexpr std::size_t most_plies_to_crown = 10;

bool stands_out(const Gain& gain) {
    return gain.chance >= least_with_shot && gain.other_chance <= most_without_shot &&
           gain.chance - gain.other_chance >= least_lead_of_shot;
}

std::ptrdiff_t count_crowns(const GameState& state, Side side) {
    std::ptrdiff_t crowns = 0;
    for (const Diagram::Square& square : state.diagram().squares)
        crowns += std::ranges::count_if(square.stack, [&](const Diagram::Piece& piece) {
            return piece.side == side && piece.shape == Diagram::Shape::crowned_disc;
        });
    return crowns;
}

// One for each move that the solver has to choose before the last, which only collects, and one more if the opponent
// has a choice that must be foreseen.
int grade_of_shot(const GameState& start, const Shot& shot) {
    const auto state = start.clone();
    int choices = 0;
    bool forks = false;
    for (const MoveId move : shot.line) {
        if (state->turn() == start.turn())
            choices += state->move_count() > 1 && state->played().size() + 2 < shot.line.size();
        else
            forks |= state->move_count() > 1;
        state->play(move);
    }
    return std::min(choices + forks, hardest_puzzle);
}

}  // namespace

Puzzle puzzle_of(const GameState& state, const Combination& combination) {
    Puzzle puzzle{.start = without_past(state),
                  .difficulty = combination.difficulty,
                  .identity = puzzle_identity(state),
                  .gain = combination.gain};
    puzzle.solution.reserve(combination.steps.size());
    for (const std::vector<u32>& moves : combination.steps) {
        puzzle.solution.push_back({.move = moves.at(0)});
        for (const u32 other : std::span(moves).subspan(1))
            puzzle.solution.back().variations.push_back({{.move = other}});
    }
    return puzzle;
}

struct CombinationFinder::Candidate {
    Combination combination;  // its place and difficulty
    std::unique_ptr<GameState> start;
    Shot shot;
    bool was_played = false;
};

CombinationFinder::CombinationFinder(const EngineOptions& options, const PuzzleLimits& limits, u64 nodes,
                                     StopToken stop)
    : engine_(options), limits_(limits), nodes_(nodes), stop_(stop) {}

std::vector<Combination> CombinationFinder::find(const GameState& game, std::size_t most_traps) {
    if (!has_combinations(game.info())) return {};
    std::vector<Candidate> candidates = list_candidates(game);
    const auto rank = [](const Candidate& candidate) {
        const Combination& combination = candidate.combination;
        return combination.trap.empty() ? std::pair(0, -int(candidate.was_played))
                                        : std::pair(1, -combination.difficulty);
    };
    std::ranges::stable_sort(candidates, {}, rank);

    engine_.forget();
    std::vector<Combination> found;
    // A shot that opens or ends with the same moves as another is the same idea.
    std::set<std::vector<std::string>> ideas;
    std::size_t traps = 0;
    for (const Candidate& candidate : candidates) {
        const bool is_trap = !candidate.combination.trap.empty();
        if (stop_.requested() || (is_trap && traps == most_traps)) break;
        const std::vector<std::string> moves = candidate.start->write_line(candidate.shot.line);
        const std::vector<std::string> opening(moves.begin(), moves.begin() + 2);
        const std::vector<std::string> ending(moves.end() - 2, moves.end());
        if (ideas.contains(opening) || ideas.contains(ending)) continue;
        auto combination = judge(candidate);
        if (!combination || stop_.requested()) continue;
        found.push_back(std::move(*combination));
        ideas.insert({opening, ending});
        traps += is_trap;
    }
    return found;
}

std::vector<CombinationFinder::Candidate> CombinationFinder::list_candidates(const GameState& game) const {
    std::vector<Candidate> candidates;
    const auto state = game.clone();
    while (!state->played().empty()) state->undo();
    const std::span<const MoveId> played = game.played();

    const auto consider = [&](std::size_t ply) {
        auto shot = find_shot(*state);
        if (!shot || int(shot->line.size()) < limits_.shortest || int(shot->line.size()) > limits_.longest) return;
        const std::span<const MoveId> trap = state->played().subspan(ply);
        Combination place{.ply = u32(ply), .trap = {trap.begin(), trap.end()}};
        auto start = without_past(*state);
        place.difficulty = grade_of_shot(*start, *shot);
        const bool was_played = trap.empty() && ply < played.size() && played[ply] == shot->line.front();
        if (!state->end()) candidates.push_back({std::move(place), std::move(start), std::move(*shot), was_played});
    };
    for (std::size_t ply = 0; ply < played.size() && !stop_.requested(); ++ply) {
        consider(ply);
        for (MoveId move = 0; move < state->move_count(); ++move) {
            if (move == played[ply]) continue;
            state->play(move);
            while (state->is_forced() && state->move_count() == 1 && !state->end()) state->play(0);
            if (state->played().size() % 2 != ply % 2) consider(ply);
            while (state->played().size() > ply) state->undo();
        }
        state->play(played[ply]);
    }
    if (!stop_.requested()) consider(played.size());
    return candidates;
}

std::optional<Combination> CombinationFinder::judge(const Candidate& candidate) {
    spent_ = 0;
    Combination combination = candidate.combination;
    Gain& gain = combination.gain;
    const auto state = candidate.start->clone();
    const Side solver = state->turn();
    if (!weigh(*state, candidate.shot, gain) || !follow(*state, candidate.shot, combination)) return std::nullopt;

    // A search from the end of the line sees further than one from its start, which may have missed a counter-shot.
    gain.chance = std::min(gain.chance, chance_of(*state, solver, look_ahead));
    if (!stands_out(gain)) return std::nullopt;
    gain.material = candidate.shot.material;
    const std::ptrdiff_t crowns = count_crowns(*candidate.start, solver);
    if (count_crowns(*state, solver) == crowns && gain.material < one_man && !state->end()) {
        const std::vector<MoveId> sequel = search(*state, look_at_a_step).front().moves;
        for (std::size_t ply = 0; ply < std::min(sequel.size(), most_plies_to_crown); ++ply) state->play(sequel[ply]);
    }
    gain.goal = count_crowns(*state, solver) > crowns ? ShotGoal::breakthrough : ShotGoal::material;
    if (gain.goal == ShotGoal::material && gain.material < one_man) return std::nullopt;
    gain.nodes = spent_;
    return combination;
}

// Whether the first move is far better than every other. Sets the two chances.
bool CombinationFinder::weigh(GameState& state, const Shot& shot, Gain& gain) {
    const MoveId first = shot.line.front();
    SearchRequest others;
    for (MoveId move = 0; move < state.move_count(); ++move)
        if (move != first) others.only_moves.push_back(move);
    MoveId runner_up = 0;
    for (const u64 effort : {first_look, second_look}) {
        gain.chance = winning_chance(state.info(), search(state, effort, {.only_moves = {first}}).front().score);
        if (gain.chance < least_with_shot) return false;
        const SearchLine other = search(state, effort, others).front();
        gain.other_chance = winning_chance(state.info(), other.score);
        if (!stands_out(gain)) return false;
        runner_up = other.moves.front();
    }
    // If the threat cannot be parried, a waiting move wins too, only later.
    const Side solver = state.turn();
    state.play(runner_up);
    gain.other_chance = std::max(gain.other_chance, chance_of(state, solver, look_ahead));
    state.undo();
    // The same shot often works in another order, or with a man more, and then lies too deep for the engine.
    for (const std::vector<MoveId>& rival : shot.rivals) {
        for (const MoveId move : rival) state.play(move);
        gain.other_chance = std::max(gain.other_chance, chance_of(state, solver, look_at_a_rival));
        while (!state.played().empty()) state.undo();
    }
    return stands_out(gain);
}

// Plays the shot out. False if either side has a clearly better move on the way.
bool CombinationFinder::follow(GameState& state, const Shot& shot, Combination& combination) {
    constexpr int most_moves_listed = 3;
    const Side solver = state.turn();
    for (const MoveId move : shot.line) {
        std::vector<u32>& step = combination.steps.emplace_back(1, u32(move));
        if (state.end()) return false;
        if (combination.steps.size() > 1 && state.move_count() > 1) {
            const std::vector<SearchLine> lines = search(state, look_at_a_step, {.lines = most_moves_listed});
            const double least = winning_chance(state.info(), lines.front().score) - as_good_within;
            bool is_sound = false;
            for (const SearchLine& line : lines) {
                if (winning_chance(state.info(), line.score) < least) break;
                if (line.moves.front() == move)
                    is_sound = true;
                else if (state.turn() == solver)
                    step.push_back(u32(line.moves.front()));
            }
            if (!is_sound) return false;
        }
        state.play(move);
    }
    return true;
}

std::vector<SearchLine> CombinationFinder::search(const GameState& state, u64 effort, SearchRequest request) {
    request.nodes = effort * nodes_;
    request.stop = stop_;
    SearchReport report = engine_.search(state, request);
    spent_ += report.nodes;
    return std::move(report.lines);
}

double CombinationFinder::chance_of(const GameState& state, Side side, u64 effort) {
    const auto end = state.end();
    const double for_mover = !end ? winning_chance(state.info(), search(state, effort).front().score)
                             : end->result == Result::draw ? 0.5
                                                           : double(end->result == Result::win);
    return state.turn() == side ? for_mover : 1 - for_mover;
}

}  // namespace lasker
