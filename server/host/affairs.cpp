#include "server/host/affairs.h"

#include <algorithm>
#include <chrono>

namespace sambre::host {
namespace {

constexpr Moment at_once = 1;

unsigned seconds_left(const Chair& chair) { return chair.phase_left() + chair.bank_left(); }

void charge_running_clock(record::Affairs& affairs, Moment now) {
    if (is_side(affairs.running())) {
        Chair& chair = chair_of(affairs, affairs.running());
        const unsigned spent = now - std::min(now, affairs.running_since());
        const unsigned of_phase = std::min(spent, chair.phase_left());
        chair.set_phase_left(chair.phase_left() - of_phase);
        chair.set_bank_left(chair.bank_left() - std::min(spent - of_phase, chair.bank_left()));
    }
    affairs.set_running_since(now);
}

void renew_phase_allowances(record::Affairs& affairs) {
    for (const pb::Seat side : both_sides) {
        Chair& chair = chair_of(affairs, side);
        chair.set_phase_left(affairs.time().phase_seconds());
        if (seconds_left(chair) > 0) chair.set_out_of_time(false);
    }
}

pb::Seat whose_clock_runs(const record::Affairs& affairs) {
    const bool seated = std::ranges::all_of(both_sides, [&](pb::Seat side) {
        const Chair& chair = chair_of(affairs, side);
        return chair.first_opened() != 0 || !chair.bot().empty();
    });
    const pb::Seat side = affairs.status().to_act();
    const bool runs = affairs.has_time() && seated && !affairs.paused() && is_side(side) &&
                      chair_of(affairs, side).bot().empty();
    return runs ? side : pb::SEAT_UNSPECIFIED;
}

bool deadline_counts(const record::Affairs& affairs) {
    return is_side(affairs.running()) && !chair_of(affairs, affairs.running()).out_of_time();
}

}  // namespace

Moment system_time() {
    return std::chrono::system_clock::to_time_t(std::chrono::system_clock::now());
}

bool is_sound(const record::Affairs& affairs) {
    return std::cmp_equal(affairs.chairs_size(), all_seats.size());
}

bool bot_to_act(const record::Affairs& affairs) {
    const pb::Seat side = affairs.status().to_act();
    return is_side(side) && !affairs.paused() && !chair_of(affairs, side).bot().empty();
}

void set_clocks(record::Affairs& affairs, const pb::TimeControl& time, Moment now) {
    *affairs.mutable_time() = time;
    for (const pb::Seat side : both_sides) {
        chair_of(affairs, side).set_bank_left(time.bank_seconds());
    }
    renew_phase_allowances(affairs);
    affairs.set_running_since(now);
    if (time.phase_seconds() == 0 && time.bank_seconds() == 0) affairs.clear_time();
}

void extend_clock(record::Affairs& affairs, pb::Seat side, unsigned seconds, Moment now) {
    charge_running_clock(affairs, now);
    Chair& chair = chair_of(affairs, side);
    // Where there is no bank, an extension is for this phase only.
    if (affairs.time().bank_seconds() == 0) {
        chair.set_phase_left(std::min(chair.phase_left() + seconds, longest_clock));
    } else {
        chair.set_bank_left(std::min(chair.bank_left() + seconds, longest_clock));
    }
    chair.set_out_of_time(false);
}

void begin_phase_again(record::Affairs& affairs, Moment now) {
    if (!affairs.has_time()) return;
    charge_running_clock(affairs, now);
    renew_phase_allowances(affairs);
}

Moment deadline_of(const record::Affairs& affairs) {
    if (!is_side(affairs.running())) return 0;
    return affairs.running_since() + seconds_left(chair_of(affairs, affairs.running()));
}

bool time_has_run_out(const record::Affairs& affairs, Moment now) {
    return deadline_counts(affairs) && now >= deadline_of(affairs);
}

void owe_notice(Chair& chair, Moment now) {
    drop_notice(chair);
    if (chair.notices().shape() != pb::Notices::SHAPE_NONE) chair.set_notice_due(now);
}

void drop_notice(Chair& chair) {
    chair.clear_notice_due();
    chair.clear_notice_attempts();
}

void settle(record::Affairs& affairs, const pb::Status& status, Moment now) {
    const bool new_phase = !same_phase(affairs.status(), status);
    const bool turn_passed = affairs.status().to_act() != status.to_act();
    *affairs.mutable_status() = status;
    if (is_over(affairs)) {
        affairs.clear_proposal();
        affairs.clear_paused();
    }
    // A clock is touched only when all can see why: an order in secret must not show in the table.
    const pb::Seat running = whose_clock_runs(affairs);
    if (running != affairs.running() || (new_phase && affairs.has_time())) {
        charge_running_clock(affairs, now);
        if (new_phase) renew_phase_allowances(affairs);
        affairs.set_running(running);
    }
    if (!turn_passed) return;
    for (const pb::Seat side : both_sides) {
        if (side == status.to_act() || is_over(affairs)) {
            owe_notice(chair_of(affairs, side), now);
        } else {
            drop_notice(chair_of(affairs, side));
        }
    }
}

Moment next_due(const record::Affairs& affairs) {
    if (bot_to_act(affairs)) return at_once;
    Moment due = deadline_counts(affairs) ? deadline_of(affairs) : 0;
    for (const Chair& chair : affairs.chairs()) {
        if (chair.notice_due() != 0 && (due == 0 || chair.notice_due() < due)) {
            due = chair.notice_due();
        }
    }
    return due;
}

pb::Table table_of(const record::Charter& charter, const record::Affairs& affairs) {
    pb::Table table;
    for (const pb::Seat seat : all_seats) {
        if (seat == pb::SEAT_MODERATOR && charter.no_moderator()) continue;
        const Chair& chair = chair_of(affairs, seat);
        pb::Table::Chair& shown = *table.add_chairs();
        shown.set_seat(seat);
        shown.set_bot(chair.bot());
        shown.set_opened(chair.first_opened() != 0);
        shown.set_seconds_left(seconds_left(chair));
    }
    if (is_over(affairs)) table.set_dice_seed(seed_of(charter).text());
    table.set_paused(affairs.paused());
    if (affairs.has_time()) *table.mutable_time() = affairs.time();
    table.set_running(affairs.running());
    table.set_deadline(deadline_of(affairs));
    if (affairs.has_proposal()) *table.mutable_proposal() = affairs.proposal();
    return table;
}

pb::GameInfo info_of(const record::Charter& charter, const rules::Game& game) {
    pb::GameInfo info;
    info.set_id(charter.id());
    info.set_title(charter.title());
    *info.mutable_settings() = charter.settings();
    info.set_module_hash(charter.module_hash());
    for (pb::Turn& turn : game.track()) *info.add_track() = std::move(turn);
    info.set_dice_hash(seed_of(charter).hash());
    info.set_no_moderator(charter.no_moderator());
    return info;
}

}  // namespace sambre::host
