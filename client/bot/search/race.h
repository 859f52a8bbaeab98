#pragma once

#include <functional>
#include <vector>

#include "client/bot/search/budget.h"
#include "client/bot/search/playouts.h"

namespace sambre::bot {

// Tries each of some runners up to `trials` times, and gives up on one as soon as `is_beaten` says
// so. `lead_of(runner, trial)` is called on the budget's threads, but the outcome is as on one.
std::vector<Lead> race(int runners, int trials, const Budget& budget,
                       const std::function<float(int, int)>& lead_of,
                       const std::function<bool(const Lead&)>& is_beaten);

}  // namespace sambre::bot
