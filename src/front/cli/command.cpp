#include "front/cli/command.hpp"

#include <fmt/core.h>

#include <CLI/CLI.hpp>
#include <algorithm>
#include <charconv>

#include "base/input_guard.hpp"
#include "base/text.hpp"
#include "front/cli/ranks.hpp"
#include "front/cli/standard_output.hpp"

namespace lasker::cli {
namespace {

constexpr int job_failed = 1;
constexpr int bad_input = 2;

// CLI11's own conversions take 010 for eight, -1 for a huge unsigned number, and nan for a time.
template <class Number>
CLI::Option* add_number(CLI::App& app, const Parameter& parameter, std::function<void(Number)> store) {
    const auto convert = [parameter, store = std::move(store)](const std::string& text) {
        const auto number = parse_number<Number>(trim(text));
        const auto [least, most] = parameter.range.value_or(std::pair{-1e300, 1e300});
        if (number && double(*number) >= least && double(*number) <= most) return store(*number);
        throw InputError("{} takes a {}number{}, not {}", parameter.names, std::is_integral_v<Number> ? "whole " : "",
                         parameter.range ? fmt::format(" from {} to {}", least, most) : "", excerpt(text));
    };
    return app.add_option_function<std::string>(parameter.names, convert, parameter.help)
        ->type_name(std::is_integral_v<Number> ? "N" : "NUMBER");
}

struct ParameterAdder {
    CLI::App& app;
    const Parameter& parameter;

    CLI::Option* operator()(bool* flag) const { return app.add_flag(parameter.names, *flag, parameter.help); }
    CLI::Option* operator()(std::string* text) const {
        const auto store = [text, names = parameter.names,
                            may_be_empty = parameter.may_be_empty](const std::string& value) {
            if (trim(value).empty() && !may_be_empty) throw InputError("{} is empty", names);
            *text = value;
        };
        return app.add_option_function<std::string>(parameter.names, store, parameter.help);
    }
    CLI::Option* operator()(std::vector<std::string>* texts) const {
        return app.add_option(parameter.names, parameter.help)
            ->each([texts](const std::string& text) { texts->push_back(text); })
            ->type_name("TEXT")
            ->take_all()
            ->allow_extra_args(!parameter.names.starts_with('-'));
    }
    CLI::Option* operator()(ByteSize* size) const {
        const std::map<std::string, double> units{{"k", 0x1p-10}, {"kb", 0x1p-10}, {"m", 1},       {"mb", 1},
                                                  {"mib", 1},     {"g", 0x1p10},   {"gb", 0x1p10}, {"gib", 0x1p10},
                                                  {"t", 0x1p20},  {"tb", 0x1p20},  {"tib", 0x1p20}};
        const auto store = [size, names = parameter.names](const double& megabytes) {
            if (!(megabytes >= 1 && megabytes <= 0x1p30)) throw InputError("{} takes a size from 1M to 1024T", names);
            size->bytes = std::size_t(megabytes * mebibyte);
        };
        return app.add_option_function<double>(parameter.names, store, parameter.help)
            ->transform(CLI::AsNumberWithUnit(units).description(""))
            ->type_name("SIZE");
    }
    template <class Number>
    CLI::Option* operator()(Number* number) const {
        return add_number<Number>(app, parameter, [number](Number value) { *number = value; });
    }
    template <class Number>
    CLI::Option* operator()(std::optional<Number>* number) const {
        return add_number<Number>(app, parameter, [number](Number value) { *number = value; });
    }
};

void add_parameters(CLI::App& app, const Parameters& parameters, const std::string& heading) {
    for (const Parameter& parameter : parameters)
        std::visit(ParameterAdder{app, parameter}, parameter.target)->required(parameter.required)->group(heading);
}

void describe(CLI::App& app, Command& command, CommonOptions& common) {
    app.description(command.text().summary);
    app.footer("Example:\n  " + command.text().example);
    add_parameters(app, command.parameters(), "Options");
    add_parameters(app, common.parameters(), "Common options");
}

// "book build" becomes `build` within `book`.
CLI::App& add_subcommand(CLI::App& root, const CommandText& text) {
    CLI::App* app = &root;
    for (const std::string_view word : split_words(text.name)) {
        if (app != &root)
            app->require_subcommand(1)->description(
                fmt::format("{}{} {}", app->get_description().empty() ? "Commands: " : app->get_description() + ", ",
                            app->get_name(), word));
        const auto same = app->get_subcommands([&](CLI::App* other) { return other->get_name() == word; });
        app = same.empty() ? app->add_subcommand(std::string(word))->footer("Example:\n  " + text.example) : same[0];
    }
    if (!text.alias.empty()) app->alias(text.alias);
    return *app;
}

std::vector<InputGuard::Output> outputs_of(Command& command) {
    std::vector<InputGuard::Output> outputs;
    for (const Parameter& parameter : command.parameters()) {
        const std::string option = parameter.names.substr(0, parameter.names.find(','));
        if (option != "--out" && option != "--proof" && option != "--diagram") continue;
        if (const auto* const path = std::get_if<std::string*>(&parameter.target)) outputs.push_back({option, **path});
        if (const auto* const paths = std::get_if<std::vector<std::string>*>(&parameter.target))
            for (const std::string& path : **paths) outputs.push_back({option, path});
    }
    return outputs;
}

[[noreturn]] void refuse_shard(const Command& command) {
    std::vector<std::string> names;
    for (const CommandFactory make : command_factories())
        if (const auto other = make(); other->takes_shard()) names.push_back(other->text().name);
    std::ranges::sort(names);
    throw InputError("{} takes no --shard; these do: {}", command.text().name, join(names, ", "));
}

int run_command(Command& command, const CommonOptions& common) {
    if (!common.shard.empty() && !command.takes_shard()) refuse_shard(command);
    const InputGuard guard(outputs_of(command), command.rewritten_in_place(common));
    // These two are opened only when they are first needed, which may be late or never.
    require_not_an_output(common.network);
    require_not_an_output(common.book);
    return command.run(common);
}

int parse_and_run(CLI::App& app, int argc, char** argv, const std::function<int()>& run) {
    try {
        int status = 0;
        try {
            app.parse(argc, argv);
            status = run();
        } catch (const CLI::ParseError& error) {
            status = app.exit(error) == 0 ? 0 : bad_input;
        }
        require_output_written();
        return status;
    } catch (const std::bad_alloc&) {
        fmt::print(stderr, "{}: out of memory\n", app.get_name());
        return job_failed;
    } catch (const std::exception& error) {
        std::fflush(stdout);
        fmt::print(stderr, "{}: {}\n", app.get_name(), error.what());
        return dynamic_cast<const InputError*>(&error) ? bad_input : job_failed;
    }
}

}  // namespace

std::vector<CommandFactory>& command_factories() {
    static std::vector<CommandFactory> factories;
    return factories;
}

int run_commands(int argc, char** argv) {
    CLI::App app("Lasker: an engine and exact-analysis workbench for Laska, draughts and chess", "lasker");
    app.set_version_flag("--version", "Lasker " LASKER_VERSION);
    app.footer("Example:\n  lasker analyse --time 5");
    app.require_subcommand(0, 1);
    CommonOptions common;
    add_parameters(app, common.parameters(), "Common options");

    std::vector<std::pair<std::unique_ptr<Command>, CLI::App*>> commands;
    for (const CommandFactory make : command_factories()) commands.emplace_back(make(), nullptr);
    std::ranges::sort(commands, {}, [](const auto& entry) { return entry.first->text().name; });
    for (auto& [command, subcommand] : commands) {
        subcommand = &add_subcommand(app, command->text());
        describe(*subcommand, *command, common);
    }
    return parse_and_run(app, argc, argv, [&] {
        for (const auto& [command, subcommand] : commands)
            if (subcommand->parsed()) {
                if (command->divides_among_ranks())
                    join_other_ranks(argv);
                else if (has_other_ranks() && common.shard.empty())
                    fmt::print(stderr,
                               "lasker: MPI divides only `table build`, `census` and `solve --campaign`; each rank "
                               "does all of this job\n");
                return run_command(*command, common);
            }
        fmt::print(stderr, "{}", app.help());
        return bad_input;
    });
}

int run_as_program(Command& command, int argc, char** argv) {
    CLI::App app("", command.text().name);
    app.set_version_flag("--version", "Lasker " LASKER_VERSION);
    CommonOptions common;
    describe(app, command, common);
    return parse_and_run(app, argc, argv, [&] { return run_command(command, common); });
}

}  // namespace lasker::cli
