#include "solve/proof_table.hpp"

#include <utility>

namespace lasker {
namespace {

constexpr std::size_t least_proof_buckets = 4096;
constexpr u64 costly_work = 18;

}  // namespace

ProofTable::ProofTable(std::size_t most_bytes)
    : memory_(std::max(most_bytes, least_proof_buckets * sizeof(Bucket))),
      buckets_(memory_.as<Bucket>().first(least_proof_buckets)) {}

void ProofTable::store(u64 key, WinFacts finding) {
    const bool costly = finding.work >= costly_work;
    Slot* victim = nullptr;
    int least_worth = 1 << 20;
    for (Slot& slot : bucket_of(key).slots) {
        const auto [held_key, data] = slot.read();
        const auto held = std::bit_cast<WinFacts>(data);
        if (held_key == key) {
            finding.wins_within = std::min<u64>(finding.wins_within, held.wins_within);
            finding.needs = std::max<u64>(finding.needs, held.needs);
            finding.work = std::max<u64>(finding.work, held.work);
            if (finding.proof_cost == 0) {
                finding.proof_cost = held.proof_cost;
                finding.disproof_cost = held.disproof_cost;
            }
            victim = &slot;
            break;
        }
        // A win will be wanted again when the proof is written.
        const int worth = data == 0 ? -1 : int(held.work) + (held.wins_within == WinFacts::no_length ? 0 : 2);
        if (worth < least_worth) {
            least_worth = worth;
            victim = &slot;
        }
    }
    victim->write(key, std::bit_cast<u64>(finding));
    if (costly && keeper_) keeper_(key, finding);
}

double ProofTable::load() const {
    constexpr std::size_t sample = 256;
    int used = 0;
    for (const Bucket& bucket : buckets_.first(sample))
        for (const Slot& slot : bucket.slots) used += slot.read().second != 0;
    return used / (4.0 * sample);
}

void ProofTable::grow_if_crowded() {
    const auto all = memory_.as<Bucket>();
    const double share = load();
    if (share < 0.3 || buckets_.size() == all.size()) return;
    const auto old = buckets_;
    buckets_ = all.first(std::min(old.size() * (share < 0.6 ? 2 : 4), all.size()));
    // An entry's new place is never before its old one, so from the top down nothing is moved twice.
    const Keeper keeper = std::exchange(keeper_, {});
    for (std::size_t index = old.size(); index-- > 0;) {
        std::array<std::pair<u64, u64>, 4> entries;
        for (std::size_t place = 0; place < entries.size(); ++place) {
            entries[place] = old[index].slots[place].read();
            old[index].slots[place].write(0, 0);
        }
        for (const auto& [key, data] : entries)
            if (data != 0) store(key, std::bit_cast<WinFacts>(data));
    }
    keeper_ = keeper;
}

}  // namespace lasker
