#include "jobs/journal.hpp"

#include <sys/file.h>
#include <unistd.h>
#include <xxhash.h>

#include <bit>
#include <optional>

#include "base/error.hpp"
#include "base/text.hpp"
#include "jobs/journal_bytes.hpp"

namespace lasker {
namespace {

static_assert(std::endian::native == std::endian::little, "stored formats are little-endian");

constexpr std::string_view journal_signature = "lasker journal 1\n";

struct RecordHead {
    u32 length;
    u32 length_check;  // tells a damaged length from a record cut short
    u64 checksum;
};

u32 check_of_length(u32 length) { return u32(XXH3_64bits(&length, sizeof length)); }

std::optional<std::string> next_record(std::FILE* file, const std::filesystem::path& path) {
    const long offset = std::ftell(file);
    RecordHead head{};
    if (std::fread(&head, sizeof head, 1, file) != 1) return std::nullopt;
    if (head.length_check == check_of_length(head.length)) {
        if (offset + sizeof head + head.length > file_size(path)) return std::nullopt;
        std::string record(head.length, '\0');
        if (std::fread(record.data(), 1, head.length, file) == head.length &&
            head.checksum == XXH3_64bits(record.data(), head.length))
            return record;
    }
    throw InputError("{} is damaged at byte {}", path.string(), offset);
}

// Returns the length of the part that is whole.
long read_journal(std::FILE* file, const std::filesystem::path& path,
                  const std::function<void(const JobIdentity&)>& accept, const Journal::Reader& reader) {
    std::string signature(journal_signature.size(), '\0');
    signature.resize(std::fread(signature.data(), 1, signature.size(), file));
    if (signature != journal_signature)
        throw InputError("{} is not a checkpoint that this version of Lasker can read", path.string());
    const auto first = next_record(file, path);
    if (!first) throw InputError("{} is damaged: it ends inside its heading", path.string());

    JobIdentity identity;
    for (const std::string_view line : split(*first, '\n'))
        if (const auto equals = line.find('='); equals != std::string_view::npos)
            identity.emplace(line.substr(0, equals), line.substr(equals + 1));
    accept(identity);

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

Journal::Journal(const std::filesystem::path& path, const JobIdentity& identity, const Reader& resume) : path_(path) {
    if (path.empty()) return;
    std::error_code reported_by_the_write;
    if (!exists(path, reported_by_the_write)) {
        create_directories(path.parent_path(), reported_by_the_write);
        write_file(path, journal_heading(identity));
    }
    file_.reset(std::fopen(path.c_str(), "r+be"));
    if (!file_) throw InputError("cannot open {}: {}", path.string(), system_error_text());
    if (flock(fileno(file_.get()), LOCK_EX | LOCK_NB) != 0)
        throw InputError("{} is in use by another job", path.string());

    const auto accept = [&](const JobIdentity& stored) { require_same_job(path, stored, identity); };
    const long whole = read_journal(file_.get(), path, accept, resume);
    if (std::fseek(file_.get(), whole, SEEK_SET) != 0 || ftruncate(fileno(file_.get()), whole) != 0)
        throw JobError("cannot write {}: {}", path.string(), system_error_text());
}

void Journal::append(std::string_view record) {
    if (!file_) return;
    const std::string bytes = framed_record(record);
    const std::lock_guard lock(mutex_);
    // After one failure nothing more is written, so that a torn record can only be the last.
    if (std::ferror(file_.get())) throw JobError("cannot write {}", path_.string());
    if (std::fwrite(bytes.data(), 1, bytes.size(), file_.get()) != bytes.size() || std::fflush(file_.get()) != 0)
        throw JobError("cannot write {}: {}", path_.string(), system_error_text());
}

void Journal::read(const std::filesystem::path& path, const std::function<void(const JobIdentity&)>& accept,
                   const Reader& reader) {
    read_journal(open_for_reading(path).get(), path, accept, reader);
}

std::filesystem::path journal_path(const std::filesystem::path& work, std::string_view name) {
    return work.empty() ? work : work / fmt::format("{}.journal", name);
}

}  // namespace lasker
