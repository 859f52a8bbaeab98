#include "server/rules/battle/campaign_combat.h"

#include <set>

#include "server/rules/battle/odds.h"
#include "server/rules/battle/tables.h"
#include "server/rules/knowledge/memory.h"
#include "server/rules/knowledge/threat.h"
#include "server/rules/tactical/reinforcement.h"

namespace sambre::rules {

namespace {

// 7.2: every enemy piece in the hex, or that it covers.
PieceSet garrison(const Position& position, Side side, CampaignHex hex) {
    return position.occupants(side, hex) - position.rules.edition.dummies;
}

bool is_fortress(const Position& position, CampaignHex hex) {
    return position.rules.atlas.campaign.terrain(hex) == pb::TERRAIN_FORTRESS;
}

bool wants_entry(const Position& position, PieceId force, CampaignHex hex) {
    return position.piece(force).is(blocked) &&
           position.rules.atlas.cover(position.piece(force).edge) == hex;
}

PieceSet fighting_forces(const Position& position, Side side) {
    return position.heads(position.ours(position.pieces(side, Where::campaign)))
        .where([&](PieceId id) {
            return !position.piece(id).is(fought) && position.units(position.with_troops(id));
        });
}

// The hexes whose zone of control holds a force, and the entry that has stopped it. Troops that
// have been driven back in this phase are not attacked again.
std::vector<CampaignHex> targets_of(const Position& position, PieceId force) {
    const Atlas& atlas = position.rules.atlas;
    const CampaignHex from = position.campaign_hex(force);
    const Side enemy = rival(position.side(force));
    std::vector<CampaignHex> targets;
    for (const auto& side : atlas.campaign.sides(from)) {
        if (!position.zoc_crosses(from, side)) continue;
        const bool reaches_below = atlas.in_area(from) || wants_entry(position, force, side.to);
        const PieceSet there = position.units(reaches_below ? position.occupants(enemy, side.to)
                                                            : position.stack(enemy, side.to));
        if (there && position.marked(there, fought) != there) targets.push_back(side.to);
    }
    if (const auto entry = std::ranges::find_if(
            targets, [&](CampaignHex hex) { return wants_entry(position, force, hex); });
        entry != targets.end()) {
        return {*entry};
    }
    return targets;
}

bool must_attack_hex(const Position& position, PieceId force, CampaignHex hex) {
    return !is_fortress(position, hex) || wants_entry(position, force, hex);
}

PieceSet with_their_troops(const Position& position, PieceSet forces) {
    PieceSet pieces;
    for (const PieceId id : forces) pieces |= position.with_troops(id);
    return pieces;
}

PieceSet forces_facing(const Position& position, Side side, CampaignHex hex) {
    return fighting_forces(position, side).where([&](PieceId id) {
        return position.distance(position.spot(id), hex) == 1 &&
               std::ranges::count(targets_of(position, id), hex) != 0;
    });
}

// Of the senior leader on a side.
int leaders_bonus(const Position& position, PieceSet pieces) {
    return position.counter(position.senior(pieces)).bonus;
}

Assessment assess_battle(const Position& position, PieceSet strikers, PieceSet struck) {
    const auto& map = position.rules.atlas.campaign;
    Assessment odds{position.rules.campaign.table(), position.strength(strikers),
                    position.strength(struck)};
    if (is_demoralised(position, strikers)) odds.shift_by(-1, pb::Fact::COLUMN_FOR_DEMORALISATION);
    odds.modify_by(leaders_bonus(position, strikers), pb::Fact::FOR_LEADER,
                   {position.senior(strikers)});
    odds.modify_by(-leaders_bonus(position, struck), pb::Fact::FOR_LEADER,
                   {position.senior(struck)});
    // Where those struck stand in several hexes, the ground is that of the first.
    const CampaignHex hex =
        position.campaign_hex(struck.least([&](PieceId id) { return position.campaign_hex(id); }));
    if (map.terrain(hex) == pb::TERRAIN_WOODS) odds.modify_by(-1, pb::Fact::FOR_WOODS);
    if (map.terrain(hex) == pb::TERRAIN_TOWN || is_fortress(position, hex))
        odds.modify_by(-1, pb::Fact::FOR_TOWN);
    const bool dry_approach = position.units(strikers).any([&](PieceId id) {
        const auto* side = map.side(position.campaign_hex(id), hex);
        return side == nullptr || side->water == pb::WATER_KIND_NONE;
    });
    if (!dry_approach) odds.modify_by(-1, pb::Fact::FOR_BRIDGE_OR_STREAM);
    return odds;
}

// The leaders and the total strength, which is all that a battle shows (10.2).
Fact describe_party(const Position& position, PieceSet pieces) {
    return {.kind = pb::Fact::PARTY,
            .pieces = position.leaders(pieces),
            .side = position.side(pieces.first()),
            .strength = position.strength(pieces)};
}

Objection why_not_pitch(const Position& position, Side attacker, CampaignHex hex) {
    if (!position.rules.advanced.pitched_battles())
        return {"5.6", pb::Fact::NO_PITCHED_BATTLE_RULE};
    if (garrison(position, rival(attacker), hex).any([&](PieceId id) {
            return position.spot(id).tactical();
        })) {
        return {"5.6", pb::Fact::PITCHED_AGAINST_TACTICAL, nobody, hex};
    }
    return {};
}

}  // namespace

void describe_attack(const Position& position, PieceSet attackers, CampaignHex hex,
                     pb::Forecast& forecast) {
    const PieceSet defenders = garrison(position, rival(position.side(attackers.first())), hex);
    put(hex, *forecast.add_path());
    forecast.set_attack(position.strength(attackers));
    // A fortress that need not be attacked has not shown its strength.
    if (position.marked(defenders, engaged) == defenders)
        assess_battle(position, attackers, defenders).describe(position, forecast);
}

void open_battle(Play& play, Fight kind, PieceSet attackers, CampaignHex hex) {
    const Side side = play.side(attackers.first());
    const PieceSet defenders = garrison(play, rival(side), hex);
    play.reveal();
    engage(play, defenders);
    if (kind == Fight::campaign) engage(play, attackers);
    Battle& battle = play.now.battle;
    battle = {};
    battle.kind = kind;
    battle.at = hex;
    battle.attacker = battle.striker = side;
    battle.parties[side].pieces = attackers;
    battle.parties[rival(side)].pieces = defenders;
    // 5.6: only forces of the campaign map fight pitched battles.
    const bool on_two_maps = kind == Fight::arrival || (attackers | defenders).any([&](PieceId id) {
        return play.spot(id).tactical();
    });
    battle.stage =
        play.rules.advanced.pitched_battles() && !on_two_maps ? Stage::stance : Stage::roll;
    play.announce(
        Log::TOPIC_BATTLE, kind == Fight::arrival ? "7.2" : "5.1",
        {.kind = kind == Fight::arrival ? pb::Fact::ENTRY_BATTLE_BEGAN : pb::Fact::BATTLE_BEGAN,
         .at = hex,
         .parts = {describe_party(play, attackers), describe_party(play, defenders)}},
        {hex});
}

void engage_forces(Play& play, Side side) {
    PieceSet pieces;
    for (const PieceId force : fighting_forces(play, side)) {
        for (const CampaignHex hex : targets_of(play, force)) {
            if (must_attack_hex(play, force, hex))
                pieces |= play.with_troops(force) | garrison(play, rival(side), hex);
        }
    }
    engage(play, pieces);
}

bool can_attack_on_campaign(const Position& position, Side side) {
    return fighting_forces(position, side).any([&](PieceId id) {
        return !targets_of(position, id).empty();
    });
}

PieceSet forces_that_must_attack(const Position& position, Side side) {
    return fighting_forces(position, side).where([&](PieceId id) {
        return std::ranges::any_of(targets_of(position, id), [&](CampaignHex hex) {
            return must_attack_hex(position, id, hex);
        });
    });
}

void attack_on_campaign(Play& play, const pb::Order::Attack& order) {
    if (order.hexes_size() != 1) refuse("5.1", {.kind = pb::Fact::NAME_ONE_HEX});
    const CampaignHex hex = hex_on<Scale::campaign>(play, order.hexes(0));
    const PieceSet facing = forces_facing(play, play.actor, hex);
    PieceSet forces;
    for (const PieceId id : own_pieces(play, play.actor, order.pieces())) {
        if (play.piece(id).is(fought))
            refuse("5.1", {.kind = pb::Fact::ALREADY_ATTACKED, .pieces = {id}});
        if (!facing.has(play.head(id)))
            refuse("5.1", {.kind = pb::Fact::FACES_NO_ENEMY, .pieces = {id}, .at = hex});
        forces.add(play.head(id));
    }
    if (!forces) forces = facing;
    if (!forces) refuse("5.1", {.kind = pb::Fact::NO_FORCE_FACES, .at = hex});
    if (order.pitched()) unless(why_not_pitch(play, play.actor, hex));
    const PieceSet attackers = with_their_troops(play, forces);
    if (play.forecast != nullptr) describe_attack(play, attackers, hex, *play.forecast);
    play.mark(attackers, fought);
    open_battle(play, Fight::campaign, attackers, hex);
    play.now.battle.parties[play.actor].pitched = order.pitched();
}

void offer_campaign_attack(const Position& position, PieceSet forces, CampaignHex hex,
                           Options& options) {
    const PieceSet attackers = with_their_troops(position, forces);
    const bool may_pitch = !why_not_pitch(position, position.side(forces.first()), hex);
    for (const bool pitched : {false, true}) {
        if (pitched && !may_pitch) continue;
        pb::Option& option = offer(
            position, options,
            {.kind = pb::Fact::DO_ATTACK, .pieces = forces, .places = {hex}, .pitched = pitched});
        pb::Order::Attack& order = *option.mutable_order()->mutable_attack();
        put(position, forces, *order.mutable_pieces());
        order.add_hexes(hex.number);
        order.set_pitched(pitched);
        describe_attack(position, attackers, hex, *option.mutable_forecast());
    }
}

void offer_campaign_attacks(const Position& position, Side side, Options& options) {
    std::set<CampaignHex> hexes;
    for (const PieceId force : fighting_forces(position, side)) {
        for (const CampaignHex hex : targets_of(position, force)) hexes.insert(hex);
    }
    for (const CampaignHex hex : hexes)
        offer_campaign_attack(position, forces_facing(position, side, hex), hex, options);
}

bool force_blocked_arrival(Play& play, Side side) {
    const PieceSet due = due_pieces(play, side);
    const PieceSet untried = due - play.marked(due, forced_entry);
    if (!untried) return false;
    const PieceSet stopped = untried.where(
        [&](PieceId id) { return play.units(play.occupants(rival(side), play.piece(id).edge)); });
    if (!stopped) return false;
    const CampaignHex entry =
        play.campaign_hex(stopped.least([&](PieceId id) { return play.piece(id).edge; }));
    const PieceSet attackers =
        stopped.where([&](PieceId id) { return play.campaign_hex(id) == entry; });
    play.mark(attackers, forced_entry);
    open_battle(play, Fight::arrival, attackers, entry);
    return true;
}

void strike(Play& play) {
    Battle& battle = play.now.battle;
    const Side striker = battle.striker;
    const pb::Rules::Campaign& numbers = play.rules.campaign;
    const Assessment odds =
        assess_battle(play, play.survivors(striker), play.survivors(rival(striker)));
    battle.stage = Stage::losses;
    if (odds.attack == 0) {
        battle.result = Result::attacker;
        battle.loser = striker;
        battle.distance = 1;
        play.announce(Log::TOPIC_BATTLE, "7.2", {.kind = pb::Fact::LEADERS_TURNED_BACK},
                      {battle.at});
        return;
    }
    const int die = play.roll(Stream::open);
    const Toll toll = campaign_toll(numbers, odds.result(die), odds.attack, odds.defence);
    const bool eliminated = toll.eliminates;
    battle.result = toll.attacker_loses ? Result::attacker : Result::defender;
    if (eliminated) battle.result = toll.attacker_loses ? Result::ae : Result::de;
    battle.loser = toll.attacker_loses ? striker : rival(striker);
    battle.distance = static_cast<std::uint8_t>(toll.distance);
    const auto owe = [&](Side side, int loss) {
        return battle.parties[side].owed = static_cast<std::uint8_t>(std::min(loss, 255));
    };
    const int losers = owe(battle.loser, toll.losers_loss);
    const int winners = owe(rival(battle.loser), toll.winners_loss);
    play.announce(
        Log::TOPIC_BATTLE, "5.1",
        odds.with_roll({.kind = pb::Fact::CAMPAIGN_COMBAT,
                        .side = battle.loser,
                        .strength = eliminated ? toll.losers_loss : losers,
                        .other_strength = winners,
                        .count = eliminated ? Fact::Number() : Fact::Number(battle.distance)},
                       die),
        {battle.at});
}

void describe_counterattack(const Position& position, pb::Forecast& forecast) {
    const Side side = position.state.battle.loser;
    assess_battle(position, position.survivors(side), position.survivors(rival(side)))
        .describe(position, forecast);
}

}  // namespace sambre::rules
