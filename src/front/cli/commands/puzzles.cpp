#include "json/puzzles.hpp"
#include "front/cli/command.hpp"
#include "front/cli/game_input.hpp"
#include "front/cli/job_output.hpp"
#include "front/cli/json_output.hpp"
#include "game_files/writer.hpp"

namespace lasker::cli {
namespace {

class Puzzles final : public Command {
    CommandText text() const override {
        return {"puzzles", "Mine games for combinations and forced wins that have exactly one solution",
                "lasker puzzles games.pdn --out puzzles.pdn"};
    }

    Parameters parameters() override {
        PuzzleLimits& limits = request_.limits;
        return {
            {"FILE", &file_, "A Laska score, or a PDN, PGN or EPD file; - for standard input", {}, true},
            {"--out", &out_, "Write the puzzles to this game file, not to standard output"},
            {"--kind", &kind_, "win or combination. Default: both"},
            {"--traps",
             &request_.traps,
             "From each game, the most combinations that the players avoided. Default: 3",
             {{0, 10000}}},
            {"--shortest",
             &limits.shortest,
             "The shortest solution wanted, in plies. Default: 3",
             {{1, longest_puzzle}}},
            {"--longest", &limits.longest, "The longest solution wanted, in plies. Default: 25", {{1, longest_puzzle}}},
            {"--nodes", &request_.scan_nodes, "Positions for a first look at each position. Default: 500", {{1, 1e12}}},
            {"--proof-nodes",
             &limits.proof_nodes,
             "Give up a proof after this many positions. Default: 3000000",
             {{1, 1e15}}},
        };
    }

    int run(const CommonOptions& common) override {
        check_options(common);
        request_.engine = common.engine();
        request_.kind = wanted_kind();
        GameInput input(file_, common);
        const auto out = out_.empty() && common.json ? nullptr : std::make_unique<WholeFile>(out_.empty() ? "-" : out_);
        const auto next_game = [&]() -> std::optional<SourceGame> {
            if (!input.next()) return std::nullopt;
            return SourceGame{input.reader().state().clone(), input.reader().game_number()};
        };

        JsonList list("puzzles");
        catch_interrupts();
        const PuzzleTotals totals = mine_puzzles(next_game, request_, common.job(), [&](const MinedPuzzle& mined) {
            if (out) out->write(write_game(record_of(mined)));
            if (common.json) list.add(puzzle_json(mined));
        });
        if (totals.without_combinations > 0)
            fmt::print(stderr,
                       "lasker: warning: no combinations are sought where material is not the goal; games: {}\n",
                       totals.without_combinations);
        if (common.json)
            list.finish(puzzle_totals_json(totals, input.bad_games()));
        else
            fmt::print(stderr, "{}Games: {}. Puzzles: {}.\n", totals.interrupted ? "Interrupted. " : "", totals.games,
                       totals.puzzles);
        // A file in which no game could be read replaces nothing.
        if (out && (totals.games > 0 || totals.interrupted))
            commit_output(*out, out_, extent_of(totals.interrupted, totals.puzzles > 0));
        return input.exit_status();
    }

    void check_options(const CommonOptions& common) const {
        if (request_.limits.shortest > request_.limits.longest) throw InputError("--shortest is more than --longest");
        if (out_ == "-" && common.json) throw InputError("--out - and --json both need standard output");
    }

    std::optional<PuzzleKind> wanted_kind() const {
        if (kind_.empty()) return std::nullopt;
        for (const PuzzleKind kind : {PuzzleKind::win, PuzzleKind::combination})
            if (lower_case(trim(kind_)) == name_of(kind)) return kind;
        throw InputError("--kind is win or combination, not {}", excerpt(kind_));
    }

    std::string file_;
    std::string kind_;
    std::string out_;
    PuzzleRequest request_;
};

const Registration<Puzzles> puzzles_registration;

}  // namespace
}  // namespace lasker::cli
