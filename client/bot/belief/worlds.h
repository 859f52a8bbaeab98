#pragma once

#include "client/bot/belief/belief.h"
#include "client/bot/bot.h"

namespace sambre::bot {

// Whole states, one for each guess, but for the rare guess that fails vetting or would show the
// seat another view than it has. They hold no dice. There are none where the server gives no
// position.
std::vector<rules::State> sample_worlds(const Belief& belief, const pb::View& view, const Ask& ask,
                                        std::size_t most = SIZE_MAX);

}  // namespace sambre::bot
