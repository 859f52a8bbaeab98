#pragma once

#include <map>
#include <set>
#include <string>
#include <vector>

#include "server/mapmaker/geography.h"
#include "server/module/hexsides.h"

namespace sambre::mapmaker {

using modules::Border;

struct Watercourse {
    const Feature* feature;
    std::vector<std::vector<Border>> reaches;  // from the source down; it is off the map between
};

// One grid laid on the geography. A hex stands for the place in it, or else for its centre, and
// water runs between two hexes when it parts what they stand for. So a river can have no gap, and
// a place is on its true bank on every map.
class Ground {
public:
    Ground(const Geography& geography, const pb::Module& grids, Scale scale);

    const Grid& grid() const { return grid_; }
    const std::vector<unsigned>& hexes() const { return hexes_; }
    double width() const { return width_; }  // of a hex, in miles
    Spot centre(unsigned hex) const;
    Spot stand_in(unsigned hex) const;
    // On the campaign map, within the area, this is the hex that covers the tactical one.
    unsigned hex_at(Spot spot) const;
    unsigned hex_on_bank_of(Spot spot) const;  // that hex, or the nearest on the spot's own bank

    const std::map<unsigned, const Place*>& places() const { return places_; }
    const std::vector<Watercourse>& waters() const { return waters_; }
    bool wet(Border border) const { return wet_.contains(border); }
    bool needs_bridge(Border border) const { return barriers_.contains(border); }
    std::vector<unsigned> covered_by(const Line& outline) const;
    std::string terrain(unsigned hex) const;

private:
    unsigned hex_for(const Place& place) const;
    bool is_barrier(const Feature& feature) const;
    std::vector<std::vector<Border>> reaches_of(const Line& line) const;
    void lay_water(const Feature& feature);
    void lay_cover(const Feature& feature);

    Grid grid_;
    Grid tactical_;
    std::map<unsigned, unsigned> covers_;
    Scale scale_;
    double width_;
    std::vector<unsigned> hexes_;
    std::map<unsigned, const Place*> places_;
    std::vector<Watercourse> waters_;
    std::set<Border> wet_;
    std::set<Border> barriers_;
    std::map<unsigned, std::string> growth_;
};

}  // namespace sambre::mapmaker
