#include "jobs/journal.hpp"

#include <xxhash.h>

#include <bit>
#include <optional>

#include "base/error.hpp"
#include "base/input_guard.hpp"
#include "base/os/file_system.hpp"
#include "base/stopwatch.hpp"
#include "base/text.hpp"
#include "jobs/earlier_identity.hpp"
#include "jobs/journal_bytes.hpp"
#include "jobs/record_file.hpp"

namespace lasker {
namespace {

static_assert(std::endian::native == std::endian::little, "stored formats are little-endian");

constexpr std::string_view journal_signature = "lasker journal 1\n";
constexpr double seconds_between_syncs = 5;

struct RecordHead {
    u32 length;
    u32 length_check;  // tells a damaged length from a record cut short
    u64 checksum;
};

u32 check_of_length(u32 length) { return u32(XXH3_64bits(&length, sizeof length)); }

bool only_zeros_follow(std::FILE* file) {
    int byte = 0;
    while (byte == 0) byte = std::getc(file);
    return byte == EOF && !std::ferror(file);
}

// Nothing at the end. A kill can leave the last record cut short. A power cut can leave the file its length but not
// its last blocks, which then read as zeros, from anywhere within a record. So a record that fails its check is taken
// for unfinished if its last byte and all that follow are zeros. Anything else is damage, which would be wrong to drop
// in silence.
std::optional<std::string> next_record(std::FILE* file, const std::filesystem::path& path) {
    const long offset = std::ftell(file);
    RecordHead head{};
    if (std::fread(&head, sizeof head, 1, file) == 1) {
        char last_byte = record_of(head).back();
        if (head.length_check == check_of_length(head.length)) {
            if (offset + sizeof head + head.length > os::size_of(file)) return std::nullopt;
            std::string record(head.length, '\0');
            if (std::fread(record.data(), 1, head.length, file) == head.length &&
                head.checksum == XXH3_64bits(record.data(), head.length))
                return record;
            if (!record.empty()) last_byte = record.back();
        }
        if (!std::ferror(file) && (last_byte != 0 || !only_zeros_follow(file)))
            throw InputError(
                "{} is damaged at byte {}{}", path.string(), offset,
                offset > std::ssize(journal_signature) ? "; cut it to that length to keep what comes before" : "");
    }
    if (std::ferror(file)) throw InputError("cannot read {}: {}", path.string(), system_error_text());
    return std::nullopt;
}

bool goes_on_with(std::FILE* file, std::string_view signature) {
    std::string found(signature.size(), '\0');
    found.resize(std::fread(found.data(), 1, found.size(), file));
    return found == signature;
}

JobIdentity read_identity(std::FILE* file, const std::filesystem::path& path) {
    if (!goes_on_with(file, journal_signature))
        throw InputError("{} is not a checkpoint that this version of Lasker can read", path.string());
    const auto first = next_record(file, path);
    if (!first) throw InputError("{} is damaged: it ends inside its heading", path.string());

    JobIdentity identity;
    for (const std::string_view line : split(*first, '\n'))
        if (const auto equals = line.find('='); equals != std::string_view::npos)
            identity.emplace(line.substr(0, equals), line.substr(equals + 1));
    return identity;
}

// Returns the length of the part that is whole.
long read_journal(std::FILE* file, const std::filesystem::path& path, const Journal::Acceptor& accept,
                  const Journal::Reader& reader) {
    accept(read_identity(file, path));
    long whole = std::ftell(file);
    while (const auto record = next_record(file, path)) {
        reader(*record);
        whole = std::ftell(file);
    }
    return whole;
}

void require_same_job(const std::filesystem::path& path, JobIdentity stored, JobIdentity wanted) {
    for (const auto& entry : stored) wanted.try_emplace(entry.first);
    for (const auto& [name, value] : wanted)
        if (stored[name] != value)
            throw InputError("{} is from another job: its {} is {}, not {}; choose another --work directory",
                             path.string(), printable(name), excerpt(stored[name]), excerpt(value));
}

// Of two jobs that start together only one writes the heading, so both then open the same file, and one gets its lock.
void create_journal(const std::filesystem::path& path, const JobIdentity& identity) {
    std::error_code reported_by_the_write;
    if (exists(path, reported_by_the_write)) return;
    create_directories(path.parent_path(), reported_by_the_write);
    WholeFile file(path);
    if (exists(path, reported_by_the_write)) return;
    file.write(journal_heading(identity));
    file.commit();
}

}  // namespace

std::string framed_record(std::string_view record) {
    const auto length = u32(record.size());
    const RecordHead head{length, check_of_length(length), XXH3_64bits(record.data(), length)};
    return std::string(record_of(head)).append(record);
}

std::string journal_heading(const JobIdentity& identity) {
    std::string lines;
    for (const auto& [name, value] : identity) lines += fmt::format("{}={}\n", name, value);
    return std::string(journal_signature) + framed_record(lines);
}

class Journal::OpenFile {
public:
    OpenFile(const std::filesystem::path& path, const JobIdentity& identity, const Reader& resume)
        : path_(path), file_(std::fopen(path.c_str(), "r+be")) {
        if (!file_) throw InputError("cannot open {}: {}", path.string(), system_error_text());
        if (!os::try_to_lock(file_.get())) throw InputError("{} is in use by another job", path.string());
        const auto accept = [&](const JobIdentity& stored) { require_same_job(path, stored, identity); };
        const long whole = read_journal(file_.get(), path, accept, resume);
        if (std::fseek(file_.get(), whole, SEEK_SET) != 0 || !os::truncate(file_.get(), u64(whole))) fail();
    }
    OpenFile(const OpenFile&) = delete;
    OpenFile& operator=(const OpenFile&) = delete;
    ~OpenFile() { os::sync(file_.get()); }

    void append(std::string_view bytes) {
        std::unique_lock lock(mutex_);
        // After one failure nothing more is written, so that a torn record can only be the last.
        if (std::ferror(file_.get())) throw JobError("cannot write {}", path_.string());
        if (std::fwrite(bytes.data(), 1, bytes.size(), file_.get()) != bytes.size() || std::fflush(file_.get()) != 0)
            fail();
        if (since_sync_.seconds() < seconds_between_syncs) return;
        since_sync_ = {};
        lock.unlock();  // the other threads need not wait for the disk
        if (!os::sync(file_.get())) fail();
    }

private:
    [[noreturn]] void fail() const { throw JobError("cannot write {}: {}", path_.string(), system_error_text()); }

    std::filesystem::path path_;
    File file_;
    std::mutex mutex_;
    Stopwatch since_sync_;
};

Journal::Journal(const std::filesystem::path& path, const JobIdentity& identity, const Reader& resume) {
    if (path.empty()) return;
    create_journal(path, identity);
    file_ = std::make_unique<OpenFile>(path, identity, resume);
}

Journal::~Journal() = default;

void Journal::append(std::string_view record) {
    if (file_) file_->append(framed_record(record));
}

void Journal::read(const std::filesystem::path& path, const Acceptor& accept, const Reader& reader) {
    read_journal(open_for_reading(path).get(), path, accept, reader);
}

// A job's own journal may be its output too, so the guard on inputs is not asked.
JobIdentity stored_identity(const std::filesystem::path& journal) {
    std::error_code absent;
    const File file(is_regular_file(journal, absent) ? std::fopen(journal.c_str(), "rbe") : nullptr);
    try {
        return file ? read_identity(file.get(), journal) : JobIdentity{};
    } catch (const InputError&) {
        return {};
    }
}

JobIdentity RecordFile::read_journal_heading() { return read_identity(file_.get(), path_); }

bool RecordFile::read_signature(std::string_view signature) { return goes_on_with(file_.get(), signature); }

u64 RecordFile::place() const { return u64(std::ftell(file_.get())); }

void RecordFile::go_to(u64 place) {
    if (std::fseek(file_.get(), long(place), SEEK_SET) != 0)
        throw InputError("cannot read {}: {}", path_.string(), system_error_text());
}

std::optional<std::string> RecordFile::next() { return next_record(file_.get(), path_); }

std::optional<char> RecordFile::skim() {
    const u64 start = place();
    RecordHead head{};
    if (std::fread(&head, sizeof head, 1, file_.get()) != 1 || head.length_check != check_of_length(head.length)) {
        go_to(start);
        // Reading it in full tells damage from an unfinished end, or finds that it has just been finished.
        const auto record = next();
        return record ? std::optional(record->c_str()[0]) : std::nullopt;
    }
    const u64 end = start + sizeof head + head.length;
    if (end > os::size_of(file_.get())) return std::nullopt;
    const char first = head.length > 0 ? char(std::getc(file_.get())) : '\0';
    go_to(end);
    return first;
}

std::filesystem::path journal_path(const std::filesystem::path& work, std::string_view name) {
    if (work.empty()) return work;
    std::filesystem::path path = work / fmt::format("{}.journal", name);
    require_not_an_output(path);
    return path;
}

}  // namespace lasker
