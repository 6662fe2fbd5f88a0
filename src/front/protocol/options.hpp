#pragma once

#include <functional>
#include <string>
#include <string_view>
#include <vector>

#include "base/text.hpp"
#include "front/protocol/session.hpp"

namespace lasker::protocol {

// Something that the other side can set.
struct Option {
    enum class Type { number, flag, text, choice, button };

    std::string_view uci_name;  // each is empty if that protocol does not list the option
    std::string_view hub_name;
    Type type;
    std::string value;
    std::function<void(std::string_view)> set;  // throws InputError
    int least = 0;
    int most = 0;
    std::vector<std::string_view> choices;
};

// With their present values.
std::vector<Option> options_of(Session& session);
// Takes either name, in any case. Returns false if there is no such option.
bool set_option(const std::vector<Option>& options, std::string_view name, std::string_view value);

// Throws an InputError that names the subject.
template <class Number>
Number read_number(std::string_view subject, std::string_view text, Number least, Number most) {
    const auto number = parse_number<Number>(text);
    if (number && *number >= least && *number <= most) return *number;
    throw InputError("{} takes a number from {} to {}, not {}", subject, least, most, excerpt(text));
}

}  // namespace lasker::protocol
