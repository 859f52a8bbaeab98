#include "server/rules/knowledge/sight.h"

namespace sambre::rules {

namespace {

// 12.2: nobody sees the invader deploy.
bool sees_everywhere(const Position& position, Side side) {
    return !position.rules.double_blind() &&
           (side == invader || position.progress().phase != Phase::deployment);
}

void look_around(const Position& position, CampaignHex from, int radius, Sight& sight) {
    for_each_within(position.rules.atlas.campaign, from, radius,
                    [&](CampaignHex hex) { sight.campaign.add(hex); });
}

void look_from_force(const Position& position, PieceId id, Sight& sight) {
    const Ruleset& rules = position.rules;
    const CampaignHex from = position.campaign_hex(id);
    const bool cavalry = rules.edition.cavalry.has(id);
    // A decoy sees only the hexes next to it.
    const unsigned range = cavalry ? rules.campaign.cavalry_sight() : rules.campaign.sight();
    look_around(position, from, position.is_dummy(id) ? 1 : std::max(1, static_cast<int>(range)),
                sight);
    for_each_within(rules.atlas.campaign, from, 1, [&](CampaignHex hex) {
        for (const TacticalHex below : rules.atlas.covered(hex)) sight.tactical.add(below);
    });
}

}  // namespace

Sight sight_of(const Position& position, SeatId seat) {
    const Ruleset& rules = position.rules;
    const Side side = rules.seats.side_of(seat);
    Sight sight;
    sight.everywhere = sees_everywhere(position, side);
    // The invader cannot scout by deploying.
    if (sight.everywhere || position.progress().phase == Phase::deployment) return sight;

    HexSet<Scale::campaign> by_foot, by_horse, from_below;
    HexSet<Scale::tactical> in_field;
    const auto first_at = [](auto& done, auto hex) {
        const bool first = !done.has(hex);
        done.add(hex);
        return first;
    };
    const PieceSet eyes = position.known_to(seat);
    for (const PieceId id : eyes) {
        const Piece& piece = position.piece(id);
        if (piece.where == Where::campaign) {
            auto& done = rules.edition.cavalry.has(id) ? by_horse : by_foot;
            if (position.is_dummy(id) || first_at(done, position.campaign_hex(id))) {
                look_from_force(position, id, sight);
            }
            continue;
        }
        const bool at_edge = piece.where == Where::queued && piece.due <= position.progress().turn;
        if (piece.where != Where::tactical && !at_edge) continue;
        const TacticalHex from = at_edge ? piece.edge : position.tactical_hex(id);
        if (!first_at(in_field, from)) continue;
        for (const TacticalHex hex : rules.edition.in_sight_of(from)) sight.tactical.add(hex);
        if (first_at(from_below, rules.atlas.cover(from))) {
            look_around(position, rules.atlas.cover(from),
                        std::max(1, static_cast<int>(rules.campaign.sight())), sight);
        }
    }
    // An army's base reports what comes near it.
    for (int army = 0; army < rules.army_count(); ++army) {
        const CampaignHex source(rules.module.armies(army).supply_source());
        const bool reports =
            rules.is_by_courier(side)
                ? position.command_of(seat).has(position.state.armies.at(army).headquarters)
                : rules.side_of_army(army) == side;
        if (reports && source) look_around(position, source, 1, sight);
    }
    return sight;
}

PieceSet seen_by(const Position& position, SeatId seat) {
    const Side side = position.rules.seats.side_of(seat);
    if (sees_everywhere(position, side)) return position.on_maps(rival(side));
    const Sight sight = sight_of(position, seat);
    return position.on_maps(rival(side)).where([&](PieceId id) {
        return sight.covers(position.spot(id));
    });
}

PieceSet allies_seen_by(const Position& position, SeatId seat) {
    const Side side = position.rules.seats.side_of(seat);
    if (!position.rules.is_by_courier(side)) return {};
    const Sight sight = sight_of(position, seat);
    return (position.on_maps(side) - position.known_to(seat)).where([&](PieceId id) {
        return sight.covers(position.spot(id));
    });
}

// A player can hold the spectator's link, so a piece that does not know that it is seen is left
// out: showing it would tell its owner that somebody is watching.
PieceSet seen_by_both(const Position& position) {
    if (position.rules.courier) return {};
    if (!position.rules.double_blind()) {
        return seen_by(position, position.commander(invader)) |
               seen_by(position, position.commander(defender));
    }
    return (position.on_maps(invader) | position.on_maps(defender)).where([&](PieceId id) {
        return in_contact(position, id);
    });
}

bool in_contact(const Position& position, PieceId id) {
    return is_next_to(position, id, position.known(position.rules.edition.everyone));
}

bool is_next_to(const Position& position, PieceId id, PieceSet others) {
    if (position.progress().phase == Phase::deployment) return false;
    const Atlas& atlas = position.rules.atlas;
    const PieceTable& table = position.state.pieces;
    const Spot at = position.spot(id);
    others = others & position.rules.edition.of_side[rival(position.side(id))];
    const auto any_around = [&](const auto& map, auto hex, PieceSet wanted) {
        return wanted && (table.among(wanted, hex) ||
                          std::ranges::any_of(map.sides(hex), [&](const auto& side) {
                              return side.to && table.among(wanted, side.to);
                          }));
    };
    const CampaignHex above = position.cover(at);
    if (any_around(atlas.campaign, above, table.among(others, Where::campaign))) return true;
    const PieceSet below = table.among(others, Where::tactical);
    if (at.tactical()) return any_around(atlas.tactical, TacticalHex(at.hex), below);
    const bool by_area = atlas.in_area(above) ||
                         std::ranges::any_of(atlas.campaign.sides(above), [&](const auto& side) {
                             return atlas.in_area(side.to);
                         });
    return by_area &&
           below.any([&](PieceId other) { return position.touch(at, position.spot(other)); });
}

bool is_known_to_lack_troops(const Position& position, PieceId id) {
    return !position.units(position.stack(position.side(id), position.spot(id))) &&
           in_contact(position, id);
}

pb::Kind top_of(const Position& position, PieceSet stack) {
    pb::Kind top = pb::KIND_LEADER;
    for (const PieceId id : stack - position.leaders(stack)) {
        const pb::Kind kind = position.is_dummy(id) ? pb::KIND_CAVALRY : position.counter(id).kind;
        if (top == pb::KIND_LEADER || kind < top) top = kind;
    }
    return top;
}

}  // namespace sambre::rules
