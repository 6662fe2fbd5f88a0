#include "front/cli/json_output.hpp"
#include "front/cli/remote_option.hpp"
#include "front/cli/table_command.hpp"
#include "generate/position/position_job.hpp"
#include "json/probe.hpp"

namespace lasker::cli {
namespace {

// Empty if the draw rules change nothing.
std::string in_game_note(const ProbedValue& probed) {
    const GameValue& in_game = probed.in_game;
    const bool decisive = probed.value.verdict == Verdict::win || probed.value.verdict == Verdict::loss;
    if (in_game.is_shown() && !probed.draw_first.empty())
        return fmt::format("a draw comes first: {}", probed.draw_first);
    if (!decisive) return {};
    if (!probed.draw_first.empty())
        return fmt::format("{}; the tables' best play meets a draw first: {}", in_game.text(), probed.draw_first);
    if (!in_game.is_shown()) return "not shown to hold under the draw rules";
    return probed.value.dtm_plies && in_game.plies() > probed.value.dtm_plies ? in_game.text() : "";
}

class TableProbe final : public TableCommand {
    // Enough to wait out a rate limit.
    static constexpr double seconds_for_a_server = 90;

    CommandText text() const override {
        return {"table probe", "Look a position up in the endgame tables, and rank its moves",
                "lasker table probe --position \"8/8/2P5/7k/3K4/8/8/8 w\""};
    }

    Parameters parameters() override { return {metric_parameter(), remote_parameter(&remote_url_)}; }

    int work(const CommonOptions& common) override {
        if (!has_position_ && common.board.empty()) throw InputError("give the position to look up with --position");
        if (!remote_url_.empty() && game_->info().spec.name != "chess") throw InputError("--remote is for chess");
        TablePlaces sources = places(common);
        sources.remote = open_remote(remote_url_);
        const Tablebase tables(*game_, sources);
        const bool was_let_down =
            sources.remote && !consult(*sources.remote, tables, *game_, seconds_for_a_server, common.stop()).empty();
        const int status = was_let_down ? 1 : 0;
        const GameProbe probe = probe_in_game(*game_, tables, {.stop = common.stop()});
        if (common.json) return print_json(probe_json(*game_, probe)), status;

        const TableValue& value = probe.value;
        fmt::print("{} to move: {}{}\n", title_of(game_->turn()), describe(value, game_->info()),
                   value.source.empty() ? "" : fmt::format(" [{}]", value.source));
        const std::string note = in_game_note(probe);
        if (!note.empty())
            fmt::print("{}In this game: {}.\n", value.dtz_is_exact ? "" : "Tables ignore the draw rules. ", note);
        if (probe.cursed == true) fmt::print("Under the 50-move rule it is a draw, whatever the count.\n");
        if (!is_exact(value.verdict)) fmt::print("{}\n", advice());
        for (const ProbedMove& move : probe.moves) {
            const std::string own_note = in_game_note(move);
            fmt::print("  {:<10} {}{}\n", game_->write_move(move.move), describe(move.value, game_->info()),
                       own_note.empty() || own_note == note ? "" : fmt::format(" [{}]", own_note));
        }
        return status;
    }

    std::string advice() const {
        if (gets_a_position_table(*game_, job_)) return "To know more, run `lasker table build` with this position.";
        try {
            const auto ending = ending_of(*game_);
            if (ending->is_built(job_)) return "Tables hold no positions with castling rights.";
            return fmt::format("To know more, build {} into {}{}. `lasker table plan` says what that takes.",
                               ending->name(), job_.directory.string(),
                               exists(job_.directory) ? "" : ", which does not exist yet");
        } catch (const InputError& reason) {
            return fmt::format("There is no table to build: {}.", reason.what());
        }
    }

    std::string remote_url_;
};

const Registration<TableProbe> table_probe_registration;

}  // namespace
}  // namespace lasker::cli
