#include "server/rules/pieces/succession.h"

#include "server/rules/knowledge/memory.h"
#include "server/rules/knowledge/threat.h"
#include "server/rules/pieces/organisation.h"

namespace sambre::rules {

namespace {

template <Scale S>
Spots hexes_free_of_zoc(const Position& position, PieceId heir, Spot from) {
    const Threat<S> known = known_threat<S>(position, position.owner(heir));
    const Threat<S> truth = true_threat<S>(position, position.side(heir));
    const bool bound = position.bound_to_cross({heir}) && !position.on_far_bank(from);
    return spots(nearest(position.rules.atlas.map<S>(), Hex<S>(from.hex), [&](Hex<S> hex) {
        return !known.zoc.has(hex) && !known.occupied.has(hex) && !truth.occupied.has(hex) &&
               !(bound && position.on_far_bank(hex));
    }));
}

Spots hexes_for_heir(const Position& position, PieceId heir, Spot from) {
    return from.tactical() ? hexes_free_of_zoc<Scale::tactical>(position, heir, from)
                           : hexes_free_of_zoc<Scale::campaign>(position, heir, from);
}

void place_heir(Play& play, PieceId heir, Spot at) {
    const Spots path{play.spot(heir), at};
    const PieceSet force = play.with_troops(heir);
    if (path[0] != at) {
        if (!at.tactical()) witness_move(play, force, path, Log::TOPIC_MOVE, pb::Fact::SEEN_MOVING);
        play.unmark(force, blocked);
    }
    for (const PieceId id : force) play.edit(id).hex = at.hex;
    play.edit_army(heir).vacancy = {};
    play.tell(play.side(heir), Log::TOPIC_NOTE, "3.8",
              {.kind = pb::Fact::HEADQUARTERS_PLACED, .pieces = {heir}, .at = at}, {at});
}

// 3.8: the heir takes over the fallen leader's track, and with it his force.
void take_over_track(Play& play, PieceId heir, PieceId fallen) {
    leave_force_behind(play, heir);
    const std::uint32_t known = play.piece(heir).marks & engaged;
    play.edit(heir) = play.piece(fallen);
    play.edit(heir).marks = (play.piece(fallen).marks & ~engaged) | known;
    if (!play.piece(heir).is(attached)) play.edit(heir).superior = nobody;
    for (const PieceId id : play.rules.edition.of_army[play.counter(heir).army]) {
        if (play.piece(id).superior == fallen) play.edit(id).superior = heir;
    }
    if (!play.piece(heir).on_map()) return;
    const Spots hexes = hexes_for_heir(play, heir, play.spot(heir));
    if (hexes.size() == 1) place_heir(play, heir, hexes.front());
    if (hexes.size() > 1) play.edit_army(heir).vacancy = play.spot(heir);
}

// 3.9. With no major leader left, any leader will do.
PieceSet nearest_successors(const Position& position, PieceId fallen, PieceSet leaders) {
    const PieceSet major =
        leaders.where([&](PieceId id) { return position.counter(id).rank >= pb::RANK_MAJOR; });
    const PieceSet candidates = major ? major : leaders;
    if (!candidates) return {};
    // One measure for all: the tactical map's only if every one of them is on it.
    const bool one_map = !(candidates | PieceSet{fallen}).any([&](PieceId id) {
        return !position.spot(id).tactical();
    });
    const auto away = [&](PieceId id) {
        return one_map
                   ? position.distance(position.spot(fallen), position.spot(id))
                   : position.distance(position.campaign_hex(fallen), position.campaign_hex(id));
    };
    const int least = away(candidates.least(away));
    return candidates.where([&](PieceId id) { return away(id) == least; });
}

const ArmyState* army_owing(const Position& position, Side side, bool hex_only) {
    for (int number = 0; number < position.rules.army_count(); ++number) {
        const ArmyState& army = position.state.armies.at(number);
        if (position.rules.side_of_army(number) != side) continue;
        if (army.vacancy || (army.claimants && !hex_only)) return &army;
    }
    return nullptr;
}

const ArmyState& army_to_settle(const Position& position, Side side) {
    const ArmyState* placing = army_owing(position, side, true);
    return placing != nullptr ? *placing : *army_owing(position, side, false);
}

void tell_successor(Play& play, PieceId successor, const char* rule) {
    play.tell(play.side(successor), Log::TOPIC_NOTE, rule,
              {.kind = pb::Fact::HEADQUARTERS_PASSED, .pieces = {successor}},
              {play.spot(successor)});
}

}  // namespace

void pass_on_headquarters(Play& play, PieceId fallen, PieceSet falling) {
    ArmyState& army = play.edit_army(fallen);
    const std::uint8_t number = play.counter(fallen).army;
    const PieceSet leaders =
        play.in_play(play.leaders(play.rules.edition.of_army[number])) - falling;
    const PieceId heir = play.rules.edition.find(play.rules.module.armies(number).heir());
    const bool first = !army.succeeded;
    if (first && army.commands_left > 0) --army.commands_left;
    army.succeeded = true;
    army.vacancy = {};
    army.claimants = {};

    if (first && leaders.has(heir)) {
        army.headquarters = heir;
        give_to_seat(play, {heir}, play.holder(fallen));  // 14.2
        tell_successor(play, heir, "3.8");
        take_over_track(play, heir, fallen);
        return;
    }
    PieceSet successors = nearest_successors(play, fallen, leaders);
    // 14.2: allies do not wait for a choice. The fallen leader's own command comes first.
    if (successors && play.rules.seats.is_divided(play.side(fallen))) {
        successors = {
            successors.least([&](PieceId id) { return play.holder(id) != play.holder(fallen); })};
    }
    leave_force_behind(play, fallen);
    army.headquarters = successors.first();
    if (successors.size() > 1) army.claimants = successors;
    if (successors.size() == 1) tell_successor(play, army.headquarters, "3.9");
}

Side side_placing_heir(const Position& position) {
    for (const Side side : both_sides) {
        if (army_owing(position, side, true) != nullptr) return side;
    }
    return neither;
}

bool owes_succession(const Position& position, Side side) {
    return army_owing(position, side, false) != nullptr;
}

SeatId seat_to_succeed(const Position& position, Side side) {
    return position.holder(army_to_settle(position, side).headquarters);
}

void prompt_succession(const Position& position, Side side, pb::Prompt& prompt) {
    const ArmyState& army = army_to_settle(position, side);
    Options& options = *prompt.mutable_options();
    prompt.set_decision(pb::DECISION_SUCCESSION);
    if (army.vacancy) {
        const PieceSet heir{army.headquarters};
        ask(position, prompt, "3.8", {.kind = pb::Fact::ASK_HEADQUARTERS_HEX, .pieces = heir});
        for (const Spot at : hexes_for_heir(position, army.headquarters, army.vacancy)) {
            pb::Option& option =
                offer(position, options,
                      {.kind = pb::Fact::DO_PLACE_HEADQUARTERS, .pieces = heir, .at = at});
            option.mutable_order()->mutable_succeed()->set_hex(at.hex);
            put(at, *option.mutable_forecast()->add_path());
        }
        return;
    }
    ask(position, prompt, "3.9",
        {.kind = pb::Fact::ASK_SUCCESSOR, .army = position.counter(army.headquarters).army});
    put(position, army.claimants, *prompt.mutable_pieces());
    for (const PieceId id : army.claimants) {
        pb::Option& option =
            offer(position, options, {.kind = pb::Fact::DO_SUCCEED, .pieces = {id}});
        put(position, id, 0, *option.mutable_order()->mutable_succeed());
    }
}

void succeed(Play& play, const pb::Order::At& order) {
    const ArmyState& army = army_to_settle(play, play.actor);
    play.reveal();
    if (army.vacancy) {
        const Spots hexes = hexes_for_heir(play, army.headquarters, army.vacancy);
        const Spot at(army.vacancy.scale, order.hex());
        if (std::ranges::find(hexes, at) == hexes.end()) {
            refuse("3.8", {.kind = pb::Fact::NOT_A_HEX_FOR_HEIR,
                           .pieces = {army.headquarters},
                           .places = hexes});
        }
        place_heir(play, army.headquarters, at);
        return;
    }
    const PieceId chosen = play.rules.edition.find(order.piece());
    if (!army.claimants.has(chosen)) {
        refuse("3.9", {.kind = pb::Fact::NOT_A_NEAREST_LEADER, .pieces = army.claimants});
    }
    play.edit_army(chosen).headquarters = chosen;
    play.edit_army(chosen).claimants = {};
    tell_successor(play, chosen, "3.9");
}

}  // namespace sambre::rules
