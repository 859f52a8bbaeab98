#pragma once

#include <string>

#include "server/rules/game.h"

namespace sambre::soak {

// What is wrong with a game's position, or nothing.
std::string fault_in_position(const rules::Game& game);

// The first order that is offered and yet refused, or nothing. It tries all of the prompt's
// options, and every option and destination of one piece, chosen by `pick`.
std::string fault_in_options(const rules::Game& game, const pb::View& view, unsigned pick);

}  // namespace sambre::soak
