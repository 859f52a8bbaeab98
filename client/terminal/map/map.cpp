#include "client/terminal/map/map.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <map>

#include "client/terminal/commands/reports.h"
#include "client/terminal/map/canvas.h"
#include "client/terminal/map/marks.h"
#include "client/terminal/phrases.h"
#include "common/text.h"

namespace sambre::terminal {

namespace {

constexpr int rows_around_map = 6;  // the heading, the legend and the prompt
constexpr Size smallest_map{40, 17};

pb::Map other_map(pb::Map map) {
    return map == pb::MAP_TACTICAL ? pb::MAP_CAMPAIGN : pb::MAP_TACTICAL;
}

// The words of `map` and `hex`, which may come in any order.
struct MapRequest {
    pb::Map map = pb::MAP_UNSPECIFIED;
    bool wide = false;
    std::string target;
};

MapRequest read_map_request(Words& words) {
    MapRequest request;
    while (!words.done()) {
        if (words.take("campaign")) {
            request.map = pb::MAP_CAMPAIGN;
        } else if (words.take("tactical")) {
            request.map = pb::MAP_TACTICAL;
        } else if (words.take("wide")) {
            request.wide = true;
        } else {
            request.target = joined({request.target, words.word("a hex or a place")}, "-");
        }
    }
    return request;
}

unsigned hex_named(const Game& game, pb::Map map, const std::string& target) {
    if (const unsigned hex = game.grid(map).hex_labelled(target)) return hex;
    for (const auto& place : game.sheet(map).places()) {
        if (typed_form(place.name()) == target) return place.hex();
    }
    return 0;
}

// Looks on the map asked for. If none was, it tries this turn's map and then the other.
Camera locate(const Game& game, const MapRequest& request) {
    const bool named = request.map != pb::MAP_UNSPECIFIED;
    const pb::Map first = named ? request.map : game.status().turn().map();
    for (const pb::Map map : {first, named ? first : other_map(first)}) {
        if (const unsigned hex = hex_named(game, map, request.target)) {
            return {map, hex, request.wide};
        }
    }
    throw Refused(fmt::format("\"{}\" is no hex, place or piece of this seat's on {} map.",
                              request.target, named ? "the " + word_for(first) : "either"));
}

Camera on_piece(const Game& game, const pb::Piece& piece, const MapRequest& request) {
    Camera camera{map_of(piece), piece.hex(), request.wide};
    if (const auto* queued = game.queued(piece.force())) {
        camera = {pb::MAP_TACTICAL, queued->edge(), request.wide};
    }
    if (camera.map == pb::MAP_UNSPECIFIED) throw Refused(game.name(piece.id()) + " is on no map.");
    if (request.map == pb::MAP_UNSPECIFIED || request.map == camera.map) return camera;
    camera.hex = game.grid(request.map).hex_at(game.grid(camera.map).centre(camera.hex));
    camera.map = request.map;
    if (camera.hex == 0) throw Refused(game.name(piece.id()) + " is far from that map.");
    return camera;
}

Camera piece_or_place(const Game& game, const MapRequest& request) {
    const auto* piece = game.piece(request.target);
    return piece != nullptr ? on_piece(game, *piece, request) : locate(game, request);
}

// The hexes that matter most now: the battle, who must act, one's own pieces, or any at all.
std::vector<unsigned> hexes_of_interest(const Game& game, pb::Map map) {
    const pb::View& view = game.view();
    if (view.battle().location().map() == map) return {view.battle().location().hex()};
    std::vector<unsigned> hexes;
    const auto add = [&](const pb::Piece& piece) {
        const auto* queued = map == pb::MAP_TACTICAL ? game.queued(piece.id()) : nullptr;
        if (map_of(piece) == map) hexes.push_back(piece.hex());
        if (queued != nullptr) hexes.push_back(queued->edge());
    };
    for (const auto& id : view.prompt().pieces()) {
        if (const auto* piece = game.piece(id)) add(*piece);
    }
    if (hexes.empty()) std::ranges::for_each(view.pieces(), add);
    if (!hexes.empty()) return hexes;
    for (const auto& marker : view.markers()) {
        if (marker.location().map() == map) hexes.push_back(marker.location().hex());
    }
    if (hexes.empty()) hexes.push_back(game.grid(map).last_hex());
    return hexes;
}

// The one of those hexes that is nearest to the others, and on the tactical map to the enemy.
unsigned centre_of_interest(const Game& game, pb::Map map) {
    const auto hexes = hexes_of_interest(game, map);
    return *std::ranges::min_element(hexes, {}, [&](unsigned hex) {
        int total = 0;
        for (const unsigned other : hexes) total += game.grid(map).distance(hex, other);
        int gap = hex_limit;
        for (const auto& marker : game.view().markers()) {
            if (map != pb::MAP_TACTICAL || marker.location().map() != map) continue;
            gap = std::min(gap, game.grid(map).distance(hex, marker.location().hex()));
        }
        return total + gap * static_cast<int>(hexes.size());
    });
}

Canvas canvas_for(const Context& context, const Camera& camera) {
    const Size screen = context.console.size();
    return {context.game.grid(camera.map),
            camera.hex,
            camera.wide ? 2 : 4,
            {std::max(screen.columns - 1, smallest_map.columns),
             std::max(screen.rows - rows_around_map, smallest_map.rows)}};
}

// If the word is a direction, the view moves half a window that way.
std::optional<Camera> panned(const Context& context, const std::string& word) {
    static const std::map<std::string, Spot> directions{
        {"north", {0, -1}}, {"south", {0, 1}}, {"east", {1, 0}}, {"west", {-1, 0}}};
    const auto direction = directions.find(word);
    if (direction == directions.end()) return std::nullopt;
    Camera camera = context.camera;
    if (camera.hex == 0) {
        camera.map = context.game.status().turn().map();
        camera.hex = centre_of_interest(context.game, camera.map);
    }
    const Canvas canvas = canvas_for(context, camera);
    const Spot middle = canvas.middle();
    camera.hex = canvas.hex_near(
        {middle.x * (1 + direction->second.x), middle.y * (1 + direction->second.y)});
    return camera;
}

Camera aim(const Context& context, const MapRequest& request) {
    const Game& game = context.game;
    if (request.target.empty()) {
        const pb::Map map =
            request.map != pb::MAP_UNSPECIFIED ? request.map : game.status().turn().map();
        return {map, centre_of_interest(game, map), request.wide};
    }
    if (const auto* piece = game.piece(request.target)) return on_piece(game, *piece, request);
    if (auto camera = panned(context, request.target)) {
        camera->wide = camera->wide || request.wide;
        return *camera;
    }
    return locate(game, request);
}

// A leader who cannot leave his stack may still be able to move with it.
pb::Answer reach_of(Context& context, const std::string& piece) {
    if (context.game.piece(piece) == nullptr || !context.game.to_act()) return {};
    Party party = party_of(piece);
    pb::Answer alone = ask_about(context, party);
    *party.mutable_with() = stack_mates(context.game, piece);
    if (!alone.reach().empty() || party.with().empty()) return alone;
    pb::Answer together = ask_about(context, party);
    return together.reach().empty() ? alone : together;
}

template <Scale S>
void describe_ground(const Game& game, Hex<S> hex, Lines& lines) {
    const auto& map = game.atlas().map<S>();
    lines.emplace_back(fmt::format("{}, on the {} map: {}", map.name(hex),
                                   word_for(static_cast<pb::Map>(S)), word_for(map.terrain(hex))),
                       styles::strong);
    for (const auto& side : map.sides(hex)) {
        if (!side.to) continue;
        const auto road = static_cast<pb::RoadKind>(side.road);
        const auto water = static_cast<pb::WaterKind>(side.water);
        lines.push_back(labelled(
            "to " + map.label(side.to),
            joined({side.open() ? mp_text(side.cost) + " MP" : "impassable",
                    word_for(map.terrain(side.to)), side.road != 0 ? word_for(road) + " road" : "",
                    side.water != 0 ? word_for(water) : "", side.bridge ? "bridge" : ""})));
    }
}

void describe_worth(const Game& game, const Camera& at, Lines& lines) {
    const pb::Scenario& scenario = game.scenario();
    if (at.map == pb::MAP_CAMPAIGN && at.hex == scenario.objective())
        lines.push_back(labelled("counts as", "the objective (11.2)"));
    if (at.map == pb::MAP_TACTICAL && std::ranges::count(scenario.towns(), at.hex) != 0)
        lines.push_back(labelled("counts as", "a town for victory (11.3)"));
    for (const auto& depot : scenario.depots()) {
        if (depot.location().map() != at.map || depot.location().hex() != at.hex) continue;
        lines.push_back(labelled("counts as", fmt::format("a depot of the {} army (11.4)",
                                                          game.army_name(depot.army()))));
    }
}

std::string tactical_hexes_text(const Game& game, std::span<const TacticalHex> hexes) {
    std::vector<std::string> numbers;
    for (const auto hex : hexes) numbers.push_back(game.atlas().tactical.label(hex));
    return "tactical " + joined(numbers, " ");
}

// The rest of a `write`, whose enclosed order may name a place.
std::string letter_with_place_as_hex(const Game& game, Words& words, std::string_view text) {
    std::string read = "write";
    for (bool reader = true; !words.done() && (reader || words.peek().starts_with('+'));
         reader = false) {
        const std::string word = words.word("a word");
        read += " " + word;
        if (word == "+from" && !words.done()) read += " " + words.word("a leader");
        if (reader || word == "+from" || word == "+picture") continue;
        const bool tactical = words.take("tactical");
        if ((!tactical && !words.take("campaign")) || words.done()) break;
        const pb::Map map = tactical ? pb::MAP_TACTICAL : pb::MAP_CAMPAIGN;
        const unsigned hex = words.at_number() ? 0 : hex_named(game, map, words.word("a place"));
        if (hex == 0) break;
        return fmt::format("{} {} {} {}", read, word_for(map), game.label(map, hex),
                           words.done() ? "" : words.rest());
    }
    return std::string(text);
}

}  // namespace

Output show_map(Context& context, Words& words) {
    const Game& game = context.game;
    const MapRequest request = read_map_request(words);
    const Camera camera = context.camera = aim(context, request);
    Output output;
    pb::Answer reach = reach_of(context, request.target);
    if (reach.reach().empty() && !reach.refusals().empty()) {
        output.notes.push_back(reach.refusals(0).reason());
    }
    if (reach.map() != camera.map) reach.clear_reach();
    Canvas canvas = canvas_for(context, camera);
    draw_ground(canvas, game, camera.map, reach);
    draw_counters(canvas, game, camera.map);

    const std::string place = game.place_name(camera.map, camera.hex);
    output.lines.push_back(
        Line(fmt::format("{} map, around {}", word_for(camera.map),
                         joined({game.label(camera.map, camera.hex), place}, " ")),
             styles::strong)
            .add("   map north|south|east|west|wide|ID|HEX|PLACE", styles::quiet));
    std::ranges::move(canvas.rows(), std::back_inserter(output.lines));
    std::ranges::move(canvas.legend(), std::back_inserter(output.lines));
    const auto drawn = [&](unsigned hex) { return canvas.inside(canvas.spot(hex)); };
    append_marks(context, camera.map, drawn, output);
    return output;
}

Camera read_one_hex(const Game& game, Words& words, pb::Map map) {
    if (words.take("campaign")) {
        map = pb::MAP_CAMPAIGN;
    } else if (words.take("tactical")) {
        map = pb::MAP_TACTICAL;
    }
    return piece_or_place(game, {.map = map, .target = words.word("a hex or a place")});
}

std::string with_place_as_hex(const Game& game, std::string_view text) {
    Words words(text);
    if (words.take("write")) return letter_with_place_as_hex(game, words, text);
    if (!words.take("order") || words.done()) return std::string(text);
    const pb::Piece* leader = game.piece(words.word("a leader"));
    if (leader == nullptr) return std::string(text);
    pb::Map map = game.queued(leader->force()) != nullptr ? pb::MAP_TACTICAL : map_of(*leader);
    if (words.take("campaign")) {
        map = pb::MAP_CAMPAIGN;
    } else if (words.take("tactical")) {
        map = pb::MAP_TACTICAL;
    }
    if (map == pb::MAP_UNSPECIFIED || words.done() || words.at_number()) return std::string(text);
    const unsigned hex = hex_named(game, map, words.word("a place"));
    if (hex == 0) return std::string(text);
    return fmt::format("order {} {} {} {}", leader->id(), word_for(map), game.grid(map).label(hex),
                       words.done() ? "" : words.rest());
}

Output show_hex(Context& context, Words& words) {
    const Game& game = context.game;
    const MapRequest request = read_map_request(words);
    if (request.target.empty()) words.complain("The line ends where it needs a hex or a place");
    const Camera at = piece_or_place(game, request);
    Output output;
    if (at.map == pb::MAP_TACTICAL) {
        const TacticalHex hex(at.hex);
        describe_ground(game, hex, output.lines);
        output.lines.push_back(labelled(
            "within", location_text(game, pb::MAP_CAMPAIGN, game.atlas().cover(hex).number)));
    } else {
        const CampaignHex hex(at.hex);
        describe_ground(game, hex, output.lines);
        if (game.atlas().in_area(hex)) {
            output.lines.push_back(
                labelled("covers", tactical_hexes_text(game, game.atlas().covered(hex))));
        }
        if (const auto edges = game.atlas().edges(hex); !edges.empty()) {
            output.lines.push_back(labelled("entry to", tactical_hexes_text(game, edges)));
        }
    }
    describe_worth(game, at, output.lines);
    for (const auto& piece : game.view().pieces()) {
        if (map_of(piece) != at.map || piece.hex() != at.hex) continue;
        output.lines.push_back(labelled(
            "here",
            fmt::format("{}, {}, {} SP", piece.id(), word_for(piece.kind()), piece.strength())));
    }
    for (const auto& marker : game.view().markers()) {
        if (marker.location().map() != at.map || marker.location().hex() != at.hex) continue;
        output.lines.push_back(labelled("here", marker_text(game, marker)));
    }
    append_marks(context, at.map, [&](unsigned hex) { return hex == at.hex; }, output);
    return output;
}

}  // namespace sambre::terminal
