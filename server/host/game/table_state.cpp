#include "server/host/game/table_state.h"

#include <algorithm>
#include <chrono>
#include <utility>

namespace sambre::host {
namespace {

constexpr Moment at_once = 1;

unsigned seconds_left(const Chair& chair) { return chair.phase_left() + chair.bank_left(); }

// The seats that the game waits for, unless it is paused, less any that can give no more orders.
std::vector<SeatId> seats_in_play(const record::TableState& table_state) {
    std::vector<SeatId> seats = seats_awaited(table_state);
    std::erase_if(seats, [&](SeatId seat) {
        return table_state.paused() || chair_of(table_state, seat).at_journal_limit();
    });
    return seats;
}

// It reads only the list of seats, which all know.
std::vector<SeatId> superiors_in(const rules::Game& game) {
    const pb::Module& module = game.module();
    const auto seat_naming = [&](const std::string& leader) {
        return std::ranges::find_if(game.seats(), [&](const Seat& seat) {
            return !seat.retired && std::ranges::count(seat.commands, leader) != 0;
        });
    };
    std::vector<SeatId> superiors;
    for (const pb::Army& army : module.armies()) {
        const bool is_split = std::ranges::any_of(module.leaders(), [&](const pb::Leader& leader) {
            return leader.army() == army.id() && leader.id() != army.commander() &&
                   seat_naming(leader.id()) != game.seats().end();
        });
        if (!is_split) continue;
        const auto named = seat_naming(army.commander());
        superiors.push_back(named != game.seats().end()
                                ? named->id
                                : game.seats().commander_of(side_from_wire(army.side())));
    }
    return superiors;
}

// From when a running clock counts down, which is not during its player's vacation.
Moment counting_since(const record::TableState& table_state, SeatId seat) {
    return std::max(table_state.running_since(), chair_of(table_state, seat).away_until());
}

void charge_running_clocks(record::TableState& table_state, Moment now) {
    for (const SeatId seat : running_clocks(table_state)) {
        Chair& chair = chair_of(table_state, seat);
        const unsigned spent = now - std::min(now, counting_since(table_state, seat));
        const unsigned of_phase = std::min(spent, chair.phase_left());
        chair.set_phase_left(chair.phase_left() - of_phase);
        chair.set_bank_left(chair.bank_left() - std::min(spent - of_phase, chair.bank_left()));
    }
    table_state.set_running_since(now);
}

void renew_phase_allowances(record::TableState& table_state, const Seats& seats) {
    for (const SeatId seat : seats.players()) {
        Chair& chair = chair_of(table_state, seat);
        chair.set_phase_left(table_state.time().phase_seconds());
        if (seconds_left(chair) > 0) chair.set_out_of_time(false);
    }
}

std::vector<SeatId> whose_clocks_run(const record::TableState& table_state) {
    if (!table_state.has_time() || !players_yet_to_come(table_state).empty()) return {};
    std::vector<SeatId> seats = seats_in_play(table_state);
    std::erase_if(seats, [&](SeatId seat) { return is_bot(table_state, seat); });
    return seats;
}

void run_clocks(record::TableState& table_state, const std::vector<SeatId>& seats) {
    table_state.set_running(seats.empty() ? pb::SEAT_UNSPECIFIED : seats.front());
    table_state.clear_also_running();
    for (std::size_t i = 1; i < seats.size(); ++i) table_state.add_also_running(seats[i]);
}

SeatId first_to_run_out(const record::TableState& table_state, const std::vector<SeatId>& seats) {
    return seats.empty() ? pb::SEAT_UNSPECIFIED : std::ranges::min(seats, {}, [&](SeatId seat) {
        return deadline_of(table_state, seat);
    });
}

// Of those that are yet to be recorded.
SeatId next_deadline(const record::TableState& table_state) {
    std::vector<SeatId> seats = running_clocks(table_state);
    std::erase_if(seats, [&](SeatId seat) { return chair_of(table_state, seat).out_of_time(); });
    return first_to_run_out(table_state, seats);
}

}  // namespace

Moment system_time() {
    return std::chrono::system_clock::to_time_t(std::chrono::system_clock::now());
}

std::vector<SeatId> seats_awaited(const record::TableState& table_state) {
    const pb::Status& status = table_state.status();
    std::vector<SeatId> seats;
    for (const int seat : status.awaited()) seats.push_back(static_cast<SeatId>(seat));
    if (seats.empty() && status.to_act() != pb::SEAT_UNSPECIFIED) seats.push_back(status.to_act());
    return seats;
}

bool waits_for(const record::TableState& table_state, SeatId seat) {
    return std::ranges::count(seats_awaited(table_state), seat) != 0;
}

std::vector<SeatId> running_clocks(const record::TableState& table_state) {
    std::vector<SeatId> seats;
    if (table_state.running() != pb::SEAT_UNSPECIFIED) seats.push_back(table_state.running());
    for (const int seat : table_state.also_running()) seats.push_back(static_cast<SeatId>(seat));
    return seats;
}

// 14.9: the computer moves after the people of its side, so that their orders and commands of this
// phase can reach it, unless they may be waiting for its own commands.
SeatId bot_due(const record::TableState& table_state) {
    const std::vector<SeatId> seats = seats_in_play(table_state);
    const bool defers =
        table_state.status().phase() == pb::PHASE_MOVEMENT &&
        std::ranges::any_of(seats, [&](SeatId seat) { return !is_bot(table_state, seat); });
    for (const SeatId seat : seats) {
        const bool is_superior = std::ranges::count(table_state.superiors(), seat) != 0;
        if (is_bot(table_state, seat) && (!defers || is_superior)) return seat;
    }
    return pb::SEAT_UNSPECIFIED;
}

std::vector<SeatId> players_yet_to_come(const record::TableState& table_state) {
    std::vector<SeatId> found;
    for (const pb::SeatInfo& seat : seats_listed(table_state)) {
        if (seat.role() != pb::SeatInfo::ROLE_PLAYER || seat.retired() ||
            !has_chair(table_state, seat.id()))
            continue;
        const Chair& chair = chair_of(table_state, seat.id());
        if (chair.first_opened() == 0 && chair.bot().empty()) found.push_back(seat.id());
    }
    return found;
}

record::TableState empty_table(const Seats& seats) {
    record::TableState table_state;
    list_seats(table_state, seats);
    return table_state;
}

void list_seats(record::TableState& table_state, const Seats& seats) {
    table_state.clear_seats();
    for (const Seat& seat : seats) {
        put(seat, *table_state.add_seats());
        if (!has_chair(table_state, seat.id)) table_state.add_chairs();
    }
}

bool has_chair(const record::TableState& table_state, SeatId seat) {
    return std::cmp_less(seat_index(seat), table_state.chairs_size());
}

const google::protobuf::RepeatedPtrField<pb::SeatInfo>& seats_listed(
    const record::TableState& table_state) {
    static const record::TableState usual = empty_table(Seats());
    return table_state.seats().empty() ? usual.seats() : table_state.seats();
}

bool is_sound(const record::TableState& table_state) {
    const auto is_present = [&](SeatId seat) { return has_chair(table_state, seat); };
    return table_state.chairs_size() == seats_listed(table_state).size() &&
           std::ranges::all_of(running_clocks(table_state), is_present) &&
           std::ranges::all_of(seats_awaited(table_state), is_present);
}

bool has_seats(const record::TableState& table_state, const Seats& seats) {
    const record::TableState expected = empty_table(seats);
    return is_sound(table_state) &&
           std::ranges::equal(seats_listed(table_state), expected.seats(),
                              [](const pb::SeatInfo& a, const pb::SeatInfo& b) {
                                  return a.SerializeAsString() == b.SerializeAsString();
                              });
}

void set_clocks(record::TableState& table_state, const Seats& seats, const pb::TimeControl& time,
                Moment now) {
    *table_state.mutable_time() = time;
    for (const SeatId seat : seats.players()) {
        chair_of(table_state, seat).set_bank_left(time.bank_seconds());
    }
    renew_phase_allowances(table_state, seats);
    table_state.set_running_since(now);
    if (time.phase_seconds() == 0 && time.bank_seconds() == 0) table_state.clear_time();
}

void extend_clock(record::TableState& table_state, SeatId seat, unsigned seconds, Moment now) {
    charge_running_clocks(table_state, now);
    Chair& chair = chair_of(table_state, seat);
    // Where there is no bank, an extension is for this phase only.
    if (table_state.time().bank_seconds() == 0) {
        chair.set_phase_left(std::min(chair.phase_left() + seconds, longest_clock));
    } else {
        chair.set_bank_left(std::min(chair.bank_left() + seconds, longest_clock));
    }
    chair.set_out_of_time(false);
}

void hold_clock(record::TableState& table_state, SeatId seat, Moment until, Moment now) {
    if (deadline_of(table_state, seat) != 0) charge_running_clocks(table_state, now);
    chair_of(table_state, seat).set_away_until(until);
}

void begin_phase_again(record::TableState& table_state, const Seats& seats, Moment now) {
    if (!table_state.has_time()) return;
    charge_running_clocks(table_state, now);
    renew_phase_allowances(table_state, seats);
}

Moment deadline_of(const record::TableState& table_state) {
    return deadline_of(table_state, first_to_run_out(table_state, running_clocks(table_state)));
}

Moment deadline_of(const record::TableState& table_state, SeatId seat) {
    if (std::ranges::count(running_clocks(table_state), seat) == 0) return 0;
    return counting_since(table_state, seat) + seconds_left(chair_of(table_state, seat));
}

SeatId seat_out_of_time(const record::TableState& table_state, Moment now) {
    const SeatId seat = next_deadline(table_state);
    return now >= deadline_of(table_state, seat) ? seat : pb::SEAT_UNSPECIFIED;
}

void owe_notice(Chair& chair, Moment now) {
    drop_notice(chair);
    if (chair.notices().shape() != pb::Notices::SHAPE_NONE && !chair.notice_failure().stopped()) {
        chair.set_notice_due(now);
    }
}

void drop_notice(Chair& chair) {
    chair.clear_notice_due();
    chair.clear_notice_attempts();
}

void remind_seat_to_act(record::TableState& table_state, Moment now) {
    for (const SeatId seat : seats_awaited(table_state))
        owe_notice(chair_of(table_state, seat), now);
}

void follow_game(record::TableState& table_state, const rules::Game& game, Moment now) {
    const Seats& seats = game.seats();
    const pb::Status status = public_status(game);
    // The end of the game is not a new phase: the clocks stay where they stopped.
    const bool new_phase = !same_phase(table_state.status(), status) && !game.over();
    const std::vector<SeatId> were_awaited = seats_awaited(table_state);
    *table_state.mutable_status() = status;
    if (seats.divided()) {
        table_state.clear_superiors();
        for (const SeatId seat : superiors_in(game)) table_state.add_superiors(seat);
    }
    if (is_over(table_state)) {
        table_state.clear_proposal();
        table_state.clear_paused();
        for (Chair& chair : *table_state.mutable_chairs()) chair.clear_offers_pause();
    }
    // A clock is touched only when all can see why: an order in secret must not show in the table.
    const std::vector<SeatId> running = whose_clocks_run(table_state);
    if (running != running_clocks(table_state) || (new_phase && table_state.has_time())) {
        charge_running_clocks(table_state, now);
        if (new_phase) renew_phase_allowances(table_state, seats);
        run_clocks(table_state, running);
    }
    if (were_awaited == seats_awaited(table_state)) return;
    for (const SeatId seat : seats.players()) {
        const bool was_awaited = std::ranges::count(were_awaited, seat) != 0;
        if (is_over(table_state) || (waits_for(table_state, seat) && !was_awaited)) {
            owe_notice(chair_of(table_state, seat), now);
        } else if (!waits_for(table_state, seat) && (was_awaited || !seats.divided())) {
            drop_notice(chair_of(table_state, seat));
        }
    }
}

Moment next_due(const record::TableState& table_state) {
    if (bot_to_act(table_state)) return at_once;
    Moment due = deadline_of(table_state, next_deadline(table_state));
    for (const Chair& chair : table_state.chairs()) {
        if (chair.notice_due() != 0 && (due == 0 || chair.notice_due() < due)) {
            due = chair.notice_due();
        }
    }
    return due;
}

pb::Table table_of(const record::GameConfig& config, const record::TableState& table_state,
                   const Seats& seats) {
    pb::Table table;
    for (const Seat& seat : seats) {
        if (seat.moderates() && config.no_moderator()) continue;
        const Chair& chair = chair_of(table_state, seat.id);
        pb::Table::Chair& shown = *table.add_chairs();
        shown.set_seat(seat.id);
        shown.set_bot(chair.bot());
        shown.set_opened(chair.first_opened() != 0);
        shown.set_invited_by(chair.invited_by());
        shown.set_seconds_left(seconds_left(chair));
        shown.set_away_until(chair.away_until());
        shown.set_offers_pause(chair.offers_pause());
        if (seats.divided()) shown.set_deadline(deadline_of(table_state, seat.id));
    }
    if (is_over(table_state)) table.set_dice_seed(seed_of(config).text());
    table.set_paused(table_state.paused());
    if (table_state.has_time()) *table.mutable_time() = table_state.time();
    if (seats.divided()) *table.mutable_seats() = table_state.seats();
    table.set_running(first_to_run_out(table_state, running_clocks(table_state)));
    table.set_deadline(deadline_of(table_state));
    if (table_state.has_proposal()) *table.mutable_proposal() = table_state.proposal();
    return table;
}

pb::GameInfo info_of(const record::GameConfig& config, const rules::Game& game) {
    pb::GameInfo info;
    info.set_id(config.id());
    info.set_title(config.title());
    info.set_rated(config.rated());
    *info.mutable_settings() = config.settings();
    info.set_module_hash(config.module_hash());
    for (pb::Turn& turn : game.track()) *info.add_track() = std::move(turn);
    info.set_dice_hash(seed_of(config).hash());
    info.set_no_moderator(config.no_moderator());
    info.set_epoch(config.epoch());
    for (const Seat& seat : game.seats()) put(seat, *info.add_seats());
    return info;
}

}  // namespace sambre::host
