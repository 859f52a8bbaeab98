#pragma once

#include <map>
#include <set>
#include <vector>

#include "server/mapmaker/ground.h"

namespace sambre::mapmaker {

// A part of a road that is on the map.
struct Stretch {
    std::vector<unsigned> hexes;
    // How far along the road, in miles, it comes on to the map and leaves it; negative if not.
    double enters = -1;
    double leaves = -1;
};

// A hex that a road must pass through, so many miles along it.
struct Waypoint {
    double miles;
    unsigned hex;
};

// Lays roads on one map, each by the hexes nearest its course, crossing rivers as seldom as it can.
class Surveyor {
public:
    Surveyor(const Geography& geography, const Ground& ground);

    std::vector<Stretch> lay(const Feature& road, const std::vector<Waypoint>& gates);
    void bridge_places();  // those known for a bridge, to which no road has brought one
    const std::set<Border>& bridges() const { return bridges_; }

private:
    bool is_landmark(Spot spot) const;
    std::vector<unsigned> way(const Line& line, unsigned from, unsigned to) const;
    std::vector<unsigned> join(const Line& line, std::vector<Waypoint> waypoints) const;

    const Geography& geography_;
    const Ground& ground_;
    std::set<Border> paved_;
    std::set<Border> bridges_;
};

bool is_road(const Feature& feature);

}  // namespace sambre::mapmaker
