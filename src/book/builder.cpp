#include "book/builder.hpp"

#include <algorithm>
#include <atomic>
#include <unordered_map>

#include "base/memory.hpp"
#include "base/parallel.hpp"
#include "base/progress.hpp"
#include "base/text.hpp"
#include "book/fingerprint.hpp"
#include "book/graph.hpp"
#include "jobs/earlier_identity.hpp"
#include "jobs/journal.hpp"

namespace lasker {
namespace {

JobIdentity book_identity(const GameState& root, const BookSearcher& searcher, const std::filesystem::path& journal) {
    JobIdentity identity{{"game", root.info().spec.text()}, {"search", searcher.size}, {"engine", searcher.signature}};
    if (!searcher.is_default) return with_added_entry(identity, journal, "evaluation", "chosen");
    if (JobIdentity stored = stored_identity(journal); stored.contains("engine")) identity["engine"] = stored["engine"];
    return identity;
}

// Grows the graph in rounds: expand the most urgent leaves, search the new ones on all threads, back the values up.
class BookBuilder {
public:
    BookBuilder(const GameState& root, const BookPlan& plan, const BookSearcher& searcher, const JobOptions& job)
        : root_(root),
          plan_(plan),
          searcher_(searcher),
          job_(job),
          journal_(journal_path(job.work, "book"), book_identity(root, searcher, journal_path(job.work, "book")),
                   [&](const Book::Entry& entry) { recalled_[entry.fingerprint] = entry.value; }) {}

    BuiltBook run() {
        add(root_);
        follow_forced_moves();
        bool finished = true;
        do {
            finished = finish_round();
            if (graph_.empty() || (!finished && graph_.front().successors.empty()))
                throw Interrupted("interrupted before the book had any move");
            back_up(graph_);
        } while (finished && begin_round());
        return {book(), full_width_plies(graph_), searches_, finished};
    }

private:
    // Without the moves that led to it, so that its value does not depend on them.
    std::unique_ptr<GameState> state_of(u32 index) const {
        auto state = root_.clone();
        state->set_position(graph_[index].position);
        return state;
    }

    u32 add(const GameState& state) {
        const u64 fingerprint = book_fingerprint(state);
        const auto [place, is_new] = index_of_.emplace(fingerprint, u32(graph_.size()));
        if (!is_new) return place->second;

        BookNode& node = graph_.emplace_back(BookNode{fingerprint, state.position()});
        if (const auto end = state.end()) {
            node.game_over = true;
            node.value.score = i16(end->result == Result::draw  ? 0
                                   : end->result == Result::win ? win_score
                                                                : -win_score);
        } else if (state.move_count() == 1) {
            forced_.push_back(place->second);
        }
        return place->second;
    }

    void expand(u32 index) {
        const auto state = state_of(index);
        std::vector<u32> successors(state->move_count());
        for (MoveId move = 0; move < successors.size(); ++move) {
            state->play(move);
            successors[move] = add(*state);
            state->undo();
        }
        graph_[index].successors = std::move(successors);
    }

    // A position with one move needs no search of its own.
    void follow_forced_moves() {
        while (!forced_.empty()) {
            const u32 index = forced_.back();
            forced_.pop_back();
            expand(index);
        }
    }

    // A round is small beside the book, so that it follows fresh values, and its size ignores the number of threads.
    bool begin_round() {
        const u64 goal = std::min<u64>(plan_.positions, graph_.size() + std::max<u64>(48, graph_.size() / 64));
        valued_ = graph_.size();
        expanded_.clear();
        for (const u32 leaf : leaves_by_urgency(graph_, plan_.full_plies, plan_.drop_out)) {
            if (graph_.size() >= goal) break;
            expanded_.push_back(leaf);
            expand(leaf);
            follow_forced_moves();
        }
        return !expanded_.empty();
    }

    // After an interruption, takes the round back and returns false.
    bool finish_round() {
        std::vector<u32> unknown;
        for (auto index = u32(valued_); index < graph_.size(); ++index) {
            BookNode& node = graph_[index];
            if (!node.is_open_leaf()) continue;
            if (const auto known = recalled_.find(node.fingerprint); known != recalled_.end())
                node.value = known->second;
            else
                unknown.push_back(index);
        }
        if (progress_)
            progress_->advance(graph_.size() - valued_ - unknown.size());
        else if (!unknown.empty())
            progress_.emplace(job_.progress, "positions", plan_.positions, graph_.size() - unknown.size());
        parallel_for(unknown.size(), job_.threads,
                     [&](std::size_t task, int worker) { search(unknown[task], worker); });
        if (!job_.stop.requested()) return true;

        graph_.resize(valued_);
        for (const u32 leaf : expanded_) graph_[leaf].successors.clear();
        return false;
    }

    void search(u32 index, int worker) {
        if (job_.stop.requested()) return;
        const SearchReport report = searcher_.search(*state_of(index), worker);
        if (job_.stop.requested()) return;  // it may have been cut short

        BookNode& node = graph_[index];
        node.value = {i16(report.lines.at(0).score), u8(std::min(report.depth, BookValue::longest)), 0};
        journal_.append({node.fingerprint, node.value});
        ++searches_;
        progress_->advance();
    }

    Book book() const {
        Book book{root_.info().spec, graph_.front().position, searcher_.size};
        book.entries.reserve(graph_.size());
        for (const BookNode& node : graph_) book.entries.push_back({node.fingerprint, node.value});
        std::ranges::sort(book.entries, {}, &Book::Entry::fingerprint);
        return book;
    }

    const GameState& root_;
    const BookPlan& plan_;
    const BookSearcher& searcher_;
    const JobOptions& job_;
    std::unordered_map<u64, BookValue> recalled_;
    JournalOf<Book::Entry> journal_;

    BookGraph graph_;
    std::unordered_map<u64, u32> index_of_;
    std::vector<u32> forced_;    // new nodes with one move
    std::size_t valued_ = 0;     // the nodes from before this round
    std::vector<u32> expanded_;  // the leaves that this round began with
    std::atomic<u64> searches_ = 0;
    std::optional<Progress> progress_;
};

}  // namespace

BuiltBook build_book(const GameState& root, const BookPlan& plan, const BookSearcher& searcher, const JobOptions& job) {
    if (root.end()) throw InputError("the game is over, so there is no book to build");
    if (plan.positions < 2 || plan.positions > most_book_positions)
        throw InputError("a book holds 2 to {} positions", with_commas(most_book_positions));
    if (const std::size_t needed = plan.positions * book_node_bytes; needed > job.memory)
        throw InputError("a book of {} positions needs about {} MB to build, more than --memory allows",
                         with_commas(plan.positions), needed / mebibyte + 1);
    return BookBuilder(root, plan, searcher, job).run();
}

}  // namespace lasker
