#pragma once

#include <algorithm>
#include <array>
#include <bit>
#include <functional>
#include <vector>

#include "common/atlas.h"

// Searches over either map. They know no rule: the caller prices each step.
namespace sambre::rules {

template <Scale S>
class HexSet {
public:
    void add(Hex<S> hex) { words_[hex.number / 64] |= std::uint64_t{1} << (hex.number % 64); }
    bool has(Hex<S> hex) const { return (words_[hex.number / 64] >> (hex.number % 64) & 1) != 0; }
    template <class Visit>
    void for_each(Visit visit) const {
        for (unsigned word = 0; word < words_.size(); ++word) {
            for (std::uint64_t rest = words_[word]; rest != 0; rest &= rest - 1)
                visit(Hex<S>(word * 64 + std::countr_zero(rest)));
        }
    }

private:
    std::array<std::uint64_t, hex_limit / 64 + 1> words_{};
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
        Path<S> path;
        path.reserve(16);
        path.push_back(end.hex);
        for (const Node* node = &end; node != nodes.data();) {
            node = &nodes[node->before];
            path.push_back(node->hex);
        }
        std::ranges::reverse(path);
        return path;
    }
};

// The hexes that a search has yet to visit, cheapest first. Costs are small integers that never
// fall, so each has a list of its own, which is several times quicker than a heap.
class Frontier {
public:
    struct Way {
        std::uint16_t hex, before, cost;
    };

    void clear() {
        ways_.clear();
        latest_.clear();
        cheapest_ = none;
        waiting_ = 0;
    }
    bool empty() const { return waiting_ == 0; }
    void push(Way way) {
        if (way.cost >= latest_.size()) latest_.resize(way.cost + 64U, none);
        ways_.push_back({way, latest_[way.cost]});
        latest_[way.cost] = static_cast<std::uint32_t>(ways_.size() - 1);
        cheapest_ = std::min<unsigned>(cheapest_, way.cost);
        ++waiting_;
    }
    // Each hex that has been pushed since it was cleared, some more than once.
    template <class Visit>
    void for_each_hex(Visit visit) const {
        for (const Listed& listed : ways_) visit(listed.way.hex);
    }
    Way pop() {
        while (latest_[cheapest_] == none) ++cheapest_;
        const Listed& next = ways_[latest_[cheapest_]];
        latest_[cheapest_] = next.earlier;
        --waiting_;
        return next.way;
    }

private:
    static constexpr std::uint32_t none = UINT32_MAX;
    struct Listed {
        Way way;
        std::uint32_t earlier;
    };
    std::vector<Listed> ways_;
    std::vector<std::uint32_t> latest_;  // by cost
    unsigned cheapest_ = none;
    unsigned waiting_ = 0;
};

// Kept from search to search, for most are over sooner than it could be made.
struct Workspace {
    std::vector<std::uint16_t> best = std::vector<std::uint16_t>(hex_limit, UINT16_MAX);  // by hex
    Frontier open;

    static Workspace& fresh() {
        thread_local Workspace kept;
        kept.open.for_each_hex([&](unsigned hex) { kept.best[hex] = UINT16_MAX; });
        kept.open.clear();
        return kept;
    }
};

// Dijkstra's search, until `goal` is reached or no way is left. `price(from, hexside)` gives a
// step's cost, or `barred`, and `is_worth(hex, cost)` says whether to go there at that cost.
template <Scale S, class Price, class Worth>
Routes<S> search(const HexMap<S>& map, Hex<S> start, Quarters spent, Price price, Worth is_worth,
                 Hex<S> goal) {
    Workspace& workspace = Workspace::fresh();
    std::uint16_t* const best = workspace.best.data();
    Frontier& open = workspace.open;

    Routes<S> routes;
    routes.nodes.reserve(64);
    const auto reach = [&](Hex<S> hex, Quarters cost, std::size_t before) {
        open.push(
            {hex.number, static_cast<std::uint16_t>(before), static_cast<std::uint16_t>(cost)});
        best[hex.number] = static_cast<std::uint16_t>(cost);
    };
    reach(start, spent, 0);
    while (!open.empty()) {
        const auto [number, before, cost] = open.pop();
        if (cost != best[number]) continue;
        const Hex<S> hex(number);
        routes.nodes.push_back({hex, before, cost});
        if (hex == goal) break;
        for (const Hexside<S>& side : map.sides(hex)) {
            if (!side.to || best[side.to.number] <= cost) continue;
            const Quarters step = price(hex, side);
            if (step == barred || best[side.to.number] <= cost + step) continue;
            if (is_worth(side.to, cost + step))
                reach(side.to, cost + step, routes.nodes.size() - 1);
        }
    }
    return routes;
}

// The ways as far as `limit`, or until `goal` is reached.
template <Scale S, class Price>
Routes<S> explore(const HexMap<S>& map, Hex<S> start, Quarters spent, Quarters limit, Price price,
                  Hex<S> goal = {}) {
    return search(
        map, start, spent, price, [limit](Hex<S>, Quarters cost) { return cost <= limit; }, goal);
}

// Visits the hexes within a radius, the centre too, in the order of their numbers.
template <Scale S, class Visit>
void for_each_within(const HexMap<S>& map, Hex<S> centre, int radius, Visit visit) {
    map.grid().for_each_within(centre.number, radius, [&](unsigned hex) { visit(Hex<S>(hex)); });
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
