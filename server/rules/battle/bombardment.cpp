#include "server/rules/battle/bombardment.h"

#include "server/rules/battle/odds.h"
#include "server/rules/battle/tactical_combat.h"
#include "server/rules/campaign/transfer.h"
#include "server/rules/knowledge/memory.h"
#include "server/rules/pieces/casualties.h"
#include "server/rules/pieces/organisation.h"
#include "server/rules/tactical/movement.h"

namespace sambre::rules {

namespace {

Objection why_guns_are_silent(const Position& position) {
    if (!position.rules.advanced.bombardment()) return {"9.5", pb::Fact::NO_BOMBARDMENT_RULE};
    if (position.night()) return {"9.2", pb::Fact::NO_COMBAT_AT_NIGHT};
    if (position.progress().weather == Weather::mud) return {"9.5", pb::Fact::BOMBARDING_IN_MUD};
    return {};
}

// Hexes that look to hold enemy troops who have not yet fought in this phase.
HexSet<Scale::tactical> standing_targets(const Position& position, Side side) {
    HexSet<Scale::tactical> hexes, spent;
    const PieceSet enemies =
        position.pieces(rival(side), Where::tactical) - position.rules.edition.leaders;
    for (const PieceId id : position.marked(enemies, fought)) spent.add(position.tactical_hex(id));
    for (const PieceId id : enemies) {
        if (!spent.has(position.tactical_hex(id))) hexes.add(position.tactical_hex(id));
    }
    return hexes;
}

std::vector<TacticalHex> targets_from(const Position& position,
                                      const HexSet<Scale::tactical>& targets, TacticalHex from) {
    const auto range = static_cast<int>(position.rules.tactical.bombard_range());
    std::vector<TacticalHex> hexes;
    for (const TacticalHex hex : position.rules.edition.in_sight_of(from)) {
        if (targets.has(hex) && position.distance(from, hex) <= range) hexes.push_back(hex);
    }
    return hexes;
}

Objection why_not_fire(const Position& position, PieceId gun) {
    if (const Objection silent = why_guns_are_silent(position)) return silent;
    if (position.counter(gun).kind != pb::KIND_ARTILLERY)
        return {"9.5", pb::Fact::NOT_ARTILLERY, gun};
    if (const Objection elsewhere = why_not_on(position, gun, Scale::tactical)) return elsewhere;
    if (position.is_early(gun)) return why_resting(position, gun);
    if (position.piece(gun).is(fought)) return {"9.2", pb::Fact::ALREADY_ATTACKED, gun};
    if (position.piece(gun).is(in_column)) return {"8.3", pb::Fact::BOMBARDING_IN_COLUMN, gun};
    return {};
}

// A gun that alone faces a hex must fire on that one.
Objection why_not_fire_at(const Position& position, PieceId gun, TacticalHex target) {
    const Front front(position, position.side(gun));
    for (const TacticalHex hex : front.hexes) {
        if (hex != target && front.facing(hex) == PieceSet{gun}) {
            return {"9.2", pb::Fact::HEX_LEFT_UNATTACKED, nobody, hex};
        }
    }
    return {};
}

int fire_modifier(const Position& position, PieceId gun, TacticalHex target) {
    return position.combat_strength(gun) - (gives_cover(position, target) ? 1 : 0);
}

constexpr const char* no_effect = "-";

std::string fire_result(const Position& position, int total) {
    const pb::Rules::Tactical& numbers = position.rules.tactical;
    if (total >= static_cast<int>(numbers.bombard_loss_roll())) return "DL";
    return total >= static_cast<int>(numbers.bombard_retreat_roll()) ? "DR" : no_effect;
}

void describe_fire(const Position& position, PieceId gun, TacticalHex target,
                   pb::Forecast& forecast) {
    put(target, *forecast.add_path());
    forecast.set_attack(position.combat_strength(gun));
    for (int die = 1; die <= 6; ++die) {
        const std::string code = fire_result(position, die + fire_modifier(position, gun, target));
        if (die == 1 || forecast.outcomes().rbegin()->code() != code)
            forecast.add_outcomes()->set_code(code);
        pb::Forecast::Outcome& outcome = *forecast.mutable_outcomes()->rbegin();

        outcome.set_sixths(outcome.sixths() + 1);
    }
}

}  // namespace

bool might_bombard(const Position& position, Side side) {
    if (why_guns_are_silent(position)) return false;
    const PieceSet ours =
        position.ours(position.pieces(side, Where::tactical)) - position.rules.edition.leaders;
    if (!ours) return false;
    const auto targets = standing_targets(position, side);
    // The enemy knows what an engaged stack holds, and must suppose that any other has a gun.
    HexSet<Scale::tactical> known;
    for (const PieceId id : position.marked(ours, engaged)) known.add(position.tactical_hex(id));
    return ours.any([&](PieceId id) {
        const TacticalHex from = position.tactical_hex(id);
        const bool may_be_gun = !known.has(from) || !why_not_fire(position, id);
        return may_be_gun && !targets_from(position, targets, from).empty();
    });
}

Objection why_not_bombard(const Position& position, PieceId gun, TacticalHex target) {
    if (const Objection objection = why_not_fire(position, gun)) return objection;
    const auto targets = standing_targets(position, position.side(gun));
    if (std::ranges::count(targets_from(position, targets, position.tactical_hex(gun)), target) ==
        0)
        return {"9.5", pb::Fact::NO_TARGET, gun, target};
    return why_not_fire_at(position, gun, target);
}

std::vector<TacticalHex> targets_in_range(const Position& position, PieceId gun) {
    if (why_not_fire(position, gun)) return {};
    return targets_from(position, standing_targets(position, position.side(gun)),
                        position.tactical_hex(gun));
}

Effect effect_of_fire(const Position& position, PieceId gun, TacticalHex target, int die) {
    const std::string code = fire_result(position, die + fire_modifier(position, gun, target));
    return code == no_effect ? Effect() : tactical_effect(code);
}

void bombard(Play& play, const pb::Order::At& order) {
    const PieceId gun = own_piece(play, play.actor, order.piece());
    unless(why_not_fire(play, gun));
    const TacticalHex target = hex_on<Scale::tactical>(play, order.hex());
    unless(why_not_bombard(play, gun, target));
    if (play.forecast != nullptr) describe_fire(play, gun, target, *play.forecast);
    open_fire(play, gun, target);
}

void open_fire(Play& play, PieceId gun, TacticalHex target) {
    open_hostilities(play, {gun});
    const int modifier = fire_modifier(play, gun, target);
    const int die = play.roll(Stream::open);
    const std::string code = fire_result(play, die + modifier);

    play.mark({gun}, fought);
    play.announce(Log::TOPIC_BATTLE, "9.5",
                  {.kind = pb::Fact::BOMBARDED,
                   .pieces = {gun},
                   .at = target,
                   .code = code,
                   .die = die,
                   .modifier = modifier},
                  {play.spot(gun), target});
    if (code == no_effect) return;
    const PieceSet stack = play.stack(rival(play.actor), target);
    if (!play.units(stack)) {
        play.announce(Log::TOPIC_NOTE, "10.6", {.kind = pb::Fact::VEDETTE_SCATTERED}, {target});
        take_out_of_play(play, stack & play.rules.edition.dummies);
        return;
    }
    engage(play, stack);
    suffer_result(play, Fight::bombardment, {gun}, play.units(stack), code);
}

void offer_bombardments(const Position& position, PieceSet pieces, Options& options) {
    const PieceSet guns = pieces.where([&](PieceId id) { return !why_not_fire(position, id); });
    if (!guns) return;
    const auto targets = standing_targets(position, position.side(guns.first()));
    for (const PieceId gun : guns) {
        for (const TacticalHex target :
             targets_from(position, targets, position.tactical_hex(gun))) {
            if (why_not_fire_at(position, gun, target)) continue;
            pb::Option& option = offer(
                position, options, {.kind = pb::Fact::DO_BOMBARD, .pieces = {gun}, .at = target});
            put(position, gun, target.number, *option.mutable_order()->mutable_bombard());
            describe_fire(position, gun, target, *option.mutable_forecast());
        }
    }
}

}  // namespace sambre::rules
