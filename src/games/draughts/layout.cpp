#include "games/draughts/layout.hpp"

#include <algorithm>

#include "base/error.hpp"

namespace lasker::draughts {
Layout::Layout(const Settings& settings)
    : size_(settings.board),
      straight_(settings.straight),
      direction_count_(settings.orthogonal_captures ? most_directions : step_directions) {
    if (std::max(size_.files, size_.ranks) > most_bits)
        throw InputError("the board {} is too large: its layout needs more than {} bits", size_.text(), most_bits);
    const int upright = bits_needed();
    turned_ = true;
    const int sideways = bits_needed();
    if (std::min(upright, sideways) > most_bits)
        throw InputError("the board {} is too large: its layout needs {} bits, and the limit is {} ({})", size_.text(),
                         std::min(upright, sideways), most_bits, straight_ ? "10x11 fits" : "14x14 and 19x10 fit");
    turned_ = (sideways - 1) / 64 < (upright - 1) / 64;
    bits_ = bits_needed();

    for (int rank = size_.ranks - 1; rank >= 0; --rank)
        for (int file = 0; file < size_.files; ++file) {
            if (!holds({file, rank})) continue;
            const int bit = bit_at({file, rank});
            files_[bit] = u8(file);
            ranks_[bit] = u8(rank);
            numbers_[bit] = u8(square_count_);
            bits_by_number_[square_count_++] = u8(bit);
        }
}

bool Layout::holds(Place place) const {
    return place.file >= 0 && place.file < size_.files && place.rank >= 0 && place.rank < size_.ranks &&
           (straight_ || (place.file + place.rank) % 2 == int(size_.inverted));
}

// With diagonal steps the stride is odd, so the playing squares are every other cell.
int Layout::bit_at(Place place) const { return cell_of(place) / (straight_ ? 1 : 2); }

Layout::CellStep Layout::cell_step(int direction) const {
    constexpr std::array<CellStep, most_directions> steps{
        {{1, -1}, {-1, 1}, {1, 1}, {-1, -1}, {0, 2}, {0, -2}, {2, 0}, {-2, 0}}};
    constexpr std::array<CellStep, step_directions> straight_steps{{{0, 1}, {0, -1}, {1, 0}, {-1, 0}}};
    return straight_ ? straight_steps[direction] : steps[direction];
}

int Layout::offset(int direction) const {
    const auto [rows, columns] = cell_step(direction);
    return (rows * stride() + columns) / (straight_ ? 1 : 2);
}

Place Layout::displacement(int direction) const {
    const auto [rows, columns] = cell_step(direction);
    return turned_ ? Place{rows, columns} : Place{columns, -rows};
}

// A diagonal step leaves a row by one cell, and a step along it by two.
int Layout::stride() const {
    if (straight_) return (turned_ ? size_.ranks : size_.files) + 1;
    return ((turned_ ? size_.ranks : size_.files) + (direction_count_ == step_directions ? 1 : 2)) | 1;
}

int Layout::cell_of(Place place) const {
    return turned_ ? place.file * stride() + place.rank : (size_.ranks - 1 - place.rank) * stride() + place.file;
}

int Layout::bits_needed() const {
    int highest = 0;
    for (int rank = 0; rank < size_.ranks; ++rank)
        for (int file = 0; file < size_.files; ++file)
            if (holds({file, rank})) highest = std::max(highest, bit_at({file, rank}));
    return highest + 1;
}

}  // namespace lasker::draughts
