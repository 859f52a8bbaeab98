#include "client/bot/marches.h"

#include <algorithm>

#include "client/bot/dispositions.h"

namespace sambre::bot {
namespace {

constexpr int transfer_tags = 10000;  // a tag from here on is one of the answer's options

// Days lost behind those already bound for that edge hex, and behind one's own leading units.
float wait_at(const Situation& situation, const Body& body, Node edge) {
    int ahead = 0;
    for (const Body& other : situation.bodies) {
        if (other.place == pb::PLACE_QUEUED && other.node == edge && &other != &body) {
            ahead += other.units;
        }
    }
    const auto& rules = situation.theatre.rules.tactical();
    const float a_day = static_cast<float>(rules.allowance_mp()) /
                        std::max(1.F, static_cast<float>(rules.following_mp())) *
                        (situation.theatre.turns_a_date() - 1);
    return static_cast<float>(ahead) / a_day;
}

Choices choices_of(const Situation& situation, const Plan& plan, const Marcher& marcher) {
    const Theatre& theatre = situation.theatre;
    const Body& body = *marcher.body;
    const Route route = plan.route_for(body);
    const Days& days = theatre.days_to(route);
    const float haste = day_of_marching * (situation.has_duty(body) ? 3 : 1) * (body.strength + 1);
    const bool hungry = situation.army(body.army).administrative_points() == 0;
    std::vector<float> wear;  // by whole MP
    const auto worth = [&](float days_left, unsigned cost) {
        while (std::ssize(wear) <= whole_mp(cost)) {
            wear.push_back(situation.tables.attrition(std::ssize(wear), body.strength,
                                                      situation.view.status().weather(), hungry));
        }
        return -haste * days_left - wear[whole_mp(cost)] * body.strength;
    };
    Choices choices{{body.node, worth(days[body.node], 0), -1}};
    for (int i = 0; i < marcher.answer.reach_size(); ++i) {
        const auto& reach = marcher.answer.reach(i);
        const Node node = campaign_node(reach.hex());
        if (!reach.passing()) choices.push_back({node, worth(days[node], reach.cost()), i});
    }
    for (int i = 0; i < marcher.answer.options_size(); ++i) {
        const pb::Option& option = marcher.answer.options(i);
        if (!option.order().move().enter() || !(route.cross || is_tactical(route.goal))) continue;
        const pb::Forecast& forecast = option.forecast();
        const Node edge = tactical_node(forecast.edge());
        if (forecast.blocked() || edge == 0) continue;
        if (route.cross && theatre.far_bank(edge)) continue;
        // A force on the campaign map is measured tomorrow; one that enters has gone on by then.
        const int turns = theatre.turns_a_date();
        const int late = forecast.arrival().index() - situation.view.status().turn().index();
        const float today = static_cast<float>(std::max(0, turns - late)) / (turns - 1);
        const float left = days[edge] - today + wait_at(situation, body, edge) - 0.05F;
        choices.push_back({edge, worth(left, forecast.cost()), transfer_tags + i});
    }
    return choices;
}

}  // namespace

Marches plan_marches(const Situation& situation, const Plan& plan,
                     const std::vector<Marcher>& marchers, const Search& search) {
    const Dispositions dispositions(situation, plan.scheme);
    Marches marches;
    Placement placement{.movers = {}, .focuses = dispositions.focuses(), .together = {}};
    for (const Marcher& marcher : marchers) {
        const Choices& choices =
            placement.movers.emplace_back(choices_of(situation, plan, marcher));
        if (plan.scheme.caution == 0) continue;
        placement.focuses.push_back({std::ranges::max(choices, {}, &Choice::worth).node});
        placement.focuses.push_back({marcher.body->node});
    }
    placement.prune(search.thorough() ? 16 : 8);
    placement.together = [&, dispositions = dispositions,
                          bodies = situation.bodies](const Picks& picks) mutable {
        float crowding = 0;
        for (std::size_t mover = 0; mover < picks.size(); ++mover) {
            Body& body = bodies[marchers[mover].body - situation.bodies.data()];
            body.node = placement.movers[mover][picks[mover]].node;
            body.place = is_tactical(body.node) ? pb::PLACE_QUEUED : pb::PLACE_CAMPAIGN;
            for (std::size_t other = 0; other < mover && is_tactical(body.node); ++other) {
                if (placement.movers[other][picks[other]].node != body.node) continue;
                crowding += 0.05F * day_of_marching * body.strength * marchers[other].body->units;
            }
        }
        return dispositions.worth(bodies) - crowding;
    };
    const Picks picks = placement.solve(search);

    for (std::size_t mover = 0; mover < picks.size(); ++mover) {
        const Choice& choice = placement.movers[mover][picks[mover]];
        const Marcher& marcher = marchers[mover];
        if (choice.tag >= transfer_tags) {
            marches.push_back(marcher.answer.options(choice.tag - transfer_tags).order());
        } else if (choice.tag >= 0) {
            marches.push_back(move_order(marcher.body->id, hex_of(choice.node)));
        }
    }
    return marches;
}

}  // namespace sambre::bot
