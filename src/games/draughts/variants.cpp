#include "games/draughts/variants.hpp"

#include <algorithm>
#include <array>

#include "base/error.hpp"
#include "base/text.hpp"

namespace lasker::draughts {
namespace {

constexpr Settings on_board(Settings settings, BoardSize board, int ranks_of_men) {
    settings.board = board;
    settings.ranks_of_men = ranks_of_men;
    return settings;
}

constexpr Settings russian_rules{.board = {8, 8},
                                 .ranks_of_men = 3,
                                 .precedence = Precedence::none,
                                 .crowning = Crowning::in_passing,
                                 .draws = Draws::russian};

constexpr Settings frisian_rules{
    .orthogonal_captures = true, .precedence = Precedence::frisian, .longest_king_streak = 3, .draws = Draws::frisian};

// The rules are those recorded by Rein Halbersma's DCTL, which cites the federations' rule books; the numbers,
// square names and capture signs are those of PDN 3.0.
constexpr std::array all_variants{
    Variant{.name = "international", .game_type = 20},
    Variant{.name = "english",
            .game_type = 21,
            .settings = {.board = {8, 8},
                         .ranks_of_men = 3,
                         .first = Side::black,
                         .men_capture_back = false,
                         .king = King::short_range,
                         .landing = Landing::next,
                         .precedence = Precedence::none,
                         .crowning = Crowning::stop,
                         .draws = Draws::english},
            .winning_scale = 136},
    Variant{.name = "russian",
            .game_type = 25,
            .naming = Naming::algebraic,
            .capture_sign = ':',
            .settings = russian_rules,
            .winning_scale = 50},
    Variant{.name = "brazilian",
            .game_type = 26,
            .naming = Naming::algebraic,
            .settings = {.board = {8, 8}, .ranks_of_men = 3, .draws = Draws::russian},
            .winning_scale = 56},
    Variant{.name = "pool",
            .game_type = 23,
            .settings = {.board = {8, 8},
                         .ranks_of_men = 3,
                         .first = Side::black,
                         .precedence = Precedence::none,
                         .draws = Draws::pool}},
    Variant{.name = "italian",
            .game_type = 22,
            .settings = {.board = {8, 8, true},
                         .ranks_of_men = 3,
                         .men_capture_back = false,
                         .king = King::short_range,
                         .landing = Landing::next,
                         .precedence = Precedence::italian,
                         .crowning = Crowning::stop,
                         .draws = Draws::english}},
    Variant{.name = "spanish",
            .game_type = 24,
            .naming = Naming::reversed_numbers,
            .settings = {.board = {8, 8, true},
                         .ranks_of_men = 3,
                         .men_capture_back = false,
                         .precedence = Precedence::spanish,
                         .crowning = Crowning::stop,
                         .draws = Draws::repetition_only}},
    Variant{.name = "czech",
            .game_type = 29,
            .naming = Naming::algebraic,
            .settings = {.board = {8, 8},
                         .ranks_of_men = 3,
                         .men_capture_back = false,
                         .precedence = Precedence::czech,
                         .crowning = Crowning::stop,
                         .draws = Draws::repetition_only}},
    Variant{.name = "thai",
            .game_type = 31,
            .naming = Naming::reversed_numbers,
            .capture_sign = '-',
            .settings = {.board = {8, 8},
                         .ranks_of_men = 2,
                         .first = Side::black,
                         .men_capture_back = false,
                         .landing = Landing::next,
                         .precedence = Precedence::none,
                         .crowning = Crowning::stop,
                         .removal = Removal::at_once,
                         .draws = Draws::repetition_only}},
    Variant{.name = "frisian", .game_type = 40, .settings = frisian_rules, .winning_scale = 123},
    Variant{.name = "killer", .settings = {.landing = Landing::killer}},
    Variant{.name = "canadian", .game_type = 27, .settings = on_board({}, {12, 12}, 5)},
    Variant{.name = "spantsireti",
            .game_type = 41,
            .naming = Naming::algebraic,
            .capture_sign = ':',
            .settings = on_board(russian_rules, {10, 8}, 3)},
    Variant{.name = "ktar-11", .settings = on_board({}, {10, 11, true}, 4)},
    Variant{.name = "ktar-12", .settings = on_board({}, {10, 12, true}, 5)},
    Variant{.name = "turkish",
            .game_type = 30,
            .naming = Naming::algebraic,
            .settings = {.board = {8, 8},
                         .ranks_of_men = 2,
                         .men_capture_back = false,
                         .straight = true,
                         .removal = Removal::at_once,
                         .draws = Draws::turkish}},
    // These three have lidraughts' rules and numbers.
    Variant{.name = "losing",
            .game_type = 98,
            .settings = {.goal = Goal::losing, .draws = Draws::repetition_only},
            .winning_scale = 818},
    Variant{.name = "breakthrough",
            .game_type = 96,
            .settings = {.goal = Goal::breakthrough, .draws = Draws::repetition_only}},
    Variant{.name = "frysk", .game_type = 97, .settings = on_board(frisian_rules, {10, 10}, 1), .winning_scale = 123},
};

const Variant* find_variant(std::string_view name) {
    const auto found = std::ranges::find(all_variants, name, &Variant::name);
    return found == all_variants.end() ? nullptr : &*found;
}

std::string variant_names() {
    std::vector<std::string> names;
    names.reserve(all_variants.size());
    for (const Variant& variant : all_variants) names.emplace_back(variant.name);
    return join(names, ", ");
}

// Two empty ranks part the armies, or three on an odd board. A variant that leaves more keeps its smaller army.
int usual_ranks_of_men(const Settings& own, BoardSize board) {
    const auto filled = [](BoardSize size) { return (size.ranks - 2) / 2; };
    return own.ranks_of_men < filled(own.board) ? std::min(own.ranks_of_men, filled(board)) : filled(board);
}

void set_board(ChosenVariant& chosen, std::string_view text) {
    const BoardSize board = read_board_size(text);
    if (std::min(board.files, board.ranks) < 4)
        throw InputError("the board {} is too small: draughts needs at least 4x4", board.text());
    if (board.inverted && chosen.settings.straight)
        throw InputError("the board cannot be {}: {} is played on every square", board.text(), chosen.name);
    if (board == chosen.settings.board) return;
    chosen.settings = on_board(chosen.settings, board, usual_ranks_of_men(chosen.settings, board));
    chosen.spec.board = board.text();
    if (chosen.naming == Naming::algebraic && board.files > most_lettered_files) chosen.naming = Naming::numbers;
}

int read_ranks_of_men(std::string_view value, const Settings& settings) {
    const BoardSize board = settings.board;
    const int most = (board.ranks - 1 - int(settings.straight)) / 2;
    const auto ranks = parse_number<int>(value);
    if (!ranks || *ranks < 1 || *ranks > most)
        throw InputError("the rule ranks cannot be {}: on the board {} each side fills from 1 to {} ranks",
                         excerpt(value), board.text(), most);
    return *ranks;
}

Draws read_draws(std::string_view value) {
    if (value == "none") return Draws::none;
    if (const Variant* const variant = find_variant(value)) return variant->settings.draws;
    throw InputError("the rule draws cannot be {}; it is one of: none, {}", excerpt(value), variant_names());
}

// Variants that share their draw rules go by the first one's name, so that equal games have equal specs.
std::string_view name_of_draws(Draws draws) {
    for (const Variant& variant : all_variants)
        if (variant.settings.draws == draws) return variant.name;
    return "none";
}

void set_rule(ChosenVariant& chosen, const std::string& rule, const std::string& value) {
    Settings& settings = chosen.settings;
    const auto set = [&]<class Value>(Value& setting, Value wanted, std::string_view text) {
        if (setting != wanted) chosen.spec.rules[rule] = text;
        setting = wanted;
    };
    const auto choose = [&]<class Value>(Value& setting, std::initializer_list<std::string_view> choices) {
        set(setting, Value(choose_rule_value(rule, value, choices)), value);
    };
    if (rule == "duplicates") {
        choose(settings.duplicates, {"merge", "keep"});
    } else if (rule == "men-capture-back") {
        choose(settings.men_capture_back, {"no", "yes"});
    } else if (rule == "king") {
        choose(settings.king, {"short", "flying"});
    } else if (rule == "landing") {
        choose(settings.landing, {"free", "next", "killer"});
    } else if (rule == "precedence") {
        choose(settings.precedence, {"none", "most", "italian", "spanish", "czech", "frisian"});
    } else if (rule == "crowning") {
        choose(settings.crowning, {"end", "stop", "continue"});
    } else if (rule == "removal") {
        choose(settings.removal, {"end", "at-once"});
    } else if (rule == "goal") {
        choose(settings.goal, {"usual", "losing", "breakthrough"});
    } else if (rule == "first") {
        choose(settings.first, {"white", "black"});
    } else if (rule == "ranks") {
        const int ranks = read_ranks_of_men(value, settings);
        set(settings.ranks_of_men, ranks, std::to_string(ranks));
    } else if (rule == "draws") {
        const Draws draws = read_draws(value);
        set(settings.draws, draws, name_of_draws(draws));
    } else {
        throw InputError(
            "draughts has no rule {}; its rules are duplicates, men-capture-back, king, landing, precedence, "
            "crowning, removal, goal, ranks, first and draws",
            excerpt(rule));
    }
}

}  // namespace

std::span<const Variant> variants() { return all_variants; }

ChosenVariant choose_variant(const GameSpec& spec) {
    const Variant* const variant = find_variant(spec.name);
    if (!variant)
        throw InputError("there is no draughts variant {}; the variants are: {}", excerpt(spec.name), variant_names());
    ChosenVariant chosen{*variant, {.name = spec.name}};
    if (!spec.board.empty()) set_board(chosen, spec.board);
    for (const auto& [rule, value] : spec.rules) set_rule(chosen, rule, value);

    if (chosen.settings.king == King::short_range) {
        if (spec.rules.contains("landing") && chosen.settings.landing != Landing::next)
            throw InputError(
                "the rules landing={} and king=short contradict each other: only a flying king can land "
                "beyond the next square",
                spec.rules.at("landing"));
        chosen.settings.landing = Landing::next;
        chosen.spec.rules.erase("landing");
    }
    return chosen;
}

}  // namespace lasker::draughts
