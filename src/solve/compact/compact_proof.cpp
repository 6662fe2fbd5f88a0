#include "solve/compact/compact_proof.hpp"

#include <xxhash.h>

#include <atomic>
#include <map>

#include "base/memory.hpp"
#include "base/parallel.hpp"
#include "base/progress.hpp"
#include "base/text.hpp"
#include "games/open.hpp"
#include "jobs/journal_bytes.hpp"
#include "jobs/record_file.hpp"
#include "jobs/shard_set.hpp"
#include "solve/compact/choices.hpp"

namespace lasker {
namespace {

// A journal's advice, to cut the file short, is of no use for a proof.
template <class Read>
auto without_advice(Read read) try {
    return read();
} catch (const InputError&) {
    throw InputError("its bytes are damaged");
}

std::string next_of_proof(RecordFile& file) {
    auto record = without_advice([&] { return file.next(); });
    if (!record) throw InputError("its bytes are damaged or cut short");
    return std::move(*record);
}

PartHeading read_part_heading(std::string_view bytes) {
    auto heading = without_advice([&] { return decode_record<PartHeading>(bytes); });
    const auto& [plies, first_run, longest_run] = heading.claim.measure;
    if (std::min({plies, first_run + 1, longest_run}) < 0 ||
        std::max({plies, first_run, longest_run}) > most_proven_plies)
        throw InputError("its lengths are not from 0 to {}", with_commas(most_proven_plies));
    return heading;
}

class CompactProofChecker {
public:
    CompactProofChecker(const std::filesystem::path& path, const JobOptions& job) : path_(path), job_(job) {}

    ProofCheck check() {
        RecordFile file(path_);
        naming("heading", [&] { read_heading(file); });
        while (places_.size() < heading_.parts && check_.fault.empty())
            naming(part_name(places_.size()), [&] { find_part(file); });
        if (!check_.fault.empty()) return check_;
        if (file.place() != file_size(path_)) throw InputError("{} goes on after its last part", path_.string());
        if (last_claim_.position != heading_.position) {
            check_.fault = "the last part is not about the proof's position";
            return check_;
        }
        const int plies = last_claim_.measure.plies;
        check_.claims = {fmt::format("{} wins within {}", name_of(heading_.winner), plies)};
        check_.digest = fmt::format("{:016x}", digest_);
        check_parts();
        if (!check_.fault.empty()) return check_;
        check_.proven = bounds_of_win(heading_.winner == state_->turn(), plies);
        check_.draw_rules = draw_rule_bearing(*state_, last_claim_.measure);
        return check_;
    }

private:
    static std::string part_name(u64 number) { return fmt::format("part {}", number + 1); }

    void naming(std::string_view place, const std::function<void()>& read) const {
        try {
            read();
        } catch (const InputError& error) {
            throw InputError("{}, {}: {}", path_.string(), place, error.what());
        }
    }

    void read_heading(RecordFile& file) {
        if (!file.read_signature(compact_proof_signature)) throw InputError("it is no compact proof");
        const std::string bytes = next_of_proof(file);
        heading_ = without_advice([&] { return decode_record<ProofHeading>(bytes); });
        if (index_of(heading_.winner) > 1 || heading_.parts == 0) throw InputError("it claims nothing");
        digest_ = XXH3_64bits_withSeed(bytes.data(), bytes.size(), file_size(path_));
        state_ = open_game(read_spec(heading_.game));
        state_->set_position(heading_.position);
        check_.game = state_->info().spec.text();
        check_.position = state_->position();
        check_.parts = heading_.parts;
    }

    // A lemma is looked up only at a place that was found here, so it is always one that some shard checks.
    void find_part(RecordFile& file) {
        job_.stop.throw_if_requested();
        const u64 place = file.place();
        const auto bytes = without_advice([&] { return file.next(); });
        if (!bytes || !without_advice([&] { return file.skim(); })) {
            check_.fault = fmt::format("the file ends after {} of its {} parts", places_.size(), heading_.parts);
            return;
        }
        PartHeading part = read_part_heading(*bytes);
        const u64 fitting = job_.memory / bytes_for_a_checked_position;
        if (part.positions > fitting)
            throw InputError("its {} positions need --memory {}M", with_commas(part.positions),
                             part.positions / (mebibyte / bytes_for_a_checked_position) + 1);
        largest_part_ = std::max(largest_part_, part.positions);
        digest_ = XXH3_64bits_withSeed(bytes->data(), bytes->size(), digest_);
        last_claim_ = std::move(part.claim);
        places_.push_back(place);
    }

    void check_parts() {
        const u64 fitting = job_.memory / bytes_for_a_checked_position / largest_part_;
        const int threads = int(std::clamp<u64>(fitting, 1, u64(job_.threads)));
        const u64 own = share_of(job_.shard, places_.size());
        std::vector<std::optional<RecordFile>> files(threads);
        std::map<u64, std::string> faults;
        std::atomic<bool> has_fault = false;
        std::mutex mutex;
        Progress progress(job_.progress, "parts", own);
        parallel_for(own, threads, [&](std::size_t task, int worker) {
            if (has_fault) return;
            job_.stop.throw_if_requested();
            if (!files[worker]) files[worker].emplace(path_);
            const u64 number = task * job_.shard.count + job_.shard.number - 1;
            PartCheck part;
            naming(part_name(number), [&] { part = check_one(*files[worker], number); });
            progress.advance();
            const std::lock_guard lock(mutex);
            check_.positions += part.positions;
            if (part.fault.empty()) return;
            faults[number] = fmt::format("in {}, {}", part_name(number), part.fault);
            has_fault = true;
        });
        if (has_fault) check_.fault = faults.begin()->second;
    }

    PartCheck check_one(RecordFile& file, u64 number) const {
        file.go_to(places_[number]);
        const PartHeading part = read_part_heading(next_of_proof(file));
        const std::string choices = unpack_choices(next_of_proof(file), job_.memory / 4);
        std::vector<WinClaim> lemmas;
        lemmas.reserve(part.lemmas.size());
        for (const u64 lemma : part.lemmas) {
            if (lemma >= number) return {"a lemma is not an earlier part"};
            file.go_to(places_[lemma]);
            lemmas.push_back(read_part_heading(next_of_proof(file)).claim);
        }
        PartCheck found = check_part(*state_, heading_.winner, {part.claim.position, choices, part.positions, lemmas});
        if (found.fault.empty() && !found.measure.is_within(part.claim.measure))
            found.fault = fmt::format("{} than it claims at {}",
                                      found.measure.plies > part.claim.measure.plies ? "the win takes longer"
                                                                                     : "more quiet plies come in a row",
                                      printable(part.claim.position));
        return found;
    }

    const std::filesystem::path& path_;
    const JobOptions& job_;
    ProofHeading heading_;
    std::unique_ptr<GameState> state_;
    std::vector<u64> places_;
    WinClaim last_claim_;
    u64 largest_part_ = 1;
    u64 digest_ = 0;
    ProofCheck check_;
};

}  // namespace

std::string proof_heading_bytes(const ProofHeading& heading) {
    return std::string(compact_proof_signature) + framed_record(encode_record(heading));
}

std::string proof_part_bytes(const PartHeading& heading, std::string_view packed_choices) {
    return framed_record(encode_record(heading)) + framed_record(packed_choices);
}

bool is_compact_proof(const std::filesystem::path& path) {
    std::error_code absent;
    return path != "-" && is_regular_file(path, absent) && RecordFile(path).read_signature(compact_proof_signature);
}

ProofCheck check_compact_proof(const std::filesystem::path& path, const JobOptions& job) {
    return CompactProofChecker(path, job).check();
}

}  // namespace lasker
