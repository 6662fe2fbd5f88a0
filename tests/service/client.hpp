#pragma once

#include <gmock/gmock.h>

#include "json/json.hpp"
#include "service/service.hpp"
#include "support/scratch.hpp"

namespace lasker::test {

// Uses a service of its own as a front end would, with tables in a directory that goes with the test.
class Client {
public:
    explicit Client(std::size_t memory = 512 * mebibyte)
        : service_({.engine = {.table_bytes = mebibyte, .tables = scratch_.path()},
                    .memory = memory,
                    .explorer = scratch_.path("explorer")}) {}

    service::Reply send(std::string path, const Json& body = Json::object(), bool local = true) {
        return service_.answer({.path = std::move(path), .body = body.dump(), .local = local});
    }

    // The lines of an answer that must succeed.
    std::vector<Json> lines(const std::string& path, const Json& body = Json::object()) {
        const service::Reply reply = send(path, body);
        EXPECT_EQ(reply.status, service::status::ok) << reply.json;
        if (!reply.stream) return {Json::parse(reply.json)};
        std::vector<Json> all;
        reply.stream({}, [&](const std::string& line) { all.push_back(Json::parse(line)); });
        return all;
    }
    Json ask(const std::string& path, const Json& body = Json::object()) { return lines(path, body).back(); }

    service::Service& service() { return service_; }

private:
    Scratch scratch_;
    service::Service service_;
};

}  // namespace lasker::test
