#include <xxhash.h>

#include <mutex>
#include <set>

#include "base/interrupt.hpp"
#include "base/progress.hpp"
#include "base/text.hpp"
#include "front/cli/cook_report.hpp"
#include "front/cli/game_input.hpp"
#include "front/cli/sharded_command.hpp"
#include "jobs/shard_set.hpp"
#include "tables/block_file.hpp"

namespace lasker::cli {
namespace {

class Cook final : public ShardedCommand {
    static constexpr std::size_t most_file_bytes = 1024 * mebibyte;

    CommandText text() const override {
        return {"cook", "Check endgame studies for cooks and duals",
                "lasker cook studies.pgn --build --out checked.pgn"};
    }

    Parameters parameters() override {
        return {
            {"FILE", &file_, "Studies as PGN, each with a FEN and a result or stipulation", {}, true},
            {"--time",
             &seconds_,
             "Seconds of search for each study that begins outside the tables. Default: 1",
             {{0, 1e7}}},
            {"--build", &build_, "First build the missing endings that fit"},
            {"--build-time",
             &build_seconds_,
             "The most seconds to spend on that, by estimate. Default: 3600",
             {{0, 1e9}}},
            {"--out", &out_, "Write the studies, annotated, as PGN"},
        };
    }

    int run_whole(const CommonOptions& common) override {
        CookReport report(common.json, out_);
        const Stopwatch watch;
        check(common, !out_.empty(), [&](Json study) { report.add(std::move(study)); });
        return report.finish(built_, watch.seconds());
    }

    ShardPart run_shard(const CommonOptions& common) override {
        if (!out_.empty()) throw InputError("a shard's output holds its annotated studies: give --out to merge");
        Json studies = Json::array();
        check(common, true, [&](Json study) { studies.push_back(std::move(study)); });
        return {identity(), {{"studies", std::move(studies)}, {"built", built_}}, !interrupted()};
    }

    bool merges_into_file() const override { return true; }

    int merge(const Merging& shards) override {
        CookReport report(shards.json, shards.out);
        std::map<u64, const Json*> studies;
        std::set<std::string> built;
        for (const Json& part : shards.parts) {
            for (const Json& study : part.at("studies")) studies[study.at("number")] = &study;
            for (const Json& name : part.at("built")) built.insert(name.get<std::string>());
        }
        for (const auto& [number, study] : studies) report.add(*study);
        return report.finish({built.begin(), built.end()}, shards.seconds);
    }

    JobIdentity identity() const {
        return {{"job", "cook 1"},
                {"game", "chess"},
                {"file's checksum", fmt::format("{:016x}", XXH3_64bits(text_.data(), text_.size()))},
                {"--time", fmt::format("{}", seconds_)}};
    }

    GameReader reader(const CommonOptions& common, bool warns) const {
        ReadOptions options{.spec = {"chess"}, .position = common.position, .forgives_variations = true};
        if (warns) options.warn = [](const std::string& warning) { fmt::print(stderr, "lasker: {}\n", warning); };
        return GameReader::from_text(text_, options, file_ == "-" ? "standard input" : file_);
    }

    // A study that cannot be read goes to --out as it was written.
    std::string text_of(const cook::CheckedStudy& study) {
        if (lines_.empty()) lines_ = split(text_, text_.find('\n') == std::string::npos ? '\r' : '\n');
        std::string text;
        for (std::size_t line = study.first_line; line < study.next_line.value_or(SIZE_MAX) && line <= lines_.size();
             ++line)
            text.append(trim(lines_[line - 1])).append("\n");
        return text.ends_with("\n\n") ? text : text + '\n';
    }

    // Half of the memory is for the tables' cache, and half for the searches.
    static std::pair<cook::Oracle, JobOptions> means(const CommonOptions& common) {
        JobOptions job = common.job();
        job.memory /= 2;
        return {cook::Oracle({common.table_directory(), common.syzygy, job.memory}), job};
    }

    void build_missing(const CommonOptions& common) {
        const auto [oracle, job] = means(common);
        cook::MissingEndings missing;
        std::mutex mutex;
        const auto is_owned = [shard = job.shard](std::size_t number) { return shard.owns(number - 1); };
        check_collection(reader(common, false), oracle, 0, job, is_owned, [&](const cook::CheckedStudy& study) {
            const std::lock_guard lock(mutex);
            if (study.report) missing.add(study.report->missing_endings, study.report->first_would_settle);
        });
        TableJob building{.directory = common.table_directory(), .means = common.job()};
        building.means.shard = {};
        built_ = build_what_fits(missing.ranked(), building, build_seconds_,
                                 [](const std::string& news) { fmt::print(stderr, "lasker: {}\n", news); });
    }

    // For the progress line alone.
    u64 likely_studies() const {
        u64 count = 0;
        for (std::size_t place = 0; (place = text_.find("[FEN ", place)) != std::string::npos; ++place) ++count;
        return count;
    }

    // Gives this shard's studies in order, those of an earlier run among them.
    void check(const CommonOptions& common, bool with_pgn, const std::function<void(Json)>& take) {
        if (const GameSpec game = common.spec(); game != GameSpec{} && game != GameSpec{"chess"})
            throw InputError("cook checks studies of chess, and takes no other --game, --board or --rule");
        if (!common.moves.empty()) throw InputError("--moves cannot go with a file of studies");
        if (is_same_file(file_, out_)) throw InputError("--out would replace the studies; choose another name");
        text_ = read_file(file_, most_file_bytes);
        catch_interrupts();
        if (build_) build_missing(common);
        const auto [oracle, job] = means(common);

        std::map<u64, Json> waiting;
        std::set<u64> resumed;
        u64 next = job.shard.number;
        const auto deliver = [&, step = job.shard.count](Json study) {
            const u64 number = study.at("number");
            waiting[number] = std::move(study);
            for (; waiting.contains(next); next += step) take(std::move(waiting.extract(next).mapped()));
        };
        JobIdentity checkpoint = identity_with(job.shard, identity());
        checkpoint["number of tables"] = std::to_string(table_files(common.table_directory()).size());
        checkpoint["--syzygy"] = printable(common.syzygy);
        Journal journal(journal_path(job.work, "cook"), checkpoint, [&](std::string_view record) {
            Json study = Json::parse(record);
            resumed.insert(study.at("number").get<u64>());
            deliver(std::move(study));
        });

        Progress progress(job.progress, "studies", share_of(job.shard, likely_studies()), resumed.size());
        std::mutex mutex;
        const auto is_wanted = [&, shard = job.shard](std::size_t number) {
            return shard.owns(number - 1) && !resumed.contains(number);
        };
        check_collection(reader(common, true), oracle, seconds_, job, is_wanted,
                         [&](const cook::CheckedStudy& checked) {
                             Json study = study_json(checked, with_pgn || !common.work.empty());
                             const std::lock_guard lock(mutex);
                             if (!checked.record && (with_pgn || !common.work.empty())) study["pgn"] = text_of(checked);
                             if (!common.work.empty()) journal.append(json_text(study));
                             progress.advance();
                             deliver(std::move(study));
                         });
        for (auto& [number, study] : waiting) take(std::move(study));
    }

    std::string file_;
    std::string out_;
    double seconds_ = 1;
    bool build_ = false;
    double build_seconds_ = 3600;
    std::string text_;
    std::vector<std::string_view> lines_;
    std::vector<std::string> built_;
};

const Registration<Cook> cook_registration;

}  // namespace
}  // namespace lasker::cli
