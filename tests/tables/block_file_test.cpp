#include "tables/block_file.hpp"

#include <gtest/gtest.h>

#include <thread>

#include "base/parallel.hpp"
#include "base/random.hpp"
#include "support/refusal.hpp"
#include "support/scratch.hpp"
#include "tables/block_cache.hpp"

namespace lasker {
namespace {

const TableHeading sample_heading{{"game", "laska"}, {"ending", "1v1"}, {"metric", "dtm"}};
const std::vector<std::string> sample_blocks{"first", "", std::string(5000, 'x'), "last"};

void write_blocks(const std::string& path) {
    BlockDraft draft(path, sample_heading);
    while (!draft.is_finished() && draft.count() < sample_blocks.size())
        draft.append(pack_block(sample_blocks[draft.count()]));
    if (!draft.is_finished()) draft.finish();
}

TEST(BlockFile, GivesBackItsHeadingAndBlocks) {
    const test::Scratch scratch;
    write_blocks(scratch.path("a.table"));
    const BlockFile file(scratch.path("a.table"));
    EXPECT_EQ(file.heading(), sample_heading);
    ASSERT_EQ(file.count(), sample_blocks.size());
    for (u64 block = 0; block < file.count(); ++block) EXPECT_EQ(file.read(block), sample_blocks[block]);
    EXPECT_REFUSED(file.read(4), "damaged in block 4");
    EXPECT_REFUSED(file.require({{"game", "chess"}}), "its game is 'laska', not 'chess'");
}

TEST(BlockFile, EveryChangedByteAndEveryCutIsNoticed) {
    const test::Scratch scratch;
    write_blocks(scratch.path("a.table"));
    const std::string whole = scratch.read("a.table");
    const auto read_all = [&](const std::string& bytes) {
        const BlockFile file(scratch.write("b.table", bytes));
        for (u64 block = 0; block < sample_blocks.size(); ++block) file.read(block);
    };
    for (std::size_t place = 0; place < whole.size(); ++place) {
        std::string changed = whole;
        changed[place] ^= char(1 << place % 8);
        EXPECT_THROW(read_all(changed), InputError) << place;
        EXPECT_THROW(read_all(whole.substr(0, place)), InputError) << place;
    }
}

TEST(BlockDraft, ResumesFromAnyCutToTheSameBytes) {
    const test::Scratch scratch;
    write_blocks(scratch.path("a.table"));
    const std::string whole = scratch.read("a.table");
    for (std::size_t cut = 0; cut <= whole.size(); cut += 7) {
        scratch.write("b.table.draft", whole.substr(0, cut));
        write_blocks(scratch.path("b.table"));
        EXPECT_EQ(scratch.read("b.table"), whole) << cut;
        std::filesystem::remove(scratch.path("b.table"));
    }
}

TEST(BlockDraft, BuildersOnThreadsTakeTurnsAndLeaveOneFile) {
    const test::Scratch scratch;
    on_each_thread(4, [&](int /*thread*/) { write_blocks(scratch.path("a.table")); });
    EXPECT_EQ(BlockFile(scratch.path("a.table")).read(3), "last");
    EXPECT_FALSE(std::filesystem::exists(scratch.path("a.table.draft")));
}

TEST(BlockCache, ThreadsGetTheRightBlocksWhileItEvicts) {
    const test::Scratch scratch;
    BlockDraft draft(scratch.path("a.table"), sample_heading);
    for (int block = 0; block < 100; ++block) draft.append(pack_block(std::to_string(block)));
    BlockCache cache(4000);
    on_each_thread(3, [&](int thread) {
        Random random(thread);
        for (int step = 0; step < 300; ++step) {
            const u64 block = random.below(100);
            EXPECT_EQ(*cache.get(draft, block), std::to_string(block));
        }
    });
}

}  // namespace
}  // namespace lasker
