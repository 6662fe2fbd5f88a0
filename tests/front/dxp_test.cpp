#include <fmt/core.h>
#include <gmock/gmock.h>

#include <nlohmann/json.hpp>

#include "conversation.hpp"
#include "match/dxp_link.hpp"

namespace lasker::test {
namespace {

using testing::HasSubstr;
using testing::MatchesRegex;

// The test's own end of a DamExchange connection. Lasker is given the port, and connects to it.
class DxpPeer {
public:
    explicit DxpPeer(const std::string& arguments_before_port)
        : lasker(lasker_command(arguments_before_port + std::to_string(listener_.address().port) + " 2>/dev/null")),
          channel_(match::dxp::await_call(listener_, allowance_)) {}

    void tell(std::string_view message) { channel_.send(message, allowance_); }
    // Passes over chat.
    std::string hear() {
        while (true)
            if (const auto message = channel_.receive(allowance_); !message.starts_with('C'))
                return std::string(message);
    }
    std::string ask(std::string_view message) {
        tell(message);
        return hear();
    }

private:
    match::Allowance allowance_{patient_seconds};
    os::Listener listener_{{match::dxp::usual_host, 0}};

public:
    Conversation lasker;

private:
    match::Channel channel_;
};

const std::string peer_name = "Peer" + std::string(28, ' ');
const std::string quick_follower = "engine dxp --memory 1 --movetime 1 --connect --port ";

TEST(DxpFollower, PlaysTakesBackAndEnds) {
    DxpPeer peer(quick_follower);
    EXPECT_THAT(peer.ask("R01" + peer_name + "Z001075A"), MatchesRegex("ALasker .{25}0"));
    peer.tell("CGood luck");
    EXPECT_THAT(peer.ask("M0000322800"), MatchesRegex("M[0-9]{4}(1[6-9]|20)2[1-5]00"));
    EXPECT_EQ(peer.ask("B002Z"), "K2");
    EXPECT_EQ(peer.ask("B001W"), "K0");
    EXPECT_THAT(peer.ask("M0000322700"), MatchesRegex("M[0-9]{10}"));
    EXPECT_EQ(peer.ask("E11"), "E01");
    EXPECT_EQ(peer.lasker.ask("", "Black").back(), "Black against Peer: win after 2 plies");
}

TEST(DxpFollower, PlaysFromAPositionAndResignsWithoutAMove) {
    DxpPeer peer(quick_follower);
    std::string position = "W" + std::string(50, 'e');
    position[28] = 'w';
    position[23] = 'z';
    EXPECT_THAT(peer.ask("R01" + peer_name + "Z001000B" + position), MatchesRegex("A.{32}0"));
    EXPECT_EQ(peer.ask("M000028190123"), "E10");
    peer.tell("E00");
    position[0] = 'Z';
    EXPECT_THAT(peer.ask("R01" + peer_name + "Z001000B" + position), MatchesRegex("A.{32}0"));
    EXPECT_THAT(peer.hear(), MatchesRegex("M[0-9]{4}23320128"));
}

// This is what pydraughts asks for by default. The only move is played at once.
TEST(DxpFollower, AcceptsAGameOfNoMinutes) {
    DxpPeer peer("engine dxp --memory 1 --connect --port ");
    std::string position = "W" + std::string(50, 'e');
    position[28] = 'w';
    position[23] = position[1] = 'z';
    EXPECT_THAT(peer.ask("R01" + peer_name + "W000000B" + position), MatchesRegex("A.{32}0"));
    EXPECT_THAT(peer.hear(), MatchesRegex("M[0-9]{4}28190123"));
}

TEST(DxpFollower, RefusesWhatItCannotPlay) {
    DxpPeer peer(quick_follower);
    EXPECT_THAT(peer.ask("R02" + peer_name + "Z001075A"), MatchesRegex("A.{32}1"));
    for (const std::string& rest :
         {std::string("Z001"), "Z001075BW" + std::string(50, '?'), "Z001075BW" + std::string(50, 'e')})
        EXPECT_THAT(peer.ask(fmt::format("R01{}{}", peer_name, rest)), MatchesRegex("A.{32}2"));
    peer.tell("M0000322800");
    EXPECT_THAT(peer.ask("R01" + peer_name + "Z001075A"), MatchesRegex("A.{32}0"));
    EXPECT_EQ(peer.ask("M0000010200"), "E00");
}

TEST(DxpInitiator, ScoresResignationsClaimsAndIllegalMoves) {
    DxpPeer peer("engine dxp --memory 1 --movetime 1 --initiate 4 --clock 75/600 --json --connect --port ");
    for (const char* ending : {"E10", "E20", "E30", "M0000010200"}) {
        const std::string request = peer.hear();
        EXPECT_THAT(request, MatchesRegex("R01Lasker .{25}[WZ]010075A"));
        peer.tell("A" + peer_name + "0");
        if (request[35] == 'Z') {
            EXPECT_THAT(peer.hear(), MatchesRegex("M[0-9]{4}3[1-5][23][0-9]00"));
        }
        peer.tell(ending);
        if (ending[0] == 'E') {
            EXPECT_EQ(peer.hear(), "E00");
        }
    }
    const auto result = nlohmann::json::parse(peer.lasker.ask("", "{").back());
    EXPECT_EQ(result["wins"], 2);
    EXPECT_EQ(result["draws"], 1);
    EXPECT_EQ(result["losses"], 1);
    EXPECT_EQ(result["claims"], 3);
    EXPECT_EQ(result["engines"][1]["name"], "Peer");
    EXPECT_EQ(result["engines"][1]["faults"]["illegal_move"], 1);
}

TEST(DxpInitiator, AsksForNoFurtherGameAfterTheStopCode) {
    DxpPeer peer("engine dxp --memory 1 --movetime 1 --initiate 4 --clock 75/600 --json --connect --port ");
    const std::string request = peer.hear();
    peer.tell("A" + peer_name + "0");
    if (request[35] == 'Z') peer.hear();
    peer.tell("E11");
    EXPECT_EQ(peer.hear(), "E01");
    const auto result = nlohmann::json::parse(peer.lasker.ask("", "{").back());
    EXPECT_EQ(result["games"], 1);
    EXPECT_EQ(result["wins"], 1);
    EXPECT_EQ(result["forfeits"], 0);
}

TEST(DxpMatch, SlowStartsAProgramOrCallsOneThatListensOnLoopback) {
    Conversation listening(lasker_command("engine dxp --memory 1 --movetime 1 --port 0 2>&1"));
    const std::string notice = listening.ask("", "Listening").back();
    ASSERT_THAT(notice, HasSubstr(" 127.0.0.1:"));
    const auto result = lasker_json({"match", "--game", "international", "--games", "2", "--timeout", "200", "--margin",
                                     "200000", "--engine", "dxp:lasker " + quick_follower + "{port}", "--engine",
                                     "dxp://" + notice.substr(notice.rfind(' ') + 1)});
    EXPECT_EQ(result["games"], 2);
    EXPECT_EQ(result["forfeits"], 0);
    EXPECT_EQ(result["claims"], 0);
    EXPECT_GT(result["engines"][1]["moves"], 10);
}

TEST(DxpMatch, WhatTheProtocolCannotDoIsBadUsage) {
    for (const auto& [arguments, message] :
         {std::pair{"--engine 'dxp:true {port}' --game laska", "10x10"},
          {"--engine 'dxp:true' --game international", "{port}"},
          {"--engine 'dxp:true {port}' --game international", "exited"},
          {"--engine 'dxp:true {port}' --game international --depth 3", "nodes or depth"},
          {"--engine 'dxp:true {port}' --game international --clock 10+0.1", "whole minutes"}}) {
        const Finished finished =
            run_shell(lasker_command("match " + std::string(arguments) + " --engine 'lasker engine'"));
        EXPECT_EQ(finished.status, 2);
        EXPECT_THAT(finished.err, HasSubstr(message));
    }
}

}  // namespace
}  // namespace lasker::test
