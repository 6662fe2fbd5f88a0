#pragma once

#include <mutex>

#include "base/parallel.hpp"
#include "base/text.hpp"
#include "generate/sliced/builder.hpp"

namespace lasker::sliced {

// A piece on a square, as `table find --on` names it. In Laska it is the top of a tower.
struct WantedPiece {
    Side side;
    bool crowned;
    int square;  // its bit
};

// "WK4", "B20", "Wc3", "BOd4": the side, K or O for a king or an officer, and the square. Throws InputError.
WantedPiece read_wanted_piece(const GameState& game, std::string_view text);

// Goes through a finished ending, for its statistics and its lists.
template <Index I>
class Survey {
public:
    using Position = typename I::Position;
    using Writer = std::function<std::string(const Position&)>;

    Survey(const I& index, const Layout& ending, const PartFiles& files, const JobOptions& options, Writer write)
        : index_(index),
          game_(index.rules()),
          ending_(ending),
          files_(files),
          options_(options),
          write_(std::move(write)) {
        files.require(ending.slices.front().front());
    }

    EndingStatistics statistics() const {
        Progress progress(options_.progress, "slots",
                          slots_of(Side::white) + (ending_.same_men ? 0 : slots_of(Side::black)));
        const CodeCounts white = count_codes(Side::white, progress);
        EndingStatistics all{.bytes = file_size(files_.shelf().path(ending_.stored))};
        all.sides = {summary(white, Side::white),
                     summary(ending_.same_men ? white : count_codes(Side::black, progress), Side::black)};
        all.positions = all.sides[0].positions + (ending_.same_men ? 0 : all.sides[1].positions);
        return all;
    }

    void find(const PositionQuery& query, const std::vector<WantedPiece>& pieces,
              const PositionVisitor& visitor) const {
        const Content content = files_.shelf().content;
        if (query.depths && content == Content::wdl)
            throw InputError("{} holds results alone, without depths", ending_.name);
        const auto fits = [&](Code code) {
            const Result result = result_of(code);
            if (query.verdict && (result < at_least(*query.verdict) || result > at_most(*query.verdict))) return false;
            const int depth = files_.depth_of(code);
            return !query.depths || (code != 0 && depth >= query.depths->first && depth <= query.depths->second);
        };
        for (const Side side : {Side::white, Side::black}) {
            if (query.side ? side != *query.side : side == Side::black && ending_.same_men && pieces.empty()) continue;
            const bool go_on = in_order(side, fits, [&](const Position& position, Code /*code*/) {
                for (int symmetry = 0; symmetry < I::forms_a_slot; ++symmetry)
                    if (const Position form = game_.transform(position, symmetry); holds(form, pieces))
                        return visitor(write_(form));
                return true;
            });
            if (!go_on) return;
        }
    }

    void zugzwangs(const ZugzwangVisitor& visitor) const {
        PartId loaded_part = 0;
        std::unique_ptr<LoadedPart> loaded;
        const auto is_not_won = [](Code code) { return result_of(code) != Result::win; };
        in_order(Side::white, is_not_won, [&](const Position& white, Code code) {
            const Position black = passed(white);
            const Slot slot = index_.locate(black);
            if (std::exchange(loaded_part, slot.part) != slot.part) {
                loaded.reset();
                if (loaded_bytes(index_, {slot.part}, files_.shelf().content) < double(options_.memory) / 2)
                    loaded = files_.load(slot.part, options_.threads);
            }
            if (result_of(code) >= reversed(result_of(loaded ? (*loaded)[slot.number] : files_.code(slot))))
                return true;
            if (game_.count_moves(white) == 0 || game_.count_moves(black) == 0) return true;
            // With the same men a side, each comes up again with the colours exchanged.
            if (ending_.same_men && canonical_key(game_, black) < canonical_key(game_, white)) return true;
            return visitor(write_(white), write_(black));
        });
    }

private:
    struct CodeCounts {
        struct OfCode {
            u64 positions = 0;
            u64 quiet = 0;
            Slot first{};
        };
        std::vector<OfCode> codes;
    };

    static Position passed(Position position) {
        position.side = opponent(position.side);
        return position;
    }
    Position seen_by(Side side, const Position& stored) const {
        return stored.side == side ? stored : index_.turned(stored);
    }

    static bool holds(const Position& position, const std::vector<WantedPiece>& pieces) {
        return std::ranges::all_of(pieces, [&](const WantedPiece& piece) {
            const auto army = piece.side == position.side ? position.own() : position.enemy();
            return (army >> piece.square & 1) && bool(I::crowned(position) >> piece.square & 1) == piece.crowned;
        });
    }

    u64 slots_of(Side side) const {
        u64 slots = 0;
        for (const PartId part : ending_.parts_by_side[index_of(side)]) slots += index_.slots(part);
        return slots;
    }

    // Returns false as soon as the visitor does.
    template <class Filter, class Visitor>
    bool scan(PartId part, u64 block, Progress& progress, const Filter& wanted, const Visitor& visitor) const {
        options_.stop.throw_if_requested();
        const auto [bits, bytes] = files_.read_block(part, block);
        const u64 first = block * block_slots;
        const u64 count = std::min(block_slots, index_.slots(part) - first);
        typename I::Cursor cursor(index_, part);
        for (u64 place = 0; place < count; ++place) {
            const Code code = code_in(bytes.data(), bits, place);
            const Position* const position = wanted(code) ? cursor.at(first + place) : nullptr;
            if (position && index_.is_counted(*position) && !visitor(*position, code, first + place)) return false;
        }
        progress.advance(count);
        return true;
    }

    bool in_order(Side side, const std::function<bool(Code)>& wanted,
                  const std::function<bool(const Position&, Code)>& visitor) const {
        Progress progress(options_.progress, "slots", slots_of(side));
        const auto visit = [&](const Position& stored, Code code, u64 /*slot*/) {
            return visitor(seen_by(side, stored), code);
        };
        for (const PartId part : ending_.parts_by_side[index_of(side)])
            for (u64 block = 0; block < blocks_for(index_.slots(part)); ++block)
                if (!scan(part, block, progress, wanted, visit)) return false;
        return true;
    }

    CodeCounts count_codes(Side side, Progress& progress) const {
        CodeCounts all;
        std::mutex mutex;
        for (const PartId part : ending_.parts_by_side[index_of(side)])
            parallel_for(blocks_for(index_.slots(part)), options_.threads, [&](std::size_t block, int /*worker*/) {
                CodeCounts here;
                scan(
                    part, block, progress, [](Code /*code*/) { return true; },
                    [&](const Position& position, Code code, u64 slot) {
                        if (code >= here.codes.size()) here.codes.resize(code + 1);
                        auto& entry = here.codes[code];
                        if (entry.positions++ == 0) entry.first = {part, slot};
                        entry.quiet += !game_.is_forced(position) && !game_.is_forced(passed(position));
                        return true;
                    });
                const std::lock_guard lock(mutex);
                all.codes.resize(std::max(all.codes.size(), here.codes.size()));
                for (std::size_t code = 0; code < here.codes.size(); ++code) {
                    auto& sum = all.codes[code];
                    const auto& [positions, quiet, first] = here.codes[code];
                    if (positions > 0 &&
                        (sum.positions == 0 || (sum.first.part == part && first.number < sum.first.number)))
                        sum.first = first;
                    sum.positions += positions;
                    sum.quiet += quiet;
                }
            });
        return all;
    }

    SideStatistics summary(const CodeCounts& counted, Side side) const {
        const Content content = files_.shelf().content;
        SideStatistics figures{.wins = 0, .losses = 0, .quiet_wins = 0};
        for (std::size_t number = 0; number < counted.codes.size(); ++number) {
            const auto& [positions, quiet, first] = counted.codes[number];
            const auto code = Code(number);
            const bool wins = result_of(code) == Result::win;
            figures.positions += positions;
            figures.quiet_positions += quiet;
            if (code == 0 || positions == 0) continue;
            *(wins ? figures.wins : figures.losses) += positions;
            if (wins) *figures.quiet_wins += quiet;
            if (content == Content::wdl) continue;
            (wins ? figures.wins_by_depth : figures.losses_by_depth)[files_.depth_of(code)] += positions;
            (wins ? figures.longest_win : figures.longest_loss) =
                write_(seen_by(side, *typename I::Cursor(index_, first.part).at(first.number)));
        }
        return figures;
    }

    const I& index_;
    const typename I::Rules& game_;
    const Layout& ending_;
    const PartFiles& files_;
    const JobOptions& options_;
    Writer write_;
};

}  // namespace lasker::sliced
