#include "explorer/visits.hpp"

#include <xxhash.h>

#include <algorithm>

namespace lasker::explorer {
namespace {

constexpr std::size_t usual_block_bytes = 2000;
constexpr int outcome_bits = 3;

u64 hash_of_bytes(std::string_view bytes) { return XXH3_64bits(bytes.data(), bytes.size()); }

// Of 63 bits, so that SQLite, whose numbers have a sign, orders them as we do.
u64 key_of(const GameState& state, u64 hash_of_game) { return scramble(state.hash() + hash_of_game) >> 1; }

// Seven bits to a byte, lowest first. The top bit says that more follow.
void put_number(std::string& block, u64 number) {
    for (; number >= 0x80; number >>= 7) block += char(number | 0x80);
    block += char(number);
}

u64 take_number(std::string_view& block) {
    u64 number = 0;
    for (int shift = 0; !block.empty() && shift < 64; shift += 7) {
        const u8 byte = u8(block.front());
        block.remove_prefix(1);
        number |= u64(byte & 0x7f) << shift;
        if (byte < 0x80) break;
    }
    return number;
}

Statement create_visits(const Database& database) {
    database.run(
        "CREATE TABLE visits (part INTEGER, last_key INTEGER, checksum INTEGER, block BLOB);"
        "CREATE UNIQUE INDEX visits_by_key ON visits (part, last_key)");
    return database.prepare("INSERT INTO visits VALUES (?, ?, ?, ?)");
}

}  // namespace

VisitWriter::VisitWriter(const Database& database, std::size_t memory)
    : insert_(create_visits(database)), most_entries_(memory / sizeof(Entry)) {
    entries_.reserve(most_entries_);
}

void VisitWriter::add_game(u32 number, const GameRecord& record) {
    const auto state = record.first->clone();
    const u64 hash_of_game = hash_of_bytes(state->info().spec.text());
    keys_of_game_.assign(1, {key_of(*state, hash_of_game), 0});
    for (const RecordedMove& recorded : record.moves) {
        state->play(recorded.move);
        keys_of_game_.emplace_back(key_of(*state, hash_of_game), u32(keys_of_game_.size()));
    }
    std::ranges::sort(keys_of_game_);
    const auto repeated = std::ranges::unique(keys_of_game_, {}, &std::pair<u64, u32>::first);
    keys_of_game_.erase(repeated.begin(), repeated.end());

    if (entries_.size() + keys_of_game_.size() > most_entries_) write_part();
    for (const auto& [key, ply] : keys_of_game_) {
        const u32 move = ply < record.moves.size() ? u32(record.moves[ply].move) + 1 : 0;
        entries_.push_back({key, number, move << outcome_bits | u32(record.outcome)});
    }
}

// A visit is three numbers: by how much its key exceeds the last one, its game, and its sequel. If the key is the same,
// the game too is counted from the last. No position is split between blocks.
void VisitWriter::write_part() {
    if (entries_.empty()) return;
    std::sort(entries_.begin(), entries_.end(), [](const Entry& one, const Entry& other) {
        return one.key != other.key ? one.key < other.key : one.game < other.game;
    });
    ++parts_;
    std::string block;
    Entry last{};
    const auto write_block = [&] {
        insert_.with(parts_, last.key, hash_of_bytes(block), Blob{block}).step();
        block.clear();
        last = {};
    };
    for (const Entry& entry : entries_) {
        if (entry.key != last.key && block.size() >= usual_block_bytes) write_block();
        put_number(block, entry.key - last.key);
        put_number(block, entry.game - (entry.key == last.key ? last.game : 0));
        put_number(block, entry.sequel);
        last = entry;
    }
    write_block();
    entries_.clear();
}

std::vector<Visit> read_visits(const Database& database, const GameState& state) {
    const u64 wanted = key_of(state, hash_of_bytes(state.info().spec.text()));
    std::vector<Visit> visits;
    Statement find = database.prepare(
        "SELECT checksum, block FROM visits WHERE part = ? AND last_key >= ? ORDER BY last_key LIMIT 1");
    const i64 parts = database.number("SELECT max(part) FROM visits");
    for (i64 part = 1; part <= parts; ++part) {
        if (!find.with(part, wanted).step()) continue;
        std::string_view block = find.text(1);
        if (hash_of_bytes(block) != u64(find.number(0))) database.fail("a checksum is wrong");
        for (u64 key = 0, game = 0; !block.empty() && key <= wanted;) {
            const u64 rise = take_number(block);
            key += rise;
            game = take_number(block) + (rise == 0 ? game : 0);
            const u64 sequel = take_number(block);
            if (key != wanted) continue;
            const u64 move = sequel >> outcome_bits;
            const auto outcome = Outcome(sequel % (1 << outcome_bits));
            if (move > state.move_count() || outcome > Outcome::both_lose) database.fail("a move does not fit");
            visits.push_back({u32(game), move > 0 ? std::optional(MoveId(move - 1)) : std::nullopt, outcome});
        }
    }
    return visits;
}

}  // namespace lasker::explorer
