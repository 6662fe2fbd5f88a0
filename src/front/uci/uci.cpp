#include "front/uci/uci.hpp"

#include <array>
#include <cmath>

#include "front/protocol/options.hpp"
#include "front/uci/go.hpp"
#include "games/chess/fen.hpp"

namespace lasker::protocol {
namespace {

using match::Words;
using match::words_between;

constexpr std::string_view uci_empty_text = "<empty>";

std::string uci_option_line(const Option& option) {
    const std::string head = fmt::format("option name {} type ", option.uci_name);
    switch (option.type) {
        case Option::Type::number:
            return head + fmt::format("spin default {} min {} max {}", option.value, option.least, option.most);
        case Option::Type::flag: return head + "check default " + option.value;
        case Option::Type::text:
            return head + fmt::format("string default {}", option.value.empty() ? uci_empty_text : option.value);
        case Option::Type::choice:
            return head + fmt::format("combo default {} var {}", option.value,
                                      join({option.choices.begin(), option.choices.end()}, " var "));
        case Option::Type::button: break;
    }
    return head + "button";
}

// UCI counts a mate in moves.
std::string uci_score(int score) {
    if (!is_decisive(score)) return fmt::format("cp {}", centipawns(score));
    return fmt::format("mate {}", is_win(score) ? (plies_to_end(score) + 1) / 2 : -(plies_to_end(score) / 2));
}

void say_uci_progress(const GameState& state, const SearchReport& report) {
    if (report.lines.empty()) {
        const auto end = state.end();
        return say(fmt::format("info depth 0 score {}", end && end->result == Result::loss ? "mate 0" : "cp 0"));
    }
    std::vector<std::string> lines;
    lines.reserve(report.lines.size());
    for (const SearchLine& line : report.lines)
        lines.push_back(
            fmt::format("info depth {} seldepth {} multipv {} score {} nodes {} nps {} hashfull {} time {} pv {}",
                        report.depth, report.deepest_ply, lines.size() + 1, uci_score(line.score), report.nodes,
                        u64(double(report.nodes) / std::max(report.seconds, 1e-6)), report.table_per_mille,
                        std::llround(report.seconds * 1000), join(state.write_line(line.moves, Style::protocol))));
    say(join(lines, "\n"));
}

void say_uci_answer(const std::vector<std::string>& moves) {
    if (moves.empty()) return say("bestmove 0000");
    say("bestmove " + moves[0] + (moves.size() > 1 ? " ponder " + moves[1] : ""));
}

void say_uci_notice(std::string_view message) { say("info string " + printable(message)); }
void say_uci_error(std::string_view message) { say("info string error: " + printable(message)); }

class UciDialogue final : public Dialogue {
public:
    explicit UciDialogue(Session& session) : session_(session) {}

    bool hear(std::string_view line) override {
        const auto words = split_words(line);
        // The protocol asks that unknown words before a command be passed over.
        for (Words rest = words; !rest.empty(); rest = rest.subspan(1)) {
            const std::string command = lower_case(rest[0]);
            if (command == "quit") return false;
            if (obey(command, rest.subspan(1))) return true;
        }
        throw InputError("there is no command {}", excerpt(words[0]));
    }

    void complain(std::string_view message) const override { say_uci_error(message); }

private:
    // Returns whether there is such a command.
    bool obey(std::string_view command, Words words) {
        if (command == "uci")
            introduce();
        else if (command == "isready")
            say("readyok");
        else if (command == "setoption")
            change_option(words);
        else if (command == "ucinewgame")
            session_.forget();
        else if (command == "position")
            change_position(words);
        else if (command == "go")
            go(words);
        else if (command == "stop")
            session_.search().stop();
        else if (command == "ponderhit")
            session_.search().ponder_hit();
        else
            return command == "debug" || command == "register";
        return true;
    }

    void introduce() {
        std::string lines = "id name Lasker " LASKER_VERSION "\nid author the Lasker project\n";
        for (const Option& option : options_of(session_))
            if (!option.uci_name.empty()) lines += uci_option_line(option) + '\n';
        say(lines + "uciok");
    }

    void change_option(Words words) {
        const std::string name = words_between(words, "name", "value");
        const std::string value = words_between(words, "value");
        if (name.empty()) throw InputError("an option is set with: setoption name NAME value VALUE");
        if (!set_option(options_of(session_), name, value == uci_empty_text ? "" : value))
            throw InputError("there is no option {}", excerpt(name));
    }

    void change_position(Words words) {
        session_.drop_position();
        const std::string position = words_between(words, "fen", "moves");
        const bool from_start = !words.empty() && words[0] == "startpos" && (words.size() == 1 || words[1] == "moves");
        if (!from_start && (position.empty() || words[0] != "fen"))
            throw InputError(
                "a position is set with: position startpos [moves ...], or position fen POSITION [moves ...]");
        session_.set_position(from_start ? "" : chess::without_impossible_rights(position),
                              words_between(words, "moves"));
    }

    void go(Words words) {
        constexpr std::size_t most_complaints = 10;
        GoCommand command = read_go(words, session_);
        command.complaints.resize(std::min(command.complaints.size(), most_complaints));
        for (const std::string& complaint : command.complaints) complain(complaint);
        session_.start_search(command.order, {say_uci_progress, say_uci_answer, say_uci_error, say_uci_notice});
    }

    Session& session_;
};

}  // namespace

std::unique_ptr<Dialogue> uci_dialogue(Session& session) { return std::make_unique<UciDialogue>(session); }

}  // namespace lasker::protocol
