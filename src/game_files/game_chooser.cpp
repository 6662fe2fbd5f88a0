#include "game_files/game_chooser.hpp"

#include <algorithm>
#include <array>
#include <cctype>

#include "base/text.hpp"
#include "game_files/piece_letters.hpp"
#include "games/draughts/game_type.hpp"
#include "games/draughts/position_text.hpp"
#include "games/open.hpp"

namespace lasker {
namespace {

void check_format(std::string_view version) {
    if (!version.empty() && parse_number<int>(version) != record_format)
        throw InputError("the game is saved in format {}, and this release reads format {}", excerpt(version),
                         record_format);
}

std::string_view type_number(std::string_view game_type) { return trim(split(game_type, ',').front()); }

GameSpec spec_of_type_tag(std::string_view game_type) {
    return type_number(game_type) == "0" ? GameSpec{"chess"} : draughts::spec_of_game_type(game_type);
}

bool type_tag_fits(std::string_view game_type, const GameState& game) {
    std::string written = lower_case(game_type);
    std::erase(written, ' ');
    // A tag that is read as another variant's number, such as 28, cannot begin like this one's.
    const std::string own = lower_case(game.info().game_type);
    if (type_number(own) == type_number(written) && !own.starts_with(written)) return false;
    try {
        return open_game(spec_of_type_tag(game_type))->info().game_type == game.info().game_type;
    } catch (const InputError&) {
        return false;
    }
}

// The name is empty for the values with which servers mean their ordinary game.
GameSpec spec_of_variant_tag(std::string_view variant) {
    static constexpr auto other_names =
        std::to_array<std::pair<std::string_view, std::string_view>>({{"", ""},
                                                                      {"?", ""},
                                                                      {"standard", ""},
                                                                      {"normal", ""},
                                                                      {"from position", ""},
                                                                      {"fromposition", ""},
                                                                      {"american", "english"},
                                                                      {"anglo american", "english"},
                                                                      {"checkers", "english"},
                                                                      {"american pool", "pool"},
                                                                      {"jamaican", "pool"},
                                                                      {"portuguese", "spanish"},
                                                                      {"frysk!", "frysk"},
                                                                      {"antidraughts", "losing"},
                                                                      {"giveaway", "losing"},
                                                                      {"spantsiretti", "spantsireti"},
                                                                      {"lasca", "laska"}});
    const std::string lowered = lower_case(variant);
    std::string_view name = trim(split(lowered, '/').front());  // "American/English"
    for (const std::string_view suffix : {" draughts", " checkers"})
        if (name.ends_with(suffix)) name.remove_suffix(suffix.size());
    for (const auto& [other, own] : other_names)
        if (other == name) return read_spec(own);
    if (const auto names = game_names(); std::ranges::find(names, name) == names.end())
        throw InputError("the variant {} is not one of Lasker's games", excerpt(variant));
    return {std::string(name)};
}

// No first move of chess is a first move of another game.
bool opens_chess_game(std::string_view move) {
    if (move.empty() || std::isdigit(u8(move[0]))) return false;
    static const auto start = open_game({"chess"});
    return std::ranges::any_of(chess::all_languages, [&](chess::Language language) {
        try {
            start->read_move(in_english(move, language));
            return true;
        } catch (const InputError&) {
            return false;
        }
    });
}

bool has_numbered_squares(std::string_view move) { return !move.empty() && move[0] >= '1' && move[0] <= '9'; }

}  // namespace

GameChooser::GameChooser(ReadOptions options, std::string_view extension)
    : options_(std::move(options)),
      in_chess_file_(lower_case(extension) == ".pgn" || lower_case(extension) == ".epd") {}

GameClues GameChooser::clues(GameRecord& record, const Token& first_of_body) const {
    GameClues clues = GameClues::take(record, first_of_body);
    if (clues.position.empty()) clues.position = trim(options_.position);
    return clues;
}

std::optional<GameSpec> GameChooser::named_game(const GameClues& clues, ReadWarnings& warnings) {
    check_format(clues.format);
    const auto tags = [](const GameClues& some) { return std::tie(some.game, some.game_type, some.variant); };
    if (!last_clues_ || tags(*last_clues_) != tags(clues)) {
        last_spec_ = spec_of_tags(clues, warnings);
        last_clues_ = clues;
    }
    if (!last_spec_.name.empty()) return last_spec_;

    if (draughts::looks_like_position(clues.position)) return std::nullopt;
    if (in_chess_file_ && !has_numbered_squares(clues.first_move)) return with_given_rules({"chess"});
    if (!clues.position.empty()) return last_spec_;  // open_game() tells it from the position
    if (opens_chess_game(clues.first_move)) return with_given_rules({"chess"});
    return std::nullopt;
}

GameSpec GameChooser::spec_of_tags(const GameClues& clues, ReadWarnings& warnings) const {
    if (!clues.game.empty()) return overridden(read_spec(clues.game), warnings);
    if (!options_.spec.name.empty()) {
        if (!clues.game_type.empty() && !type_tag_fits(clues.game_type, *open_game(options_.spec)))
            warnings.add(fmt::format("{}{} overrides GameType {}", warnings.advice("--game "), options_.spec.name,
                                     excerpt(clues.game_type)));
        return options_.spec;
    }
    if (clues.game_type.empty() || clues.game_type == "?") return with_given_rules(spec_of_variant_tag(clues.variant));
    try {
        return with_given_rules(spec_of_type_tag(clues.game_type));
    } catch (const InputError& error) {
        throw InputError("{}{}", error.what(), warnings.advice("; if the tag is wrong, give --game"));
    }
}

GameSpec GameChooser::with_given_rules(GameSpec spec) const {
    if (!options_.spec.board.empty()) spec.board = options_.spec.board;
    for (const auto& [rule, value] : options_.spec.rules) spec.rules[rule] = value;
    return spec;
}

std::optional<GameSpec> GameChooser::plain_game_type(const GameClues& clues) const {
    if (!clues.game.empty() || !options_.spec.name.empty() || clues.game_type.find(',') == std::string::npos)
        return std::nullopt;
    const GameSpec plain = with_given_rules(spec_of_type_tag(type_number(clues.game_type)));
    return plain == last_spec_ ? std::nullopt : std::optional(plain);
}

GameSpec GameChooser::overridden(GameSpec saved, ReadWarnings& warnings) const {
    const GameSpec& given = options_.spec;
    if (given == GameSpec{}) return saved;
    const bool same_name = given.name.empty() || given.name == saved.name;
    GameSpec spec = open_game(same_name ? with_given_rules(saved) : given)->info().spec;
    if (spec != saved)
        warnings.add(fmt::format("the game was saved as {}, and is read as '{}'", excerpt(saved.text()), spec.text()));
    return spec;
}

}  // namespace lasker
