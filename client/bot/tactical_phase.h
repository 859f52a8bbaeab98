#pragma once

#include <set>

#include "client/bot/corps_orders.h"

namespace sambre::bot {

// Where a route leaves the tactical map, or ends on it.
Node last_tactical_hex(const Theatre& theatre, Node node, Route route);

// The units on the map that may still move, but for those `settled`, in the groups that go
// together.
Manoeuvre survey_manoeuvre(const Situation& situation, const Plan& plan, const Ask& ask,
                           const Search& search, const std::set<std::string>& settled);

// One tactical movement phase: commands, then the troops on the map, then those who arrive, and
// last the leaders without troops.
class TacticalPhase {
public:
    // With more than one round of search, stacks near the enemy may split.
    TacticalPhase(const Search& search, bool by_formation)
        : search_(search), by_formation_(by_formation) {}

    // None when the phase should end.
    std::optional<pb::Order> next(const Situation& situation, const Plan& plan, const Ask& ask);

private:
    using Maybe = std::optional<pb::Order>;
    struct Moment {
        const Situation& situation;
        const Plan& plan;
        const Ask& ask;
    };

    Maybe command(const Moment& now);
    Maybe roll_initiative(const Moment& now);
    Maybe adopt_strays(const Moment& now);
    Maybe reorganise(const Moment& now);
    Maybe post_vedettes(const Moment& now);
    Maybe leave(const Moment& now);
    Maybe give_march_orders(const Moment& now);
    Maybe leave_orders_for_tomorrow(const Moment& now);
    Maybe manoeuvre(const Moment& now);
    Maybe bring_on(const Moment& now);
    Maybe post_leaders(const Moment& now);
    Maybe order_corps(const Moment& now);
    Expected plan_by_hand(const Moment& now) const;
    pb::Order order_for_corps(const Moment& now, const pb::Piece& leader);

    const Search& search_;
    const bool by_formation_;
    std::optional<Expected> by_hand_;
    Expected expected_;
    std::size_t stage_ = 0;
    Attempts attempts_;
    std::set<std::string> settled_;  // pieces that are to have no further order
    std::deque<pb::Order> moves_;
    int plans_left_ = 3;
    bool searched_ = false;
    bool stale_ = true;  // the moves must be planned afresh
};

}  // namespace sambre::bot
