#include "server/rules/turn/sequence.h"

#include "server/rules/alliance/mixed_battles.h"
#include "server/rules/alliance/riders.h"
#include "server/rules/battle/assault.h"
#include "server/rules/battle/bombardment.h"
#include "server/rules/battle/campaign_combat.h"
#include "server/rules/battle/tactical_combat.h"
#include "server/rules/battle/withdrawal.h"
#include "server/rules/campaign/headquarters.h"
#include "server/rules/campaign/movement.h"
#include "server/rules/campaign/supply.h"
#include "server/rules/campaign/transfer.h"
#include "server/rules/pieces/decoys.h"
#include "server/rules/pieces/organisation.h"
#include "server/rules/pieces/succession.h"
#include "server/rules/planning/delegation.h"
#include "server/rules/planning/fight.h"
#include "server/rules/planning/formations.h"
#include "server/rules/tactical/command.h"
#include "server/rules/tactical/daily_dispatches.h"
#include "server/rules/tactical/exit.h"
#include "server/rules/tactical/march_orders.h"
#include "server/rules/tactical/reinforcement.h"
#include "server/rules/tactical/stacks.h"
#include "server/rules/turn/passing.h"
#include "server/rules/turn/setup.h"
#include "server/rules/turn/victory.h"

namespace sambre::rules {

namespace {

// 2.4: a phase passes by itself only on facts that both sides know. So a side that has ever sent a
// force to the queue is asked to move in each tactical turn, whether or not anything has arrived.
bool plays_movement(const Position& position, Side side) {
    const Progress& progress = position.progress();
    const bool blind = position.rules.double_blind();
    if (position.scale() == Scale::campaign) {
        return blind || position.pieces(side, Where::campaign) ||
               position.pieces(side, Where::leaving);
    }
    if (!progress.in_the_field[side]) return false;
    if (blind || !position.is_frozen(side)) return true;
    // Frozen pieces can only arrive, and every transfer has done so by the next morning.
    const int latest_arrival =
        (progress.last_transfer[side] + 1) * position.rules.turns_a_date() + 1;
    return progress.turn <= latest_arrival;
}

bool plays_reaction(const Position& position, Side side) {
    const Standing& standing = position.standing(side);
    if (position.scale() == Scale::campaign) {
        return standing.react == pb::StandingOrders::REACT_ASK && is_threatened(position, side);
    }
    return standing.withdraw == pb::StandingOrders::WITHDRAW_ASK &&
           cavalry_that_may_withdraw(position, side);
}

bool plays_combat(const Position& position, Side side) {
    if (position.scale() == Scale::campaign) return can_attack_on_campaign(position, side);
    return Front(position, side).attackers || might_bombard(position, side) ||
           can_assault(position, side);
}

bool is_played_by_acting_seat(const Position& position) {
    const Side side = position.progress().phasing;
    switch (position.progress().phase) {
        case Phase::movement:
            return plays_movement(position, side);
        case Phase::reaction:
            return plays_reaction(position, rival(side));
        case Phase::combat:
            return plays_combat(position, side);
        default:
            return true;
    }
}

Side side_to_play(const Progress& progress) {
    return progress.phase == Phase::reaction ? rival(progress.phasing) : progress.phasing;
}

bool is_played(const Position& position) {
    if (!position.rules.divided) return is_played_by_acting_seat(position);
    return std::ranges::any_of(
        position.rules.seats.players_of(side_to_play(position.progress())),
        [&](SeatId seat) { return is_played_by_acting_seat(position.as(seat)); });
}

void announce_phase(Play& play) {
    const Progress& progress = play.progress();
    const Side side = side_to_play(progress);
    play.actor = side;
    play.announce(Log::TOPIC_PHASE, "",
                  {.kind = pb::Fact::PHASE_BEGAN,
                   .side = side,
                   .turn = progress.turn,
                   .phase = progress.phase,
                   .map = play.scale()});
}

void open_movement(Play& play, Side side) {
    play.now.progress.phasing = side;
    play.now.progress.phase = Phase::movement;
    play.now.pieces.begin_half_turn();
    for (int army = 0; army < play.rules.army_count(); ++army) {
        const bool phasing = play.rules.side_of_army(army) == side;
        play.now.armies.at(army).commands_left =
            static_cast<std::uint8_t>(phasing ? commands_this_turn(play, army) : 0);
    }
    const bool campaign = play.scale() == Scale::campaign;
    if (is_played(play)) announce_phase(play);
    if (campaign && side == invader) {
        play.actor = neither;
        roll_weather(play);
        rejoin_campaign(play);
        forget_yesterdays_dispatches(play);
    }
    play.actor = side;
    if (campaign) {
        draw_supplies(play, side);
    } else {
        measure_command(play, side);
        for_each_seat(play, side, [&] { send_daily_dispatches(play, side); });
    }
    if (is_played(play))
        for_each_seat(play, side, [&] { direct_delegated_formations(play, side); });
}

void open_reaction(Play& play, Side side) {
    play.now.progress.phase = Phase::reaction;
    if (play.scale() == Scale::tactical) engage_stacks(play, side);
    if (is_played(play)) announce_phase(play);
}

void open_combat(Play& play, Side side) {
    play.now.progress.phase = Phase::combat;
    if (play.scale() == Scale::campaign) {
        enter_as_usual(play, play.pieces(side, Where::campaign), false);
        engage_forces(play, side);
    } else {
        engage_forces_in_the_way(play, side);
    }
    share_out_battles(play, side);
    if (is_played(play)) announce_phase(play);
}

void close_turn(Play& play) {
    const bool last = play.progress().turn + 1 == play.rules.turn_count();
    // 12.1: an objective on the tactical map can still be taken in the last date's tactical turns.
    const bool in_area = play.rules.atlas.in_area(CampaignHex(play.rules.scenario.objective()));
    if (play.scale() == Scale::campaign || (last && in_area)) judge_objective(play);
    const bool date_ends = (play.progress().turn + 1) % play.rules.turns_a_date() == 0;
    if (date_ends && play.progress().phase != Phase::over) judge_towns(play);
    if (date_ends && play.progress().phase != Phase::over) judge_supply_lines(play);
    if (play.progress().phase == Phase::over) return;
    if (last) {
        end_game(play, defender, Ending::time);
        return;
    }
    ++play.now.progress.turn;
    if (play.scale() == Scale::tactical) ride_with_letters(play);
    open_movement(play, invader);
}

void finish_movement(Play& play, Side side) {
    const int first_line = play.lines_told();
    for_each_seat(play, side, [&] {
        follow_formation_orders(play, side);
        if (play.scale() == Scale::campaign) {
            roll_attrition(play, side);
        } else {
            follow_march_orders(play, side);
            bring_on_the_rest(play, side);
        }
    });
    play.merge_sightings(first_line);
}

void next_phase(Play& play) {
    const Side side = play.progress().phasing;
    const bool campaign = play.scale() == Scale::campaign;
    play.reveal();
    for (PlayerState& player : play.now.players) {
        player.post.done = false;
        player.post.leads = player.post.addressed = {};
    }
    switch (play.progress().phase) {
        case Phase::deployment:
            open_movement(play, invader);
            break;
        case Phase::movement:
            play.actor = side;
            finish_movement(play, side);
            unmask_decoys(play);
            open_reaction(play, side);
            break;
        case Phase::reaction:
            play.actor = rival(side);
            for_each_seat(play, rival(side), [&] {
                if (campaign) {
                    roll_attrition(play, rival(side));
                } else if (play.standing(rival(side)).withdraw !=
                           pb::StandingOrders::WITHDRAW_ASK) {
                    withdraw_by_standing_order(play, rival(side));
                }
            });
            open_combat(play, side);
            break;
        case Phase::combat:
            for_each_seat(play, side, [&] { drop_combat_plan(play, side); });
            if (side == invader) {
                open_movement(play, defender);
            } else {
                close_turn(play);
            }
            break;
        case Phase::over:
            break;
    }
}

// Deals with all that comes before a free choice of orders. False if it ends in a decision.
bool resolve_forced_events(Play& play) {
    for (;;) {
        if (play.state.battle) stop_passes(play, pb::Fact::PASS_STOPPED_BY_BATTLE);
        fight_on(play);
        play.now.pieces.reindex();
        if (play.state.battle) return false;
        unmask_decoys(play);
        judge_morale(play);
        const Progress& progress = play.progress();
        if (progress.phase == Phase::over || side_placing_heir(play) != neither) return false;
        if (progress.phase == Phase::combat) {
            (play.scale() == Scale::campaign ? engage_forces : engage_forces_in_the_way)(
                play, progress.phasing);
        }
        if (progress.phase != Phase::movement) return true;
        const PieceSet due = due_pieces(play, progress.phasing);
        if (!due) return true;
        if (force_blocked_arrival(play, progress.phasing)) continue;
        if (muster(play, due) == due && !clear_edge_hexes(play, progress.phasing)) return true;
    }
}

bool has_pieces_to_order(const Position& position, SeatId seat) {
    return !position.in_play(position.ordered_by(seat)).empty();
}

// 14.4. If the battle that it waited for has changed the front, the seat is asked again.
void make_deferred_attack(Play& play) {
    pb::Order order;
    order.ParseFromString(std::exchange(play.edit_player(play.acting).post.deferred, {}));
    play.actor = play.progress().phasing;
    try {
        make_attack(play, order);
    } catch (const Refused&) {
        play.tell_seat(play.acting, Log::TOPIC_NOTE, "14.4", {.kind = pb::Fact::ATTACK_LAPSED});
    }
}

// 14.2: does for each seat of a divided side what `run_on` does for a whole one. True if one of
// them has begun a battle.
bool run_seats_on(Play& play, Side side, bool lasts) {
    for (const SeatId seat : play.rules.seats.players_of(side)) {
        Post& post = play.edit_player(seat).post;
        if (post.done) continue;
        const ActingAs acting(play, seat);
        const pb::Decision decision = awaited(play).decision;
        if (!post.deferred.empty()) {
            make_deferred_attack(play);
            return true;
        }
        const bool planned = decision == pb::DECISION_ATTACK && has_combat_plan(play, side);
        if (planned && fight_next_battle(play, side)) return true;
        post.done = planned || !has_pieces_to_order(play, seat) ||
                    !(lasts || is_played_by_acting_seat(play)) ||
                    passes_phase(play, side, lasts ? pb::DECISION_WAIT : decision);
    }
    return false;
}

// A movement phase, once begun, lasts until it is ended, so that its last move can be undone.
void run_on(Play& play, bool just_opened) {
    const ActingAs whole_side(play, pb::SEAT_UNSPECIFIED);
    while (resolve_forced_events(play)) {
        const bool lasts = !just_opened && play.progress().phase == Phase::movement;
        const Side side = play.progress().phasing;
        if (const Side asked = side_to_play(play.progress()); play.rules.seats.is_divided(asked)) {
            if (run_seats_on(play, asked, lasts)) continue;
            if (seats_awaited(play) != 0) return;
        } else if (has_combat_plan(play, side) && awaited(play).decision == pb::DECISION_ATTACK) {
            if (fight_next_battle(play, side)) continue;
        } else if (lasts || is_played(play)) {
            const pb::Decision decision = awaited(play).decision;
            if (!passes_phase(play, asked, lasts ? pb::DECISION_WAIT : decision)) return;
        }
        next_phase(play);
        just_opened = true;
    }
}

}  // namespace

Awaited awaited(const Position& position) {
    const Progress& progress = position.progress();
    if (progress.phase == Phase::over) return {neither, pb::DECISION_WAIT};
    if (const Side side = side_placing_heir(position); side != neither && !position.state.battle) {
        return {side, pb::DECISION_SUCCESSION};
    }
    if (position.state.battle && !stands_by(position, position.acting))
        return awaited_in_battle(position);
    const Side side = side_to_play(progress);
    if (owes_succession(position, side) && !position.state.battle)
        return {side, pb::DECISION_SUCCESSION};
    static constexpr std::array decisions{pb::DECISION_WAIT, pb::DECISION_DEPLOY, pb::DECISION_MOVE,
                                          pb::DECISION_REACT, pb::DECISION_ATTACK};
    return {side, decisions.at(static_cast<unsigned>(progress.phase))};
}

bool stands_by(const Position& position, SeatId seat) {
    const Side side = position.rules.seats.side_of(seat);
    if (!position.state.battle || !position.rules.seats.is_divided(side) ||
        position.progress().phasing != side) {
        return false;
    }
    const PlayerState& player = position.player(seat);
    PieceSet involved = position.state.battle.parties[side].pieces;
    // 7.2: his own arrivals may have an entry to fight for, before he moves.
    if (position.progress().phase == Phase::movement)
        involved |= due_pieces(Position(position.rules, position.state), side);
    return !player.post.done && player.post.deferred.empty() && !player.plans.combat.confirmed &&
           !(involved & position.ordered_by(seat));
}

SeatSet seats_awaited(const Position& position) {
    const auto [side, decision] = awaited(Position(position.rules, position.state));
    if (side == neither) return 0;
    if (!position.rules.divided) return seat_bit(position.commander(side));
    if (decision == pb::DECISION_SUCCESSION) return seat_bit(seat_to_succeed(position, side));
    const bool in_battle = static_cast<bool>(position.state.battle);
    SeatSet seats = in_battle ? seat_bit(seat_awaited_in_battle(position)) : 0;
    for (const SeatId seat : position.rules.seats.players()) {
        const bool plays_on = in_battle ? stands_by(position, seat)
                                        : position.rules.seats.side_of(seat) == side &&
                                              !position.player(seat).post.done;
        if (plays_on) seats |= seat_bit(seat);
    }
    return seats;
}

void begin_game(Play& play) {
    set_up(play);
    if (play.rules.scenario.free_deployment()) {
        announce_phase(play);
    } else {
        end_phase(play);
    }
}

Objection why_not_end(const Position& position) {
    if (position.progress().phase != Phase::combat) return {};
    const Side side = position.progress().phasing;
    const bool campaign = position.scale() == Scale::campaign;
    const PieceSet owing =
        campaign ? forces_that_must_attack(position, side) : Front(position, side).attackers;
    if (!owing) return {};
    return {campaign ? "5.1" : "9.2", pb::Fact::MUST_STILL_ATTACK, owing.first()};
}

void end_phase(Play& play) {
    unless(why_not_end(play));
    if (play.acting != pb::SEAT_UNSPECIFIED) {
        play.reveal();
        play.edit_player(play.acting).post.done = true;
        if (const PieceId chief = play.chief_of(play.acting);
            chief != nobody && seats_awaited(play) != 0) {
            play.tell_seat(play.acting, Log::TOPIC_NOTE, "14.2",
                           {.kind = pb::Fact::PART_ENDED, .pieces = {chief}});
        }
        return;
    }
    next_phase(play);
    run_on(play, true);
}

void settle(Play& play) { run_on(play, false); }

void settle_commands(Play& play) {
    keep_commands_apart(play);
    if (play.progress().phase == Phase::combat) {
        share_out_battles(play, play.progress().phasing);
        // Whoever has come by an attack that must be made is asked again.
        for_each_seat(play, play.progress().phasing, [&] {
            if (why_not_end(play))
                play.edit_player(play.commander(play.progress().phasing)).post.done = false;
        });
    }
    settle(play);
}

}  // namespace sambre::rules
