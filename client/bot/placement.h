#pragma once

#include <functional>
#include <vector>

#include "client/bot/luck.h"
#include "client/bot/theatre.h"

// The search for where a phase's movers do best together, on either map.
namespace sambre::bot {

struct Choice {
    Node node = 0;
    float worth = 0;  // whatever the others do
    int tag = 0;      // the caller's
};
using Choices = std::vector<Choice>;  // of one mover; the first is to stay
using Picks = std::vector<int>;       // by mover
// Hexes that are worth little to one mover, but may be worth much to several: those around an
// enemy, or one in which to gather.
using Focus = std::vector<Node>;

struct Placement {
    std::vector<Choices> movers;
    std::vector<Focus> focuses;
    std::function<float(const Picks&)> together;  // what depends on more than one mover

    // Drops all but each mover's best few choices and those in a focus.
    void prune(std::size_t keep);
    float worth(const Picks& picks) const;
    // Climbs from where they stand, and tries every focus `rounds` times.
    Picks solve(int rounds, Luck& luck) const;
};

}  // namespace sambre::bot
