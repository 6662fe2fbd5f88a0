#include "explorer/collection.hpp"

#include <xxhash.h>

#include <algorithm>
#include <cerrno>
#include <chrono>
#include <thread>
#include <tuple>

#include "base/directories.hpp"
#include "base/input_guard.hpp"
#include "base/os/file_system.hpp"
#include "base/text.hpp"
#include "explorer/database.hpp"

namespace lasker::explorer {
namespace {

namespace fs = std::filesystem;

constexpr std::string_view index_extension = ".explorer";

// An index while it is written, under another name. A second writer of the same index waits for it, and takes over
// what a kill has left.
class IndexDraft {
public:
    IndexDraft(fs::path file, StopToken stop) : file_(std::move(file)), draft_(file_.string() + ".draft") {
        std::error_code reported_below;
        // The games may be a player's preparation.
        if (fs::create_directories(file_.parent_path(), reported_below))
            fs::permissions(file_.parent_path(), fs::perms::owner_all, reported_below);
        for (lock_ = os::open_locked_draft(draft_); !lock_; lock_ = os::open_locked_draft(draft_)) {
            if (errno != EWOULDBLOCK) throw JobError("cannot write {}: {}", draft_.string(), system_error_text());
            stop.throw_if_requested();
            std::this_thread::sleep_for(std::chrono::milliseconds(20));
        }
    }
    IndexDraft(const IndexDraft&) = delete;
    IndexDraft& operator=(const IndexDraft&) = delete;
    ~IndexDraft() {
        if (std::error_code ignored; lock_) fs::remove(draft_, ignored);
    }

    Index write(GameReader reader, const Source& source, const IndexRequest& request) {
        write_index(Database(draft_.string(), Database::Access::write, "cannot write " + file_.string()), reader,
                    source, request.job, request.on_bad_game);
        if (!os::sync(lock_.get()) || std::rename(draft_.c_str(), file_.c_str()) != 0)
            throw JobError("cannot write {}: {}", file_.string(), system_error_text());
        lock_.reset();
        os::sync_name(file_);
        return describe_index(file_);
    }

private:
    fs::path file_;
    fs::path draft_;
    File lock_;
};

// A board or rule without a game gets a dash for its name, so that it can be read back.
std::string text_of(const GameSpec& spec) {
    return fmt::format("{}{}", spec.name.empty() && spec != GameSpec{} ? "-" : "", spec.text());
}

GameSpec spec_of(std::string_view text) {
    GameSpec spec = read_spec(text);
    if (spec.name == "-") spec.name.clear();
    return spec;
}

Source read_with(Source source, const ReadOptions& options) {
    source.game = text_of(options.spec);
    source.encoding = options.encoding;
    return source;
}

// Whether reading the file again, with these options, would change nothing.
bool serves(const Index& index, const ReadOptions& options) {
    if (index.state != IndexState::current || options.encoding != index.source.encoding) return false;
    const std::string game = text_of(options.spec);
    return game == index.source.game || (index.bad_games == 0 && index.games.size() == 1 && index.games.contains(game));
}

}  // namespace

std::vector<Index> Collection::indexes() const {
    std::vector<Index> all;
    std::error_code absent;
    for (const fs::directory_entry& entry : fs::directory_iterator(directory_, absent))
        if (entry.path().extension() == index_extension) all.push_back(describe_index(entry.path()));
    std::ranges::sort(all, {}, [](const Index& index) { return std::tie(index.source.name, index.source.path); });
    return all;
}

Index Collection::index(std::string_view id) const {
    const fs::path file = directory_ / fmt::format("{}{}", id, index_extension);
    std::error_code absent;
    if (id.find_first_not_of("0123456789abcdef") != std::string_view::npos || !exists(file, absent))
        throw InputError("the explorer has no file {}", excerpt(id));
    return describe_index(file);
}

Index Collection::add_file(const fs::path& path, IndexRequest request) const {
    ReadOptions& options = request.reading;
    options.position.clear();
    if (std::error_code absent; path == "-" || !is_regular_file(path, absent)) {
        GameReader reader = GameReader::from_file(path, options);
        const auto database = std::make_shared<const Database>("", Database::Access::write, "cannot write an index");
        write_index(*database, reader, {.name = path == "-" ? "standard input" : path.string()}, request.job,
                    request.on_bad_game);
        return describe_index({}, database);
    }

    require_not_an_output(path);
    const fs::path real = canonical(path);
    const fs::path file = index_file(real.string());
    Index earlier = describe_index(file);
    // A game that fitted the file badly is not kept to, so that a slip can be undone.
    if (options.spec == GameSpec{} && earlier.bad_games <= earlier.game_count() / 10)
        options.spec = spec_of(earlier.source.game);
    if (options.encoding.empty()) options.encoding = earlier.source.encoding;
    if (serves(earlier, options)) return earlier;

    IndexDraft draft(file, request.job.stop);
    if (Index meanwhile = describe_index(file); serves(meanwhile, options)) return meanwhile;
    const Source source = read_with(source_at(real), options);
    return draft.write(GameReader::from_file(path, options), source, request);
}

Index Collection::add_text(std::string_view bytes, const std::string& name, const IndexRequest& request) const {
    return IndexDraft(index_file("text " + name), request.job.stop)
        .write(GameReader::from_text(bytes, request.reading, name), read_with({.name = name}, request.reading),
               request);
}

std::string Collection::find(const fs::path& path) const {
    std::error_code absent;
    const fs::path file = index_file(weakly_canonical(absolute(path), absent).string());
    if (exists(file, absent)) return file.stem().string();
    std::vector<Index> named = indexes();
    std::erase_if(named, [&](const Index& index) { return index.source.name != path.string(); });
    if (named.empty()) throw InputError("the explorer has no file {}", excerpt(path.string()));
    // A text that was handed over has no path to give, and is sorted first.
    if (named.size() > 1 && !named.front().source.path.empty())
        throw InputError("the explorer has {} files named {}; give the whole path", named.size(),
                         excerpt(path.string()));
    return named.front().id();
}

void Collection::remove(std::string_view id) const {
    const fs::path file = index(id).file;
    if (std::error_code error; !fs::remove(file, error) && error)
        throw JobError("cannot remove {}: {}", file.string(), error.message());
}

fs::path Collection::index_file(std::string_view path_or_name) const {
    return directory_ /
           fmt::format("{:016x}{}", XXH3_64bits(path_or_name.data(), path_or_name.size()), index_extension);
}

fs::path usual_directory() { return data_directory() / "explorer"; }

}  // namespace lasker::explorer
