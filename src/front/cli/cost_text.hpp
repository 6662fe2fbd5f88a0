#pragma once

#include <fmt/core.h>

#include <string>

namespace lasker::cli {

// A length of time in the unit that suits it.
inline std::string cost_text(double seconds) {
    constexpr double hour = 3600;
    constexpr double day = 24 * hour;
    constexpr double year = 365.25 * day;
    if (seconds < 2 * hour) return fmt::format("{:.1f} s", seconds);
    if (seconds < 2 * day) return fmt::format("{:.1f} hours", seconds / hour);
    return seconds < 2 * year ? fmt::format("{:.1f} days", seconds / day) : fmt::format("{:.3g} years", seconds / year);
}

}  // namespace lasker::cli
