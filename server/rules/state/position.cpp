#include "server/rules/state/position.h"

#include <algorithm>
#include <tuple>

namespace sambre::rules {

Point Position::centre(Spot at) const {
    return (at.tactical() ? rules.atlas.tactical.grid() : rules.atlas.campaign.grid())
        .centre(at.hex);
}

bool Position::on_far_bank(Spot at) const {
    return at.tactical() ? rules.atlas.tactical.on_far_bank(TacticalHex(at.hex))
                         : rules.atlas.campaign.on_far_bank(CampaignHex(at.hex));
}

PieceSet Position::occupants(Side side, Spot at) const {
    PieceSet there = stack(side, at);
    if (at.tactical()) return there | stack(side, cover(at));
    for (const TacticalHex below : rules.atlas.covered(cover(at))) there |= stack(side, below);
    return there;
}

PieceId Position::head(PieceId id) const {
    while (piece(id).is(attached)) id = piece(id).superior;
    return id;
}

PieceSet Position::with_troops(PieceId id) const {
    if (!is_leader(id)) return {id};
    return rules.edition.of_army[counter(id).army].where([&](PieceId other) {
        while (other != id && piece(other).is(attached)) other = piece(other).superior;
        return other == id;
    });
}

PieceSet Position::subordinates(PieceId leader) const {
    return rules.edition.of_army[counter(leader).army].where(
        [&](PieceId id) { return piece(id).superior == leader && piece(id).is(attached); });
}

PieceSet Position::chain_of_command(PieceId id) const {
    const PieceSet army = in_play(rules.edition.of_army[counter(id).army]);
    PieceSet all{id};
    for (PieceSet above = leaders(all); above;) {
        const PieceSet below = (army - all).where([&](PieceId each) {
            return piece(each).superior != nobody && above.has(piece(each).superior);
        });
        all |= below;
        above = leaders(below);
    }
    return all;
}

PieceId Position::senior(PieceSet of) const {
    return of.least([&](PieceId id) {
        return std::tuple(-counter(id).rank, piece(id).is(attached), -counter(id).bonus,
                          -piece(id).strength);
    });
}

int Position::strength(PieceSet of) const {
    return of.sum([&](PieceId id) { return piece(id).strength; });
}

int Position::combat_strength(PieceId unit) const {
    if (!is_unit(unit) || step(unit) == Step::eliminated) return 0;
    return step(unit) == Step::full ? counter(unit).strength : counter(unit).strength / 2;
}

bool Position::bound_to_cross(PieceSet force) const {
    return must_cross() && rules.crossing_army >= 0 &&
           force.has(state.armies.at(rules.crossing_army).headquarters);
}

const Work* Position::work_between(CampaignHex a, CampaignHex b) const {
    const auto found = std::ranges::find_if(state.works, [&](const Work& work) {
        return work.hex == std::min(a, b) && work.other == std::max(a, b);
    });
    return found == state.works.end() ? nullptr : &*found;
}

bool Position::is_bridged(CampaignHex from, const Hexside<Scale::campaign>& side) const {
    const Work* work = work_between(from, side.to);
    return work != nullptr ? work->pontoon : side.bridge;
}

}  // namespace sambre::rules
