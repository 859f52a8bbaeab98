#pragma once

#include <string>
#include <vector>

#include "server/selfplay/series.h"

// Plots as SVG. Every label is escaped here.
namespace sambre::selfplay {

std::string escaped(const std::string& text);

struct ShareBar {
    std::string label;
    Estimate share;
    std::string colour;
};
std::string share_plot(const std::vector<ShareBar>& bars);

// Games by a figure, in bins of `width` from `first`.
std::string histogram(const std::vector<double>& samples, int first, int width,
                      const std::string& axis, const std::string& colour);

// The map's rivers, main roads and towns, with a disc on each hex whose area is its count.
std::string map_plot(const pb::HexMapData& map, const Counts& counts, const std::string& colour);

}  // namespace sambre::selfplay
