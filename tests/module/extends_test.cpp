#include "common/atlas.h"
#include "tests/module/workshop.h"

namespace sambre::modules {
namespace {

class Extending : public Workshop {
protected:
    void scan(const std::string& file,
              const std::string& anchors =
                  R"([["0101", 50, 80], ["1501", 1262, 80], ["0115", 50, 1480]])") {
        extend("[tactical.scan]\nfile = \"" + file + "\"\nanchors = " + anchors + "\n");
    }
    const std::string png = "\x89PNG\r\n\x1A\n";
};

TEST_F(Extending, ChangesOnlyWhatItSays) {
    pb::Module expected = load(folder);
    extend();
    write("units.csv", "id,strength,name\nhussars,4,\n");
    write("rules.toml", "[advanced]\nweather = false\n");
    write("campaign/supply.csv", "length,points\n0,9\n");
    write("armies.csv", "id,heir\nducal,-\n");
    expected.set_id("house");
    expected.mutable_units(3)->set_strength(4);
    expected.mutable_rules()->mutable_advanced()->set_weather(false);
    expected.mutable_rules()->mutable_supply()->mutable_points()->DeleteSubrange(1, 2);
    expected.mutable_rules()->mutable_supply()->mutable_points(0)->set_value(9);
    expected.mutable_armies(1)->clear_heir();
    EXPECT_TRUE(load(folder).SerializeAsString() == expected.SerializeAsString());
}

TEST_F(Extending, AddsAndRemovesRows) {
    extend();
    write("units.csv",
          "id,leader,arm,strength,remove\nhussars,,,,yes\nlancers,sarvary,cavalry,1\n");
    expect_fault("'hussars' is not a leader or a unit");
    write("scenarios/bridges.csv", "piece,remove\nhussars,yes\nlancers\n");
    const pb::Module module = load(folder);
    EXPECT_EQ(module.units_size(), 18);
    EXPECT_EQ(module.scenarios(0).starts().rbegin()->piece(), "lancers");
    EXPECT_EQ(module.scenarios(0).starts().rbegin()->location().hex(), 406);
}

TEST_F(Extending, ReplacesAWholeTable) {
    extend("replaces = [\"tactical/terrain.csv\"]\n");
    write("tactical/terrain.csv", "hex,terrain\n0505,marsh\n");
    const pb::Module module = load(folder);
    ASSERT_EQ(module.tactical().terrain_size(), 1);
    EXPECT_THAT(module.tactical().terrain(0).hexes(), testing::ElementsAre(505));
}

TEST_F(Extending, OverridesTheLinkHexByHex) {
    EXPECT_EQ(Atlas(load(folder)).cover(TacticalHex(808)), CampaignHex(806));
    extend();
    write("covers.csv", "tactical,campaign\n808,807\n");
    EXPECT_EQ(Atlas(load(folder)).cover(TacticalHex(808)), CampaignHex(807));
}

TEST_F(Extending, FindsAModuleThatComesWithTheProgram) {
    extend();
    change("module.toml", "mine", "1815");
    EXPECT_EQ(load(folder).scenarios(0).id(), "sambre");
}

TEST_F(Extending, NothingIsLostWithoutAWord) {
    extend();
    write("units.csv", "id,strenght\nhussars,4\n");
    write("leader.csv", "id,bonus\namalric,2\n");
    write("costs.xlsx", "PK");
    EXPECT_THAT(faults(), testing::ElementsAre(testing::HasSubstr("did you mean 'strength'?"),
                                               testing::HasSubstr("Save it as costs.csv"),
                                               testing::HasSubstr("Did you mean 'leaders.csv'?")));
}

TEST_F(Extending, NamesAModuleAndNeverAPath) {
    extend();
    change("module.toml", "mine", "../mine");
    expect_fault("Write an id of up to 40 letters");
}

TEST_F(Extending, RefusesARing) {
    change("module.toml", "format = 1", "format = 1\nextends = \"house\"");
    extend();
    expect_fault("in a ring");
}

TEST_F(Extending, GivesAScanByItsHash) {
    scan("map.png");
    write("map.png", png);
    const Package package = load_package(folder);
    ASSERT_EQ(package.pictures.size(), 1);
    EXPECT_EQ(package.pictures[0].bytes, png);
    const auto& laid = package.module.tactical().scan();
    EXPECT_EQ(laid.hash(), "4c4b6a3be1314ab86138bef4314dde022e600960d8689a2c8f8631802d20dab6");
    EXPECT_EQ(laid.hash(), package.pictures[0].hash);
    EXPECT_EQ(laid.media_type(), "image/png");
    EXPECT_EQ(laid.anchors(1).x(), 1262);
}

TEST_F(Extending, RefusesAScanThatCannotBeUsed) {
    write_file(root / "outside.png", png);
    for (const std::string& outside :
         {std::string("../outside.png"), (root / "outside.png").string()}) {
        scan(outside);
        expect_fault("leads outside the module's folder");
    }
    scan("map.png");
    write("map.png", "<svg><script/></svg>");
    expect_fault("not a PNG, JPEG or WebP picture");
    write("map.png", png);
    scan("map.png", R"([["0101", 0, 0], ["0105", 0, 400], ["0115", 0, 1400]])");
    expect_fault("nearly in a line");
    scan("map.png", R"([["0101", 80, 50], ["1501", 80, 1262], ["0115", 1480, 50]])");
    expect_fault("do not make the same triangle");
}

}  // namespace
}  // namespace sambre::modules
