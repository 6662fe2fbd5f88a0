#include "generate/chess/small_design.hpp"

#include <numeric>

#include "generate/chess/word_judge.hpp"
#include "generate/ending.hpp"
#include "tables/bare_value_of.hpp"

namespace lasker::chess {
namespace {

using coding::line_size;

// Goes through all the numbers below a count, by steps of the golden section: however early it stops, they are spread.
class Spread {
public:
    explicit Spread(u64 count) : count_(count), step_(scale_to(0x9e3779b97f4a7c15, count)) {
        while (std::gcd(step_, count_) != 1) ++step_;
    }
    // In order, so that those which lie in the same blocks come together.
    std::vector<u64> next(u64 how_many) {
        std::vector<u64> numbers(static_cast<std::size_t>(how_many));
        for (u64& number : numbers) number = last_ = (last_ + step_) % count_;
        std::ranges::sort(numbers);
        return numbers;
    }

private:
    u64 count_;
    u64 step_;
    u64 last_ = 0;
};

class Designer {
public:
    Designer(const Table& plain, BlockCache& cache, StopToken stop)
        : plain_(plain),
          orders_(WordOrder::all_of(plain.layout)),
          lines_((plain.words() - 1) / line_size + 1),
          judge_(plain, design_.form, cache),
          stop_(stop) {}

    SmallDesign design() && {
        SmallForm& form = design_.form;
        const MetricRules rules = rules_of(plain_.name.metric);
        form.leans_on_captures = plain_.lower != nullptr;
        form.leaves_out_restarts = form.leans_on_captures && rules.restarts_at_conversion;
        form.has_curses = rules.under_fifty_moves && plain_.name.material.men() > most_men_never_cursed;
        choose_result_orders();
        train_result_codes();

        const auto [white_bits, black_bits] = choose_depth_forms();
        // Finding the other side's depths would have to follow en passant rights if pawns' steps kept the count.
        const Material& material = plain_.name.material;
        const bool pawns_meet = material.count(Side::white, Type::pawn) && material.count(Side::black, Type::pawn);
        if (form.leaves_out_restarts && (rules.under_fifty_moves || !pawns_meet))
            form.depths[index_of(white_bits < black_bits ? Side::black : Side::white)].reset();
        for (const Side side : {Side::white, Side::black})
            if (form.has_depths(side)) train_depth_code(side);
        return std::move(design_);
    }

private:
    using ResultSample = std::array<std::vector<coding::ResultLine>, most_streams>;

    // Calls visit(place, judged word) for some words from a place in that order.
    template <class Visitor>
    void judge_words(const WordOrder& order, u64 first, u64 count, Visitor visit) {
        stop_.throw_if_requested(build_resumes);
        for (u64 place = 0; place < count; ++place)
            if (const auto placed = plain_.placed(order.word_at(first + place)))
                visit(std::size_t(place), judge_.judge(*placed));
    }

    // It takes a few lines at a time that lie in the same blocks of the plain table.
    ResultSample sample_results(const WordOrder& order, u64 wanted) {
        constexpr u64 together = 8;
        const u64 apart = order.stride() >= 1024 ? 37 : 1;
        ResultSample sample;
        const auto clusters_in = [](u64 lines) { return (lines - 1) / together + 1; };
        for (const u64 cluster : Spread(clusters_in(lines_)).next(clusters_in(std::min(wanted, lines_))))
            for (u64 first = cluster * together, line = 0; line < together; ++line) {
                for (std::size_t stream = 0; stream < design_.form.streams(); ++stream) sample[stream].emplace_back();
                judge_words(order, (first + line * apart) * line_size, line_size,
                            [&](std::size_t place, const JudgedWord& word) {
                                for (std::size_t stream = 0; stream < design_.form.streams(); ++stream)
                                    word.put_in(sample[stream].back(), stream, place);
                            });
            }
        return sample;
    }

    void choose_result_orders() {
        design_.form.result_orders.fill(orders_[0]);
        std::array<u64, most_streams> least;
        least.fill(~u64{0});
        for (std::size_t axis = 0; orders_.size() > 1 && axis < orders_.size(); ++axis) {
            const ResultSample sample = sample_results(orders_[axis], std::clamp<u64>(lines_ / 128, 192, 2048));
            for (std::size_t stream = 0; stream < design_.form.streams(); ++stream)
                if (const u64 bits = coding::ResultCode::estimate(sample[stream]); bits < least[stream])
                    least[stream] = bits, design_.form.result_orders[stream] = orders_[axis];
        }
    }

    void train_result_codes() {
        std::array<std::optional<coding::ResultCode>, most_streams> codes;
        for (const WordOrder& order : orders_) {
            std::optional<ResultSample> sample;
            for (std::size_t stream = 0; stream < design_.form.streams(); ++stream) {
                if (design_.form.result_orders[stream].axis() != order.axis()) continue;
                if (!sample) sample = sample_results(order, std::clamp<u64>(lines_ / 32, 640, 4096));
                const auto& lines = (*sample)[stream];
                codes[stream] = coding::ResultCode::train(lines, std::max<u64>(1, lines_ / lines.size()));
            }
        }
        for (auto& code : codes)
            if (code) design_.result_codes.push_back(*std::move(code));
    }

    // Returns about the bits of each side's sample.
    std::array<u64, 2> choose_depth_forms() {
        design_.form.depths = {DepthForm{orders_[0]}, DepthForm{orders_[0]}};
        std::array<u64, 2> least{~u64{0}, ~u64{0}};
        const u64 lines = std::min(lines_, std::clamp<u64>(lines_ / 256, 96, 2048));
        for (std::size_t axis = 0; axis < std::min(orders_.size(), DepthForm::most_axes); ++axis) {
            DepthForm form{orders_[axis]};
            std::array<coding::DepthEstimate, 2> estimates;
            std::array<std::vector<coding::DepthWord>, 2> words;
            for (const u64 line : Spread(lines_).next(lines)) {
                for (auto& of_side : words) of_side.assign(line_size, {});
                judge_words(form.order, line * line_size, line_size, [&](std::size_t place, const JudgedWord& word) {
                    for (const Side side : {Side::white, Side::black})
                        judge_.copy_depths(word, side, words[index_of(side)][place]);
                });
                for (std::size_t side = 0; side < 2; ++side)
                    estimates[side].add(words[side], form.shape(plain_.name.metric));
            }
            for (std::size_t side = 0; side < 2; ++side) {
                const u64 bits = estimates[side].bits();
                if (bits >= least[side]) continue;
                least[side] = bits;
                // A piece costs three bytes or so, but a probe must unpack all of it.
                constexpr u64 enough_bits = 1000;
                form.piece_bits = DepthForm::least_piece_bits;
                while (form.piece_bits < DepthForm::most_piece_bits &&
                       bits * form.piece_words() < enough_bits * lines * line_size &&
                       estimates[side].size() * form.piece_words() < 2000 * lines * line_size)
                    ++form.piece_bits;
                design_.form.depths[side] = form;
            }
        }
        return least;
    }

    void train_depth_code(Side side) {
        const DepthForm& form = *design_.form.depths[index_of(side)];
        const u64 pieces = (plain_.words() - 1) / form.piece_words() + 1;
        const u64 most_pieces =
            std::min(pieces, std::clamp<u64>(lines_ / 16, 640, 32768) * line_size / form.piece_words());
        const u64 most_depths = std::clamp<u64>(lines_ * 32, 1'500'000, 16'000'000);
        coding::DepthSample sample(form.shape(plain_.name.metric));
        std::vector<coding::DepthWord> words(form.piece_words());
        Spread spread(pieces);
        u64 taken = 0;
        // A first few show how many pieces give enough depths.
        const auto take_until = [&](u64 end) {
            for (const u64 piece : spread.next(end - std::exchange(taken, end))) {
                for (coding::DepthWord& word : words) word.cared = 0;
                judge_words(
                    form.order, piece * words.size(), words.size(),
                    [&](std::size_t place, const JudgedWord& word) { judge_.copy_depths(word, side, words[place]); });
                sample.add(words);
            }
        };
        take_until((most_pieces - 1) / 16 + 1);
        take_until(std::clamp(taken * most_depths / (sample.size() + 1), taken, most_pieces));
        design_.depth_codes[index_of(side)].emplace(sample, pieces / taken);
    }

    const Table& plain_;
    std::vector<WordOrder> orders_;
    u64 lines_;
    SmallDesign design_;
    WordJudge judge_;
    StopToken stop_;
};

}  // namespace

std::array<PackedBlock, 2> SmallDesign::blocks() const {
    std::string of_results = form.bytes();
    for (const coding::ResultCode& code : result_codes) of_results += code.bytes();
    std::string of_depths;
    for (const auto& code : depth_codes)
        if (code) of_depths += code->bytes();
    return {pack_block(of_results), pack_block(of_depths)};
}

SmallDesign design_small_table(const Table& plain, BlockCache& cache, const StopToken& stop) {
    return Designer(plain, cache, stop).design();
}

}  // namespace lasker::chess
