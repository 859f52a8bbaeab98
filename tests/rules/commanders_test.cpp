// Rule 14. With seats for Wellington and Blücher, Wellington has the Coalition's first seat.
#include <gtest/gtest.h>

#include "server/rules/game.h"
#include "server/rules/state/division.h"
#include "tests/rules/support/example.h"

namespace sambre::test {
namespace {

constexpr Seat wellington = coalition;
constexpr Seat blucher = fifth;
constexpr Seat ney = fifth;  // where the French are divided instead
using Awaited = std::vector<Seat>;

Example two_armies(unsigned variant = all_rules) {
    return {"war", {"wellington", "blucher"}, variant};
}

bool commands(const Example& game, Seat seat, const std::string& piece) {
    const pb::View view = game.view_of(seat);
    return std::ranges::count(view.command().pieces(), piece) == 1;
}

std::string complaint_about_seats(const std::vector<std::string>& seats) {
    try {
        const Example game("sambre", seats);
    } catch (const std::invalid_argument& error) {
        return error.what();
    }
    return "";
}

TEST(Seats, ALeaderHasThoseUnderHimAndAnArmysCommanderTheRest) {
    const Example game("ligny", {"ney", "blucher", "zieten"});
    EXPECT_TRUE(commands(game, ney, "foy") && commands(game, french, "lefol"));
    EXPECT_TRUE(commands(game, sixth, "bulow") && commands(game, seventh, "zieten"));
    EXPECT_TRUE(commands(game, coalition, "wellington"));
    EXPECT_TRUE(has(game.refusal(french, "delegate reille"), Fact::NOT_YOURS));
}

TEST(Seats, ALeaderWhoStartsWithoutTroopsTakesTheWingThatAnotherScenarioGivesHim) {
    const Example game("sambre", {"ney"});
    EXPECT_TRUE(commands(game, ney, "reille") && commands(game, ney, "quiot"));
    EXPECT_EQ(game.force("ney"), "ney");
}

TEST(Seats, AMistakenListNamesItsCause) {
    EXPECT_TRUE(says(complaint_about_seats({"murat"}), "no leader \"murat\""));
    EXPECT_TRUE(says(complaint_about_seats({"ney", "Ney"}), "named twice"));
    EXPECT_TRUE(says(complaint_about_seats({"ney+hill"}), "both sides"));
    EXPECT_TRUE(says(complaint_about_seats({"reille", "derlon", "gerard", "lobau", "pajol", "hill",
                                            "orange", "zieten", "pirch", "bulow", "vandamme"}),
                     "13 players; the limit is 12"));
}

TEST(Seats, EachScenarioHasLineUpsForTwoThreeFiveAndSeven) {
    const rules::Edition& edition = *edition_1815();
    for (const pb::Scenario& scenario : edition.module.scenarios()) {
        std::vector<std::size_t> players;
        for (const rules::LineUp& line_up : rules::line_ups(edition, scenario)) {
            pb::Settings settings;
            settings.mutable_seats()->Assign(line_up.seats.begin(), line_up.seats.end());
            players.push_back(rules::seats_for(edition, scenario, settings).players().size());
            EXPECT_EQ(players.back(), line_up.players) << scenario.id();
        }
        if (scenario.id() == "sambre") {
            EXPECT_EQ(players, (std::vector<std::size_t>{2, 3, 5, 7}));
        }
    }
    EXPECT_EQ(rules::line_ups(edition, edition.module.scenarios(0)).at(2).seats,
              (std::vector<std::string>{"napoleon", "ney", "grouchy", "wellington", "blucher"}));
}

TEST(Allies, APhaseEndsWhenAllHaveEndedIt) {
    Example game = two_armies();
    game.french("end");
    EXPECT_EQ(game.awaited(), (Awaited{wellington, blucher}));
    game.give(blucher, "end");
    EXPECT_EQ(game.awaited(), Awaited{wellington});
    EXPECT_TRUE(has(game.refusal(blucher, "command bulow"), Fact::WAITING_FOR_ALLIES));
    game.give(wellington, "command hill; end");
    EXPECT_EQ(game.phase(), "14M Coalition movement");
}

TEST(Allies, EachTakesBackHisOwnOrdersWhateverTheOtherHasDone) {
    Example game = two_armies();
    game.umpire("place wellington campaign 0502; place blucher campaign 0902");
    game.french("end");
    game.give(wellington, "command wellington; move wellington 0602");
    game.give(blucher, "command blucher; move blucher 1002; initiative bulow");
    game.give(wellington, "undo; undo");
    EXPECT_EQ(game.where("wellington"), "campaign 0502");
    EXPECT_EQ(game.commands_left("anglo-allied"), 3);
    EXPECT_EQ(game.where("blucher"), "campaign 1002");
    EXPECT_TRUE(has(game.refusal(blucher, "undo"), Fact::NOTHING_TO_UNDO));
}

TEST(Allies, ASubordinateMovesOnACommandFromHisHeadquartersSeat) {
    Example game("war", {"reille"});
    game.umpire("place napoleon campaign 0502; place reille campaign 0702");
    EXPECT_TRUE(has(game.refusal(fifth, "command reille"), Fact::NOT_YOUR_HEADQUARTERS));
    EXPECT_TRUE(has(game.refusal(fifth, "move reille 0802"), Fact::NO_COMMAND));
    EXPECT_TRUE(game.refusal(fifth, "initiative reille").empty());
    game.french("command reille");
    game.give(fifth, "move reille 0802");
    EXPECT_TRUE(has(game.refusal(french, "undo"), Fact::UNDO_MEETS_ALLY));
}

TEST(Allies, ByCourierTheSenderIsNotToldWhetherHisCommandArrived) {
    const auto sent_to_napoleon = [](const char* reille_at, bool arrives) {
        Example game("war", {"reille"}, by_courier);
        game.umpire(std::string("place napoleon campaign 0102; place reille campaign ") +
                    reille_at);
        game.french("command reille");
        EXPECT_EQ(static_cast<bool>(has(game.told(fifth), Fact::DISPATCH_ARRIVED)), arrives);
        return game.received(french);
    };
    EXPECT_EQ(sent_to_napoleon("0902", true), sent_to_napoleon("1502", false));
}

TEST(Allies, InAMixedBattleTheSeniorDecidesAndEachOwnerTakesHisOwnLosses) {
    Example game = two_armies(basic_rules);
    game.umpire(
        "place reille campaign 0502; place hill campaign 0602; place blucher campaign 0602; "
        "place bulow campaign 0602");
    game.umpire(
        "place derlon campaign 0502; place vandamme campaign 0502; place napoleon campaign 0502");
    game.french("end");
    game.umpire("dice 6");
    game.french("attack 0602");
    if (game.awaited() == Awaited{french}) game.french("losses");
    ASSERT_EQ(game.awaited(), Awaited{blucher});
    const unsigned prussian_share = game.view_of(blucher).prompt().owed();
    EXPECT_TRUE(has(game.refusal(blucher, "losses clinton"), Fact::NOT_IN_BATTLE));
    const int before = game.strength("hill");
    game.give(blucher, "losses");
    ASSERT_EQ(game.awaited(), Awaited{wellington});
    const unsigned british_share = game.view_of(wellington).prompt().owed();
    EXPECT_GT(prussian_share, british_share);
    game.give(wellington, "losses");
    EXPECT_EQ(game.strength("hill"), before - static_cast<int>(british_share));
    EXPECT_EQ(game.awaited(), Awaited{blucher});
    EXPECT_EQ(game.view_of(blucher).prompt().decision(), pb::DECISION_RETREAT);
}

TEST(Allies, TheSeniorOrdersAMixedAttack) {
    Example game = two_armies(basic_rules);
    game.french("end");
    game.umpire(
        "place reille campaign 0602; place wellington campaign 0502; place bulow campaign 0702");
    game.give(wellington, "end");
    game.give(blucher, "end");
    EXPECT_EQ(game.awaited(), Awaited{wellington});
    EXPECT_EQ(game.options(), "attack wellington bulow 0602");
}

TEST(Courier, AUnitThatIsLentForAnAttackTellsNothingOfItsDistantLeader) {
    Example game = two_armies(basic_rules | by_courier);
    game.umpire(
        "place foy tactical 1510; place picton tactical 3304; place wellington tactical 3304; "
        "place jagow tactical 3302; place zieten tactical 4525");
    game.until("14M Coalition movement");
    game.umpire("place foy tactical 3303");
    game.until("14M Coalition combat");
    const pb::View view = game.view_of(wellington);
    const auto lent = std::ranges::find(view.pieces(), "jagow", &pb::Piece::id);
    ASSERT_NE(lent, view.pieces().end());
    EXPECT_EQ(lent->leader(), "");
}

TEST(Allies, AnAttackOrderedDuringAnAllysBattleIsMadeAfterIt) {
    Example game = two_armies(basic_rules);
    game.french("end");
    game.umpire(
        "place reille campaign 0302; place hill campaign 0402; place derlon campaign 1202; "
        "place bulow campaign 1302");
    game.give(wellington, "end");
    game.give(blucher, "end");
    game.give(wellington, "attack 0302");
    EXPECT_TRUE(has(game.refusal(blucher, "attack 0302"), Fact::NO_FORCE_FACES));
    game.give(blucher, "attack 1202");
    EXPECT_TRUE(has(game.told(blucher), Fact::ATTACK_DEFERRED));
    while (game.view_of(moderator).battle().location().hex() == 302) {
        const std::string options = game.options();
        game.give(game.awaited().at(0), options.substr(0, options.find(';')));
    }
    EXPECT_EQ(game.view_of(moderator).battle().location().hex(), 1202);
}

TEST(Allies, OneMovesWhileTheOtherFightsForAnEntry) {
    Example game = two_armies();
    game.umpire("place reille tactical 3101; arrive bulow 14M 3101; place hill tactical 3404");
    game.until("14M Coalition movement");
    ASSERT_TRUE(game.view_of(moderator).has_battle());
    game.give(wellington, "move clinton 3405; undo; end");
    EXPECT_TRUE(game.view_of(moderator).has_battle());
}

TEST(Allies, AFallenLeadersPlayerGoesOnWithHisSuccessor) {
    Example game = two_armies();
    game.umpire("remove blucher");
    EXPECT_TRUE(has(game.told(blucher), Fact::SUCCESSOR_TOOK_OVER, "pieces: 'gneisenau'"));
    EXPECT_EQ(game.view_of(blucher).command().leader(), "gneisenau");
    game.give(wellington, "write blucher Are you there?");
    EXPECT_TRUE(has(game.told(blucher), Fact::LETTER_DELIVERED));
}

TEST(Allies, ASideResignsWhenAllItsCommandersHave) {
    Example game = two_armies();
    game.give(blucher, "resign");
    EXPECT_EQ(game.phase(), "14 June French movement");
    EXPECT_TRUE(lacks(game.told(french), Fact::RESIGNATION_OFFERED));
    game.give(wellington, "resign");
    EXPECT_EQ(game.phase(), "French wins: resigned");
}

TEST(Courier, AnAllyIsAMarkerWhileInSightAndThenAMemory) {
    Example game = two_armies(by_courier);
    game.umpire("place wellington campaign 0502; place bulow campaign 0602");
    EXPECT_EQ(game.sees(wellington, "campaign 0602"), "prussian");
    game.french("end");
    game.umpire("dice 1");
    game.give(blucher, "initiative bulow; move bulow 1102");
    EXPECT_EQ(game.sees(wellington, "campaign 1102"), "");
    EXPECT_TRUE(has(game.told(wellington), Fact::SEEN_MARCHING, "army: 'prussian'"));
    EXPECT_TRUE(never_names(game.received(wellington), "bulow"));
}

TEST(Courier, ADistantBattleIsHeardButNotReported) {
    Example game = two_armies(by_courier | basic_rules);
    game.umpire("place reille campaign 0502; place bulow campaign 0602");
    game.french("end; attack 0602");
    EXPECT_TRUE(has(game.told(blucher), Fact::CAMPAIGN_COMBAT));
    for (const Seat seat : {wellington, spectator}) {
        EXPECT_TRUE(never_names(game.received(seat), "reille"));
        EXPECT_TRUE(omits(game.received(seat), "battle {"));
    }
}

// Each hex of that row costs 1 MP.
Example writers_apart(int hexes) {
    Example game = two_armies(by_courier);
    game.umpire("place blucher campaign 0102; place wellington campaign " +
                std::to_string(102 + 100 * hexes));
    return game;
}

std::string turn_of_delivery(Example& game, const char* until) {
    game.until(until);
    const pb::View view = game.view_of(wellington);
    return view.letters().empty() ? "not yet" : view.letters(0).ended().label();
}

TEST(Letters, ARiderCoversThreeMovementPointsInEachTacticalTurn) {
    for (const auto& [hexes, turn] : std::vector<std::pair<int, const char*>>{
             {0, "14 June"}, {3, "14M"}, {4, "14A"}, {9, "14E"}, {12, "14N"}, {13, "15M"}}) {
        Example game = writers_apart(hexes);
        game.give(blucher, "write wellington I am coming");
        EXPECT_EQ(turn_of_delivery(game, "16 June French movement"), turn) << hexes;
        EXPECT_EQ(game.view_of(blucher).letters(0).fate(), pb::Letter::FATE_UNKNOWN);
    }
}

TEST(Letters, ARiderSeeksHisReaderWhereHeNowIs) {
    Example game = writers_apart(3);
    game.give(blucher, "write wellington I am coming");
    game.french("end");
    game.give(wellington, "command wellington; move wellington 0802");
    EXPECT_EQ(turn_of_delivery(game, "15 June French movement"), "14E");
}

TEST(Letters, APictureAppearsDatedOnTheReadersMap) {
    Example game = writers_apart(9);
    game.umpire("place reille campaign 0104");
    game.give(blucher, "write wellington +picture +hold campaign 0502");
    game.until("15 June French movement");
    EXPECT_TRUE(says(game.remembers(wellington, "campaign 0102"), "14 June: prussian blucher"));
    EXPECT_EQ(game.remembers(wellington, "campaign 0104"), "14 June: french");
    EXPECT_EQ(game.view_of(wellington).letters(0).place().hex(), 502);
}

TEST(Letters, InAnEnemyZoneARiderMayBeLostOrCapturedAndTheWriterIsNotTold) {
    const auto sent_to_blucher = [](const char* dice, pb::Letter::Fate fate) {
        Example game = two_armies(by_courier | basic_rules);
        game.umpire(
            "place blucher campaign 0101; place wellington campaign 0901; "
            "place reille campaign 0602");
        game.give(blucher, "write wellington Meet me at Wavre");
        game.umpire(dice);
        game.until("15 June French movement");
        EXPECT_EQ(game.view_of(moderator).letters(0).fate(), fate) << dice;
        EXPECT_EQ(static_cast<bool>(says(game.received(french), "Meet me")),
                  fate == pb::Letter::FATE_CAPTURED);
        EXPECT_EQ(static_cast<bool>(says(game.received(wellington), "Meet me")),
                  fate == pb::Letter::FATE_DELIVERED);
        return game.received(blucher);
    };
    const std::string delivered = sent_to_blucher("dice 6 6", pb::Letter::FATE_DELIVERED);
    EXPECT_EQ(sent_to_blucher("dice 1 4", pb::Letter::FATE_LOST), delivered);
    EXPECT_EQ(sent_to_blucher("dice 1 3", pb::Letter::FATE_CAPTURED), delivered);
}

TEST(Letters, TheModeratorHoldsHastensAndForges) {
    Example game = writers_apart(3);
    game.give(blucher, "write wellington I am coming");
    EXPECT_TRUE(has(game.refusal(blucher, "rider 1 hasten"), Fact::ONLY_THE_MODERATOR));
    game.umpire("rider 1 hold");
    EXPECT_EQ(turn_of_delivery(game, "15 June French movement"), "not yet");
    EXPECT_EQ(game.view_of(moderator).riders(0).hex(), 102);
    game.umpire("rider 1 hasten; write wellington +from blucher I am not; rider 2 hasten");
    const pb::Letter forged = game.view_of(wellington).letters(1);
    EXPECT_TRUE(forged.writer() == "blucher" && !forged.forged());
    EXPECT_EQ(game.view_of(blucher).letters_size(), 1);
    EXPECT_TRUE(has(game.refusal(moderator, "rider 1 hold"), Fact::NO_SUCH_RIDER));
}

TEST(Letters, HaveLimitsAndAreOneLineOfText) {
    Example game = two_armies();
    EXPECT_TRUE(has(game.refusal(blucher, "write wellington"), Fact::EMPTY_LETTER));
    EXPECT_TRUE(has(game.refusal(blucher, "write ney Hello"), Fact::NOT_AN_ALLY));
    EXPECT_TRUE(has(game.refusal(blucher, "write bulow Hello"), Fact::NOT_AN_ALLY));
    EXPECT_TRUE(
        has(game.refusal(blucher, "write hill " + std::string(501, 'a')), Fact::LETTER_TOO_LONG));
    game.give(blucher, "write hill <b>{pieces}</b>\x1b[2J");
    EXPECT_TRUE(game.told(wellington).at(0).text.ends_with(": \"<b>{pieces}</b> [2J\""));
    for (int more = 0; more < 5; ++more) game.give(blucher, "write hill Again");
    EXPECT_TRUE(has(game.refusal(blucher, "write hill Again"), Fact::TOO_MANY_LETTERS_THIS_TURN));
    for (int letters = 0; letters < 200; ++letters) game.umpire("write hill A rumour");
    EXPECT_TRUE(has(game.refusal(moderator, "write hill A rumour"), Fact::TOO_MANY_LETTERS));
}

}  // namespace
}  // namespace sambre::test
