#pragma once

#include "client/terminal/desk.h"

namespace sambre::terminal {

// map [campaign|tactical] [ID|HEX|PLACE|north|south|east|west] [wide]
Page show_map(Desk& desk, Words& words);
// hex [campaign|tactical] HEX|PLACE: its terrain, its sides, and who is there.
Page show_hex(Desk& desk, Words& words);

// A place's name as one word of the notation: "quatre-bras".
std::string place_id(const std::string& name);

}  // namespace sambre::terminal
