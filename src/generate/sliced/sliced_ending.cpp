#include "generate/sliced/sliced_ending.hpp"

#include <cmath>

#include "games/draughts/notation.hpp"
#include "games/laska/notation.hpp"
#include "games/typed_state.hpp"
#include "generate/rows/row_builder.hpp"
#include "generate/sliced/skeleton_solver.hpp"
#include "generate/sliced/skeleton_survey.hpp"
#include "generate/sliced/slice_solver.hpp"
#include "generate/sliced/survey.hpp"
#include "generate/sliced/verifier.hpp"
#include "tables/metric.hpp"
#include "tables/sliced/draughts_index.hpp"
#include "tables/sliced/laska_index.hpp"

namespace lasker::sliced {
namespace {

constexpr std::string_view results_suffix = "_wdl";
constexpr int most_stones_with_depths = 9;
constexpr u64 most_positions_with_depths = 1'000'000'000;
constexpr double skeletons_a_second = 1e5;

void require_memory(const PlannedTable& table, const TableJob& job) {
    if (!table.on_disk && table.memory > double(job.options.memory))
        throw InputError("{} needs {:.0f} MB of memory, and --memory gives {} MB", table.name,
                         std::ceil(table.memory / mebibyte), job.options.memory / mebibyte);
}

template <Notation N, Index I>
class SlicedEnding final : public Ending {
public:
    SlicedEnding(const TypedState<N>& game, std::string_view name) : game_(game), index_(game.rules()) {
        name = trim(name);
        results_alone_ = lower_case(name).ends_with(results_suffix);
        layout_ = index_.layout(name.substr(0, name.size() - (results_alone_ ? results_suffix.size() : 0)));
        name_ = layout_.name + std::string(results_alone_ ? results_suffix : "");
        if constexpr (is_laska) {
            const auto material = I::Material::of(layout_.slices.front().front());
            results_alone_ = results_alone_ || material.stones + material.other_stones > most_stones_with_depths;
        }
    }

    std::string name() const override { return name_; }
    std::vector<std::unique_ptr<Ending>> sides() const override {
        std::vector<std::unique_ptr<Ending>> itself;
        itself.push_back(std::make_unique<SlicedEnding>(game_, name_));
        return itself;
    }
    bool is_built(const TableJob& job) const override { return exists(shelf(job).path(layout_.stored)); }

    std::vector<PlannedTable> plan(const TableJob& job) const override {
        std::vector<PlannedTable> tables;
        const auto by_rows = row_builder(job);
        for (const Layout& ending : build_order(index_, layout_)) tables.push_back(method(ending, by_rows, job).plan);
        if constexpr (is_laska)
            if (solves_skeletons(job)) {
                const double skeletons =
                    Skeletons::bytes_for(index_, layout_, 1, Skeletons::most_towers(layout_)) / sizeof(Rows);
                tables.back().memory = SkeletonSolver::bytes_for(index_, layout_);
                tables.back().least_memory = std::min(tables.back().least_memory, tables.back().memory);
                tables.back().seconds = skeletons / skeletons_a_second / job.options.threads;
            }
        return tables;
    }

    void build(const TableJob& job, const std::function<void(const BuiltTable&)>& report) const override {
        for (const PlannedTable& table : plan(job)) require_memory(table, job);
        const Shelf place = shelf(job);
        if constexpr (is_laska)
            if (solves_skeletons(job) && !is_built(job)) {
                SkeletonSolver solver(index_, layout_, job.options);
                build_tables(index_, layout_, place, job.options, std::bind_front(&SkeletonSolver::solve, &solver),
                             report);
                return;
            }
        const auto by_rows = row_builder(job);
        const auto solve = [&](const Slice& slice, PartFiles& parts, Progress& progress) {
            read_rows_in(parts);
            if (const Layout ending = index_.layout(index_.stored_in(slice.front()));
                method(ending, by_rows, job).uses_rows) {
                if (auto solved = by_rows->solve(slice, parts, progress)) return *std::move(solved);
                require_memory(plan_table(index_, ending, place, job.options.threads), job);
            }
            const Stopwatch watch;
            const int threads = job.options.threads;
            std::deque<PartCells> cells;
            for (const PartId part : slice) cells.emplace_back(index_.slots(part));
            SliceSolver<I>(index_, slice, LoadedParts(parts, parts_below(index_, slice), threads), place.content, cells)
                .solve(job.options, progress);
            SolvedSlice solved{.solve_seconds = watch.seconds()};
            for (const PartCells& part : cells)
                solved.pack(part.size(), threads,
                            [&, bits = part.code_bits(place.content)](u64 block) { return part.block(block, bits); });
            return solved;
        };
        build_tables(index_, layout_, place, job.options, solve, report, [&](const Layout& ending) {
            return results_alone_ && method(ending, by_rows, job).uses_rows ? Numbering::rows : Numbering::slots;
        });
    }

    EndingCount count(const JobOptions& /*options*/) const override {
        return {index_.count(layout_) * (layout_.same_men ? 1 : 2)};
    }

    EndingStatistics statistics(const TableJob& job) const override {
        const auto counted = count_quickly(job);
        return counted ? counted->statistics : survey(*files(job), job).statistics();
    }

    void find(const TableJob& job, const PositionQuery& query, const PositionVisitor& visitor) const override {
        std::vector<WantedPiece> pieces;
        pieces.reserve(query.men.size());
        for (const std::string& text : query.men) pieces.push_back(read_wanted_piece(game_, text));
        survey(*files(job), job).find(query, pieces, visitor);
    }

    void zugzwangs(const TableJob& job, const ZugzwangVisitor& visitor) const override {
        survey(*files(job), job).zugzwangs(visitor);
    }

    std::optional<CountedEnding> count_quickly(const TableJob& job) const override {
        if constexpr (is_laska)
            if (results_alone_ && skeleton_survey_bytes(index_, layout_) <= double(job.options.memory))
                return survey_skeletons(index_, layout_, *files(job), job.options);
        return std::nullopt;
    }

    Verification verify(const TableJob& job, std::optional<u64> sample) const override {
        return Verifier<I>(index_, *files(job), job.options, writer()).verify(layout_, sample);
    }

private:
    static constexpr bool is_laska = std::is_same_v<I, LaskaIndex>;
    static constexpr bool may_have_rows = std::is_same_v<I, DraughtsIndex<u64>>;

    struct Method {
        PlannedTable plan;
        bool uses_rows = false;
    };

    std::optional<rows::RowBuilder> row_builder(const TableJob& job) const {
        if constexpr (may_have_rows)
            if (rows::Geometry::suits(index_.rules())) return rows::RowBuilder(index_, shelf(job).content, job.options);
        return std::nullopt;
    }
    void read_rows_in(PartFiles& parts) const {
        if constexpr (may_have_rows) rows::read_rows_in(parts, index_);
    }

    // Rows are much the quicker, so slots are solved one by one only where rows do not serve, or only slots fit.
    Method method(const Layout& ending, const std::optional<rows::RowBuilder>& by_rows, const TableJob& job) const {
        const PlannedTable by_slots = plan_table(index_, ending, shelf(job), job.options.threads);
        const auto quick = by_rows ? by_rows->plan(ending) : std::nullopt;
        if (!quick) return {by_slots};
        const bool uses_rows = quick->memory <= std::max(double(job.options.memory), by_slots.memory);
        PlannedTable chosen = uses_rows ? *quick : by_slots;
        chosen.on_disk = by_slots.on_disk;
        chosen.least_memory = std::min(quick->least_memory, by_slots.least_memory);
        return {chosen, uses_rows};
    }

    Shelf shelf(const TableJob& job) const {
        if (rules_of(job.metric).under_fifty_moves)
            throw InputError("{} counts by the 50-move rule, and so is only for chess", name_of(job.metric));
        const bool to_conversion = rules_of(job.metric).restarts_at_conversion;
        if (is_laska && to_conversion)
            throw InputError("Laska's tables have no {}, since captures can go on for ever; their metric is dtm",
                             name_of(job.metric));
        if (index_.stuck_side_wins() && to_conversion && !results_alone_)
            throw InputError("the tables of losing draughts have no {}; their metric is dtm", name_of(job.metric));
        const Content depths = to_conversion ? Content::dtc : Content::dtm;
        return {job.directory, game_.info().spec, results_alone_ ? Content::wdl : depths};
    }
    bool solves_skeletons(const TableJob& job) const {
        return results_alone_ && job.ranks == 1 &&
               SkeletonSolver::bytes_for(index_, layout_) <= double(job.options.memory);
    }
    // For reading. Results alone stand in for depths that have not been built.
    std::unique_ptr<PartFiles> files(const TableJob& job) const {
        Shelf place = shelf(job);
        if (const Shelf results{place.directory, place.game, Content::wdl};
            !is_built(job) && exists(results.path(layout_.stored)))
            place = results;
        auto parts = std::make_unique<PartFiles>(index_, place, job.options.memory / 4);
        read_rows_in(*parts);
        return parts;
    }
    Survey<I> survey(PartFiles& parts, const TableJob& job) const {
        if constexpr (may_have_rows) rows::prepare_for_survey(parts, index_, layout_, job.options);
        return {index_, layout_, parts, job.options, writer()};
    }
    typename Survey<I>::Writer writer() const {
        return [this](const auto& position) { return game_.notation().write_position({position}, Style::written); };
    }

    TypedState<N> game_;
    I index_;
    Layout layout_;
    std::string name_;
    bool results_alone_ = false;
};

// Without a name, the ending of the state's position.
template <Notation N, Index I>
std::unique_ptr<Ending> ending_if_of(const GameState& state, std::optional<std::string_view> name) {
    const auto* const typed = dynamic_cast<const TypedState<N>*>(&state);
    if (!typed) return nullptr;
    return std::make_unique<SlicedEnding<N, I>>(*typed,
                                                name ? std::string(*name) : I::ending_of(typed->history().position()));
}

std::unique_ptr<Ending> any_ending(const GameState& state, std::optional<std::string_view> name) {
    for (const auto open : {&ending_if_of<laska::LaskaNotation, LaskaIndex>,
                            &ending_if_of<draughts::DraughtsNotation<u64>, DraughtsIndex<u64>>,
                            &ending_if_of<draughts::DraughtsNotation<u128>, DraughtsIndex<u128>>})
        if (auto ending = open(state, name)) return ending;
    throw InputError("there are no tables for {}", state.info().spec.text());
}

template <class Word>
std::vector<std::string> names_if_of(const GameState& state, int least, int most, Wanted wanted) {
    const auto* const typed = dynamic_cast<const TypedState<draughts::DraughtsNotation<Word>>*>(&state);
    if (!typed) return {};
    const DraughtsIndex<Word> index(typed->rules());
    std::vector<std::string> names;
    for (int pieces = least; pieces <= most; ++pieces)
        std::ranges::move(index.endings_with(pieces), std::back_inserter(names));
    const auto is_large = [&](const std::string& name) {
        return index.count(index.layout(name)) > most_positions_with_depths;
    };
    if (wanted == Wanted::results || (wanted == Wanted::by_size && std::ranges::any_of(names, is_large)))
        for (std::string& name : names) name = results_alone_name(name);
    return names;
}

}  // namespace

std::string results_alone_name(std::string_view name) {
    name = trim(name);
    return std::string(name) + std::string(lower_case(name).ends_with(results_suffix) ? "" : results_suffix);
}

std::vector<std::string> draughts_ending_names(const GameState& game, int least, int most, Wanted wanted) {
    for (const auto list : {&names_if_of<u64>, &names_if_of<u128>})
        if (auto names = list(game, least, most, wanted); !names.empty()) return names;
    throw InputError("--men is for chess and draughts");
}

std::unique_ptr<Ending> open_ending(const GameState& game, std::string_view name) { return any_ending(game, name); }
std::unique_ptr<Ending> ending_of(const GameState& state) { return any_ending(state, std::nullopt); }

}  // namespace lasker::sliced
