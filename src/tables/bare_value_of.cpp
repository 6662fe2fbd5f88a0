#include "tables/bare_value_of.hpp"

#include <algorithm>

#include "games/list.hpp"

namespace lasker {
namespace {

// Against a bare king, one man or two minor ones cannot lose any and still win.
bool only_mate_restarts_the_count(const chess::Position& position) {
    const int men = count_bits(position.occupied());
    const bool bare_king = !chess::several(position.men(Side::white)) || !chess::several(position.men(Side::black));
    return bare_king && (men == 3 || (men == 4 && !position.straight_sliders()));
}

}  // namespace

BareValue bare_value_of(const TableValue& value) {
    BareValue bare{at_least(value.verdict), at_most(value.verdict)};
    if (!bare.is_decisive()) return bare;
    bare.plies = value.dtm_plies;
    bare.depth = value.dtm_plies ? value.dtm_plies : value.dtz_plies;
    if (!bare.depth && value.dtc_moves) bare.depth = 2 * *value.dtc_moves - (value.verdict == Verdict::win);
    bare.depth_is_exact = bare.depth.has_value();
    return bare;
}

BareValue bare_value_of(const TableValue& value, const chess::Position& position) {
    BareValue bare = bare_value_of(value);
    if (!bare.is_decisive()) return bare;
    const auto restart_takes = [&](int least, std::optional<int> most) {
        bare.least_plies_to_restart = std::max(bare.least_plies_to_restart, least);
        if (most) bare.plies_to_restart = std::min(*most, bare.plies_to_restart.value_or(*most));
    };
    if (value.cursed) {
        restart_takes(fifty_move_plies + 1, {});
        return bare;
    }
    if (value.dtz_is_exact) {
        restart_takes(*value.dtz_plies, value.dtz_plies);
        return bare;
    }
    const int men = count_bits(position.occupied());
    const bool has_pawns = position.men(chess::Kind::pawn) != 0;
    if (men <= most_men_never_cursed || value.knows_fifty_moves) restart_takes(0, fifty_move_plies);
    if (value.dtz_plies) restart_takes(*value.dtz_plies, std::min(*value.dtz_plies + 1, fifty_move_plies));
    if (value.dtc_moves) {
        // The conversion is the winner's last move, or the reply that it forces. A pawn's move may come sooner.
        const int plies = 2 * *value.dtc_moves - (value.verdict == Verdict::win);
        const bool safe_afterwards = men - !has_pawns <= most_men_never_cursed;
        restart_takes(has_pawns ? 0 : plies, safe_afterwards ? std::optional(plies + 1) : std::nullopt);
    }
    if (value.dtm_plies && !has_pawns && only_mate_restarts_the_count(position)) restart_takes(*value.dtm_plies, {});
    return bare;
}

BareValue bare_value_in(const GameState& state, const TableValue& value) {
    BareValue bare;
    visit(state, [&](const auto& typed) { bare = bare_value_of(value, typed.history().position()); });
    return bare;
}

}  // namespace lasker
