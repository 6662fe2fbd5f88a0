#pragma once

#include "generate/ending.hpp"
#include "tables/chess/table.hpp"

namespace lasker::chess {

// One file to build.
struct TableTask {
    TableName name;
    std::vector<Stage> stages;     // empty for all
    std::vector<TableName> below;  // the tables that its conversions lead into

    double stage_count() const { return stages.empty() ? stage_estimate(name.material) : double(stages.size()); }
};

PlannedTable plan_table(const TableTask& task, const TableJob& job);
// The tables below must be there. The bytes depend on the task alone, not on threads, memory or interruptions.
BuiltTable build_table(const TableTask& task, const TableJob& job);

}  // namespace lasker::chess
