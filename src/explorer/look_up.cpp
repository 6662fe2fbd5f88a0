#include "explorer/look_up.hpp"

#include <algorithm>
#include <exception>
#include <map>
#include <set>
#include <utility>

#include "base/text.hpp"
#include "explorer/database.hpp"
#include "explorer/names.hpp"
#include "explorer/visits.hpp"
#include "games/open.hpp"

namespace lasker::explorer {
namespace {

// One name of a query.
class PlayerFilter {
public:
    // The statement gives the numbers of the games of the player ?1.
    PlayerFilter(std::span<const Index* const> indexes, std::string_view asked, const char* games_of_player)
        : games_of_player_(games_of_player) {
        const std::string words = NameFolder().fold(asked);
        if (words.empty())
            throw InputError("a player's name needs a letter or a digit, which {} lacks", excerpt(asked));
        NameFit best = NameFit::beginning;
        for (const Index* const index : indexes) {
            const auto database = index->open();
            for (Statement players = database->prepare("SELECT name, words FROM players"); players.step();) {
                const NameFit fit = fit_of(words, players.text(1));
                if (fit < best) continue;
                if (fit > std::exchange(best, fit)) names_.clear();
                names_[index].emplace_back(players.text(0));
            }
        }
    }

    void list_names(std::set<std::string>& all) const {
        for (const auto& of_index : names_) all.insert(of_index.second.begin(), of_index.second.end());
    }

    void narrow(std::vector<Visit>& visits, const Index& index, const Database& database) const {
        const auto names = names_.find(&index);
        if (visits.empty() || names == names_.end()) return visits.clear();
        std::vector<bool> fits(std::size_t(visits.back().game) + 1);
        Statement games = database.prepare(games_of_player_);
        for (const std::string& name : names->second)
            for (games.with(name); games.step();)
                if (const auto number = u64(games.number(0)); number < fits.size()) fits[number] = true;
        std::erase_if(visits, [&](const Visit& visit) { return !fits.at(visit.game); });
    }

private:
    const char* games_of_player_;
    std::map<const Index*, std::vector<std::string>> names_;
};

std::vector<PlayerFilter> filters_of(const Query& query, std::span<const Index* const> indexes) {
    std::vector<PlayerFilter> filters;
    const auto add = [&](std::string_view name, const char* games_of_player) {
        if (!trim(name).empty()) filters.emplace_back(indexes, name, games_of_player);
    };
    add(query.player, "SELECT number FROM games WHERE white = ?1 UNION ALL SELECT number FROM games WHERE black = ?1");
    add(query.white, "SELECT number FROM games WHERE white = ?1");
    add(query.black, "SELECT number FROM games WHERE black = ?1");
    return filters;
}

void count_game(Tally& tally, Outcome outcome, Side mover) {
    ++tally.games;
    tally.wins += outcome == win_for(mover);
    tally.draws += outcome == Outcome::draw;
    tally.losses += outcome == win_for(opponent(mover)) || outcome == Outcome::both_lose;
}

// Of many games, the latest are soon met by going back through the days. Few are quicker to read all.
std::vector<Visit> likely_latest(const Database& database, std::vector<Visit> visits, std::size_t most) {
    constexpr std::size_t few = 500;
    if (most == 0) return {};
    if (visits.size() <= std::max(few, most)) return visits;
    std::vector<Visit> latest;
    Statement numbers = database.prepare("SELECT number FROM games ORDER BY day DESC, number DESC");
    while (latest.size() < most && numbers.step()) {
        const auto visit = std::ranges::lower_bound(visits, u32(numbers.number(0)), {}, &Visit::game);
        if (visit != visits.end() && visit->game == numbers.number(0)) latest.push_back(*visit);
    }
    return latest;
}

void list_latest(const Index& index, const Database& database, std::vector<Visit> visits, std::size_t most,
                 std::vector<ListedGame>& latest) {
    Statement row = database.prepare("SELECT line, white, black, event, date, day FROM games WHERE number = ?");
    const auto text = [&](int column) { return std::string(row.text(column)); };
    for (const Visit& visit : likely_latest(database, std::move(visits), most)) {
        if (!row.with(visit.game).step()) database.fail("a game is missing");
        latest.push_back({&index, visit.game, u64(row.number(0)), text(1), text(2), text(3), text(4), row.number(5),
                          visit.outcome, visit.move});
    }
    std::ranges::stable_sort(latest, std::greater(),
                             [](const ListedGame& game) { return std::pair(game.day, game.number); });
    if (latest.size() > most) latest.resize(most);
}

}  // namespace

std::optional<double> Tally::score() const {
    const u64 finished = wins + draws + losses;
    if (finished == 0) return std::nullopt;
    return (double(wins) + double(draws) / 2) / double(finished);
}

Findings look_up(std::span<const Index> indexes, const GameState& state, const Query& query,
                 const std::function<void(std::string_view)>& each_text) {
    std::vector<const Index*> searched;
    for (const Index& index : indexes)
        if (index.state == IndexState::current && index.games.contains(state.info().spec.text()))
            searched.push_back(&index);
    const std::vector<PlayerFilter> filters = filters_of(query, searched);

    Findings findings;
    const Side mover = state.turn();
    std::vector<Tally> by_move(state.move_count());
    for (const Index* const index : searched) {
        const auto database = index->open();
        std::vector<Visit> visits = read_visits(*database, state);
        for (const PlayerFilter& filter : filters) filter.narrow(visits, *index, *database);
        for (const Visit& visit : visits) {
            count_game(findings.tally, visit.outcome, mover);
            if (visit.move) count_game(by_move[*visit.move], visit.outcome, mover);
            if (each_text) each_text(game_text(*database, visit.game));
        }
        if (!visits.empty()) list_latest(*index, *database, std::move(visits), query.most_games, findings.latest);
    }

    for (MoveId move = 0; move < by_move.size(); ++move)
        if (by_move[move].games > 0) findings.moves.push_back({move, by_move[move]});
    std::ranges::stable_sort(findings.moves, std::greater(), [](const PlayedMove& move) { return move.tally.games; });
    std::set<std::string> players;
    for (const PlayerFilter& filter : filters) filter.list_names(players);
    findings.players.assign(players.begin(), players.end());
    return findings;
}

std::unique_ptr<GameState> open_likeliest(std::span<const Index> indexes, std::string_view position,
                                          std::string_view moves, const Query& query) {
    std::map<std::string, u64> counts;
    for (const Index& index : indexes)
        if (index.state == IndexState::current)
            for (const auto& [game, count] : index.games) counts[game] += count;
    std::vector<std::pair<std::string, u64>> games(counts.begin(), counts.end());
    std::ranges::stable_sort(games, std::greater(), &std::pair<std::string, u64>::second);
    if (games.empty()) games.emplace_back();

    std::unique_ptr<GameState> commonest;
    std::vector<std::string> refusals;
    for (const auto& [game, count] : games) {
        std::unique_ptr<GameState> state;
        try {
            state = open_game(read_spec(game), position);
            state->play_moves(moves);
        } catch (const InputError& error) {
            refusals.push_back(games.size() == 1 ? error.what() : fmt::format("in {}, {}", game, error.what()));
            continue;
        }
        if (games.size() == 1 || look_up(indexes, *state, query).tally.games > 0) return state;
        if (!commonest) commonest = std::move(state);
    }
    if (!commonest) throw InputError("{}", join(refusals, "\n"));
    return commonest;
}

OpenedGame open_listed(const Index& index, u64 number, const GameState& state) {
    OpenedGame opened{read_games(GameReader::from_text(game_text(*index.open(), number))).at(0)};
    const auto replayed = opened.record.first->clone();
    for (std::size_t ply = 0; !opened.ply; ++ply) {
        if (replayed->hash() == state.hash()) opened.ply = ply;
        if (ply == opened.record.moves.size()) break;
        replayed->play(opened.record.moves[ply].move);
    }
    return opened;
}

}  // namespace lasker::explorer
