// Rule 14.9: the computer as one commander of a side.
#include "client/bot/commander.h"

#include <gmock/gmock.h>

#include "client/bot/orders.h"
#include "tests/bot/table.h"

namespace sambre::bot_test {
namespace {

using testing::Contains;
using testing::HasSubstr;
using testing::Not;

// The computer has Ney's wing, by courier. Everyone else does as little as he can.
struct NeysWing : Table {
    static constexpr auto ney = static_cast<pb::Seat>(5);

    explicit NeysWing(const char* scenario) : Table(divided(scenario)) {
        seated.emplace_back(ney, commander);
    }

    static pb::Settings divided(const char* scenario) {
        pb::Settings chosen = settings(scenario, pb::FOG_DOUBLE_BLIND);
        chosen.add_seats("ney");
        chosen.set_alliance(pb::ALLIANCE_COURIER);
        return chosen;
    }

    void order(const char* letter) {
        give(pb::SEAT_FRENCH, {letter});
        if (game.state().letters.back().on_the_road()) give(pb::SEAT_MODERATOR, {"rider 1 hasten"});
    }

    void play_until(unsigned turn) {
        while (!game.over() && game.status(ney).turn().index() < turn) {
            const pb::Seat seat = game.to_act();
            const pb::View view = game.view(seat);
            give(seat,
                 seat == ney ? commander->choose(view, ask(ney)) : bot::plain_reply(view.prompt()));
        }
    }

    std::vector<std::string> reports() const {
        std::vector<std::string> texts;
        for (const rules::Letter& letter : game.state().letters) {
            if (letter.contents->from == ney) texts.push_back(letter.contents->text);
        }
        return texts;
    }

    unsigned strength_on(pb::Place place) const {
        const pb::View view = game.view(ney);
        unsigned strength = 0;
        for (const pb::Piece& piece : view.pieces()) {
            if (piece.place() == place && piece.kind() != pb::KIND_LEADER)
                strength += piece.strength();
        }
        return strength;
    }

    std::shared_ptr<bot::Bot> commander =
        bot::make_commander("basic", game.module(), game.settings(), ney, 1);
};

TEST(Commander, ReportsWhereHisTroopsAreAndHowLongHisOrderStands) {
    NeysWing table("sambre");
    table.order("write ney +hold campaign 3223");
    table.play_until(16);
    const auto reports = table.reports();
    EXPECT_THAT(reports.at(0), Not(HasSubstr("Avesnes")));  // where he is himself, with no troops
    EXPECT_THAT(reports.at(0),
                HasSubstr("Until the night after next I follow the order of 14 June, to hold a "
                          "position at Mons (campaign 3223)."));
    EXPECT_THAT(reports.back(), HasSubstr("The order of 14 June is stale. I mean to"));
}

TEST(Commander, ReportsHisFighting) {
    NeysWing table("ligny");
    table.order("write ney +attack tactical 2911");
    table.play_until(5);
    EXPECT_THAT(table.reports(),
                Contains(testing::ContainsRegex("I have (fought|been driven back)")));
}

TEST(Commander, MarchesOffTheTacticalMapForAPlaceBeyondIt) {
    NeysWing table("ligny");
    table.order("write ney +march campaign 3223");
    table.play_until(9);
    EXPECT_GT(table.strength_on(pb::PLACE_CAMPAIGN) + table.strength_on(pb::PLACE_LEAVING),
              table.strength_on(pb::PLACE_TACTICAL));
}

TEST(Commander, SendsNoCampaignCommandToAnAllyOnTheTacticalMap) {
    NeysWing table("ligny");
    const auto napoleon = bot::make_commander("basic", table.game.module(), table.game.settings(),
                                              pb::SEAT_FRENCH, 1);
    EXPECT_THAT(table.play_on(*napoleon), testing::Each(Not(HasSubstr("command"))));
}

}  // namespace
}  // namespace sambre::bot_test
