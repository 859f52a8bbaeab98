#pragma once

#include <map>

#include "client/bot/situation.h"

namespace sambre::bot {

enum class Aim {
    objective,    // march on it, or stand in it
    bar_the_way,  // gather on the invader's road, as far forward as there is time for
    enemy,        // march on his main body
};

// A ruse that is played whatever the enemy does.
enum class Ruse { none, cavalry_raid, one_stack, corks };

// A way to fight the campaign.
struct Scheme {
    Aim aim = Aim::objective;
    bool overland = false;  // keeps off the tactical map, except to cross the river
    float daring = 0;       // what ground won is worth, as a share of the SP that win it
    float caution = 0;      // the weight of what the enemy may do next
    Ruse ruse = Ruse::none;
    float thrift = 1;  // what an SP of one's own is worth in a campaign battle, for the enemy's 1
    float vigilance = 2;  // days from the objective at which a defender heeds a force
    float patience = 0;   // the least chance at which the objective is stormed with time to spare
    float wing = 0;       // the share of an invading army that goes overland while the rest do not
};

// Where a scheme sends each body today.
class Plan {
public:
    Plan(const Situation& situation, const Scheme& scheme);

    const Scheme scheme;
    Route route_for(const Body& body) const;

private:
    const Foe* main_enemy() const;
    Node ground_to_hold(const Foe& enemy) const;
    float strength_within(Node node, float days) const;
    Node bridgehead() const;
    bool short_of_time() const;
    void post_wing();
    void post_guards();
    void post_corks();
    void post_one_stack();
    void find_escort();
    Route by_the_battlefield(const Body& body) const;

    const Situation& situation_;
    const Theatre& theatre_;
    Node rally_ = 0;                      // where the main body is bound
    Node doorway_ = 0;                    // where the invader's forces are to join the tactical map
    bool hurried_ = false;                // there is no time left for anything but the objective
    bool duty_ = false;                   // the river is still to be crossed
    std::map<std::string, Route> posts_;  // of bodies that are kept apart
};

}  // namespace sambre::bot
