#include "base/files.hpp"
#include "base/stopwatch.hpp"
#include "base/text.hpp"
#include "book/file.hpp"
#include "engine/book_building.hpp"
#include "front/cli/command.hpp"
#include "front/cli/job_output.hpp"
#include "front/cli/json_output.hpp"
#include "front/cli/search_output.hpp"
#include "json/book.hpp"

namespace lasker::cli {
namespace {

class BookBuild final : public Command {
    CommandText text() const override {
        return {"book build", "Grow an opening book by drop-out expansion",
                "lasker book build --out my.book --plies 6 --positions 5000 --work work"};
    }

    Parameters parameters() override {
        return {
            {"--out", &out_, "The file to write", {}, true},
            {"--positions", &plan_.positions, "Stop at about this many. Default: 10000", {{2, most_book_positions}}},
            {"--plies", &plan_.full_plies, "First cover every position to this ply. Default: 2", {{0, 1000}}},
            {"--drop-out",
             &plan_.drop_out,
             "Follow a line for one choice less each time it gives away this many hundredths of a man. Default: 15",
             {{0.01, 10'000}}},
            {"--nodes", &request_.nodes, "The size of each search. Default: 100000", {{1000, 1e12}}},
            {"--time", &request_.seconds, "Seconds for each search, in place of --nodes", {{0.001, 1e6}}},
        };
    }

    int run(const CommonOptions& common) override {
        if (request_.nodes && request_.seconds) throw InputError("give --nodes or --time, not both");
        if (!request_.seconds && !request_.nodes) request_.nodes = 100'000;
        if (out_ == "-") throw InputError("--out takes a file: a book is not text");
        const auto root = common.open();
        WholeFile file(out_);
        EngineOptions options = common.engine();
        options.book.clear();
        print_notice(Engine(options), *root);

        catch_interrupts();
        const Stopwatch watch;
        const BuiltBook built = build_book_by_search(*root, plan_, request_, options, common.job());
        file.write(book_bytes(built.book));
        commit_output(file, out_, built.finished ? Extent::whole : Extent::part);
        report(built, *root, watch.seconds(), common.json);
        return 0;
    }

    void report(const BuiltBook& built, const GameState& root, double seconds, bool as_json) const {
        if (as_json) return print_json(built_book_json(built, root, seconds));
        const BookMove best = built.book.moves(root).at(0);
        fmt::print("{}Wrote {}: {} positions, {}, after {} searches in {:.1f} s\nbest {} ({} for {}, depth {})\n",
                   built.finished ? "" : "Interrupted. ", printable(out_), with_commas(built.book.entries.size()),
                   built.full_plies ? fmt::format("with every one to ply {}", *built.full_plies) : "the whole game",
                   with_commas(built.searches), seconds, root.write_move(best.move), score_text(best.value.score),
                   title_of(root.turn()), best.value.depth);
    }

    std::string out_;
    BookPlan plan_;
    SearchRequest request_;
};

const Registration<BookBuild> book_build_registration;

}  // namespace
}  // namespace lasker::cli
