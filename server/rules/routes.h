#pragma once

#include <algorithm>
#include <bitset>
#include <functional>
#include <queue>
#include <vector>

#include "common/atlas.h"

// Searches over either map. They know no rule: the caller prices each step.
namespace sambre::rules {

template <Scale S>
class HexSet {
public:
    void add(Hex<S> hex) { bits_[hex.number] = true; }
    bool has(Hex<S> hex) const { return bits_[hex.number]; }

private:
    std::bitset<hex_limit> bits_;
};

inline constexpr Quarters barred = -1;
inline constexpr Quarters any_distance = 60000;

template <Scale S>
using Path = std::vector<Hex<S>>;

// The ways found from one hex, cheapest first.
template <Scale S>
struct Routes {
    struct Node {
        Hex<S> hex;
        std::uint16_t before;  // an index into `nodes`; the start is its own
        Quarters cost;
    };
    std::vector<Node> nodes;

    const Node* find(Hex<S> hex) const {
        const auto found = std::ranges::find(nodes, hex, &Node::hex);
        return found == nodes.end() ? nullptr : &*found;
    }
    Path<S> path_to(const Node& end) const {
        Path<S> path{end.hex};
        for (const Node* node = &end; node != nodes.data();) {
            node = &nodes[node->before];
            path.push_back(node->hex);
        }
        std::ranges::reverse(path);
        return path;
    }
};

// Dijkstra's search, as far as `limit` or until `goal` is reached. `price(from, hexside)` gives a
// step's cost, or `barred`.
template <Scale S, class Price>
Routes<S> explore(const HexMap<S>& map, Hex<S> start, Quarters spent, Quarters limit, Price price,
                  Hex<S> goal = {}) {
    Routes<S> routes;
    routes.nodes.reserve(128);
    HexSet<S> seen;
    std::array<std::uint16_t, hex_limit> best;  // read only where `seen`
    std::vector<std::uint64_t> storage;
    storage.reserve(128);
    std::priority_queue open(std::greater<>{}, std::move(storage));
    const auto reach = [&](Hex<S> hex, Quarters cost, std::uint64_t before) {
        if (seen.has(hex) && best[hex.number] <= cost) return;
        seen.add(hex);
        best[hex.number] = static_cast<std::uint16_t>(cost);
        open.push(static_cast<std::uint64_t>(cost) << 32U | before << 16U | hex.number);
    };
    reach(start, spent, 0);
    while (!open.empty()) {
        const std::uint64_t next = open.top();
        open.pop();
        const Hex<S> hex(next & 0xFFFFU);
        const auto cost = static_cast<Quarters>(next >> 32U);
        if (cost != best[hex.number]) continue;
        routes.nodes.push_back({hex, static_cast<std::uint16_t>(next >> 16U), cost});
        if (hex == goal) break;
        for (const Hexside<S>& side : map.sides(hex)) {
            if (!side.to || (seen.has(side.to) && best[side.to.number] <= cost)) continue;
            const Quarters step = price(hex, side);
            if (step != barred && cost + step <= limit) {
                reach(side.to, cost + step, routes.nodes.size() - 1);
            }
        }
    }
    return routes;
}

// Visits the hexes within a radius, the centre too, in the order of their numbers.
template <Scale S, class Visit>
void for_each_within(const HexMap<S>& map, Hex<S> centre, int radius, Visit visit) {
    const int line = centre.number / 100;
    const int position = centre.number % 100;
    for (int l = std::max(0, line - radius); l <= std::min(99, line + radius); ++l) {
        for (int p = std::max(0, position - radius); p <= std::min(99, position + radius); ++p) {
            const Hex<S> hex(l * 100 + p);
            if (map.contains(hex.number) && map.distance(centre, hex) <= radius) visit(hex);
        }
    }
}

// All the wanted hexes at the least distance from a centre.
template <Scale S, class Wanted>
std::vector<Hex<S>> nearest(const HexMap<S>& map, Hex<S> centre, Wanted wanted) {
    std::vector<Hex<S>> found;
    for (int radius = 0; found.empty() && radius < 150; ++radius) {
        for_each_within(map, centre, radius, [&](Hex<S> hex) {
            if (map.distance(centre, hex) == radius && wanted(hex)) found.push_back(hex);
        });
    }
    return found;
}

}  // namespace sambre::rules
