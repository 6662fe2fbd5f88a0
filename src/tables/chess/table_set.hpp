#pragma once

#include <atomic>
#include <list>
#include <unordered_map>

#include "games/chess/chess.hpp"
#include "tables/chess/table_reader.hpp"
#include "tables/source.hpp"

namespace lasker::chess {

constexpr int never = 0xffff;

// How soon White wins, in the unit that tables store, as far as they tell. With both `never`, it does not.
struct WinBounds {
    int soonest = 0;
    int latest = never;

    bool operator==(const WinBounds&) const = default;
};

// The bounds of a position from those after each of its moves.
class BestMove {
public:
    BestMove(Side mover, Metric metric) : mover_(mover), rules_(rules_of(metric)) {
        best_.soonest = best_.latest = mover == Side::white ? never : 0;
    }

    // If not, the move restarts the count, and the bounds of Detail::result will do for it.
    bool needs_depth(const Position& position, Move move) const {
        if (rules_.under_fifty_moves && position.kind_on(move.from()) == Kind::pawn) return false;
        return !rules_.restarts_at_conversion ||
               (position.captured_by(move) == Kind::none && move.promoted() == Kind::none);
    }
    void add_move(const WinBounds& after, const Position& position, Move move) {
        const bool goes_on = needs_depth(position, move);
        const auto before = [&](int depth) {
            if (depth == never) return never;
            if (!rules_.under_fifty_moves) return (goes_on ? depth : 0) + (mover_ == Side::white);
            return (goes_on ? depth : depth > fifty_move_plies ? fifty_move_plies : 0) + 1;
        };
        add_choice({before(after.soonest), before(after.latest)});
    }
    void add_choice(const WinBounds& choice) {
        const auto better = [&](int one, int other) {
            return mover_ == Side::white ? std::min(one, other) : std::max(one, other);
        };
        best_ = {better(best_.soonest, choice.soonest), better(best_.latest, choice.latest)};
    }
    const WinBounds& bounds() const { return best_; }

private:
    Side mover_;
    MetricRules rules_;
    WinBounds best_;
};

// The chess tables of a directory. Each is opened when it is first needed.
class TableSet final : public TypedSource<Chess> {
public:
    TableSet(const std::filesystem::path& directory, std::size_t cache_bytes, std::optional<Metric> only);

    bool empty() const { return files_.empty(); }
    BlockCache& cache() const { return cache_; }

    bool may_hold(const Position& position) const override {
        return count_bits(position.occupied()) <= most_men_ && !position.castling_rooks;
    }
    TableValue probe(const Position& position, Detail detail) const override;
    // Under the 50-move rule a result says enough. Under the other metrics only a depth shows that a win is in time.
    bool has_slow_depths() const override {
        return !has_metric_[std::size_t(Metric::dtc)] && !has_metric_[std::size_t(Metric::dtm)];
    }
    bool has_exact_dtz() const override { return has_metric_[std::size_t(Metric::dtz)]; }
    // With Detail::result all that counts of a bound is whether it is `never`, and whether it is cursed.
    WinBounds white_wins(const Position& position, Metric metric, Detail detail, TableReader& reader) const;

private:
    struct File {
        explicit File(TableName table_name) : name(std::move(table_name)) {}

        TableName name;
        mutable std::atomic<const Table*> table = nullptr;
    };

    const Table& opened(const File& file) const;
    WinBounds stored(const Position& position, Metric metric, Detail detail, TableReader& reader) const;

    mutable TableOpener opener_;
    std::unordered_map<u64, std::list<File>> files_;  // by material
    std::array<bool, 3> has_metric_{};
    int most_men_ = 0;
    mutable BlockCache cache_;
};

}  // namespace lasker::chess
