#pragma once

#include "client/bot/orders.h"
#include "client/bot/placement.h"
#include "client/bot/plan.h"

namespace sambre::bot {

// The next order of a combat phase. With more than one round of search, the tactical front is
// divided afresh, rather than as the server proposes.
pb::Order choose_attack(const Situation& situation, const Scheme& scheme, const Ask& ask,
                        const Search& search);

// The chance that the side which rolls drives the other back.
float chance_to_win(const pb::Forecast& forecast);

}  // namespace sambre::bot
