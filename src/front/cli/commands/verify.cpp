#include "base/text.hpp"
#include "front/cli/json_output.hpp"
#include "front/cli/sharded_command.hpp"
#include "json/solution.hpp"
#include "laska_records/proof/certificate.hpp"
#include "solve/compact/compact_proof.hpp"

namespace lasker::cli {
namespace {

class VerifyProof final : public ShardedCommand {
    CommandText text() const override {
        return {"verify", "Check a proof that `solve` or `hunt` wrote, by the rules alone", "lasker verify 5x5.proof"};
    }

    Parameters parameters() override { return {{"FILE", &path_, "The proof", {}, true}}; }

    int run_whole(const CommonOptions& common) override { return report(check(common), common.json); }

    ShardPart run_shard(const CommonOptions& common) override {
        const ProofCheck share = check(common);
        return {{{"job", "verify"}, {"game", share.game}, {"position", share.position}, {"proof", share.digest}},
                verify_shard_json(share)};
    }

    int merge(const Merging& shards) override {
        std::vector<ProofCheck> shares;
        std::ranges::transform(shards.parts, std::back_inserter(shares), read_verify_shard);
        return report(merge_proof_checks(shares), shards.json);
    }

    ProofCheck check(const CommonOptions& common) const {
        ProofCheck found = check_by_kind(common.job());
        if (common.spec() != GameSpec{} && common.open()->info().spec.text() != found.game)
            throw InputError("{} is a proof for {}, not for {}", path_, found.game, common.open()->info().spec.text());
        return found;
    }

    ProofCheck check_by_kind(const JobOptions& job) const {
        if (is_compact_proof(path_)) return check_compact_proof(path_, job);
        // Checking a text takes up to ten times its size.
        const std::string text = read_file(path_, job.memory / 10);
        if (is_longest_certificate(text)) return check_longest_certificate(text, path_, job);
        if (job.shard.count > 1) throw InputError("only a campaign's proof or a certificate can be checked in shards");
        return check_proof(text, path_);
    }

    static int report(const ProofCheck& check, bool as_json) {
        const bool valid = check.fault.empty();
        if (as_json) {
            print_json(proof_check_json(check));
        } else if (valid) {
            fmt::print("Valid: in {}, from {}, {}. {} positions checked.\n", check.game, check.position,
                       join(check.claims, " and "), with_commas(check.positions));
            if (check.draw_rules) fmt::print("{}\n", check.draw_rules->text());
        } else {
            fmt::print("Not valid: {}\n", check.fault);
        }
        return valid ? 0 : 1;
    }

    std::string path_;
};

const Registration<VerifyProof> verify_proof_registration;

}  // namespace
}  // namespace lasker::cli
