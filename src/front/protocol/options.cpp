#include "front/protocol/options.hpp"

#include <algorithm>

#include "base/parallel.hpp"
#include "games/open.hpp"

namespace lasker::protocol {
namespace {

bool read_flag(std::string_view subject, std::string_view text) {
    const std::string word = lower_case(text);
    if (word != "true" && word != "false") throw InputError("{} is true or false, not {}", subject, excerpt(text));
    return word == "true";
}

// Makes the options that each stand for one field of the preferences. `field` finds it in a given Preferences.
struct PreferenceOptions {
    Session& session;

    template <class Field, class Reader>
    Option of(Option option, Field field, Reader read) const {
        option.set = [&target = session, field, read](std::string_view text) {
            Preferences changed = target.preferences();
            field(changed) = read(text);
            target.set_preferences(changed);
        };
        return option;
    }

    template <class Field>
    Option number(std::string_view uci, std::string_view hub, int least, int most, Field field,
                  std::size_t unit = 1) const {
        const std::string value = std::to_string(field(session.preferences()) / unit);
        return of({uci, hub, Option::Type::number, value, {}, least, most}, field,
                  [=](std::string_view text) { return read_number(uci, text, least, most) * unit; });
    }

    template <class Field>
    Option text(std::string_view uci, std::string_view hub, Field field) const {
        return of({uci, hub, Option::Type::text, field(session.preferences())}, field,
                  [](std::string_view value) { return std::string(value); });
    }

    template <class Field>
    Option flag(std::string_view uci, std::string_view hub, Field field) const {
        return of({uci, hub, Option::Type::flag, field(session.preferences()) ? "true" : "false"}, field,
                  [=](std::string_view text) { return read_flag(uci, text); });
    }
};

std::vector<Option> game_options(Session& session) {
    const GameSpec spec = session.spec();
    const auto set_game = [&session, spec](std::string_view text) {
        session.set_game(lower_case(text) == spec.name ? spec : read_spec(text));
    };
    const auto set_board = [&session, spec](std::string_view text) {
        session.set_game({spec.name, lower_case(text), spec.rules});
    };
    const auto set_rules = [&session, spec](std::string_view text) {
        GameSpec changed{spec.name, spec.board};
        for (const std::string_view rule : split_words(text)) changed.add_rule(rule);
        session.set_game(changed);
    };
    return {
        {.uci_name = "Game",
         .hub_name = "game",
         .type = Option::Type::choice,
         .value = spec.name,
         .set = set_game,
         .choices = game_names()},
        {"Board", "board", Option::Type::text, spec.board, set_board},
        {"Rules", "rules", Option::Type::text, spec.rules_text(), set_rules},
    };
}

}  // namespace

std::vector<Option> options_of(Session& session) {
    constexpr int most_table_megabytes = 1 << 25;
    const PreferenceOptions make{session};
    std::vector<Option> options{
        make.number("Threads", "threads", 1, most_threads, [](auto& all) -> auto& { return all.engine.threads; }),
        make.number(
            "Hash", "hash", 1, most_table_megabytes, [](auto& all) -> auto& { return all.engine.table_bytes; },
            mebibyte),
        {"Clear Hash", "", Option::Type::button, "", [&session](std::string_view) { session.forget(); }},
        make.number("MultiPV", "", 1, 256, [](auto& all) -> auto& { return all.lines; }),
        make.flag("Ponder", "ponder", [](auto& all) -> auto& { return all.ponder; }),
        make.flag("OwnBook", "book", [](auto& all) -> auto& { return all.engine.own_book; }),
        make.text("BookFile", "book-file", [](auto& all) -> auto& { return all.engine.book; }),
        make.text("TablePath", "table-path", [](auto& all) -> auto& { return all.engine.tables; }),
        make.text("SyzygyPath", "", [](auto& all) -> auto& { return all.engine.syzygy; }),
        make.number("Level", "level", 1, full_strength, [](auto& all) -> auto& { return all.level; }),
        make.number("Move Overhead", "move-overhead", 0, 10'000,
                    [](auto& all) -> auto& { return all.overhead_milliseconds; }),
        make.flag("UCI_AnalyseMode", "", [](auto& all) -> auto& { return all.analysing; }),
    };
    std::ranges::move(game_options(session), std::back_inserter(options));
    return options;
}

bool set_option(const std::vector<Option>& options, std::string_view name, std::string_view value) {
    const std::string wanted = lower_case(name);
    for (const Option& option : options) {
        if (wanted.empty() || (wanted != lower_case(option.uci_name) && wanted != option.hub_name)) continue;
        option.set(trim(value));
        return true;
    }
    return false;
}

}  // namespace lasker::protocol
