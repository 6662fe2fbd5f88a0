#pragma once

#include <span>
#include <string>
#include <string_view>

#include "tables/rows/result_row.hpp"

// A block of rows as runs of one result, with a byte for each. A lane that nobody asks for takes whatever result
// lets a run go on. docs/laska-and-draughts-tables.md has the layout.
namespace lasker::rows {

constexpr u64 block_rows = 1 << 13;
inline u64 blocks_of(const RowLayout& layout) { return (layout.rows() + block_rows - 1) / block_rows; }

class RunWriter {
public:
    void add(const ResultRow& row, u64 cared);
    const std::string& bytes() const { return bytes_; }

private:
    std::string bytes_;
    ResultRow::Value value_ = ResultRow::draw;
    int rows_since_ = 0;  // the last run began
    int last_lane_ = -1;
};

// Runs that begin past the end are ignored.
void unpack_runs(std::string_view runs, std::span<ResultRow> rows);

// The runs behind a small index, with which one result is found without unpacking any.
std::string indexed_runs(std::string_view runs);
ResultRow::Value result_in(std::string_view indexed, u64 row, int lane);

}  // namespace lasker::rows
