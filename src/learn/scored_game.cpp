#include "learn/scored_game.hpp"

#include <algorithm>

#include "base/error.hpp"
#include "jobs/journal_bytes.hpp"
#include "jobs/shard_set.hpp"

namespace lasker {
namespace {

struct GameHead {
    u32 number;
    u32 result_for_white;
};

GameSpec selfplay_spec(const std::filesystem::path& file, JobIdentity identity) {
    if (identity["job"] != "selfplay") throw InputError("{} was not written by selfplay", file.string());
    return read_spec(identity["game"]);
}

}  // namespace

std::string ScoredGame::to_bytes() const {
    std::string bytes(record_of(GameHead{number, u32(result_for_white)}));
    for (const Ply& ply : plies) bytes += record_of(ply);
    return bytes;
}

ScoredGame ScoredGame::from_bytes(std::string_view bytes) {
    if (bytes.size() <= sizeof(GameHead) || bytes.size() % sizeof(Ply) != 0)
        throw InputError("a game of self-play is cut short");
    const auto head = take_from<GameHead>(bytes);
    if (head.result_for_white > u32(Result::win)) throw InputError("game {} of self-play has no result", head.number);
    ScoredGame game{head.number, Result(head.result_for_white), std::vector<Ply>(bytes.size() / sizeof(Ply))};
    for (Ply& ply : game.plies) ply = take_from<Ply>(bytes);
    return game;
}

GameSpec game_of_selfplay(const std::filesystem::path& file) {
    GameSpec game;
    Journal::read(
        file, [&](const JobIdentity& identity) { game = selfplay_spec(file, identity); }, [](std::string_view) {});
    return game;
}

std::vector<ScoredGame> read_selfplay(const std::filesystem::path& file, const GameSpec& game) {
    std::vector<ScoredGame> games;
    const auto accept = [&](const JobIdentity& identity) {
        if (const GameSpec found = selfplay_spec(file, identity); found != game)
            throw InputError("{} holds games of {}, not of {}", file.string(), found.text(), game.text());
    };
    Journal::read(file, accept, [&](std::string_view record) { games.push_back(ScoredGame::from_bytes(record)); });
    std::ranges::sort(games, {}, &ScoredGame::number);
    return games;
}

void join_selfplay(const std::vector<std::filesystem::path>& shards, const JobIdentity& job, u64 games,
                   const std::filesystem::path& out) {
    std::vector<std::string> records(games);
    for (Shard shard{1, shards.size()}; shard.number <= shard.count; ++shard.number) {
        const std::filesystem::path& file = shards[shard.number - 1];
        const auto accept = [&](const JobIdentity& identity) {
            if (identity != identity_with(shard, job))
                throw InputError("{} does not hold shard {} of this self-play", file.string(), text_of(shard));
        };
        Journal::read(file, accept, [&](std::string_view record) {
            if (const u32 number = ScoredGame::from_bytes(record).number; number < games) records[number] = record;
        });
        for (u64 number = shard.number - 1; number < games; number += shard.count)
            if (records[number].empty())
                throw InputError("{} lacks games: run shard {} again", file.string(), text_of(shard));
    }
    WholeFile joined(out);
    joined.write(journal_heading(job));
    for (const std::string& record : records) joined.write(framed_record(record));
    joined.commit();
}

}  // namespace lasker
