// Uses the headers that depend on the instruction set, so that compiling this file compiles their code.
#include "base/bit_selection.hpp"
#include "base/shared_table.hpp"
#include "generate/rows/depth_row.hpp"
#include "retro/strategies/clock.hpp"
#include "studies/cost_network.hpp"

namespace lasker {

u64 select_bits(u32 bits, u32 among) {
    return gather_bits<25>(bits, among) + scatter_bits<25>(bits, among) + nth_bit(u64{among}, int(bits));
}

u64 solve_row(rows::DepthRow& row, const rows::DepthRow& after, const draughts::Board<u64>& board, u64 lanes) {
    rows::DepthRow worst = rows::DepthRow::all(rows::DepthRow::top);
    worst.lower_by_slides(after, board, lanes);
    worst.reset(~lanes);
    return row.update(worst, after, lanes);
}

void copy_slot(const WholeSlot& from, WholeSlot& to) { to.write(from.read()); }

float weigh(cook::CostNetwork::Activity& activity, const cook::CostNetwork::Output& output) {
    activity.second.add(output.weights);
    activity.second.rectify();
    return output.of(activity);
}

bool lower_clock(retro::staged::Clock& clock, const retro::staged::Clock& other) { return clock.lower(other + other); }

}  // namespace lasker
