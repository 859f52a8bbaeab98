#include "server/rules/journal/events.h"

#include "server/rules/journal/posts.h"
#include "server/rules/play/fact.h"

namespace sambre::rules {

namespace {

using Events = pb::Events;
using Numbers = google::protobuf::RepeatedField<std::uint32_t>;

template <class To, class From>
void assign(To& field, From value) {
    field = static_cast<To>(value);
}

void store(PieceSet pieces, Numbers& into) {
    for (const PieceId id : pieces) into.Add(id);
}

PieceSet restored(const Numbers& numbers) {
    PieceSet pieces;
    for (const unsigned id : numbers) pieces.add(static_cast<PieceId>(id % most_pieces));
    return pieces;
}

Spot restored(const pb::Location& location) {
    return {location.map() == pb::MAP_TACTICAL ? Scale::tactical : Scale::campaign, location.hex()};
}

void store(const Piece& piece, Events::Piece& into) {
    into.set_where(static_cast<unsigned>(piece.where));
    into.set_hex(piece.hex);
    into.set_strength(piece.strength);
    into.set_superior(piece.superior);
    into.set_marks(piece.marks);
    into.set_spent(piece.spent);
    into.set_edge(piece.edge.number);
    into.set_due(piece.due);
    into.set_goal(piece.goal.number);
}

void restore(Piece& piece, const Events::Piece& from) {
    assign(piece.where, from.where());
    assign(piece.hex, from.hex());
    assign(piece.strength, from.strength());
    assign(piece.superior, from.superior());
    assign(piece.marks, from.marks());
    assign(piece.spent, from.spent());
    assign(piece.edge, from.edge());
    assign(piece.due, from.due());
    assign(piece.goal, from.goal());
}

void store(const Identity& identity, Events::Identity& into) {
    put(identity.spot, *into.mutable_location());
    into.set_turn(identity.turn);
    into.set_strength(identity.strength);
}

void restore(Identity& identity, const Events::Identity& from) {
    identity.spot = restored(from.location());
    assign(identity.turn, from.turn());
    assign(identity.strength, from.strength());
}

void store(const Progress& progress, Events::Progress& into) {
    into.set_turn(progress.turn);
    into.set_phase(static_cast<pb::Phase>(progress.phase));
    into.set_phasing(progress.phasing);
    into.set_weather(static_cast<pb::Weather>(progress.weather));
    into.set_invasion_date(progress.invasion_date);
    into.set_frozen(progress.frozen);
    into.set_leader_crossed(progress.leader_crossed);
    into.set_unit_crossed(progress.unit_crossed);
    into.set_objective_held(progress.objective_held);
    into.set_town_points(progress.town_points);
    into.set_winner(progress.winner);
    into.set_ending(static_cast<unsigned>(progress.ending));
    for (const Side side : both_sides) {
        into.add_last_transfer(progress.last_transfer[side]);
        into.add_in_the_field(progress.in_the_field[side]);
    }
}

void restore(Progress& progress, const Events::Progress& from) {
    assign(progress.turn, from.turn());
    assign(progress.phase, from.phase());
    assign(progress.phasing, from.phasing());
    assign(progress.weather, from.weather());
    assign(progress.invasion_date, from.invasion_date());
    progress.frozen = from.frozen();
    progress.leader_crossed = from.leader_crossed();
    progress.unit_crossed = from.unit_crossed();
    assign(progress.objective_held, from.objective_held());
    assign(progress.town_points, from.town_points());
    assign(progress.winner, from.winner());
    assign(progress.ending, from.ending());
    for (const Side side : both_sides) {
        assign(progress.last_transfer[side], from.last_transfer().at(side));
        progress.in_the_field[side] = from.in_the_field().at(side);
    }
}

void store(const ArmyState& army, Events::Army& into) {
    into.set_headquarters(army.headquarters);
    into.set_commands_left(army.commands_left);
    into.set_succeeded(army.succeeded);
    into.set_demoralised(army.demoralised);
    into.set_points(army.points);
    into.set_cut_off(army.cut_off);
    into.set_pontoons(army.pontoons);
    into.set_privation(army.privation);
    into.set_retired(army.retired);
    if (army.vacancy) put(army.vacancy, *into.mutable_vacancy());
    store(army.claimants, *into.mutable_claimants());
}

void restore(ArmyState& army, const Events::Army& from) {
    assign(army.headquarters, from.headquarters());
    assign(army.commands_left, from.commands_left());
    army.succeeded = from.succeeded();
    army.demoralised = from.demoralised();
    assign(army.points, from.points());
    army.cut_off = from.cut_off();
    assign(army.pontoons, from.pontoons());
    assign(army.privation, from.privation());
    assign(army.retired, from.retired());
    army.vacancy = restored(from.vacancy());
    army.claimants = restored(from.claimants());
}

void store(const Battle& battle, Events::Battle& into) {
    if (!battle) return;
    into.set_kind(static_cast<unsigned>(battle.kind));
    into.set_stage(static_cast<unsigned>(battle.stage));
    put(battle.at, *into.mutable_location());
    into.set_attacker(battle.attacker);
    into.set_striker(battle.striker);
    into.set_loser(battle.loser);
    into.set_result(static_cast<unsigned>(battle.result));
    into.set_distance(battle.distance);
    into.set_pursuit(battle.pursuit);
    for (const Party& party : battle.parties) {
        Events::Party& stored = *into.add_parties();
        store(party.pieces, *stored.mutable_pieces());
        stored.set_pitched(party.pitched);
        stored.set_owed(party.owed);
        stored.set_bled(party.bled);
        store(party.paid, *stored.mutable_paid());
    }
    store(battle.retreating, *into.mutable_retreating());
    for (const Spot at : battle.trail) put(at, *into.add_trail());
}

void restore(Battle& battle, const Events::Battle& from) {
    battle = {};
    if (from.kind() == 0) return;
    assign(battle.kind, from.kind());
    assign(battle.stage, from.stage());
    battle.at = restored(from.location());
    assign(battle.attacker, from.attacker());
    assign(battle.striker, from.striker());
    assign(battle.loser, from.loser());
    assign(battle.result, from.result());
    assign(battle.distance, from.distance());
    assign(battle.pursuit, from.pursuit());
    for (const Side side : both_sides) {
        const Events::Party& stored = from.parties().at(side);
        battle.parties[side] = {restored(stored.pieces()), stored.pitched(),
                                static_cast<std::uint8_t>(stored.owed()), stored.bled(),
                                restored(stored.paid())};
    }
    battle.retreating = restored(from.retreating());
    for (const pb::Location& at : from.trail()) battle.trail.push_back(restored(at));
}

void store(const PlayerState& player, Events::Glimpses& stored) {
    for (const Glimpse& glimpse : player.glimpses) {
        Events::Glimpse& into = *stored.add_glimpses();
        put(glimpse.spot, *into.mutable_location());
        into.set_army(glimpse.army);
        into.set_top(static_cast<pb::Kind>(glimpse.top));
        into.set_turn(glimpse.turn);
    }
}

void restore_memory(State& state, const Events::Glimpses& from) {
    auto& glimpses = state.players.at(from.player()).glimpses;
    glimpses.clear();
    for (const Events::Glimpse& stored : from.glimpses()) {
        Glimpse& glimpse = glimpses.emplace_back();
        glimpse.spot = restored(stored.location());
        assign(glimpse.army, stored.army());
        assign(glimpse.top, stored.top());
        assign(glimpse.turn, stored.turn());
    }
}

void restore(Standing& standing, const pb::StandingOrders& from) {
    assign(standing.losses, from.losses());
    assign(standing.retreat, from.retreat());
    assign(standing.withdraw, from.withdraw());
    assign(standing.battle, from.battle());
    assign(standing.follow, from.follow());
    assign(standing.react, from.react());
}

using StoredTargets = google::protobuf::RepeatedPtrField<Events::Target>;

void store(const std::vector<Target>& targets, StoredTargets& into) {
    for (const Target& target : targets) {
        Events::Target& stored = *into.Add();
        stored.set_piece(target.piece);
        stored.set_hex(target.hex);
    }
}

std::vector<Target> restored(const StoredTargets& from) {
    std::vector<Target> targets(from.size());
    for (int i = 0; i < from.size(); ++i) {
        assign(targets[i].piece, from[i].piece());
        assign(targets[i].hex, from[i].hex());
    }
    return targets;
}

void store(const Plans& plans, Events::Plans& into) {
    for (const Formation& formation : plans.formations) {
        Events::Formation& stored = *into.add_formations();
        stored.set_leader(formation.leader);
        store(formation.pieces, *stored.mutable_pieces());
        put(formation.place, *stored.mutable_place());
        stored.set_line_to(formation.line_to.hex);
        stored.set_stance(formation.stance);
        stored.set_delegated(formation.delegated);
        store(formation.adjusted, *stored.mutable_adjusted());
    }
    into.set_fighting(plans.combat.confirmed);
    into.set_follow(plans.combat.follow);
    store(plans.combat.targets, *into.mutable_targets());
    into.set_pass_until(plans.pass.until);
    into.set_pass_frozen(plans.pass.frozen);
    for (const unsigned hex : plans.pass.near) into.add_pass_near(hex);
}

void restore(Plans& plans, const Events::Plans& from) {
    plans.formations.clear();
    for (const Events::Formation& stored : from.formations()) {
        Formation& formation = plans.formations.emplace_back();
        assign(formation.leader, stored.leader());
        formation.pieces = restored(stored.pieces());
        formation.place = restored(stored.place());
        if (stored.line_to() != 0) formation.line_to = {formation.place.scale, stored.line_to()};
        assign(formation.stance, stored.stance());
        formation.delegated = stored.delegated();
        formation.adjusted = restored(stored.adjusted());
    }
    plans.combat.confirmed = from.fighting();
    assign(plans.combat.follow, from.follow());
    plans.combat.targets = restored(from.targets());
    assign(plans.pass.until, from.pass_until());
    plans.pass.frozen = from.pass_frozen();
    plans.pass.near.assign(from.pass_near().begin(), from.pass_near().end());
}

template <class Records, class Stored>
void store_changed(const Records& before, const Records& after, Stored& into) {
    for (unsigned number = 0; number < after.size(); ++number) {
        if (before[number] == after[number]) continue;
        auto& record = *into.Add();
        record.set_number(number);
        store(after[number], record);
    }
}

template <class Records, class Stored>
void restore_each(Records& records, const Stored& from) {
    for (const auto& record : from) restore(records.at(record.number()), record);
}

}  // namespace

void put(const Standing& standing, pb::StandingOrders& into) {
    using Orders = pb::StandingOrders;
    into.set_losses(static_cast<Orders::Losses>(standing.losses));
    into.set_retreat(static_cast<Orders::Retreat>(standing.retreat));
    into.set_withdraw(static_cast<Orders::Withdraw>(standing.withdraw));
    into.set_battle(static_cast<Orders::Battle>(standing.battle));
    into.set_follow(static_cast<Orders::Follow>(standing.follow));
    into.set_react(static_cast<Orders::React>(standing.react));
}

void put(const Work& work, pb::Work& into) {
    into.set_hex(work.hex.number);
    into.set_other(work.other.number);
    into.set_pontoon(work.pontoon);
}

PieceSet changed_pieces(const State& before, const State& after) {
    PieceSet changed;
    for (PieceId id = 0; id < most_pieces; ++id) {
        if (before.pieces.at(id) != after.pieces.at(id)) changed.add(id);
    }
    return changed;
}

pb::Events events_between(const State& before, const State& after) {
    Events events;
    for (const PieceId id : changed_pieces(before, after)) {
        Events::Piece& piece = *events.add_pieces();
        piece.set_number(id);
        store(after.pieces.at(id), piece);
    }
    if (before.identities != after.identities) {
        store_changed(before.identities, after.identities, *events.mutable_identities());
    }
    store_changed(before.armies, after.armies, *events.mutable_armies());
    if (before.progress != after.progress) store(after.progress, *events.mutable_progress());
    if (before.battle != after.battle) store(after.battle, *events.mutable_battle());
    if (before.dice != after.dice) {
        Events::Dice& dice = *events.mutable_dice();
        dice.mutable_drawn()->Add(after.dice.drawn.begin(), after.dice.drawn.end());
        for (const unsigned die : after.dice.fixed) dice.add_fixed(die);
        dice.mutable_blocks()->Add(after.dice.blocks.begin(), after.dice.blocks.end());
    }
    if (before.works != after.works) {
        Events::Works& works = *events.mutable_works();
        for (const Work& work : after.works) put(work, *works.add_works());
    }
    for (unsigned number = 0; number < after.players.size(); ++number) {
        const PlayerState& was = before.players.at(number);
        const PlayerState& is = after.players.at(number);
        if (was.glimpses != is.glimpses) {
            Events::Glimpses& glimpses = *events.add_glimpses();
            glimpses.set_player(number);
            store(is, glimpses);
        }
        if (was.plans != is.plans) {
            Events::Plans& plans = *events.add_plans();
            plans.set_player(number);
            store(is.plans, plans);
        }
        if (was.standing == is.standing) continue;
        Events::Standing& standing = *events.add_standing();
        standing.set_player(number);
        put(is.standing, *standing.mutable_orders());
    }
    store_posts_and_letters(before, after, events);
    return events;
}

void apply_events(State& state, const pb::Events& events) {
    restore_each(state.pieces, events.pieces());
    state.pieces.reindex();
    restore_each(state.identities, events.identities());
    restore_each(state.armies, events.armies());
    if (events.has_progress()) restore(state.progress, events.progress());
    if (events.has_battle()) restore(state.battle, events.battle());
    if (events.has_dice()) {
        const Events::Dice& dice = events.dice();
        for (int i = 0; i < dice.drawn_size(); ++i) state.dice.drawn.at(i) = dice.drawn(i);
        state.dice.fixed.assign(dice.fixed().begin(), dice.fixed().end());
        state.dice.blocks.assign(dice.blocks().begin(), dice.blocks().end());
    }
    if (events.has_works()) {
        state.works.clear();
        for (const pb::Work& work : events.works().works()) {
            state.works.push_back(
                {CampaignHex(work.hex()), CampaignHex(work.other()), work.pontoon()});
        }
    }
    for (const Events::Glimpses& glimpses : events.glimpses()) restore_memory(state, glimpses);
    for (const Events::Plans& plans : events.plans())
        restore(state.players.at(plans.player()).plans, plans);
    for (const Events::Standing& standing : events.standing()) {
        restore(state.players.at(standing.player()).standing, standing.orders());
    }
    restore_posts_and_letters(state, events);
}

}  // namespace sambre::rules
