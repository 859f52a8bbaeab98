#include "client/bot/assessment.h"

#include <algorithm>
#include <cmath>

namespace sambre::bot {
namespace {

constexpr float friction = 1.15F;        // what a day's march really takes
constexpr float sound_of_guns = 0.8F;    // days within which one site helps another
constexpr float daily_toll = 0.08F;      // of the troops who meet at a site
constexpr float pessimism = 0.3F;        // the weight of the worst guess
constexpr float worth_of_victory = 150;  // SP
constexpr float daily_wear = 0.06F;      // of an army's morale, lost in fighting whatever is done
constexpr float possession = 1.4F;       // what troops count for who already have the ground

// The chance that a side wins a site: even at 1:1, and eight in nine at 2:1.
float chance_to_prevail(float one, float other) {
    const float cube = one * one * one;
    return cube / (cube + other * other * other + 1e-3F);
}

// From 0 to 1, and a half at no lead. Its tails are long, so that no game is given up for lost.
float chance_from_lead(float lead) { return 0.5F + 0.5F * lead / (1 + std::abs(lead)); }

// Days lost in fighting or going round the enemy who stands between a body and a site.
float hindrance(const Situation& situation, const Body& body, Node site) {
    const Theatre& theatre = situation.theatre;
    const float direct = theatre.miles(body.node, site);
    float enemy = 0;
    for (const Foe& foe : situation.foes) {
        const float beyond = theatre.miles(foe.node, site);
        const float detour = theatre.miles(body.node, foe.node) + beyond - direct;
        if (!is_tactical(foe.node) || beyond < theatre.turn_miles() || beyond > direct) continue;
        enemy += foe.strength * std::max(0.F, 1 - detour / theatre.turn_miles());
    }
    const float ease = is_tactical(body.node) ? 1 : 0.4F;  // a force can choose another entry
    return 0.4F * ease * enemy / (enemy + static_cast<float>(body.strength) + 10);
}

}  // namespace

std::vector<Node> sites_of(const Theatre& theatre) {
    std::vector<Node> sites = theatre.towns();
    std::ranges::copy(theatre.far_depots(), std::back_inserter(sites));
    sites.push_back(theatre.objective());
    return sites;
}

Assessment::Assessment(const Situation& situation, const Scheme& scheme, const Leanings& leanings,
                       const std::vector<Formation>& formations, int guesses, Rng& rng)
    : situation_(situation),
      scheme_(scheme),
      leanings_(leanings),
      formations_(formations),
      sites_(sites_of(situation.theatre)),
      towns_(sites_.size() - 1),
      today_(situation.rest_of_today()) {
    // Time is on the side of the defender, whose army is still gathering.
    for (int night = 0; night < situation.nights_that_count(); ++night) {
        weights_.at(std::min(night, horizon - 1)) +=
            std::pow(situation.invader ? 0.85F : 1.F, static_cast<float>(night));
    }
    survey_sites();
    for (int army = 0; army < std::ssize(situation.theatre.armies); ++army) {
        if (situation.theatre.armies[army].side() == pb::SEAT_FRENCH) continue;
        const auto [left, full] = situation.morale(army);
        const float wear = daily_wear * full * static_cast<float>(situation.nights_left());
        morale_.at(army) = full;
        margin_.at(army) = left > 0 ? left - wear : -never * full;
    }
    gauge_objective();
    for (const Formation& formation : formations) {
        auto& marches = marches_.emplace_back();
        const Body& body = formation.body;
        for (const Node site : sites_) {
            const Route route = situation.route_to(site, body);
            marches.push_back(march(formation.delay + hindrance(situation, body, site) +
                                    situation.theatre.days_to(route)[body.node]));
        }
    }
    float sum = 0;
    for (std::size_t each = 0; each < guesses * towns_; ++each) {
        sum += guesses_.emplace_back(guess(each % towns_, rng)).weight;
    }
    for (Guess& each : guesses_) each.weight /= sum;
}

// A column is some hours long, and no march goes quite to time.
Assessment::March Assessment::march(float days) const {
    March march{.days = days};
    for (int night = 0; night < horizon; ++night) {
        const float spare = today_ + static_cast<float>(night) - friction * days;
        march.arrived[night] = std::clamp(0.6F + 2 * spare, 0.F, 1.F);
    }
    return march;
}

float Assessment::days_for(const Foe& foe, std::size_t site) const {
    const bool moves_today =
        situation_.invader && situation_.view.status().turn().map() == pb::MAP_CAMPAIGN;
    const float wait = is_tactical(foe.node) || moves_today ? 0 : foe.seen ? today_ : today_ / 3;
    return wait + situation_.theatre.days_to({sites_[site]})[foe.node];
}

void Assessment::survey_sites() {
    const Theatre& theatre = situation_.theatre;
    for (std::size_t site = 0; site < sites_.size(); ++site) {
        const auto stands = [&](const auto& troops) {
            const Node node = is_tactical(sites_[site]) ? troops.node : theatre.cover(troops.node);
            return node == sites_[site] && troops.strength > 0;
        };
        const bool own = std::ranges::any_of(situation_.bodies, stands);
        const bool his = std::ranges::any_of(situation_.foes, stands);
        const bool taken = situation_.invader ? own : his;
        const bool kept = (situation_.invader ? his : own) || site == towns_;
        tenure_.push_back(taken ? possession : kept ? 1 / possession : 1);

        const bool scores = is_tactical(sites_[site]) &&
                            std::ranges::count(theatre.scenario.towns(), hex_of(sites_[site])) > 0;
        scores_.push_back(scores ? 1 : 0);
        supplied_.push_back(situation_.counts(sites_[site]) ? theatre.supplied_by(sites_[site])
                                                            : -1);
        auto& shares = support_.emplace_back();
        const Days& days = theatre.days_to({sites_[site]});
        for (std::size_t from = 0; from < sites_.size(); ++from) {
            // Help between the two maps comes a day late.
            const bool helps = from < towns_ && (site == towns_ || is_tactical(sites_[from]) ==
                                                                       is_tactical(sites_[site]));
            const float share = helps ? 0.8F * (1 - days[sites_[from]] / sound_of_guns) : 0;
            shares.push_back(from == site ? 1 : std::max(0.F, share));
        }
    }
}

// Whatever is still on the campaign map can be turned on the objective when he sees fit.
void Assessment::gauge_objective() {
    for (const Foe& foe : situation_.foes) {
        const bool free = foe.seen && !is_tactical(foe.node);
        const float share = free ? 0.9F : 0.4F;
        const March his = march(days_for(foe, towns_));
        for (int night = 0; night < horizon; ++night) {
            enemy_at_objective_[night] += share * foe.strength * his.arrived[night];
        }
    }
}

// Most of his bodies make for one town, and the rest for whichever is nearest.
Assessment::Guess Assessment::guess(std::size_t focus, Rng& rng) const {
    Guess guess{.weight = 0, .enemy = Deployment(sites_.size())};
    float all = 1;
    float way = 0;
    for (const Foe& foe : situation_.foes) {
        std::size_t site = focus;
        const bool strays = rng.percent(40);
        for (std::size_t town = 0; town < towns_ && strays; ++town) {
            if (days_for(foe, town) < days_for(foe, site)) site = town;
        }
        const auto error = static_cast<float>(foe.known ? 1 : rng.between(0.7, 1.3));
        const float strength =
            foe.strength * error * (is_tactical(foe.node) || !is_tactical(sites_[site]) ? 1 : 0.7F);
        const March his = march(days_for(foe, site));
        Presence& presence = guess.enemy[site];
        for (int night = 0; night < horizon; ++night) {
            presence.there[night] += strength * his.arrived[night];
            presence.prey[night] += situation_.quarry(foe.army) * strength * his.arrived[night];
            presence.foot[night] = std::max(presence.foot[night], his.arrived[night]);
        }
        all += foe.strength;
        way += foe.strength * std::min(5.F, days_for(foe, focus));
    }
    lend_support(guess.enemy);
    // He is likelier to gather where he has less far to go.
    guess.weight = std::exp(-1.5F * way / all);
    return guess;
}

void Assessment::lend_support(Deployment& deployment) const {
    for (std::size_t site = 0; site < sites_.size(); ++site) {
        Nights near{};
        for (std::size_t from = 0; from < sites_.size(); ++from) {
            const float share = support_[site][from];
            for (int night = 0; night < horizon; ++night) {
                near[night] += share * deployment[from].there[night];
            }
        }
        deployment[site].near = near;
    }
}

// The chance that the invader wins by the objective.
float Assessment::chance_of_objective(const Presence& own) const {
    const pb::Scenario& scenario = situation_.theatre.scenario;
    const auto needed = static_cast<float>(scenario.objective_strength());
    const Nights& invaders = situation_.invader ? own.there : enemy_at_objective_;
    const Nights& defenders = situation_.invader ? enemy_at_objective_ : own.near;
    const auto held = [&](int night) {
        const float enough = std::clamp(2 * invaders[night] / needed - 1, 0.F, 1.F);
        return enough * chance_to_prevail(tenure_.back() * invaders[night], defenders[night]);
    };
    const int days_more = static_cast<int>(scenario.objective_turns()) - 1 -
                          static_cast<int>(situation_.view.status().objective_held());
    float chance = 0;
    for (int night = 0; night + 1 < horizon && night + days_more < situation_.nights_left();
         ++night) {
        const float kept = days_more > 0 ? 0.3F + 0.7F * held(night + 1) : 1;
        chance = std::max(chance, held(night) * kept);
    }
    return std::min(0.95F, leanings_.objective * chance);
}

// The chance that enough of the defender's armies break, if their depots cost them so much more.
float Assessment::chance_of_breaking(const Armies& privation) const {
    Armies chances{};
    std::size_t present = 0;
    for (std::size_t army = 0; army < chances.size(); ++army) {
        if (morale_[army] == 0) continue;
        chances[present++] =
            chance_from_lead((privation[army] - margin_[army]) / (0.4F * morale_[army]));
    }
    std::ranges::sort(chances, std::greater());
    const std::size_t needed = std::clamp<std::size_t>(
        situation_.theatre.scenario.armies_to_demoralise(), 1, std::max<std::size_t>(1, present));
    float all = 1;
    for (std::size_t army = 0; army < needed; ++army) all *= chances[army];
    // An army that retires leaves its ally to fight alone, which is half the battle.
    return situation_.theatre.rules.broken_armies_retire() ? std::lerp(all, chances[0], 0.4F) : all;
}

float Assessment::outcome(const Deployment& own, const Deployment& enemy, float objective) const {
    const bool invader = situation_.invader;
    float points = 0;
    Armies privation{};
    const auto depot_cost = static_cast<float>(situation_.theatre.scenario.depot_cost());
    float fighting = 0;
    for (std::size_t town = 0; town < towns_; ++town) {
        const Presence& invaders = (invader ? own : enemy)[town];
        const Presence& defenders = (invader ? enemy : own)[town];
        for (int night = 0; night < horizon; ++night) {
            if (invaders.there[night] == 0) continue;
            const float taken =
                chance_to_prevail(tenure_[town] * invaders.near[night], defenders.near[night]);
            const float held =
                weights_[night] * leanings_.towns[town] * taken * invaders.foot[night];
            points += scores_[town] * held;
            if (supplied_[town] >= 0) privation.at(supplied_[town]) += depot_cost * held;
            const float won = invader ? taken : 1 - taken;
            const float engaged = std::min(invaders.there[night], defenders.near[night]);
            const float quarry = (enemy[town].prey[night] + 5) / (enemy[town].there[night] + 5);
            fighting += std::min(1.F, weights_[night]) * engaged *
                        (quarry * won - scheme_.thrift * (1 - won));
        }
    }
    const auto wanted = static_cast<float>(situation_.theatre.scenario.town_points());
    const auto scored = static_cast<float>(situation_.view.status().town_points());
    const float by_towns =
        wanted > 0 ? chance_from_lead((scored + points + 0.5F - wanted) / (0.4F * wanted)) : 0;
    const float by_depots = depot_cost > 0 ? chance_of_breaking(privation) : 0;
    const float victory = 1 - (1 - by_towns) * (1 - by_depots) * (1 - objective);
    float headway = wanted > 0 ? points / wanted : 0;
    for (std::size_t army = 0; army < privation.size(); ++army) {
        if (privation[army] > 0) headway += 0.5F * privation[army] / std::max(1.F, morale_[army]);
    }
    const float gain = worth_of_victory * (victory + 0.15F * headway);
    return (invader ? gain : -gain) + daily_toll * fighting;
}

float Assessment::worth(const Picks& sites) const {
    Deployment own(sites_.size());
    for (std::size_t each = 0; each < formations_.size(); ++each) {
        const Formation& formation = formations_[each];
        const Nights& arrived = marches_[each][sites[each]].arrived;
        Presence& presence = own[sites[each]];
        for (int night = 0; night < horizon; ++night) {
            presence.there[night] += static_cast<float>(formation.body.strength) * arrived[night];
            if (!formation.has_infantry) continue;
            presence.foot[night] = std::max(presence.foot[night], arrived[night]);
        }
    }
    lend_support(own);
    const float objective = chance_of_objective(own.back());
    float mean = 0;
    float worst = 1e9F;
    for (const Guess& guess : guesses_) {
        const float worth = outcome(own, guess.enemy, objective);
        mean += guess.weight * worth;
        worst = std::min(worst, worth);
    }
    // The enemy reacts to what he sees, so he will not always guess wrong.
    return std::lerp(mean, worst, pessimism);
}

}  // namespace sambre::bot
