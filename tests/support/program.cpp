#include "support/program.hpp"

#include <sys/wait.h>

#include <cstdlib>
#include <nlohmann/json.hpp>

#include "base/error.hpp"
#include "support/scratch.hpp"

namespace lasker::test {

std::string shell_quote(std::string_view word) {
    std::string quoted = "'";
    for (const char letter : word) quoted += letter == '\'' ? std::string("'\\''") : std::string(1, letter);
    return quoted + "'";
}

std::string program_path(std::string_view name) { return fmt::format("{}/{}", LASKER_BUILD_DIR, name); }

Finished run_shell(const std::string& command, std::string_view input) {
    const Scratch scratch;
    // The user's own tables and records must not change a test's result.
    const std::string line = fmt::format(
        "(export XDG_DATA_HOME={}; {}\n) <{} >{} 2>{}", shell_quote(scratch.path("data")), command,
        shell_quote(scratch.write("in", input)), shell_quote(scratch.path("out")), shell_quote(scratch.path("err")));
    const int status = std::system(line.c_str());
    return {WIFEXITED(status) ? WEXITSTATUS(status) : -1, scratch.read("out"), scratch.read("err")};
}

Finished run_lasker(const std::vector<std::string>& arguments, std::string_view input) {
    std::string command = shell_quote(program_path());
    for (const std::string& argument : arguments) command += " " + shell_quote(argument);
    return run_shell(command, input);
}

nlohmann::json lasker_json(std::vector<std::string> arguments, std::string_view input) {
    arguments.emplace_back("--json");
    const Finished finished = run_lasker(arguments, input);
    if (finished.status != 0) throw JobError("status {}: {}", finished.status, finished.err);
    return nlohmann::json::parse(finished.out);
}

}  // namespace lasker::test
