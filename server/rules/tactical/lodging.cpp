#include "server/rules/tactical/lodging.h"

#include "server/rules/knowledge/threat.h"
#include "server/rules/state/routes.h"
#include "server/rules/tactical/stacks.h"

namespace sambre::rules {

namespace {

// Nearest first. A hex in an enemy zone of control is taken only if the others are much farther.
Routes<Scale::tactical> hexes_around(const Position& position, PieceId mover, TacticalHex wanted,
                                     Basis basis) {
    constexpr Quarters farthest = 12;
    const auto known = known_threat<Scale::tactical>(position, position.owner(mover));
    const auto truth =
        basis == Basis::move ? true_threat<Scale::tactical>(position, position.side(mover)) : known;
    const auto price = [&](TacticalHex /*from*/, const Hexside<Scale::tactical>& way) {
        if (!way.open() || known.occupied.has(way.to) || truth.occupied.has(way.to) ||
            Spot(way.to) == position.spot(mover)) {
            return barred;
        }
        return known.zoc.has(way.to) ? 3 : 1;
    };
    return explore(position.rules.atlas.tactical, wanted, 0, farthest, price);
}

// How many more units a hex takes. Those in the wanted hex leave road column to make room.
int room_in(const Position& position, PieceSet there, bool wanted, bool brings_leader) {
    const PieceSet units = position.units(there);
    if (!wanted && position.marked(units, in_column)) return 0;
    const pb::Rules::Tactical& numbers = position.rules.tactical;
    const bool led = brings_leader || position.leaders(there);
    return static_cast<int>(led ? numbers.led_stack() : numbers.stack()) - units.size();
}

}  // namespace

void Lodging::name_end(Fact& move) const {
    move.to = end();
    if (is_displaced()) move.places = {wanted};
}

Lodging plan_lodging(const Position& position, PieceSet pieces, TacticalHex wanted, Basis basis) {
    const PieceId mover = pieces.first();
    PieceSet escort = pieces - position.units(pieces);
    PieceSet units = position.units(pieces).where(
        [&](PieceId id) { return position.step(id) != Step::eliminated; });
    const auto room = [&](TacticalHex hex) {
        return room_in(position, position.stack(position.side(mover), hex) - pieces, hex == wanted,
                       !position.leaders(escort).empty());
    };
    if (!units || units.size() <= room(wanted)) return {wanted, {{wanted, units | escort}}};

    Lodging lodging{wanted, {}};
    for (const auto& node : hexes_around(position, mover, wanted, basis).nodes) {
        PieceSet group;
        for (int left = room(node.hex); left > 0 && units; --left) {
            group.add(units.first());
            units -= group;
        }
        if (group) lodging.groups.push_back({node.hex, group | std::exchange(escort, {})});
        if (!units) return lodging;
    }
    // Hemmed in with no room anywhere, the rest crowd into one hex.
    if (lodging.groups.empty()) lodging.groups.push_back({wanted, escort});
    lodging.groups.front().pieces |= units;
    return lodging;
}

void lodge(Play& play, const Lodging& lodging, TacticalHex from, TacticalHex told) {
    for (const auto& [hex, pieces] : lodging.groups) {
        if (!pieces) continue;
        const Side side = play.side(pieces.first());
        if (hex != told) {
            play.tell(side, Log::TOPIC_NOTE, "7.3",
                      {.kind = pb::Fact::CROWDED_OUT, .pieces = pieces, .at = told, .to = hex},
                      {hex});
        }
        play.unmark(pieces | play.stack(side, hex), in_column);
        put_on_tactical_map(play, pieces, from, hex);
    }
}

void label_lodging(const Position& position, PieceSet pieces, Fact& label) {
    if (!label.to.tactical()) return;
    const Lodging lodging =
        plan_lodging(position, pieces, TacticalHex(label.to.hex), Basis::option);
    lodging.name_end(label);
    for (const auto& [hex, group] : std::span(lodging.groups).subspan(1)) {
        label.parts.push_back({.kind = pb::Fact::GOES_ON, .pieces = group, .to = hex});
    }
}

}  // namespace sambre::rules
