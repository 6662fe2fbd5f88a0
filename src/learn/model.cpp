#include "learn/model.hpp"

#include <Eigen/Core>
#include <algorithm>
#include <cmath>
#include <cstring>

#include "base/error.hpp"
#include "base/random.hpp"

namespace lasker {
namespace {

template <int Rows, int Columns = Eigen::Dynamic>
using Matrix = Eigen::Matrix<float, Rows, Columns>;
// Its fixed size lets a sum stay in registers.
using BankVector = Matrix<bank_width, 1>;

// All the weights lie in one array, so that the optimiser is one expression. These are its parts.
struct Weights {
    Weights(float* next, const FeatureLayout& layout)
        : features(next, layout.width, layout.kinds * layout.squares),
          shared(next += features.size(), layout.width, layout.kinds),
          accumulator_biases(next += shared.size(), layout.width),
          hidden(next += layout.width, hidden_width, layout.width),
          hidden_biases(next += hidden.size()),
          output(next += hidden_width),
          output_bias(*(next += hidden_width)),
          families(++next, layout.width, family_rows(layout)),
          patterns(next + families.size(), layout.width, layout.patterns) {}

    static int family_rows(const FeatureLayout& layout) { return int(layout.families.size()) * layout.squares; }
    static int count(const FeatureLayout& layout) {
        const int rows =
            layout.kinds * layout.squares + layout.kinds + 1 + hidden_width + family_rows(layout) + layout.patterns;
        return layout.width * rows + 2 * hidden_width + 1;
    }

    Eigen::Map<Eigen::MatrixXf> features;
    Eigen::Map<Eigen::MatrixXf> shared;
    Eigen::Map<Eigen::VectorXf> accumulator_biases;
    Eigen::Map<Eigen::MatrixXf> hidden;
    Eigen::Map<Matrix<hidden_width, 1>> hidden_biases;
    Eigen::Map<Matrix<hidden_width, 1>> output;
    float& output_bias;
    Eigen::Map<Eigen::MatrixXf> families;
    Eigen::Map<Eigen::MatrixXf> patterns;

    auto of_input(Eigen::Index input) {
        return input < features.cols() ? features.col(input) : patterns.col(input - features.cols());
    }
};

// What one thread keeps between the forward and the backward pass.
struct Workspace {
    Eigen::ArrayXf gradient;
    Eigen::MatrixXf active;
    Eigen::MatrixXf hidden;
    Eigen::RowVectorXf errors;
};

// Where a unit clipped to [0, 1] passes a gradient on.
auto is_unclipped(const Eigen::MatrixXf& units) { return units.array() > 0 && units.array() < 1; }

double divergence(double target, double predicted) {
    const auto term = [](double share, double guess) {
        return share > 0 ? share * std::log(share / std::max(guess, 1e-9)) : 0;
    };
    return term(target, predicted) + term(1 - target, 1 - predicted);
}

}  // namespace

struct Model::Parts {
    FeatureLayout layout;
    Eigen::ArrayXf values;
    Eigen::ArrayXf momentum;
    Eigen::ArrayXf variance;
    Eigen::MatrixXf rows;  // own plus shared weights of each feature
    std::vector<Workspace> workspaces;
    u64 steps = 0;

    Weights view(Eigen::ArrayXf& array) const { return {array.data(), layout}; }
    // The rows of one kind or family, square by square.
    auto board_of(auto& matrix, int index) const { return matrix.middleCols(index * layout.squares, layout.squares); }

    void join_rows() {
        const Weights weights = view(values);
        for (int feature = 0; feature < weights.features.cols(); ++feature)
            rows.col(feature) = weights.features.col(feature) + weights.shared.col(feature / layout.squares);
        for (int family = 0; family < int(layout.families.size()); ++family)
            for (const int kind : layout.families[family]) board_of(rows, kind) += board_of(weights.families, family);
        rows.rightCols(layout.patterns) = weights.patterns;
    }
};

Model::Model(const FeatureLayout& layout, int threads, u64 seed) {
    const Eigen::ArrayXf zeros = Eigen::ArrayXf::Zero(Weights::count(layout));
    parts_ = std::make_unique<Parts>(Parts{
        layout, zeros, zeros, zeros, Eigen::MatrixXf(layout.width, layout.kinds * layout.squares + layout.patterns),
        std::vector<Workspace>(threads, {zeros})});
    Weights weights = parts_->view(parts_->values);
    Random random(seed);
    const auto scatter = [&](auto& part, double width) {
        for (float& value : std::span(part.data(), part.size())) value = float((2 * random.fraction() - 1) * width);
    };
    scatter(weights.features, 0.02);
    scatter(weights.shared, 0.03);
    scatter(weights.hidden, 0.12);
    scatter(weights.output, 0.5);
    weights.accumulator_biases.setConstant(0.25F);
    weights.hidden_biases.setConstant(0.4F);
    parts_->join_rows();
}

Model::~Model() = default;

void Model::start_from(const Network& network) {
    Weights weights = parts_->view(parts_->values);
    const Layers& layers = network.layers;
    // Units that it lacks keep their random inputs, and have no say at first.
    weights.hidden.setZero();
    weights.shared.topRows(layers.width()).setZero();
    for (int feature = 0; feature < layers.features(); ++feature)
        for (int input = 0; input < layers.width(); ++input)
            weights.of_input(feature)[input] = float(Layers::feature_weight(layers, feature, input)) / accumulator_one;
    for (int input = 0; input < layers.width(); ++input)
        weights.accumulator_biases[input] = float(Layers::accumulator_bias(layers, input)) / accumulator_one;
    for (int kind = 0; kind < parts_->layout.kinds; ++kind) {
        auto relatives = parts_->board_of(weights.features, kind);
        const Eigen::VectorXf mean = relatives.rowwise().mean();
        weights.shared.col(kind) += mean;
        relatives.colwise() -= mean;
    }
    for (int unit = 0; unit < hidden_width; ++unit) {
        for (int input = 0; input < layers.width(); ++input)
            weights.hidden(unit, input) = float(Layers::hidden_weight(layers, input, unit)) / hidden_weight_one;
        weights.hidden_biases[unit] = float(layers.hidden_biases[unit]) / (accumulator_one * hidden_weight_one);
        weights.output[unit] = float(layers.output_weights[unit]) / output_weight_one;
    }
    weights.output_bias = float(network.output_bias) / output_one;
    parts_->join_rows();
}

double Model::loss(const Examples& examples, int thread) {
    const Weights weights = parts_->view(parts_->values);
    Workspace& work = parts_->workspaces[thread];
    const auto count = Eigen::Index(examples.targets.size());
    work.active.resize(parts_->layout.width, count);
    for (Eigen::Index first = 0; first < work.active.rows(); first += bank_width)
        for (Eigen::Index example = 0, next = 0; example < count; ++example) {
            BankVector sum = weights.accumulator_biases.segment<bank_width>(first);
            for (; next < examples.ends[example]; ++next)
                sum += parts_->rows.col(examples.features[next]).segment<bank_width>(first);
            work.active.col(example).segment<bank_width>(first) = sum.cwiseMax(0).cwiseMin(1);
        }
    work.hidden.noalias() = weights.hidden * work.active;
    work.hidden = (work.hidden.colwise() + weights.hidden_biases).cwiseMax(0).cwiseMin(1);

    double total = 0;
    work.errors.resize(count);
    for (Eigen::Index example = 0; example < count; ++example) {
        const float predicted = 1 / (1 + std::exp(-weights.output.dot(work.hidden.col(example)) - weights.output_bias));
        work.errors[example] = predicted - examples.targets[example];
        total += divergence(examples.targets[example], predicted);
    }
    return total;
}

double Model::add_gradient(const Examples& examples, int thread) {
    const double total = loss(examples, thread);
    const Weights weights = parts_->view(parts_->values);
    Workspace& work = parts_->workspaces[thread];
    Weights gradient = parts_->view(work.gradient);

    gradient.output_bias += work.errors.sum();
    gradient.output += work.hidden.lazyProduct(work.errors.transpose());
    const Eigen::MatrixXf at_hidden = is_unclipped(work.hidden).select(weights.output.lazyProduct(work.errors), 0);
    gradient.hidden_biases += at_hidden.rowwise().sum();
    gradient.hidden.noalias() += at_hidden * work.active.transpose();
    const Eigen::MatrixXf at_active = weights.hidden.transpose() * at_hidden;
    for (Eigen::Index first = 0; first < work.active.rows(); first += bank_width)
        for (Eigen::Index example = 0, next = 0; example < work.errors.size(); ++example) {
            BankVector at_sum;
            const float* const active = &work.active(first, example);
            const float* const above = &at_active(first, example);
            for (int unit = 0; unit < bank_width; ++unit)
                at_sum[unit] = above[unit] * float((active[unit] > 0) & (active[unit] < 1));
            gradient.accumulator_biases.segment<bank_width>(first) += at_sum;
            for (; next < examples.ends[example]; ++next)
                gradient.of_input(examples.features[next]).segment<bank_width>(first) += at_sum;
        }
    return total;
}

void Model::step(float rate, std::size_t examples) {
    constexpr float momentum_kept = 0.9F;
    constexpr float variance_kept = 0.999F;
    constexpr float feature_decay = 0.1F;
    constexpr float pattern_decay = 0.3F;
    // Keeps the averages of features that never occur away from denormal numbers, which are slow.
    constexpr float trickle = 1e-20F;

    Eigen::ArrayXf& sum = parts_->workspaces.front().gradient;
    for (Workspace& other : std::span(parts_->workspaces).subspan(1)) {
        sum += other.gradient;
        other.gradient.setZero();
    }
    Weights gradient = parts_->view(sum);
    for (int feature = 0; feature < gradient.features.cols(); ++feature)
        gradient.shared.col(feature / parts_->layout.squares) += gradient.features.col(feature);
    for (int family = 0; family < int(parts_->layout.families.size()); ++family)
        for (const int kind : parts_->layout.families[family])
            parts_->board_of(gradient.families, family) += parts_->board_of(gradient.features, kind);

    const auto steps = float(++parts_->steps);
    const float unbiased = rate * std::sqrt(1 - std::pow(variance_kept, steps)) / (1 - std::pow(momentum_kept, steps));
    const float mean = 1.0F / float(examples);
    Weights weights = parts_->view(parts_->values);
    weights.features *= 1 - rate * feature_decay;
    weights.patterns *= 1 - rate * pattern_decay;
    // In pieces that stay in the cache from one line to the next.
    for (Eigen::Index first = 0; first < sum.size(); first += 1024) {
        const auto piece = [&](Eigen::ArrayXf& array) {
            return array.segment(first, std::min<Eigen::Index>(1024, sum.size() - first));
        };
        piece(parts_->momentum) =
            momentum_kept * piece(parts_->momentum) + (1 - momentum_kept) * mean * piece(sum) + trickle;
        piece(parts_->variance) =
            variance_kept * piece(parts_->variance) + (1 - variance_kept) * (mean * piece(sum)).square() + trickle;
        piece(parts_->values) -= unbiased * piece(parts_->momentum) * (piece(parts_->variance) + 1e-12F).rsqrt();
        piece(sum).setZero();
    }

    const float largest_hidden = float(largest_weight) / hidden_weight_one;
    const float largest_output = float(largest_weight) / output_weight_one;
    weights.hidden = weights.hidden.cwiseMax(-largest_hidden).cwiseMin(largest_hidden);
    weights.output = weights.output.cwiseMax(-largest_output).cwiseMin(largest_output);
    parts_->join_rows();
}

Network Model::quantised(const GameSpec& game, int score_scale) const {
    const Weights weights = parts_->view(parts_->values);
    const auto whole = [](float value, int one) { return i32(std::lround(double(value) * one)); };
    // Patterns that have learned nothing would only cost time.
    const auto features = int(weights.patterns.isZero(0) ? weights.features.cols() : parts_->rows.cols());
    Network network{Layers::zero(features, parts_->layout.width / bank_width), game,
                    whole(weights.output_bias, output_one), score_scale};
    Layers& layers = network.layers;
    for (int feature = 0; feature < features; ++feature)
        for (int input = 0; input < layers.width(); ++input)
            Layers::feature_weight(layers, feature, input) = i16(whole(parts_->rows(input, feature), accumulator_one));
    for (int input = 0; input < layers.width(); ++input)
        Layers::accumulator_bias(layers, input) = i16(whole(weights.accumulator_biases[input], accumulator_one));
    for (int unit = 0; unit < hidden_width; ++unit) {
        for (int input = 0; input < layers.width(); ++input)
            Layers::hidden_weight(layers, input, unit) = i16(whole(weights.hidden(unit, input), hidden_weight_one));
        layers.hidden_biases[unit] = whole(weights.hidden_biases[unit], accumulator_one * hidden_weight_one);
        layers.output_weights[unit] = whole(weights.output[unit], output_weight_one);
    }
    return network;
}

std::string Model::state() const {
    std::string bytes(reinterpret_cast<const char*>(&parts_->steps), sizeof parts_->steps);
    for (const Eigen::ArrayXf* array : {&parts_->values, &parts_->momentum, &parts_->variance})
        bytes.append(reinterpret_cast<const char*>(array->data()), array->size() * sizeof(float));
    return bytes;
}

void Model::restore(std::string_view state) {
    std::size_t array_bytes = parts_->values.size() * sizeof(float);
    const auto fits = [&] { return state.size() == sizeof parts_->steps + 3 * array_bytes; };
    // A checkpoint without the weights of families and patterns leaves them at zero.
    const Weights weights = parts_->view(parts_->values);
    if (!fits()) array_bytes -= (weights.families.size() + weights.patterns.size()) * sizeof(float);
    if (!fits())
        throw InputError(
            "the checkpoint is of a network of another size: give the --width that it had, or another --work");
    const auto take = [&](void* data, std::size_t size) {
        std::memcpy(data, state.data(), size);
        state.remove_prefix(size);
    };
    take(&parts_->steps, sizeof parts_->steps);
    for (Eigen::ArrayXf* array : {&parts_->values, &parts_->momentum, &parts_->variance})
        take(array->data(), array_bytes);
    parts_->join_rows();
}

}  // namespace lasker
