#include "solve/bounds.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <tuple>

#include "base/error.hpp"

namespace lasker {
namespace {

constexpr int never = WinBounds::never;

WinBounds a_ply_longer(WinBounds bounds) {
    return {std::min(bounds.least + 1, never), std::min(bounds.most + 1, never)};
}

std::string length_text(WinBounds bounds) {
    if (!bounds.is_exact()) return fmt::format("{} to {} plies", bounds.least, bounds.most);
    return fmt::format("{} {}", bounds.most, bounds.most == 1 ? "ply" : "plies");
}

std::string absence_text(std::string_view what, WinBounds bounds) {
    if (bounds.is_ruled_out()) return fmt::format("no {}", what);
    return fmt::format("no {} in under {} plies", what, bounds.least);
}

}  // namespace

Bounds Bounds::exactly(Result result, int plies) {
    const WinBounds length{plies, plies};
    return {result == Result::win ? length : no_win, result == Result::loss ? length : no_win};
}

std::optional<Result> Bounds::result() const {
    if (win.is_won()) return Result::win;
    if (loss.is_won()) return Result::loss;
    if (win.is_ruled_out() && loss.is_ruled_out()) return Result::draw;
    return std::nullopt;
}

std::optional<int> Bounds::plies() const {
    for (const WinBounds side : {win, loss})
        if (side.is_won() && side.is_exact()) return side.most;
    return std::nullopt;
}

Bounds Bounds::for_mover() const { return {a_ply_longer(loss), a_ply_longer(win)}; }

Bounds Bounds::for_opponent() const {
    const auto a_ply_shorter = [](WinBounds bounds) {
        return WinBounds{bounds.least - (bounds.least != never), bounds.most - (bounds.most != never)};
    };
    return {a_ply_shorter(loss), a_ply_shorter(win)};
}

void Bounds::add_move(const Bounds& move) {
    win = {std::min(win.least, move.win.least), std::min(win.most, move.win.most)};
    loss = {std::max(loss.least, move.loss.least), std::max(loss.most, move.loss.most)};
}

void Bounds::narrow(const Bounds& other) {
    const auto both = [](WinBounds one, WinBounds two) {
        return WinBounds{std::max(one.least, two.least), std::min(one.most, two.most)};
    };
    const Bounds joint{both(win, other.win), both(loss, other.loss)};
    if (joint.win.least > joint.win.most || joint.loss.least > joint.loss.most ||
        (joint.win.is_won() && joint.loss.is_won()))
        throw JobError("two results for one position contradict each other: {}, and {}", text(), other.text());
    *this = joint;
    if (win.is_won()) loss = no_win;
    if (loss.is_won()) win = no_win;
}

Bounds Bounds::within(int plies, WinParity parity) const {
    if (win.most <= plies || loss.most <= plies) return *this;
    return {{std::min(win.least, parity.longest_within(plies + 2, true))},
            {std::min(loss.least, parity.longest_within(plies + 2, false))}};
}

bool Bounds::is_better_than(const Bounds& other) const {
    const auto merit = [](const Bounds& bounds) {
        return std::tuple(-bounds.win.most, bounds.loss.most, bounds.loss.least, -bounds.win.least);
    };
    return merit(*this) > merit(other);
}

std::string Bounds::text() const {
    if (win.is_won()) return "win in " + length_text(win);
    if (loss.is_won()) return "loss in " + length_text(loss);
    if (result()) return "draw";
    return fmt::format("unknown: {}, {}", absence_text("win", win), absence_text("loss", loss));
}

}  // namespace lasker
