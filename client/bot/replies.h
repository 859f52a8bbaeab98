#pragma once

#include "client/bot/orders.h"
#include "client/bot/plan.h"

namespace sambre::bot {

// Forced marches and cavalry withdrawals, when the enemy is about to attack.
pb::Order react(const Situation& situation, const Plan& plan, const Ask& ask);

// What a battle asks for: stance, losses, retreat, pursuit or advance; and a succession.
pb::Order reply(const Situation& situation, const Plan& plan);

}  // namespace sambre::bot
