#include <google/protobuf/struct.pb.h>
#include <google/protobuf/util/json_util.h>

#include <filesystem>
#include <fstream>

#include "common/notation.h"
#include "proto/wire.pb.h"
#include "tests/e2e/programs.h"

namespace sambre::e2e {
namespace {

using testing::_;
using testing::AllOf;
using testing::Contains;
using testing::ContainsRegex;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::Not;
using testing::StartsWith;

class Script : public testing::Test {
protected:
    static std::string first_line(const std::string& link, const std::string& command) {
        return lines_of(order(link, {command}).out).at(0);
    }
    void reach_the_coalition_movement_phase() const {
        while (first_line(links.french, "status").find("French to act") != std::string::npos) {
            ASSERT_THAT(order(links.french, {"end"}), prints(_));
        }
    }

    Server server;
    Links links = server.new_game({"--umpired", "--basic-rules"});
};

TEST_F(Script, OrangeReaches3616ForTwoMpAndIsQueuedFor14AInSecret) {
    EXPECT_EQ(first_line(links.french, "status"),
              "campaign map, 14 June: French to act, movement phase");
    reach_the_coalition_movement_phase();
    EXPECT_THAT(first_line(links.coalition, "forces orange"),
                ContainsRegex("^orange +campaign 3316 +[0-9]+ SP"));
    EXPECT_THAT(order(links.coalition, {"command Orange", "odds move orange 3616 enter"}),
                prints(HasSubstr("1½ MP, arrives 14A at 3101")));
    EXPECT_THAT(order(links.coalition, {"move orange 3616 enter"}), prints(HasSubstr("14A")));

    for (const auto& link : {links.coalition, links.moderator}) {
        EXPECT_THAT(lines_of(order(link, {"queue"}).out),
                    ElementsAre(StartsWith("orange 14A 3101")));
        EXPECT_THAT(first_line(link, "forces orange"), ContainsRegex("^orange +queued "));
    }
    for (const auto& link : {links.french, links.spectator}) {
        EXPECT_THAT(order(link, {"queue"}), prints(""));
        for (const char* form : {"status", "--json"}) {
            EXPECT_THAT(order(link, {form, "forces", "enemy", "queue", "log", "options"}),
                        prints(Not(ContainsRegex("[Oo]range|14A|3101|3616"))));
        }
    }
}

TEST(Formations, ADelegatedCorpsIsListedAsSuch) {
    const Server server;
    const Links links = server.new_game({"--scenario", "ligny"});
    ASSERT_THAT(order(links.coalition, {"end"}), prints(_));
    EXPECT_THAT(order(links.french, {"order vandamme 2415 attack", "orders"}),
                prints(Not(HasSubstr("delegated: "))));
    EXPECT_THAT(order(links.french, {"delegate gerard", "orders"}),
                prints(HasSubstr("# delegated: ")));
}

TEST(Formations, APlaceStandsForItsHex) {
    const Server server;
    const Links links = server.new_game({"--scenario", "ligny"});
    ASSERT_THAT(order(links.coalition, {"end"}), prints(_));
    ASSERT_THAT(order(links.french, {"order vandamme saint-amand attack"}), prints(_));
    EXPECT_THAT(order(links.french, {"orders"}),
                prints(StartsWith("order vandamme tactical 2415 attack")));
}

TEST(Formations, ACorpsIsOrderedToAttackAndThePhaseIsFoughtAsProposed) {
    const Server server;
    const Links links = server.new_game({"--scenario", "ligny"});
    ASSERT_THAT(order(links.coalition, {"end"}), prints(_));
    EXPECT_THAT(order(links.french, {"odds order vandamme 2415 attack"}),
                prints(AllOf(HasSubstr("Habert"), HasSubstr("into enemy ZOC"))));
    ASSERT_THAT(order(links.french, {"order Vandamme 2415 attack"}), prints(_));
    EXPECT_THAT(order(links.french, {"orders"}),
                prints(StartsWith("order vandamme tactical 2415 attack")));
    EXPECT_THAT(order(links.coalition, {"orders"}), prints(""));
    EXPECT_THAT(order(links.french, {"end", "odds fight"}),
                prints(ContainsRegex("Attack Saint-Amand.*[0-9]:[0-9]")));
    EXPECT_THAT(order(links.french, {"fight advance"}), prints(HasSubstr("attack Steinmetz")));
}

TEST(Labels, HexesAreTypedAndShownAsTheMapsPrintThem) {
    const Server server({"--module", SAMBRE_SOURCE_DIR "/tests/module/lettered"});
    const Links links = server.new_game({"--basic-rules"});
    EXPECT_THAT(order(links.french, {"hex c6", "map tactical 8.08"}),
                prints(AllOf(HasSubstr("Kaisersruh (C6)"), HasSubstr("to D7"), HasSubstr("9.07"))));
    EXPECT_THAT(order(links.french, {"command sarvary", "options sarvary"}),
                prints(HasSubstr("move sarvary F6 enter")));
    EXPECT_THAT(order(links.french, {"move sarvary 0506"}),
                fails(1, "not a hex of the campaign map, which runs from A1 to P12"));
    EXPECT_THAT(order(links.french, {"move sarvary f6 enter 1.07"}), prints(_));
    EXPECT_THAT(order(links.french, {"queue"}), prints(HasSubstr(" 1.07")));
    EXPECT_THAT(
        order(links.french, {"log", "status", "forces", "enemy", "options", "map", "map tactical"}),
        prints(Not(ContainsRegex("[^0-9][01][0-9][01][0-9][^0-9]"))));
}

TEST(Labels, AnObjectiveWithoutANameIsLabelledOnce) {
    const TemporaryFolder folder;
    std::filesystem::create_directories(folder / "bare/scenarios");
    std::ofstream(folder / "bare/module.toml") << "format = 1\nid = 'bare'\nextends = 'aldern'\n";
    std::ofstream(folder / "bare/scenarios/bridges.toml") << "[victory]\nobjective = '1612'\n";
    const Server server({"--module", folder / "bare"});
    EXPECT_THAT(order(server.new_game().french, {"status"}),
                prints(HasSubstr("objective is 1612;")));
}

TEST(Labels, AHexSaysWhatItCountsForInVictory) {
    const Server server;
    const Links links = server.new_game();
    EXPECT_THAT(order(links.french, {"hex campaign brussels"}), prints(HasSubstr("the objective")));
    EXPECT_THAT(order(links.french, {"hex campaign namur"}),
                prints(HasSubstr("a depot of the Prussian army")));
}

TEST(Labels, AModuleThatComesWithTheServerIsOfferedByItsName) {
    const Server server({"--module", "aldern"});
    EXPECT_THAT(order(server.new_game().french, {"hex 306"}),
                prints(HasSubstr("Kaisersruh (0306)")));
}

TEST_F(Script, StopsAtTheFirstRefusal) {
    EXPECT_THAT(order(links.french, {"say one", "move reille 4126", "say two"}),
                fails(1, "Reille"));
    EXPECT_THAT(order(links.coalition, {"log"}),
                prints(AllOf(HasSubstr("says: one"), Not(HasSubstr("says: two")))));
    EXPECT_THAT(order(links.french, {"move reille 41"}), fails(1, "a hex is four digits"));
    EXPECT_THAT(order(links.french, {"charge"}), fails(1, "not a command"));
    EXPECT_THAT(order(links.french, {"options nobody"}), fails(1, "nobody"));
    EXPECT_THAT(order(links.coalition, {"end"}), fails(1, "French"));
}

TEST_F(Script, EveryLineOfOptionsCanBeTypedBack) {
    ASSERT_THAT(order(links.french, {"command reille"}), prints(_));
    const auto general = lines_of(order(links.french, {"options"}).out);
    const auto particular = lines_of(order(links.french, {"options reille"}).out);
    EXPECT_THAT(general, AllOf(Contains(StartsWith("move reille ")), Contains(StartsWith("end "))));
    EXPECT_GT(particular.size(), 40);
    Arguments previews;
    for (const auto& line : general) previews.push_back("odds " + line);
    for (std::size_t place = 0; place < particular.size(); place += 5) {
        previews.push_back("odds " + particular[place]);
    }
    EXPECT_THAT(order(links.french, previews), prints(_));
    EXPECT_THAT(order(links.french, {particular.front()}), prints(HasSubstr("Reille")));
}

TEST_F(Script, ForcesGivesEachPlaceAndSaysReducedOnlyOnTheTacticalMap) {
    ASSERT_THAT(order(links.moderator, {"strength foy 2", "strength girard 2", "remove pire",
                                        "place foy tactical 0904"}),
                prints(_));
    EXPECT_THAT(first_line(links.french, "forces foy"),
                ContainsRegex("^foy +tactical 0904 +2 SP .*reduced"));
    EXPECT_THAT(first_line(links.french, "forces girard"),
                AllOf(ContainsRegex("^girard +campaign 4127 +2 SP"), Not(HasSubstr("reduced"))));
    EXPECT_THAT(first_line(links.french, "forces Piré"), ContainsRegex("^pire +eliminated "));
    EXPECT_THAT(lines_of(order(links.moderator, {"forces"}).out),
                AllOf(Contains(StartsWith("napoleon ")), Contains(StartsWith("blucher "))));
}

TEST_F(Script, JsonIsOneObjectALineForEveryCommand) {
    const Arguments commands{"status", "forces", "enemy",          "queue",    "log",  "options",
                             "armies", "table",  "standing",       "hex 4127", "help", "map",
                             "say hi", "",       "command reille", "nonsense"};
    Arguments arguments{"do", "--json", links.french};
    arguments.insert(arguments.end(), commands.begin(), commands.end());
    const Ending ending = sambre(arguments);
    EXPECT_THAT(ending, fails(1, "nonsense"));
    const auto lines = lines_of(ending.out);
    ASSERT_EQ(lines.size(), commands.size());
    for (const auto& line : lines) {
        google::protobuf::Struct object;
        EXPECT_TRUE(google::protobuf::util::JsonStringToMessage(line, &object).ok()) << line;
    }
    pb::Reply reply;
    ASSERT_TRUE(google::protobuf::util::JsonStringToMessage(lines.end()[-2], &reply).ok());
    EXPECT_TRUE(reply.accepted());
    EXPECT_THAT(lines.back(), HasSubstr(R"("accepted":false)"));
}

TEST_F(Script, BothMapsShowGroundAndPiecesWithoutColourInAPipe) {
    EXPECT_THAT(
        order(links.french, {"command reille", "map reille"}),
        prints(AllOf(HasSubstr("around 4127"), ContainsRegex("reil [0-9]+"), HasSubstr("*4126"),
                     HasSubstr("Beaumont"), HasSubstr("primary road"), Not(HasSubstr("\x1b")))));
    EXPECT_THAT(order(links.french, {"map tactical Charleroi"}),
                prints(AllOf(HasSubstr("1610"), HasSubstr("<P "), HasSubstr("≈≈ river"),
                             HasSubstr("# bridge"), Not(HasSubstr("ziet")))));
}

TEST_F(Script, ALostCommandIsAcceptedAndSaysSo) {
    reach_the_coalition_movement_phase();
    ASSERT_THAT(order(links.moderator, {"place gerard campaign 3416", "dice 1"}), prints(_));
    EXPECT_THAT(order(links.coalition, {"options orange"}), prints(HasSubstr("in enemy ZOC")));
    EXPECT_THAT(order(links.coalition, {"command orange"}), prints(HasSubstr("lost")));
}

TEST_F(Script, AStackMovesWithAll) {
    links = server.new_game({"--scenario", "ligny", "--basic-rules"});
    while (first_line(links.french, "status").starts_with("campaign")) {
        for (const auto& link : {links.french, links.coalition}) order(link, {"end"});
    }
    const auto options = lines_of(order(links.french, {"options"}).out);
    EXPECT_THAT(options, AllOf(Contains(ContainsRegex("^move vandamme [0-9]+ with lefol habert")),
                               Not(Contains(StartsWith("exit")))));
    const std::string hex = first_line(links.french, "options vandamme with all").substr(14, 4);
    EXPECT_THAT(order(links.french, {"move vandamme " + hex + " with all", "forces habert"}),
                prints(ContainsRegex("habert +tactical " + hex)));
}

TEST_F(Script, AnEnemyLostFromSightIsRemembered) {
    links = server.new_game({"--umpired", "--fog", "double-blind"});
    ASSERT_THAT(order(links.moderator, {"place hill campaign 4029", "place reille campaign 5030"}),
                prints(_));
    EXPECT_THAT(lines_of(order(links.french, {"enemy"}).out),
                Contains(ContainsRegex("^campaign 4029 .*last seen 14 June")));
    EXPECT_THAT(order(links.french, {"map 4029"}), prints(HasSubstr("?Ang 0")));
}

TEST_F(Script, AGameOfAnotherModuleSpeaksOfThatModule) {
    const Ending made =
        sambre({"new", "--server", server.url(), "--module", "aldern", "--own-seat", "defender"});
    const auto lines = lines_of(made.out);
    ASSERT_THAT(lines, ElementsAre(StartsWith("imperial   http"), StartsWith("league     http"),
                                   StartsWith("moderator  http"), StartsWith("spectator  http")));
    const auto link = [&](int line) { return lines[line].substr(lines[line].find("http")); };
    EXPECT_THAT(order(link(0), {"rule 4.2"}), prints(StartsWith("4.2 A force has 3 MP, or 5 if")));
    EXPECT_THAT(order(link(0), {"help rewind"}),
                prints(HasSubstr("`rewind 28 September imperial movement` or `rewind 28F`")));
    EXPECT_THAT(order(link(0), {"help order"}), prints(HasSubstr("`order wolkenau 1306 attack`")));
    EXPECT_THAT(order(link(0), {"forces wolkenau.", "forces “wolkenau”"}),
                prints(HasSubstr("grenadiers")));
    EXPECT_THAT(order(link(2), {"look nobody"}), fails(1, "such as imperial or league"));
    for (const std::string side : {"league", "coalition"}) {
        EXPECT_THAT(order(link(2), {"look " + side, "forces"}), prints(HasSubstr("amalric")));
    }
}

TEST_F(Script, TheManualIsQuotedByRuleNumber) {
    EXPECT_THAT(order(links.spectator, {"rule 5.1"}),
                prints(AllOf(StartsWith("5.1 "), ContainsRegex("1 or less +A3 +A3"),
                             Not(ContainsRegex("\n5\\.2 ")))));
    EXPECT_THAT(order(links.spectator, {"rule"}), prints(HasSubstr("\n3. Headquarters")));
    EXPECT_THAT(order(links.spectator, {"rule 99.1"}), fails(1, "no rule 99.1"));
}

TEST_F(Script, EveryCommandThatHelpListsHasItsOwnHelp) {
    const std::string overview = order(links.moderator, {"help"}).out;
    for (const auto& verb : order_verbs()) EXPECT_THAT(overview, HasSubstr(" " + verb));
    std::istringstream listed(overview.substr(overview.find("\nLook")));
    Arguments requests;
    for (std::string word; listed >> word;) {
        if (std::islower(word.front()) != 0) requests.push_back("help " + word);
    }
    const auto lines = lines_of(order(links.moderator, requests).out);
    ASSERT_EQ(lines.size(), 2 * requests.size());
    for (std::size_t place = 0; place < requests.size(); ++place) {
        EXPECT_THAT(lines[2 * place], StartsWith(requests[place].substr(5)));
    }
}

}  // namespace
}  // namespace sambre::e2e
