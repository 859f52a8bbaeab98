#include "server/rules/tactical/reinforcement.h"

#include <set>
#include <tuple>

#include "server/rules/campaign/transfer.h"
#include "server/rules/knowledge/memory.h"
#include "server/rules/pieces/casualties.h"
#include "server/rules/tactical/march_orders.h"
#include "server/rules/tactical/movement.h"
#include "server/rules/tactical/stacks.h"

namespace sambre::rules {

namespace {

// Leaders first, who make room; then units that were held over; then the rest.
PieceId next_in_line(const Position& position, PieceSet line) {
    return line.least([&](PieceId id) {
        const Piece& piece = position.piece(id);
        return std::tuple(position.is_unit(id), !piece.is(held_over), piece.due);
    });
}

// To the nearest hex with room that it can pay for, short of the enemy. If there is none, it waits.
void pass_the_edge(Play& play, PieceId id, const Gait<Scale::tactical>& gait) {
    const Stacks stacks(play, play.side(id), {id});
    const Routes<Scale::tactical> routes = gait.reach();
    const auto end = std::ranges::find_if(routes.nodes, [&](const auto& node) {
        return !stacks.why_no_room(node.hex, gait.column) && !gait.threat.zoc.has(node.hex);
    });
    if (end == routes.nodes.end()) return;
    March<Scale::tactical> march{routes.path_to(*end), {}};
    for (const TacticalHex hex : march.path) march.costs.push_back(routes.find(hex)->cost);
    make_move(play, {id}, gait, march);
    play.mark({id}, fresh);  // its player has yet to move it
}

void bring_on_at(Play& play, const Threat<Scale::tactical>& known, PieceSet line,
                 TacticalHex edge) {
    const Side side = play.side(line.first());
    PieceSet arrived;
    while (line) {
        const PieceId id = next_in_line(play, line);
        line -= {id};
        const bool column = play.piece(id).is(in_column) && !known.zoc.has(edge);
        const auto gait = tactical_gait(play, known, {id}, column);
        if (why_not_arrive(gait, {id}) || follow_march_order(play, id, gait)) continue;
        if (Stacks(play, side, {id}).why_no_room(edge, column)) {
            pass_the_edge(play, id, gait);
            continue;
        }
        begin_arrival(play, {id});
        play.edit(id).spent = static_cast<std::uint8_t>(gait.spent);
        play.unmark({id}, column ? 0U : in_column);
        play.mark({id}, moved);
        put_on_tactical_map(play, {id}, edge, edge);
        arrived.add(id);
    }
    if (!arrived) return;
    play.tell(side, Log::TOPIC_ARRIVAL, "8.4",
              {.kind = pb::Fact::ARRIVED, .pieces = arrived, .at = edge}, {edge});
    witness_arrival(play, arrived, edge);
}

}  // namespace

bool is_due(const Position& position, PieceId id) {
    const Piece& piece = position.piece(id);
    return piece.where == Where::queued && piece.due <= position.progress().turn &&
           position.scale() == Scale::tactical;
}

int next_turn_to_arrive(const Position& position, PieceId id) {
    return next_turn_to_arrive(position, position.side(id), position.piece(id).due);
}

int next_turn_to_arrive(const Position& position, Side side, int due) {
    const Progress& now = position.progress();
    const bool has_moved = now.phasing == side ? now.phase > Phase::movement : side == invader;
    const int turn = std::max<int>(due, now.turn + (has_moved ? 1 : 0));
    return position.rules.scale_of(turn) == Scale::campaign ? turn + 1 : turn;
}

PieceSet due_pieces(const Position& position, Side side) {
    return position.ours(position.pieces(side, Where::queued)).where([&](PieceId id) {
        return is_due(position, id);
    });
}

Quarters cost_of_entry(const Position& position, PieceSet movers, bool column) {
    const PieceId first = movers.first();
    const TacticalHex edge = position.piece(first).edge;
    const auto& map = position.rules.atlas.tactical;
    const pb::Rules::Tactical& numbers = position.rules.tactical;
    unsigned cost = numbers.costs().terrain(map.terrain(edge));
    if (map.best_road(edge) == pb::ROAD_KIND_SECONDARY) cost = numbers.costs().secondary_road();
    if (map.best_road(edge) == pb::ROAD_KIND_PRIMARY) {
        cost = column ? numbers.column_mp() : numbers.costs().primary_road();
    }
    if (!position.units(movers)) return static_cast<Quarters>(cost);
    const PieceSet ahead =
        position.units(position.rules.edition.of_side[position.side(first)]).where([&](PieceId id) {
            return position.piece(id).is(entered) && position.piece(id).edge == edge;
        });
    return static_cast<Quarters>(cost + (ahead.size() + position.units(movers).size() - 1) *
                                            numbers.following_mp());
}

Objection why_not_arrive(const Gait<Scale::tactical>& gait, PieceSet movers) {
    const Position& position = gait.position;

    if (gait.threat.bars(gait.start, gait.troops))
        return {"7.2", pb::Fact::ENEMY_HOLDS, nobody, gait.start};
    if (gait.spent > gait.allowance) {
        return {"8.4", pb::Fact::CANNOT_PAY_TO_ENTER,
                position.units(movers) ? position.units(movers).first() : movers.first(),
                gait.start};
    }
    return gait.why_not_approach(gait.start);
}

bool clear_edge_hexes(Play& play, Side side) {
    std::set<Spot> in_the_way;  // in hex order, since the enemy does not know the units'
    for (const PieceId id : play.units(due_pieces(play, side))) {
        for (const Spot at : {Spot(play.piece(id).edge), Spot(play.campaign_hex(id))}) {
            const PieceSet enemy = play.stack(rival(side), at);
            if (enemy && !play.units(enemy)) in_the_way.insert(at);
        }
    }
    for (const Spot at : in_the_way) ride_down(play, side, at);
    return !in_the_way.empty();
}

void begin_arrival(Play& play, PieceSet movers) {
    play.mark(movers, entered);
    if (play.side(movers.first()) == invader && play.units(movers)) lift_freeze(play);
}

void witness_arrival(Play& play, PieceSet movers, TacticalHex edge) {
    witness(play, movers, edge, Log::TOPIC_ARRIVAL, "8.4", pb::Fact::SEEN_ARRIVING);
}

void bring_on_the_rest(Play& play, Side side) {
    PieceSet due = due_pieces(play, side);
    if (!due) return;
    while (due) {
        const TacticalHex edge =
            play.piece(due.least([&](PieceId id) { return play.piece(id).edge; })).edge;
        const PieceSet line = due.where([&](PieceId id) { return play.piece(id).edge == edge; });
        bring_on_at(play, known_threat<Scale::tactical>(play, play.commander(side)), line, edge);
        due -= line;
    }
    const PieceSet waiting = due_pieces(play, side);
    if (const PieceSet newly = waiting - play.marked(waiting, held_over)) {
        play.tell(side, Log::TOPIC_ARRIVAL, "8.4",
                  {.kind = pb::Fact::WAITING_TO_ENTER, .pieces = newly});
    }
    play.mark(waiting, held_over);
}

}  // namespace sambre::rules
