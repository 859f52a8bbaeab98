#pragma once

#include <complex>
#include <filesystem>
#include <string>
#include <vector>

namespace sambre::mapmaker {

using Spot = std::complex<double>;  // miles east and south of the tactical map's top left hex
using Line = std::vector<Spot>;

struct Place {
    std::string name;
    std::string kind;
    Spot spot;
    bool minor;  // left off the campaign map
    bool bridge;
};

struct Feature {
    std::string name;
    std::string kind;
    Line line;  // a course, or a closed outline
};

// The real ground, before any grid is laid on it.
struct Geography {
    std::vector<Place> places;      // the most important first
    std::vector<Feature> features;  // a river before those that flow into it
};

// Reads projection.toml, places.csv and features.geojson.
Geography read_geography(const std::filesystem::path& folder);

double distance_to(const Line& line, Spot spot);
// How far along the line, counted in its segments, it is cut by the way from one spot to another.
std::vector<double> cuts(const Line& line, Spot from, Spot to);
bool parts(const Line& line, Spot one, Spot other);
bool encloses(const Line& outline, Spot spot);

}  // namespace sambre::mapmaker
