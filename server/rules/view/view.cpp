#include "server/rules/view/view.h"

#include <tuple>

#include "server/rules/campaign/headquarters.h"
#include "server/rules/events.h"
#include "server/rules/sequence.h"
#include "server/rules/tactical/reinforcement.h"
#include "server/rules/victory.h"
#include "server/rules/view/prompt.h"
#include "server/rules/view/sight.h"

namespace sambre::rules {

namespace {

constexpr int dates_remembered = 2;

bool knows_all_of(const Position& position, pb::Seat seat, Side side) {
    return seat == pb::SEAT_MODERATOR || seat == seat_of(side) ||
           position.clock().phase == Phase::over;
}

const std::string& army_id(const Position& position, unsigned army) {
    return position.rules.module.armies(static_cast<int>(army)).id();
}

pb::Piece::Activity activity_of(const Position& position, PieceId id) {
    const Piece& own_marks = position.piece(id);
    const Piece& force = position.piece(position.head(id));
    if (own_marks.is(fought)) return pb::Piece::ACTIVITY_FOUGHT;
    if (own_marks.is(moved)) return pb::Piece::ACTIVITY_MOVED;
    if (force.is(commanded)) return pb::Piece::ACTIVITY_COMMANDED;
    if (force.is(inspired)) return pb::Piece::ACTIVITY_INITIATIVE;
    if (own_marks.is(inert)) return pb::Piece::ACTIVITY_INERT;
    return own_marks.is(command_lost) ? pb::Piece::ACTIVITY_COMMAND_LOST : pb::Piece::ACTIVITY_IDLE;
}

void show_piece(const Position& position, PieceId id, pb::Piece& shown) {
    static constexpr std::array places{pb::PLACE_ELIMINATED, pb::PLACE_CAMPAIGN,
                                       pb::PLACE_QUEUED,     pb::PLACE_TACTICAL,
                                       pb::PLACE_LEAVING,    pb::PLACE_ELIMINATED};
    const Piece& piece = position.piece(id);
    const Counter& counter = position.counter(id);
    shown.set_id(counter.id);
    shown.set_army(army_id(position, counter.army));
    shown.set_kind(counter.kind);
    shown.set_place(places.at(static_cast<unsigned>(piece.where)));
    if (piece.superior != nobody && position.piece(piece.superior).in_play()) {
        shown.set_leader(position.counter(piece.superior).id);
    }
    if (!piece.in_play()) return;
    const bool tactical = piece.where == Where::tactical;
    shown.set_hex(piece.hex);
    shown.set_strength(tactical ? piece.strength : position.strength(position.with_troops(id)));
    shown.set_combat_strength(position.combat_strength(id));
    shown.set_reduced(tactical && position.is_unit(id) && position.step(id) == Step::reduced);
    if (!tactical) shown.set_force(position.counter(position.head(id)).id);
    shown.set_headquarters(position.is_headquarters(id));
    shown.set_column(piece.is(in_column) && piece.where != Where::campaign);
    shown.set_activity(activity_of(position, id));
    shown.set_march_to(piece.goal.number);
}

void show_queue(const Position& position, PieceSet own_pieces, pb::View& view) {
    PieceSet forces = position.heads(
        own_pieces.where([&](PieceId id) { return position.piece(id).where == Where::queued; }));
    while (forces) {
        const PieceId id = forces.least([&](PieceId each) { return position.piece(each).due; });
        forces -= {id};
        const Piece& piece = position.piece(id);
        pb::Queued& queued = *view.add_queue();
        queued.set_force(position.counter(id).id);
        position.rules.describe(piece.due, *queued.mutable_arrival());
        queued.set_edge(piece.edge.number);
        queued.set_entry(piece.hex);
        queued.set_column(piece.is(in_column));
        queued.set_due(is_due(position, id));
        queued.set_strength(position.strength(position.with_troops(id)));
    }
}

// Visits pieces by place and army, an order that says nothing of which they are.
template <class Key, class Visit>
void for_each_group(PieceSet pieces, Key key, Visit visit) {
    std::vector<std::pair<decltype(key(nobody)), PieceId>> sorted;
    for (const PieceId id : pieces) sorted.emplace_back(key(id), id);
    std::ranges::sort(sorted);
    PieceSet group;
    for (std::size_t i = 0; i < sorted.size(); ++i) {
        group.add(sorted[i].second);
        if (i + 1 == sorted.size() || sorted[i + 1].first != sorted[i].first)
            visit(std::exchange(group, {}));
    }
}

void show_marker(const Position& position, PieceSet stack, pb::Marker& marker) {
    const PieceId any = stack.first();
    const Spot at = position.spot(any);
    put(at, *marker.mutable_location());
    marker.set_army(army_id(position, position.counter(any).army));
    if (at.tactical()) marker.set_top(top_of(position, stack));
    if (!at.tactical() && !position.units(stack))
        marker.set_no_troops(is_known_to_lack_troops(position, any));

    const PieceSet known = position.marked(stack, engaged);
    put(position, position.leaders(known), *marker.mutable_leaders());
    if (!at.tactical()) {
        marker.set_strength(position.strength(known));
        return;
    }
    for (const PieceId id : position.units(known)) {
        pb::SeenUnit& unit = *marker.add_units();
        unit.set_id(position.counter(id).id);
        unit.set_combat_strength(position.combat_strength(id));
        unit.set_reduced(position.step(id) == Step::reduced);
        unit.set_column(position.piece(id).is(in_column));
        marker.set_strength(marker.strength() + unit.combat_strength());
    }
}

pb::Marker& add_memory(const Position& position, Spot at, unsigned army, int turn, pb::View& view) {
    pb::Memory& memory = *view.add_memories();
    position.rules.describe(turn, *memory.mutable_turn());
    memory.set_age(position.clock().turn - turn);
    put(at, *memory.mutable_marker()->mutable_location());
    memory.mutable_marker()->set_army(army_id(position, army));
    return *memory.mutable_marker();
}

void show_identities(const Position& position, PieceSet strangers, pb::View& view) {
    const auto& identities = position.state.identities;
    const PieceSet known =
        strangers.where([&](PieceId id) { return static_cast<bool>(identities[id].spot); });
    const auto key = [&](PieceId id) {
        return std::tuple(identities[id].spot, identities[id].turn, position.counter(id).army);
    };
    for_each_group(known, key, [&](PieceSet group) {
        const Identity& seen = identities[group.first()];
        pb::Marker& marker =
            add_memory(position, seen.spot, position.counter(group.first()).army, seen.turn, view);
        put(position, position.leaders(group), *marker.mutable_leaders());
        if (!seen.spot.tactical()) {
            marker.set_strength(seen.strength);
            return;
        }
        marker.set_top(top_of(position, group));
        for (const PieceId id : position.units(group)) {
            pb::SeenUnit& unit = *marker.add_units();
            unit.set_id(position.counter(id).id);
            unit.set_combat_strength(identities[id].strength);
            unit.set_reduced(identities[id].strength < position.counter(id).strength);
            marker.set_strength(marker.strength() + unit.combat_strength());
        }
    });
}

void show_fog(const Position& position, Side side, pb::View& view) {
    for (const Glimpse& glimpse : position.state.glimpses[side]) {
        if (position.clock().turn - glimpse.turn > dates_remembered * position.rules.turns_a_date())
            continue;
        add_memory(position, glimpse.spot, glimpse.army, glimpse.turn, view)
            .set_top(static_cast<pb::Kind>(glimpse.top));
    }
    const Sight sight = sight_of(position, side);
    pb::Sight& shown = *view.mutable_sight();
    for (const CampaignHex hex : position.rules.atlas.campaign.hexes()) {
        if (sight.campaign.has(hex)) shown.add_campaign(hex.number);
    }
    for (const TacticalHex hex : position.rules.atlas.tactical.hexes()) {
        if (sight.tactical.has(hex)) shown.add_tactical(hex.number);
    }
}

void show_army(const Position& position, int number, bool is_own, pb::ArmyStatus& shown) {
    const ArmyState& army = position.state.armies.at(number);
    shown.set_id(army_id(position, number));
    shown.set_demoralised(army.demoralised);
    if (!is_own) return;
    shown.set_own(true);
    if (army.headquarters != nobody) shown.set_headquarters(position.counter(army.headquarters).id);
    shown.set_commands_left(army.commands_left);
    shown.set_commands(commands_this_turn(position, number));
    shown.set_strength(army_strength(position, number));
    shown.set_starting_strength(position.rules.starting_strength(number));
    shown.set_breaks_at(breaking_point(position, number));
    shown.set_administrative_points(army.points);
    shown.set_cut_off(army.cut_off);
    shown.set_pontoons(army.pontoons);
}

}  // namespace

pb::Status status_of(const Position& position, pb::Seat seat) {
    const Clock& clock = position.clock();
    pb::Status status;
    position.rules.describe(clock.turn, *status.mutable_turn());
    status.set_phase(static_cast<pb::Phase>(clock.phase));
    status.set_phasing(seat_of(clock.phasing));
    status.set_to_act(seat_of(awaited(position).side));
    status.set_weather(static_cast<pb::Weather>(clock.weather));
    status.set_invaded(clock.invasion_date != not_yet);
    status.set_frozen(clock.frozen);
    if (knows_all_of(position, seat, invader)) {
        status.set_must_cross(position.must_cross());
        status.set_objective_held(clock.objective_held);
    }
    if (clock.phase == Phase::over) {
        status.set_winner(seat_of(clock.winner));
        status.set_result(describe_ending(position));
    }
    return status;
}

pb::View view_of(const Position& position, pb::Seat seat) {
    const Edition& edition = position.rules.edition;
    const Side side = side_of(seat);
    pb::View view;
    *view.mutable_status() = status_of(position, seat);
    prompt_seat(position, seat, *view.mutable_prompt());

    PieceSet own_pieces;
    for (const Side each : both_sides) {
        if (knows_all_of(position, seat, each)) own_pieces |= edition.of_side[each];
    }
    for (const PieceId id : own_pieces) {
        if (position.piece(id).where != Where::absent) show_piece(position, id, *view.add_pieces());
    }
    show_queue(position, own_pieces, view);
    for (int army = 0; army < position.rules.army_count(); ++army) {
        if (position.rules.starting_strength(army) == 0) continue;
        show_army(position, army, knows_all_of(position, seat, position.rules.side_of_army(army)),
                  *view.add_armies());
    }

    if (own_pieces != edition.everyone) {
        const PieceSet seen = side == neither ? seen_by_both(position) : seen_by(position, side);
        for_each_group(
            seen,
            [&](PieceId id) {
                return std::pair(position.spot(id),
                                 std::string_view(army_id(position, position.counter(id).army)));
            },
            [&](PieceSet stack) { show_marker(position, stack, *view.add_markers()); });
        const PieceSet named = seen.where([&](PieceId id) { return position.is_identified(id); });
        show_identities(position, edition.everyone - own_pieces - named, view);
        if (side != neither && position.rules.double_blind()) show_fog(position, side, view);
    }
    if (const Battle& battle = position.state.battle) {
        put(battle.at, *view.mutable_battle()->mutable_location());
        view.mutable_battle()->set_attacker(seat_of(battle.attacker));
        view.mutable_battle()->set_result(result_code(battle));
    }
    for (const Work& work : position.state.works) put(work, *view.add_works());
    if (side != neither) put(position.state.standing[side], *view.mutable_standing());
    return view;
}

}  // namespace sambre::rules
