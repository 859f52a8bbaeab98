#include "server/module/draw.h"

#include <algorithm>
#include <numbers>
#include <sstream>

#include "common/atlas.h"
#include "server/module/drawing/page.h"
#include "server/module/parts/parts.h"

namespace sambre::modules {

namespace {

std::string water_style(pb::WaterKind kind) {
    std::string style = water_names[kind - 1];
    std::ranges::replace(style, ' ', '-');
    return style;
}

std::string star(Dot at) {
    std::string data;
    for (int point = 0; point < 10; ++point) {
        const Dot out =
            std::polar(point % 2 == 0 ? 10.0 : 6.0, (point - 2.5) * std::numbers::pi / 5);
        data += (point == 0 ? "M" : "L") + coordinates(at + out);
    }
    return data + "Z";
}

void draw_symbol(Page& page, pb::Terrain terrain, Dot at) {
    const auto marks = [&](std::string_view style, std::string_view shape,
                           std::initializer_list<Dot> offsets) {
        std::string data;
        for (const Dot offset : offsets)
            data += fmt::format("M{}{}", coordinates(at + offset), shape);
        page.path(style, data);
    };
    switch (terrain) {
        case pb::TERRAIN_TOWN:
            return marks("house", "h4.5v3.5h-4.5z", {{-7, -6}, {2, -7}, {-5, 1.5}, {3, 0}});
        case pb::TERRAIN_WOODS:
            return marks("tree", "a2.6 2.6 0 1 0 .1 0z",
                         {{-10, -7}, {9, -8}, {0, -3}, {-9, 4}, {11, 2}, {2, 8}});
        case pb::TERRAIN_MARSH:
            return marks("mark", "h8m-4 0v-4m0 4l-3-3m3 3l3-3", {{-13, -1}, {4, -3}, {-4, 10}});
        case pb::TERRAIN_CHATEAU:
            return marks("walls", "h10v9h-10zm3 3v3h4v-3z", {{-5, -6}});
        case pb::TERRAIN_CREST:
            return marks("mark", "q11-9 22 0", {{-11, 1}, {-11, 7}});
        case pb::TERRAIN_FORTRESS:
            return page.path("walls", star(at));
        default:
            return;
    }
}

void draw_road(Page& page, pb::RoadKind kind, const std::string& data) {
    if (kind == pb::ROAD_KIND_PRIMARY) page.path("casing", data);
    page.path(road_names[kind - 1], data);
}

void draw_name(Page& page, const std::string& kind, Dot at, const std::string& name) {
    page.text("name halo of-" + kind, at, name);
    page.text("name of-" + kind, at, name);
}

void draw_entry(Page& page, Dot at, const std::string& letter) {
    page.add(R"(<circle class="entry" cx="{:.1f}" cy="{:.1f}" r="7.5"/>)", at.real(), at.imag());
    page.text("letter", at + Dot(0, 3.5), letter);
}

// The way out of an edge hex that best carries on from that dot.
Dot beyond_edge(const Page& page, unsigned hex, Dot from) {
    Dot farthest = from;
    const auto around = page.grid().neighbours(hex);
    for (std::size_t way = 0; way < around.size(); ++way) {
        const Dot dot = page.towards(hex, way);
        if (around[way] == 0 && std::abs(dot - from) > std::abs(farthest - from)) farthest = dot;
    }
    return farthest;
}

void draw_waters(Page& page, const pb::HexMapData& map) {
    for (const auto& water : map.waters()) {
        // From corner to corner, each hexside turned to follow on from the last.
        const auto borders = borders_in(water.hexsides());
        std::vector<Dot> corners;
        for (const Border border : borders) {
            auto [near, far] = page.ends(border);
            const auto meets = [&](Dot dot) {
                return std::abs(dot - near) < 1 || std::abs(dot - far) < 1;
            };
            if (corners.size() == 2 && !meets(corners[1])) std::swap(corners[0], corners[1]);
            if (corners.empty()) corners.push_back(near);
            corners.push_back(std::abs(far - corners.back()) < 1 ? near : far);
        }
        page.path(water_style(water.kind()), rounded_path(corners));
    }
}

void draw_roads(Page& page, const pb::HexMapData& map) {
    std::map<unsigned, int> roads_in;
    for (const auto& road : map.roads()) {
        for (const unsigned hex : road.hexes()) ++roads_in[hex];
    }
    std::map<pb::RoadKind, std::string> drawn;
    for (const auto& road : map.roads()) {
        std::vector<Dot> dots;
        for (const unsigned hex : road.hexes()) {
            // Twice at a junction, so that roads meet there and are not rounded off.
            dots.insert(dots.end(), roads_in[hex] > 1 ? 2 : 1, page.centre(hex));
        }
        const auto exit = [&](int end, int before) {
            const Dot from = page.centre(road.hexes(std::clamp(before, 0, road.hexes_size() - 1)));
            return (page.centre(road.hexes(end)) + beyond_edge(page, road.hexes(end), from)) / 2.0;
        };
        if (road.leaves_at_start()) dots.insert(dots.begin(), exit(0, 1));
        if (road.leaves_at_end())
            dots.push_back(exit(road.hexes_size() - 1, road.hexes_size() - 2));
        drawn[road.kind()] += rounded_path(dots);
    }
    for (const auto& [kind, data] : drawn) draw_road(page, kind, data);
}

std::string bridge_path(Dot middle, Dot way) {
    const Dot along = way / std::abs(way) * 5.0;
    const Dot aside = along * Dot(0, 0.65);
    return fmt::format("M{}L{}M{}L{}", coordinates(middle - along + aside),
                       coordinates(middle + along + aside), coordinates(middle - along - aside),
                       coordinates(middle + along - aside));
}

// The line between hexes that `region` tells apart.
template <class Region>
void draw_boundary(Page& page, std::string_view style, Region region) {
    std::string data;
    for (const unsigned hex : page.hexes()) {
        for (const unsigned next : page.grid().neighbours(hex)) {
            if (next < hex || region(hex) == region(next)) continue;
            const auto [from, to] = page.ends({hex, next});
            data += fmt::format("M{}L{}", coordinates(from), coordinates(to));
        }
    }
    page.path(style, data);
}

// The names written so far, so that the next can keep clear of them.
class Lettering {
public:
    explicit Lettering(Page& page) : page_(page) {}

    // Writes at the first of these dots where there is room, and says whether there was any.
    bool write(const std::string& kind, const std::string& name, const std::vector<Dot>& dots) {
        const double half = (kind == "village" ? 2.1 : 2.7) * double(name.size());
        const auto free = std::ranges::find_if(dots, [&](Dot at) {
            return std::ranges::none_of(written_, [&](const auto& other) {
                const Dot gap = other.first - at;
                return std::abs(gap.imag()) < 8 && std::abs(gap.real()) < half + other.second;
            });
        });
        if (free == dots.end()) return false;
        written_.emplace_back(*free, half);
        draw_name(page_, kind, *free, name);
        return true;
    }

private:
    Page& page_;
    std::vector<std::pair<Dot, double>> written_;
};

void draw_names(Page& page, const pb::HexMapData& map) {
    Lettering lettering(page);
    for (const auto& place : map.places()) {
        const Dot under = page.centre(place.hex()) + Dot(0, 14);
        if (!lettering.write(place.kind(), place.name(),
                             {under, under + Dot(0, 8), under - Dot(0, 9)})) {
            draw_name(page, place.kind(), under - Dot(0, 18), place.name());
        }
    }
    for (const auto& water : map.waters()) {
        const auto borders = borders_in(water.hexsides());
        std::vector<Dot> banks;
        for (std::size_t i = borders.size() / 2; i + 3 < borders.size(); ++i) {
            banks.push_back(page.ends(borders[i]).first + Dot(0, -4));
        }
        lettering.write("water", water.name(), banks);
    }
}

template <Scale S>
void draw_map(Page& page, const pb::HexMapData& data, const HexMap<S>& map) {
    std::map<pb::Terrain, std::string> covers;
    for (const Hex<S> hex : map.hexes()) covers[map.terrain(hex)] += page.outline(hex.number);
    for (const auto& [terrain, outlines] : covers)
        page.path("grid " + terrain_names[terrain], outlines);
    for (const unsigned hex : page.hexes()) {
        page.text("number", page.centre(hex) + Dot(0, -11.5), hex_text(hex));
    }
    draw_waters(page, data);
    draw_boundary(page, "frontier", [&](unsigned hex) { return map.in_homeland(Hex<S>(hex)); });
    draw_roads(page, data);
    for (const Border bridge : borders_in(data.bridges())) {
        const Dot from = page.centre(bridge.low);
        const Dot to = page.centre(bridge.high);
        page.path("bridge", bridge_path((from + to) / 2.0, to - from));
    }
    for (const Hex<S> hex : map.hexes())
        draw_symbol(page, map.terrain(hex), page.centre(hex.number));
    for (const auto& place : data.places()) {
        if (place.kind() == "woods" || map.terrain(Hex<S>(place.hex())) == pb::TERRAIN_TOWN)
            continue;
        if (place.kind() != "village") continue;
        page.path("house",
                  fmt::format("M{}h5v4h-5z", coordinates(page.centre(place.hex()) - Dot(2.5, 2))));
    }
    draw_names(page, data);
}

void draw_key(Page& page, const pb::HexMapData& map) {
    Dot at = page.foot() + Dot(-8, 64);
    const auto label = [&](const std::string& words) {
        page.text("note", at + Dot(19, 3), words);
        at += 48 + 4.6 * double(words.size());
    };
    for (const auto& cover : map.terrain()) {
        page.path("grid " + terrain_names[cover.terrain()],
                  fmt::format("M{}h30v28h-30z", coordinates(at - Dot(15, 14))));
        draw_symbol(page, cover.terrain(), at);
        label(terrain_names[cover.terrain()]);
    }
    const auto stroke = [&] { return fmt::format("M{}h26", coordinates(at - 13.0)); };
    for (const pb::RoadKind kind : {pb::ROAD_KIND_PRIMARY, pb::ROAD_KIND_SECONDARY}) {
        draw_road(page, kind, stroke());
        label(road_names[kind - 1] + " road");
    }
    for (const auto kind :
         {pb::WATER_KIND_STREAM, pb::WATER_KIND_RIVER, pb::WATER_KIND_PRIMARY_RIVER}) {
        if (std::ranges::count(map.waters(), kind, &pb::HexMapData::Water::kind) == 0) continue;
        page.path(water_style(kind), stroke());
        label(water_names[kind - 1]);
    }
    if (map.homeland().empty()) return;
    page.path("frontier", stroke());
    label("frontier");
}

std::string finished(Page& page, const pb::Module& module, std::string_view subject,
                     std::string_view note) {
    std::vector<std::string> lines{""};
    std::istringstream words(fmt::format("{} {}", note, module.credit()));
    for (std::string word; words >> word;) {
        if (lines.back().size() + word.size() > 160) lines.emplace_back();
        lines.back() += word + " ";
    }
    Dot at = page.foot() + Dot(-22, 100);
    for (const std::string& line : lines)
        page.text("note", std::exchange(at, at + Dot(0, 12)), line);
    return page.finish(fmt::format("{}: {}", module.title(), subject),
                       static_cast<int>(lines.size()));
}

std::string campaign_page(const pb::Module& module, const Atlas& atlas) {
    Page page(module.campaign().grid());
    draw_map(page, module.campaign(), atlas.campaign);
    draw_boundary(page, "area", [&](unsigned hex) { return atlas.in_area(CampaignHex(hex)); });
    for (const auto& entry : module.link().entries()) {
        if (entry.letter().empty()) continue;
        draw_entry(page, page.centre(entry.hex()) + Dot(13, -3), entry.letter());
    }
    draw_key(page, module.campaign());
    return finished(page, module, "campaign map",
                    "The red line bounds the tactical map; letters mark its entries.");
}

void draw_tactical_entries(Page& page, const pb::Module& module) {
    const Dot middle = page.centre(page.hexes()[page.hexes().size() / 2]);
    for (const auto& entry : module.link().entries()) {
        if (entry.letter().empty()) continue;
        const Dot edge = page.centre(entry.edges(0));
        draw_entry(page, edge + (beyond_edge(page, entry.edges(0), middle) - edge) * 0.75,
                   entry.letter());
    }
}

std::string tactical_page(const pb::Module& module, const Atlas& atlas) {
    Page page(module.tactical().grid());
    draw_map(page, module.tactical(), atlas.tactical);
    draw_tactical_entries(page, module);
    draw_key(page, module.tactical());
    return finished(page, module, "tactical map", "Letters mark the entries.");
}

std::string link_page(const pb::Module& module, const Atlas& atlas) {
    Page page(module.tactical().grid());
    draw_map(page, module.tactical(), atlas.tactical);
    std::string veil;
    for (const unsigned hex : page.hexes()) veil += page.outline(hex);
    page.path("veil", veil);
    draw_boundary(page, "area", [&](unsigned hex) { return atlas.cover(TacticalHex(hex)); });
    for (const CampaignHex hex : atlas.campaign.hexes()) {
        const auto covered = atlas.covered(hex);
        Dot middle;
        for (const TacticalHex each : covered)
            middle += page.centre(each.number) / double(covered.size());
        if (!covered.empty()) page.text("cover", middle + Dot(0, 4), hex.text());
    }
    for (const auto& entry : module.link().entries()) {
        page.path("entry", fmt::format("M{}a3 3 0 1 0 .1 0z",
                                       coordinates(page.centre(entry.edges(0)) + Dot(0, 8))));
    }
    draw_tactical_entries(page, module);
    return finished(page, module, "the link",
                    "Each red outline holds the tactical hexes that one campaign hex covers. A dot "
                    "marks the edge hex at which its entry arrives unless another is chosen.");
}

}  // namespace

std::map<std::string, std::string> draw(const pb::Module& module) {
    const Atlas atlas(module);
    return {{"campaign.svg", campaign_page(module, atlas)},
            {"tactical.svg", tactical_page(module, atlas)},
            {"link.svg", link_page(module, atlas)}};
}

}  // namespace sambre::modules
