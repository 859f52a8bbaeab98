#include <map>
#include <sstream>

#include "tests/e2e/programs.h"

namespace sambre::e2e {
namespace {

using testing::_;
using testing::AllOf;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::Key;
using testing::Not;

class Commanders : public testing::Test {
protected:
    Ending create(const Arguments& options) {
        Arguments arguments{"new", "--server", server.url()};
        arguments.insert(arguments.end(), options.begin(), options.end());
        Ending ending = sambre(arguments);
        links.clear();
        std::istringstream printed(ending.out);
        for (std::string seat, link; printed >> seat >> link;) links[seat] = link;
        return ending;
    }

    Ending as(const std::string& seat, const Arguments& commands) {
        return order(links.at(seat), commands);
    }

    Server server;
    std::map<std::string, std::string> links;
};

TEST_F(Commanders, EachSeatHasALinkUnderItsLeadersId) {
    ASSERT_THAT(create({"--seats", "Ney,grouchy,Blücher", "--bots", "grouchy=random"}), prints(_));
    EXPECT_THAT(links, ElementsAre(Key("blucher"), Key("coalition"), Key("french"),
                                   Key("moderator"), Key("ney"), Key("spectator")));
    EXPECT_THAT(as("ney", {"status"}), prints(HasSubstr("Napoleon")));
    EXPECT_THAT(as("coalition", {"forces bulow"}), prints(HasSubstr("Blücher's command")));
    EXPECT_THAT(as("blucher", {"tell allies Meet me"}), prints(HasSubstr("tells his allies")));
    EXPECT_THAT(as("coalition", {"log"}), prints(HasSubstr("Meet me")));
    EXPECT_THAT(as("ney", {"log"}), prints(Not(HasSubstr("Meet me"))));

    EXPECT_THAT(create({"--seats", "nelson"}), fails(1, "no leader"));
    EXPECT_THAT(create({"--seats", "ney", "--bots", "ney"}), fails(2, "LEADER=LEVEL"));
    EXPECT_THAT(create({"--alliance", "loose"}), fails(2, "courier"));
}

TEST_F(Commanders, ALetterRidesUnderTheModeratorsEyeAndStaysText) {
    ASSERT_THAT(create({"--seats", "wellington,blucher", "--alliance", "courier"}), prints(_));
    const auto harmless = AllOf(HasSubstr("Come # at once"), Not(HasSubstr("\x1b")),
                                Not(HasSubstr("\u009b")), Not(HasSubstr("\u202e")));
    EXPECT_THAT(
        as("blucher", {"write wellington +hold tactical quatre-bras +picture Come # at "
                       "once\x1b[2J\u009b2J\u202e",
                       "letters"}),
        prints(AllOf(harmless, HasSubstr("Order: hold tactical 2911"), HasSubstr("; sent"))));
    EXPECT_THAT(as("blucher", {"write napoleon Yield"}), fails(1, "Napoleon"));
    EXPECT_THAT(as("blucher", {"write wellington " + std::string(501, 'x')}), fails(1, "500"));
    EXPECT_THAT(as("wellington", {"letters"}), prints(""));
    EXPECT_THAT(as("blucher", {"rider 1 hasten"}), fails(1, "moderator"));
    EXPECT_THAT(as("moderator", {"rider 1 hold", "letters"}),
                prints(HasSubstr("held, at campaign")));
    ASSERT_THAT(as("moderator", {"rider 1 hasten"}), prints(_));
    EXPECT_THAT(as("wellington", {"letters"}), prints(AllOf(harmless, HasSubstr("delivered"))));
    EXPECT_THAT(as("wellington", {"log"}), prints(harmless));
    EXPECT_THAT(as("wellington", {"allies"}), prints(HasSubstr("as Blücher reported it")));
    EXPECT_THAT(as("wellington", {"enemy"}), prints(Not(HasSubstr("Prussian"))));

    EXPECT_THAT(as("blucher", {"debrief"}), fails(1, "once the game is over"));
    ASSERT_THAT(as("moderator", {"adjudicate blucher"}), prints(HasSubstr("Coalition")));
    EXPECT_THAT(as("french", {"debrief 14 June blucher"}),
                prints(AllOf(harmless, HasSubstr("What Blücher believed"),
                             HasSubstr("no word; in truth campaign 3307"))));
    EXPECT_THAT(sambre({"verify", links.at("french")}), prints(HasSubstr("Verified")));
}

TEST_F(Commanders, AnOrderWithoutItsPlusIsPointedOut) {
    ASSERT_THAT(create({"--seats", "wellington,blucher"}), prints(_));
    EXPECT_THAT(as("blucher", {"write wellington attack quatre-bras"}).err,
                HasSubstr("encloses no order"));
    EXPECT_THAT(as("blucher", {"write wellington I shall attack"}).err,
                Not(HasSubstr("encloses no order")));
}

TEST_F(Commanders, SoIsALetterOfWordsToTheComputer) {
    ASSERT_THAT(create({"--seats", "wellington,blucher", "--bots", "wellington=basic"}), prints(_));
    EXPECT_THAT(as("blucher", {"write hill Come to me"}).err, HasSubstr("encloses no order"));
}

TEST_F(Commanders, TheModeratorSplitsAndUnitesCommands) {
    ASSERT_THAT(create({}), prints(_));
    links["grouchy"] = lines_of(as("moderator", {"assign grouchy"}).out).back();
    EXPECT_THAT(as("grouchy", {"status"}), prints(HasSubstr("and Grouchy to act")));
    EXPECT_THAT(as("moderator", {"assign reille grouchy", "look grouchy", "forces reille"}),
                prints(Not(HasSubstr("'s command\n"))));
    EXPECT_THAT(as("moderator", {"unite grouchy coalition"}), fails(1, "side"));
    EXPECT_THAT(as("moderator", {"unite grouchy french", "table"}),
                prints(HasSubstr("merged into")));
}

}  // namespace
}  // namespace sambre::e2e
