#pragma once

#include <array>
#include <map>
#include <string>
#include <string_view>

namespace lasker::match {

// A line of the Hub protocol: a command, then arguments written name=value, name="a value" or as a bare name.
struct HubLine {
    std::string command;
    std::map<std::string, std::string, std::less<>> arguments;

    bool has(std::string_view name) const { return arguments.contains(name); }
    // Empty if there is none.
    std::string_view value(std::string_view name) const;
};

// Any text reads as something; a quotation that is not closed runs to the end.
HubLine read_hub_line(std::string_view text);
// A value as a line holds it. The protocol has no escapes, so a double quote becomes a single one.
std::string hub_value(std::string_view value);

// A value of Scan's parameter `variant`.
struct HubVariant {
    std::string_view name;
    std::string_view game;
};
inline constexpr std::array scan_variants{HubVariant{"normal", "international"}, HubVariant{"killer", "killer"},
                                          HubVariant{"bt", "breakthrough"}, HubVariant{"frisian", "frisian"},
                                          HubVariant{"losing", "losing"}};

// Empty if Scan has no name for the game.
std::string_view hub_variant_of(std::string_view game);

}  // namespace lasker::match
