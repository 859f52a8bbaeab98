#include <fstream>

#include "tests/e2e/programs.h"

namespace sambre::e2e {
namespace {

TEST(Watch, AReplayIsServedAndABrokenOneIsReportedAndLeftOut) {
    const TemporaryFolder modules;
    const std::string mine = modules / "mine";
    std::filesystem::copy(SAMBRE_SOURCE_DIR "/server/modules/aldern", mine,
                          std::filesystem::copy_options::recursive);
    std::filesystem::create_directory(mine + "/replays");
    std::ofstream(mine + "/replays/short.txt")
        << "title Brief\nscenario bridges\n> Alas.\nresign\n";
    std::ofstream(mine + "/replays/wrong.txt") << "title Wrong\nscenario bridges\n\nhold\n";
    EXPECT_THAT(Program("sambre-server", {"check", mine}).finish(),
                fails(1, "mine/replays/wrong.txt, line 4: "));

    const Server server({"--module", mine});
    EXPECT_THAT(sambre({"scenarios", "--server", server.url()}),
                prints(testing::HasSubstr("replay short: Brief")));
    EXPECT_THAT(sambre({"watch", "--server", server.url()}), prints("Brief\n\nAlas.\n"));
    EXPECT_THAT(sambre({"watch", "short", "--log", "--server", server.url()}),
                prints(testing::ContainsRegex("Alas.*resign")));
    EXPECT_THAT(sambre({"watch", "wrong", "--server", server.url()}),
                fails(1, "There is no replay \"wrong\". That module's are: short."));
}

}  // namespace
}  // namespace sambre::e2e
