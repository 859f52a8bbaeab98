#include "server/rules/knowledge/threat.h"

#include "server/rules/knowledge/sight.h"

namespace sambre::rules {

namespace {

void project(const Position& position, Spot at, bool troops, Threat<Scale::campaign>& threat) {
    const Atlas& atlas = position.rules.atlas;
    const CampaignHex hex = position.cover(at);
    if (troops || !at.tactical()) threat.occupied.add(hex);
    if (!troops) return;
    threat.held.add(hex);
    for (const auto& side : atlas.campaign.sides(hex)) {
        if (!position.zoc_crosses(hex, side)) continue;
        if (!at.tactical()) threat.zoc_at_own_scale.add(side.to);
        if (!at.tactical() || atlas.in_area(side.to)) threat.zoc.add(side.to);
    }
}

void project(const Position& position, Spot at, bool troops, Threat<Scale::tactical>& threat) {
    const Atlas& atlas = position.rules.atlas;
    if (!at.tactical()) {
        if (!troops) return;
        for (const TacticalHex hex : atlas.covered(CampaignHex(at.hex))) {
            threat.occupied.add(hex);
            threat.held.add(hex);
        }
        return;
    }
    const TacticalHex hex(at.hex);
    threat.occupied.add(hex);
    if (!troops) return;
    threat.held.add(hex);
    for (const auto& side : atlas.tactical.sides(hex)) {
        if (!position.zoc_crosses(hex, side)) continue;
        threat.zoc.add(side.to);
        threat.zoc_at_own_scale.add(side.to);
    }
}

template <Scale S>
Threat<S> work_out(const Position& position, PieceSet enemies, PieceSet troops) {
    Threat<S> threat;
    std::pair<Spot, bool> last;  // a force's pieces mostly follow each other
    for (const PieceId id : enemies) {
        const std::pair next{position.spot(id), troops.has(id)};
        if (next != last) project(position, next.first, next.second, threat);
        last = next;
    }
    return threat;
}

// A threat, with all that it was worked out from.
template <Scale S>
struct Remembered {
    std::weak_ptr<const Edition> edition;  // which keeps another from being made at its address
    const Edition* address = nullptr;
    PieceSet enemies, troops;
    PieceTable::Places places{}, matters{};  // the second has every bit set for each enemy
    decltype(State::works) works;
    Threat<S> threat;

    bool fits(const Position& position, PieceSet of, PieceSet with_troops) const {
        if (enemies != of || troops != with_troops || address != &position.rules.edition)
            return false;
        const PieceTable::Places& now = position.state.pieces.places();
        std::uint16_t differences = 0;
        for (unsigned id = 0; id < most_pieces; ++id)
            differences |= (places[id] ^ now[id]) & matters[id];
        return differences == 0 && works == position.state.works;
    }
};

// The enemy stands still while a side moves, so the same few threats are wanted again and again.
template <Scale S>
Threat<S> threat_of(const Position& position, PieceSet enemies, PieceSet troops) {
    if (enemies & position.state.pieces.touched()) return work_out<S>(position, enemies, troops);
    struct Latest {
        std::array<Remembered<S>, 4> threats;
        unsigned oldest = 0;
    };
    thread_local const auto latest = std::make_unique<Latest>();
    for (const Remembered<S>& each : latest->threats) {
        if (each.fits(position, enemies, troops)) return each.threat;
    }
    Remembered<S>& kept = latest->threats[latest->oldest++ % latest->threats.size()];
    if (std::exchange(kept.address, &position.rules.edition) != &position.rules.edition)
        kept.edition = position.rules.owner;
    kept.enemies = enemies;
    kept.troops = troops;
    kept.places = position.state.pieces.places();
    kept.matters = {};
    for (const PieceId id : enemies) kept.matters[id] = UINT16_MAX;
    kept.works = position.state.works;
    return kept.threat = work_out<S>(position, enemies, troops);
}

}  // namespace

template <Scale S>
Threat<S> true_threat(const Position& position, Side side) {
    const PieceSet enemies = position.on_maps(rival(side)) - position.rules.edition.dummies;
    return threat_of<S>(position, enemies, position.units(enemies));
}

template <Scale S>
Threat<S> known_threat(const Position& position, SeatId seat) {
    const PieceSet enemies = seen_by(position, seat);
    const PieceSet ours = position.known_to(seat);
    const PieceSet others = enemies - position.units(enemies);
    const PieceSet below = position.state.pieces.among(others, Where::tactical);
    const PieceSet taken_for_troops = (others - below).where([&](PieceId id) {
        const CampaignHex hex = position.campaign_hex(id);
        const bool matters = S == Scale::campaign || position.rules.atlas.in_area(hex);
        return matters && (position.state.pieces.among(position.units(enemies), hex) ||
                           !is_next_to(position, id, ours));
    });
    return threat_of<S>(
        position, enemies,
        position.units(enemies) | (below - position.leaders(below)) | taken_for_troops);
}

template Threat<Scale::campaign> true_threat(const Position&, Side);
template Threat<Scale::tactical> true_threat(const Position&, Side);
template Threat<Scale::campaign> known_threat(const Position&, SeatId);
template Threat<Scale::tactical> known_threat(const Position&, SeatId);

}  // namespace sambre::rules
