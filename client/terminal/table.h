#pragma once

#include "client/terminal/desk.h"

namespace sambre::terminal {

// What goes on around the game: talk, clocks, consent, notices and the moderator's rulings.
Page show_table(Desk& desk, Words& words);
Page say(Desk& desk, Words& words);
Page tell(Desk& desk, Words& words);
Page notify(Desk& desk, Words& words);
Page agree(Desk& desk, Words& words);
Page decline(Desk& desk, Words& words);
Page pause_game(Desk& desk, Words& words);
Page resume_game(Desk& desk, Words& words);
Page reseat(Desk& desk, Words& words);
Page set_clock(Desk& desk, Words& words);
Page extend(Desk& desk, Words& words);
Page propose_rewind(Desk& desk, Words& words);
Page adjudicate(Desk& desk, Words& words);
Page look(Desk& desk, Words& words);

// A pause, a proposal that waits, and the running clock.
std::vector<std::string> table_news(const Game& game);

}  // namespace sambre::terminal
