#pragma once

#include "server/rules/game.h"

namespace sambre::host {

// The rules trust a position, since they made it. One from a file must first be shown to name only
// pieces, hexes, armies and turns that its module has.
bool is_within_bounds(const rules::Game& game);

}  // namespace sambre::host
