#include "server/rules/tactical/daily_dispatches.h"

#include "server/rules/campaign/headquarters.h"

namespace sambre::rules {

namespace {

// Gives the leader the day's orders if they can be got to him and have not been lost already.
void instruct(Play& play, PieceId leader, bool was_adrift) {
    if (play.piece(leader).is(near_commander)) play.mark({leader}, instructed);
    if (play.piece(leader).is(instructed | uninstructed)) return;
    const Delivery delivery = send_daily_dispatch(play, leader);
    if (delivery != Delivery::no_way) {
        play.mark({leader}, delivery == Delivery::arrived ? instructed : uninstructed);
    } else if (!was_adrift) {
        play.tell(play.side(leader), Log::TOPIC_COMMAND, "8.7",
                  {.kind = pb::Fact::NO_WAY_FOR_DISPATCH, .pieces = {leader}}, {play.spot(leader)});
    }
}

// A stack next to another is seen under either fog, and no vedette stays there.
bool has_enemy_beside(const Position& position, PieceSet units) {
    const Side enemy = rival(position.side(units.first()));
    return units.any([&](PieceId id) {
        const auto& sides = position.rules.atlas.tactical.sides(position.tactical_hex(id));
        return std::ranges::any_of(sides, [&](const auto& side) {
            return bool(position.units(position.stack(enemy, side.to)));
        });
    });
}

}  // namespace

void send_daily_dispatches(Play& play, Side side) {
    if (!play.rules.module.rules().headquarters().daily_dispatches() ||
        !play.rules.advanced.tactical_command()) {
        return;
    }
    const PieceSet present = play.ours(play.pieces(side, Where::tactical));
    const PieceSet were_adrift = without_orders(play, present);
    play.unmark(play.ours(play.rules.edition.of_side[side]), adrift);
    if (play.is_frozen(side)) return;
    for (const PieceId leader : play.leaders(present)) {
        const PieceSet corps = play.units(present).where(
            [&](PieceId id) { return play.piece(id).superior == leader && !play.is_picket(id); });
        // 14.3: between two players, letters take the place of the daily dispatch.
        if (corps == play.marked(corps, fresh) || !play.holds_headquarters(leader)) continue;
        instruct(play, leader, were_adrift.has(leader));
        if (play.piece(leader).is(instructed)) {
            play.mark(play.marked(corps, near_leader) | PieceSet{leader}, commanded);
        } else if (!has_enemy_beside(play, corps)) {
            const PieceSet all = corps | PieceSet{leader};
            const PieceSet beside_headquarters =
                play.marked(corps, near_commander) - play.marked(corps, near_leader);
            play.mark(all - play.marked(all, fresh) - beside_headquarters, adrift);
        }
    }
}

void forget_yesterdays_dispatches(Play& play) {
    play.unmark(play.rules.edition.leaders, instructed | uninstructed);
}

PieceSet without_orders(const Position& position, PieceSet pieces) {
    return pieces.where([&](PieceId id) { return position.is_adrift(id); });
}

}  // namespace sambre::rules
