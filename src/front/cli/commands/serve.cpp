#include <fmt/core.h>

#include <cstdio>

#include "base/os/thread_limits.hpp"
#include "base/text.hpp"
#include "front/cli/command.hpp"
#include "front/cli/explorer_option.hpp"
#include "front/cli/json_output.hpp"
#include "front/cli/remote_option.hpp"
#include "front/http/server.hpp"
#include "json/json.hpp"

namespace lasker::cli {
namespace {

// The address of the page with a game on its analysis board.
std::string link_to(const GameState& state) {
    // Games, positions and moves hold no other character that means something in a link.
    const auto escaped = [](std::string_view text) {
        std::string link;
        for (const char letter : text)
            link += std::string_view(" +#=|").find(letter) == std::string_view::npos
                        ? std::string(1, letter)
                        : fmt::format("%{:02X}", int(letter));
        return link;
    };
    std::string link = "#/analyse?game=" + escaped(state.info().spec.text());
    if (!state.began_at_start()) link += "&position=" + escaped(state.first_position(Style::written));
    if (!state.played().empty()) link += "&moves=" + escaped(join(state.write_played()));
    return link;
}

class Serve final : public Command {
    static constexpr int usual_port = 1868;
    static constexpr int ports_tried = 10;

    CommandText text() const override {
        return {"serve", "Play, analyse and learn in a browser", "lasker serve --port 8000"};
    }

    Parameters parameters() override {
        return {
            {"--port", &port_, "Default: 1868, or the next that is free; 0 for any", {{0, 65535}}},
            {"--host", &host_, "The address to listen on; 0.0.0.0 lets other machines in. Default: 127.0.0.1"},
            {"--allow-origin", &origins_,
             "A site, such as https://example.org, whose pages may read /standard; repeatable"},
            {"--engine", &judge_, "The UCI engine that gives opinions on studies, or none. Default: Stockfish"},
            remote_parameter(&remote_url_),
            index_.parameter(),
        };
    }

    int run(const CommonOptions& common) override {
        const bool names_game = !(common.game + common.board + common.position + common.moves).empty();
        const std::string link = names_game || !common.rules.empty() ? link_to(*common.open()) : "";
        // httplib would take an empty host for every address.
        if (trim(host_).empty()) throw InputError("--host needs an address");

        os::share_heaps_among_threads();
        http::Server server(
            host_, {common.engine(), common.job().memory, judge_, open_remote(remote_url_), index_.directory()});
        for (const std::string& origin : origins_) server.allow_origin(origin);
        bind(server);
        if (common.json)
            print_json({{"address", server.address() + link}, {"port", server.port()}});
        else
            fmt::print("{}{}\n", server.address(), link);
        std::fflush(stdout);
        if (common.progress_sink()) fmt::print(stderr, "Open that address in a browser. Ctrl-C stops the server.\n");
        server.serve();
        return 0;
    }

    void bind(http::Server& server) const {
        const int first = port_.value_or(usual_port);
        for (int port = first; port < first + (port_ ? 1 : ports_tried); ++port)
            if (server.bind(port)) return;
        throw InputError(
            "cannot listen on {} port {}: the port is taken or reserved, or the address is not this "
            "machine's; see --port and --host",
            excerpt(host_), first);
    }

    std::optional<int> port_;
    std::string host_ = "127.0.0.1";
    std::vector<std::string> origins_;
    std::string judge_;
    std::string remote_url_;
    ExplorerOption index_;
};

const Registration<Serve> serve_registration;

}  // namespace
}  // namespace lasker::cli
