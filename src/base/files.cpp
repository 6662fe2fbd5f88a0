#include "base/files.hpp"

#include <sys/stat.h>
#include <unistd.h>

#include <array>
#include <atomic>
#include <cerrno>
#include <system_error>

#include "base/error.hpp"
#include "base/text.hpp"

namespace lasker {

std::string system_error_text() { return std::generic_category().message(errno); }

void FileCloser::operator()(std::FILE* file) const {
    if (file != stdin && file != stdout) std::fclose(file);
}

File open_for_reading(const std::filesystem::path& path) {
    if (path == "-") return File(stdin);
    File file(std::fopen(path.c_str(), "rbe"));
    if (!file) throw InputError("cannot read {}: {}", path.string(), system_error_text());
    if (std::filesystem::is_directory(path)) throw InputError("cannot read {}: it is a directory", path.string());
    return file;
}

std::string read_file(const std::filesystem::path& path, std::size_t most_bytes) {
    const File file = open_for_reading(path);
    const auto require_within_limit = [&](std::size_t size) {
        if (size > most_bytes) throw InputError("{} is longer than {} bytes", path.string(), with_commas(most_bytes));
    };
    struct stat status{};
    fstat(fileno(file.get()), &status);  // a pipe has no size
    require_within_limit(status.st_size);
    std::string bytes;
    bytes.reserve(status.st_size);
    std::array<char, 1 << 16> block;
    while (const std::size_t length = std::fread(block.data(), 1, block.size(), file.get())) {
        require_within_limit(bytes.size() + length);
        bytes.append(block.data(), length);
    }
    if (std::ferror(file.get())) throw InputError("cannot read {}: {}", path.string(), system_error_text());
    return bytes;
}

WholeFile::WholeFile(const std::filesystem::path& path) : path_(path) {
    static std::atomic<unsigned> drafts;
    std::error_code absent;
    const auto status = std::filesystem::status(path, absent);
    if (path == "-") {
        file_.reset(stdout);
    } else if (exists(status) && !is_regular_file(status)) {
        file_.reset(std::fopen(path.c_str(), "wbe"));
    } else {
        if (exists(status)) path_ = canonical(path);  // write through a link, not over it
        draft_ = fmt::format("{}.{}-{}.part", path_.string(), getpid(), drafts++);
        file_.reset(std::fopen(draft_.c_str(), "wbe"));
        if (file_ && exists(status)) permissions(draft_, status.permissions());
    }
    if (!file_) throw InputError("cannot write {}: {}", path.string(), system_error_text());
}

WholeFile::~WholeFile() {
    if (!draft_.empty()) std::remove(draft_.c_str());
}

void WholeFile::write(std::string_view bytes) {
    if (!bytes.empty() && std::fwrite(bytes.data(), 1, bytes.size(), file_.get()) != bytes.size()) fail();
}

void WholeFile::commit() {
    if (std::fflush(file_.get()) != 0) fail();
    if (draft_.empty()) return;
    if (fsync(fileno(file_.get())) != 0 || std::rename(draft_.c_str(), path_.c_str()) != 0) fail();
    draft_.clear();
}

void WholeFile::fail() const { throw JobError("cannot write {}: {}", path_.string(), system_error_text()); }

void write_file(const std::filesystem::path& path, std::string_view bytes) {
    WholeFile file(path);
    file.write(bytes);
    file.commit();
}

}  // namespace lasker
