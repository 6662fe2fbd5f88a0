#include "search/tuning.hpp"

#include <fmt/format.h>

#include <map>
#include <ranges>

#include "base/error.hpp"
#include "base/text.hpp"

namespace lasker {

void Tuning::set(std::string_view assignment) {
    static const std::map<std::string_view, int Tuning::*> numbers{
        {"forced_cost", &Tuning::forced_cost},
        {"static_margin", &Tuning::static_margin},
        {"static_plies", &Tuning::static_plies},
        {"probe_margin", &Tuning::probe_margin},
        {"futility_margin", &Tuning::futility_margin},
        {"reduction", &Tuning::reduction},
        {"reduced_depth", &Tuning::reduced_depth},
        {"cut_reduction", &Tuning::cut_reduction},
        {"principal_relief", &Tuning::principal_relief},
        {"trend_reduction", &Tuning::trend_reduction},
        {"deficit_margin", &Tuning::deficit_margin},
        {"singular_margin", &Tuning::singular_margin},
        {"late_moves", &Tuning::late_moves},
        {"quiescence_margin", &Tuning::quiescence_margin},
        {"quiescence_moves", &Tuning::quiescence_moves},
        {"window", &Tuning::window},
    };
    constexpr int largest = 2000;
    const auto parts = split(assignment, '=');
    const auto number = numbers.find(parts.front());
    const auto value = parse_number<u16>(parts.back());
    if (parts.size() != 2 || number == numbers.end() || !value || *value > largest)
        throw InputError("{} is not NAME=VALUE with a value from 0 to {} and one of the names {}", excerpt(assignment),
                         largest, fmt::join(std::views::keys(numbers), ", "));
    this->*number->second = *value;
}

}  // namespace lasker
