#include <algorithm>

#include "base/text.hpp"
#include "front/cli/json_output.hpp"
#include "front/cli/table_command.hpp"
#include "generate/position/position_job.hpp"
#include "generate/verification.hpp"
#include "jobs/exchange.hpp"
#include "json/table_jobs.hpp"
#include "tables/game_probe.hpp"

namespace lasker::cli {
namespace {

// For these a position stands for only what it can lead to.
class ScopedCommand : public TableCommand {
protected:
    Parameters parameters() override {
        return with_men({ending_parameter(),
                         metric_parameter(),
                         {"--limit",
                          &job_.most_positions,
                          "With --position, the most positions in tables with depths; past it, results alone are "
                          "proven first (default 1e11)",
                          {{0, 1e18}}}},
                        "All chess or draughts endings of up to this many pieces");
    }

    bool is_for_position() const {
        if (has_position_ && (!names_.empty() || men_)) throw InputError("give endings or --position, not both");
        return has_position_ && wanted_ != Wanted::results;
    }
};

class TableBuild final : public ScopedCommand {
    CommandText text() const override {
        return {"table build", "Build endgame tables, and those that they depend on", "lasker table build KRBvKR"};
    }

    bool divides_among_ranks() const override { return true; }

    int work(const CommonOptions& common) override {
        Exchange& exchange = Exchange::current();
        job_.ranks = exchange.ranks();
        const auto report = common.json ? nullptr : &print_built;
        const auto built =
            is_for_position() ? build_for_position(*game_, job_, report) : build_endings(some_endings(), job_, report);
        Json json = build_json(built, job_);
        if (job_.ranks > 1) json["traffic_bytes"] = exchange.sum(i64(exchange.bytes_sent()));
        if (has_position_) {
            const GameProbe probe = probe_in_game(*game_, Tablebase(*game_, places(common)), {.stop = common.stop()});
            const std::string_view draw = probe.draw_first;
            json.update(built_position_json(probe));
            if (!common.json)
                fmt::print(
                    "{} to move: {}{}\n", title_of(game_->turn()), describe(probe.value, game_->info()),
                    draw.empty() ? "" : fmt::format("; but the tables ignore a draw that comes first ({})", draw));
        }
        if (common.json) print_json(json);
        return 0;
    }

    static void print_built(const BuiltTable& table) {
        fmt::print("{:<20} {:>10}  {}\n", table.name, size_text(double(table.bytes)),
                   table.is_new() ? fmt::format("{}, solved in {}", duration_text(table.seconds),
                                                duration_text(table.solve_seconds))
                                  : "already built");
        std::fflush(stdout);
    }
};

class TablePlan final : public ScopedCommand {
    CommandText text() const override {
        return {"table plan", "Say what a build would take, without doing it",
                "lasker table plan krrnkrbb_0020 --memory 1500G --threads 64"};
    }

    Parameters parameters() override {
        Parameters all = ScopedCommand::parameters();
        all.push_back(
            {"--ranks", &job_.ranks, "For this many MPI ranks, each with --threads and --memory", {{1, 1e6}}});
        return all;
    }

    int work(const CommonOptions& common) override {
        const BuildPlan plan = is_for_position() ? plan_for_position(*game_, job_) : plan_build(some_endings(), job_);
        if (common.json) return print_json(plan_json(plan, job_)), 0;
        const std::string obstacle = plan.obstacle(job_);
        constexpr std::string_view columns = "{:<20} {:>10} {:>10} {:>10} {:>10} {:>10}  {}\n";
        fmt::print(columns, "table", "slots", "memory", "at least", "file", "scratch", "time");
        for (const PlannedTable& table : plan.tables)
            fmt::print(columns, table.name, fmt::format("{:.2e}", table.positions), size_text(table.memory),
                       size_text(table.least_memory), size_text(table.bytes), size_text(table.scratch_bytes),
                       table.on_disk ? "on disk" : duration_text(table.seconds));
        fmt::print(
            "\nTo build: {} of memory, or {} with slices streamed; about {} of disk, and about {} with --threads {}.\n",
            size_text(plan.memory), size_text(plan.least_memory), size_text(plan.disk), duration_text(plan.seconds),
            job_.options.threads);
        if (job_.ranks > 1)
            fmt::print("Memory and threads are for each of {} ranks, which send each other about {}.\n", job_.ranks,
                       size_text(plan.traffic));
        fmt::print("{}\n", obstacle.empty() ? "It fits." : fmt::format("It does not fit here: {}.", obstacle));
        return 0;
    }
};

class TableVerify final : public ScopedCommand {
    CommandText text() const override {
        return {"table verify", "Check tables' checksums, and each value against its successors",
                "lasker table verify KRvKN"};
    }

    Parameters parameters() override {
        Parameters all = ScopedCommand::parameters();
        all.push_back({"--sample", &sample_, "Check only this many positions of each file, chosen by --seed"});
        return all;
    }

    int work(const CommonOptions& common) override {
        const VerificationRequest request{sample_, common.json ? nullptr : &print_checked};
        const bool everything = names_.empty() && !men_ && !has_position_;
        const auto [total, passed_over] =
            everything ? verify_directory(*game_, job_, request)
                       : DirectoryVerification{is_for_position() ? verify_for_position(*game_, job_, request)
                                                                 : verify_endings(some_endings(), job_, request)};
        if (passed_over > 0)
            fmt::print(stderr, "lasker: files of another --game or --metric, which are not checked: {}\n", passed_over);
        if (common.json)
            print_json(verification_json(total));
        else
            for (const std::string& fault : total.faults) fmt::print("{}\n", fault);
        return total.is_valid() ? 0 : 1;
    }

    static void print_checked(const std::string& ending, const Verification& part) {
        fmt::print("{}: {} blocks and {} positions checked, {}\n", ending, with_commas(part.blocks),
                   with_commas(part.positions), part.is_valid() ? "all right" : "WITH FAULTS");
    }

    std::optional<u64> sample_;
};

class TableUpgrade final : public TableCommand {
    CommandText text() const override {
        return {"table upgrade", "Rewrite older tables in the current, smaller format", "lasker table upgrade"};
    }

    Parameters parameters() override { return {}; }

    int work(const CommonOptions& common) override {
        const Upgrade upgrade = upgrade_tables(job_, common.json ? nullptr : &print_upgraded);
        if (common.json) {
            print_json(upgrade_json(upgrade, job_));
        } else {
            for (const std::string& fault : upgrade.faults) fmt::print("{}\n", printable(fault));
            fmt::print("{} upgraded, {} current already\n", upgrade.tables.size(), upgrade.files_current);
        }
        return upgrade.faults.empty() ? 0 : 1;
    }

    static void print_upgraded(const UpgradedTable& table) {
        fmt::print("{:<28} {:>10}, from {}\n", table.file, size_text(double(table.bytes)),
                   size_text(double(table.old_bytes)));
        std::fflush(stdout);
    }
};

class TableCount final : public TableCommand {
    CommandText text() const override {
        return {"table count", "Count an ending's unique legal positions, without solving it",
                "lasker table count KRRNvKRBB"};
    }

    Parameters parameters() override { return {ending_parameter()}; }

    int work(const CommonOptions& common) override {
        const auto ending = one_ending();
        const EndingCount count = ending->count(job_.options);
        const u64 en_passant = count.en_passant_positions.value_or(0);
        if (common.json)
            print_json(count_json(*ending, count));
        else
            fmt::print(
                "{}: {} positions{}\n", ending->name(), with_commas(count.positions),
                en_passant ? fmt::format(", and {} more with an en passant right", with_commas(en_passant)) : "");
        return 0;
    }
};

class TableList final : public TableCommand {
    CommandText text() const override {
        return {"table list", "List the tables on disk, or all endings of a size",
                "lasker table list --men 5 --pawnless"};
    }

    Parameters parameters() override {
        return with_men(
            {metric_parameter()},
            "The endings of this many pieces; in chess the one-sided ones in which White has more than a king");
    }

    int work(const CommonOptions& common) override {
        if (men_)
            list_possible(common.json);
        else
            list_stored(common);
        return 0;
    }

    void list_possible(bool as_json) const {
        JsonList list("endings");
        const auto possible = possible_endings(*game_, *men_, pawnless_, job_, wanted_);
        const auto pawnless = u64(std::ranges::count_if(possible, &PossibleEnding::pawnless));
        for (const PossibleEnding& ending : possible) {
            if (as_json)
                list.add(possible_ending_json(ending));
            else
                fmt::print("{}{}\n", ending.name, ending.built ? " (built)" : "");
        }
        if (as_json)
            list.finish({{"pawnless", pawnless}});
        else if (game_->info().abilities.tables != TableKind::by_material)
            fmt::print("{} endings\n", with_commas(possible.size()));
        else
            fmt::print("{} endings, {} of them pawnless\n", with_commas(possible.size()), with_commas(pawnless));
    }

    void list_stored(const CommonOptions& common) const {
        JsonList list("endings");
        const auto stored = stored_tables(job_.directory, common.game.empty() ? "" : game_->info().spec.text(),
                                          wanted_ == Wanted::results ? "wdl"
                                          : metric_.empty()          ? ""
                                                                     : name_of(job_.metric));
        u64 bytes = 0;
        for (const StoredTable& table : stored) {
            bytes += table.bytes;
            if (common.json)
                list.add(stored_table_json(table));
            else if (table.damage.empty())
                fmt::print("{:<20} {} {:>10}  {}\n", printable(table.ending), printable(table.metric),
                           size_text(double(table.bytes)), printable(table.game));
            else
                fmt::print("{}\n", printable(table.damage));
        }
        if (common.json)
            list.finish({{"directory", job_.directory.string()}, {"bytes", bytes}});
        else
            fmt::print("{} tables, {}, in {}\n", stored.size(), size_text(double(bytes)), job_.directory.string());
    }
};

const Registration<TableBuild> table_build_registration;
const Registration<TablePlan> table_plan_registration;
const Registration<TableVerify> table_verify_registration;
const Registration<TableUpgrade> table_upgrade_registration;
const Registration<TableCount> table_count_registration;
const Registration<TableList> table_list_registration;

}  // namespace
}  // namespace lasker::cli
