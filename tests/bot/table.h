#pragma once

#include <gmock/gmock.h>

#include "common/notation.h"
#include "server/module/load.h"
#include "server/selfplay/match.h"

namespace sambre::bot_test {

inline const std::shared_ptr<const rules::Edition>& edition() {
    static const auto edition =
        rules::make_edition(modules::load(SAMBRE_SOURCE_DIR "/server/modules/1815"));
    return edition;
}

inline selfplay::Fixture fixture(const char* french, const char* coalition,
                                 const char* scenario = "sambre") {
    selfplay::Fixture fixture;
    fixture.edition = edition();
    fixture.settings.set_scenario(scenario);
    fixture.french = french;
    fixture.coalition = coalition;
    fixture.effort = {.depth = 1};
    return fixture;
}

// Enough for a few generations of search, and never cut short by the clock.
inline bot::Effort brief_search(int threads = 1) {
    return {.threads = [=] { return threads; },
            .depth = 1,
            .work = std::chrono::milliseconds(15),
            .limit = std::chrono::hours(1)};
}

// An umpired game, at which a test can sit down with the bots.
struct Table {
    explicit Table(const char* scenario = "sambre", pb::Fog fog = pb::FOG_STANDARD)
        : Table(settings(scenario, fog)) {}
    explicit Table(const pb::Settings& chosen) : game(edition(), chosen, DiceSeed::from_number(1)) {
        enter(game.opening());
    }

    static pb::Settings settings(const char* scenario, pb::Fog fog) {
        pb::Settings settings;
        settings.set_scenario(scenario);
        settings.set_fog(fog);
        settings.set_umpired(true);
        return settings;
    }

    // It is told its seat's history so far, and each line from now on.
    std::shared_ptr<bot::Bot> seat(const char* level, pb::Seat seat,
                                   const bot::Effort& effort = {.depth = 1}, int seed = 7) {
        std::shared_ptr<bot::Bot> made =
            bot::make_bot(level, edition(), game.settings(), seat, seed, effort);
        rules::Game past(edition(), game.settings(), DiceSeed());
        for (const pb::Entry& entry : journal) {
            if (entry.seat() == seat) made->recall(past.view(seat));
            past.apply(entry);
            tell(*made, entry, seat);
        }
        seated.emplace_back(seat, made);
        return made;
    }

    static void tell(bot::Bot& bot, const pb::Entry& entry, pb::Seat seat) {
        for (const pb::Report& report : entry.reports()) {
            if (rules::is_told(report, seat)) bot.hear(report.entry());
        }
    }

    void enter(const pb::Entry& entry) {
        game.apply(journal.emplace_back(entry));
        for (const auto& [seat, weak] : seated) {
            if (const auto bot = weak.lock()) tell(*bot, entry, seat);
        }
    }

    bot::Ask ask(pb::Seat seat) const {
        return [this, seat](const pb::Question& asked) { return game.answer(seat, asked); };
    }

    void give(pb::Seat seat, const pb::Order& order) {
        const rules::Verdict verdict = game.decide(seat, order);
        if (const auto* refusal = std::get_if<pb::Refusal>(&verdict)) {
            throw std::runtime_error(order_text(order) + ": " + refusal->ShortDebugString());
        }
        enter(std::get<pb::Entry>(verdict));
    }
    void give(pb::Seat seat, std::initializer_list<const char*> orders) {
        for (const char* order : orders) give(seat, parse_order(order));
    }

    std::string play(bot::Bot& bot) {
        const pb::Seat seat = game.to_act();
        const pb::Order order = bot.choose(game.view(seat), ask(seat));
        give(seat, order);
        return order_text(order);
    }

    // Its orders until the game passes to the other side.
    std::vector<std::string> play_on(bot::Bot& bot) {
        std::vector<std::string> orders;
        for (const pb::Seat seat = game.to_act(); game.to_act() == seat;)
            orders.push_back(play(bot));
        return orders;
    }

    rules::Game game;
    std::vector<pb::Entry> journal;
    std::vector<std::pair<pb::Seat, std::weak_ptr<bot::Bot>>> seated;
};

}  // namespace sambre::bot_test
