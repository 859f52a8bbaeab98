#include "client/bot/marches.h"

#include <algorithm>

namespace sambre::bot {
namespace {

constexpr float day_of_marching = 0.12F;  // what a day gained is worth, for each SP
constexpr int transfer_tags = 10000;      // a tag from here on is one of the answer's options

// The enemy in one campaign hex.
struct Host {
    Node node = 0;
    float strength = 0;
    float bonus = 0;
    bool seen = false;
    bool on_campaign_map = false;
    float stray = 0;
};

// One's own troops in one campaign hex, or all who attack one.
struct Camp {
    Node node = 0;
    float strength = 0;
    int bonus = 0;
    bool fights = false;  // they are on the campaign map
    bool wet = true;      // they all attack over water
    bool headquarters = false;
};

Camp& camp_at(std::vector<Camp>& camps, Node node) {
    const auto found = std::ranges::find(camps, node, &Camp::node);
    return found != camps.end() ? *found : camps.emplace_back(Camp{.node = node});
}

// What a set of campaign positions is worth, in SP.
class Dispositions {
public:
    Dispositions(const Situation& situation, const Scheme& scheme)
        : situation_(situation), theatre_(situation.theatre), scheme_(scheme) {
        for (const Foe& foe : situation.foes) {
            const Node node = theatre_.cover(foe.node);
            auto host = std::ranges::find_if(hosts_, [&](const Host& other) {
                return other.node == node && other.seen == foe.seen;
            });
            if (host == hosts_.end()) host = hosts_.insert(host, {.node = node, .seen = foe.seen});
            host->strength += foe.strength;
            host->bonus = std::max(host->bonus, foe.bonus);
            host->on_campaign_map = host->on_campaign_map || !is_tactical(foe.node);
            host->stray = foe.stray;
        }
    }

    std::vector<Focus> focuses() const {
        std::vector<Focus> focuses{{theatre_.objective()}};
        for (const Host& host : hosts_) {
            if (!host.seen) continue;
            Focus& around = focuses.emplace_back();
            for (const Way& way : theatre_.ways(host.node)) around.push_back(way.to);
        }
        return focuses;
    }

    float worth(const std::vector<Body>& bodies) {
        camps_.clear();
        attacks_.clear();
        for (const Body& body : bodies) {
            if (body.place == pb::PLACE_QUEUED) continue;
            Camp& camp = camp_at(camps_, theatre_.cover(body.node));
            camp.strength += body.strength;
            camp.bonus = std::max(camp.bonus, body.bonus);
            camp.fights = camp.fights || body.place == pb::PLACE_CAMPAIGN;
            camp.headquarters = camp.headquarters || body.headquarters;
        }
        float worth = 0;
        for (const Camp& camp : camps_) {
            if (!camp.fights) continue;
            const Outlook& outlook = outlook_of(camp.node);
            if (outlook.facing != nullptr && camp.strength > 0) join_attack(camp, *outlook.facing);
            worth -= danger(camp, outlook);
        }
        for (const Camp& attack : attacks_) worth += gain(attack);
        return worth + objective_worth();
    }

private:
    struct Outlook {
        const Host* facing = nullptr;  // whom a force here must attack
        float menace = 0;              // SP that may attack it next
        float bonus = 0;
    };

    const Outlook& outlook_of(Node node) {
        const auto [found, fresh] = outlooks_.try_emplace(node);
        Outlook& outlook = found->second;
        if (!fresh) return outlook;
        for (const Host& host : hosts_) {
            const bool in_zone = host.on_campaign_map || theatre_.atlas.in_area(CampaignHex(node));
            if (host.seen && host.strength > 0 && in_zone && theatre_.way(node, host.node) &&
                (outlook.facing == nullptr || host.node == theatre_.objective())) {
                outlook.facing = &host;
            }
            const float marches = theatre_.miles(node, host.node) / theatre_.day_miles();
            const float share =
                std::clamp(2.2F - 1.7F * marches, 0.F, 0.9F) * (host.on_campaign_map ? 1 : 0.3F);
            outlook.menace += share * host.strength;
            if (share > 0.5F) outlook.bonus = std::max(outlook.bonus, host.bonus);
        }
        return outlook;
    }

    void join_attack(const Camp& camp, const Host& host) {
        Camp& attack = camp_at(attacks_, host.node);
        attack.strength += camp.strength;
        attack.bonus = std::max(attack.bonus, camp.bonus);
        attack.wet = attack.wet && theatre_.way(camp.node, host.node)->wet;
    }

    // The enemy's strength is a guess, so the odds are read for less and for more.
    Prospect prospect(float attack, float defence, float modifier) const {
        Prospect mean;
        for (const float error : {0.8F, 1.F, 1.25F}) {
            const Prospect one = situation_.tables.campaign(
                attack * error, defence, static_cast<int>(std::lround(modifier)), false);
            mean.win += one.win / 3;
            mean.own_loss += one.own_loss / 3;
            mean.enemy_loss += one.enemy_loss / 3;
        }
        return mean;
    }

    float gain(const Camp& attack) const {
        const Host& host = *std::ranges::find_if(
            hosts_, [&](const Host& each) { return each.seen && each.node == attack.node; });
        const Prospect odds =
            prospect(attack.strength, host.strength,
                     attack.bonus - host.bonus - theatre_.rough(host.node) - attack.wet);
        float ground = scheme_.daring * std::min(attack.strength, 2 * host.strength);
        if (host.node == theatre_.objective()) {
            ground += situation_.stake() * (situation_.invader ? 1 : 5);
        }
        const float setback = (1 - odds.win) * 0.3F * day_of_marching * attack.strength;
        return odds.enemy_loss - odds.own_loss + odds.win * ground - setback;
    }

    Prospect enemy_prospect(const Camp& camp, const Outlook& outlook) const {
        return prospect(outlook.menace, camp.strength,
                        outlook.bonus - camp.bonus - theatre_.rough(camp.node));
    }

    float danger(const Camp& camp, const Outlook& outlook) const {
        if (outlook.menace < 1) return 0;
        if (camp.strength == 0) return camp.headquarters ? situation_.stake() / 10 : 0.2F;
        if (scheme_.caution == 0) return 0;
        const Prospect his = enemy_prospect(camp, outlook);
        return scheme_.caution * std::max(0.F, his.enemy_loss - his.own_loss);
    }

    // The stake, by the chance that one's own side has the objective after the enemy's turn.
    float objective_worth() {
        const auto camp = std::ranges::find(camps_, theatre_.objective(), &Camp::node);
        const Outlook& outlook = outlook_of(theatre_.objective());
        const float needed = theatre_.scenario.objective_strength();
        const bool held =
            camp != camps_.end() && camp->strength >= (situation_.invader ? needed : 1);
        if (!held) return situation_.invader || outlook.menace < needed ? 0 : -situation_.stake();
        const float lost = outlook.menace < 1 ? 0 : enemy_prospect(*camp, outlook).win;
        if (situation_.invader) return 1.5F * situation_.stake() * (1 - lost);
        return outlook.menace < needed ? 0 : -situation_.stake() * lost;
    }

    const Situation& situation_;
    const Theatre& theatre_;
    const Scheme& scheme_;
    std::vector<Host> hosts_;
    std::unordered_map<Node, Outlook> outlooks_;
    std::vector<Camp> camps_;
    std::vector<Camp> attacks_;
};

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
                     const std::vector<Marcher>& marchers, int rounds, Luck& luck) {
    Dispositions dispositions(situation, plan.scheme);
    Marches marches{.orders = {}, .bodies = situation.bodies};
    Placement placement{.movers = {}, .focuses = dispositions.focuses(), .together = {}};
    for (const Marcher& marcher : marchers) {
        const Choices& choices =
            placement.movers.emplace_back(choices_of(situation, plan, marcher));
        if (plan.scheme.caution == 0) continue;
        placement.focuses.push_back({std::ranges::max(choices, {}, &Choice::worth).node});
        placement.focuses.push_back({marcher.body->node});
    }
    placement.prune(4 + 4 * rounds);
    const auto march = [&](const Picks& picks) {
        float crowding = 0;
        for (std::size_t mover = 0; mover < picks.size(); ++mover) {
            Body& body = marches.bodies[marchers[mover].body - situation.bodies.data()];
            body.node = placement.movers[mover][picks[mover]].node;
            body.place = is_tactical(body.node) ? pb::PLACE_QUEUED : pb::PLACE_CAMPAIGN;
            for (std::size_t other = 0; other < mover && is_tactical(body.node); ++other) {
                if (placement.movers[other][picks[other]].node != body.node) continue;
                crowding += 0.05F * day_of_marching * body.strength * marchers[other].body->units;
            }
        }
        return crowding;
    };
    placement.together = [&](const Picks& picks) {
        const float crowding = march(picks);
        return dispositions.worth(marches.bodies) - crowding;
    };
    const Picks picks = placement.solve(rounds, luck);
    march(picks);
    for (std::size_t mover = 0; mover < picks.size(); ++mover) {
        const Choice& choice = placement.movers[mover][picks[mover]];
        const Marcher& marcher = marchers[mover];
        if (choice.tag >= transfer_tags) {
            marches.orders.push_back(marcher.answer.options(choice.tag - transfer_tags).order());
        } else if (choice.tag >= 0) {
            marches.orders.push_back(move_order(marcher.body->id, hex_of(choice.node)));
        }
    }
    return marches;
}

}  // namespace sambre::bot
