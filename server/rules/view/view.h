#pragma once

#include "server/rules/play.h"

// The only door from the state to the wire. A view is built up from what the seat knows.
namespace sambre::rules {

pb::View view_of(const Position& position, pb::Seat seat);
pb::Status status_of(const Position& position, pb::Seat seat);

}  // namespace sambre::rules
