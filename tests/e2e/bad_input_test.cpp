#include <fstream>

#include "client/connection/socket.h"
#include "common/pb.h"
#include "proto/wire.pb.h"
#include "tests/e2e/programs.h"

namespace sambre::e2e {
namespace {

using testing::_;
using testing::HasSubstr;

Ending serve(const Arguments& arguments) { return Program("sambre-server", arguments).finish(); }

TEST(BadInput, AnIllegalOrderIsRefusedWithItsRuleAndChangesNothing) {
    const Server server;
    const Links links = server.new_game();
    ASSERT_THAT(order(links.french, {"command reille"}), prints(_));
    const Arguments everything{"--json", "status", "forces", "armies", "log"};
    const std::string before = order(links.french, everything).out;
    EXPECT_THAT(order(links.french, {"command reille"}), fails(1, "(3.4)"));
    EXPECT_EQ(order(links.french, everything).out, before);
}

TEST(BadInput, WhatCannotBeSentExitsWithTwo) {
    Server server;
    const Links links = server.new_game();
    EXPECT_THAT(order(server.url() + "#no-such-seat", {"status"}), fails(2, "link"));
    EXPECT_THAT(order(server.url(), {"status"}), fails(2, "not a whole link"));
    EXPECT_THAT(sambre({"do", links.french}), fails(2, "COMMAND is required"));
    EXPECT_THAT(sambre({"bot", links.spectator}), fails(2, "a player's link"));
    EXPECT_THAT(sambre({"bot", links.french, "--level", "genius"}), fails(2, "genius"));
    EXPECT_THAT(sambre({"verify", links.french}), fails(2, "once the game is over"));
    EXPECT_THAT(sambre({"new", "--server", server.url(), "--scenario", "elba"}), fails(1, "elba"));
    server.kill();
    EXPECT_THAT(order(links.french, {"status"}), fails(2, "Connection refused"));
}

TEST(BadInput, AMalformedFrameGetsAnErrorAndTheServerGoesOn) {
    const Server server;
    const auto socket = connection::Socket::open(connection::parse_server(server.url()));
    socket->send("\xff\xff\xff");
    pb::ServerMessage answer;
    ASSERT_TRUE(answer.ParseFromString(socket->receive(std::chrono::minutes(1)).value()));
    EXPECT_EQ(answer.error().code(), pb::Error::CODE_MALFORMED);
    EXPECT_EQ(lines_of(answer.error().text()).size(), 1);
    EXPECT_THAT(order(server.new_game().french, {"status"}), prints(HasSubstr("14 June")));
}

TEST(BadInput, AServerThatCannotStartSaysWhyInOneLine) {
    const Server server;
    const TemporaryFolder folder;
    EXPECT_THAT(serve({"--listen", "127.0.0.1:" + server.port(), "--data", folder / "data"}),
                fails(1, "in use"));

    std::ofstream(folder / "file") << "not a folder";
    EXPECT_THAT(serve({"--listen", "127.0.0.1:0", "--data", folder / "file/data"}),
                fails(1, folder / "file/data"));

    std::filesystem::copy(SAMBRE_SOURCE_DIR "/server/modules/1815", folder / "module",
                          std::filesystem::copy_options::recursive);
    std::filesystem::remove(folder / "module/units.csv");
    EXPECT_THAT(serve({"--listen", "127.0.0.1:0", "--data", folder / "data", "--module",
                       folder / "module"}),
                fails(1, "units.csv"));
}

TEST(BadInput, ACertificateIsVerifiedForItsIssuerAndItsName) {
    const TemporaryFolder folder;
    const std::string certificate = folder / "certificate.pem";
    ASSERT_THAT(Program("openssl", {"req", "-x509", "-newkey", "ed25519", "-nodes", "-subj",
                                    "/CN=Sambre", "-addext", "subjectAltName=IP:127.0.0.1",
                                    "-keyout", folder / "key.pem", "-out", certificate})
                    .finish(),
                prints(_));
    const Server server({"--tls-certificate", certificate, "--tls-key", folder / "key.pem"});
    const Links links = server.new_game({"--ca-file", certificate});
    EXPECT_THAT(links.french, testing::StartsWith("https://127.0.0.1:"));
    EXPECT_THAT(order(links.french, {"--ca-file", certificate, "status"}), prints(_));
    EXPECT_THAT(order(links.french, {"status"}), fails(2, "not trusted"));
    EXPECT_THAT(
        sambre({"new", "--server", "wss://localhost:" + server.port(), "--ca-file", certificate}),
        fails(2, "hostname mismatch"));
}

}  // namespace
}  // namespace sambre::e2e
