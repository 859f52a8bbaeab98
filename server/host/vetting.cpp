#include "server/host/vetting.h"

#include <algorithm>

#include "server/rules/ruleset.h"

namespace sambre::host {
namespace {

template <class Value>
bool between(Value value, Value least, Value most) {
    return least <= value && value <= most;
}

class Bounds {
public:
    explicit Bounds(const rules::Game& game) : rules_(game.ruleset()), state_(game.state()) {}

    bool hold() const {
        const auto all = [this](const auto& records) {
            return std::ranges::all_of(records, [this](const auto& one) { return fits(one); });
        };
        for (unsigned id = 0; id < state_.pieces.size(); ++id) {
            const bool unknown = state_.pieces.at(id) == rules::Piece{} &&
                                 state_.identities.at(id) == rules::Identity{};
            if (!is_piece(id) && !unknown) return false;
        }
        return all(state_.pieces) && all(state_.identities) && all(state_.armies) &&
               all(state_.works) && all(state_.glimpses[0]) && all(state_.glimpses[1]) &&
               fits(state_.clock) && fits(state_.battle) &&
               std::ranges::all_of(state_.dice.fixed, [](int die) { return between(die, 1, 6); });
    }

private:
    bool is_piece(unsigned id) const { return id < rules_.edition.counters.size(); }
    bool is_turn(int turn) const { return turn < rules_.turn_count(); }
    bool on_map(rules::Spot spot) const {
        return spot.tactical() ? rules_.atlas.tactical.contains(spot.hex)
                               : rules_.atlas.campaign.contains(spot.hex);
    }

    bool fits(rules::Spot spot) const { return !spot || on_map(spot); }
    bool fits(rules::PieceSet pieces) const { return (pieces & rules_.edition.everyone) == pieces; }
    bool fits(const rules::Identity& seen) const { return fits(seen.spot) && is_turn(seen.turn); }
    bool fits(const rules::Work& work) const { return on_map(work.hex) && on_map(work.other); }

    bool fits(const rules::Glimpse& glimpse) const {
        return on_map(glimpse.spot) && glimpse.army < rules_.army_count() && is_turn(glimpse.turn);
    }

    bool fits(const rules::Piece& piece) const {
        using rules::Where;
        const Scale scale = piece.where == Where::tactical ? Scale::tactical : Scale::campaign;
        return piece.where <= Where::eliminated && piece.hex < hex_limit &&
               (!piece.in_play() || on_map({scale, piece.hex})) &&
               (piece.where != Where::queued || piece.is(rules::attached) || piece.edge) &&
               fits(piece.edge) && fits(piece.goal) &&
               (piece.superior == rules::nobody || is_piece(piece.superior)) && has_a_head(piece);
    }

    bool has_a_head(const rules::Piece& piece) const {
        const rules::Piece* member = &piece;
        for (unsigned steps = 0; member->is(rules::attached); ++steps) {
            if (!is_piece(member->superior) || steps > rules::most_pieces) return false;
            member = &state_.pieces.at(member->superior);
        }
        return true;
    }

    bool fits(const rules::ArmyState& army) const {
        return (army.headquarters == rules::nobody || is_piece(army.headquarters)) &&
               fits(army.vacancy) && fits(army.claimants);
    }

    bool fits(const rules::Clock& clock) const {
        return is_turn(clock.turn) &&
               between(clock.phase, rules::Phase::deployment, rules::Phase::over) &&
               between(clock.weather, rules::Weather::fair, rules::Weather::mud) &&
               clock.phasing < rules::neither && clock.winner <= rules::neither &&
               clock.ending <= rules::Ending::adjudicated;
    }

    bool fits(const rules::Battle& battle) const {
        if (!battle) return true;
        return battle.kind <= rules::Fight::bombardment &&
               battle.stage <= rules::Stage::aftermath && battle.result <= rules::Result::db &&
               on_map(battle.at) &&
               std::max({battle.attacker, battle.striker, battle.loser}) < rules::neither &&
               fits(battle.parties[0].pieces) && fits(battle.parties[1].pieces) &&
               fits(battle.retreating) &&
               std::ranges::all_of(battle.trail, [this](rules::Spot at) { return fits(at); });
    }

    const rules::Ruleset& rules_;
    const rules::State& state_;
};

}  // namespace

bool is_within_bounds(const rules::Game& game) { return Bounds(game).hold(); }

}  // namespace sambre::host
