#include "server/module/hexsides.h"

#include <algorithm>

namespace sambre::modules {

std::vector<Border> borders_in(const google::protobuf::RepeatedField<unsigned>& pairs) {
    std::vector<Border> borders;
    for (int i = 1; i < pairs.size(); i += 2) borders.emplace_back(pairs[i - 1], pairs[i]);
    return borders;
}

std::vector<Border> borders_meeting(const Grid& grid, Border border) {
    std::vector<Border> meeting;
    for (const unsigned third : grid.neighbours(border.low)) {
        if (third == 0 || grid.distance(third, border.high) != 1) continue;
        meeting.emplace_back(border.low, third);
        meeting.emplace_back(border.high, third);
    }
    return meeting;
}

bool reaches_edge(const Grid& grid, Border border) {
    return borders_meeting(grid, border).size() < 4;
}

bool on_edge(const Grid& grid, unsigned hex) {
    return std::ranges::count(grid.neighbours(hex), 0U) > 0;
}

std::set<unsigned> region_of(const Grid& grid, unsigned hex, const std::set<Border>& walls) {
    std::set<unsigned> region{hex};
    std::vector<unsigned> fringe{hex};
    while (!fringe.empty()) {
        const unsigned from = fringe.back();
        fringe.pop_back();
        for (const unsigned to : grid.neighbours(from)) {
            if (to != 0 && !walls.contains({from, to}) && region.insert(to).second) {
                fringe.push_back(to);
            }
        }
    }
    return region;
}

pb::WaterKind barrier_at(Scale scale) {
    return scale == Scale::campaign ? pb::WATER_KIND_PRIMARY_RIVER : pb::WATER_KIND_RIVER;
}

}  // namespace sambre::modules
