#pragma once

#include "client/terminal/desk.h"

namespace sambre::terminal {

Page show_help(Desk& desk, Words& words);
// rule [NUMBER]: a rule or a section of the manual, or the list of its sections.
Page show_rule(Desk& desk, Words& words);

// What to type for a decision, in one line; empty where the options say it all.
std::string_view advice_for(const Game& game);

// Text in which whatever stands between backticks is something to type.
Line marked_up(std::string_view text, Style style = {});

}  // namespace sambre::terminal
