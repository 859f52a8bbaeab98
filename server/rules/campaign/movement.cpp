#include "server/rules/campaign/movement.h"

#include "server/rules/campaign/headquarters.h"
#include "server/rules/campaign/transfer.h"
#include "server/rules/knowledge/memory.h"
#include "server/rules/knowledge/sight.h"
#include "server/rules/pieces/casualties.h"
#include "server/rules/pieces/organisation.h"

namespace sambre::rules {

namespace {

using ForceGait = Gait<Scale::campaign>;
using ForceMarch = March<Scale::campaign>;
using ForceThreat = Threat<Scale::campaign>;

Quarters ordinary_allowance(const Position& position, PieceSet force) {
    const bool on_foot = static_cast<bool>(position.units(force) - position.rules.edition.cavalry);
    const pb::Rules::Campaign& numbers = position.rules.campaign;
    return static_cast<Quarters>(on_foot ? numbers.allowance_mp() : numbers.cavalry_allowance_mp());
}

ForceGait gait_of(const Position& position, const ForceThreat& threat, PieceId id) {
    const PieceSet force = position.with_troops(id);
    const bool extended =
        position.rules.advanced.extended_marches() && position.piece(id).is(commanded);
    const Quarters extra =
        extended ? static_cast<Quarters>(position.rules.campaign.extended_march_mp()) : 0;
    return {.position = position,
            .threat = threat,
            .piece = id,
            .start = position.campaign_hex(id),
            .spent = position.piece(id).spent,
            .allowance = std::min(255, ordinary_allowance(position, force) + extra),
            .troops = !position.units(force).empty(),
            .bound = position.bound_to_cross(force),
            .frozen = position.is_frozen(position.side(id))};
}

ForceGait forced_gait(const Position& position, const ForceThreat& threat, PieceId id) {
    ForceGait gait = gait_of(position, threat, id);
    gait.allowance = static_cast<Quarters>(position.rules.campaign.forced_march_mp());
    return gait;
}

// A forced march leaves a coming battle, or joins a friend who faces one.
bool is_forced_march_end(const ForceGait& gait, Side side, CampaignHex end) {
    if (end == gait.start) return false;
    if (!gait.threat.zoc.has(end)) return gait.threat.zoc.has(gait.start);
    return !gait.position.units(gait.position.known(gait.position.stack(side, end))).empty();
}

void spend(Play& play, PieceSet force, Quarters cost) {
    for (const PieceId id : force) play.edit(id).spent = static_cast<std::uint8_t>(cost);
}

void make_march(Play& play, PieceId id, const ForceMarch& march, bool cut_short) {
    const PieceSet force = play.with_troops(id);
    const Spots path = spots(march.path);
    play.tell(play.side(id), Log::TOPIC_MOVE, cut_short ? "10.5" : "4.2",
              {.kind = pb::Fact::MARCHED,
               .pieces = {id},
               .at = path.front(),
               .to = path.size() > 1 ? path.back() : Spot(),
               .mp = march.cost(),
               .stopped = cut_short},
              path);
    witness_move(play, force, path, Log::TOPIC_MOVE, pb::Fact::SEEN_MARCHING);
    spend(play, force, march.cost());
    play.mark(force, moved);
    carry_force(play, force, march.path);
    if (play.rules.double_blind() || in_contact(play, id)) play.reveal();
}

Objection why_not_overrun(const Position& position, const ForceThreat& known, PieceId id,
                          CampaignHex hex) {
    const Piece& piece = position.piece(id);
    const auto& map = position.rules.atlas.campaign;
    if (!position.rules.advanced.overruns()) return {"4.8", pb::Fact::NO_OVERRUN_RULE};
    if (const Objection elsewhere = why_not_on(position, id, Scale::campaign)) return elsewhere;
    if (piece.is(attached) || !piece.is(commanded | inspired) ||
        !position.units(position.with_troops(id))) {
        return {"4.8", pb::Fact::NOT_ON_THE_MARCH, id};
    }
    if (piece.is(blocked | repulsed)) return {"4.8", pb::Fact::STOPPED_AND_MUST_ATTACK, id};
    const auto* side = map.side(position.campaign_hex(id), hex);
    if (side == nullptr || !position.is_open(position.campaign_hex(id), *side) ||
        !position.units(position.stack(rival(position.side(id)), hex))) {
        return {"4.8", pb::Fact::NOBODY_TO_OVERRUN, id, hex};
    }
    if (map.terrain(hex) == pb::TERRAIN_FORTRESS) return {"4.8", pb::Fact::FORTRESS_NOT_OVERRUN};
    if (piece.spent + one_mp + side->cost > gait_of(position, known, id).allowance) {
        return {"4.8", pb::Fact::TOO_FEW_MP_TO_OVERRUN, id, hex};
    }
    return {};
}

// The nearest hex that a force can reach clear of the enemy's zones of control.
Path<Scale::campaign> way_out(const Position& position, Side side, CampaignHex from) {
    const ForceThreat threat = true_threat<Scale::campaign>(position, side);
    const auto routes =
        explore(position.rules.atlas.campaign, from, 0, 3, [&](CampaignHex hex, const auto& way) {
            return position.is_open(hex, way) && !threat.occupied.has(way.to) ? 1 : barred;
        });
    const auto clear = std::ranges::find_if(routes.nodes, [&](const auto& node) {
        return node.hex != from && !threat.zoc.has(node.hex);
    });
    return clear == routes.nodes.end() ? Path<Scale::campaign>{} : routes.path_to(*clear);
}

}  // namespace

ForceGait ordinary_gait(const Position& position, const ForceThreat& threat, PieceId id) {
    ForceGait gait = gait_of(position, threat, id);
    gait.allowance = ordinary_allowance(position, position.with_troops(id));
    return gait;
}

Objection why_not_march(const Position& position, PieceId id) {
    const Piece& piece = position.piece(id);
    if (const Objection elsewhere = why_not_on(position, id, Scale::campaign)) return elsewhere;
    if (piece.is(moved)) return {"4.1", pb::Fact::ALREADY_MOVED, id};
    if (position.is_picket(id) || (position.is_dummy(id) && !surprise(position, id))) return {};
    if (piece.is(commanded | inspired) && (!piece.is(attached) || piece.spent == 0)) return {};
    if (const Objection objection = surprise(position, id)) return objection;
    if (piece.is(attached)) {
        return between("4.4", pb::Fact::PART_OF_A_FORCE, id, position.head(id));
    }
    if (piece.is(inert)) return {"4.1", pb::Fact::FAILED_INITIATIVE, id};
    if (piece.is(command_lost)) {
        const bool halts = position.rules.module.rules().headquarters().lost_command_halts();
        return {"4.1", halts ? pb::Fact::HALTED_BY_LOST_COMMAND : pb::Fact::COMMAND_WAS_LOST, id};
    }
    return {"4.1", pb::Fact::NO_COMMAND, id};
}

void carry_force(Play& play, PieceSet force, const Path<Scale::campaign>& path) {
    const Side side = play.side(force.first());
    const bool troops = !play.units(force).empty();
    for (const PieceId id : force) {
        play.edit(id).where = Where::campaign;
        play.edit(id).hex = path.back().number;
    }
    for (std::size_t i = 1; i < path.size(); ++i) {
        if (side == invader && !play.rules.atlas.campaign.in_homeland(path[i])) invade(play);
        if (side == invader && troops && play.rules.atlas.in_area(path[i])) lift_freeze(play);
        if (troops) ride_down(play, side, path[i]);
    }
}

void march_force(Play& play, const pb::Order::Move& order) {
    const PieceId id = own_piece(play, play.actor, order.piece());
    unless(why_not_march(play, id));
    if (!order.with().empty()) refuse("4.4", {.kind = pb::Fact::FORCE_MOVES_ALONE});
    if (!order.enter() && (order.column() || order.edge() != 0)) {
        refuse("6.5", {.kind = pb::Fact::EDGE_WITHOUT_ENTRY});
    }
    if (!order.enter() && order.path().empty())
        refuse("4.2", {.kind = pb::Fact::NO_HEX_NAMED, .pieces = {id}});
    const ForceThreat known = known_threat<Scale::campaign>(play, play.seat);
    ForceGait gait = gait_of(play, known, id);
    TacticalHex edge;
    if (order.enter()) {
        gait.entry = order.path().empty() ? gait.start
                                          : hex_on<Scale::campaign>(play, *order.path().rbegin());
        edge = edge_for_transfer(gait, id, order.edge());
    }
    ForceMarch march = plan_march(gait, order.path());
    const int due = turn_of_arrival(play, march.cost());
    if (play.forecast != nullptr) {
        describe_march(march, known, *play.forecast);
        if (edge) describe_transfer(gait, march.cost(), edge, *play.forecast);
    }

    set_apart(play, id);
    const ForceThreat truth = true_threat<Scale::campaign>(play, play.actor);
    const std::size_t planned = march.path.size();
    const bool cut_short = meet_unseen_enemy(gait, truth, march);
    // Whether it gets in or is stopped tells whether the marker on the entry has troops.
    if (edge && known.held.has(gait.entry)) play.reveal();
    const bool guarded = edge && gait.troops && truth.zoc_at_own_scale.has(gait.entry);
    // 4.3: a marker that seems to guard the entry stops the force there, whatever it holds.
    const bool halted = guarded || (edge && is_guarded(gait, gait.entry));
    if (edge && !cut_short && !halted) {
        transfer(play, id, march, edge, order.column());
        return;
    }
    const bool barred_entry =
        edge && march.path.size() + 1 == planned && truth.held.has(gait.entry);
    make_march(play, id, march, cut_short && !barred_entry);
    if ((barred_entry && gait.troops) || (guarded && !cut_short)) {
        block_entry(play, id, edge, due, order.column());
    } else if (!cut_short && known.zoc.has(march.end()) &&
               (halted || !truth.zoc.has(march.end()))) {
        play.unmark(play.with_troops(id), moved);  // 4.3: what stopped it has no troops
    }
}

void describe_marches(const Position& position, PieceId id, bool column, pb::Answer& answer) {
    const ForceThreat known = known_threat<Scale::campaign>(position, position.owner(id));
    const ForceGait gait = gait_of(position, known, id);
    const auto routes = gait.reach();
    pb::Order::Move order;
    order.set_piece(position.counter(id).id);
    describe_reach<Scale::campaign>(
        gait, routes, order, [&](CampaignHex hex) { return hex != gait.start; }, answer);
    const Quarters ordinary = ordinary_allowance(position, position.with_troops(id));
    for (auto& reach : *answer.mutable_reach()) {
        reach.set_extended(static_cast<Quarters>(reach.cost()) > ordinary);
    }
    offer_transfers(gait, routes, id, column, *answer.mutable_options());
}

bool is_threatened(const Position& position, Side side) {
    if (!position.rules.advanced.forced_marches()) return false;
    const auto& map = position.rules.atlas.campaign;
    return position.units(position.ours(position.pieces(side, Where::campaign)))
        .any([&](PieceId id) {
            const CampaignHex hex = position.campaign_hex(id);
            return std::ranges::any_of(map.sides(hex), [&](const auto& way) {
                return position.units(position.stack(rival(side), way.to)) &&
                       position.zoc_crosses(hex, way);
            });
        });
}

Objection why_not_force_march(const Position& position, PieceId id) {
    if (const Objection elsewhere = why_not_on(position, id, Scale::campaign)) return elsewhere;
    if (position.is_dummy(id) || position.piece(id).is(attached)) {
        return {"4.7", pb::Fact::NOT_A_WHOLE_FORCE, id};
    }
    if (position.piece(id).is(moved | inert)) return {"4.7", pb::Fact::ALREADY_FORCE_MARCHED, id};
    return {};
}

void force_march(Play& play, const pb::Order::Move& order) {
    const PieceId id = own_piece(play, play.actor, order.piece());
    unless(why_not_force_march(play, id));
    if (order.enter() || order.column() || !order.with().empty()) {
        refuse("4.7", {.kind = pb::Fact::FORCED_MARCH_IS_PLAIN});
    }
    const ForceThreat known = known_threat<Scale::campaign>(play, play.seat);
    const ForceGait gait = forced_gait(play, known, id);
    ForceMarch march = plan_march(gait, order.path());
    if (!is_forced_march_end(gait, play.actor, march.end())) {
        refuse("4.7", {.kind = pb::Fact::FORCED_MARCH_WITHOUT_BATTLE});
    }
    if (play.forecast != nullptr) {
        describe_march(march, known, *play.forecast);
        play.forecast->set_sixths(std::min(6, play.counter(id).initiative));
    }
    if (!roll_initiative(play, id, play.counter(id).initiative, play.with_troops(id))) return;
    const bool cut_short =
        meet_unseen_enemy(gait, true_threat<Scale::campaign>(play, play.actor), march);
    make_march(play, id, march, cut_short);
}

void describe_forced_marches(const Position& position, PieceId id, pb::Answer& answer) {
    const Side side = position.side(id);
    const ForceThreat known = known_threat<Scale::campaign>(position, position.owner(id));
    const ForceGait gait = forced_gait(position, known, id);
    pb::Order::Move order;
    order.set_piece(position.counter(id).id);
    describe_reach<Scale::campaign>(
        gait, gait.reach(), order,
        [&](CampaignHex hex) { return is_forced_march_end(gait, side, hex); }, answer);
    answer.mutable_forecast()->set_sixths(std::min(6, position.counter(id).initiative));
}

void overrun(Play& play, const pb::Order::At& order) {
    const PieceId id = own_piece(play, play.actor, order.piece());
    const CampaignHex hex = hex_on<Scale::campaign>(play, order.hex());
    unless(why_not_overrun(play, known_threat<Scale::campaign>(play, play.seat), id, hex));
    play.reveal();
    const PieceSet force = play.with_troops(id);
    const PieceSet enemy = play.stack(rival(play.actor), hex);
    const int odds = static_cast<int>(play.rules.campaign.overrun_odds());
    const auto escape = way_out(play, rival(play.actor), hex);
    if (play.strength(force) < odds * play.strength(enemy) || escape.empty()) {
        play.mark(force, repulsed | moved);
        play.announce(Log::TOPIC_BATTLE, "4.8", {.kind = pb::Fact::OVERRUN_FAILED, .at = hex},
                      {hex});
        return;
    }
    play.announce(Log::TOPIC_BATTLE, "4.8",
                  {.kind = pb::Fact::OVERRUN_SUCCEEDED, .at = hex, .needed = odds}, {hex});
    const Spots path = spots(escape);
    play.tell(rival(play.actor), Log::TOPIC_RETREAT, "4.8",
              {.kind = pb::Fact::FELL_BACK, .pieces = {play.senior(enemy)}, .to = path.back()},
              path);
    witness_move(play, enemy, path, Log::TOPIC_RETREAT, pb::Fact::SEEN_FALLING_BACK);
    carry_force(play, enemy, escape);
    spend(play, force, play.piece(id).spent + one_mp);
    play.unmark(force, moved);
}

void offer_overruns(const Position& position, PieceId id, Options& options) {
    if (position.piece(id).where != Where::campaign) return;
    const ForceThreat known = known_threat<Scale::campaign>(position, position.owner(id));
    for (const auto& side : position.rules.atlas.campaign.sides(position.campaign_hex(id))) {
        if (!side.to || why_not_overrun(position, known, id, side.to)) continue;
        pb::Option& option = offer(position, options,
                                   {.kind = pb::Fact::DO_OVERRUN,
                                    .at = side.to,
                                    .needed = position.rules.campaign.overrun_odds()});
        put(position, id, side.to.number, *option.mutable_order()->mutable_overrun());
    }
}

}  // namespace sambre::rules
