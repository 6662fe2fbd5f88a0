#include "generate/chess/verifier.hpp"

#include "base/random.hpp"
#include "games/chess/fen.hpp"
#include "generate/chess/scan.hpp"
#include "tables/chess/small_table.hpp"
#include "tables/chess/table_set.hpp"

namespace lasker::chess {
namespace {

constexpr std::size_t most_faults = 20;

std::string depth_text(int depth, Metric metric) {
    if (depth == never) return "no win";
    return fmt::format("a win in {} {}", depth, rules_of(metric).under_fifty_moves ? "plies" : "of White's moves");
}

class ValueChecker {
public:
    ValueChecker(const Table& table, const TableSet& tables) : table_(table), tables_(tables) {}

    // Every square is tried, so that the tables' own notion of a legal position is checked too.
    void check(const ScannedWord& word, Bitboard kings, Side to_move, Verification& found) const {
        for (const int king : each_bit(kings & ~word.men.occupied())) {
            const Position position = word.men.with_king(king, to_move);
            if (position.in_check(opponent(to_move))) continue;
            ++found.positions;
            const StoredWord stored = word.stored(to_move, true, bit(king));
            const int depth = stored.won & bit(king) ? stored.depth(king) : never;
            const WinBounds expected = from_successors(position, depth == never, word.reader);
            const Assumption assumption = table_.name.assumption;
            if (assumption == Assumption::none && expected.soonest != expected.latest)
                throw InputError("a table that {} depends on is missing; build it again first", table_.name.title());
            const Metric metric = table_.name.metric;
            // A file that assumes may err on its own side, since other files may know more.
            const bool too_soon = assumption != Assumption::white_wins && depth < expected.latest;
            const bool too_late = assumption != Assumption::white_fails && depth > expected.soonest;
            if (found.faults.size() >= most_faults) return;
            if (depth != never && (depth > cursed_after(metric)) != ((stored.cursed & bit(king)) != 0))
                found.faults.push_back(fmt::format("{} holds {} for {}, but its mark for a cursed win says otherwise",
                                                   table_.name.file_name(), depth_text(depth, metric),
                                                   write_fen({position})));
            else if (too_soon || too_late)
                found.faults.push_back(fmt::format("{} holds {} for {}, but its moves give {}", table_.name.file_name(),
                                                   depth_text(depth, metric), write_fen({position}),
                                                   depth_text(too_soon ? expected.latest : expected.soonest, metric)));
        }
    }

private:
    // Depths are slow to read, so it reads none where results settle the matter.
    WinBounds from_successors(const Position& position, bool expects_no_win, TableReader& reader) const {
        Moves moves;
        legal_moves(position, moves);
        if (moves.empty())
            return position.side == Side::black && position.in_check(Side::black) ? WinBounds{0, 0}
                                                                                  : WinBounds{never, never};
        const Metric metric = table_.name.metric;
        const WinBounds unbeatable = position.side == Side::white ? WinBounds{1, 1} : WinBounds{never, never};
        const auto best_by = [&](Detail most) {
            BestMove best(position.side, metric);
            for (const bool needs_depth : {false, true})
                for (const Move move : moves) {
                    if (best.needs_depth(position, move) != needs_depth || best.bounds() == unbeatable) continue;
                    const Detail detail = needs_depth ? most : Detail::result;
                    best.add_move(tables_.white_wins(after_move(position, move), metric, detail, reader), position,
                                  move);
                }
            return best.bounds();
        };
        return expects_no_win && best_by(Detail::result).soonest == never ? WinBounds{never, never}
                                                                          : best_by(Detail::depths);
    }

    const Table& table_;
    const TableSet& tables_;
};

bool add_findings(Verification& all, const Verification& part) {
    all.positions += part.positions;
    for (const std::string& fault : part.faults)
        if (all.faults.size() < most_faults) all.faults.push_back(fault);
    return all.faults.size() < most_faults;
}

void check_blocks(const Table& table, const JobOptions& options, Verification& verification) {
    constexpr u64 batch = 256;
    const u64 count = table.small ? table.blocks->count() : 1 + table.stages.size() * blocks_in_stage(table.layout);
    Progress progress(options.progress, "checksums of " + table.name.title(), count);
    parallel_for((count + batch - 1) / batch, options.threads, [&](std::size_t task, int /*worker*/) {
        options.stop.throw_if_requested();
        const u64 end = std::min(count, (task + 1) * batch);
        for (u64 block = task * batch; block < end; ++block)
            if (table.small)
                table.small->file().read_packed(block);
            else
                table.blocks->read(block);
        progress.advance(end - task * batch);
    });
    verification.blocks += count;
}

// Each draw is uniform over the unique legal positions.
void check_sample(const Table& table, const ValueChecker& checker, u64 sample, const JobOptions& options,
                  BlockCache& cache, Verification& verification) {
    constexpr u64 batch = 256;
    const Layout& layout = table.layout;
    std::mutex mutex;
    Progress progress(options.progress, "positions of " + table.name.title(), sample);
    parallel_for((sample + batch - 1) / batch, options.threads, [&](std::size_t task, int /*worker*/) {
        options.stop.throw_if_requested();
        Random random(scramble(options.seed) + task);
        TableReader reader = TableReader::for_samples(cache);
        Verification part;
        while (part.positions < std::min(batch, sample - task * batch)) {
            const u64 stage = random.below(table.stages.size());
            const u64 slice = random.below(layout.slices());
            const u64 chosen = random.below(layout.words());
            const Bitboard king = bit(int(random.below(64)));
            const auto side = Side(random.below(2));
            if (const auto placed = table.placed(table.word_number(stage, slice, chosen)))
                checker.check({table, reader, placed->number, placed->men, placed->material, placed->unique},
                              king & placed->unique, side, part);
        }
        progress.advance(part.positions);
        const std::lock_guard lock(mutex);
        add_findings(verification, part);
    });
}

}  // namespace

void verify_table(const TableName& name, const TableJob& job, std::optional<u64> sample, Verification& verification) {
    std::optional<Table> table;
    try {
        table = Table::open(job.directory, name);
        check_blocks(*table, job.options, verification);
    } catch (const InputError& damage) {
        verification.faults.emplace_back(damage.what());
        return;
    }
    const TableSet tables(job.directory, std::min(job.options.memory / 2, 1024 * mebibyte), job.metric);
    const ValueChecker checker(*table, tables);
    if (sample) return check_sample(*table, checker, *sample, job.options, tables.cache(), verification);
    const auto look = [&](const ScannedWord& word, Verification& part) {
        for (const Side side : {Side::white, Side::black}) checker.check(word, word.unique, side, part);
    };
    scan<Verification>(*table, job.options, tables.cache(), look,
                       [&](const Verification& part) { return add_findings(verification, part); });
}

}  // namespace lasker::chess
