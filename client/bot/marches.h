#pragma once

#include <deque>

#include "client/bot/orders.h"
#include "client/bot/placement.h"
#include "client/bot/plan.h"

namespace sambre::bot {

// A force that may move now, and the server's word on where it can go.
struct Marcher {
    const Body* body = nullptr;
    pb::Answer answer;
};

// Where each force that may move is to go under one plan.
struct Marches {
    std::deque<pb::Order> orders;
    std::vector<Body> bodies;  // all of one's own, where they would then be
};

Marches plan_marches(const Situation& situation, const Plan& plan,
                     const std::vector<Marcher>& marchers, int rounds, Luck& luck);

}  // namespace sambre::bot
