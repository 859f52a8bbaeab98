#include "server/rules/tactical/stacks.h"

#include "server/rules/pieces/casualties.h"

namespace sambre::rules {

namespace {

// 14.5: by courier a player counts on the room that his allies take only where he is next to them.
PieceSet allies_afar(const Position& position, PieceSet movers) {
    if (!position.rules.courier || !movers) return {};
    const Piece& mover = position.piece(movers.first());
    const TacticalHex from = mover.where == Where::queued ? mover.edge : TacticalHex(mover.hex);
    if (!from) return {};  // a unit that returns in its leader's hex (9.6)
    return position.allied.where([&](PieceId id) {
        return position.piece(id).where == Where::tactical &&
               !position.touch(from, position.spot(id));
    });
}

// 6.8.
void note_crossing(Play& play, PieceSet pieces, TacticalHex from, TacticalHex to) {
    if (!play.must_cross() || play.on_far_bank(from) || !play.on_far_bank(to)) return;
    const int army = play.rules.crossing_army;
    Progress& progress = play.now.progress;
    progress.leader_crossed |= pieces.has(play.state.armies.at(army).headquarters);
    progress.unit_crossed |= !play.units(pieces & play.rules.edition.of_army.at(army)).empty();
    if (play.must_cross()) return;
    play.tell(play.rules.side_of_army(army), Log::TOPIC_NOTE, "6.8",
              {.kind = pb::Fact::RIVER_CROSSED}, {to});
}

}  // namespace

Stacks::Stacks(const Position& position, Side side, PieceSet movers)
    : position_(position),
      others_(position.pieces(side, Where::tactical) - movers - allies_afar(position, movers)),
      units_(position.units(movers).size()),
      led_(!position.leaders(movers).empty()) {}

Objection Stacks::why_no_room(TacticalHex hex, bool column) const {
    if (units_ == 0) return {};
    const PieceSet there = position_.state.pieces.among(others_, hex);
    const int units = position_.units(there).size() + units_;
    if ((column || position_.marked(position_.units(there), in_column)) && units > 1) {
        return {"8.3", pb::Fact::COLUMN_STACKS_ALONE, nobody, hex};
    }
    const pb::Rules::Tactical& numbers = position_.rules.tactical;
    if (units > stack_limit(numbers, true)) return {"8.2", pb::Fact::NO_ROOM, nobody, hex};
    if (units > stack_limit(numbers, led_ || position_.leaders(there))) {
        return {"8.2", pb::Fact::NO_ROOM_WITHOUT_LEADER, nobody, hex};
    }
    return {};
}

Objection why_not_abandon(const Position& position, PieceSet movers) {
    for (const PieceId leader : position.leaders(movers)) {
        if (position.piece(leader).where != Where::tactical) continue;
        const PieceSet left = position.stack(position.side(leader), position.spot(leader)) - movers;
        if (!position.leaders(left) &&
            position.units(left).size() > stack_limit(position.rules.tactical, false)) {
            return {"8.2", pb::Fact::WOULD_ABANDON_UNITS, leader};
        }
    }
    return {};
}

void put_on_tactical_map(Play& play, PieceSet pieces, TacticalHex from, TacticalHex to) {
    if (!pieces) return;
    const Side side = play.side(pieces.first());
    for (const PieceId id : pieces) {
        if (play.piece(id).where != Where::tactical) {
            play.unmark(play.subordinates(id) | PieceSet{id}, attached);
            play.unmark({id}, held_over | blocked | commanded | inspired);
            play.mark({id}, fresh);
            play.edit(id).where = Where::tactical;
            play.edit(id).due = 0;
        }
        play.edit(id).hex = to.number;
        if (play.piece(id).goal == to) play.edit(id).goal = {};
    }
    note_crossing(play, pieces, from, to);
    if (play.units(pieces)) ride_down(play, side, to);
}

PieceSet muster(Play& play, PieceSet pieces) {
    const PieceSet spent =
        play.units(pieces).where([&](PieceId id) { return play.step(id) == Step::eliminated; });
    for (const PieceId id : spent) {
        play.tell(play.side(id), Log::TOPIC_LOSS, "6.6",
                  {.kind = pb::Fact::ELIMINATED_ON_ENTRY,
                   .pieces = {id},
                   .strength = play.piece(id).strength,
                   .total = play.counter(id).strength});
    }
    take_out_of_play(play, spent);
    return pieces - spent;
}

}  // namespace sambre::rules
