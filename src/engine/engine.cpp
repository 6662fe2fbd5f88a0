#include "engine/engine.hpp"

#include "base/parallel.hpp"
#include "base/random.hpp"
#include "book/file.hpp"
#include "engine/book.hpp"
#include "engine/networks.hpp"
#include "engine/sources.hpp"
#include "engine/twin_moves.hpp"
#include "games/list.hpp"
#include "search/search.hpp"
#include "tables/tablebase.hpp"

namespace lasker {

namespace {

// In a drawn ending the evaluation chooses the move that makes the opponent's life hardest. And a search for a win of
// some length would end at every position that tables know to be won without one.
bool search_gains_from(const Tablebase& tables, const Inquiry& inquiry) {
    if (tables.empty() || inquiry.ignores_tables || (inquiry.is_drawn && inquiry.request.to_play)) return false;
    return !inquiry.request.win_plies || tables.probe(inquiry.state).dtm_plies;
}

}  // namespace

struct Engine::Parts {
    EngineOptions options;
    std::shared_ptr<const Network> given_network;
    std::shared_ptr<const Book> given_book;
    u64 book_moves_played = 0;  // so that one game after another does not open alike
    std::unique_ptr<SearchTable> table;
    std::optional<Tablebase> endings;  // opened for each new game, to see what has been built since
    std::vector<ThreadMemory> threads;
    // What the table's scores hold for.
    GameSpec game;
    std::optional<Handicap> handicap;
    bool has_searched = false;
};

Engine::Engine(const EngineOptions& options) : parts_(std::make_unique<Parts>()) { set_options(options); }

Engine::~Engine() = default;

const EngineOptions& Engine::options() const { return parts_->options; }

void Engine::set_options(const EngineOptions& options) {
    if (options.threads < 1 || options.threads > most_threads)
        throw InputError("a search has 1 to {} threads, not {}", most_threads, options.threads);
    tuning_for(nullptr, options.tuning);  // to refuse a bad one now

    const EngineOptions& before = parts_->options;
    auto network = parts_->given_network;
    if (options.network != before.network)
        network = options.network.empty() ? nullptr : std::make_shared<const Network>(load_network(options.network));
    auto book = parts_->given_book;
    if (options.book != before.book)
        book = options.book.empty() ? nullptr : std::make_shared<const Book>(load_book(options.book));
    if (!parts_->table || options.table_bytes != before.table_bytes)
        parts_->table = std::make_unique<SearchTable>(options.table_bytes);
    if (parts_->has_searched && (options.evaluation != before.evaluation || options.network != before.network ||
                                 options.tables != before.tables || options.syzygy != before.syzygy))
        forget();
    parts_->threads.resize(std::size_t(options.threads));
    parts_->given_network = network;
    parts_->given_book = book;
    parts_->options = options;
}

void Engine::forget() {
    parts_->table->clear();
    for (ThreadMemory& memory : parts_->threads) memory.clear();
    parts_->endings.reset();
    parts_->has_searched = false;
}

const Network* Engine::network_for(const GameState& state) const {
    if (parts_->options.evaluation != Evaluation::learned) return nullptr;
    const GameSpec& game = state.info().spec;
    const Network* const network = parts_->given_network ? parts_->given_network.get() : built_in_network(game);
    if (network) visit(state, [&](const auto& typed) { require_fit(*network, typed.rules(), game); });
    return network;
}

std::string Engine::book_fault(const GameState& state) const {
    try {
        if (parts_->given_book && parts_->options.own_book) parts_->given_book->require_game(state.info().spec);
    } catch (const InputError& error) {
        return error.what();
    }
    return {};
}

std::string Engine::notice(const GameState& state) const {
    const GameSpec& game = state.info().spec;
    if (const std::string fault = book_fault(state); !fault.empty()) throw InputError("{}", fault);
    if (network_for(state) || parts_->options.evaluation != Evaluation::learned || !built_in_network({game.name}))
        return {};
    return fmt::format("The network is for the usual board and rules, so {} uses the hand-written evaluation.",
                       game.text());
}

std::optional<SearchReport> Engine::ask_sources(Inquiry& inquiry) {
    const EngineOptions& options = parts_->options;
    const GameState& state = inquiry.state;
    if (options.own_book)
        if (const Book* const book = parts_->given_book ? parts_->given_book.get() : built_in_book(state.info().spec))
            if (auto answer =
                    ask_book(inquiry, *book, Random(scramble(options.seed) + parts_->book_moves_played).next())) {
                ++parts_->book_moves_played;
                return answer;
            }

    if (!parts_->endings)
        parts_->endings.emplace(state, TablePlaces{.tables = options.tables,
                                                   .syzygy = options.syzygy,
                                                   .cache_bytes = std::min(options.table_bytes / 2, 256 * mebibyte)});
    parts_->endings->allow_waiting(!inquiry.request.to_play);
    const PlainSearch search = [&](const SearchRequest& request) {
        return search_tree({.state = state, .request = request, .ignores_tables = true, .watch = inquiry.watch}, {});
    };
    if (!parts_->endings->empty())
        if (auto answer = ask_tables(inquiry, *parts_->endings, search)) return answer;

    if (auto answer = ask_solver(inquiry, options.table_bytes)) return answer;
    return ask_for_a_length(inquiry, search);
}

SearchReport Engine::search_tree(const Inquiry& inquiry, const SearchObserver& observer) {
    SearchRequest request = inquiry.request;
    const double spent = inquiry.watch.seconds();
    if (request.seconds) request.seconds = std::max(*request.seconds - spent, *request.seconds / 4);
    if (request.clock) request.clock->remaining = std::max(request.clock->remaining - spent, 0.0);

    const Network* const network = network_for(inquiry.state);
    SearchResources resources{*parts_->table,
                              parts_->threads,
                              tuning_for(network, parts_->options.tuning),
                              {.network = network,
                               .material_only = parts_->options.evaluation == Evaluation::material,
                               .seed = scramble(parts_->options.seed)}};
    if (parts_->endings && search_gains_from(*parts_->endings, inquiry)) resources.scoring.tables = &*parts_->endings;
    if (request.handicap) {
        resources.threads = resources.threads.first(1);
        resources.scoring.error = request.handicap->error;
        if (!request.handicap->sees_sacrifices) resources.tuning.quiescence_margin = 0;
    }
    return search_position(inquiry.state, resources, request, observer);
}

SearchReport Engine::search(const GameState& state, const SearchRequest& request, const SearchObserver& observer) {
    if (parts_->has_searched && (parts_->game != state.info().spec || parts_->handicap != request.handicap)) forget();
    parts_->game = state.info().spec;
    parts_->handicap = request.handicap;
    parts_->has_searched = true;

    Inquiry inquiry{state, request};
    const TwinMoves twins(state, inquiry.request);
    const auto complete = [&](SearchReport report) {
        add_proven_lines(report, inquiry);
        twins.fill_lines(report);
        report.seconds = inquiry.watch.seconds();
        return report;
    };
    if (auto answer = request.handicap || state.move_count() == 0 ? std::nullopt : ask_sources(inquiry)) {
        SearchReport report = complete(*std::move(answer));
        if (observer) observer(report);
        return report;
    }
    const SearchObserver observe = [&](const SearchReport& so_far) { observer(complete(so_far)); };
    return complete(search_tree(inquiry, observer ? observe : SearchObserver()));
}

}  // namespace lasker
