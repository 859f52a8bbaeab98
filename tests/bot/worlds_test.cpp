// What a bot believes of the enemy, and the whole states that it draws from that.
#include "client/bot/belief/worlds.h"

#include <fmt/format.h>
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

struct Tally {
    std::size_t guesses = 0;
    std::size_t worlds = 0;
    bool varied = false;
};

// At each decision of a game, outside campaign battles.
void expect_worlds_to_agree(const selfplay::Fixture& games, std::uint64_t seed, Tally& tally) {
    std::map<pb::Seat, Watcher> watchers;
    std::size_t decisions = 0;
    selfplay::play_match(games, seed, [&](const rules::Game& game, const pb::Entry& entry) {
        for (const pb::Seat seat : game.seats().players())
            watchers.try_emplace(seat, game, seat).first->second.hear(entry);
        const pb::Seat seat = game.to_act();
        if (game.over() || game.seats().is_divided(game.seats().side_of(seat))) return;
        const pb::View view = game.view(seat);
        bot::Intelligence& intelligence = watchers.at(seat).intelligence;
        intelligence.observe(view);
        // Moves in one's own phase change nothing of the enemy, so most are not worth the time.
        if (game.state().battle.campaign_scale() ||
            (entry.order().has_move() && ++decisions % 8 != 0))
            return;
        const auto worlds =
            bot::sample_worlds(*intelligence.belief(), view,
                               [&](const auto& asked) { return game.answer(seat, asked); });
        tally.guesses += intelligence.belief()->guesses().size();
        tally.worlds += worlds.size();
        if (worlds.empty()) return;
        tally.varied |= worlds.front().pieces != worlds.back().pieces;
        // A world has two players, so its view cannot be that of a game with more.
        if (game.seats().divided()) return;
        EXPECT_EQ(difference(game, worlds[decisions % worlds.size()], seat), "")
            << games.settings.ShortDebugString() << ", seed " << seed << ", "
            << game.status(seat).ShortDebugString();
    });
}

void expect_worlds_to_agree(int seed, Tally& tally) {
    const auto& scenarios = rules::module_of(*edition()).scenarios();
    auto games = fixture(seed % 5 == 2 ? "random" : "strong", seed % 5 == 4 ? "random" : "basic",
                         scenarios[seed % scenarios.size()].id().c_str());
    games.settings.set_fog(seed % 7 % 3 == 1 ? pb::FOG_DOUBLE_BLIND : pb::FOG_STANDARD);
    expect_worlds_to_agree(games, seed, tally);
}

TEST(Worlds, EachPassesVettingAndShowsTheSeatItsOwnView) {
    const char* const wanted = std::getenv("SAMBRE_GAMES");
    const char* const from = std::getenv("SAMBRE_SEED");
    const int first = from != nullptr ? std::atoi(from) : 0;
    Tally tally;
    for (int game = 0; game < (wanted != nullptr ? std::atoi(wanted) : 3); ++game)
        expect_worlds_to_agree(first + game, tally);
    fmt::print("{} worlds from {} guesses\n", tally.worlds, tally.guesses);
    EXPECT_GE(100 * tally.worlds, 99 * tally.guesses);
    EXPECT_TRUE(tally.varied);
}

// These games have a loss beside a unit on show, leaders of one rank, a force that has been
// assaulted, a vedette that a retreat leaves behind, another army's decoy beside a force, and
// losses that were guessed too high.
TEST(Worlds, NoGuessIsLostWhereTheTwoMapsMeetInBattle) {
    Tally tally;
    for (const int seed : {17, 24, 32, 54, 236, 170}) expect_worlds_to_agree(seed, tally);
    EXPECT_EQ(tally.worlds, tally.guesses);
}

TEST(Worlds, AreDrawnAgainstADividedEnemyToo) {
    for (const pb::Alliance alliance : {pb::ALLIANCE_SHARED, pb::ALLIANCE_COURIER}) {
        auto games = fixture("strong", "basic", "ligny");
        games.settings.add_seats("blucher");
        games.settings.set_alliance(alliance);
        Tally tally;
        expect_worlds_to_agree(games, 1, tally);
        EXPECT_GE(100 * tally.worlds, 95 * tally.guesses);
    }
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
        bot::sample_worlds(*watcher.intelligence.belief(), table.game.view(pb::SEAT_FRENCH),
                           table.ask(pb::SEAT_FRENCH));
    EXPECT_EQ(worlds.at(0).dice, rules::Dice());
    EXPECT_NE(table.game.state().dice, rules::Dice());
}

}  // namespace
}  // namespace sambre::bot_test
