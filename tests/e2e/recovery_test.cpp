#include "client/connection/session.h"
#include "tests/e2e/peers.h"
#include "tests/e2e/programs.h"

namespace sambre::e2e {
namespace {

using testing::AllOf;
using testing::HasSubstr;

TEST(Recovery, TwoBotsFinishAGameThoughTheServerIsKilledAndItsDiceVerify) {
    Server server;
    const Links links = server.new_game();
    connection::Session moderator(connection::parse_link(links.moderator), {});
    const Program french("sambre", {"bot", links.french, "--level", "random"});
    const Program coalition("sambre", {"bot", links.coalition, "--level", "random"});
    ASSERT_TRUE(eventually([&] {
        moderator.wait(std::chrono::seconds(1));
        return moderator.view().status().turn().index() > 0;
    }));

    server.kill();
    const auto log_before = moderator.state().log();
    ASSERT_TRUE(french.running() && coalition.running());
    server.start();

    const Ending french_ending = french.finish();
    const Ending coalition_ending = coalition.finish();
    const connection::Session after(connection::parse_link(links.moderator), {});
    ASSERT_EQ(after.view().status().phase(), pb::PHASE_OVER);
    for (const Ending& ending : {french_ending, coalition_ending}) {
        EXPECT_THAT(ending, prints(after.view().status().result() + "\n"));
        EXPECT_THAT(ending.err, HasSubstr("Connected again"));
    }
    ASSERT_GT(after.state().log_size(), log_before.size());
    for (int line = 0; line < log_before.size(); ++line) {
        EXPECT_EQ(after.state().log(line).text(), log_before[line].text());
    }
    EXPECT_THAT(sambre({"verify"}, {.environment = {{"SAMBRE_LINK", links.french}}}),
                prints(HasSubstr("Verified")));
    EXPECT_THAT(sambre({"verify", links.french, "--hash", "1815"}), fails(1, "not have the hash"));
}

TEST(Recovery, AnOrderGivenWhileCutOffIsNotPlayedInAGameThatHasMovedOn) {
    Server server;
    const Links links = server.new_game();
    connection::Session laptop(connection::parse_link(links.french), {});
    server.kill();
    server.start();
    ASSERT_THAT(order(links.french, {"command reille"}), prints(HasSubstr("Reille")));
    pb::Submit end;
    end.mutable_order()->mutable_end();
    EXPECT_THAT(laptop.submit(end).refusal().reason(), HasSubstr("has moved on"));
    EXPECT_TRUE(laptop.submit(end).accepted());
}

TEST(Recovery, AnOrderWhoseReplyIsLostIsPlayedOnce) {
    const Server server;
    const Links links = server.new_game();
    const FaultyRelay relay(server.port(), "only once");
    auto address = connection::parse_link(links.french);
    address.port = relay.port();

    EXPECT_THAT(order(address.link(address.secret), {"say only once", "command reille"}),
                prints(AllOf(HasSubstr("only once"), HasSubstr("Reille"))));
    EXPECT_TRUE(relay.has_hung_up());
    EXPECT_THAT(lines_of(order(links.coalition, {"log"}).out),
                testing::Contains(HasSubstr("only once")).Times(1));
}

}  // namespace
}  // namespace sambre::e2e
