#include "client/bot/situation.h"

#include <algorithm>

namespace sambre::bot {

bool is_unit(const pb::Piece& piece) {
    return piece.kind() == pb::KIND_INFANTRY || piece.kind() == pb::KIND_CAVALRY ||
           piece.kind() == pb::KIND_ARTILLERY;
}

bool is_adrift(const pb::Piece& piece) {
    return piece.place() == pb::PLACE_TACTICAL &&
           piece.activity() == pb::Piece::ACTIVITY_COMMAND_LOST;
}

Node node_of(const pb::Piece& piece) {
    return piece.place() == pb::PLACE_TACTICAL ? tactical_node(piece.hex())
                                               : campaign_node(piece.hex());
}

void Body::add(const pb::Piece& piece, const Rating& rating) {
    headquarters = headquarters || piece.headquarters();
    led = led || piece.kind() == pb::KIND_LEADER;
    bonus = std::max(bonus, rating.bonus);
    if (piece.id() == id) {
        activity = piece.activity();
        initiative = rating.initiative;
    }
    if (!is_unit(piece)) return;
    const int men = static_cast<int>(piece.place() == pb::PLACE_TACTICAL ? piece.combat_strength()
                                                                         : piece.strength());
    ++units;
    strength += men;
    if (piece.kind() == pb::KIND_CAVALRY) cavalry += men;
}

Situation::Situation(const Theatre& theatre, const CombatTables& tables,
                     const Intelligence& intelligence, const pb::View& view, pb::Seat seat)
    : theatre(theatre),
      tables(tables),
      intelligence(intelligence),
      foes(intelligence.foes()),
      view(view),
      invader(seat == pb::SEAT_FRENCH) {
    for (const auto& piece : view.pieces()) {
        if (piece.place() == pb::PLACE_ELIMINATED) continue;
        const bool stacked = piece.place() == pb::PLACE_TACTICAL;
        const std::string& head = stacked || piece.force().empty() ? piece.id() : piece.force();
        auto body = std::ranges::find_if(bodies, [&](const Body& other) {
            return stacked ? other.place == piece.place() && other.node == node_of(piece)
                           : other.id == head;
        });
        if (body == bodies.end()) {
            body = bodies.insert(body, {.id = head,
                                        .army = theatre.army_number(piece.army()),
                                        .node = node_of(piece),
                                        .place = piece.place()});
        }
        body->add(piece, theatre.rating(piece.id()));
    }
    for (const auto& queued : view.queue()) {
        const auto body = std::ranges::find(bodies, queued.force(), &Body::id);
        if (body != bodies.end()) body->node = tactical_node(queued.edge());
    }
}

const pb::Piece* Situation::piece(const std::string& id) const {
    const auto found = std::ranges::find(view.pieces(), id, &pb::Piece::id);
    return found == view.pieces().end() ? nullptr : &*found;
}

const pb::ArmyStatus& Situation::army(int number) const {
    const auto found =
        std::ranges::find(view.armies(), theatre.armies[number].id(), &pb::ArmyStatus::id);
    return found == view.armies().end() ? pb::ArmyStatus::default_instance() : *found;
}

bool Situation::can_move(const std::string& id) const {
    const auto& pieces = view.prompt().pieces();
    return std::ranges::find(pieces, id) != pieces.end();
}

int Situation::dates_left() const {
    const int turn = static_cast<int>(view.status().turn().index());
    const int begun = (turn + theatre.turns_a_date() - 1) / theatre.turns_a_date();
    return static_cast<int>(theatre.scenario.dates()) - begun;
}

int Situation::dates_to_spare() const {
    return dates_left() - static_cast<int>(theatre.scenario.objective_turns());
}

int Situation::nights_left() const {
    const int date = static_cast<int>(view.status().turn().index()) / theatre.turns_a_date();
    return static_cast<int>(theatre.scenario.dates()) - date;
}

float Situation::rest_of_today() const {
    const int turns = theatre.turns_a_date();
    const int now = std::max(1, static_cast<int>(view.status().turn().index()) % turns);
    return static_cast<float>(turns - now) / static_cast<float>(turns - 1);
}

Route Situation::route_to(Node site, const Body& body) const {
    const bool bound = has_duty(body) || (view.status().must_cross() && is_tactical(body.node));
    return {site, bound && !theatre.far_bank(body.node), true};
}

float Situation::quarry(int number) const {
    if (demoralised(number)) return 0.5F;
    const bool last = std::ranges::any_of(view.armies(), [](const pb::ArmyStatus& each) {
        return !each.own() && each.demoralised();
    });
    return last ? 1.7F : 1;
}

int Situation::headroom(int number) const {
    return static_cast<int>(army(number).strength()) - static_cast<int>(army(number).breaks_at());
}

std::pair<float, float> Situation::morale(int number) const {
    const pb::ArmyStatus& status = army(number);
    const pb::Odds& share = theatre.rules.demoralisation();
    const float starting = status.own() ? static_cast<float>(status.starting_strength())
                                        : intelligence.starting_strength(number);
    const float left =
        status.own() ? static_cast<float>(status.strength()) : intelligence.strength(number);
    const float full =
        starting * static_cast<float>(share.attack()) / static_cast<float>(share.defence());
    const float spent = starting - left + static_cast<float>(status.privation());
    return {status.demoralised() ? 0 : std::max(1.F, full - spent), full};
}

int Situation::nights_that_count() const {
    return nights_left() - (theatre.scenario.depots().empty() ? 0 : 1);
}

bool Situation::counts(Node site) const {
    const int supplied = theatre.supplied_by(site);
    return supplied < 0 || (!demoralised(supplied) && nights_that_count() > 0);
}

bool Situation::is_picket(const Body& body) const {
    return body.place == pb::PLACE_CAMPAIGN && body.units == 1 && !body.led && body.mounted() &&
           theatre.rating(body.id).strength <=
               static_cast<int>(theatre.rules.campaign().picket_strength());
}

bool Situation::is_last_chance() const {
    if (invader) return dates_to_spare() <= 0;
    return view.status().objective_held() + 1 >= theatre.scenario.objective_turns() &&
           !view.status().must_cross();
}

bool Situation::has_duty(const Body& body) const {
    return view.status().must_cross() && body.headquarters && theatre.must_cross(body.army);
}

float Situation::stake() const {
    const int spare = dates_to_spare();
    const float unit = intelligence.usual_unit();
    return unit * (spare <= 0 ? 60.F : spare == 1 ? 20.F : 10.F);
}

}  // namespace sambre::bot
