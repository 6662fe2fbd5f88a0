#include "tables/rows/result_reader.hpp"

namespace lasker::rows {

Counts counts_in(sliced::PartId part) {
    const auto [men, kings, other_men, other_kings, side] = sliced::DraughtsIndex<u64>::Material::of(part);
    const Counts counts{men, other_men, kings, other_kings};
    return side == Side::white ? counts : with_colours_exchanged(counts);
}

const ResultReader* read_rows_in(sliced::PartFiles& files, const sliced::DraughtsIndex<u64>& index) {
    if (files.shelf().content != sliced::Content::wdl || !Geometry::suits(index.rules())) return nullptr;
    return &files.decode_rows_by(std::make_unique<ResultReader>(index, files));
}

ResultReader::ResultReader(const sliced::DraughtsIndex<u64>& index, const sliced::PartFiles& files)
    : index_(index), files_(files), geometry_(index.rules()) {
    for (const sliced::PartId part : files.parts()) {
        const Side mover = sliced::DraughtsIndex<u64>::Material::of(part).side;
        parts_.try_emplace(part, geometry_, geometry_.filing(counts_in(part), mover).shape);
    }
}

Verdict ResultReader::verdict(const Rules::Position& position, sliced::PartId& missing) const {
    if (index_.is_over(position)) return verdict_of(index_.rules().outcome(position));
    const sliced::PartId part = index_.part_of(position).value();
    const auto found = parts_.find(part);
    if (found == parts_.end()) return missing = part, Verdict::unknown;
    const Blocks* const blocks = files_.rows_of(part);
    if (!blocks) return verdict_of(sliced::result_of(files_.code(index_.locate(position))));
    if (index_.rules().is_forced(position)) return after_captures(position, missing);

    const RowLayout& layout = found->second;
    Pieces pieces = pieces_of(position);
    if (position.side != layout.shape().mover) pieces = geometry_.turned(pieces);
    const int lane = highest_bit(pieces[layout.shape().runner]);
    pieces[layout.shape().runner] ^= only<u64>(lane);
    const u64 row = layout.row_of(pieces);
    const u64 block = first_block_of(layout) + row / block_rows;
    const auto runs = files_.cache().get(BlockCache::key_of(*blocks, block),
                                         [blocks, block] { return indexed_runs(blocks->read(block)); });
    constexpr std::array verdicts{Verdict::loss, Verdict::draw, Verdict::win};
    return verdicts[result_in(*runs, row % block_rows, lane)];
}

Verdict ResultReader::after_captures(const Rules::Position& position, sliced::PartId& missing) const {
    Rules::Moves moves;
    index_.rules().moves(position, moves);
    Verdict best = Verdict::loss;
    for (const Rules::Move& move : moves) {
        const Verdict reply = verdict(index_.rules().play(position, move), missing);
        if (reply == Verdict::loss) return Verdict::win;
        if (reply != Verdict::win && best != Verdict::unknown) best = reply;
    }
    return best;
}

void ResultReader::decode(sliced::Slot first, std::span<sliced::Code> codes) const {
    sliced::DraughtsIndex<u64>::Cursor cursor(index_, first.part);
    for (u64 slot = first.number; sliced::Code & code : codes) {
        const Rules::Position* const position = cursor.at(slot++);
        sliced::PartId missing = 0;
        const Verdict found = position ? verdict(*position, missing) : Verdict::draw;
        if (found == Verdict::unknown) files_.require(missing);
        code = found == Verdict::draw ? 0 : found == Verdict::loss ? 1 : 2;
    }
}

}  // namespace lasker::rows
