#include "base/text.hpp"
#include "book/file.hpp"
#include "book/proving.hpp"
#include "engine/book.hpp"
#include "engine/networks.hpp"
#include "front/cli/command.hpp"
#include "front/cli/job_output.hpp"
#include "front/cli/json_output.hpp"
#include "games/open.hpp"
#include "json/book.hpp"
#include "solve/campaign/campaign.hpp"

namespace lasker::cli {
namespace {

class BookProve final : public Command {
    CommandText text() const override {
        return {"book prove", "Prove which of a book's early moves lose, and mark them in it",
                "lasker book prove --time 600 --work work --out proven.book"};
    }

    Parameters parameters() override {
        return {
            {"--out", &out_, "Write the marked book to this file"},
            {"--time", &seconds_, "Seconds in all; with 0, only list what is marked. Default: 60", {{0, 1e9}}},
            {"--plies", &plies_, "Try positions up to this ply. Default: 12", {{0, 1000}}},
            {"--campaign", &campaign_, "First put in what the campaign in this directory has proven"},
        };
    }

    // Proving only adds to a book.
    std::vector<std::string> rewritten_in_place(const CommonOptions& common) const override { return {common.book}; }

    int run(const CommonOptions& common) override {
        if (out_ == "-") throw InputError("--out takes a file: a book is not text");
        const Book book = chosen_book(common);
        std::optional<WholeFile> file;
        if (!out_.empty()) file.emplace(out_);
        const auto game = open_game(book.game);
        const SolverGuides guides = solver_guides(*game, common.engine());
        const auto campaign = campaign_.empty() ? nullptr : std::make_unique<Campaign>(campaign_);
        catch_interrupts();
        const ProvenBook done = prove_book(book, *make_solver(*game, guides, common.job()), plies_, seconds_,
                                           common.stop(), campaign.get());
        if (file) {
            file->write(book_bytes(done.book));
            std::error_code absent;
            const bool is_part = common.stop().requested() && !std::filesystem::equivalent(out_, common.book, absent);
            commit_output(*file, out_, is_part ? Extent::part : Extent::whole);
        }
        print(done, common.json);
        return 0;
    }

    void print(const ProvenBook& done, bool as_json) const {
        if (as_json) return print_json(proven_book_json(done));
        for (const auto& [line, plies, proven] : done.losing_moves)
            fmt::print("ply {}: {} loses within {} plies{}\n", line.size(), join(line), plies,
                       proven ? "" : ", unless a draw rule comes first");
        if (!campaign_.empty())
            fmt::print("The campaign settles {} more of the book's positions\n", done.from_campaign);
        fmt::print("{} positions tried and {} proven; the book has {} losing moves\n", done.tried, done.proven,
                   done.losing_moves.size());
    }

    static Book chosen_book(const CommonOptions& common) {
        const GameSpec game = common.open()->info().spec;
        if (common.book.empty()) {
            if (const Book* const book = built_in_book(game)) return *book;
            throw InputError("there is no built-in book for {}; give one with --book", game.text());
        }
        Book book = load_book(common.book);
        if (common.spec() != GameSpec{}) book.require_game(game);
        return book;
    }

    std::string out_;
    std::string campaign_;
    double seconds_ = 60;
    int plies_ = 12;
};

const Registration<BookProve> book_prove_registration;

}  // namespace
}  // namespace lasker::cli
