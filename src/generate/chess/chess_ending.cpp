#include "generate/chess/chess_ending.hpp"

#include <algorithm>
#include <numeric>

#include "base/memory.hpp"
#include "games/chess/fen.hpp"
#include "generate/chess/counting.hpp"
#include "generate/chess/depth_counts.hpp"
#include "generate/chess/finder.hpp"
#include "generate/chess/tasks.hpp"
#include "generate/chess/verifier.hpp"
#include "tables/metric.hpp"

namespace lasker::chess {
namespace {

std::string name_text(const Material& material, bool both_sides, bool coloured) {
    std::string name = material.plain_name();
    if (both_sides) {
        for (char& letter : name) letter = char(std::toupper(letter));
        name.insert(material.side_name(Side::white).size(), "v");
    }
    return coloured ? name + material.colour_suffix() : name;
}

bool stores_moves_for_plies(Metric metric) {
    return rules_of(metric).counts_plies && !rules_of(metric).under_fifty_moves;
}

// A table's depth in the metric's own unit.
int in_unit(int moves, Metric metric, Side to_move) {
    return stores_moves_for_plies(metric) ? 2 * moves - (to_move == Side::white) : moves;
}

std::pair<int, int> in_moves(std::pair<int, int> depths, Metric metric, Side to_move) {
    const int first = std::min(depths.first, int{never});
    const int last = std::min(depths.second, int{never});
    if (!stores_moves_for_plies(metric)) return {first, last};
    const int odd = to_move == Side::white;
    return {(first + odd + 1) / 2, (last + odd) / 2};
}

bool leaves_open(std::optional<Verdict> wanted, Verdict found) {
    return !wanted || (at_least(*wanted) <= at_least(found) && at_most(found) <= at_most(*wanted));
}

class ChessEnding final : public Ending {
public:
    ChessEnding(std::vector<Material> materials, bool both_sides, std::optional<Position> root = {})
        : own_(std::move(materials)), both_sides_(both_sides), root_(root) {
        for (const Material& material : own_) flipped_.push_back(material.flipped());
        equal_ = std::ranges::is_permutation(own_, flipped_);
        files_ = own_;
        if (both_sides_ && !equal_) files_.insert(files_.end(), flipped_.begin(), flipped_.end());
        std::erase_if(files_, [](const Material& material) { return material.white_is_bare(); });
    }

    std::string name() const override { return name_text(own_[0], both_sides_, own_.size() == 1); }
    std::string two_sided_name() const override { return name_text(own_[0], true, own_.size() == 1); }

    std::vector<std::unique_ptr<Ending>> sides() const override {
        std::vector<std::unique_ptr<Ending>> sides;
        if (!own_[0].white_is_bare()) sides.push_back(std::make_unique<ChessEnding>(own_, false));
        if (both_sides_ && !equal_ && !flipped_[0].white_is_bare())
            sides.push_back(std::make_unique<ChessEnding>(flipped_, false));
        return sides;
    }

    std::vector<std::unique_ptr<Ending>> colourings() const override {
        std::vector<std::unique_ptr<Ending>> parts;
        if (own_.size() > 1)
            for (const Material& material : own_)
                parts.push_back(std::make_unique<ChessEnding>(std::vector{material}, both_sides_));
        return parts;
    }

    bool is_built(const TableJob& job) const override { return are_built(files_, job); }

    std::vector<PlannedTable> plan(const TableJob& job) const override {
        std::vector<PlannedTable> plan;
        for (const TableTask& task : tasks(job)) plan.push_back(plan_table(task, job));
        return plan;
    }

    void build(const TableJob& job, const std::function<void(const BuiltTable&)>& report) const override {
        for (const TableTask& task : tasks(job)) report(build_table(task, job));
    }

    EndingCount count(const JobOptions& options) const override {
        EndingCount count{0, 0};
        for (const Material& material : own_)
            for (const Side side : {Side::white, Side::black}) {
                if (equal_ && side == Side::black) continue;
                count.positions += count_positions(material, side, options);
                *count.en_passant_positions += count_en_passant_positions(material, side, options);
            }
        return count;
    }

    EndingStatistics statistics(const TableJob& job) const override {
        require_built(files_, job);
        EndingStatistics statistics;
        const TableCounts own = counts_of(own_, job);
        const bool with_flipped = are_built(flipped_, job);
        const TableCounts flipped = equal_ ? own : with_flipped ? counts_of(flipped_, job) : TableCounts{};
        for (const Side side : {Side::white, Side::black}) {
            SideStatistics& figures = statistics.sides[index_of(side)];
            const SideCounts& of_white = own[index_of(side)];
            const SideCounts& of_black = flipped[index_of(opponent(side))];
            figures.positions = std::max(of_white.positions, of_black.positions);
            figures.quiet_positions = std::max(of_white.quiet, of_black.quiet);
            add_wins(figures, of_white, side, Side::white, job.metric);
            if (with_flipped) add_wins(figures, of_black, side, Side::black, job.metric);
            if (!equal_ || side == Side::white) statistics.positions += figures.positions;
        }
        for (const Material& material : files_) statistics.bytes += file_size(path_of(material, job));
        return statistics;
    }

    void find(const TableJob& job, const PositionQuery& query, const PositionVisitor& visitor) const override {
        std::vector<PlacedMan> men;
        men.reserve(query.men.size());
        for (const std::string& text : query.men) {
            const auto [side, kind, square] = men.emplace_back(read_placed_man(text));
            if (kind != Kind::king && own_[0].side_name(side).find(letter_of(kind, Side::black)) == std::string::npos)
                throw InputError("in {} {} has no {}", name(), title_of(side), kind_name(kind));
        }
        const bool asks_for_black =
            query.side && query.verdict == (query.side == Side::white ? Verdict::loss : Verdict::win);
        const bool with_flipped = both_sides_ || asks_for_black || query.verdict == Verdict::draw;
        require_built(own_, job);
        if (with_flipped) require_built(flipped_, job);
        const TableSet tables(job.directory, std::min(job.options.memory / 4, 256 * mebibyte), job.metric);

        // What is unpacked for one side to move serves the other, as long as the table stays open.
        std::map<Material, Table> opened;
        BlockCache roomy(job.options.memory / 2);

        // `winner` names the tables to read, and the selection is in their colours.
        const auto select = [&](Side winner, Side to_move, bool won) {
            const bool turned = winner == Side::black;
            Selection selection{
                turned ? opponent(to_move) : to_move, won, {0, never}, men, !won && with_flipped ? &tables : nullptr};
            selection.with_other_side = !query.side && !query.verdict;
            if (query.depths) selection.depths = in_moves(*query.depths, job.metric, selection.to_move);
            for (PlacedMan& man : selection.men)
                if (turned) man = {opponent(man.side), man.kind, seen_by(Side::black, man.square)};
            return std::ranges::all_of(turned ? flipped_ : own_, [&](const Material& material) {
                if (material.white_is_bare()) return true;
                if (!opened.contains(material))
                    opened.emplace(material, Table::open(job.directory, {material, job.metric}));
                return select_positions(
                    opened.at(material), selection, job.options, roomy, [&](const Position& position) {
                        return visitor(write_fen({turned ? with_colours_reversed(position) : position}));
                    });
            });
        };
        for (const Side side : {Side::white, Side::black}) {
            if (query.side.value_or(side) != side) continue;
            const Verdict if_white_wins = side == Side::white ? Verdict::win : Verdict::loss;
            const Verdict rest = with_flipped          ? Verdict::draw
                                 : side == Side::white ? Verdict::not_won
                                                       : Verdict::not_lost;
            if (leaves_open(query.verdict, if_white_wins) && !select(Side::white, side, true)) return;
            if (with_flipped && leaves_open(query.verdict, reversed(if_white_wins)) && !select(Side::black, side, true))
                return;
            const Side scanned = own_[0].white_is_bare() ? Side::black : Side::white;
            if (!query.depths && leaves_open(query.verdict, rest) && !select(scanned, side, false)) return;
        }
    }

    void zugzwangs(const TableJob& job, const ZugzwangVisitor& visitor) const override {
        require_built(files_, job);
        const auto report = [&](Position position) {
            position.side = Side::white;
            const std::string with_white = write_fen({position});
            position.side = Side::black;
            return visitor(with_white, write_fen({position}));
        };
        if (!each_table(own_, job, [&](const Table& table) { return select_zugzwangs(table, job.options, report); }) ||
            !both_sides_)
            return;
        // Those that both sides lose have been given already.
        const TableSet tables(job.directory, 16 * mebibyte, job.metric);
        each_table(flipped_, job, [&](const Table& table) {
            return select_zugzwangs(table, job.options, [&](const Position& position) {
                return tables.probe(position, Detail::result).verdict == Verdict::loss ||
                       report(with_colours_reversed(position));
            });
        });
    }

    Verification verify(const TableJob& job, std::optional<u64> sample) const override {
        std::vector<TableName> names;
        if (root_) {
            for (const TableTask& task : tasks(job))
                if (std::ranges::count(files_, task.name.material)) names.push_back(task.name);
        } else {
            for (const Material& material : files_) names.push_back({material, job.metric});
        }
        for (const TableName& name : names)
            if (!exists(job.directory / name.file_name())) report_missing(name, job);
        Verification verification;
        for (const TableName& name : names) verify_table(name, job, sample, verification);
        return verification;
    }

private:
    std::vector<TableTask> tasks(const TableJob& job) const {
        return root_ ? reachable_tasks(*root_, job) : complete_tasks(files_, job.metric);
    }

    static std::filesystem::path path_of(const Material& material, const TableJob& job) {
        return job.directory / TableName{material, job.metric}.file_name();
    }
    static bool are_built(std::span<const Material> materials, const TableJob& job) {
        return std::ranges::all_of(materials, [&](const Material& material) {
            return material.white_is_bare() || exists(path_of(material, job));
        });
    }
    [[noreturn]] static void report_missing(const TableName& name, const TableJob& job) {
        throw InputError("{} is not in {}; make it with `lasker table build {}{}`", name.file_name(),
                         job.directory.string(), name.scope.empty() ? name.material.name() : "--position FEN",
                         name.metric == usual_metric ? "" : fmt::format(" --metric {}", name_of(name.metric)));
    }
    static void require_built(std::span<const Material> materials, const TableJob& job) {
        for (const Material& material : materials)
            if (!are_built({&material, 1}, job)) report_missing({material, job.metric}, job);
    }

    // Stops, and returns false, when the work does.
    static bool each_table(std::span<const Material> materials, const TableJob& job,
                           const std::function<bool(const Table&)>& work) {
        return std::ranges::all_of(materials, [&](const Material& material) {
            return material.white_is_bare() || work(Table::open(job.directory, {material, job.metric}));
        });
    }

    static TableCounts counts_of(std::span<const Material> materials, const TableJob& job) {
        TableCounts total;
        each_table(materials, job, [&](const Table& table) {
            const TableCounts part = count_by_depth(table, job.options);
            for (std::size_t side = 0; side < 2; ++side) total[side].add(part[side]);
            return true;
        });
        return total;
    }

    // The counts are from the winner's table, where the winner is White.
    static void add_wins(SideStatistics& figures, const SideCounts& counts, Side to_move, Side winner, Metric metric) {
        const bool mover_wins = winner == to_move;
        (mover_wins ? figures.wins : figures.losses) =
            std::accumulate(counts.by_depth.begin(), counts.by_depth.end(), u64{0});
        if (mover_wins) figures.quiet_wins = counts.quiet_won;
        auto& by_depth = mover_wins ? figures.wins_by_depth : figures.losses_by_depth;
        for (std::size_t moves = 0; moves < counts.by_depth.size(); ++moves)
            if (counts.by_depth[moves])
                by_depth[in_unit(int(moves), metric, mover_wins ? Side::white : Side::black)] = counts.by_depth[moves];
        if (!counts.by_depth.empty())
            (mover_wins ? figures.longest_win : figures.longest_loss) =
                write_fen({winner == Side::white ? counts.deepest : with_colours_reversed(counts.deepest)});
    }

    std::vector<Material> own_;
    std::vector<Material> flipped_;
    std::vector<Material> files_;  // those that the name asks for and that need a table
    bool both_sides_;
    bool equal_ = false;
    std::optional<Position> root_;
};

}  // namespace

std::unique_ptr<Ending> named_ending(std::string_view name) {
    EndingName ending = read_ending_name(name);
    if (!ending.both_sides && ending.materials[0].white_is_bare())
        throw InputError("{} needs no table, since a bare king wins nothing; the other side's is {}",
                         ending.materials[0].name(), ending.materials[0].flipped().plain_name());
    return std::make_unique<ChessEnding>(std::move(ending.materials), ending.both_sides);
}

std::unique_ptr<Ending> position_ending(const Position& position, bool only_reachable) {
    const int men = count_bits(position.occupied());
    if (men < 3 || men > most_table_men)
        throw InputError("the position has {} men, and tables have 3 to {}", men, most_table_men);
    return std::make_unique<ChessEnding>(std::vector{Material(Men(position)).canonical()}, true,
                                         only_reachable ? std::optional(position) : std::nullopt);
}

std::vector<std::string> ending_names(int men, bool both_sides, bool pawnless) {
    const auto strength = [](const Material& material) { return std::pair(material.count(Side::white), material); };
    std::vector<std::string> names;
    for (const Material& material : endings_with(men))
        if (!(pawnless && material.pawns()) && !(both_sides && strength(material) < strength(material.flipped())))
            names.push_back(name_text(material, both_sides, false));
    return names;
}

}  // namespace lasker::chess
