#pragma once

#include <filesystem>
#include <map>
#include <memory>
#include <optional>
#include <string>
#include <string_view>

#include "engine/engine.hpp"
#include "service/reply.hpp"

namespace lasker {
class RemoteTables;
}

namespace lasker::service {

enum class Method { get, post };

struct Request {
    std::string path;                          // "/api/position"
    std::string body;                          // of a POST: a JSON object
    std::map<std::string, std::string> query;  // of a GET
    bool local = false;                        // it comes from this machine, and so may write tables and indexes
};

struct ServiceOptions {
    EngineOptions engine;                  // its table_bytes are the most that the main search gets
    std::size_t memory = 1024 * mebibyte;  // for everything together
    std::string judge = "none";            // the engine that gives opinions on studies, as in cook::CollectionRequest
    std::shared_ptr<RemoteTables> remote;  // asked where the tables fall short; null for none
    std::filesystem::path explorer;        // the directory of its indexes; empty for none
};

struct Resources;

// Answers the routes under /api/ and /standard, with no socket. It keeps nothing about a client: every request carries
// its whole game. It must outlive its streams.
class Service {
public:
    // Throws InputError if the Syzygy files are unusable.
    explicit Service(const ServiceOptions& options);
    ~Service();

    // Nothing if there is no such route.
    static std::optional<Method> method_of(std::string_view path);
    // The largest body that a route takes.
    static std::size_t most_bytes_of(std::string_view path);
    // A failure is a reply with its status and an error; in a stream, a last line with the error. Any thread may ask.
    Reply answer(const Request& request);

private:
    std::unique_ptr<Resources> resources_;
};

Refusal body_too_large(std::string_view path);

}  // namespace lasker::service
