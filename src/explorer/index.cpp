#include "explorer/index.hpp"

#include <algorithm>
#include <array>

#include "base/progress.hpp"
#include "base/text.hpp"
#include "explorer/database.hpp"
#include "explorer/names.hpp"
#include "explorer/visits.hpp"
#include "game_files/writer.hpp"
#include "games/unclear_game.hpp"

namespace lasker::explorer {
namespace {

constexpr i64 index_application = 0x4c535845;  // "LSXE"
// It must also rise if a game's hash or the order of its moves changes. The tests' sample shows that.
constexpr i64 index_version = 1;

constexpr const char* index_tables =
    "CREATE TABLE source (name TEXT, path TEXT, size INTEGER, modified INTEGER, game TEXT, encoding TEXT,"
    "                     bad_games INTEGER);"
    "CREATE TABLE kinds (game TEXT, games INTEGER);"
    "CREATE TABLE games (number INTEGER PRIMARY KEY, line INTEGER, white TEXT, black TEXT, event TEXT, date TEXT,"
    "                    day INTEGER);"
    "CREATE TABLE texts (number INTEGER PRIMARY KEY, text TEXT);"
    "CREATE TABLE players (name TEXT, words TEXT)";

// The first of these tags that is known. PlayStrategy and Italian tournaments have names of their own.
std::string_view known_tag(const GameRecord& record, std::initializer_list<std::string_view> names) {
    for (const std::string_view name : names)
        if (const std::string_view value = trim(record.tag(name)); value.find_first_not_of("?.-") != std::string::npos)
            return value;
    return {};
}

// YYYYMMDD, with zeros for what is not known. It only orders games, so a date that ends in its year is taken to begin
// with its day.
int day_of(std::string_view date) {
    std::string digits(date);
    std::ranges::replace_if(digits, [](char letter) { return letter < '0' || letter > '9'; }, ' ');
    std::vector<std::string_view> parts = split_words(digits);
    if (!parts.empty() && parts.front().size() == 8) return parse_number<int>(parts.front()).value_or(0);
    const auto year = std::ranges::find(parts, std::size_t{4}, [](std::string_view part) { return part.size(); });
    if (year == parts.end()) return 0;
    if (year != parts.begin()) {
        parts.erase(year + 1, parts.end());
        std::ranges::reverse(parts);
    }
    parts.resize(3, "0");
    const auto part = [&](std::size_t place) { return parse_number<int>(parts[place]).value_or(0); };
    return part(0) * 10000 + part(1) % 100 * 100 + part(2) % 100;
}

void index_players(const Database& database, StopToken stop) {
    for (const char* column : {"white", "black", "day"}) {
        stop.throw_if_requested();
        database.run(fmt::format("CREATE INDEX games_by_{0} ON games ({0})", column));
    }
    NameFolder folder;
    Statement insert = database.prepare("INSERT INTO players VALUES (?, ?)");
    Statement names = database.prepare("SELECT white FROM games UNION SELECT black FROM games ORDER BY 1");
    while (names.step()) insert.with(names.text(0), folder.fold(names.text(0))).step();
}

IndexState state_of(const Source& source) {
    if (source.path.empty()) return IndexState::current;
    if (std::error_code absent; !std::filesystem::is_regular_file(source.path, absent)) return IndexState::missing;
    const Source now = source_at(source.path);
    return now.size == source.size && now.modified == source.modified ? IndexState::current : IndexState::changed;
}

}  // namespace

std::string_view name_of(IndexState state) {
    constexpr std::array names{"current", "changed", "missing", "unusable"};
    return names[std::size_t(state)];
}

u64 Index::game_count() const {
    u64 count = 0;
    for (const auto& kind : games) count += kind.second;
    return count;
}

std::shared_ptr<const Database> Index::open() const {
    if (temporary) return temporary;
    return std::make_shared<const Database>(
        file.string(), Database::Access::read,
        fmt::format("the index of {} cannot be read, so remove that file from the explorer and add it again",
                    printable(source.name)));
}

Source source_at(const std::filesystem::path& path) {
    Source source{.name = path.filename().string(), .path = path.string()};
    std::error_code absent;
    if (const u64 size = file_size(path, absent); !absent) source.size = size;
    source.modified = last_write_time(path, absent).time_since_epoch().count();
    return source;
}

Index describe_index(const std::filesystem::path& file, std::shared_ptr<const Database> temporary) {
    Index index{file, std::move(temporary), {.name = file.filename().string()}};
    try {
        const auto database = index.open();
        if (database->number("PRAGMA application_id") != index_application ||
            database->number("PRAGMA user_version") != index_version)
            return index;
        Statement row = database->prepare("SELECT name, path, size, modified, game, encoding, bad_games FROM source");
        if (!row.step()) return index;
        const auto text = [&](int column) { return std::string(row.text(column)); };
        index.source = {text(0), text(1), u64(row.number(2)), row.number(3), text(4), text(5)};
        index.bad_games = u64(row.number(6));
        for (Statement kinds = database->prepare("SELECT game, games FROM kinds"); kinds.step();)
            index.games.emplace(kinds.text(0), kinds.number(1));
        index.state = state_of(index.source);
    } catch (const JobError&) {
        index.state = IndexState::unusable;
    }
    return index;
}

void write_index(const Database& database, GameReader& reader, const Source& source, const JobOptions& job,
                 const BadGameObserver& observer) {
    // More memory would gain nothing. SQLite takes its cache again for sorting.
    const std::size_t for_visits = std::min(job.memory / 2, 64 * mebibyte);
    const std::size_t for_cache = std::min(job.memory / 8, 8 * mebibyte);
    database.run(
        fmt::format("PRAGMA page_size = 16384; PRAGMA journal_mode = OFF; PRAGMA synchronous = OFF;"
                    "PRAGMA cache_size = -{}; PRAGMA application_id = {}; PRAGMA user_version = {}; BEGIN; {}",
                    for_cache / 1024, index_application, index_version, index_tables));
    VisitWriter visits(database, for_visits);
    Statement add_game = database.prepare("INSERT INTO games VALUES (?, ?, ?, ?, ?, ?, ?)");
    Statement add_text = database.prepare("INSERT INTO texts VALUES (?, ?)");
    std::map<std::string, u64> kinds;
    u64 bad_games = 0;
    std::optional<UnclearGame> unclear;

    for (Progress progress(job.progress, "games", 0);; progress.advance(1, printable(source.name))) {
        job.stop.throw_if_requested();
        std::optional<GameRecord> record;
        try {
            record = reader.next();
        } catch (const UnclearGame& error) {
            // That doubt is the whole file's, so it is told once.
            ++bad_games;
            if (!unclear) unclear = error;
            continue;
        } catch (const InputError& error) {
            ++bad_games;
            if (observer) observer(error);
            continue;
        }
        if (!record) break;
        const std::string_view date = known_tag(*record, {"Date", "UTCDate", "Data"});
        add_game
            .with(reader.game_number(), reader.game_line(), known_tag(*record, {"White", "P1", "Bianco"}),
                  known_tag(*record, {"Black", "P2", "Nero"}), known_tag(*record, {"Event"}), date, day_of(date))
            .step();
        add_text.with(reader.game_number(), write_game(*record)).step();
        visits.add_game(u32(reader.game_number()), *record);
        ++kinds[record->first->info().spec.text()];
    }
    if (kinds.empty() && unclear) throw UnclearGame(*unclear);
    if (kinds.empty()) throw InputError("{} has no game that can be read", printable(source.name));
    if (unclear && observer) observer(*unclear);

    visits.finish();
    index_players(database, job.stop);
    for (const auto& [game, count] : kinds)
        database.prepare("INSERT INTO kinds VALUES (?, ?)").with(game, count).step();
    database.prepare("INSERT INTO source VALUES (?, ?, ?, ?, ?, ?, ?)")
        .with(source.name, source.path, source.size, source.modified, source.game, source.encoding, bad_games)
        .step();
    database.run("COMMIT");
}

std::string game_text(const Database& database, u64 number) {
    Statement row = database.prepare("SELECT text FROM texts WHERE number = ?");
    if (!row.with(number).step()) throw InputError("the file has no game {}", number);
    return std::string(row.text(0));
}

}  // namespace lasker::explorer
