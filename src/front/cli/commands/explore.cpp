#include <algorithm>
#include <set>

#include "base/input_guard.hpp"
#include "base/text.hpp"
#include "front/cli/command.hpp"
#include "front/cli/explorer_option.hpp"
#include "front/cli/json_output.hpp"
#include "json/explorer.hpp"

namespace lasker::cli {
namespace {

class Explore final : public Command {
    using Index = explorer::Index;
    using IndexState = explorer::IndexState;

    CommandText text() const override {
        return {"explore", "Show the moves that your game files have in a position, their scores and the games",
                "lasker explore games.pdn --moves \"32-28 18-23\" --black Sijbrands"};
    }

    Parameters parameters() override {
        return {
            {"FILE", &files_, "Game files, which are indexed if they are new or have changed. Default: all so far"},
            {"--player", &query_.player, "Only this player's games, with either colour"},
            {"--white", &query_.white, "Only games in which this player had White"},
            {"--black", &query_.black, "Only games in which this player had Black"},
            {"--games", &most_games_, "How many of the latest games to list. Default: 10", {{0, 100'000}}},
            {"--out", &out_, "Write all the games that count to this game file"},
            {"--list", &lists_, "List the files, and look nothing up"},
            {"--remove", &removes_, "Take the files out of the explorer. They stay on the disk"},
            index_.parameter(),
        };
    }

    int run(const CommonOptions& common) override {
        if (removes_ && files_.empty()) throw InputError("--remove needs the files to take out");
        if (out_ == "-" && common.json) throw InputError("--out - and --json both need standard output");
        if (!out_.empty() && (lists_ || removes_)) throw InputError("--out cannot go with --list or --remove");
        // A slip in the options should show before a long indexing.
        auto state = common.spec() == GameSpec{} ? nullptr : common.open();
        const auto out = out_.empty() ? nullptr : std::make_unique<WholeFile>(out_);
        catch_interrupts();

        const explorer::Collection collection(index_.directory());
        if (removes_) return remove_files(collection, common.json);
        const std::vector<Index> indexes =
            files_.empty() ? all_files(collection, common) : named_files(collection, common);
        if (lists_) {
            print_files(indexes, common.json);
            return status_;
        }
        if (indexes.empty() && status_ != 0) return status_;
        if (indexes.empty()) throw InputError("the explorer has no games yet; name a game file");

        if (!state) state = open_likeliest(indexes, common.position, common.moves, query_);
        query_.most_games = std::size_t(most_games_);
        const auto write = [&](std::string_view game) {
            common.stop().throw_if_requested();
            out->write(game);
        };
        const auto findings = out ? look_up(indexes, *state, query_, write) : look_up(indexes, *state, query_);
        // Finding nothing replaces nothing.
        if (out && findings.tally.games > 0) out->commit();
        if (common.json)
            print_json(explored_json(*state, findings, indexes, Paths::shown));
        else if (out_ != "-")
            print_findings(*state, findings, indexes);
        return status_;
    }

    void complain(const InputError& error) {
        fmt::print(stderr, "lasker: {}\n", error.what());
        status_ = 2;
    }

    static void warn(const std::string& warning) { fmt::print(stderr, "lasker: warning: {}\n", warning); }

    // Nothing if the file cannot be read.
    std::optional<Index> add(const explorer::Collection& collection, const std::string& file, ReadOptions reading,
                             const CommonOptions& common) {
        reading.warn = [&](const std::string& warning) { warn(printable(file) + ": " + warning); };
        try {
            return collection.add_file(
                file, {std::move(reading), common.job(), [this](const InputError& error) { complain(error); }});
        } catch (const InputError& error) {
            complain(error);
            return std::nullopt;
        }
    }

    std::vector<Index> named_files(const explorer::Collection& collection, const CommonOptions& common) {
        std::vector<Index> indexes;
        for (const std::string& file : files_) {
            auto index = add(collection, file, {.spec = common.spec(), .encoding = common.encoding}, common);
            if (index && (index->temporary || std::ranges::count(indexes, index->file, &Index::file) == 0))
                indexes.push_back(std::move(*index));
        }
        tell_of_files_left_out(indexes);
        return indexes;
    }

    std::vector<Index> all_files(const explorer::Collection& collection, const CommonOptions& common) {
        std::vector<Index> indexes = collection.indexes();
        for (Index& index : indexes) {
            if (!index.source.path.empty()) require_not_an_output(index.source.path);
            if (index.state == IndexState::changed && !lists_)
                index = add(collection, index.source.path, {}, common).value_or(index);
        }
        tell_of_files_left_out(indexes);
        return indexes;
    }

    void tell_of_files_left_out(std::span<const Index> indexes) const {
        for (const Index& index : indexes)
            if (index.state != IndexState::current && !lists_)
                warn(fmt::format("{} is left out, since it is {}", place_of(index), name_of(index.state)));
    }

    static std::string place_of(const Index& index) {
        return printable(index.source.path.empty() ? index.source.name : index.source.path);
    }

    int remove_files(const explorer::Collection& collection, bool as_json) const {
        std::set<std::string> ids;
        for (const std::string& file : files_) ids.insert(collection.find(file));
        for (const std::string& id : ids) collection.remove(id);
        if (!as_json) fmt::print("Removed: {}. What is left:\n", printable(join(files_, ", ")));
        print_files(collection.indexes(), as_json);
        return 0;
    }

    static void print_files(std::span<const Index> indexes, bool as_json) {
        if (as_json) return print_json({{"files", indexes_json(indexes, Paths::shown)}});
        if (indexes.empty()) fmt::print("The explorer has no files.\n");
        for (const Index& index : indexes) {
            std::vector<std::string> remarks;
            remarks.reserve(index.games.size() + 2);
            for (const auto& [game, count] : index.games) remarks.push_back(with_commas(count) + " " + printable(game));
            if (index.bad_games > 0) remarks.push_back(with_commas(index.bad_games) + " that cannot be read");
            if (index.state != IndexState::current) remarks.emplace_back(name_of(index.state));
            fmt::print("{}: {}\n", place_of(index), join(remarks, ", "));
        }
    }

    void print_findings(const GameState& state, const explorer::Findings& findings,
                        std::span<const Index> indexes) const {
        const std::string game = state.info().spec.text();
        u64 known = 0;
        for (const Index& index : indexes)
            if (index.state == IndexState::current && index.games.contains(game)) known += index.games.at(game);
        fmt::print("{}: {} of {} games, {} to move\n", game, with_commas(findings.tally.games), with_commas(known),
                   title_of(state.turn()));
        print_players(findings.players);
        if (findings.tally.games == 0) return;

        constexpr std::string_view columns = "{:<12} {:>9} {:>9} {:>9} {:>9} {:>6}\n";
        const auto print_row = [&](std::string_view name, const explorer::Tally& tally) {
            fmt::print(columns, name, with_commas(tally.games), with_commas(tally.wins), with_commas(tally.draws),
                       with_commas(tally.losses), tally.score() ? fmt::format("{:.0f}%", 100 * *tally.score()) : "-");
        };
        fmt::print(columns, "move", "games", "wins", "draws", "losses", "score");
        for (const auto& [move, tally] : findings.moves) print_row(state.write_move(move), tally);
        print_row("all", findings.tally);
        if (!findings.latest.empty()) fmt::print("\n");
        for (const explorer::ListedGame& listed : findings.latest) print_game(state, listed);
    }

    void print_players(std::vector<std::string> names) const {
        constexpr std::size_t most_names = 8;
        if ((query_.player + query_.white + query_.black).empty()) return;
        const std::string more =
            names.size() > most_names ? fmt::format(" and {} more", names.size() - most_names) : "";
        if (!more.empty()) names.resize(most_names);
        fmt::print("Names that fit: {}{}\n", names.empty() ? "none" : printable(join(names, "; ")), more);
    }

    static void print_game(const GameState& state, const explorer::ListedGame& game) {
        const auto or_unknown = [](const std::string& name) { return name.empty() ? "?" : name; };
        std::vector<std::string> words{or_unknown(game.white) + " - " + or_unknown(game.black), game.event, game.date};
        std::erase(words, "");
        fmt::print("{:<12} {:<7} {} ({}, game {})\n", game.move ? state.write_move(*game.move) : "(end)",
                   outcome_text(game.outcome, state), printable(join(words, ", ")), printable(game.index->source.name),
                   game.number);
    }

    std::vector<std::string> files_;
    explorer::Query query_;
    int most_games_ = 10;
    std::string out_;
    bool lists_ = false;
    bool removes_ = false;
    ExplorerOption index_;
    int status_ = 0;
};

const Registration<Explore> explore_registration;

}  // namespace
}  // namespace lasker::cli
