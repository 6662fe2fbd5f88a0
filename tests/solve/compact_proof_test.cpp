#include "solve/compact/compact_proof.hpp"

#include <gtest/gtest.h>

#include "base/memory.hpp"
#include "games/open.hpp"
#include "jobs/record_file.hpp"
#include "slow_solver.hpp"
#include "solve/compact/choices.hpp"
#include "solve/solver.hpp"
#include "support/reference_data.hpp"
#include "support/refusal.hpp"
#include "support/scratch.hpp"

namespace lasker {
namespace {

// The frozen proof of Laska on 5x5, taken apart so that it can be spoiled with all its checksums right.
class CompactProof : public testing::Test {
protected:
    struct Part {
        PartHeading heading;
        std::string choices;
    };

    CompactProof() {
        RecordFile file(frozen);
        file.read_signature(compact_proof_signature);
        heading = decode_record<ProofHeading>(file.next().value());
        while (const auto bytes = file.next())
            parts.push_back({decode_record<PartHeading>(*bytes), unpack_choices(file.next().value(), mebibyte)});
    }

    std::string written(const std::vector<Part>& chosen) const {
        ProofHeading counted = heading;
        counted.parts = chosen.size();
        std::string bytes = proof_heading_bytes(counted);
        for (const Part& part : chosen) bytes += proof_part_bytes(part.heading, pack_choices(part.choices));
        return scratch.write("proof", bytes);
    }
    std::string fault_of(const std::vector<Part>& chosen) const {
        const ProofCheck check = check_compact_proof(written(chosen), {});
        EXPECT_EQ(check.proven.result().has_value(), check.fault.empty());
        return check.fault;
    }
    template <class Spoil>
    std::string fault_after(std::size_t part, Spoil spoil) const {
        std::vector<Part> spoiled = parts;
        spoil(spoiled[part]);
        return fault_of(spoiled);
    }
    bool is_refused(std::string_view bytes) const {
        try {
            return !check_compact_proof(scratch.write("proof", bytes), {}).fault.empty();
        } catch (const InputError&) {
            return true;
        }
    }

    std::filesystem::path frozen = test::test_path("solve/samples/win-2.proof");
    ProofHeading heading;
    std::vector<Part> parts;
    test::Scratch scratch;
};

TEST_F(CompactProof, TheFrozenOneIsValidWithAnyThreads) {
    for (const int threads : {1, 3}) {
        const ProofCheck check = check_compact_proof(frozen, {.threads = threads});
        EXPECT_EQ(check.fault, "");
        EXPECT_EQ(check.proven.result(), Result::win);
        EXPECT_GE(check.proven.win.most, 15);
        EXPECT_GT(check.parts, 5U);
    }
    EXPECT_EQ(fault_of(parts), "");
}

TEST_F(CompactProof, SlowRefusesAnyDamagedOrMissingByte) {
    const std::string whole = read_file(frozen, mebibyte);
    for (std::size_t place = 0; place < whole.size(); place += 1 + place / 100) {
        std::string damaged = whole;
        damaged[place] ^= char(1 << place % 8);
        EXPECT_TRUE(is_refused(damaged)) << place;
        EXPECT_TRUE(is_refused(std::string_view(whole).substr(0, place))) << place;
    }
    EXPECT_TRUE(is_refused(whole + "more"));
}

TEST_F(CompactProof, SlowFailsWithoutAnyOneOfItsParts) {
    for (u64 missing = 0; missing < parts.size(); ++missing) {
        std::vector<Part> rest = parts;
        rest.erase(rest.begin() + i64(missing));
        EXPECT_NE(fault_of(rest), "") << missing;
        // Also when nothing refers to it any more.
        for (Part& part : rest) {
            std::erase(part.heading.lemmas, missing);
            for (u64& lemma : part.heading.lemmas) lemma -= lemma > missing;
        }
        EXPECT_NE(fault_of(rest), "") << missing;
    }
}

TEST_F(CompactProof, SlowFailsWithAFalseClaimInAnyPart) {
    using testing::HasSubstr;
    for (std::size_t number = 0; number < parts.size(); ++number) {
        EXPECT_THAT(fault_after(number, [](Part& part) { --part.heading.claim.measure.plies; }),
                    HasSubstr("takes longer"));
        EXPECT_THAT(fault_after(number, [](Part& part) { --part.heading.claim.measure.first_quiet_run; }),
                    HasSubstr("quiet plies"));
        EXPECT_THAT(fault_after(number, [](Part& part) { part.heading.positions = 0; }), HasSubstr("more positions"));
        EXPECT_THAT(fault_after(number, [](Part& part) { part.choices += '\0'; }), HasSubstr("left over"));
        if (parts[number].choices.empty()) continue;
        EXPECT_THAT(fault_after(number, [](Part& part) { part.choices.pop_back(); }), HasSubstr("no reply"));
        EXPECT_THAT(fault_after(number, [](Part& part) { part.choices[0] = 99; }), HasSubstr("no such move"));
    }
    heading.winner = Side::black;
    EXPECT_NE(fault_of(parts), "");
}

TEST_F(CompactProof, NoPartRestsOnItselfOrALaterOne) {
    const Part circular{{{heading.position, {1, 0, 0}}, 0, {0}}};
    EXPECT_THAT(fault_of({circular}), testing::HasSubstr("not an earlier part"));
    Part first = circular;
    first.heading.lemmas = {1};
    EXPECT_THAT(fault_of({first, circular}), testing::HasSubstr("not an earlier part"));
}

TEST_F(CompactProof, EndlessPlayIsNoWin) {
    heading = {"english", "W:WK1:BK32", Side::white};
    const Part shuffling{{{heading.position, {1000, 1000, 1000}}, 100'000}, std::string(100'000, '\0')};
    EXPECT_NE(fault_of({shuffling}), "");
}

TEST_F(CompactProof, ShardsShareThePartsAndOneFindsTheFault) {
    const auto merged = [](const std::filesystem::path& path, int& faulty) {
        std::vector<ProofCheck> shards;
        for (u64 number = 1; number <= 4; ++number)
            faulty += !shards.emplace_back(check_compact_proof(path, {.shard = {number, 4}})).fault.empty();
        return merge_proof_checks(shards);
    };
    int faulty = 0;
    const ProofCheck whole = check_compact_proof(frozen, {});
    const ProofCheck joined = merged(frozen, faulty);
    EXPECT_EQ(joined.proven, whole.proven);
    EXPECT_EQ(joined.positions, whole.positions);
    parts[2].choices += '\0';
    EXPECT_FALSE(merged(written(parts), faulty).proven.result());
    EXPECT_EQ(faulty, 1);
}

TEST_F(CompactProof, NeedsMemoryOnlyForItsLargestPart) {
    const u64 largest =
        std::ranges::max(parts, {}, [](const Part& part) { return part.heading.positions; }).heading.positions;
    const std::size_t memory = largest * bytes_for_a_checked_position;
    const std::vector<Part> once = parts;
    while (std::filesystem::file_size(written(parts)) <= 2 * memory)
        parts.insert(parts.end(), once.begin(), once.end());
    EXPECT_EQ(check_compact_proof(written(parts), {.threads = 2, .memory = memory}).fault, "");
    EXPECT_REFUSED(check_compact_proof(written(parts), {.memory = memory - 1}), "need --memory");
}

TEST(Choices, HoldAnyMove) {
    std::string bytes;
    for (const MoveId move : {0, 254, 255, 256, 1000}) append_choice(bytes, move);
    const std::string unpacked = unpack_choices(pack_choices(bytes), bytes.size());
    std::string_view rest = unpacked;
    for (const MoveId move : {0, 254, 255, 256, 1000}) EXPECT_EQ(take_choice(rest), move);
    EXPECT_FALSE(take_choice(rest));
}

// Held to a plain search that plays by the draw rules: under the limit that a strategy is said to need, the win is
// there.
TEST(QuietRuns, SlowAStrategyWinsUnderTheLimitThatItNeeds) {
    Random random(5);
    const auto state = open_game({"laska", "5x5"});
    int spoiled = 0;
    for (int round = 0; round < 60; ++round) {
        test::go_near_the_end(*state, random, 3 + round % 6);
        const auto solver = make_solver(*state, {}, {});
        const Bounds bounds = solver->solve(*state, {{}}, {.plies = 9}).front();
        if (!bounds.plies()) continue;
        const Side winner = bounds.win.is_won() ? state->turn() : opponent(state->turn());
        const std::string position = state->position();
        const std::string choices = solver->winning_choices(*state, bounds, 100'000, {}).value();
        const WinMeasure measure = check_part(*state, winner, {position, choices, 100'000}).measure;
        ASSERT_EQ(measure.plies, bounds.plies());
        for (int limit = std::max(measure.longest_quiet_run, 1); limit <= measure.longest_quiet_run + 1; ++limit) {
            const auto limited = open_game({"laska", "5x5", {{"quiet-limit", std::to_string(limit)}}}, position);
            const DrawRuleBearing bearing = draw_rule_bearing(*limited, measure);
            const bool wins = test::wins_within(*limited, winner, measure.plies, true);
            EXPECT_EQ(bearing.quiet_limit, limit);
            EXPECT_EQ(bearing.holds, limit > measure.longest_quiet_run);
            EXPECT_TRUE(wins || !bearing.holds) << position;
            spoiled += !wins;
        }
    }
    EXPECT_GT(spoiled, 3);  // so one less would often be wrong
}

}  // namespace
}  // namespace lasker
