#include "client/bot/orders.h"
#include "server/host/admin/game_admin.h"
#include "tests/host/support/test_host.h"

namespace sambre::test {
namespace {

using testing::HasSubstr;
using testing::Not;

class Commanders : public TestHost {
protected:
    void seat_three(const std::string& settings = "", const std::string& more = "") {
        if (links.french().empty())
            links = create("settings { seats: ['wellington', 'blucher'] " + settings + "} " + more);
        french = join(links.french());
        wellington = join(links.leaders().at("wellington"));
        blucher = join(links.leaders().at("blucher"));
        moderator = join(links.moderator());
    }
    void leave_and_stop() {
        for (Player* player : {&french, &wellington, &blucher, &moderator}) player->wire = nullptr;
        stop();
    }
    void end_french_half() {
        while (french.caught_up().to_act()) ASSERT_TRUE(french.order("end").accepted());
    }
    pb::Reply rule(const std::string& ruling) {
        return moderator.submit("ruling {" + ruling + "}");
    }
    static bool commands(Player& player, const std::string& piece) {
        return std::ranges::count(player.caught_up().view().command().pieces(), piece) == 1;
    }

    pb::GameCreated::Secrets links;
    Player french{nullptr}, wellington{nullptr}, blucher{nullptr}, moderator{nullptr};
};

TEST_F(Commanders, ASideWithNothingLeftHasOnlyItsLeadersLinks) {
    seat_three();
    EXPECT_EQ(links.coalition(), "");
    EXPECT_EQ(blucher.state.game().seats(4).name(), "Blücher");
    EXPECT_NE(create("settings { seats: 'blucher' }").coalition(), "");
    EXPECT_THAT(try_create("settings { seats: 'murat' }").error().text(), HasSubstr("no leader"));
    EXPECT_THAT(try_create("bots { key: 'ney' value: 'basic' }").error().text(),
                HasSubstr("not the first leader"));
}

TEST_F(Commanders, AnAllysOrderDoesNotMakeOnesOwnStale) {
    seat_three();
    end_french_half();
    const std::string seen =
        "log_seen: " + std::to_string(wellington.caught_up().state.log_length());
    ASSERT_TRUE(blucher.order("end").accepted());
    EXPECT_TRUE(wellington.submit(seen + " order { command { piece: 'wellington' } }").accepted());
}

TEST_F(Commanders, AlliesClocksRunAtOnceAndTheComputerTakesASeatThatForfeits) {
    seat_three("", "time { phase_seconds: 100 forfeit: true }");
    end_french_half();
    pass(30);
    ASSERT_TRUE(wellington.order("end").accepted());
    const pb::Table table = moderator.caught_up().table();
    EXPECT_EQ(table.chairs(1).seconds_left(), 70);
    EXPECT_EQ(table.chairs(1).deadline(), 0);
    EXPECT_EQ(table.chairs(4).deadline(), now + 70);
    pass(71);
    EXPECT_TRUE(
        eventually([&] { return moderator.caught_up().view().status().turn().index() > 0; }));
    EXPECT_THAT(french.caught_up().log(),
                HasSubstr("Blücher has run out of time, and the computer"));
    EXPECT_THROW(blucher.caught_up(), Closed);
}

TEST_F(Commanders, SharedAlliesChatUnheardByTheEnemy) {
    seat_three();
    ASSERT_TRUE(blucher.submit("say: 'Vorwärts' to_allies: true").accepted());
    ASSERT_TRUE(wellington.submit("say: 'Steady' to: 5").accepted());
    EXPECT_TRUE(wellington.caught_up().state.log().rbegin()[1].to_allies());
    EXPECT_THAT(blucher.caught_up().log(), HasSubstr("Steady"));
    EXPECT_THAT(french.caught_up().log(), Not(testing::ContainsRegex("Vorw|Steady")));
    EXPECT_THAT(french.submit("say: 'Alone' to_allies: true").refusal().reason(),
                HasSubstr("no allies"));
}

TEST_F(Commanders, ByCourierOnlyCommandersWhoAreTogetherCanSpeak) {
    seat_three("alliance: ALLIANCE_COURIER umpired: true");
    EXPECT_EQ(french.state.game().settings().fog(), pb::FOG_DOUBLE_BLIND);
    EXPECT_THAT(blucher.submit("say: 'Hello'").refusal().reason(), HasSubstr("only write"));
    EXPECT_FALSE(blucher.submit("say: 'Hello' to: SEAT_COALITION").accepted());
    moderator.order("place blucher campaign 0502");
    moderator.order("place wellington campaign 0502");
    ASSERT_TRUE(blucher.submit("say: 'Quelle affaire'").accepted());
    EXPECT_THAT(wellington.caught_up().log(), HasSubstr("Quelle affaire"));
    EXPECT_THAT(join(links.spectator()).log(), Not(HasSubstr("Quelle affaire")));
}

TEST_F(Commanders, TheModeratorSplitsAndMergesAndItAllSurvivesAMoveToAnotherServer) {
    seat_three("alliance: ALLIANCE_COURIER");
    ASSERT_TRUE(blucher.order("write wellington +picture On my way").accepted());
    const std::string secret = rule("assign { leader: 'reille' }").secret();
    {
        Player reille = join(secret);
        EXPECT_TRUE(reille.to_act() && commands(reille, "foy") && !commands(french, "foy"));
        EXPECT_THAT(reille.log(), HasSubstr("gives Reille a seat of his own"));
        ASSERT_TRUE(rule("assign { leader: 'derlon' seat: 6 }").accepted());
        ASSERT_TRUE(reille.order("end").accepted());
        EXPECT_THAT(rule("merge { seat: 5 into: 6 }").refusal().reason(), HasSubstr("same side"));
        ASSERT_TRUE(rule("merge { seat: 5 into: SEAT_COALITION }").accepted());
    }
    const std::string view = text_of(moderator.caught_up().view());
    host::GameAdmin(options.data, store::Database::Access::create).export_game(id, folder / "game");
    leave_and_stop();
    options.data = folder / "elsewhere";
    server();
    host::GameAdmin(options.data, store::Database::Access::create).import_game(folder / "game");
    seat_three();
    EXPECT_EQ(text_of(moderator.view()), view);
    Player reille = join(secret);
    EXPECT_TRUE(commands(reille, "quiot") && commands(wellington, "bulow"));
    EXPECT_EQ(reille.ask("replay {}").steps().steps().rbegin()->log_length(),
              reille.state.log_length());
    ASSERT_TRUE(french.order("end").accepted());
    EXPECT_TRUE(wellington.caught_up().to_act() && !blucher.caught_up().to_act());
}

TEST_F(Commanders, ARewindTakesLettersBackAndKeepsTheCommandsAsTheyAre) {
    seat_three();
    end_french_half();
    ASSERT_TRUE(blucher.order("write wellington Too soon").accepted());
    ASSERT_TRUE(rule("assign { leader: 'reille' bot: 'basic' }").accepted());
    ASSERT_TRUE(rule("rewind { turn: 0 }").accepted());
    const std::string consent = "consent { given: true proposal: " +
                                std::to_string(moderator.caught_up().table().proposal().number()) +
                                "}";
    for (Player* player : {&french, &wellington, &blucher})
        ASSERT_TRUE(player->submit(consent).accepted());
    EXPECT_TRUE(french.caught_up().to_act() && !commands(french, "foy"));
    EXPECT_EQ(wellington.caught_up().view().letters_size(), 0);
}

TEST_F(Commanders, AComputerSubordinateObeysTheOrderThatReachesHimAndReportsBack) {
    links = create(
        "settings { scenario: 'ligny' seats: 'ney' alliance: ALLIANCE_COURIER } "
        "french_bot: 'basic' own_seat: SEAT_FRENCH");
    french = join(links.french());
    Player coalition = join(links.coalition());
    moderator = join(links.moderator());
    ASSERT_TRUE(french.order("write ney +retire tactical 1610 Fall back on Charleroi").accepted());
    const auto has_answer = [&] {
        return std::ranges::any_of(french.caught_up().view().letters(),
                                   [](const pb::Letter& letter) {
                                       return letter.text().ends_with(
                                           "fall back to a position at Charleroi (tactical 1610).");
                                   });
    };
    ASSERT_TRUE(eventually([&] {
        // No rider is left to the dice.
        const auto riders = moderator.caught_up().view().riders();
        for (const auto& rider : riders)
            moderator.order("rider " + std::to_string(rider.letter()) + " hasten");
        for (Player* player : {&french, &coalition}) {
            if (player->caught_up().to_act())
                player->order(bot::plain_reply(player->view().prompt()));
        }
        return has_answer() || french.over();
    }));
    ASSERT_TRUE(has_answer());
    const auto& formations = moderator.caught_up().view().formations();
    EXPECT_TRUE(std::ranges::any_of(formations, [](const pb::FormationOrder& formation) {
        return formation.order().leader() == "ney" && formation.order().place().hex() == 1610;
    }));
    EXPECT_TRUE(std::ranges::any_of(french.view().memories(), [](const pb::Memory& memory) {
        return memory.source() == "ney";
    }));
    // The computer concurs in a resignation.
    ASSERT_TRUE(french.order("resign").accepted());
    EXPECT_TRUE(french.over());
}

TEST_F(Commanders, AComputerSubordinateWaitsForTheOrderOfThisPhase) {
    links = create(
        "settings { scenario: 'sambre' seats: 'ney' alliance: ALLIANCE_COURIER } "
        "french_bot: 'basic' own_seat: SEAT_FRENCH");
    french = join(links.french());
    moderator = join(links.moderator());
    ASSERT_TRUE(french.order("write ney +march campaign 3223").accepted());
    EXPECT_TRUE(moderator.caught_up().view().formations().empty());
    ASSERT_TRUE(french.order("end").accepted());
    ASSERT_TRUE(eventually([&] { return !moderator.caught_up().view().formations().empty(); }));
    EXPECT_EQ(moderator.view().formations(0).order().place().hex(), 3223U);
    EXPECT_TRUE(moderator.view().queue().empty());
}

TEST_F(Commanders, AComputerHeadquartersDoesNotKeepItsSubordinateWaitingForCommands) {
    links = create(
        "settings { scenario: 'sambre' seats: ['napoleon', 'ney'] } bots { key: 'napoleon' value: "
        "'basic' }");
    Player ney = join(links.leaders().at("ney"));
    EXPECT_TRUE(eventually([&] { return ney.caught_up().view().status().awaited_size() == 1; }));
    EXPECT_TRUE(ney.to_act());
}

TEST_F(Commanders, TheCreatorHandsAnEmptySeatToTheComputer) {
    links = create("settings { seats: 'ney' } own_leader: 'ney' no_moderator: true");
    Player ney = join(links.leaders().at("ney"));
    ASSERT_TRUE(ney.submit("ruling { reseat { seat: SEAT_FRENCH bot: 'basic' } }").accepted());
    EXPECT_TRUE(eventually([&] { return ney.caught_up().view().status().awaited_size() == 1; }));
    const Player coalition = join(links.coalition());
    EXPECT_FALSE(ney.submit("ruling { reseat { seat: SEAT_COALITION bot: 'basic' } }").accepted());
}

TEST_F(Commanders, TheDebriefingShowsEachBeliefBesideTheTruth) {
    seat_three("alliance: ALLIANCE_COURIER");
    ASSERT_TRUE(blucher.order("write wellington Never read").accepted());
    const int prussians = blucher.view().pieces_size();
    EXPECT_EQ(french.ask("debrief {}").error().code(), pb::Error::CODE_NOT_ALLOWED);
    ASSERT_TRUE(french.order("resign").accepted());
    const pb::Debriefing debriefing = french.ask("debrief { turn: 0 }").debriefing();
    ASSERT_EQ(debriefing.beliefs_size(), 3);
    EXPECT_EQ(debriefing.beliefs(2).view().pieces_size(), prussians);
    EXPECT_EQ(debriefing.beliefs(1).view().letters_size(), 0);
    EXPECT_EQ(debriefing.truth().riders_size(), 1);
    EXPECT_EQ(debriefing.letters(0).fate(), pb::Letter::FATE_RIDING);
    EXPECT_EQ(wellington.caught_up().view().letters(0).text(), "Never read");
}

}  // namespace
}  // namespace sambre::test
