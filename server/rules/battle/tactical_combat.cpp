#include "server/rules/battle/tactical_combat.h"

#include "server/rules/battle/assault.h"
#include "server/rules/battle/odds.h"
#include "server/rules/campaign/transfer.h"
#include "server/rules/knowledge/memory.h"
#include "server/rules/pieces/casualties.h"

namespace sambre::rules {

namespace {

using Hexes = std::vector<TacticalHex>;

PieceSet yet_to_fight(const Position& position, Side side) {
    return position.units(position.pieces(side, Where::tactical)).where([&](PieceId id) {
        return position.piece(id).is(engaged) && !position.piece(id).is(fought);
    });
}

bool in_zoc_of(const Position& position, TacticalHex hex, TacticalHex other) {
    const auto* side = position.rules.atlas.tactical.side(hex, other);
    return side != nullptr && position.zoc_crosses(hex, *side);
}

PieceSet units_in(const Position& position, Side side, const Hexes& hexes) {
    return yet_to_fight(position, side).where([&](PieceId id) {
        return std::ranges::count(hexes, position.tactical_hex(id)) != 0;
    });
}

void describe_tactical_attack(const Position& position, PieceSet attackers, const Hexes& hexes,
                              pb::Forecast& forecast) {
    assess_attack(position, attackers, hexes).describe(position, forecast);
    for (const TacticalHex hex : hexes) put(hex, *forecast.add_path());
}

}  // namespace

PieceSet with_their_leaders(const Position& position, PieceSet units) {
    PieceSet pieces = units;
    for (const PieceId id : units) {
        const PieceSet stack = position.stack(position.side(id), position.spot(id));
        if (!(position.units(stack) - units)) pieces |= position.leaders(stack);
    }
    return pieces;
}

int defence_of(const Position& position, PieceId unit) {
    const int strength = position.combat_strength(unit);
    return position.piece(unit).is(in_column) ? std::max(1, strength / 2) : strength;
}

Conditions conditions_of(const Position& position, PieceSet attackers, HexSpan hexes) {
    const auto& map = position.rules.atlas.tactical;
    Conditions conditions{.over_water = true, .demoralised = is_demoralised(position, attackers)};
    for (const TacticalHex hex : hexes) conditions.cover |= gives_cover(position, hex);
    for (const PieceId id : attackers) {
        conditions.arms |= 1U << static_cast<unsigned>(position.counter(id).kind);
        for (const TacticalHex hex : hexes) {
            conditions.over_water &=
                map.side(position.tactical_hex(id), hex)->water != pb::WATER_KIND_NONE;
        }
    }
    return conditions;
}

Assessment assess_attack(const Position& position, PieceSet attackers, const Hexes& hexes) {
    Assessment odds{position.rules.tactical.table()};
    for (const PieceId id : attackers) odds.attack += position.combat_strength(id);
    for (const PieceId id : units_in(position, rival(position.side(attackers.first())), hexes))
        odds.defence += defence_of(position, id);
    for (const auto& [cause, columns] : conditions_of(position, attackers, hexes).shifts()) {
        if (columns != 0) odds.shift_by(columns, cause);
    }
    return odds;
}

std::pair<PieceSet, Hexes> best_attack_on(const Position& position, const Front& front,
                                          TacticalHex hex) {
    PieceSet group = front.facing(hex);
    Hexes targets{hex};
    for (const TacticalHex other : front.hexes) {
        if (other == hex || (front.facing(other) - group)) continue;
        if (group.size() == 1) {
            targets.push_back(other);
        } else {
            group -= {front.facing(other).least(
                [&](PieceId id) { return position.combat_strength(id); })};
        }
    }
    return {group, targets};
}

bool gives_cover(const Position& position, TacticalHex hex) {
    const pb::Terrain terrain = position.rules.atlas.tactical.terrain(hex);
    return terrain != pb::TERRAIN_CLEAR && terrain != pb::TERRAIN_MARSH;
}

void engage_stacks(Play& play, Side side) {
    if (play.night() || !play.units(play.pieces(side, Where::tactical))) return;
    PieceSet pieces;
    for (const Side each : both_sides) {
        const auto threat = true_threat<Scale::tactical>(play, each);
        for (const PieceId id : play.units(play.pieces(each, Where::tactical))) {
            if (threat.zoc.has(play.tactical_hex(id))) pieces |= play.stack(each, play.spot(id));
        }
    }
    engage(play, pieces);
}

PieceSet foes_beside(const Position& position, Side side, TacticalHex hex) {
    return yet_to_fight(position, rival(side)).where([&](PieceId id) {
        return in_zoc_of(position, hex, position.tactical_hex(id));
    });
}

Front::Front(const Position& position, Side side) : position_(position) {
    const PieceSet ours = position.ours(yet_to_fight(position, side)).where([&](PieceId id) {
        return !position.is_early(id);
    });
    for (PieceSet enemies = ours ? yet_to_fight(position, rival(side)) : PieceSet(); enemies;) {
        const TacticalHex hex = position.tactical_hex(enemies.first());
        enemies -= position.stack(rival(side), hex);
        PieceSet beside;
        for (const auto& way : position.rules.atlas.tactical.sides(hex)) {
            if (position.zoc_crosses(hex, way)) beside |= position.state.pieces.among(ours, way.to);
        }
        attackers |= beside;
        if (beside) hexes.push_back(hex);
    }
    std::ranges::sort(hexes);
}

bool Front::faces(PieceId unit, TacticalHex hex) const {
    return in_zoc_of(position_, position_.tactical_hex(unit), hex);
}

PieceSet Front::facing(TacticalHex hex) const {
    return attackers.where([&](PieceId id) { return faces(id, hex); });
}

Objection Front::why_not_attack(PieceSet group, const Hexes& targets) const {
    for (const PieceId id : group) {
        if (position_.piece(id).is(fought)) return {"9.2", pb::Fact::ALREADY_ATTACKED, id};
        for (const TacticalHex hex : targets) {
            if (!attackers.has(id) || !faces(id, hex) || std::ranges::count(hexes, hex) == 0)
                return {"9.2", pb::Fact::DOES_NOT_FACE, id, hex};
        }
    }
    // Nobody may be left with nobody to attack, or to be attacked by.
    const auto spared = [&](TacticalHex hex) { return std::ranges::count(targets, hex) == 0; };
    for (const TacticalHex hex : hexes) {
        if (spared(hex) && !(facing(hex) - group)) {
            return {"9.2", pb::Fact::HEX_LEFT_UNATTACKED, nobody, hex};
        }
    }
    for (const PieceId id : attackers - group) {
        if (std::ranges::none_of(hexes,
                                 [&](TacticalHex hex) { return spared(hex) && faces(id, hex); })) {
            return {"9.2", pb::Fact::UNIT_LEFT_OVER, id};
        }
    }
    return {};
}

void suffer_result(Play& play, Fight kind, PieceSet attackers, PieceSet defenders,
                   const std::string& code) {
    const Effect effect = tactical_effect(code);
    const Side side = play.side(attackers.first());
    Battle& battle = play.now.battle;
    battle = {};
    battle.kind = kind;
    battle.stage = Stage::losses;
    battle.at = play.spot(defenders.least([&](PieceId id) { return play.spot(id); }));
    battle.attacker = battle.striker = side;
    battle.result = effect.result;
    battle.loser = effect.attacker_loses ? side : rival(side);
    battle.distance = effect.distance;
    battle.parties[side].pieces = with_their_leaders(play, attackers);
    battle.parties[rival(side)].pieces = with_their_leaders(play, defenders);
    play.mark(attackers | defenders, fought);
    Party& losers = battle.parties[battle.loser];
    for (const PieceId id : losers.pieces) {
        if (std::ranges::count(battle.trail, play.spot(id)) == 0)
            battle.trail.push_back(play.spot(id));
    }
    std::sort(battle.trail.begin(), battle.trail.end());

    losers.owed = effect.losers_steps;
    battle.parties[rival(battle.loser)].owed = effect.winners_steps;
    if (!effect.routs && !effect.eliminates) return;
    losers.bled = true;
    const PieceSet units = play.units(losers.pieces);
    const Spot at = battle.loser == side ? battle.trail.front() : battle.at;
    play.announce(
        Log::TOPIC_LOSS, "9.1",
        {.kind = pb::Fact::UNITS_HURT,
         .parts = battle.eliminates_loser() ? eliminate(play, units) : lose_steps(play, units)},
        {at});
}

void attack_on_tactical(Play& play, const pb::Order::Attack& order) {
    if (order.pitched()) refuse("5.6", {.kind = pb::Fact::PITCHED_ON_TACTICAL_MAP});
    if (names_a_force(play, order)) {
        assault(play, order);
        return;
    }
    const Front front(play, play.actor);
    Hexes hexes;
    for (const unsigned number : order.hexes()) {
        const TacticalHex hex = hex_on<Scale::tactical>(play, number);
        if (std::ranges::count(front.hexes, hex) == 0)
            refuse("9.2", {.kind = pb::Fact::NO_UNIT_FACES, .at = hex});
        if (std::ranges::count(hexes, hex) == 0) hexes.push_back(hex);
    }
    if (hexes.empty()) refuse("9.2", {.kind = pb::Fact::NAME_HEXES});
    const PieceSet named = own_pieces(play, play.actor, order.pieces());
    PieceSet attackers = play.units(named);
    if (named && !attackers) refuse("9.2", {.kind = pb::Fact::LEADERS_DO_NOT_ATTACK});
    if (!attackers && hexes.size() == 1)
        std::tie(attackers, hexes) = best_attack_on(play, front, hexes.front());
    if (!attackers) {
        attackers = front.attackers;
        for (const TacticalHex hex : hexes) attackers = attackers & front.facing(hex);
        if (!attackers) refuse("9.2", {.kind = pb::Fact::NO_UNIT_FACES_ALL});
    }
    unless(front.why_not_attack(attackers, hexes));
    if (play.forecast != nullptr) describe_tactical_attack(play, attackers, hexes, *play.forecast);
    make_attack(play, attackers, hexes);
}

void make_attack(Play& play, PieceSet attackers, const Hexes& hexes) {
    open_hostilities(play, attackers);
    const Assessment odds = assess_attack(play, attackers, hexes);
    const PieceSet defenders = units_in(play, rival(play.actor), hexes);
    const int die = play.roll(Stream::open);
    play.announce(Log::TOPIC_BATTLE, "9.2",
                  odds.with_roll({.kind = pb::Fact::TACTICAL_COMBAT,
                                  .pieces = attackers,
                                  .others = defenders,
                                  .places = spots(hexes)},
                                 die),
                  spots(hexes));
    suffer_result(play, Fight::tactical, attackers, defenders, odds.result(die));
}

void offer_tactical_attack(const Position& position, PieceSet attackers, const Hexes& hexes,
                           Options& options) {
    pb::Option& option =
        offer(position, options,
              {.kind = pb::Fact::DO_ATTACK, .pieces = attackers, .places = spots(hexes)});
    pb::Order::Attack& order = *option.mutable_order()->mutable_attack();
    put(position, attackers, *order.mutable_pieces());
    for (const TacticalHex target : hexes) order.add_hexes(target.number);
    describe_tactical_attack(position, attackers, hexes, *option.mutable_forecast());
}

void offer_tactical_attacks(const Position& position, Side side, Options& options) {
    const Front front(position, side);
    std::vector<std::pair<PieceSet, Hexes>> offered;
    for (const TacticalHex hex : front.hexes) {
        auto attack = best_attack_on(position, front, hex);
        std::ranges::sort(attack.second);
        if (std::ranges::count(offered, attack) != 0) continue;
        const auto& [attackers, hexes] = offered.emplace_back(std::move(attack));
        offer_tactical_attack(position, attackers, hexes, options);
    }
}

}  // namespace sambre::rules
