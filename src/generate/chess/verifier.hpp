#pragma once

#include "generate/ending.hpp"
#include "tables/chess/table.hpp"

namespace lasker::chess {

// Adds one file to a verification. It plays moves forwards, a position at a time, and uses nothing of the builder.
void verify_table(const TableName& name, const TableJob& job, std::optional<u64> sample, Verification& verification);

}  // namespace lasker::chess
