#pragma once

#include <map>
#include <vector>

#include "client/bot/theatre.h"
#include "proto/view.pb.h"

namespace sambre::bot {

// A body of the enemy, as the bot believes it to be.
struct Foe {
    Node node = 0;
    int army = 0;
    float strength = 0;
    float bonus = 0;     // of its best leader
    bool seen = true;    // otherwise it is out of sight or queued, and `node` is a guess
    bool known = false;  // its strength was counted in a battle, this turn or the last
    pb::Kind top = pb::KIND_UNSPECIFIED;
    float stray = 0;  // miles that an unseen body may be from `node`
};
using Foes = std::vector<Foe>;

// What the enemy's markers hide, and where the rest of him is.
class Intelligence {
public:
    // Without `tracking`, each army's strength is spread evenly over its markers. With it, each
    // body is followed from the scenario's set-up, through the queue and out of sight.
    Intelligence(const Theatre& theatre, pb::Seat seat, bool tracking);

    void observe(const pb::View& view);
    const Foes& foes() const { return foes_; }
    float starting_strength(int army) const { return starting_[army]; }
    float strength(int army) const;
    float usual_unit() const { return usual_unit_; }  // an enemy unit's SP, on average

private:
    struct Marches {
        float campaign = 0;  // miles that the enemy may have gone on either map
        float tactical = 0;
    };
    void muster();
    Marches marches_until(int half_turn) const;
    Foes sightings(const pb::View& view, int army);
    void count_losses(const pb::Marker& marker);
    void follow(int army, Marches marches, const pb::View& view, Foes& seen) const;
    float likeness(const Foe& before, const Foe& now, Marches marches) const;
    float chance_unseen(const Foe& before, Marches marches, const pb::View& view) const;
    Foe drifted(Foe foe, Marches marches) const;
    void spread(int army, Foes& bodies) const;
    float appetite(const Foe& foe) const;

    const Theatre& theatre_;
    pb::Seat seat_;
    bool tracking_;
    Foes foes_;
    std::vector<float> starting_;  // by army; 0 for one's own
    std::vector<bool> demoralised_;
    std::map<std::string, int> losses_;  // of the enemy units seen reduced
    float usual_unit_ = 1;
    int half_turn_ = -1;   // the last of the enemy's that has been allowed for
    std::string markers_;  // as last observed
};

}  // namespace sambre::bot
