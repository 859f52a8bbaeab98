#pragma once

#include <optional>

#include "server/rules/battle/battle.h"

// The fast step. It runs the same rules as `Game::decide`, but in place and without a log.
namespace sambre::rules {

// An order of a tactical turn, with no names to look up.
struct Move {
    enum class Kind : std::uint8_t { end, command, initiative, move, attack, bombard, advance };

    Kind kind = Kind::end;
    bool column = false;
    PieceSet pieces{};
    Few<TacticalHex, 6> hexes{};  // none for an advance that holds its ground

    bool operator==(const Move&) const = default;
};

// None for an order of another kind, or one that leaves a choice to the rules.
std::optional<Move> compact(const Position& position, const pb::Order& order);
pb::Order order_for(const Position& position, const Move& move);

// A position of one's own, to be played on. Each move is made for the side that is to act.
class Simulation {
public:
    Simulation(const Ruleset& rules, State start, ImaginedDice& dice)
        : state_(std::move(start)), position_(rules, state_), dice_(dice) {
        state_.pieces.reindex();
    }
    Simulation(const Simulation&) = delete;
    Simulation& operator=(const Simulation&) = delete;

    const Position& position() const { return position_; }
    Awaited awaited() const;

    Objection step(const Move& move);  // nothing has changed if there is an objection
    // For the rarer orders. One that is refused may have been partly carried out.
    bool give(const pb::Order& order);

private:
    State state_;
    const Position position_;
    ImaginedDice& dice_;
};

}  // namespace sambre::rules
