#pragma once

#include "tables/chess/small_table.hpp"
#include "tables/chess/table_reader.hpp"

namespace lasker::chess {

// What a small table must say of one word, so that TableReader can work out the rest.
struct JudgedWord {
    std::array<Bitboard, most_streams> ones, cared;
    // By the side to move, and of legal positions alone:
    std::array<Bitboard, 2> won;
    std::array<Bitboard, 2> with_depth;  // those whose depth it holds, if it holds that side's

    void put_in(coding::ResultLine& line, std::size_t stream, u64 place) const {
        line.ones[place % coding::line_size] = ones[stream];
        line.cared[place % coding::line_size] = cared[stream];
    }
};

// Reads a table in the plain form, which has its lower tables if the form leans on them. One for each thread.
class WordJudge {
public:
    // What it holds of the table itself.
    static constexpr std::size_t bytes = std::size_t{6} << 20;

    WordJudge(const Table& plain, const SmallForm& form, BlockCache& cache)
        : plain_(plain), form_(form), own_cache_(bytes / 3), own_(own_cache_, 64), below_(cache, 256) {}

    JudgedWord judge(const PlacedWord& placed);
    // Of the word that was judged last.
    StoredWord depths(Side to_move) { return own_.word(plain_, last_.stage, last_.slice, last_.word, to_move, true); }
    void copy_depths(const JudgedWord& judged, Side to_move, coding::DepthWord& word);

private:
    const Table& plain_;
    const SmallForm& form_;
    BlockCache own_cache_;
    TableReader own_;
    TableReader below_;
    u64 last_number_ = 0;
    Table::Address last_{};
};

}  // namespace lasker::chess
