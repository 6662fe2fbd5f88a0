#include "match/hub_line.hpp"

#include <algorithm>

#include "base/text.hpp"

namespace lasker::match {
namespace {

// Removes and returns what comes before the first of these letters.
std::string_view take_until(std::string_view& text, std::string_view letters) {
    const std::string_view taken = text.substr(0, text.find_first_of(letters));
    text.remove_prefix(taken.size());
    return taken;
}

bool take_letter(std::string_view& text, char letter) {
    text = trim(text);
    if (!text.starts_with(letter)) return false;
    text.remove_prefix(1);
    return true;
}

}  // namespace

std::string_view HubLine::value(std::string_view name) const {
    const auto found = arguments.find(name);
    return found == arguments.end() ? std::string_view() : found->second;
}

HubLine read_hub_line(std::string_view text) {
    text = trim(text);
    HubLine line{std::string(take_until(text, " \t"))};
    for (text = trim(text); !text.empty(); text = trim(text)) {
        std::string& value = line.arguments[std::string(take_until(text, " \t="))];
        if (!take_letter(text, '=')) continue;
        const bool quoted = take_letter(text, '"');
        value = take_until(text, quoted ? "\"" : " \t");
        if (quoted) take_letter(text, '"');
    }
    return line;
}

std::string hub_value(std::string_view value) {
    std::string text = printable(value);
    std::ranges::replace(text, '"', '\'');
    return text.empty() || text.find_first_of(" =") != std::string::npos ? '"' + text + '"' : text;
}

std::string_view hub_variant_of(std::string_view game) {
    if (game == "frysk") return "frisian";  // only the start differs
    const auto found = std::ranges::find(scan_variants, game, &HubVariant::game);
    return found == scan_variants.end() ? "" : found->name;
}

}  // namespace lasker::match
