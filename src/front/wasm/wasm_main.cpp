// The service in a browser's worker: one request at a time, from web/src/site/worker.ts.
#include <emscripten/threading.h>

#include <ctime>
#include <map>
#include <mutex>

#include "base/files.hpp"
#include "engine/benchmarks.hpp"
#include "front/wasm/data_file.hpp"
#include "json/search.hpp"
#include "service/routes.hpp"

// In host.js.
extern "C" {
void host_reply(int status, const char* json);
void host_line(const char* line);
void host_lacks(const char* name);
bool host_wants_stop();
}

// The explorer needs SQLite and files that last.
lasker::service::Routes lasker::service::explorer_routes() { return {}; }

namespace lasker::wasm {
namespace {

const std::filesystem::path data_folder = "/data";
constexpr const char* table_folder = "/tables";
constexpr std::size_t service_memory = 512 * mebibyte;
constexpr std::size_t search_table_bytes = 32 * mebibyte;

std::optional<service::Service> open_service;

// A worker that computes hears no message, and without shared memory nothing can set a flag in it. So it has to look
// up from its work. Every long job reads the clock many times a second, and that is when it does.
class Lookout {
public:
    Lookout() { on_duty = this; }
    Lookout(const Lookout&) = delete;
    Lookout& operator=(const Lookout&) = delete;
    ~Lookout() { on_duty = nullptr; }

    StopToken stop() const { return stop_.token(); }

    static void notice_time(double seconds) {
        // Only the worker's own thread can reach the files and the page, so the others wait for it.
        if (!on_duty) return;
        emscripten_current_thread_process_queued_calls();
        constexpr double seconds_between_looks = 0.025;
        if (seconds < on_duty->next_look_ || on_duty->stop_.requested()) return;
        on_duty->next_look_ = seconds + seconds_between_looks;
        if (host_wants_stop()) on_duty->stop_.request();
    }

private:
    static inline thread_local Lookout* on_duty = nullptr;

    StopSource stop_;
    double next_look_ = 0;
};

// `lasker bench`, which is no route of the service: a server does not offer it.
service::Reply bench(const char* body) {
    const Json request = Json::parse(body);
    const service::Fields fields(request);
    const int depth = fields.whole_number("depth", 1, most_search_depth).value_or(12);
    return {.json = json_text(search_speed_json(bench_search(*fields.game(), depth, {.table_bytes = 16 * mebibyte})))};
}

service::Reply reply_to(std::string_view path, const char* body) {
    try {
        if (path == "/bench") return bench(body);
        return open_service->answer({.path = std::string(path), .body = body, .local = true});
    } catch (const std::exception& error) {
        return {service::status::failed, service::error_json(error.what())};
    }
}

}  // namespace

std::string_view data_file(const char* name) {
    static std::mutex mutex;
    static std::map<std::string, std::string> files;
    const std::scoped_lock lock(mutex);
    if (const auto known = files.find(name); known != files.end()) return known->second;
    if (!exists(data_folder / name)) {
        host_lacks(name);
        throw JobError("{} has not been loaded yet", name);
    }
    return files.emplace(name, read_file(data_folder / name, service_memory)).first->second;
}

// Also for when the files have changed. Until the books have come, the engine plays without them.
extern "C" void lasker_open(int threads, bool has_books) {
    open_service.emplace(service::ServiceOptions{
        {.threads = threads, .table_bytes = search_table_bytes, .own_book = has_books, .tables = table_folder},
        service_memory});
}

// Calls host_reply once. If its text is empty, the lines of a stream follow.
extern "C" void lasker_answer(const char* path, const char* body) {
    const service::Reply reply = reply_to(path, body);
    host_reply(reply.status, reply.json.c_str());
    if (!reply.stream) return;
    const Lookout lookout;
    reply.stream(lookout.stop(), [](const std::string& line) { host_line(line.c_str()); });
}

// The linker puts the second in the place of clock_gettime, and calls that the first.
extern "C" int __real_clock_gettime(clockid_t clock, timespec* time);
extern "C" int __wrap_clock_gettime(clockid_t clock, timespec* time) {
    const int failure = __real_clock_gettime(clock, time);
    if (!failure && clock == CLOCK_MONOTONIC) Lookout::notice_time(double(time->tv_sec) + 1e-9 * double(time->tv_nsec));
    return failure;
}

}  // namespace lasker::wasm
