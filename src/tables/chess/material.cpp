#include "tables/chess/material.hpp"

#include <algorithm>
#include <set>

#include "base/error.hpp"
#include "base/text.hpp"

namespace lasker::chess {
namespace {

int bishops_of(const Material& material, Side side) {
    return material.count(side, Type::light_bishop) + material.count(side, Type::dark_bishop);
}

Material with_dark_bishops(Material material, Side side, int dark) {
    const int more = dark - material.count(side, Type::dark_bishop);
    return material.with(side, Type::dark_bishop, more).with(side, Type::light_bishop, -more);
}

Material with_colours(const Material& material, std::string_view digits, std::string_view text) {
    if (digits.size() != 4 || digits.find_first_not_of("0123456789") != std::string_view::npos)
        throw InputError("in {}, four digits must follow the '_': White's light and dark bishops, then Black's",
                         excerpt(text));
    Material coloured = material;
    for (const Side side : {Side::white, Side::black}) {
        const int light = digits[2 * index_of(side)] - '0';
        const int dark = digits[2 * index_of(side) + 1] - '0';
        if (light + dark != bishops_of(material, side))
            throw InputError("in {}, the digits give {} {} bishops, but the letters {}", excerpt(text), title_of(side),
                             light + dark, bishops_of(material, side));
        coloured = with_dark_bishops(coloured, side, dark);
    }
    return coloured.canonical();
}

std::string without_spaces(std::string_view text) {
    std::string letters = lower_case(trim(text));
    std::erase(letters, ' ');
    return letters;
}

void add_endings(Material material, int men_left, std::size_t first_choice, std::vector<Material>& endings) {
    constexpr std::array types{Type::queen, Type::rook, Type::light_bishop, Type::knight, Type::pawn};
    if (men_left == 0 && !material.white_is_bare()) endings.push_back(material);
    for (std::size_t choice = first_choice; men_left > 0 && choice < 2 * types.size(); ++choice)
        add_endings(material.with(Side(choice / types.size()), types[choice % types.size()]), men_left - 1, choice,
                    endings);
}

}  // namespace

int Material::count(Side side) const {
    int men = 0;
    for (const Type type : all_types) men += count(side, type);
    return men;
}

std::string Material::side_name(Side side) const {
    std::string letters = "k";
    for (const Type type : all_types) letters.append(count(side, type), letter_of(kind_of(type), Side::black));
    return letters;
}

std::string Material::colour_suffix() const {
    if (bishops_of(*this, Side::white) + bishops_of(*this, Side::black) < 2) return {};
    return fmt::format("_{}{}{}{}", count(Side::white, Type::light_bishop), count(Side::white, Type::dark_bishop),
                       count(Side::black, Type::light_bishop), count(Side::black, Type::dark_bishop));
}

std::vector<Material> Material::colourings() const {
    std::set<Material, std::greater<>> found;
    for (int white = 0; white <= bishops_of(*this, Side::white); ++white)
        for (int black = 0; black <= bishops_of(*this, Side::black); ++black)
            found.insert(
                with_dark_bishops(with_dark_bishops(*this, Side::white, white), Side::black, black).canonical());
    return {found.begin(), found.end()};
}

std::vector<Material> Material::successors() const {
    std::set<Material> found;
    const auto add = [&](const Material& next) {
        if (!next.white_is_bare()) found.insert(next.canonical());
    };
    for (const Side side : {Side::white, Side::black})
        for (const Type type : all_types) {
            if (count(side, type)) add(without(side, type));
            if (type == Type::pawn || !count(side, Type::pawn)) continue;
            const Material promoted = without(side, Type::pawn).with(side, type);
            add(promoted);
            for (const Type victim : all_types)
                if (victim != Type::pawn && count(opponent(side), victim))
                    add(promoted.without(opponent(side), victim));
        }
    return {found.begin(), found.end()};
}

bool looks_like_chess_ending(std::string_view text) {
    const std::string name = without_spaces(text);
    const std::string letters = name.substr(0, name.find_first_of("_."));
    return letters.starts_with('k') && letters.find_first_of("qrbnsp") != std::string::npos &&
           letters.find_first_not_of("kqrbnspv-") == std::string::npos;
}

EndingName read_ending_name(std::string_view text) {
    const std::string name = without_spaces(text);
    const std::size_t underscore = name.find('_');
    std::string letters = name.substr(0, underscore);
    const std::size_t versus = letters.find_first_of("v-");
    if (versus != std::string::npos) letters.erase(versus, 1);
    const std::size_t black = letters.find('k', 1);
    if (!letters.starts_with('k') || std::ranges::count(letters, 'k') != 2 ||
        letters.find_first_not_of("kqrbnsp") != std::string::npos || (versus != std::string::npos && versus != black))
        throw InputError("{} is not a chess ending such as KRBvKR, krbkr or krbkbn_1001: each side has one king, first",
                         excerpt(text));
    if (letters.size() < 3 || letters.size() > most_table_men)
        throw InputError("{} has {} men, and tables have 3 to {}", excerpt(text), letters.size(), most_table_men);

    Material material;
    for (std::size_t place = 0; place < letters.size(); ++place)
        if (letters[place] != 'k')
            material = material.with(Side(place > black), type_of(kind_of_letter(letters[place]), 1));
    if (underscore == std::string::npos) return {material.colourings(), versus != std::string::npos};
    return {{with_colours(material, std::string_view(name).substr(underscore + 1), text)}, versus != std::string::npos};
}

std::vector<Material> endings_with(int men) {
    std::vector<Material> endings;
    add_endings({}, men - 2, 0, endings);
    return endings;
}

}  // namespace lasker::chess
