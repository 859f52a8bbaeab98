#pragma once

#include "client/terminal/desk.h"

namespace sambre::terminal {

// The commands that read the seat's view and log.
Page show_status(Desk& desk, Words& words);
Page show_forces(Desk& desk, Words& words);
Page show_leaders(Desk& desk, Words& words);
Page show_enemy(Desk& desk, Words& words);
Page show_queue(Desk& desk, Words& words);
Page show_armies(Desk& desk, Words& words);
Page show_standing(Desk& desk, Words& words);
Page show_log(Desk& desk, Words& words);

// "campaign map, 14 June: French to act, movement phase"
std::string status_line(const Game& game);
std::string marker_text(const Game& game, const pb::Marker& marker);

}  // namespace sambre::terminal
