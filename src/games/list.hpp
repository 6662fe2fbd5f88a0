#pragma once

#include <cassert>

#include "games/bashni/family.hpp"
#include "games/chess/family.hpp"
#include "games/draughts/family.hpp"
#include "games/family.hpp"
#include "games/laska/family.hpp"
#include "games/typed_state.hpp"

namespace lasker {

// The list of games. The first is the default.
using Families = TypeList<laska::Family, draughts::Family, chess::Family, bashni::Family>;

namespace detail {

template <class Visitor, class... Notations>
bool visit_family(const GameState& state, Visitor& visitor, TypeList<Notations...> /*notations*/) {
    const auto offer = [&](const auto* typed) {
        if (typed) visitor(*typed);
        return typed != nullptr;
    };
    return (offer(dynamic_cast<const TypedState<Notations>*>(&state)) || ...);
}

}  // namespace detail

// Calls visitor(typed) with the TypedState behind a GameState. This compiles the visitor for every game.
template <class Visitor>
void visit(const GameState& state, Visitor visitor) {
    [[maybe_unused]] const bool found = [&]<Family... F>(TypeList<F...>) {
        return (detail::visit_family(state, visitor, typename F::Notations{}) || ...);
    }(Families{});
    assert(found);
}

}  // namespace lasker
