#include "server/mapmaker/ground.h"

#include <algorithm>
#include <numbers>

namespace sambre::mapmaker {

Ground::Ground(const Geography& geography, const pb::Module& grids, Scale scale)
    : grid_((scale == Scale::campaign ? grids.campaign() : grids.tactical()).grid()),
      tactical_(grids.tactical().grid()),
      scale_(scale),
      width_(std::abs(centre(2) - centre(1))) {
    const auto& covers = grids.link().covers();
    for (int i = 1; i < covers.size() && scale == Scale::campaign; i += 2) {
        covers_.emplace(covers[i - 1], covers[i]);
    }
    for (unsigned hex = 1; hex <= grid_.last_hex(); ++hex) {
        if (grid_.contains(hex)) hexes_.push_back(hex);
    }
    for (const Place& place : geography.places) {
        if (const unsigned hex = hex_for(place); hex != 0) places_.emplace(hex, &place);
    }
    for (const Feature& feature : geography.features) {
        if (feature.kind == "stream" || feature.kind.ends_with("river") ||
            (feature.kind == "brook" && scale == Scale::tactical)) {
            lay_water(feature);
        } else {
            lay_cover(feature);
        }
    }
}

Spot Ground::centre(unsigned hex) const {
    const Point point = grid_.centre(hex);
    return {point.east, point.south};
}

unsigned Ground::hex_at(Spot spot) const {
    const Point point{spot.real(), spot.imag()};
    const auto cover = covers_.find(tactical_.hex_at(point));
    return cover == covers_.end() ? grid_.hex_at(point) : cover->second;
}

// A town just beyond the campaign map's edge is drawn on the edge.
unsigned Ground::hex_for(const Place& place) const {
    const unsigned hex = hex_at(place.spot);
    if (scale_ == Scale::tactical) return hex;
    if (place.minor) return 0;
    if (hex != 0 || place.kind == "village") return hex;
    const auto away = [&](unsigned each) { return std::abs(centre(each) - place.spot); };
    const unsigned nearest = std::ranges::min(hexes_, {}, away);
    return away(nearest) < 1.5 * width_ ? nearest : 0;
}

Spot Ground::stand_in(unsigned hex) const {
    const auto place = places_.find(hex);
    return place == places_.end() ? centre(hex) : place->second->spot;
}

unsigned Ground::hex_on_bank_of(Spot spot) const {
    const unsigned own = hex_at(spot);
    if (own == 0) return 0;
    const auto remoteness = [&](unsigned hex) {
        const bool cut_off = hex == 0 || std::ranges::any_of(waters_, [&](const auto& water) {
                                 return is_barrier(*water.feature) &&
                                        parts(water.feature->line, spot, stand_in(hex));
                             });
        return std::pair{cut_off, hex == own ? 0 : std::abs(centre(hex) - spot)};
    };
    const unsigned next = std::ranges::min(grid_.neighbours(own), {}, remoteness);
    return std::ranges::min(own, next, {}, remoteness);
}

bool Ground::is_barrier(const Feature& feature) const {
    return feature.kind == "primary river" ||
           (feature.kind == "river" && scale_ == Scale::tactical);
}

std::vector<std::vector<Border>> Ground::reaches_of(const Line& line) const {
    std::map<Border, double> left;  // each hexside that it runs along, by how far down its course
    for (const unsigned hex : hexes_) {
        if (distance_to(line, centre(hex)) > 2 * width_) continue;
        for (const unsigned next : grid_.neighbours(hex)) {
            if (next < hex) continue;
            const auto found = cuts(line, stand_in(hex), stand_in(next));
            if (found.size() % 2 == 1) left.emplace(Border(hex, next), found[found.size() / 2]);
        }
    }
    const auto onward = [&](Border border) {
        auto meeting = modules::borders_meeting(grid_, border);
        std::erase_if(meeting, [&](Border other) { return !left.contains(other); });
        return meeting;
    };
    std::vector<std::vector<Border>> reaches;
    while (!left.empty()) {
        const auto upstream = [&](const auto& side) {
            return std::pair{onward(side.first).size() > 1, side.second};
        };
        std::vector<Border> next{std::ranges::min_element(left, {}, upstream)->first};
        std::vector<Border> reach;
        while (!next.empty()) {
            reach.push_back(std::ranges::max(next, {}, [&](Border side) { return left.at(side); }));
            for (const Border side : next) left.erase(side);
            next = onward(reach.back());
        }
        if (reach.size() > 1) reaches.push_back(std::move(reach));
    }
    return reaches;
}

void Ground::lay_water(const Feature& feature) {
    Line line = feature.line;
    std::set<Border> outlet;
    for (const Watercourse& water : waters_) {
        if (distance_to(water.feature->line, line.back()) > 0.35) continue;
        for (const auto& reach : water.reaches) outlet.insert(reach.begin(), reach.end());
    }
    // A tributary is led on until it meets its river on the grid, and stops there.
    const Spot heading = line.back() - line[line.size() - 2];
    if (!outlet.empty()) line.push_back(line.back() + heading / std::abs(heading) * 1.5 * width_);
    const auto joins = [&](Border border) {
        return std::ranges::any_of(modules::borders_meeting(grid_, border),
                                   [&](Border other) { return outlet.contains(other); });
    };
    Watercourse water{&feature, {}};
    for (std::vector<Border>& reach : reaches_of(line)) {
        if (!water.reaches.empty() && !(reaches_edge(grid_, water.reaches.back().back()) &&
                                        reaches_edge(grid_, reach.front()))) {
            break;
        }
        const auto mouth = std::ranges::find_if(reach, joins);
        const bool joined = mouth != reach.end();
        if (joined) reach.erase(mouth + 1, reach.end());
        wet_.insert(reach.begin(), reach.end());
        if (is_barrier(feature)) barriers_.insert(reach.begin(), reach.end());
        water.reaches.push_back(std::move(reach));
        if (joined) break;
    }
    if (!water.reaches.empty()) waters_.push_back(std::move(water));
}

// The hexes of which it covers at least three sevenths, by their centres and six spots around.
std::vector<unsigned> Ground::covered_by(const Line& outline) const {
    std::vector<unsigned> covered;
    for (const unsigned hex : hexes_) {
        int inside = encloses(outline, centre(hex)) ? 1 : 0;
        if (inside == 0 && distance_to(outline, centre(hex)) > width_) continue;
        for (int way = 0; way < 6; ++way) {
            const Spot aside = std::polar(width_ / 3, way * std::numbers::pi / 3);
            inside += encloses(outline, centre(hex) + aside) ? 1 : 0;
        }
        if (inside >= 3) covered.push_back(hex);
    }
    return covered;
}

void Ground::lay_cover(const Feature& feature) {
    if (feature.kind == "woods" || feature.kind == "marsh") {
        for (const unsigned hex : covered_by(feature.line)) growth_.emplace(hex, feature.kind);
    } else if (feature.kind == "crest" && scale_ == Scale::tactical) {
        for (const unsigned hex : hexes_) {
            if (distance_to(feature.line, centre(hex)) < 0.45 * width_) growth_[hex] = feature.kind;
        }
    }
}

std::string Ground::terrain(unsigned hex) const {
    if (const auto place = places_.find(hex); place != places_.end()) {
        const std::string& kind = place->second->kind;
        if (kind == "fortress" || kind == "chateau") return kind;
        if (kind == "city" || kind == "town") return "town";
        if (kind == "village" && scale_ == Scale::tactical) return "town";
    }
    const auto cover = growth_.find(hex);
    return cover == growth_.end() ? "clear" : cover->second;
}

}  // namespace sambre::mapmaker
