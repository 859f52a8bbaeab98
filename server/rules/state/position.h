#pragma once

#include <string>
#include <string_view>

#include "server/rules/state/ruleset.h"
#include "server/rules/state/state.h"

namespace sambre::rules {

enum class Step : std::uint8_t { full, reduced, eliminated };

// 6.6: the thresholds are strict, so exactly a third lost is still full strength.
constexpr Step step_on_entry(int starting, int current) {
    const int lost = starting - current;
    if (3 * lost > 2 * starting) return Step::eliminated;
    return 3 * lost > starting ? Step::reduced : Step::full;
}

// A state read with its rules: the questions that every rule asks.
class Position {
public:
    Position(const Ruleset& ruleset, const State& now) : rules(ruleset), state(now) {}

    const Ruleset& rules;
    const State& state;
    // 14: where a side is divided, the seat for which a rule is being asked, if it is any one's,
    // and the pieces of its side that it does not order.
    SeatId acting = pb::SEAT_UNSPECIFIED;
    PieceSet allied;
    void act_as(SeatId seat);
    Position as(SeatId seat) const;
    PieceSet ours(PieceSet of) const { return of - allied; }
    PieceSet known(PieceSet of) const { return rules.courier ? of - allied : of; }  // 14.5

    const Progress& progress() const { return state.progress; }
    Scale scale() const { return rules.scale_of(progress().turn); }
    int date() const { return rules.date_of(progress().turn); }
    bool night() const { return rules.is_night(progress().turn); }

    // Checked, so that a forged position which leads a rule to `nobody` fails only its request.
    const Piece& piece(PieceId id) const { return state.pieces.at(id); }
    const Counter& counter(PieceId id) const { return rules.edition.counters.at(id); }

    Side side(PieceId id) const { return counter(id).side; }
    const ArmyState& army(PieceId id) const { return state.armies[counter(id).army]; }
    // The seat that gives a piece its orders, and the one that is deciding for a side.
    SeatId owner(PieceId id) const { return rules.divided ? owner_among_allies(id) : holder(id); }
    SeatId commander(Side of) const {
        return acting != pb::SEAT_UNSPECIFIED && rules.seats.side_of(acting) == of
                   ? acting
                   : rules.seats.commander_of(of);
    }
    // 14.1: the seat to whose command a piece belongs, though an ally may lead it in a battle.
    SeatId holder(PieceId id) const;
    PieceSet command_of(SeatId seat) const;
    PieceSet ordered_by(SeatId seat) const;  // 14.4: in a mixed battle, the senior orders all
    PieceSet known_to(SeatId seat) const;    // those of which a player knows everything
    PieceId chief_of(SeatId seat) const;     // the player himself; nobody if none is left in play
    SeatId leader_in_battle(Side of) const;
    bool holds_headquarters(PieceId of) const;  // of that piece's army: true of the acting seat
    bool is_in_earshot(SeatId seat, Spot at) const;           // 14.5
    const Identity& identity(SeatId seat, PieceId id) const;  // as that seat knows it
    const PlayerState& player(SeatId seat) const {
        return state.players.at(rules.player_index(seat));
    }
    const Standing& standing(Side of) const { return player(commander(of)).standing; }

    bool is_leader(PieceId id) const { return rules.edition.leaders.has(id); }
    bool is_unit(PieceId id) const { return rules.edition.units.has(id); }
    bool is_dummy(PieceId id) const { return rules.edition.dummies.has(id); }
    bool is_headquarters(PieceId id) const { return army(id).headquarters == id; }
    // 4.11.
    bool is_picket(PieceId id) const {
        return rules.edition.cavalry.has(id) && !piece(id).is(attached) &&
               counter(id).strength <= static_cast<int>(rules.campaign.picket_strength());
    }
    // 7.4 and 7.5: it has come on to the tactical map in a retreat or a pursuit, and cannot move.
    bool is_resting(PieceId id) const {
        return piece(id).where == Where::tactical && piece(id).due >= progress().turn;
    }
    // 7.5: nor can it attack, before the last turn of its rest.
    bool is_early(PieceId id) const { return is_resting(id) && piece(id).due > progress().turn; }
    // 8.7.
    bool is_adrift(PieceId id) const {
        return piece(id).where == Where::tactical && piece(id).is(adrift);
    }

    // 10.2: a battle names leaders, and units only on the tactical map.
    bool is_identified(PieceId id) const {
        return piece(id).is(engaged) && (is_leader(id) || piece(id).where == Where::tactical);
    }

    Spot spot(PieceId id) const {
        const bool tactical = piece(id).where == Where::tactical;
        return {tactical ? Scale::tactical : Scale::campaign, piece(id).hex};
    }
    TacticalHex tactical_hex(PieceId id) const { return TacticalHex(piece(id).hex); }
    // 3.10: the hex that covers it, or its entry hex, if it is not on the campaign map.
    CampaignHex campaign_hex(PieceId id) const { return cover(spot(id)); }
    CampaignHex cover(Spot at) const {
        return at.tactical() ? rules.atlas.cover(TacticalHex(at.hex)) : CampaignHex(at.hex);
    }
    // On the campaign map, unless both are tactical.
    int distance(Spot a, Spot b) const {
        if (a.tactical() && b.tactical()) return rules.atlas.tactical.grid().distance(a.hex, b.hex);
        return rules.atlas.campaign.distance(cover(a), cover(b));
    }
    // Within one hex. Most pairs are told apart by their numbers alone, which differ by 100 a line.
    bool touch(Spot a, Spot b) const {
        const int apart =
            a.tactical() && b.tactical() ? a.hex - b.hex : cover(a).number - cover(b).number;
        return std::abs(apart) <= 101 && distance(a, b) <= 1;
    }
    Point centre(Spot at) const;
    bool on_far_bank(Spot at) const;

    PieceSet pieces(Side side, Where where) const {
        return state.pieces.among(rules.edition.of_side[side], where);
    }
    PieceSet on_maps(Side side) const {
        return pieces(side, Where::campaign) | pieces(side, Where::tactical);
    }
    PieceSet stack(Side side, Spot at) const {
        return state.pieces.among(rules.edition.of_side[side], at);
    }
    // Those in a hex, and those on the other map that cover it or lie under it.
    PieceSet occupants(Side side, Spot at) const;
    PieceSet units(PieceSet of) const { return of & rules.edition.units; }
    PieceSet leaders(PieceSet of) const { return of & rules.edition.leaders; }
    PieceSet marked(PieceSet of, std::uint32_t any_mark) const {
        return of.where([&](PieceId id) { return piece(id).is(any_mark); });
    }
    PieceSet in_play(PieceSet of) const {
        return of - state.pieces.among(of, Where::absent) -
               state.pieces.among(of, Where::eliminated);
    }
    // Those of a side in the present battle that are still in play.
    PieceSet survivors(Side side) const { return in_play(state.battle.parties[side].pieces); }

    // Off the tactical map, pieces travel in forces.
    PieceId head(PieceId id) const;
    PieceSet heads(PieceSet of) const { return of - marked(of, attached); }
    PieceSet with_troops(PieceId id) const;       // it, and all who travel under it
    PieceSet subordinates(PieceId leader) const;  // those directly under him in his force
    PieceSet chain_of_command(PieceId id) const;  // it, and all in play under it, wherever they are
    PieceId senior(PieceSet of) const;  // the leader of highest rank, or else the strongest unit

    int strength(PieceSet of) const;
    Step step(PieceId unit) const {
        return step_on_entry(counter(unit).strength, piece(unit).strength);
    }
    int combat_strength(PieceId unit) const;  // 9.1

    // 6.8: does this force hold a headquarters that has yet to cross the river?
    bool must_cross() const { return !progress().leader_crossed || !progress().unit_crossed; }
    bool bound_to_cross(PieceSet force) const;
    bool is_frozen(Side side) const { return side == defender && progress().frozen; }
    bool is_within_perimeter(CampaignHex hex) const {
        return rules.atlas.in_area(hex) && rules.atlas.edges(hex).empty();
    }

    // Whether a hexside can be crossed, and whether a zone of control reaches over it.
    bool is_open(CampaignHex from, const Hexside<Scale::campaign>& side) const {
        return side.to && (!side.needs_bridge || is_bridged(from, side));
    }
    bool is_open(TacticalHex /*from*/, const Hexside<Scale::tactical>& side) const {
        return side.open();
    }
    template <Scale S>
    bool zoc_crosses(Hex<S> from, const Hexside<S>& side) const {
        return side.to && (side.water != pb::WATER_KIND_PRIMARY_RIVER || is_open(from, side));
    }
    const Work* work_between(CampaignHex a, CampaignHex b) const;

private:
    SeatId owner_among_allies(PieceId id) const;
    bool is_bridged(CampaignHex from, const Hexside<Scale::campaign>& side) const;
};

}  // namespace sambre::rules
