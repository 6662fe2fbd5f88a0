#pragma once

#include "games/open.hpp"
#include "generate/build_plan.hpp"
#include "support/scratch.hpp"
#include "tables/tablebase.hpp"

namespace lasker::test {

// Chess tables in a directory that goes with the test.
struct ChessTables {
    explicit ChessTables(Metric metric = Metric::dtc) : job{scratch.path(), metric, {.memory = 256 * mebibyte}} {}

    static std::unique_ptr<GameState> at(std::string_view position) { return open_game({"chess"}, position); }
    static std::unique_ptr<Ending> ending(std::string_view name) { return open_ending(*at(""), name); }

    std::unique_ptr<Ending> build(std::unique_ptr<Ending> ending) const {
        build_endings({&ending, 1}, job, [](const BuiltTable& /*table*/) {});
        return ending;
    }
    std::unique_ptr<Ending> build(std::string_view name) const { return build(ending(name)); }
    Tablebase open() const { return {*at(""), {.tables = job.directory}}; }
    TableValue probe(std::string_view position) const { return open().probe(*at(position)); }

    Scratch scratch;
    TableJob job;
};

}  // namespace lasker::test
