#include "generate/chess/slice_solver.hpp"

#include <atomic>

#include "base/parallel.hpp"
#include "generate/ending.hpp"

namespace lasker::chess {
namespace {

enum class Stuck { stalemate, mate };

// Of the positions that Black to move loses at depth 0, those that have no move. A piece's quiet move would not lose so
// soon, so only captures and pawns' steps are tried.
Bitboard without_moves(const Men& men, Bitboard trapped, Stuck how) {
    const Bitboard attacked = men.white_attacks();
    Bitboard stuck = trapped & (how == Stuck::mate ? attacked : ~attacked) &
                     ~king_spread(~(attacked | men.of(Side::black) | men.of(Side::white, Kind::king)));
    if (!stuck) return 0;
    const auto strike_out = [&](Kind kind, int from, int to) {
        Men after = men;
        if (men.of(Side::white) & bit(to)) after.toggle(Side::white, men.kind_on(Side::white, to), bit(to));
        after.toggle(Side::black, kind, bit(from) | bit(to));
        stuck &= ~after.legal(Side::white) | between(from, to);
    };
    men.each_piece_capture(Side::black, strike_out);
    for (const int from : each_bit(men.of(Side::black, Kind::pawn)))
        for (const int to : each_bit(men.pawn_steps(Side::black, from) | men.pawn_captures(Side::black, from)))
            strike_out(Kind::pawn, from, to);
    return stuck;
}

void clear_lines(u64* tile, unsigned lines) {
    for (const int line : each_bit(lines)) std::fill_n(tile + line * line_words, line_words, 0);
}

}  // namespace

KingTarget king_target(const Layout& layout, const SliceId& slice, int to) {
    const int symmetry = layout.has_pawns() ? 0 : symmetry_into_triangle(to);
    return {layout.slice_number(slice.recoloured != swaps_colours(symmetry), map_square(symmetry, to)), symmetry};
}

SliceSolver::SliceSolver(const TablesBelow& below, int team, StopToken stop)
    : layout_(below.own().layout),
      loss_lag_(rules_of(below.own().name.metric).under_fifty_moves ? 1 : 0),
      team_(team),
      stop_(stop),
      lane_shift_(6 - layout_.lane().shift),
      scratch_(layout_.words() * sizeof(u64) + 2 * (layout_.rows() + sizeof(u64))),
      fresh_(scratch_.as<u64>().data()),
      fresh_lines_(reinterpret_cast<u8*>(fresh_ + layout_.words())),
      doubtful_lines_(fresh_lines_ + layout_.rows() + sizeof(u64)) {
    for (int worker = 0; worker < team; ++worker) workers_.emplace_back(below);
    const Kind kind = layout_.lane().kind;
    for (int from = 0; from < 64 && (kind == Kind::king || kind == Kind::knight); ++from) {
        Bitboard targets = piece_attacks(kind, from, 0);
        for (u8& to : leaps_.emplace_back()) {
            to = u8(lowest_bit(targets));
            if (several(targets)) targets &= targets - 1;
        }
    }
}

void SliceSolver::each_chunk(const std::function<void(u32, Worker&)>& work) {
    parallel_for(chunks_in_slice(layout_), team_, [&](std::size_t chunk, int worker) {
        stop_.throw_if_requested(build_resumes);
        work(u32(chunk), workers_[worker]);
    });
}

template <class Visitor>
void SliceSolver::each_marked_row(const u8* marks, u32 chunk, Visitor visit) const {
    const u64 first = chunk * chunk_rows(layout_);
    const u64 end = std::min(first + chunk_rows(layout_), layout_.rows());
    for (u64 row = first; row < end; row += sizeof(u64)) {
        u64 eight = 0;
        std::memcpy(&eight, marks + row, sizeof eight);
        for (const int place : each_bit(lines_of(eight))) visit(row + place, unsigned(eight >> 8 * place & 255));
    }
}

// Calls visit(the other row, the squares passed over, the square reached) for the moves of the row's men of one side.
template <class Visitor>
void SliceSolver::each_move(const Row& row, u64 number, Side side, Moving moving, Visitor visit) const {
    const Bitboard occupied = row.white | row.black;
    const Bitboard open = moving == Moving::backwards ? ~occupied : ~row.black;
    for (std::size_t place = 0; place < layout_.groups().size(); ++place) {
        const Group& group = layout_.groups()[place];
        if (group.side != side) continue;
        const u64 base = number - row.numbers[place] * group.stride;
        for (const int from : each_bit(row.squares[place])) {
            const Bitboard others = row.squares[place] ^ bit(from);
            for (const int to : each_bit(piece_attacks(group.kind, from, occupied) & open))
                visit(base + group.stride * (others ? group.number_of(others | bit(to)) : to >> group.shift),
                      between(from, to), bit(to));
        }
    }
}

// Calls visit(the lane reached, the square reached, the squares passed over), also for a square that is occupied. A
// leaper always has eight moves, by repeating one, because a loop of varying length costs more than the moves do.
template <class Visitor>
void SliceSolver::each_lane_move(int from, Bitboard occupied, Visitor visit) const {
    if (!leaps_.empty()) {
        for (const int to : leaps_[from]) visit(to, bit(to), Bitboard{0});
        return;
    }
    const int shift = layout_.lane().shift;
    for (const int to : each_bit(piece_attacks(layout_.lane().kind, from, occupied)))
        visit(to >> shift, bit(to), between(from, to));
}

void SliceSolver::add_frame(u64* map, const Frame& frame, u8* marks) const {
    each_frame_row(frame.words(), [&](const FrameRow& entry) {
        u64* const tile = map + (entry.row << lane_shift_);
        entry.each_word([&](int lane, u64 word) { tile[lane] |= word; });
        if (marks) marks[entry.row] |= lines_of(entry.lanes);
    });
}

void SliceSolver::begin(const SliceWork& slice) {
    id_ = layout_.slice_id(slice.number);
    each_chunk([&](u32 chunk, Worker& worker) {
        worker.exits.prepare(slice.stage, id_, chunk, slice.won, slice.pawns_beaten, slice.logs[slice.number].get());
    });
    std::fill_n(doubtful_lines_, layout_.rows(), u8(255 >> 4 * layout_.lane().shift));
    find_losses(slice, 0);
}

void SliceSolver::restore(const SliceWork& slice, int depth) {
    id_ = layout_.slice_id(slice.number);
    const FrameLog& log = *slice.logs[slice.number];
    each_chunk([&](u32 chunk, Worker& worker) {
        worker.exits.prepare(slice.stage, id_, chunk, slice.won, slice.pawns_beaten, nullptr);
        for (int past = 1; past <= depth; ++past) {
            add_frame(slice.won, log.get({won_frame, chunk, u16(past)}), nullptr);
            add_frame(slice.pawns_beaten, log.get({pawn_exit_frame, chunk, u16(past)}), nullptr);
        }
    });
}

void SliceSolver::advance(const SliceWork& slice, int depth) {
    assert(depth > 0);
    id_ = layout_.slice_id(slice.number);
    if (slice.logs[slice.number]->has(lost_frame, depth - 1)) take_back_men(slice, depth - 1);
    if (id_.king >= 0)
        for (const int to : each_bit(king_attacks(id_.king))) take_back_king(slice, depth - 1, to);
    settle(slice, depth);
    find_losses(slice, depth);
    each_chunk([&](u32 chunk, Worker& /*worker*/) {
        each_marked_row(fresh_lines_, chunk, [&](u64 row, unsigned lines) {
            clear_lines(fresh_ + (row << lane_shift_), lines);
            fresh_lines_[row] = 0;
        });
    });
}

// Threads take whole runs of the rows that White's moves connect, so that no two write to one row.
void SliceSolver::take_back_men(const SliceWork& slice, int depth) {
    const u64 chunk = chunk_rows(layout_);
    const u64 run = layout_.white_rows();
    const u64 share = team_ == 1 ? layout_.rows() : (chunk + run - 1) / run * run;
    parallel_for((layout_.rows() + share - 1) / share, team_, [&](std::size_t task, int /*worker*/) {
        const u64 first = task * share;
        const u64 end = std::min(first + share, layout_.rows());
        for (u64 part = first / chunk; part * chunk < end; ++part) {
            const Frame frame = slice.logs[slice.number]->get({lost_frame, u32(part), u16(depth)});
            each_frame_row(frame.words(), [&](const FrameRow& lost) {
                if (lost.row >= first && lost.row < end) take_back_row(slice.stage, lost);
            });
        }
    });
}

void SliceSolver::take_back_row(const Stage& stage, const FrameRow& lost) {
    const Row row = layout_.row(stage, id_, lost.row);
    const unsigned lines = lines_of(lost.lanes);
    Steps steps;
    each_move(row, lost.row, Side::white, Moving::backwards, [&](u64 other, Bitboard passed, Bitboard reached) {
        const Bitboard path = passed | reached;
        steps.list[steps.count++] = {other << lane_shift_, ~path, ~layout_.lanes_of(path, id_)};
        fresh_lines_[other] |= lines;
    });
    if (steps.count) {
        Tile tile;
        clear_lines(tile.words.data(), lines);
        lost.each_word([&](int lane, u64 word) { tile.words[lane] = word; });
        kernels_.push(fresh_, tile.words.data(), lines, steps.list.data(), steps.count);
    }

    const Group lane = layout_.lane();
    if (lane.side != Side::white) return;
    const Bitboard occupied = row.white | row.black;
    u64* const tile = fresh_ + (lost.row << lane_shift_);
    Bitboard reached = 0;
    lost.each_word([&](int slot, u64 word) {
        each_lane_move(lane.square_of(slot, id_.recoloured), occupied,
                       [&](int other, Bitboard square, Bitboard passed) {
                           tile[other] |= word & ~(passed | square) & -u64(!(square & occupied));
                           reached |= square;
                       });
    });
    fresh_lines_[lost.row] |= lines_of(layout_.lanes_of(reached, id_));
}

// Positions in which this slice's king could not stand here count as won already, so nothing needs masking.
void SliceSolver::take_back_king(const SliceWork& slice, int depth, int to) {
    const KingTarget target = king_target(layout_, id_, to);
    const u64 source = target.slice;
    assert(slice.logs[source] != nullptr);  // readers_of_slices() follows the same moves
    const FrameLog& log = *slice.logs[source];
    if (!log.has(lost_frame, depth)) return;

    const SliceId source_id = layout_.slice_id(source);
    const int back = inverse_of(target.symmetry);
    const Group& lane = layout_.lane();
    std::array<u8, 64> lane_map{};
    for (int slot = 0; slot < layout_.lanes(); ++slot)
        lane_map[slot] = u8(map_square(back, lane.square_of(slot, source_id.recoloured)) >> lane.shift);

    each_chunk([&](u32 chunk, Worker& /*worker*/) {
        const Frame frame = log.get({lost_frame, chunk, u16(depth)});
        if (back == 0) return add_frame(fresh_, frame, fresh_lines_);
        each_frame_row(frame.words(), [&](FrameRow lost) {
            const u64 row = layout_.mapped_row(layout_.row(slice.stage, source_id, lost.row), back, id_);
            Tile images;
            kernels_.map(images.words.data(), lost.words, count_bits(lost.lanes), back);
            lost.words = images.words.data();
            u64* const tile = fresh_ + (row << lane_shift_);
            u64 lanes = 0;
            lost.each_word([&](int slot, u64 word) { tile[lane_map[slot]] |= word, lanes |= bit(lane_map[slot]); });
            fresh_lines_[row] |= lines_of(lanes);
        });
    });
}

void SliceSolver::settle(const SliceWork& slice, int depth) {
    FrameLog& log = *slice.logs[slice.number];
    const auto doubt = [&](u64 row, unsigned lines) {
        if (team_ == 1)
            doubtful_lines_[row] |= lines;
        else if (const std::atomic_ref mark(doubtful_lines_[row]); lines & ~mark.load(std::memory_order_relaxed))
            mark.fetch_or(u8(lines), std::memory_order_relaxed);
    };
    const unsigned all_lines = 255 >> 4 * layout_.lane().shift;
    const bool black_lane = layout_.lane().side == Side::black;
    const bool black_rows = layout_.white_rows() < layout_.rows();

    each_chunk([&](u32 chunk, Worker& worker) {
        add_frame(fresh_, log.get({exit_frame, chunk, u16(depth)}), fresh_lines_);
        worker.words.clear();
        each_marked_row(fresh_lines_, chunk, [&](u64 row, unsigned marked) {
            const u64 offset = row << lane_shift_;
            const u64 lanes = kernels_.settle(fresh_ + offset, slice.won + offset, marked);
            const unsigned lines = fresh_lines_[row] = u8(lines_of(lanes));
            if (!lanes) return;
            add_frame_row(worker.words, row, lanes, fresh_ + offset);
            doubt(row, black_lane ? all_lines : lines);
            if (black_rows)
                each_move(layout_.row(slice.stage, id_, row), row, Side::black, Moving::backwards,
                          [&](u64 other, Bitboard /*passed*/, Bitboard /*reached*/) { doubt(other, lines); });
        });
        log.put({won_frame, chunk, u16(depth)}, worker.words);
    });
}

void SliceSolver::find_losses(const SliceWork& slice, int depth) {
    FrameLog& log = *slice.logs[slice.number];
    each_chunk([&](u32 chunk, Worker& worker) {
        const Frame pawn_exits = slice.pawns_beaten ? log.get({pawn_exit_frame, chunk, u16(depth)}) : Frame();
        add_frame(slice.pawns_beaten, pawn_exits, doubtful_lines_);
        std::span<const u64> pawn_rows = pawn_exits.words();

        worker.words.clear();
        worker.mates.clear();
        each_marked_row(doubtful_lines_, chunk, [&](u64 row, unsigned lines) {
            doubtful_lines_[row] = 0;
            Tile tile;
            if (depth == 0)
                tile.words.fill(all_squares);
            else
                clear_lines(tile.words.data(), lines);
            if (!pawn_rows.empty() && pawn_rows[0] == row) {
                FrameRow{row, pawn_rows[1], &pawn_rows[2]}.each_word(
                    [&](int lane, u64 word) { tile.words[lane] = word; });
                pawn_rows = pawn_rows.subspan(2 + count_bits(pawn_rows[1]));
            }
            u64 lanes = losses_in_row(slice, row, lines, tile, depth == 0);
            if (lanes && depth == 0 && loss_lag_) lanes = take_out_mates(slice, row, lanes, tile, worker.mates);
            add_frame_row(worker.words, row, lanes, tile.words.data());
        });
        assert(pawn_rows.empty());  // each of them was marked, and both lists are in order
        log.put({lost_frame, chunk, 0}, worker.mates, true);
        log.put({lost_frame, chunk, u16(depth + loss_lag_)}, worker.words, true);
    });
}

// Returns the lanes that have other losses: those in which every move restarts the count.
u64 SliceSolver::take_out_mates(const SliceWork& slice, u64 number, u64 lanes, Tile& tile,
                                std::vector<u64>& frame) const {
    const Group& lane = layout_.lane();
    Men men = layout_.men_of(slice.stage, id_, layout_.row(slice.stage, id_, number));
    Tile mates;
    u64 mate_lanes = 0;
    for (const int slot : each_bit(lanes)) {
        const Bitboard square = bit(lane.square_of(slot, id_.recoloured));
        men.toggle(lane.side, lane.kind, square);
        mates.words[slot] = without_moves(men, tile.words[slot], Stuck::mate);
        men.toggle(lane.side, lane.kind, square);
        tile.words[slot] ^= mates.words[slot];
        mate_lanes |= u64{mates.words[slot] != 0} << slot;
        lanes ^= u64{tile.words[slot] == 0} << slot;
    }
    add_frame_row(frame, number, mate_lanes, mates.words.data());
    return lanes;
}

// The tile comes with the candidates that no move within the slice accounts for, and leaves with the losses.
u64 SliceSolver::losses_in_row(const SliceWork& slice, u64 number, unsigned lines, Tile& tile, bool at_once) const {
    for (const int line : each_bit(lines)) __builtin_prefetch(slice.won + (number << lane_shift_) + line * line_words);
    const Row row = layout_.row(slice.stage, id_, number);
    if (!row.is_real()) return 0;
    const Group lane = layout_.lane();
    const bool black_lane = lane.side == Side::black;
    const Bitboard occupied = row.white | row.black;
    const u64 offset = number << lane_shift_;

    // A word with two men on a square is no candidate and counts as won, so such moves need not be left out.
    if (black_lane) {
        u64 fresh_lanes = 0;
        for (const int line : each_bit(unsigned{fresh_lines_[number]}))
            for (int slot = line * line_words; slot < (line + 1) * line_words; ++slot)
                fresh_lanes |= u64{fresh_[offset + slot] != 0} << slot;
        for (const int slot : each_bit(fresh_lanes)) {
            const u64 word = fresh_[offset + slot];
            each_lane_move(
                lane.square_of(slot, id_.recoloured), occupied,
                [&](int other, Bitboard /*square*/, Bitboard passed) { tile.words[other] |= word & ~passed; });
        }
    }

    Steps steps;
    std::size_t fresh_steps = 0;
    each_move(row, number, Side::black, Moving::forwards, [&](u64 other, Bitboard passed, Bitboard reached) {
        steps.list[steps.count++] = {other << lane_shift_, ~(passed | reached),
                                     ~layout_.lanes_of(black_lane ? passed | reached : passed, id_)};
        if (fresh_lines_[other]) std::swap(steps.list[fresh_steps++], steps.list[steps.count - 1]);
    });
    const Step self{offset, ~(occupied | (id_.king < 0 ? 0 : king_attacks(id_.king))),
                    ~layout_.lanes_of(occupied, id_)};
    u64 lanes = kernels_.trap(tile.words.data(), lines,
                              {slice.won, fresh_, slice.pawns_beaten, &self, steps.list.data(), fresh_steps,
                               steps.count, fresh_lines_[number] != 0});
    if (!lanes) return 0;

    if (black_lane)
        for (const int slot : each_bit(lanes)) {
            Bitboard lost = tile.words[slot];
            each_lane_move(lane.square_of(slot, id_.recoloured), occupied,
                           [&](int other, Bitboard square, Bitboard passed) {
                               lost &= slice.won[offset + other] | passed | square;
                           });
            tile.words[slot] = lost;
            lanes ^= u64{lost == 0} << slot;
        }
    if (!lanes) return 0;

    Men men = layout_.men_of(slice.stage, id_, row);
    for (const int slot : each_bit(lanes)) {
        const Bitboard square = bit(lane.square_of(slot, id_.recoloured));
        men.toggle(lane.side, lane.kind, square);
        Bitboard lost = tile.words[slot] & men.legal(Side::black);
        if (at_once && lost) lost &= ~without_moves(men, lost, Stuck::stalemate);
        men.toggle(lane.side, lane.kind, square);
        tile.words[slot] = lost;
        lanes ^= u64{lost == 0} << slot;
    }
    return lanes;
}

}  // namespace lasker::chess
