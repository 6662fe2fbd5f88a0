#include "book/proving.hpp"

#include <algorithm>
#include <map>
#include <queue>

#include "base/stopwatch.hpp"
#include "book/fingerprint.hpp"
#include "book/graph.hpp"
#include "games/open.hpp"
#include "solve/campaign/campaign.hpp"
#include "solve/solver_knowledge.hpp"

namespace lasker {
namespace {

constexpr u64 first_proof_nodes = 100'000;
constexpr int most_proof_attempts = 20;
constexpr u64 positions_to_list_a_move = 500;
// A longer win might not be a decisive score by the time it is backed up.
constexpr int longest_book_win = 500;
// In hundredths of a man: how much more lopsided a position must be to be tried a ply later, or with four times the
// nodes.
constexpr int cost_of_a_ply = 60;
constexpr int cost_of_an_attempt = 250;

class BookProver {
public:
    BookProver(Book& book, Solver& solver, StopToken stop)
        : book_(book), solver_(solver), stop_(stop), state_(open_game(book.game, book.root)) {
        add_node({0, 0, 0});
        for (u32 node = 0; node < graph_.size(); ++node) {
            if (graph_[node].value.plies == 0) continue;
            state_->set_position(graph_[node].position);
            for (MoveId move = 0; move < state_->move_count(); ++move) {
                state_->play(move);
                const u32 successor = add_node({node, move, arrivals_[node].ply + 1});
                graph_[node].successors.push_back(successor);
                state_->undo();
            }
        }
    }

    // Returns how many positions became decisive. A campaign knows only positions with a choice of moves, so each of
    // the book's is looked for after its only moves.
    u64 take_wins(const Campaign& campaign) {
        std::multimap<std::string, std::pair<u32, int>, std::less<>> by_key;
        for (u32 node = 0; node < graph_.size(); ++node) {
            state_->set_position(graph_[node].position);
            int forced = 0;
            for (; state_->move_count() == 1 && forced < longest_book_win; ++forced) state_->play(0);
            by_key.emplace(folded_key(*state_), std::pair(node, forced));
        }
        const auto is_decided = [](const BookNode& node) { return is_decisive(node.value.score); };
        const auto before = std::ranges::count_if(graph_, is_decided);
        campaign.list_wins([&](std::string_view key) { return by_key.contains(key); },
                           [&](std::string_view key, bool mover_wins, const WinMeasure& measure) {
                               for (auto [place, end] = by_key.equal_range(key); place != end; ++place) {
                                   const auto [node, forced] = place->second;
                                   if (measure.plies + forced <= longest_book_win)
                                       set_win(graph_[node], mover_wins == (forced % 2 == 0), measure.plies + forced);
                               }
                           },
                           stop_);
        back_up(graph_);
        return u64(std::max<i64>(std::ranges::count_if(graph_, is_decided) - before, 0));
    }

    void prove(int most_plies, double seconds, ProvenBook& report) {
        const Stopwatch watch;
        std::priority_queue<std::tuple<int, u32, int>> waiting;
        for (u32 node = 0; node < graph_.size(); ++node)
            if (arrivals_[node].ply <= most_plies && graph_[node].successors.size() != 1)
                waiting.emplace(std::abs(graph_[node].value.score) - cost_of_a_ply * arrivals_[node].ply, node, 0);
        while (!waiting.empty() && watch.seconds() < seconds && !stop_.requested()) {
            const auto [promise, node, attempts] = waiting.top();
            waiting.pop();
            if (is_decisive(graph_[node].value.score)) continue;
            state_->set_position(graph_[node].position);
            report.tried += attempts == 0;
            const SolveLimits limits{.seconds = seconds - watch.seconds(),
                                     .nodes = first_proof_nodes << 2 * attempts,
                                     .result_only = true,
                                     .stop = stop_};
            const Bounds bounds = solver_.solve(*state_, {{}}, limits).front();
            if (const int plies = std::min(bounds.win.most, bounds.loss.most); plies <= longest_book_win) {
                if (in_game(bare_value_of(bounds), DrawProofLimits().positions).is_decisive())
                    report.proven += mark_and_back_up(plies);
            } else if (!bounds.result() && attempts < most_proof_attempts) {
                waiting.emplace(promise - cost_of_an_attempt, node, attempts + 1);
            }
        }
        for (const BookNode& node : graph_) entry_of(node.fingerprint).value = node.value;
    }

    std::vector<LosingMove> losing_moves() {
        // What follows a losing move is of no interest.
        std::vector<bool> is_open(graph_.size(), true);
        for (u32 node = 1; node < graph_.size(); ++node)
            is_open[node] = is_open[arrivals_[node].parent] && !is_decisive(graph_[node].value.score);
        std::vector<LosingMove> found;
        for (u32 node = 0; node < graph_.size(); ++node)
            for (MoveId move = 0; move < graph_[node].successors.size(); ++move) {
                const int score = graph_[graph_[node].successors[move]].value.for_mover().score;
                if (!is_loss(score) || is_loss(graph_[node].value.score) || !is_open[node]) continue;
                MoveLine line{move};
                for (u32 here = node; here != 0; here = arrivals_[here].parent) line.push_back(arrivals_[here].move);
                std::ranges::reverse(line);
                state_->set_position(book_.root);
                const std::vector<std::string> written = state_->write_line(line);
                for (const MoveId played : line) state_->play(played);
                const GameValue value =
                    in_game(BareValue::won_within(Result::win, plies_to_end(score) - 1), positions_to_list_a_move)
                        .for_mover();
                if (value.least() == Result::loss)
                    found.push_back({written, value.plies().value_or(plies_to_end(score)), value.is_shown()});
            }
        return found;
    }

private:
    struct Arrival {
        u32 parent;
        MoveId move;
        int ply;
    };

    GameValue in_game(const BareValue& bare, u64 positions) {
        SolverKnowledge knowledge(solver_, {.positions = positions, .stop = stop_});
        return knowledge.prover(*state_).value(bare);
    }

    Book::Entry& entry_of(u64 fingerprint) {
        const auto entry = std::ranges::lower_bound(book_.entries, fingerprint, {}, &Book::Entry::fingerprint);
        if (entry == book_.entries.end() || entry->fingerprint != fingerprint)
            throw InputError("the book lacks the position {}", state_->position());
        return *entry;
    }

    u32 add_node(Arrival arrival) {
        const u64 fingerprint = book_fingerprint(*state_);
        const auto [place, is_new] = nodes_.try_emplace(fingerprint, u32(graph_.size()));
        if (is_new) {
            graph_.push_back({fingerprint, state_->position(), {}, entry_of(fingerprint).value});
            arrivals_.push_back(arrival);
        }
        return place->second;
    }

    // Returns false if that was interrupted. The leaves marked by then are true all the same.
    bool mark_and_back_up(int plies) {
        bool whole = true;
        try {
            mark(plies);
        } catch (const Interrupted&) {
            whole = false;
        }
        back_up(graph_);
        return whole;
    }

    // Returns false if it has one that is no longer.
    static bool set_win(BookNode& node, bool mover_wins, int plies) {
        if (is_decisive(node.value.score) && plies_to_end(node.value.score) <= plies) return false;
        node.value.score = i16(mover_wins ? win_score - plies : plies - win_score);
        return true;
    }

    // Follows the proof down to the book's leaves, from which all other values come.
    void mark(int plies) {
        BookNode& node = graph_[nodes_.at(book_fingerprint(*state_))];
        const bool wins = solver_.parity().mover_wins_in(plies);
        if (!set_win(node, wins, plies) || node.successors.empty()) return;
        const MoveId first = wins ? solver_.winning_move(*state_, {.win = {.most = plies}}, {.stop = stop_}) : 0;
        for (MoveId move = first; move < (wins ? first + 1 : state_->move_count()); ++move) {
            state_->play(move);
            mark(plies - 1);
            state_->undo();
        }
    }

    Book& book_;
    Solver& solver_;
    StopToken stop_;
    std::unique_ptr<GameState> state_;
    BookGraph graph_;  // in the order of plies
    std::vector<Arrival> arrivals_;
    std::map<u64, u32> nodes_;
};

}  // namespace

ProvenBook prove_book(Book book, Solver& solver, int most_plies, double seconds, StopToken stop,
                      const Campaign* campaign) {
    if (campaign) book.require_game(read_spec(campaign->status().goal.game));
    ProvenBook report{std::move(book)};
    BookProver prover(report.book, solver, stop);
    if (campaign) report.from_campaign = prover.take_wins(*campaign);
    prover.prove(most_plies, seconds, report);
    report.losing_moves = prover.losing_moves();
    return report;
}

}  // namespace lasker
