#include "server/mapmaker/roads.h"

#include <algorithm>
#include <queue>

namespace sambre::mapmaker {

namespace {

constexpr double pace = 0.05;  // miles between the spots at which a road is tried

// The road's course, pace by pace, with each of its own points among them.
struct Milestone {
    double miles;
    Spot spot;
    bool bend;
};

std::vector<Milestone> milestones(const Line& line) {
    std::vector<Milestone> stones{{0, line.front(), true}};
    for (std::size_t i = 1; i < line.size(); ++i) {
        const Spot way = line[i] - line[i - 1];
        const int paces = static_cast<int>(std::ceil(std::abs(way) / pace));
        const double start = stones.back().miles;
        for (int step = 1; step <= paces; ++step) {
            const double share = double(step) / paces;
            stones.push_back(
                {start + std::abs(way) * share, line[i - 1] + way * share, step == paces});
        }
    }
    return stones;
}

}  // namespace

bool is_road(const Feature& feature) {
    return feature.kind.ends_with("road") || feature.kind == "lane";
}

Surveyor::Surveyor(const Geography& geography, const Ground& ground)
    : geography_(geography), ground_(ground) {}

// A place that the map shows, or where a road ends.
bool Surveyor::is_landmark(Spot spot) const {
    const auto here = [&](Spot other) { return std::abs(other - spot) < pace; };
    const auto place = ground_.places().find(ground_.hex_at(spot));
    return (place != ground_.places().end() && here(place->second->spot)) ||
           std::ranges::any_of(geography_.features, [&](const Feature& road) {
               return is_road(road) && (here(road.line.front()) || here(road.line.back()));
           });
}

// Costs are whole numbers, so that every machine chooses the same way.
std::vector<unsigned> Surveyor::way(const Line& line, unsigned from, unsigned to) const {
    const auto cost = [&](unsigned a, unsigned b) {
        const double astray = distance_to(line, ground_.centre(b)) / ground_.width();
        const Border border(a, b);
        const long crossing = !ground_.needs_bridge(border) ? (ground_.wet(border) ? 20 : 0)
                              : bridges_.contains(border)   ? 750
                                                            : 1000;
        return (paved_.contains(border) ? 65 : 100) + std::lround(100 * astray * astray) + crossing;
    };
    std::map<unsigned, unsigned> came_from;
    using Lead = std::tuple<long, unsigned, unsigned>;
    std::priority_queue<Lead, std::vector<Lead>, std::greater<>> leads;
    leads.emplace(0, from, 0);
    while (!came_from.contains(to)) {
        const auto [spent, hex, before] = leads.top();
        leads.pop();
        if (!came_from.emplace(hex, before).second) continue;
        for (const unsigned next : ground_.grid().neighbours(hex)) {
            if (next != 0 && !came_from.contains(next)) {
                leads.emplace(spent + cost(hex, next), next, hex);
            }
        }
    }
    std::vector<unsigned> hexes;
    for (unsigned hex = to; hex != from; hex = came_from[hex]) hexes.push_back(hex);
    std::ranges::reverse(hexes);
    return hexes;
}

std::vector<unsigned> Surveyor::join(const Line& line, std::vector<Waypoint> waypoints) const {
    std::ranges::stable_sort(waypoints, {}, &Waypoint::miles);
    std::vector<unsigned> hexes{waypoints.front().hex};
    for (const Waypoint& waypoint : waypoints) {
        for (const unsigned hex : way(line, hexes.back(), waypoint.hex)) {
            hexes.erase(std::ranges::find(hexes, hex), hexes.end());  // no loops
            hexes.push_back(hex);
        }
    }
    return hexes;
}

std::vector<Stretch> Surveyor::lay(const Feature& road, const std::vector<Waypoint>& gates) {
    const std::vector<Milestone> stones = milestones(road.line);
    const auto on_map = [&](const Milestone& stone) { return ground_.hex_at(stone.spot) != 0; };
    std::vector<Stretch> stretches;
    for (auto first = std::ranges::find_if(stones, on_map); first != stones.end();) {
        // A road that only grazes the map's ragged edge has not left it.
        auto last = first;
        auto next = first;
        for (; next != stones.end() && next->miles - last->miles < ground_.width(); ++next) {
            if (on_map(*next)) last = next;
        }
        std::vector<Waypoint> waypoints;
        std::ranges::copy_if(gates, std::back_inserter(waypoints), [&](const Waypoint& gate) {
            return gate.miles > first->miles && gate.miles < last->miles;
        });
        Stretch stretch;
        if (first != stones.begin()) stretch.enters = first->miles;
        if (last + 1 != stones.end()) stretch.leaves = last->miles;
        for (auto stone = first; stone <= last; ++stone) {
            const bool gate =
                (stone == first && stretch.enters >= 0) || (stone == last && stretch.leaves >= 0);
            if (gate) {
                waypoints.push_back({stone->miles, ground_.hex_at(stone->spot)});
            } else if (stone->bend && on_map(*stone) && is_landmark(stone->spot)) {
                waypoints.push_back({stone->miles, ground_.hex_on_bank_of(stone->spot)});
            }
        }
        stretch.hexes = join(road.line, std::move(waypoints));
        for (std::size_t i = 1; i < stretch.hexes.size(); ++i) {
            const Border border(stretch.hexes[i - 1], stretch.hexes[i]);
            paved_.insert(border);
            if (ground_.needs_bridge(border)) bridges_.insert(border);
        }
        if (stretch.hexes.size() > 1) stretches.push_back(std::move(stretch));
        first = std::find_if(next, stones.end(), on_map);
    }
    return stretches;
}

void Surveyor::bridge_places() {
    for (const auto& [hex, place] : ground_.places()) {
        std::map<long, Border> sites;  // by their distance from it
        for (const unsigned next : ground_.grid().neighbours(hex)) {
            if (!place->bridge || !ground_.needs_bridge({hex, next})) continue;
            const long away = std::lround(100 * std::abs(ground_.centre(next) - place->spot));
            sites.emplace(bridges_.contains({hex, next}) ? -1 : away, Border(hex, next));
        }
        if (!sites.empty()) bridges_.insert(sites.begin()->second);
    }
}

}  // namespace sambre::mapmaker
