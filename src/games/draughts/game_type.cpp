#include "games/draughts/game_type.hpp"

#include <algorithm>

#include "base/error.hpp"
#include "base/text.hpp"

namespace lasker::draughts {
namespace {

// PDN says where the first square lies as the first player sees the board: 0 bottom left, 1 bottom right, 2 top left,
// 3 top right.
char first_corner(Naming naming, Side first) {
    const int for_white = naming == Naming::algebraic ? 0 : naming == Naming::reversed_numbers ? 1 : 2;
    return char('0' + (first == Side::white ? for_white : 3 - for_white));
}

struct TypeDetails {
    Side first;
    BoardSize board;
    bool numeric;
    char corner;
};

TypeDetails read_details(const std::vector<std::string_view>& fields, const Variant& variant, std::string_view value) {
    if (fields.size() == 5 || fields.size() == 6) {
        const auto files = parse_number<u16>(fields[2]);
        const auto ranks = parse_number<u16>(fields[3]);
        const std::string_view notation = fields[4];
        const std::string_view inverted = fields.size() == 6 ? fields[5] : variant.settings.board.inverted ? "1" : "0";
        if ((fields[1] == "w" || fields[1] == "b") && files && ranks && notation.size() == 2 &&
            notation.find_first_of("ans") == 0 && notation.find_first_of("0123") == 1 &&
            (inverted == "0" || inverted == "1"))
            return {fields[1] == "w" ? Side::white : Side::black,
                    {*files, *ranks, inverted == "1"},
                    notation[0] == 'n',
                    notation[1]};
    }
    throw InputError("a GameType is written like 20 or 20,W,10,10,N2,0, not {}", excerpt(value));
}

std::vector<std::string_view> fields_of(std::string_view lowered) {
    auto fields = split(lowered, ',');
    std::ranges::transform(fields, fields.begin(), trim);
    return fields;
}

constexpr int portuguese_type = 28;  // played by the Spanish rules
constexpr int spanish_type = 24;
constexpr int from_position_type = 99;  // lidraughts' own

}  // namespace

bool letters_from_blacks_side(std::string_view value) {
    const std::string lowered = lower_case(value);
    const auto fields = fields_of(lowered);
    return fields.size() >= 5 && fields[1] == "b" && (fields[4] == "a0" || fields[4] == "a1");
}

GameSpec spec_of_game_type(std::string_view value) {
    const std::string lowered = lower_case(value);
    const auto fields = fields_of(lowered);
    int number = parse_number<int>(fields[0]).value_or(0);
    if (number == from_position_type) number = variants().front().game_type;
    if (number == portuguese_type) number = spanish_type;
    const auto variant = std::ranges::find(variants(), number, &Variant::game_type);
    if (number == 0 || variant == variants().end())
        throw InputError("the GameType {} is not a draughts variant that Lasker plays", excerpt(value));

    GameSpec spec{.name = std::string(variant->name)};
    if (fields.size() == 1) return spec;
    TypeDetails details = read_details(fields, *variant, value);
    // Jamaica's board, with a1 at the bottom right, is the mirror image of the usual one, and has the same moves.
    if (!details.numeric && details.corner == '1' && details.board.files % 2 == 0 && !variant->settings.straight) {
        details.corner = '0';
        details.board.inverted = !details.board.inverted;
    }
    spec.board = details.board.text();

    const Naming numbering = variant->naming == Naming::algebraic ? Naming::numbers : variant->naming;
    const Naming naming = details.numeric ? numbering : Naming::algebraic;
    if (details.corner == first_corner(naming, details.first)) {
        spec.add_rule(fmt::format("first={}", name_of(details.first)));
    } else {
        // Otherwise the colour only renames the usual first player, or N1 and N2 are mixed up, as in PlayOK's files.
        const bool is_turned = letters_from_blacks_side(value) && details.board.files == 8 && details.board.ranks == 8;
        const bool usual = details.corner == first_corner(naming, variant->settings.first) || is_turned ||
                           (details.numeric && (details.corner == '1' || details.corner == '2'));
        if (!usual)
            throw InputError("the GameType {} names the squares from a corner that Lasker does not", excerpt(value));
    }
    return choose_variant(spec).spec;
}

std::string game_type_of(const Variant& variant) {
    if (variant.game_type == 0) return "";
    const Settings& settings = variant.settings;
    return fmt::format("{},{},{},{},{}{},{:d}", variant.game_type, title_of(settings.first)[0], settings.board.files,
                       settings.board.ranks, variant.naming == Naming::algebraic ? 'A' : 'N',
                       first_corner(variant.naming, settings.first), settings.board.inverted);
}

}  // namespace lasker::draughts
