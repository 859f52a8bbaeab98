// What a bot believes of the enemy, and the whole states that it draws from that.
#include "client/bot/belief/worlds.h"

#include <gmock/gmock.h>
#include <google/protobuf/util/message_differencer.h>

#include "client/bot/intelligence.h"
#include "server/rules/view/view.h"
#include "tests/bot/table.h"

namespace sambre::bot_test {
namespace {

struct Watcher {
    Watcher(const rules::Game& game, pb::Seat at)
        : seat(at),
          theatre(game.module(), game.settings()),
          intelligence(
              theatre, seat,
              std::make_unique<bot::Belief>(edition(), game.settings(), theatre, seat, 4, 1)) {}

    void hear(const pb::Entry& entry) {
        for (const pb::Report& report : entry.reports()) {
            if (rules::is_told(report, seat)) intelligence.hear(report.entry());
        }
    }

    pb::Seat seat;
    bot::Theatre theatre;
    bot::Intelligence intelligence;
};

// Empty if the seat would see the same in both.
std::string difference(const rules::Game& game, const rules::State& world, pb::Seat seat) {
    std::string report;
    {
        google::protobuf::util::MessageDifferencer differ;
        differ.ReportDifferencesToString(&report);
        differ.Compare(rules::view_of({{game.ruleset(), game.state()}, seat, false}),
                       rules::view_of({{game.ruleset(), world}, seat, false}));
    }
    return report.substr(0, 600);
}

// At each decision of a game, outside campaign battles.
void expect_worlds_to_agree(selfplay::Fixture games, std::uint64_t seed) {
    std::map<pb::Seat, Watcher> watchers;
    int decisions = 0;
    int differing = 0;
    std::string fault;
    selfplay::play_match(games, seed, [&](const rules::Game& game, const pb::Entry& entry) {
        for (const pb::Seat seat : game.seats().players())
            watchers.try_emplace(seat, game, seat).first->second.hear(entry);
        if (game.over() || !fault.empty()) return;
        const pb::Seat seat = game.to_act();
        bot::Intelligence& intelligence = watchers.at(seat).intelligence;
        intelligence.observe(game.view(seat));
        // Moves in one's own phase change nothing of the enemy, so most are not worth the time.
        if (game.state().battle.campaign_scale() ||
            (entry.order().has_move() && ++decisions % 8 != 0))
            return;
        const auto worlds = bot::sample_worlds(
            *intelligence.belief(), [&](const auto& asked) { return game.answer(seat, asked); });
        fault = worlds.size() < 4 ? "vetting" : difference(game, worlds[decisions % 4], seat);
        EXPECT_EQ(fault, "") << games.settings.ShortDebugString() << ", seed " << seed << ", "
                             << game.status(seat).ShortDebugString();
        differing += fault.empty() && worlds[0].pieces != worlds[3].pieces ? 1 : 0;
    });
    EXPECT_TRUE(differing > 0 || !fault.empty());
}

void expect_worlds_to_agree(int seed) {
    const auto& scenarios = rules::module_of(*edition()).scenarios();
    auto games = fixture(seed % 5 == 2 ? "random" : "strong", seed % 5 == 4 ? "random" : "basic",
                         scenarios[seed % scenarios.size()].id().c_str());
    games.settings.set_fog(seed % 7 % 3 == 1 ? pb::FOG_DOUBLE_BLIND : pb::FOG_STANDARD);
    expect_worlds_to_agree(games, seed);
}

TEST(Worlds, EachPassesVettingAndShowsTheSeatItsOwnView) {
    const char* const wanted = std::getenv("SAMBRE_GAMES");
    const char* const from = std::getenv("SAMBRE_SEED");
    const int first = from != nullptr ? std::atoi(from) : 0;
    for (int game = 0; game < (wanted != nullptr ? std::atoi(wanted) : 3); ++game)
        expect_worlds_to_agree(first + game);
}

// A loss beside a unit that is on show, leaders of one rank, and a force that has been assaulted.
TEST(Worlds, AgreeWhereTheTwoMapsMeetInBattle) {
    for (const int seed : {17, 24, 32}) expect_worlds_to_agree(seed);
}

bot::Foes foes_after(Table& table, pb::Seat seat) {
    Watcher watcher(table.game, seat);
    for (const pb::Entry& entry : table.journal) watcher.hear(entry);
    watcher.intelligence.observe(table.game.view(seat));
    return watcher.intelligence.foes();
}

TEST(Belief, FollowsEachForceFromItsSetUpAndIntoTheQueue) {
    Table table;
    table.give(pb::SEAT_FRENCH, {"command napoleon", "move napoleon 3833", "command vandamme",
                                 "move vandamme 4323 enter", "end"});
    const bot::Foes foes = foes_after(table, pb::SEAT_COALITION);
    EXPECT_EQ(std::ranges::max(foes, {}, &bot::Foe::strength).node, 3833);
    float unseen = 0;
    for (const bot::Foe& foe : foes) unseen += foe.seen ? 0 : foe.strength;
    EXPECT_EQ(unseen, 18);  // Vandamme's
}

TEST(Worlds, HoldNoneOfTheGamesDice) {
    Table table;
    table.give(pb::SEAT_MODERATOR, {"dice 6 6 6"});
    Watcher watcher(table.game, pb::SEAT_FRENCH);
    watcher.intelligence.observe(table.game.view(pb::SEAT_FRENCH));
    const auto worlds =
        bot::sample_worlds(*watcher.intelligence.belief(), table.ask(pb::SEAT_FRENCH));
    EXPECT_EQ(worlds.at(0).dice, rules::Dice());
    EXPECT_NE(table.game.state().dice, rules::Dice());
}

}  // namespace
}  // namespace sambre::bot_test
