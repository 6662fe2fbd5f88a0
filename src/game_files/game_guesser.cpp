#include "game_files/game_guesser.hpp"

#include <algorithm>
#include <cctype>
#include <tuple>

#include "games/open.hpp"

namespace lasker {
namespace {

// Fewer plies than this can be legal on two boards by chance.
constexpr std::size_t telling_plies = 4;

struct Misfit {
    std::size_t bad_games = 0;
    std::size_t blemishes = 0;  // side lines that cannot be played, and positions that had to be mended
    std::size_t plies = 0;

    bool is_none() const { return bad_games == 0 && blemishes == 0; }
    bool operator<(const Misfit& other) const {
        return std::tie(bad_games, blemishes, other.plies) < std::tie(other.bad_games, other.blemishes, plies);
    }
};

// It stops counting once more games than that are bad.
Misfit misfit_of(const GameSpec& spec, std::span<const UnnamedGame> games, std::size_t most_bad, GameOpener& opener) {
    Misfit misfit;
    for (const UnnamedGame& game : games) {
        const Reading reading = read_under(spec, game.text, game.clues, opener);
        misfit.plies += reading.played.moves.size();
        if (!reading.played.fault)
            misfit.blemishes += reading.played.unread.size() + !reading.start.repair.empty();
        else if (++misfit.bad_games > most_bad)
            break;
    }
    return misfit;
}

// Nothing if no game shows it.
std::optional<bool> are_squares_numbered(std::span<const UnnamedGame> games) {
    for (const UnnamedGame& game : games) {
        if (!game.clues.first_move.empty()) return std::isdigit(u8(game.clues.first_move[0])) != 0;
        const std::string& fen = game.clues.position;
        if (const std::size_t digit = fen.find_first_of("0123456789"); digit != std::string::npos && digit > 0)
            return !std::islower(u8(fen[digit - 1]));
    }
    return std::nullopt;
}

struct Candidate {
    GameSpec spec;
    int ranks = 0;
    bool names_squares_alike = true;
    Misfit misfit;
};

// The list of games has Laska first, and the draughts variants from the most played down. A variant whose players
// name the squares otherwise than the file does comes after the rest.
std::vector<Candidate> candidates_for(std::span<const UnnamedGame> games, const GameChooser& chooser,
                                      GameOpener& opener) {
    const auto numbered = are_squares_numbered(games);
    std::vector<Candidate> candidates;
    for (const std::string_view name : game_names()) {
        try {
            const GameSpec spec = chooser.with_given_rules({std::string(name)});
            const GameState& start = *opener.start_of(spec);
            if (start.info().file_format == FileFormat::pgn && numbered) continue;
            if (start.info().abilities.unusual_goal && !spec.rules.contains("goal")) continue;
            const Diagram board = start.diagram();
            const bool has_numbers = std::isdigit(u8(board.squares[0].name[0])) != 0;
            const bool alike = name == game_names().front() || has_numbers == numbered.value_or(has_numbers);
            candidates.push_back({spec, board.ranks, alike});
        } catch (const InputError&) {
            continue;  // it has no such board or rule
        }
    }
    if (candidates.empty()) opener.start_of(chooser.with_given_rules({}));  // says what is wrong with them
    std::ranges::stable_partition(candidates, &Candidate::names_squares_alike);
    return candidates;
}

// The games that fit as well as the first that does, if they are on several boards or nothing was played.
std::vector<std::string> doubt_among(const std::vector<Candidate>& candidates, std::span<const UnnamedGame> games,
                                     Misfit best, GameOpener& opener) {
    std::vector<Candidate> fitting;
    for (Candidate candidate : candidates) {
        if (!fitting.empty() && candidate.names_squares_alike != fitting[0].names_squares_alike) break;
        candidate.misfit = misfit_of(candidate.spec, games, best.bad_games, opener);
        if (candidate.misfit.bad_games == best.bad_games) fitting.push_back(std::move(candidate));
    }
    std::ranges::stable_sort(fitting, std::less(), &Candidate::misfit);
    // Games on larger boards are too rare to raise a doubt.
    const auto is_on_another_board = [&](const Candidate& other) {
        return other.ranks != fitting[0].ranks && other.ranks <= 10;
    };
    if (fitting.size() < 2 || (best.plies > 0 && std::ranges::none_of(fitting, is_on_another_board))) return {};
    std::vector<std::string> names(fitting.size());
    std::ranges::transform(fitting, names.begin(), [](const Candidate& each) { return each.spec.name; });
    return names;
}

}  // namespace

Reading read_under(const GameSpec& spec, const GameText& text, const GameClues& clues, GameOpener& opener) {
    Reading reading;
    try {
        reading.start = opener.open(spec, clues);
    } catch (const InputError& error) {
        reading.played.fault = TextFault{text.position_line, error.what()};
        return reading;
    }
    reading.played = play_text(text, reading.start);
    return reading;
}

// Nearly every file is legal under one game, and a wrong one fails within a few moves, so the first round drops a
// candidate at its first bad game and costs little more than one reading. Only a file with faults needs the second,
// in which a candidate is dropped once it has more bad games than the best so far.
GameGuess guess_game(std::span<const UnnamedGame> games, const std::optional<GameSpec>& neighbour, bool in_pdn_file,
                     const GameChooser& chooser, GameOpener& opener) {
    const std::vector<Candidate> candidates = candidates_for(games, chooser, opener);
    GameGuess guess;
    std::vector<GameSpec>& specs = guess.likeliest_first;
    if (neighbour) specs.push_back(*neighbour);
    for (const Candidate& candidate : candidates)
        if (candidate.spec != neighbour) specs.push_back(candidate.spec);

    auto choice = specs.begin();
    Misfit best{.bad_games = games.size() + 1};
    for (const bool allows_bad_games : {false, true}) {
        for (auto spec = specs.begin(); spec != specs.end() && !best.is_none(); ++spec) {
            const std::size_t most_bad = allows_bad_games ? best.bad_games : 0;
            if (const Misfit misfit = misfit_of(*spec, games, most_bad, opener);
                misfit.bad_games <= most_bad && misfit < best) {
                best = misfit;
                choice = spec;
            }
        }
        if (best.bad_games == 0) break;
    }
    std::rotate(specs.begin(), choice, choice + 1);

    // One move in letters, in a text that is not called PDN, is the beginning of a Laska score.
    const bool is_laska_score =
        specs[0].name == game_names().front() && best.plies > 0 && !in_pdn_file && are_squares_numbered(games) == false;
    const bool all_are_bad = best.bad_games == games.size();
    if (best.plies < std::max(telling_plies, specs[0].name == game_names().front() ? games.size() + 1 : 0) &&
        specs[0] != neighbour && !is_laska_score && !all_are_bad)
        guess.doubt = doubt_among(candidates, games, best, opener);
    return guess;
}

}  // namespace lasker
