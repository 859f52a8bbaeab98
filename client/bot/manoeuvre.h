#pragma once

#include <deque>

#include "client/bot/battlefield.h"
#include "client/bot/orders.h"

namespace sambre::bot {

// Pieces in one hex, or one queue, that move as one.
struct Group {
    std::vector<const pb::Piece*> pieces;  // its leader first
    std::string corps;                     // the leader whom its units serve
    Body body;
    Troop troop;
    pb::Answer answer;

    void add(const pb::Piece& piece, const Theatre& theatre);
    const std::string& id() const { return pieces.front()->id(); }
    Ids companions() const;
    int sixths() const;  // the chance that it will move when told to
};

// The moves that do best together. Those that may fail come first.
std::deque<pb::Order> plan_manoeuvre(const Situation& situation, const Plan& plan,
                                     const Battlefield& battlefield,
                                     const std::vector<Group>& groups, const Search& search);

// Where a leader without troops is of most use: with a stack, and in range of those he commands.
std::optional<pb::Order> post_leader(const Situation& situation, const Plan& plan,
                                     const Group& leader);

}  // namespace sambre::bot
