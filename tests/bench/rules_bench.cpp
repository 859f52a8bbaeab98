// The rules alone, on one core, over the orders of whole `sambre` games between `basic` bots.
#include <benchmark/benchmark.h>

#include "client/bot/bot.h"
#include "server/module/load.h"
#include "server/rules/game.h"
#include "server/rules/search/simulation.h"

namespace sambre {
namespace {

constexpr unsigned games_recorded = 8;

struct Recording {
    rules::Game start;
    std::vector<std::pair<pb::Seat, pb::Order>> orders{};
    std::vector<std::optional<rules::Move>> moves{};  // the same, where they have a compact form
};

void play_order(rules::Game& game, pb::Seat seat, const pb::Order& order) {
    game.apply(std::get<pb::Entry>(game.decide(seat, order)));
}

std::vector<Recording> record_games(pb::Fog fog) {
    const auto edition =
        rules::make_edition(modules::load(SAMBRE_SOURCE_DIR "/server/modules/1815"));
    pb::Settings settings;
    settings.set_fog(fog);
    std::vector<Recording> recordings;
    for (unsigned seed = 1; seed <= games_recorded; ++seed) {
        rules::Game game(edition, settings, DiceSeed::from_number(seed));
        game.apply(game.opening());
        Recording& recording = recordings.emplace_back(Recording{game});
        const auto french =
            bot::make_bot("basic", game.module(), game.settings(), pb::SEAT_FRENCH, seed);
        const auto coalition =
            bot::make_bot("basic", game.module(), game.settings(), pb::SEAT_COALITION, seed);
        while (!game.over()) {
            const pb::Seat seat = game.to_act();
            const pb::Order order = (seat == pb::SEAT_FRENCH ? french : coalition)
                                        ->choose(game.view(seat), [&](const pb::Question& asked) {
                                            return game.answer(seat, asked);
                                        });
            recording.moves.push_back(rules::compact({game.ruleset(), game.state()}, order));
            play_order(game, seat, order);
            recording.orders.emplace_back(seat, order);
        }
    }
    return recordings;
}

void decide_and_apply(benchmark::State& timer, pb::Fog fog) {
    const auto recordings = record_games(fog);
    std::int64_t orders = 0;
    for ([[maybe_unused]] auto round : timer) {
        for (const Recording& recording : recordings) {
            rules::Game game = recording.start;
            for (const auto& [seat, order] : recording.orders) play_order(game, seat, order);
            orders += static_cast<std::int64_t>(recording.orders.size());
        }
    }
    timer.SetItemsProcessed(orders);
}

// The game's own dice, drawn once, so that the recorded orders stay legal.
class KeptDice final : public rules::ImaginedDice {
public:
    explicit KeptDice(unsigned seed) : seed_(DiceSeed::from_number(seed)) {}

    int die(rules::Stream stream, unsigned index) override {
        std::vector<int>& drawn = drawn_.at(static_cast<unsigned>(stream));
        while (drawn.size() <= index)
            drawn.push_back(seed_.die(static_cast<unsigned>(stream), drawn.size()));
        return drawn[index];
    }

private:
    DiceSeed seed_;
    std::array<std::vector<int>, 3> drawn_;
};

// Every order of the same games: as a compact move if it has one, and otherwise as it was given.
void fast_step(benchmark::State& timer) {
    static const auto recordings = record_games(pb::FOG_STANDARD);
    std::vector<KeptDice> dice;
    for (unsigned seed = 1; seed <= games_recorded; ++seed) dice.emplace_back(seed);
    std::int64_t orders = 0;
    for ([[maybe_unused]] auto round : timer) {
        for (std::size_t each = 0; each < recordings.size(); ++each) {
            const Recording& recording = recordings[each];
            rules::Simulation game(recording.start.ruleset(), recording.start.state(), dice[each]);
            for (std::size_t next = 0; next < recording.orders.size(); ++next, ++orders) {
                const auto& move = recording.moves[next];
                if (move ? !game.step(*move) : game.give(recording.orders[next].second)) continue;
                return timer.SkipWithError("an order was refused");
            }
        }
    }
    timer.SetItemsProcessed(orders);
}

// One search of the first French morning of `waterloo`, about as long as one against a person. The
// work is the same on any number of threads.
void search(benchmark::State& timer) {
    const auto edition =
        rules::make_edition(modules::load(SAMBRE_SOURCE_DIR "/server/modules/1815"));
    pb::Settings settings;
    settings.set_scenario("waterloo");
    rules::Game start(edition, settings, DiceSeed::from_number(1));
    start.apply(start.opening());
    pb::Order end;
    end.mutable_end();
    while (start.status(pb::SEAT_FRENCH).turn().map() != pb::MAP_TACTICAL)
        play_order(start, start.to_act(), end);
    const bot::Effort effort{.threads = [&] { return static_cast<int>(timer.range(0)); },
                             .work = std::chrono::seconds(4),
                             .limit = std::chrono::hours(1)};
    for ([[maybe_unused]] auto round : timer) {
        rules::Game game = start;
        const auto strong = bot::make_bot("strong", edition, settings, pb::SEAT_FRENCH, 1, effort);
        const bot::Ask ask = [&](const pb::Question& asked) {
            return game.answer(pb::SEAT_FRENCH, asked);
        };
        for (pb::Order order; !order.has_end(); play_order(game, pb::SEAT_FRENCH, order))
            order = strong->choose(game.view(pb::SEAT_FRENCH), ask);
    }
}

// One round is one view of the seat that is to act, taken in turn from every position of a game.
void view_with_options(benchmark::State& timer, pb::Fog fog) {
    const Recording recording = record_games(fog).front();
    std::vector<rules::Game> positions;
    rules::Game game = recording.start;
    for (const auto& [seat, order] : recording.orders) {
        positions.emplace_back(game).apply(pb::Entry());  // without the states kept for undo
        play_order(game, seat, order);
    }
    std::size_t next = 0;
    for ([[maybe_unused]] auto round : timer) {
        const rules::Game& position = positions[next++ % positions.size()];
        benchmark::DoNotOptimize(position.view(position.to_act()));
    }
}

// The dearest view that is met in practice: every force's dispatch path is traced for it.
void opening_view_of_the_defender(benchmark::State& timer) {
    rules::Game game = record_games(pb::FOG_STANDARD).front().start;
    pb::Order end;
    end.mutable_end();
    play_order(game, pb::SEAT_FRENCH, end);
    for ([[maybe_unused]] auto round : timer)
        benchmark::DoNotOptimize(game.view(pb::SEAT_COALITION));
}

void copy_state(benchmark::State& timer) {
    const rules::Game game = record_games(pb::FOG_STANDARD).front().start;
    for ([[maybe_unused]] auto round : timer) {
        rules::State copy = game.state();
        benchmark::DoNotOptimize(copy);
    }
}

BENCHMARK_CAPTURE(decide_and_apply, standard, pb::FOG_STANDARD)->Unit(benchmark::kMillisecond);
BENCHMARK_CAPTURE(decide_and_apply, double_blind, pb::FOG_DOUBLE_BLIND)
    ->Unit(benchmark::kMillisecond);
BENCHMARK_CAPTURE(view_with_options, standard, pb::FOG_STANDARD)->Unit(benchmark::kMicrosecond);
BENCHMARK_CAPTURE(view_with_options, double_blind, pb::FOG_DOUBLE_BLIND)
    ->Unit(benchmark::kMicrosecond);
BENCHMARK(opening_view_of_the_defender)->Unit(benchmark::kMicrosecond);
BENCHMARK(copy_state);
BENCHMARK(fast_step)->Unit(benchmark::kMillisecond);
BENCHMARK(search)->ArgName("threads")->Arg(1)->Arg(2)->UseRealTime()->Unit(benchmark::kMillisecond);

}  // namespace
}  // namespace sambre

BENCHMARK_MAIN();
