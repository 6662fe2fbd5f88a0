#include "service/client.hpp"

namespace lasker::test {
namespace {

using testing::HasSubstr;

const std::string club_games =
    "[GameType \"20\"][White \"Réti\"] 1. 32-28 18-23 2. 37-32 0-2\n\n"
    "[GameType \"20\"] 1. 32-21 *\n\n"
    "[GameType \"20\"] 1. 32-28 19-23 1-1\n";

TEST(ExplorerRoutes, AddLookUpOpenAndRemove) {
    Client client;
    const Json added = client.ask("/api/explorer/add", {{"text", club_games}, {"name", "club.pdn"}});
    EXPECT_EQ(added["file"]["games"], 2);
    EXPECT_THAT(added["problems"][0].get<std::string>(), HasSubstr("line 3 (game 2)"));

    Json request{{"game", "international"}, {"moves", {"32-28"}}};
    EXPECT_EQ(client.ask("/api/explorer", request)["score"], 0.75);
    request["white"] = "RETI";
    const Json found = client.ask("/api/explorer", request);
    EXPECT_EQ(found["moves"], Json::parse(R"([{"move":"18-23","games":1,"wins":1,"draws":0,"losses":0,"score":1}])"));
    EXPECT_FALSE(found["files"][0].contains("path"));

    request["file"] = found["latest"][0]["file_id"];
    request["number"] = found["latest"][0]["number"];
    const Json opened = client.ask("/api/explorer/game", request);
    EXPECT_EQ(opened["ply"], 1);
    EXPECT_EQ(opened["record"]["tree"].size(), 3);

    for (const char* route : {"/api/explorer/add", "/api/explorer/remove"})
        EXPECT_EQ(client.send(route, request, /*local*/ false).status, service::status::forbidden);
    client.ask("/api/explorer/remove", request);
    EXPECT_EQ(client.ask("/api/explorer", request)["files"].size(), 0);
}

TEST(PuzzleRoutes, GoThroughAFileAndPassOverItsBadGames) {
    Client client;
    const std::vector<Json> lines = client.lines("/api/puzzles/file", {{"text", club_games}});
    ASSERT_EQ(lines.size(), 3);
    const Json& shot = lines[0]["puzzles"].back();
    EXPECT_EQ(shot["kind"], "combination");
    EXPECT_EQ(shot["solution"][0], Json::array({"23-29"}));
    EXPECT_EQ(lines[1]["number"], 3);
    EXPECT_EQ(lines[2]["bad_games"], 1);
    EXPECT_EQ(
        client.ask("/api/puzzles/game", {{"game", "international"}, {"moves", {"32-28", "18-23", "37-32"}}})["puzzles"],
        lines[0]["puzzles"]);
}

TEST(PuzzleRoutes, ListASetForEachGameThatIsSaidToHaveOneSlow) {
    Client client;
    const Json games = client.ask("/api/games")["games"];
    for (const Json& game : games) {
        const Json puzzles = client.ask("/api/puzzles/list", {{"game", game["name"]}})["puzzles"];
        EXPECT_EQ(puzzles.size() >= 200, game["has_puzzles"]) << game["name"];
        for (const Json& puzzle : puzzles) EXPECT_EQ(puzzle["kind"], game["name"] == "laska" ? "win" : "combination");
    }
}

}  // namespace
}  // namespace lasker::test
