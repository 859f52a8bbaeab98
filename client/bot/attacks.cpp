#include "client/bot/attacks.h"

#include <algorithm>

#include "client/bot/belief/worlds.h"
#include "client/bot/endurance.h"
#include "client/bot/search/playouts.h"
#include "client/bot/search/tactics.h"

namespace sambre::bot {
namespace {

float preference(const Situation& situation, const Scheme& scheme, const pb::Option& option) {
    const pb::Order& order = option.order();
    const float chance = chance_to_win(option.forecast());
    // Guns fire first, since they may clear a stack away before it has to be attacked.
    if (order.has_bombard()) return 10 + chance;
    if (situation.view.status().turn().map() == pb::MAP_TACTICAL) return chance;
    const bool for_objective = order.attack().hexes(0) == situation.theatre.objective();
    // Only a pursuit takes the ground; a pitched battle gives a second throw. The defender needs
    // only to drive the invader out of the objective.
    const bool careful = scheme.caution > 0;
    const bool pitch =
        (for_objective ? careful && !situation.invader : chance >= 0.5F) ||
        (careful && endurance_of(situation).wears_down(prospect_of(situation, option.forecast())));
    return chance + (for_objective ? 2 : 0) + (order.attack().pitched() == pitch ? 0.01F : 0);
}

}  // namespace

float chance_to_win(const pb::Forecast& forecast) {
    unsigned sixths = 0;
    for (const auto& outcome : forecast.outcomes()) {
        if (outcome.code().starts_with('D')) sixths += outcome.sixths();
    }
    return static_cast<float>(sixths) / 6;
}

Prospect prospect_of(const Situation& situation, const pb::Forecast& forecast) {
    int modifier = 0;
    for (const auto& each : forecast.modifiers()) modifier += each.value();
    Prospect prospect = situation.tables.campaign(static_cast<float>(forecast.attack()),
                                                  static_cast<float>(forecast.defence()), modifier);
    prospect.win = chance_to_win(forecast);
    return prospect;
}

pb::Order choose_attack(const Situation& situation, const Scheme& scheme, const Ask& ask) {
    const pb::Prompt& prompt = situation.view.prompt();
    // A campaign force in the way is attacked at good odds, and otherwise gone round.
    for (const auto& option : prompt.options()) {
        if (option.fact().kind() == pb::Fact::DO_ASSAULT && chance_to_win(option.forecast()) > 0.6F)
            return option.order();
    }
    const Belief* belief = situation.intelligence.belief();
    if (belief != nullptr && situation.view.status().turn().map() == pb::MAP_TACTICAL) {
        for (const rules::State& world : sample_worlds(*belief, situation.view, ask, 1)) {
            const rules::Position position(belief->rules(), world);
            pb::Order blow = rules::order_for(
                position,
                next_blow(position, situation.tables.tactical, stakes_for(situation, scheme)));
            if (would_accept(ask, blow)) return blow;
        }
    }
    const pb::Option* best = nullptr;
    for (const auto& option : prompt.options()) {
        const pb::Order& order = option.order();
        if (option.fact().kind() == pb::Fact::DO_ASSAULT) continue;
        const bool wanted =
            order.has_attack() &&
            (!prompt.pieces().empty() || order.attack().hexes(0) == situation.theatre.objective());
        if (!wanted && !order.has_bombard()) continue;
        if (!best || preference(situation, scheme, option) > preference(situation, scheme, *best))
            best = &option;
    }
    return best == nullptr ? plain_reply(prompt) : best->order();
}

}  // namespace sambre::bot
