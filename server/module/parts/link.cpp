// The two grids, and the link that lays the one on the other.
#include <fmt/format.h>

#include <algorithm>
#include <complex>
#include <numbers>

#include "server/module/parts/parts.h"

namespace sambre::modules {

namespace {

using Spot = std::complex<double>;  // east, south

constexpr double sixth_of_a_turn = std::numbers::pi / 3;

Spot spot_of(const pb::Point& point) { return {point.east(), point.south()}; }
Spot spot_of(const Grid& grid, unsigned hex) {
    const Point centre = grid.centre(hex);
    return {centre.east, centre.south};
}

// Rounded, so that a module is the same bytes on every machine.
void set_point(pb::Point& point, Spot spot) {
    const auto rounded = [](double miles) {
        return static_cast<float>(std::round(miles * 1e6) / 1e6 + 0.0);
    };
    point.set_east(rounded(spot.real()));
    point.set_south(rounded(spot.imag()));
}

// The numbers of the columns from left to right, or of the rows from top to bottom.
struct Extent {
    int first = 1;
    int last = 1;
    double way() const { return last > first ? 1 : -1; }
};

Extent read_extent(const Value& value) {
    if (value.items.size() != 2) {
        value.fault(fmt::format("{}. Write the first and the last number, such as [1, 36].",
                                value.given() ? "this is not a range" : value.absence));
        return {};
    }
    const Extent extent{value.items[0].whole(0, 99), value.items[1].whole(0, 99)};
    if (std::abs(extent.last - extent.first) < 2) {
        value.fault("a map is at least three hexes across each way.");
    }
    return extent;
}

// As it is printed, with the top left hex at the origin.
void read_grid(Settings& settings, const std::string& map, double miles, pb::Grid& grid) {
    const bool in_columns = settings[map + ".lines"].choice({"columns", "rows"}) == 0;
    const Extent columns = read_extent(settings[map + ".columns"]);
    const Extent rows = read_extent(settings[map + ".rows"]);
    const Extent& lines = in_columns ? columns : rows;
    const Extent& positions = in_columns ? rows : columns;
    grid.set_first_line(std::min(lines.first, lines.last));
    grid.set_last_line(std::max(lines.first, lines.last));
    grid.set_first_position(std::min(positions.first, positions.last));
    grid.set_last_position(std::max(positions.first, positions.last));
    if (grid.first_line() == 0 && grid.first_position() == 0) {
        settings[map + ".rows"].fault("there can be no hex 0000. Start the rows from 1.");
    }
    grid.set_odd_lines_shifted(settings[map + ".shifted"].choice({"odd", "even"}) == 0);

    const Spot rightwards = miles * columns.way();
    const Spot downwards = Spot(0, miles * rows.way());
    const Spot line_step = (in_columns ? rightwards : downwards) * (std::numbers::sqrt3 / 2);
    const Spot hex_step = in_columns ? downwards : rightwards;
    set_point(*grid.mutable_line_step(), line_step);
    set_point(*grid.mutable_hex_step(), hex_step);
    set_point(*grid.mutable_origin(),
              -(line_step * double(lines.first) + hex_step * double(positions.first)));
}

struct Match {
    unsigned campaign = 0;
    unsigned tactical = 0;
    Value written;
};

std::vector<Match> read_matches(const Table& table, const pb::Module& module) {
    const Grid campaign(module.campaign().grid());
    const Grid tactical(module.tactical().grid());
    std::vector<Match> matches;
    for (const Row& row : table.rows) {
        Match match{row["campaign"].hex(campaign), row["tactical"].hex(tactical), row["campaign"]};
        if (match.campaign != 0 && match.tactical != 0) matches.push_back(std::move(match));
    }
    return matches;
}

pb::Grid moved(pb::Grid grid, Spot turn, Spot shift) {
    set_point(*grid.mutable_origin(), spot_of(grid.origin()) * turn + shift);
    set_point(*grid.mutable_line_step(), spot_of(grid.line_step()) * turn);
    set_point(*grid.mutable_hex_step(), spot_of(grid.hex_step()) * turn);
    return grid;
}

// The hex with the nearest centre; on the border between two, the higher number.
unsigned cover_of(const Grid& campaign, Spot spot) {
    const unsigned nearest = campaign.hex_at({spot.real(), spot.imag()});
    if (nearest == 0) return 0;
    const double reach = std::abs(spot_of(campaign, nearest) - spot) * 1.001;
    unsigned cover = nearest;
    for (const unsigned hex : campaign.neighbours(nearest)) {
        if (hex > cover && std::abs(spot_of(campaign, hex) - spot) <= reach) cover = hex;
    }
    return cover;
}

// Where the grids' rows run the same way, a campaign hex is centred on a tactical one: on
// whichever of those near the estimate makes the most matches true.
pb::Grid centred(const pb::Grid& estimate, const pb::Grid& tactical_grid,
                 const std::vector<Match>& matches) {
    const Grid tactical(tactical_grid);
    const Spot along = spot_of(tactical_grid.hex_step());
    const Spot aslant = along * std::polar(1.0, sixth_of_a_turn);
    const Spot gap =
        spot_of(tactical, matches[0].tactical) - spot_of(Grid(estimate), matches[0].campaign);
    pb::Grid best = estimate;
    double best_score = -1;
    constexpr int reach = 16;
    for (int i = -reach; i <= reach; ++i) {
        for (int j = -reach; j <= reach; ++j) {
            const Spot shift = gap + along * double(i) + aslant * double(j);
            const double hexes = std::abs(shift) / std::abs(along);
            if (hexes > 1.5) continue;
            const pb::Grid candidate = moved(estimate, 1, shift);
            const Grid campaign(candidate);
            const auto holding = std::ranges::count_if(matches, [&](const Match& match) {
                return cover_of(campaign, spot_of(tactical, match.tactical)) == match.campaign;
            });
            if (const double score = double(holding) - hexes / 2; score > best_score + 1e-3) {
                best_score = score;
                best = candidate;
            }
        }
    }
    return best;
}

// Turns and shifts the campaign grid to fit the matches, by least squares.
pb::Grid fitted(const pb::Grid& printed, const pb::Grid& tactical_grid,
                const std::vector<Match>& matches) {
    const Grid campaign(printed);
    const Grid tactical(tactical_grid);
    Spot from;
    Spot to;
    for (const Match& match : matches) {
        from += spot_of(campaign, match.campaign) / double(matches.size());
        to += spot_of(tactical, match.tactical) / double(matches.size());
    }
    Spot moment;
    for (const Match& match : matches) {
        moment += std::conj(spot_of(campaign, match.campaign) - from) *
                  (spot_of(tactical, match.tactical) - to);
    }
    // A match is good only to a hex, so an angle this near a regular one is that one.
    const double askew = std::remainder(std::arg(moment), sixth_of_a_turn / 2);
    const bool regular = std::abs(askew) < sixth_of_a_turn / 15;
    const Spot turn = std::polar(1.0, std::arg(moment) - (regular ? askew : 0));
    pb::Grid estimate = moved(printed, turn, to - from * turn);
    const double between =
        std::arg(spot_of(estimate.hex_step()) / spot_of(tactical_grid.hex_step()));
    if (std::abs(std::remainder(between, sixth_of_a_turn)) > 1e-3) return estimate;
    return centred(estimate, tactical_grid, matches);
}

// One wrong match drags the whole fit, so only the worst is named.
void check_fit(const pb::Module& module, const std::vector<Match>& matches, std::string_view cure) {
    const Grid campaign(module.campaign().grid());
    const Grid tactical(module.tactical().grid());
    const double width = std::abs(spot_of(module.campaign().grid().hex_step()));
    const auto miss = [&](const Match& match) {
        return std::abs(spot_of(campaign, match.campaign) - spot_of(tactical, match.tactical)) /
               width;
    };
    const auto worst = std::ranges::max_element(matches, {}, miss);
    if (worst == matches.end() || miss(*worst) <= 1.6) return;
    worst->written.fault(fmt::format(
        "the link puts campaign hex {} about {:.0f} campaign hexes from tactical hex {}. {}",
        hex_text(worst->campaign), miss(*worst), hex_text(worst->tactical), cure));
}

}  // namespace

bool read_grids(Source& source, pb::Module& module) {
    Settings& settings = source.module_settings();
    const std::size_t before = source.faults().count();
    const int ratio = settings["link.ratio"].whole(1, 8);
    const Value scale = settings["tactical.miles"];
    const double miles = scale.given() ? scale.decimal(0.05, 100) : 1;
    module.mutable_link()->set_ratio(ratio);
    read_grid(settings, "campaign", miles * ratio, *module.mutable_campaign()->mutable_grid());
    read_grid(settings, "tactical", miles, *module.mutable_tactical()->mutable_grid());
    return source.faults().count() == before;
}

bool read_link(Source& source, pb::Module& module) {
    const std::size_t before = source.faults().count();
    const Table pairs = source.table("link.csv", {{"tactical", "campaign"}, 0});
    const std::vector<Match> matches = read_matches(pairs, module);
    const std::vector<Match> overrides =
        read_matches(source.table("covers.csv", {{"tactical", "campaign"}, 1, true}), module);
    const auto elsewhere = [&](const Match& match) {
        return match.campaign != matches[0].campaign;
    };
    if (std::ranges::none_of(matches, elsewhere)) {
        if (pairs.sound) {
            source.faults().add(pairs.shown,
                                "the link needs at least two pairs of matching "
                                "hexes, well apart. The four corners are best.");
        }
        return false;
    }
    *module.mutable_campaign()->mutable_grid() =
        fitted(module.campaign().grid(), module.tactical().grid(), matches);
    check_fit(module, matches, "Check this pair, then link.ratio and the grids in module.toml.");
    if (source.faults().count() != before) return false;
    check_fit(module, overrides, "Name a campaign hex that lies over it or next to it.");
    if (source.faults().count() != before) return false;

    std::map<unsigned, unsigned> stated;
    for (const auto* list : {&matches, &overrides}) {
        for (const Match& match : *list) stated[match.tactical] = match.campaign;
    }
    const Grid campaign(module.campaign().grid());
    const Grid tactical(module.tactical().grid());
    for (unsigned hex = 1; hex <= tactical.last_hex(); ++hex) {
        if (!tactical.contains(hex)) continue;
        const unsigned cover =
            stated.contains(hex) ? stated[hex] : cover_of(campaign, spot_of(tactical, hex));
        if (cover == 0) {
            source.faults().add(
                pairs.shown,
                fmt::format("these pairs put tactical hex {} off the campaign map. Check them, or "
                            "give that hex a campaign hex in covers.csv.",
                            hex_text(hex)));
            return false;
        }
        module.mutable_link()->add_covers(hex);
        module.mutable_link()->add_covers(cover);
    }
    return true;
}

}  // namespace sambre::modules
