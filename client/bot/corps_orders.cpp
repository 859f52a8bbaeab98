#include "client/bot/corps_orders.h"

#include <algorithm>
#include <set>

namespace sambre::bot {
namespace {

using FormationOrder = pb::Order::Formation;

constexpr float day_gained = 0.13F;    // in SP, for each SP
constexpr float out_of_range = 0.15F;  // for each SP beyond its leader's range
constexpr int hexes_to_a_target = 6;

bool takes_the_field(const Situation& situation, const pb::Piece& piece) {
    return piece.place() == pb::PLACE_TACTICAL ||
           (piece.place() == pb::PLACE_QUEUED && situation.can_move(piece.id()));
}

std::vector<const pb::Piece*> corps_of(const Situation& situation, const pb::Piece& leader) {
    std::vector<const pb::Piece*> corps{&leader};
    for (const pb::Piece& piece : situation.view.pieces()) {
        if (is_unit(piece) && piece.leader() == leader.id() && takes_the_field(situation, piece))
            corps.push_back(&piece);
    }
    return corps;
}

pb::Order corps_order(const pb::Piece& leader, FormationOrder::Stance stance, Node place,
                      Node line_to = 0) {
    pb::Order order;
    FormationOrder& formation = *order.mutable_order();
    formation.set_leader(leader.id());
    formation.set_alone(true);
    formation.set_stance(stance);
    formation.mutable_place()->set_map(pb::MAP_TACTICAL);
    formation.mutable_place()->set_hex(hex_of(place));
    formation.set_line_to(line_to != 0 ? hex_of(line_to) : 0);
    return order;
}

// Around where its pieces are or are wanted, and against the enemy near them.
std::vector<pb::Order> orders_to_try(const Situation& situation,
                                     const std::vector<const pb::Piece*>& corps, Node goal,
                                     bool thorough, const Expected& expected) {
    const pb::Piece& leader = *corps.front();
    std::vector<pb::Order> orders{corps_order(leader, FormationOrder::STANCE_MARCH, goal)};
    std::set<Node> wanted;
    for (const pb::Piece* piece : corps) {
        if (expected.contains(piece->id())) wanted.insert(expected.at(piece->id()));
    }
    std::set<Node> places = wanted;
    if (leader.place() == pb::PLACE_TACTICAL) places.insert(node_of(leader));
    for (const Node place : places) {
        orders.push_back(corps_order(leader, FormationOrder::STANCE_HOLD, place));
        orders.push_back(corps_order(leader, FormationOrder::STANCE_MARCH, place));
        for (const Node other : wanted) {
            if (place < other && situation.theatre.hexes_apart(place, other) <= 4)
                orders.push_back(corps_order(leader, FormationOrder::STANCE_HOLD, place, other));
        }
    }
    std::set<Node> around;
    for (const Node place : places) {
        for (const Way& way : situation.theatre.ways(place)) {
            if (thorough && is_tactical(way.to) && !places.contains(way.to)) around.insert(way.to);
        }
    }
    for (const Node place : around)
        orders.push_back(corps_order(leader, FormationOrder::STANCE_MARCH, place));
    for (const Foe& foe : situation.foes) {
        const auto is_near = [&](Node place) {
            return situation.theatre.hexes_apart(place, foe.node) <= hexes_to_a_target / 2;
        };
        if (foe.seen && is_tactical(foe.node) && std::ranges::any_of(places, is_near))
            orders.push_back(corps_order(leader, FormationOrder::STANCE_ATTACK, foe.node));
    }
    return orders;
}

Expected outcome_of(const Situation& situation, const std::vector<const pb::Piece*>& corps,
                    const pb::Forecast& forecast, Expected expected) {
    for (const pb::Piece* piece : corps) {
        if (piece->place() == pb::PLACE_TACTICAL) expected[piece->id()] = node_of(*piece);
    }
    for (const pb::Option& step : forecast.steps()) {
        if (!step.has_order()) continue;
        for (const std::string& id : step.fact().pieces()) {
            if (situation.piece(id) != nullptr)
                expected[id] = tactical_node(step.fact().to().hex());
        }
    }
    return expected;
}

float worth_of(const Situation& situation, const Plan& plan, Battlefield& battlefield,
               const std::vector<const pb::Piece*>& corps, const Expected& expected) {
    const Theatre& theatre = situation.theatre;
    std::vector<Troop> troops;
    for (const auto& [id, node] : expected) {
        auto troop = std::ranges::find(troops, node, &Troop::node);
        if (troop == troops.end()) troop = troops.insert(troop, {.node = node});
        troop->add(*situation.piece(id));
    }
    float worth = battlefield.worth(troops);
    const auto leader = expected.find(corps.front()->id());
    for (const pb::Piece* piece : corps) {
        const auto at = expected.find(piece->id());
        if (at == expected.end()) continue;
        Group group;
        group.body.node = piece->place() == pb::PLACE_TACTICAL ? node_of(*piece) : at->second;
        group.add(*piece, theatre);
        const bool bound = situation.view.status().must_cross() && piece->headquarters();
        const auto strength = static_cast<float>(piece->combat_strength());
        worth -= day_gained * (strength + (bound ? 30.F : 0.5F)) *
                 theatre.days_to(plan.route_for(group.body))[at->second];
        if (leader != expected.end() &&
            theatre.hexes_apart(leader->second, at->second) >
                static_cast<int>(theatre.rules.tactical().leader_range())) {
            worth -= out_of_range * strength;
        }
    }
    return worth;
}

}  // namespace

std::vector<std::string> corps_to_order(const Situation& situation) {
    std::vector<std::pair<int, std::string>> urgent;
    for (const pb::Piece& piece : situation.view.pieces()) {
        if (!takes_the_field(situation, piece) || is_adrift(piece)) continue;
        const pb::Piece* superior = situation.piece(piece.leader());
        const bool led = superior != nullptr && takes_the_field(situation, *superior);
        if (piece.kind() != pb::KIND_LEADER && (!is_unit(piece) || led)) continue;
        const auto corps = corps_of(situation, piece);
        if (std::ranges::none_of(corps, [&](auto* each) { return situation.can_move(each->id()); }))
            continue;
        int strength = 0;
        for (const pb::Piece* each : corps) strength += static_cast<int>(each->combat_strength());
        const bool near = piece.place() == pb::PLACE_TACTICAL &&
                          std::ranges::any_of(situation.foes, [&](const Foe& foe) {
                              return foe.seen && situation.theatre.hexes_apart(
                                                     node_of(piece), foe.node) <= hexes_to_a_target;
                          });
        const int initiative = situation.theatre.rating(piece.id()).initiative;
        urgent.emplace_back(-strength * (near ? 3 : 1) * (7 - initiative), piece.id());
    }
    std::ranges::sort(urgent);
    std::vector<std::string> ids;
    ids.reserve(urgent.size());
    for (auto& each : urgent) ids.push_back(std::move(each.second));
    return ids;
}

pb::Order best_corps_order(const Situation& situation, const Plan& plan, const Ask& ask,
                           const pb::Piece& leader, Node goal, bool thorough,
                           const Expected& by_hand, Expected& expected) {
    const auto corps = corps_of(situation, leader);
    const std::vector<pb::Order> orders = orders_to_try(situation, corps, goal, thorough, by_hand);
    Battlefield battlefield(situation, plan.scheme);
    const pb::Order* best = nullptr;
    Expected best_outcome;
    float most = 0;
    for (const pb::Order& order : orders) {
        Expected outcome = outcome_of(situation, corps, ask_order(ask, order).forecast(), expected);
        const float worth = worth_of(situation, plan, battlefield, corps, outcome);
        if (best != nullptr && worth <= most) continue;
        best = &order;
        most = worth;
        best_outcome = std::move(outcome);
    }
    expected = std::move(best_outcome);
    return *best;
}

pb::Order staff_order(const Situation& situation, const Plan& plan, const Ask& ask, Group leader) {
    leader.answer = ask_about(ask, leader.id());
    const auto move = post_leader(situation, plan, leader);
    return corps_order(*leader.pieces.front(), FormationOrder::STANCE_MARCH,
                       move ? tactical_node(move->move().path(0)) : leader.body.node);
}

std::optional<pb::Order> cancel_an_order(const Situation& situation, const Ask& ask) {
    for (const pb::FormationOrder& formation : situation.view.formations()) {
        for (const std::string& id : formation.pieces()) {
            pb::Order order;
            order.mutable_order()->set_leader(id);
            // 8.7: a leader's order is refused if any of his units is adrift.
            if (would_accept(ask, order)) return order;
        }
    }
    return {};
}

std::optional<pb::Order> free_a_force(const Situation& situation) {
    for (const pb::FormationOrder& formation : situation.view.formations()) {
        for (const std::string& id : formation.pieces()) {
            if (situation.piece(id)->place() != pb::PLACE_CAMPAIGN) continue;
            pb::Order order;
            order.mutable_order()->set_leader(id);
            order.mutable_order()->set_alone(true);
            return order;
        }
    }
    return {};
}

}  // namespace sambre::bot
