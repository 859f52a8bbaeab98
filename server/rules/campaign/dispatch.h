#pragma once

#include <optional>

#include "server/rules/march.h"

// 3.2: the way from a headquarters to a force.
namespace sambre::rules {

struct Dispatch {
    Path<Scale::campaign> path;  // from the headquarters' hex
    Quarters cost = 0;
    int risks = 0;  // its hexes in an enemy zone of control
};

// The best paths from one army's headquarters to some of its forces: of all those within the
// limit, the one with the fewest risks, and then the cheapest.
class Couriers {
public:
    Couriers(const Position& position, const Threat<Scale::campaign>& threat, PieceSet forces);
    std::optional<Dispatch> to(CampaignHex hex) const;

private:
    const Threat<Scale::campaign>& threat_;
    Routes<Scale::campaign> routes_;  // a hex is there again for each riskier but cheaper way
};

// 3.3: the force's hex counts, and the headquarters' does not.
int zoc_hexes(const Path<Scale::campaign>& path, const Threat<Scale::campaign>& threat);

// The path through those hexes, or the best if there are none; or a refusal.
Dispatch trace_dispatch(const Position& position, const Threat<Scale::campaign>& threat,
                        PieceId force, const Waypoints& via);
pb::Refusal out_of_reach(const Position& position, const Threat<Scale::campaign>& threat,
                         PieceId force);

}  // namespace sambre::rules
