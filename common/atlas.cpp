#include "common/atlas.h"

#include <algorithm>
#include <ranges>

namespace sambre {

template <Scale S>
HexMap<S>::HexMap(const pb::HexMapData& data, const pb::Rules::Costs& costs)
    : grid_(data.grid()), cells_(grid_.last_hex() + 1), names_(cells_.size()) {
    for (unsigned number = 1; number < cells_.size(); ++number) {
        if (!grid_.contains(number)) continue;
        hexes_.emplace_back(number);
        names_[number] = grid_.label(number);
        const auto around = grid_.neighbours(number);
        for (std::size_t way = 0; way < around.size(); ++way) {
            cells_[number].sides[way].to = Hex<S>(around[way]);
        }
    }
    lay_features(data);
    price(costs);
}

template <Scale S>
template <class Change>
void HexMap<S>::change_side(unsigned a, unsigned b, Change change) {
    for (const auto& [from, to] : {std::pair{a, b}, std::pair{b, a}}) {
        for (Hexside<S>& side : cells_.at(from).sides) {
            if (side.to.number == to) change(side);
        }
    }
}

template <Scale S>
void HexMap<S>::lay_features(const pb::HexMapData& data) {
    for (const auto& cover : data.terrain()) {
        for (const unsigned hex : cover.hexes()) cells_.at(hex).terrain = cover.terrain();
    }
    for (const auto& road : data.roads()) {
        for (const unsigned hex : road.hexes()) {
            cells_.at(hex).road = std::max(cells_.at(hex).road, road.kind());
        }
        for (int i = 1; i < road.hexes_size(); ++i) {
            change_side(road.hexes(i - 1), road.hexes(i), [&](Hexside<S>& side) {
                side.road = std::max<std::uint8_t>(side.road, road.kind());
            });
        }
    }
    for (const auto& water : data.waters()) {
        for (int i = 1; i < water.hexsides_size(); i += 2) {
            change_side(water.hexsides(i - 1), water.hexsides(i), [&](Hexside<S>& side) {
                side.water = std::max<std::uint8_t>(side.water, water.kind());
            });
        }
    }
    for (int i = 1; i < data.bridges_size(); i += 2) {
        change_side(data.bridges(i - 1), data.bridges(i),
                    [](Hexside<S>& side) { side.bridge = true; });
    }
    for (const unsigned hex : data.far_bank()) cells_.at(hex).far_bank = true;
    for (const unsigned hex : data.homeland()) cells_.at(hex).homeland = true;
    // Where places share a hex, the first listed names it.
    for (const auto& place : data.places() | std::views::reverse) {
        names_.at(place.hex()) = place.name() + " (" + grid_.label(place.hex()) + ")";
    }
}

// 4.2 and 8.1.
template <Scale S>
void HexMap<S>::price(const pb::Rules::Costs& costs) {
    constexpr auto barrier =
        S == Scale::campaign ? pb::WATER_KIND_PRIMARY_RIVER : pb::WATER_KIND_RIVER;
    for (Cell& cell : cells_) {
        for (Hexside<S>& side : cell.sides) {
            if (!side.to) continue;
            side.needs_bridge = side.water >= barrier;
            const bool wades = side.water != 0 && !side.needs_bridge && !side.bridge;
            unsigned cost = costs.terrain(terrain(side.to)) + (wades ? costs.stream() : 0);
            if (side.road == pb::ROAD_KIND_PRIMARY) cost = costs.primary_road();
            if (side.road == pb::ROAD_KIND_SECONDARY) cost = costs.secondary_road();
            side.cost = static_cast<std::uint8_t>(std::clamp(cost, 1U, 255U));
        }
    }
}

template <Scale S>
bool HexMap<S>::on_edge(Hex<S> hex) const {
    return std::ranges::any_of(sides(hex), [](const Hexside<S>& side) { return !side.to; });
}

template class HexMap<Scale::campaign>;
template class HexMap<Scale::tactical>;

Atlas::Atlas(const pb::Module& module)
    : campaign(module.campaign(), module.rules().campaign().costs()),
      tactical(module.tactical(), module.rules().tactical().costs()),
      cover_(tactical.grid().last_hex() + 1),
      covered_(campaign.grid().last_hex() + 1),
      edges_(covered_.size()) {
    const auto& covers = module.link().covers();
    for (int i = 1; i < covers.size(); i += 2) {
        cover_.at(covers[i - 1]) = CampaignHex(covers[i]);
        covered_.at(covers[i]).emplace_back(covers[i - 1]);
    }
    for (const auto& entry : module.link().entries()) {
        for (const unsigned edge : entry.edges()) edges_.at(entry.hex()).emplace_back(edge);
    }
}

}  // namespace sambre
