#pragma once

#include "server/rules/play/play.h"
#include "server/rules/state/routes.h"

// 8.2: room in a hex of the tactical map, and putting pieces into one.
namespace sambre::rules {

// How many units a hex holds.
inline int stack_limit(const pb::Rules::Tactical& numbers, bool led) {
    return static_cast<int>(led ? numbers.led_stack() : numbers.stack());
}

// A side's pieces by hex, leaving out those that are about to move.
class Stacks {
public:
    Stacks(const Position& position, Side side, PieceSet movers);
    Objection why_no_room(TacticalHex hex, bool column) const;

private:
    const Position& position_;
    PieceSet others_;
    int units_;
    bool led_;
};

// Leaders must not leave behind more units than a hex holds without them.
Objection why_not_abandon(const Position& position, PieceSet movers);

// Puts pieces in a hex, coming from the tactical map or from off it, with all that follows.
void put_on_tactical_map(Play& play, PieceSet pieces, TacticalHex from, TacticalHex to);

// 6.6: takes out of play the units too weak to enter, and gives the rest.
PieceSet muster(Play& play, PieceSet pieces);

}  // namespace sambre::rules
