#include "server/host/custody.h"

#include "server/host/thinking.h"
#include "server/host/vetting.h"
#include "tests/host/club.h"

namespace sambre::test {
namespace {

using testing::HasSubstr;

class Operator : public Club {
protected:
    host::Custody custody() { return {options.data, store::Database::Access::create}; }
    std::vector<std::string> faults() {
        std::vector<std::string> found;
        custody().check([&](const std::string& fault) { found.push_back(fault); });
        return found;
    }
};

TEST_F(Operator, AGameExportedWhileItIsPlayedGoesOnElsewhereWithTheSameLinks) {
    const auto links = create("title: 'Abroad'");
    std::string view;
    pb::Reply reply;
    {
        Player french = join(links.french());
        Player coalition = join(links.coalition());
        reply = french.order("command reille", 1);
        play_on(french, coalition, 100);
        view = text_of(french.caught_up().view());
        custody().export_game(id, folder / "game");
        EXPECT_THAT(faults(), testing::IsEmpty());
    }
    stop();
    options.data = folder / "elsewhere";
    module.set_title("The other server's module");
    server();
    EXPECT_EQ(custody().import_game(folder / "game"), id);
    EXPECT_THAT(complaint([&] { custody().import_game(folder / "game"); }),
                HasSubstr("already here"));
    EXPECT_EQ(custody().list().at(0).title, "Abroad");

    Player french = join(links.french());
    Player coalition = join(links.coalition());
    EXPECT_EQ(text_of(french.view()), view);
    EXPECT_EQ(text_of(french.order("command reille", 1)), text_of(reply));
    play_on(french, coalition, 10);
}

TEST_F(Operator, AFileThatIsNotAWholeGameIsRefused) {
    create();
    custody().export_game(id, folder / "game");
    const std::string bytes = contents(folder / "game");
    const auto fault = [](const std::string& file) {
        return complaint([&] { host::read_game_file(file); });
    };
    const auto altered = [&](auto change) {
        record::Dossier dossier = host::read_game_file(bytes);
        change(dossier);
        return fault(host::game_file(dossier));
    };
    EXPECT_EQ(fault("a letter"), "it is not an exported Sambre game");
    EXPECT_EQ(fault(bytes.substr(0, bytes.size() / 2)), "it is damaged");
    EXPECT_EQ(altered([](auto& game) { game.set_version(2); }), "a newer Sambre exported it");
    EXPECT_EQ(altered([](auto& game) { game.mutable_charter()->set_id("../x"); }), "it is damaged");
    EXPECT_EQ(altered([](auto& game) { game.clear_affairs(); }), "it is damaged");
    EXPECT_EQ(altered([](auto& game) { game.mutable_module()->pop_back(); }), "it is damaged");
    for (const char* events :
         {"pieces { where: 1 hex: 9999 }", "pieces { number: 191 strength: 1 }",
          "pieces { superior: 0 marks: 1 }", "clock { turn: 5000 }", "pieces { number: 4000 }",
          "battle { kind: 1 }"}) {
        EXPECT_THAT(altered([&](auto& game) {
                        *game.add_journal()->mutable_entry()->mutable_events() =
                            from_text<pb::Events>(events);
                    }),
                    HasSubstr("cannot be played through"))
            << events;
    }
}

TEST(Vetting, PassesEveryPositionOfWholeGames) {
    const auto edition = rules::make_edition(usual_module());
    unsigned seed = 0;
    for (const pb::Scenario& scenario : usual_module().scenarios()) {
        pb::Settings settings;
        settings.set_scenario(scenario.id());
        settings.set_fog(++seed % 2 == 0 ? pb::FOG_DOUBLE_BLIND : pb::FOG_STANDARD);
        rules::Game game(edition, settings, DiceSeed::from_number(seed));
        for (game.apply(game.opening()); !game.over();) {
            const pb::Seat side = game.to_act();
            const auto bot = bot::make_bot("random", usual_module(), settings, side, ++seed);
            game.apply(std::get<pb::Entry>(game.decide(side, *host::think(*bot, game, side))));
            ASSERT_TRUE(host::is_within_bounds(game)) << scenario.id() << " " << seed;
        }
    }
}

TEST_F(Operator, ArchivingAGameInPlaySendsItsPlayersAwayAndLosesNothing) {
    const auto links = create();
    Player french = join(links.french());
    french.order("command reille");
    const std::string view = text_of(french.view());
    const auto file = custody().archive(id);
    EXPECT_THAT(custody().list(), testing::IsEmpty());
    EXPECT_FALSE(french.order("end").accepted());
    EXPECT_THAT(french.next().error().text(), HasSubstr("removed this game"));

    custody().import_game(file);
    EXPECT_EQ(text_of(join(links.french()).view()), view);
    custody().remove(id);
    EXPECT_EQ(connect().greet(links.french()).error().code(), pb::Error::CODE_UNKNOWN_LINK);
}

TEST_F(Operator, ALostLinkIsReplacedButNoModeratorIsInvented) {
    const auto links = create("no_moderator: true");
    EXPECT_EQ(join(custody().relink(id, pb::SEAT_FRENCH)).state.seat(), pb::SEAT_FRENCH);
    EXPECT_TRUE(connect().greet(links.french()).has_error());
    EXPECT_THROW(custody().relink(id, pb::SEAT_MODERATOR), store::Failure);
}

TEST_F(Operator, TheCheckNamesADamagedGame) {
    create();
    create();
    tamper("UPDATE journal SET line = substr(line, 2) WHERE game = 2");
    EXPECT_THAT(faults(), testing::ElementsAre("game " + id + ": its journal is damaged"));
    EXPECT_EQ(custody().list().at(0).state, "14 June");
    EXPECT_EQ(custody().list().at(1).state, "damaged");
}

}  // namespace
}  // namespace sambre::test
