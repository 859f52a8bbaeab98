#pragma once

#include <array>
#include <span>
#include <string>
#include <vector>

#include "common/hex.h"
#include "proto/module.pb.h"

namespace sambre {

// One of a hex's six sides, and the hex beyond it.
template <Scale S>
struct Hexside {
    Hex<S> to;               // none beyond the map's edge
    std::uint8_t cost = 0;   // in quarters, to cross it into that hex, if it can be crossed
    std::uint8_t road = 0;   // pb::RoadKind
    std::uint8_t water = 0;  // pb::WaterKind
    bool bridge = false;
    bool needs_bridge = false;

    bool open() const { return to && (!needs_bridge || bridge); }
};

// A map as printed, laid out for quick look-up.
template <Scale S>
class HexMap {
public:
    HexMap(const pb::HexMapData& data, const pb::Rules::Costs& costs);

    const Grid& grid() const { return grid_; }
    const std::vector<Hex<S>>& hexes() const { return hexes_; }
    bool contains(unsigned number) const { return grid_.contains(number); }
    int distance(Hex<S> a, Hex<S> b) const { return grid_.distance(a.number, b.number); }

    const std::array<Hexside<S>, 6>& sides(Hex<S> hex) const { return cells_[hex.number].sides; }
    // Null unless they are neighbours.
    const Hexside<S>* side(Hex<S> from, Hex<S> to) const {
        for (const Hexside<S>& each : sides(from)) {
            if (each.to == to) return to ? &each : nullptr;
        }
        return nullptr;
    }
    pb::Terrain terrain(Hex<S> hex) const { return cells_[hex.number].terrain; }
    pb::RoadKind best_road(Hex<S> hex) const { return cells_[hex.number].road; }
    bool on_far_bank(Hex<S> hex) const { return cells_[hex.number].far_bank; }
    bool in_homeland(Hex<S> hex) const { return cells_[hex.number].homeland; }
    bool on_edge(Hex<S> hex) const;
    std::string label(Hex<S> hex) const { return grid_.label(hex.number); }
    const std::string& name(Hex<S> hex) const { return names_[hex.number]; }  // "Ligny (2416)"

private:
    struct Cell {
        std::array<Hexside<S>, 6> sides;
        pb::Terrain terrain = pb::TERRAIN_CLEAR;
        pb::RoadKind road = pb::ROAD_KIND_NONE;
        bool far_bank = false;
        bool homeland = false;
    };
    template <class Change>
    void change_side(unsigned a, unsigned b, Change change);
    void lay_features(const pb::HexMapData& data);
    void price(const pb::Rules::Costs& costs);

    Grid grid_;
    std::vector<Hex<S>> hexes_;
    std::vector<Cell> cells_;  // by hex number
    std::vector<std::string> names_;
};

// Both maps of a checked module, and the link between them.
class Atlas {
public:
    explicit Atlas(const pb::Module& module);

    HexMap<Scale::campaign> campaign;
    HexMap<Scale::tactical> tactical;

    template <Scale S>
    const HexMap<S>& map() const {
        if constexpr (S == Scale::campaign) {
            return campaign;
        } else {
            return tactical;
        }
    }

    const Grid& grid(Scale scale) const {
        return scale == Scale::campaign ? campaign.grid() : tactical.grid();
    }

    CampaignHex cover(TacticalHex hex) const { return cover_[hex.number]; }
    std::span<const TacticalHex> covered(CampaignHex hex) const { return covered_[hex.number]; }
    bool in_area(CampaignHex hex) const { return !covered(hex).empty(); }
    // The edge hexes that an entry leads to, the default first; none off the perimeter.
    std::span<const TacticalHex> edges(CampaignHex hex) const { return edges_[hex.number]; }

private:
    std::vector<CampaignHex> cover_;
    std::vector<std::vector<TacticalHex>> covered_;
    std::vector<std::vector<TacticalHex>> edges_;
};

}  // namespace sambre
