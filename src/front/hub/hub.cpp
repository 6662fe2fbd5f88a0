#include "front/hub/hub.hpp"

#include <algorithm>
#include <functional>
#include <limits>

#include "front/hub/client_squares.hpp"
#include "front/protocol/options.hpp"
#include "games/open.hpp"
#include "match/hub_line.hpp"

namespace lasker::protocol {
namespace {

using match::hub_value;
using match::HubLine;

std::string hub_param_line(const Option& option) {
    const std::string head = fmt::format("param name={} value={} type=", option.hub_name, hub_value(option.value));
    if (option.type == Option::Type::number) return head + fmt::format("int min={} max={}", option.least, option.most);
    if (option.type == Option::Type::choice)
        return head + "enum values=" + hub_value(join({option.choices.begin(), option.choices.end()}));
    return head + (option.type == Option::Type::flag ? "bool" : "string");
}

// In men. Hub has no other way to show a win, so one in N plies is 100 - N / 100, and all else stays below those.
double hub_score(int score) {
    constexpr double most_men = 89;
    if (!is_decisive(score)) return std::clamp(score / 100.0, -most_men, most_men);
    return (is_win(score) ? 1 : -1) * (100 - plies_to_end(score) / 100.0);
}

void say_hub_notice(std::string_view message) { say("info message=" + hub_value(message)); }
void say_hub_error(std::string_view message) { say("error message=" + hub_value(message)); }

void say_hub_progress(const ClientSquares& squares, const GameState& state, const SearchReport& report) {
    if (report.lines.empty()) return say_hub_error("there is no legal move");
    const SearchLine& best = report.lines[0];
    say(fmt::format("info depth={} score={:.2f} nodes={} time={:.3f} nps={:.1f} pv=\"{}\"", report.depth,
                    hub_score(best.score), report.nodes, report.seconds,
                    double(report.nodes) / std::max(report.seconds, 1e-6) / 1e6,
                    squares.moves(join(state.write_line(best.moves, Style::protocol)))));
}

void say_hub_answer(const ClientSquares& squares, const std::vector<std::string>& moves) {
    if (moves.empty()) return say("done");
    say("done move=" + squares.moves(moves[0]) + (moves.size() > 1 ? " ponder=" + squares.moves(moves[1]) : ""));
}

// Beside Scan's names, the parameter `variant` takes those of pydraughts and lidraughts.
std::string game_of_variant(const std::string& variant) {
    static constexpr std::array other_names{
        match::HubVariant{"standard", "international"}, match::HubVariant{"antidraughts", "losing"},
        match::HubVariant{"frysk!", "frysk"}, match::HubVariant{"american", "english"}};
    for (const auto names : {std::span<const match::HubVariant>(match::scan_variants), {other_names}})
        for (const auto& [name, game] : names)
            if (name == variant) return std::string(game);
    return variant;
}

// What the `level` lines since the last position or search have asked for.
struct HubLevel {
    SearchRequest request;
    double increment = 0;
    int moves_to_go = 0;
    std::optional<double> time;
};

HubLevel with_level_line(HubLevel level, const HubLine& line) {
    constexpr double most_seconds = 1e9;
    if (line.has("infinite")) level = {};
    for (const auto& [name, text] : line.arguments) {
        if (name == "depth") level.request.depth = std::min(read_number(name, text, 1, 10'000), most_search_depth - 1);
        if (name == "nodes") level.request.nodes = read_number<u64>(name, text, 1, std::numeric_limits<u64>::max());
        if (name == "move-time") level.request.seconds = read_number(name, text, 0.0, most_seconds);
        if (name == "time") level.time = read_number(name, text, -most_seconds, most_seconds);
        if (name == "inc") level.increment = read_number(name, text, 0.0, most_seconds);
        if (name == "moves") level.moves_to_go = read_number(name, text, 0, 10'000);
    }
    return level;
}

class HubDialogue final : public Dialogue {
public:
    explicit HubDialogue(Session& session) : session_(session) {
        if (session.game_was_named()) return;
        GameSpec spec = session.spec();
        spec.name = "international";
        session.set_game(spec);
    }

    // The protocol asks that unknown commands and arguments be passed over in silence.
    bool hear(std::string_view text) override {
        const HubLine line = match::read_hub_line(text);
        const std::string command = lower_case(line.command);
        if (command == "hub") introduce();
        if (command == "set-param") change_parameter(line);
        if (command == "init") say("ready");
        if (command == "ping") say("pong");
        if (command == "new-game") begin_game();
        if (command == "pos") change_position(line);
        if (command == "level") level_ = with_level_line(level_, line);
        if (command == "go") go(line);
        if (command == "stop") session_.search().stop();
        if (command == "ponder-hit") session_.search().ponder_hit();
        return command != "quit";
    }

    void complain(std::string_view message) const override { say_hub_error(message); }

private:
    using Way = ClientSquares::Way;

    std::vector<Option> options() {
        std::vector<Option> all = options_of(session_);
        const std::string_view present = match::hub_variant_of(session_.spec().name);
        all.push_back({.hub_name = "variant",
                       .type = Option::Type::choice,
                       .value = std::string(present.empty() ? "normal" : present),
                       .set = [this](std::string_view text) { change_variant(lower_case(text)); }});
        for (const match::HubVariant& variant : match::scan_variants) all.back().choices.push_back(variant.name);
        for (const std::string_view name : {"russian", "brazilian", "english", "italian", "turkish"})
            all.back().choices.push_back(name);
        all.push_back({.hub_name = "squares",
                       .type = Option::Type::choice,
                       .value = !asked_way_              ? "auto"
                                : asked_way_ == Way::hub ? "hub"
                                                         : "pydraughts",
                       .set = [this](std::string_view text) { change_way(lower_case(text)); },
                       .choices = {"auto", "hub", "pydraughts"}});
        return all;
    }

    void change_variant(const std::string& variant) {
        const std::string game = session_.spec().name;
        // Some programs send "normal" whatever they play, so it undoes only what this parameter could have chosen.
        if (variant == "normal" && match::hub_variant_of(game).empty() && game != game_by_variant_) return;
        const std::string wanted = game_of_variant(variant);
        if (wanted == game || (wanted == "frisian" && game == "frysk")) return;
        session_.set_game({wanted});
        game_by_variant_ = wanted;
    }

    void change_way(const std::string& way) {
        if (way != "auto" && way != "hub" && way != "pydraughts")
            throw InputError("squares is auto, hub or pydraughts, not {}", excerpt(way));
        asked_way_ = way == "auto" ? std::nullopt : std::optional(way == "hub" ? Way::hub : Way::pydraughts);
    }

    void begin_game() {
        session_.forget();
        likely_way_ = Way::hub;
    }

    void introduce() {
        // pydraughts always greets, and never announces a new game.
        likely_way_ = Way::pydraughts;
        std::string lines = "id name=Lasker version=" LASKER_VERSION " author=\"the Lasker project\"\n";
        for (const Option& option : options())
            if (!option.hub_name.empty()) lines += hub_param_line(option) + '\n';
        say(lines + "wait");
    }

    void change_parameter(const HubLine& line) {
        if (!set_option(options(), line.value("name"), line.value("value")))
            throw InputError("there is no parameter {}", excerpt(line.value("name")));
    }

    void change_position(const HubLine& line) {
        session_.drop_position();
        if (line.has("pos") && line.value("pos").empty()) throw InputError("the position is empty");
        level_ = {};
        // Nor does pydraughts ever say `start`, or let Black begin.
        const bool may_be_pydraughts = line.has("pos") && !is_start_with_black(line.value("pos"));
        const Way way = asked_way_.value_or(may_be_pydraughts ? likely_way_ : Way::hub);
        try {
            read_position(line, way);
        } catch (const InputError&) {
            if (asked_way_ || !is_read_the_other_way(line, way)) throw;
        }
    }

    bool is_start_with_black(std::string_view position) const {
        return position.starts_with('B') && position == open_game(session_.spec())->position(Style::protocol);
    }

    void read_position(const HubLine& line, Way way) {
        const ClientSquares squares(session_.state(), way);
        session_.set_position(squares.position(line.value("pos")), squares.moves(line.value("moves")));
        way_in_use_ = way;
    }

    // Moves that are legal in only one way show which the client means.
    bool is_read_the_other_way(const HubLine& line, Way tried) {
        if (!ClientSquares(session_.state(), Way::pydraughts).differs_from_hub()) return false;
        try {
            read_position(line, tried == Way::hub ? Way::pydraughts : Way::hub);
        } catch (const InputError&) {
            return false;
        }
        likely_way_ = way_in_use_;
        return true;
    }

    void go(const HubLine& line) {
        const HubLevel level = std::exchange(level_, {});
        SearchOrder order{.request = level.request, .ponder = line.has("ponder")};
        order.request.to_play = !line.has("analyze");
        if (level.time)  // Hub adds the increment before the move
            order.request.clock = session_.usable({*level.time + level.increment, level.increment, level.moves_to_go});
        const ClientSquares squares(session_.state(), way_in_use_);
        session_.start_search(order, {std::bind_front(say_hub_progress, squares),
                                      std::bind_front(say_hub_answer, squares), say_hub_error, say_hub_notice});
    }

    Session& session_;
    HubLevel level_;
    std::string game_by_variant_;
    std::optional<Way> asked_way_;
    Way likely_way_ = Way::hub;
    Way way_in_use_ = Way::hub;
};

}  // namespace

std::unique_ptr<Dialogue> hub_dialogue(Session& session) { return std::make_unique<HubDialogue>(session); }

}  // namespace lasker::protocol
