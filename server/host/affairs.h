#pragma once

#include "server/host/options.h"
#include "server/host/position.h"

// Seats, clocks and notices owed. All of it follows from what a spectator knows, so showing it to
// everyone gives nothing away.
namespace sambre::host {

using Chair = record::Affairs::Chair;

inline const Chair& chair_of(const record::Affairs& affairs, pb::Seat seat) {
    return affairs.chairs(seat_index(seat));
}
inline Chair& chair_of(record::Affairs& affairs, pb::Seat seat) {
    return *affairs.mutable_chairs(seat_index(seat));
}
inline bool is_over(const record::Affairs& affairs) {
    return affairs.status().phase() == pb::PHASE_OVER;
}
bool is_sound(const record::Affairs& affairs);
bool bot_to_act(const record::Affairs& affairs);

inline constexpr unsigned longest_clock = 3660 * 86400;  // keeps deadlines within a Moment

// Sets both clocks afresh, or takes them away.
void set_clocks(record::Affairs& affairs, const pb::TimeControl& time, Moment now);
void extend_clock(record::Affairs& affairs, pb::Seat side, unsigned seconds, Moment now);
void begin_phase_again(record::Affairs& affairs, Moment now);
Moment deadline_of(const record::Affairs& affairs);                 // 0 if no clock runs
bool time_has_run_out(const record::Affairs& affairs, Moment now);  // and is not yet recorded

void owe_notice(Chair& chair, Moment now);  // if it takes them
void drop_notice(Chair& chair);

// Brings the clocks and the notices into line with the game, after any change to either.
void settle(record::Affairs& affairs, const pb::Status& status, Moment now);

// When something next has to be done that no client will ask for; 0 for never.
Moment next_due(const record::Affairs& affairs);

pb::Table table_of(const record::Charter& charter, const record::Affairs& affairs);
pb::GameInfo info_of(const record::Charter& charter, const rules::Game& game);

}  // namespace sambre::host
