#include "laska_records/proof/certificate.hpp"

#include <gtest/gtest.h>

#include "base/memory.hpp"
#include "base/text.hpp"
#include "games/open.hpp"
#include "laska_records/proof/longest.hpp"
#include "support/reference_data.hpp"
#include "support/refusal.hpp"

namespace lasker {
namespace {

class Certificate : public testing::Test {
protected:
    std::string fault_of(const LongestClaim& spoiled, const JobOptions& job = {}) const {
        return check_longest_certificate(longest_certificate(*state, spoiled), "", job).fault;
    }

    std::unique_ptr<GameState> state = open_game(read_spec("laska 5x5"));
    LongestClaim claim = prove_longest(*state, {.fits_potentials = false}, {}).claim;
};

TEST_F(Certificate, SlowIsValidAsWrittenAndAsFrozen) {
    ASSERT_EQ(claim.line.size(), 16U);
    EXPECT_EQ(fault_of(claim), "");
    const std::string frozen = read_file(test::test_path("laska_records/samples/longest-1.certificate"), mebibyte);
    std::string saved = "\xef\xbb\xbf# A title\r\n";
    for (const std::string_view line : split(frozen, '\n')) saved += fmt::format(" {} \r\n\r\n", line);
    ASSERT_TRUE(is_longest_certificate(saved));
    const ProofCheck check = check_longest_certificate(saved, "", {});
    EXPECT_EQ(check.fault, "");
    EXPECT_EQ(check.claims, std::vector{longest_claim(16)});
    EXPECT_REFUSED(check_longest_certificate(frozen.substr(0, frozen.size() - 200), "c", {}), "25 rows of 25 numbers");
    // The potentials only save work.
    claim.potentials.clear();
    EXPECT_EQ(fault_of(claim), "");
}

TEST_F(Certificate, SlowThreadsOrShardsFindALongerGame) {
    claim.line.pop_back();
    EXPECT_THAT(fault_of(claim, {.threads = 2}), testing::HasSubstr("there is a longer game"));
    int finding = 0;
    for (u64 number = 1; number <= 3; ++number) finding += !fault_of(claim, {.shard = {number, 3}}).empty();
    EXPECT_GT(finding, 0);
}

TEST_F(Certificate, SlowRefusesAFalsePotentialOrGame) {
    LongestClaim raised = claim;
    raised.potentials[1][laska::square_at(2, 2)][content::of(Side::black, 3, 3)] += 1000;
    EXPECT_THAT(fault_of(raised), testing::HasSubstr("can raise potential 2"));

    std::string text = longest_certificate(*state, claim);
    text.replace(text.find("16 plies"), 2, "17");
    EXPECT_THAT(check_longest_certificate(text, "", {}).fault, testing::HasSubstr("its game has 16 plies"));
    text.replace(text.find("moves ") + 6, 5, "a1-b2");
    EXPECT_THAT(check_longest_certificate(text, "", {}).fault, testing::HasSubstr("cannot be played"));
    claim.line.push_back(0);
    EXPECT_THAT(fault_of(claim), testing::HasSubstr("has a promotion"));
}

}  // namespace
}  // namespace lasker
