#include "server/rules/view/own_pieces.h"

#include "server/rules/tactical/reinforcement.h"

namespace sambre::rules {

namespace {

pb::Piece::Activity activity_of(const Piece& piece, const Piece& force) {
    if (piece.is(fought)) return pb::Piece::ACTIVITY_FOUGHT;
    if (piece.is(moved)) return pb::Piece::ACTIVITY_MOVED;
    if (piece.is(adrift) && piece.where == Where::tactical) return pb::Piece::ACTIVITY_COMMAND_LOST;
    if (force.is(commanded)) return pb::Piece::ACTIVITY_COMMANDED;
    if (force.is(inspired)) return pb::Piece::ACTIVITY_INITIATIVE;
    if (piece.is(inert)) return pb::Piece::ACTIVITY_INERT;
    return piece.is(command_lost) ? pb::Piece::ACTIVITY_COMMAND_LOST : pb::Piece::ACTIVITY_IDLE;
}

// For each piece, its strength with that of all who travel under it.
std::array<std::uint16_t, most_pieces> strengths_with_troops(const Viewpoint& from,
                                                             PieceSet listed) {
    std::array<std::uint16_t, most_pieces> totals{};
    for (PieceId id : from.units(listed)) {
        const std::uint8_t strength = from.piece(id).strength;
        for (totals[id] += strength; from.piece(id).is(attached); totals[id] += strength) {
            id = from.piece(id).superior;
        }
    }
    return totals;
}

}  // namespace

PieceSet listed_pieces(const Viewpoint& from) {
    return from.own.where([&](PieceId id) { return from.piece(id).where != Where::absent; });
}

PieceSet pieces_touched(const Transition& step) {
    const auto& [before, after, changed] = step;
    PieceSet touched = changed & after.own;
    for (const PieceId id : changed& after.own) {
        const bool by_itself =
            before.piece(id).where == Where::tactical && after.piece(id).where == Where::tactical;
        if (!by_itself) touched |= after.rules.edition.of_army[after.counter(id).army];
    }
    for (unsigned army = 0; army < most_armies; ++army) {
        if (before.state.armies[army].headquarters != after.state.armies[army].headquarters) {
            touched |= after.rules.edition.of_army[army];
        }
    }
    return touched;
}

std::vector<ShownPiece> shown_pieces(const Viewpoint& from, PieceSet listed) {
    static constexpr std::array places{pb::PLACE_ELIMINATED, pb::PLACE_CAMPAIGN,
                                       pb::PLACE_QUEUED,     pb::PLACE_TACTICAL,
                                       pb::PLACE_LEAVING,    pb::PLACE_ELIMINATED};
    const auto totals = strengths_with_troops(from, listed);
    std::vector<ShownPiece> all;
    all.reserve(listed.size());
    for (const PieceId id : listed) {
        const Piece& piece = from.piece(id);
        ShownPiece& shown = all.emplace_back();
        shown.id = id;
        shown.place = places.at(static_cast<unsigned>(piece.where));
        // 14.4: an ally's unit may be lent for an attack, without its leader.
        if (from.own.has(piece.superior) && from.piece(piece.superior).in_play()) {
            shown.leader = piece.superior;
        }
        if (!piece.in_play()) continue;
        const bool tactical = piece.where == Where::tactical;
        const PieceId head = from.head(id);
        shown.hex = piece.hex;
        shown.strength = tactical ? piece.strength : totals[id];
        shown.combat_strength = static_cast<std::uint8_t>(from.combat_strength(id));
        shown.reduced = tactical && from.is_unit(id) && from.step(id) == Step::reduced;
        if (!tactical) shown.force = head;
        shown.headquarters = from.is_headquarters(id);
        shown.column = piece.is(in_column) && piece.where != Where::campaign;
        shown.activity = activity_of(piece, from.piece(head));
        shown.march_to = piece.goal.number;
    }
    return all;
}

void put(const Viewpoint& from, const ShownPiece& piece, pb::Piece& into) {
    const Counter& counter = from.counter(piece.id);
    into.set_id(counter.id);
    into.set_army(from.army_id(counter.army));
    into.set_kind(counter.kind);
    put_changing_fields(from, piece, into);
}

void put_changing_fields(const Viewpoint& from, const ShownPiece& piece, pb::Piece& into) {
    into.set_place(static_cast<pb::Place>(piece.place));
    if (piece.leader != nobody) into.set_leader(from.counter(piece.leader).id);
    if (piece.force != nobody) into.set_force(from.counter(piece.force).id);
    into.set_hex(piece.hex);
    into.set_strength(piece.strength);
    into.set_combat_strength(piece.combat_strength);
    into.set_reduced(piece.reduced);
    into.set_headquarters(piece.headquarters);
    into.set_column(piece.column);
    into.set_activity(static_cast<pb::Piece::Activity>(piece.activity));
    into.set_march_to(piece.march_to);
}

void show_queue(const Viewpoint& from, pb::View& view) {
    PieceSet forces = from.heads(
        from.own.where([&](PieceId id) { return from.piece(id).where == Where::queued; }));
    while (forces) {
        const PieceId id = forces.least([&](PieceId each) { return from.piece(each).due; });
        forces -= {id};
        const Piece& piece = from.piece(id);
        pb::Queued& queued = *view.add_queue();
        queued.set_force(from.counter(id).id);
        from.rules.describe(next_turn_to_arrive(from, id), *queued.mutable_arrival());
        queued.set_edge(piece.edge.number);
        queued.set_entry(piece.hex);
        queued.set_column(piece.is(in_column));
        queued.set_due(is_due(from, id));
        queued.set_strength(from.strength(from.with_troops(id)));
    }
}

}  // namespace sambre::rules
