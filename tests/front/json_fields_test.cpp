#include <fmt/core.h>
#include <gtest/gtest.h>

#include <nlohmann/json.hpp>

#include "base/text.hpp"
#include "support/program.hpp"
#include "support/reference_data.hpp"
#include "support/scratch.hpp"

namespace lasker::test {
namespace {

// Programs rely on these. A row may gain fields, but never lose one or change its type.
TEST(JsonFields, OfEveryCommandStayAsTheyAreSlow) {
    const Scratch scratch;
    for (const auto& row : read_rows(test_path("front/samples/json-fields.tsv"))) {
        SCOPED_TRACE(row[0]);
        const Finished finished = run_shell(fmt::format(
            "cd {0} && tests={1} && PATH={2}:$PATH XDG_DATA_HOME={0} lasker {3} --json", shell_quote(scratch.path()),
            shell_quote(test_path("").string()), shell_quote(LASKER_BUILD_DIR), row[0]));
        ASSERT_EQ(finished.status, 0) << finished.err;
        const auto json = nlohmann::json::parse(finished.out);
        for (const std::string_view field : split_words(row[1])) {
            const auto pointer_and_type = split(field, ':');
            const nlohmann::json::json_pointer pointer{std::string(pointer_and_type[0])};
            ASSERT_TRUE(json.contains(pointer)) << field;
            if (pointer_and_type.size() > 1) {
                EXPECT_EQ(json[pointer].type_name(), pointer_and_type[1]) << field;
            }
        }
    }
}

}  // namespace
}  // namespace lasker::test
