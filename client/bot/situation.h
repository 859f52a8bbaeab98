#pragma once

#include "client/bot/combat_tables.h"
#include "client/bot/intelligence.h"
#include "client/bot/theatre.h"

namespace sambre::bot {

// Some of one's own pieces that march together: a force, or a stack on the tactical map.
struct Body {
    std::string id;  // a force's head; the first piece of a stack
    int army = 0;
    Node node = 0;  // a queued force is at its edge hex
    pb::Place place = pb::PLACE_CAMPAIGN;
    pb::Piece::Activity activity = pb::Piece::ACTIVITY_IDLE;
    int strength = 0;
    int cavalry = 0;
    int units = 0;
    int bonus = 0;
    int initiative = 0;
    bool led = false;
    bool headquarters = false;

    void add(const pb::Piece& piece, const Rating& rating);
    bool mounted() const { return cavalry == strength; }
};

// One seat's view, read for planning.
class Situation {
public:
    Situation(const Theatre& theatre, const CombatTables& tables, const Intelligence& intelligence,
              const pb::View& view, pb::Seat seat);

    const Theatre& theatre;
    const CombatTables& tables;
    const Intelligence& intelligence;
    const Foes& foes;
    const pb::View& view;
    const bool invader;
    std::vector<Body> bodies;

    const pb::Piece* piece(const std::string& id) const;
    const pb::ArmyStatus& army(int number) const;
    bool can_move(const std::string& id) const;  // the prompt lists it
    int dates_left() const;                 // campaign turns, with this one if it is being played
    int dates_to_spare() const;             // on which the invader need not yet take the objective
    bool has_duty(const Body& body) const;  // it carries the headquarters that must cross (6.8)
    Route route_to(Node site, const Body& body) const;  // by way of the crossing, if that is owed
    int nights_left() const;                            // with tonight
    int nights_that_count() const;                      // 11.4: depots cost nothing on the last
    float rest_of_today() const;                        // in days, with this turn
    bool demoralised(int number) const { return army(number).demoralised(); }
    // What an SP of an enemy army is worth: little once it is broken, and more if it alone is not.
    float quarry(int army) const;
    int headroom(int army) const;  // SP that one of one's own armies can lose before it breaks
    // The SP that a defending army can still lose, as far as this seat knows, and could at first.
    std::pair<float, float> morale(int army) const;
    bool counts(Node site) const;            // it is not a depot whose loss has ceased to matter
    bool is_picket(const Body& body) const;  // 4.11, on the campaign map
    bool is_last_chance() const;  // to lose a battle for the objective now is to lose the game
    // What the objective is worth today, in SP.
    float stake() const;
};

bool is_unit(const pb::Piece& piece);
bool is_adrift(const pb::Piece& piece);  // 8.7: it takes no orders
Node node_of(const pb::Piece& piece);

}  // namespace sambre::bot
