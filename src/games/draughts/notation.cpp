#include "games/draughts/notation.hpp"

#include <algorithm>

#include "base/text.hpp"
#include "games/draughts/abilities.hpp"
#include "games/draughts/captures.hpp"
#include "games/draughts/game_type.hpp"
#include "games/draughts/move_reader.hpp"
#include "games/draughts/position_text.hpp"

namespace lasker::draughts {

template <class Word>
DraughtsNotation<Word>::DraughtsNotation(const ChosenVariant& variant)
    : rules_(variant.settings),
      info_{variant.spec, "draughts", Protocol::hub, FileFormat::pdn, game_type_of(variant), abilities_under(variant)},
      names_(rules_.layout(), variant.naming),
      hub_names_(rules_.layout(), Naming::numbers),
      capture_sign_(variant.capture_sign) {}

template <class Word>
auto DraughtsNotation<Word>::read_position(std::string_view text) const -> Setup<Rules> {
    const NumberedPosition read = read_position_text(text, names_, rules_.settings());
    if (rules_.settings().goal == Goal::breakthrough && (read.position.own() & read.position.kings))
        throw InputError("{} has a king and is to move, but in breakthrough the first king ends the game",
                         title_of(read.position.side));
    return {read.position.in_word<Word>(), {read.reversible_plies}, read.move_number};
}

template <class Word>
std::string DraughtsNotation<Word>::write_position(const Setup<Rules>& setup, Style style) const {
    const AnyPosition position = setup.position.template in_word<u128>();
    return style == Style::written ? write_fen(position, names_) : write_hub_position(position, rules_.layout());
}

template <class Word>
MoveId DraughtsNotation<Word>::read_move(const Position<Word>& position, const Moves<Word>& legal,
                                         std::string_view text, Style style) const {
    return read_move_text(rules_, style == Style::written ? names_ : hub_names_, position, legal, text, style);
}

template <class Word>
std::string DraughtsNotation<Word>::write_move(const Position<Word>& position, const Moves<Word>& legal,
                                               const Move<Word>& move, Style style) const {
    if (style == Style::protocol) return write_hub_move(move);
    const std::string sign(1, move.captured ? capture_sign_ : '-');
    const auto shares_ends = [&](const Move<Word>& other) { return other.from == move.from && other.to == move.to; };
    if (move.captured && std::ranges::count_if(legal, shares_ends) > 1) return join(trace(position, move).path, sign);
    return names_.write(move.from) + sign + names_.write(move.to);
}

template <class Word>
std::string DraughtsNotation<Word>::write_hub_move(const Move<Word>& move) const {
    std::vector<int> victims;
    for (const int square : each_bit(move.captured)) victims.push_back(hub_names_.number_of(square));
    std::ranges::sort(victims);
    std::string text = hub_names_.write(move.from) + (move.captured ? 'x' : '-') + hub_names_.write(move.to);
    for (const int victim : victims) text += fmt::format("x{}", victim);
    return text;
}

template <class Word>
Diagram DraughtsNotation<Word>::diagram(const Position<Word>& position) const {
    const Layout& layout = rules_.layout();
    Diagram diagram{.files = layout.size().files, .ranks = layout.size().ranks, .dark_corner = !layout.size().inverted};
    for (int number = 1; number <= layout.square_count(); ++number) {
        const int square = names_.square_numbered(number);
        const auto [file, rank] = layout.place_of(square);
        diagram.squares.push_back({file, rank, names_.write(square), {}});
        if (!(position.occupied() & only<Word>(square))) continue;
        const Side side = position.white & only<Word>(square) ? Side::white : Side::black;
        diagram.squares.back().stack.push_back(
            position.kings & only<Word>(square)
                ? Diagram::Piece{side, Diagram::Shape::crowned_disc, "king", title_of(side)[0]}
                : Diagram::Piece{side, Diagram::Shape::disc, "man", name_of(side)[0]});
    }
    return diagram;
}

template <class Word>
MoveTrace DraughtsNotation<Word>::trace(const Position<Word>& position, const Move<Word>& move) const {
    MoveTrace trace{.path = {names_.write(move.from)}, .promotion = rules_.promotes(position, move) ? "king" : ""};
    if (!move.captured) {
        trace.path.push_back(names_.write(move.to));
        return trace;
    }
    const auto routes = routes_of(rules_.board(), position, move);
    for (const Jump jump : routes[move.route].jumps) {
        trace.path.push_back(names_.write(jump.landing));
        trace.captured.push_back(names_.write(jump.victim));
    }
    return trace;
}

template class DraughtsNotation<u64>;
template class DraughtsNotation<u128>;

}  // namespace lasker::draughts
