#include "tables/sliced/source.hpp"

#include <algorithm>

#include "tables/rows/result_reader.hpp"
#include "tables/sliced/draughts_index.hpp"
#include "tables/sliced/laska_index.hpp"
#include "tables/sliced/part_files.hpp"

namespace lasker::sliced {
namespace {

template <Index I>
class SlicedSource final : public TypedSource<typename I::Rules> {
public:
    using Position = typename I::Position;

    SlicedSource(const typename I::Rules& rules, const GameSpec& game, const TablePlaces& places) : index_(rules) {
        for (const Content content : {Content::dtm, Content::dtc, Content::wdl}) {
            if (places.metric && content != Content::wdl && name_of(content) != name_of(*places.metric)) continue;
            auto files =
                std::make_unique<PartFiles>(index_, Shelf{places.tables, game, content}, places.cache_bytes / 2);
            const auto parts = files->parts();
            for (const PartId part : parts) most_pieces_ = std::max(most_pieces_, I::Material::of(part).pieces());
            if constexpr (may_have_rows)
                if (content == Content::wdl && !parts.empty()) results_ = rows::read_rows_in(*files, index_);
            if (!parts.empty()) shelves_.push_back(std::move(files));
        }
    }

    bool empty() const { return shelves_.empty(); }

    bool may_hold(const Position& position) const override {
        if (count_bits(position.occupied()) > most_pieces_) return false;
        const auto part = index_.part_of(position);
        return part && std::ranges::any_of(shelves_, [&](const auto& files) { return files->has(*part); });
    }

    TableValue probe(const Position& position, Detail detail) const override {
        if (!may_hold(position)) return {};
        const PartId part = *index_.part_of(position);
        TableValue value;
        for (const auto& files : shelves_) {
            if (!files->has(part)) continue;
            if (files->shelf().content == Content::wdl)
                return is_exact(value.verdict) ? value : result(*files, position);
            const TableValue more = files->value_of(files->code(index_.locate(position)));
            if (value.verdict == Verdict::unknown) value = more;
            if (more.dtc_moves) value.dtc_moves = more.dtc_moves;
            if (detail == Detail::result) break;
        }
        return value;
    }

private:
    static constexpr bool may_have_rows = std::is_same_v<I, DraughtsIndex<u64>>;

    TableValue result(const PartFiles& files, const Position& position) const {
        if constexpr (may_have_rows)
            if (PartId missing = 0; results_) {
                const Verdict verdict = results_->verdict(position, missing);
                return verdict == Verdict::unknown ? TableValue{} : TableValue{.verdict = verdict, .source = "lasker"};
            }
        return files.value_of(files.code(index_.locate(position)));
    }

    I index_;
    const rows::ResultReader* results_ = nullptr;
    std::vector<std::unique_ptr<PartFiles>> shelves_;
    int most_pieces_ = 0;
};

template <Index I>
std::unique_ptr<TableSource> source_if_any(const typename I::Rules& rules, const GameSpec& game,
                                           const TablePlaces& places) {
    if (places.tables.empty()) return nullptr;
    auto source = std::make_unique<SlicedSource<I>>(rules, game, places);
    return source->empty() ? nullptr : std::move(source);
}

}  // namespace

std::unique_ptr<TableSource> open_source(const laska::Laska& rules, const GameSpec& game, const TablePlaces& places) {
    return source_if_any<LaskaIndex>(rules, game, places);
}

template <class Word>
std::unique_ptr<TableSource> open_source(const draughts::Draughts<Word>& rules, const GameSpec& game,
                                         const TablePlaces& places) {
    return source_if_any<DraughtsIndex<Word>>(rules, game, places);
}

template std::unique_ptr<TableSource> open_source(const draughts::NarrowDraughts&, const GameSpec&, const TablePlaces&);
template std::unique_ptr<TableSource> open_source(const draughts::WideDraughts&, const GameSpec&, const TablePlaces&);

}  // namespace lasker::sliced
