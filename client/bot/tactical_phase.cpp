#include "client/bot/tactical_phase.h"

#include <algorithm>
#include <span>

#include "client/bot/belief/worlds.h"
#include "client/bot/search/evolution.h"

namespace sambre::bot {
namespace {

constexpr float turns_to_danger = 1.4F;  // nearer than this, nobody follows a march order
constexpr float turns_to_contact = 2;    // nearer than this, every move is made by hand

constexpr float turns_to_split = 1.3F;

// 8.3: only a unit by itself can take to road column, and the enemy must be far off.
void ask_for_moves(const Situation& situation, const Scheme& scheme, const Ask& ask, Group& group) {
    group.answer = ask_about(ask, group.id(), false, group.companions());
    const bool on_highway = situation.theatre.atlas.tactical.best_road(
                                TacticalHex(hex_of(group.body.node))) == pb::ROAD_KIND_PRIMARY;
    if (scheme.caution > 0 && on_highway && group.troop.units == 1)
        group.in_column = ask_about(ask, group.id(), true, group.companions());
}

// Those on the tactical map.
std::vector<const pb::Piece*> units_of(const Situation& situation, const pb::Piece& leader) {
    std::vector<const pb::Piece*> units;
    if (leader.kind() != pb::KIND_LEADER) return units;
    for (const auto& piece : situation.view.pieces()) {
        if (piece.place() == pb::PLACE_TACTICAL && is_unit(piece) &&
            piece.leader() == leader.id()) {
            units.push_back(&piece);
        }
    }
    return units;
}

bool foe_within(const Situation& situation, Node node, float turns) {
    return std::ranges::any_of(situation.foes, [&](const Foe& foe) {
        return foe.seen && foe.strength > 0 &&
               situation.theatre.miles(node, foe.node) <= turns * situation.theatre.turn_miles();
    });
}

std::vector<Group> groups_of(const Situation& situation, const Plan& plan,
                             const Battlefield& battlefield, bool thorough,
                             const std::set<std::string>& settled) {
    std::vector<Group> groups;
    // Units first, so that each leader finds his own.
    for (const bool leaders : {false, true}) {
        for (const auto& piece : situation.view.pieces()) {
            if ((piece.kind() == pb::KIND_LEADER) != leaders || settled.contains(piece.id()) ||
                piece.place() != pb::PLACE_TACTICAL || !situation.can_move(piece.id())) {
                continue;
            }
            Group own = group_of(piece, situation.theatre);
            const bool splits = thorough && battlefield.near_enemy(own.body.node, turns_to_split);
            const int room = static_cast<int>(situation.theatre.rules.tactical().stack());
            Group* host = nullptr;
            for (Group& group : groups) {
                if (group.body.node != own.body.node || group.corps != own.corps ||
                    plan.route_for(group.body) != plan.route_for(own.body))
                    continue;
                const bool fits = leaders || (splits ? group.troop.arms == own.troop.arms &&
                                                           group.troop.units < room - 1
                                                     : is_unit(piece));
                if (fits && (host == nullptr || group.troop.strength > host->troop.strength)) {
                    host = &group;
                }
            }
            if (host != nullptr) {
                host->add(piece, situation.theatre);
            } else if (!leaders) {
                groups.push_back(std::move(own));
            }
        }
    }
    return groups;
}

// 8.7: a corps that ends the date beyond its headquarters' reach is told where to go if no dispatch
// comes in the morning. It is 0 for any other.
Node goal_for_tomorrow(const Situation& situation, const Plan& plan, const pb::Piece& leader) {
    const Theatre& theatre = situation.theatre;
    const bool is_due =
        (situation.view.status().turn().index() + 1) % theatre.turns_a_date() == 0 &&
        theatre.rules.headquarters().daily_dispatches() &&
        theatre.rules.advanced().tactical_command();
    if (!is_due || leader.place() != pb::PLACE_TACTICAL || units_of(situation, leader).empty())
        return 0;
    const Node node = node_of(leader);
    const pb::Piece* chief =
        situation.piece(situation.army(theatre.army_number(leader.army())).headquarters());
    const bool in_reach = chief != nullptr && chief->place() == pb::PLACE_TACTICAL &&
                          theatre.hexes_apart(node_of(*chief), node) <=
                              static_cast<int>(theatre.rules.tactical().commander_range());
    const Node goal =
        last_tactical_hex(theatre, node, plan.route_for(group_of(leader, theatre).body));
    return in_reach || goal == node || foe_within(situation, node, 1) ? 0 : goal;
}

}  // namespace

Manoeuvre survey_manoeuvre(const Situation& situation, const Plan& plan, const Ask& ask,
                           const Search& search, const std::set<std::string>& settled) {
    Battlefield battlefield(situation, plan.scheme);
    std::vector<Group> movers = groups_of(situation, plan, battlefield, search.thorough(), settled);
    for (Group& group : movers) ask_for_moves(situation, plan.scheme, ask, group);
    return {situation, plan, std::move(battlefield), std::move(movers)};
}

Node last_tactical_hex(const Theatre& theatre, Node node, Route route) {
    for (Node next = node; is_tactical(next); next = theatre.step(node, route)) node = next;
    return node;
}

// Commands go to the leaders who have most to move and least initiative, and first near the enemy.
TacticalPhase::Maybe TacticalPhase::command(const Moment& now) {
    const Theatre& theatre = now.situation.theatre;
    if (!theatre.rules.advanced().tactical_command()) return {};
    std::vector<std::pair<float, const pb::Piece*>> leaders;
    for (const auto& leader : now.situation.view.pieces()) {
        if (leader.kind() != pb::KIND_LEADER || leader.place() != pb::PLACE_TACTICAL) continue;
        if (now.situation.army(theatre.army_number(leader.army())).commands_left() == 0) continue;
        float troops = 0;
        for (const pb::Piece* unit : units_of(now.situation, leader)) {
            troops += unit->combat_strength();
        }
        const float urge = foe_within(now.situation, node_of(leader), turns_to_contact) ? 3 : 1;
        leaders.emplace_back(troops * urge * (7 - theatre.rating(leader.id()).initiative), &leader);
    }
    std::ranges::stable_sort(leaders, std::greater(), [](const auto& each) { return each.first; });
    for (const auto& [worth, leader] : leaders) {
        pb::Order order;
        order.mutable_command()->set_piece(leader->id());
        if (Maybe given = worth > 0 ? attempts_.once(order, now.ask) : Maybe{}) return given;
    }
    return {};
}

// Where it matters who can move, near the enemy or on the way out, the dice are rolled first.
TacticalPhase::Maybe TacticalPhase::roll_initiative(const Moment& now) {
    const Theatre& theatre = now.situation.theatre;
    if (!theatre.rules.advanced().tactical_command()) return {};
    for (const auto& piece : now.situation.view.pieces()) {
        if (!is_unit(piece) || piece.place() != pb::PLACE_TACTICAL ||
            piece.activity() != pb::Piece::ACTIVITY_IDLE || !now.situation.can_move(piece.id())) {
            continue;
        }
        const Node node = node_of(piece);
        if (!theatre.on_edge(node) && !foe_within(now.situation, node, turns_to_contact)) continue;
        pb::Order order;
        order.mutable_initiative()->set_piece(piece.id());
        if (Maybe given = attempts_.once(order, now.ask)) return given;
    }
    return {};
}

TacticalPhase::Maybe TacticalPhase::reorganise(const Moment& now) {
    const pb::Order* best = nullptr;
    const auto strength = [&](const pb::Order& order) {
        return now.situation.theatre.rating(order.reorganise().piece()).strength;
    };
    for (const auto& option : now.situation.view.prompt().options()) {
        const pb::Order& order = option.order();
        if (order.has_reorganise() && (!best || strength(order) > strength(*best))) best = &order;
    }
    return best != nullptr ? *best : Maybe{};
}

// A unit that is out of its leader's range comes under one in its hex.
TacticalPhase::Maybe TacticalPhase::adopt_strays(const Moment& now) {
    const Situation& situation = now.situation;
    const int range = static_cast<int>(situation.theatre.rules.tactical().leader_range());
    if (!situation.theatre.rules.advanced().tactical_command()) return {};
    for (const auto& unit : situation.view.pieces()) {
        if (!is_unit(unit) || unit.place() != pb::PLACE_TACTICAL || unit.march_to() != 0) continue;
        const pb::Piece* own = situation.piece(unit.leader());
        if (own != nullptr && own->place() == pb::PLACE_TACTICAL &&
            situation.theatre.hexes_apart(node_of(*own), node_of(unit)) <= range) {
            continue;
        }
        for (const auto& leader : situation.view.pieces()) {
            if (leader.kind() != pb::KIND_LEADER || node_of(leader) != node_of(unit)) continue;
            if (Maybe given = attempts_.once(merge_order(unit.id(), leader.id()), now.ask))
                return given;
        }
    }
    return {};
}

// Vedettes scout under double-blind. Under the standard fog they would only clutter the map.
TacticalPhase::Maybe TacticalPhase::post_vedettes(const Moment& now) {
    const Theatre& theatre = now.situation.theatre;
    if (!theatre.double_blind || !theatre.rules.advanced().decoys()) return {};
    for (const auto& piece : now.situation.view.pieces()) {
        if (piece.kind() != pb::KIND_CAVALRY || piece.place() != pb::PLACE_TACTICAL) continue;
        if (foe_within(now.situation, node_of(piece), turns_to_contact)) continue;
        pb::Order order;
        order.mutable_decoy()->set_piece(piece.id());
        if (Maybe given = attempts_.once(order, now.ask)) return given;
    }
    return {};
}

// Stacks whose route goes on by the campaign map march off. They are a force only from the next
// date, so until its last turn a leader waits for his units to close up.
TacticalPhase::Maybe TacticalPhase::leave(const Moment& now) {
    const Situation& situation = now.situation;
    const Theatre& theatre = situation.theatre;
    const bool last_turn =
        (situation.view.status().turn().index() + 1) % theatre.turns_a_date() == 0;
    for (const auto& piece : situation.view.pieces()) {
        const Node node = node_of(piece);
        if (piece.place() != pb::PLACE_TACTICAL || !theatre.on_edge(node)) continue;
        const Route route = now.plan.route_for(group_of(piece, theatre).body);
        const Node exit = last_tactical_hex(theatre, node, route);
        if (is_tactical(route.goal) || theatre.step(exit, route) != theatre.cover(node)) continue;
        const auto lags = [&](const pb::Piece* unit) {
            const bool ready = unit->activity() != pb::Piece::ACTIVITY_INERT &&
                               (node_of(*unit) == node || situation.can_move(unit->id()));
            return !ready || theatre.hexes_apart(node_of(*unit), node) > 2;
        };
        if (!last_turn && std::ranges::any_of(units_of(situation, piece), lags)) continue;
        pb::Order order;
        order.mutable_exit()->add_pieces(piece.id());
        if (would_accept(now.ask, order)) return order;
    }
    return {};
}

// Far from the enemy, troops that no command reaches follow a march order; near him, none does.
// The view lists leaders first, and a leader's order is his units' too.
TacticalPhase::Maybe TacticalPhase::give_march_orders(const Moment& now) {
    const Theatre& theatre = now.situation.theatre;
    if (!theatre.rules.advanced().tactical_command()) return {};
    for (const auto& piece : now.situation.view.pieces()) {
        if (piece.place() != pb::PLACE_TACTICAL || settled_.contains(piece.id())) continue;
        const Node node = node_of(piece);
        const Node goal =
            last_tactical_hex(theatre, node, now.plan.route_for(group_of(piece, theatre).body));
        const bool troops = is_unit(piece) || !units_of(now.situation, piece).empty();
        const bool idle = piece.activity() == pb::Piece::ACTIVITY_IDLE &&
                          !foe_within(now.situation, node, turns_to_contact);
        // Those who have failed their roll can still be brought up, while there is room.
        const bool lagging = search_.thorough() && piece.activity() == pb::Piece::ACTIVITY_INERT &&
                             !foe_within(now.situation, node, turns_to_danger);
        const bool marches = troops && !piece.headquarters() && (idle || lagging) &&
                             theatre.miles(node, goal) > theatre.turn_miles();
        const bool on_course =
            piece.march_to() != 0 &&
            theatre.miles(tactical_node(piece.march_to()), goal) < theatre.turn_miles();
        if (marches && on_course) settled_.insert(piece.id());
        if (marches ? on_course : piece.march_to() == 0) continue;
        // An order for tomorrow is not cancelled, since it would only be given again.
        const pb::Piece* leader = is_unit(piece) ? now.situation.piece(piece.leader()) : &piece;
        if (!marches && leader != nullptr &&
            goal_for_tomorrow(now.situation, now.plan, *leader) != 0)
            continue;
        if (Maybe given =
                attempts_.once(march_order(piece.id(), marches ? hex_of(goal) : 0), now.ask)) {
            return given;
        }
    }
    return {};
}

TacticalPhase::Maybe TacticalPhase::leave_orders_for_tomorrow(const Moment& now) {
    for (const auto& leader : now.situation.view.pieces()) {
        const Node goal = goal_for_tomorrow(now.situation, now.plan, leader);
        if (goal == 0 || leader.march_to() == hex_of(goal)) continue;
        if (Maybe given = attempts_.once(march_order(leader.id(), hex_of(goal)), now.ask))
            return given;
    }
    return {};
}

TacticalPhase::Maybe TacticalPhase::manoeuvre(const Moment& now) {
    while (true) {
        if (stale_ && plans_left_ > 0) {
            --plans_left_;
            const Manoeuvre manoeuvre =
                survey_manoeuvre(now.situation, now.plan, now.ask, search_, settled_);
            Picks picks = manoeuvre.solve(search_);
            if (!std::exchange(searched_, true) && search_.budget.playouts() > 0 &&
                manoeuvre.meets_the_enemy()) {
                auto worlds = sample_worlds(*now.situation.intelligence.belief(),
                                            now.situation.view, now.ask);
                if (!worlds.empty() && !picks.empty()) {
                    const Playouts playouts(now.situation, now.plan, std::move(worlds),
                                            search_.rng.bits());
                    picks = evolve(manoeuvre, playouts, picks, search_.budget, search_.rng);
                }
            }
            moves_ = manoeuvre.orders(picks);
        }
        stale_ = false;
        // A move may have to wait until another has made room.
        const auto move = std::ranges::find_if(
            moves_, [&](const pb::Order& order) { return would_accept(now.ask, order); });
        if (move != moves_.end()) {
            pb::Order order = std::move(*move);
            moves_.erase(move);
            return order;
        }
        if (moves_.empty() || plans_left_ == 0) return {};
        stale_ = true;
    }
}

// One at a time, since each pays for those ahead; the slowest first, each corps with its leader.
TacticalPhase::Maybe TacticalPhase::bring_on(const Moment& now) {
    const Situation& situation = now.situation;
    std::vector<const pb::Piece*> due;
    for (const auto& piece : situation.view.pieces()) {
        if (piece.place() == pb::PLACE_QUEUED && situation.can_move(piece.id())) {
            due.push_back(&piece);
        }
    }
    std::ranges::stable_sort(due, {}, [](const pb::Piece* piece) {
        return std::pair(!is_unit(*piece), piece->kind() == pb::KIND_CAVALRY);
    });
    for (const pb::Piece* piece : due) {
        if (settled_.contains(piece->id())) continue;
        Group group = group_of(*piece, situation.theatre);
        const auto force = std::ranges::find(situation.bodies, piece->force(), &Body::id);
        if (force != situation.bodies.end()) group.body.node = force->node;
        ask_for_moves(situation, now.plan.scheme, now.ask, group);
        settled_.insert(piece->id());
        if (group.answer.reach().empty()) continue;
        if (!is_unit(*piece)) {
            if (Maybe given = post_leader(situation, now.plan, group)) return given;
            continue;
        }
        const Manoeuvre arrival(situation, now.plan, {situation, now.plan.scheme}, {group});
        const auto moves = arrival.orders(arrival.solve({search_.rng, 0}));
        if (!moves.empty()) return moves.front();
    }
    return {};
}

TacticalPhase::Maybe TacticalPhase::post_leaders(const Moment& now) {
    const Situation& situation = now.situation;
    for (const auto& piece : situation.view.pieces()) {
        if (piece.kind() != pb::KIND_LEADER || piece.place() != pb::PLACE_TACTICAL ||
            !situation.can_move(piece.id()) || !settled_.insert(piece.id()).second) {
            continue;
        }
        Group leader = group_of(piece, situation.theatre);
        leader.answer = ask_about(now.ask, piece.id());
        const Maybe order = post_leader(situation, now.plan, leader);
        if (order && would_accept(now.ask, *order)) return order;
    }
    return {};
}

Expected TacticalPhase::plan_by_hand(const Moment& now) const {
    const Situation& situation = now.situation;
    const Manoeuvre manoeuvre =
        survey_manoeuvre(now.situation, now.plan, now.ask, search_, settled_);
    Expected ends;
    for (const auto& piece : situation.view.pieces()) {
        if (piece.place() == pb::PLACE_TACTICAL) ends[piece.id()] = node_of(piece);
    }
    for (const pb::Order& order : manoeuvre.orders(manoeuvre.solve(search_))) {
        const Node end = tactical_node(order.move().path(0));
        ends[order.move().piece()] = end;
        for (const std::string& id : order.move().with()) ends[id] = end;
    }
    return ends;
}

pb::Order TacticalPhase::order_for_corps(const Moment& now, const pb::Piece& leader) {
    const Situation& situation = now.situation;
    Group group = group_of(leader, situation.theatre);
    if (!is_unit(leader) && leader.place() == pb::PLACE_TACTICAL &&
        units_of(situation, leader).empty())
        return staff_order(situation, now.plan, now.ask, group);
    const auto force = std::ranges::find(situation.bodies, leader.force(), &Body::id);
    if (leader.place() == pb::PLACE_QUEUED && force != situation.bodies.end())
        group.body.node = force->node;
    const Node goal =
        last_tactical_hex(situation.theatre, group.body.node, now.plan.route_for(group.body));
    return best_corps_order(situation, now.plan, now.ask, leader, goal, search_.thorough(),
                            *by_hand_, expected_);
}

// It works out what it would do by hand, and gives each corps the order that does best beside that.
TacticalPhase::Maybe TacticalPhase::order_corps(const Moment& now) {
    const std::vector<std::string> corps = corps_to_order(now.situation);
    if (!by_hand_) {
        if (Maybe given = cancel_an_order(now.situation, now.ask)) return given;
        expected_ = by_hand_.emplace(plan_by_hand(now));
        // A trial round, so that the first corps do not count on what the last cannot do.
        for (const std::string& id : corps) {
            if (search_.thorough()) order_for_corps(now, *now.situation.piece(id));
        }
    }
    for (const std::string& id : corps) {
        if (settled_.insert(id).second) return order_for_corps(now, *now.situation.piece(id));
    }
    return {};
}

std::optional<pb::Order> TacticalPhase::next(const Situation& situation, const Plan& plan,
                                             const Ask& ask) {
    using Self = TacticalPhase;
    static constexpr std::array by_hand{
        &Self::reorganise, &Self::command,       &Self::roll_initiative,
        &Self::leave,      &Self::post_vedettes, &Self::give_march_orders,
        &Self::manoeuvre,  &Self::bring_on,      &Self::post_leaders,
        &Self::leave,      &Self::adopt_strays,  &Self::leave_orders_for_tomorrow};
    static constexpr std::array by_corps{&Self::reorganise, &Self::leave, &Self::order_corps,
                                         &Self::leave, &Self::adopt_strays};
    using Stages = std::span<const decltype(by_hand)::value_type>;
    const Stages stages = by_formation_ ? Stages(by_corps) : Stages(by_hand);
    for (; stage_ < stages.size(); ++stage_) {
        if (Maybe given = (this->*stages[stage_])({situation, plan, ask})) return given;
    }
    return {};
}

}  // namespace sambre::bot
