#include "client/bot/reasons.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "client/bot/attacks.h"
#include "client/bot/manoeuvre.h"

namespace sambre::bot {
namespace {

class Reasoner {
public:
    Reasoner(const Situation& situation, const Plan& plan)
        : situation_(situation), theatre_(situation.theatre), plan_(plan) {}

    std::string name_of(Node node) const {
        if (is_tactical(node)) return theatre_.atlas.tactical.name(TacticalHex(hex_of(node)));
        const std::string& name = theatre_.atlas.campaign.name(CampaignHex(node));
        if (situation_.view.status().turn().map() == pb::MAP_CAMPAIGN) return name;
        const std::size_t label = name.ends_with(')') ? name.rfind('(') + 1 : 0;
        return name.substr(0, label) + "campaign " + name.substr(label);
    }

    Route route_of(const std::string& id) const {
        const auto force = std::ranges::find(situation_.bodies, id, &Body::id);
        const pb::Piece* piece = situation_.piece(id);
        if (force != situation_.bodies.end() && force->place != pb::PLACE_TACTICAL)
            return plan_.route_for(*force);
        return piece == nullptr ? Route{theatre_.objective()}
                                : plan_.route_for(group_of(*piece, theatre_).body);
    }
    std::string goal_of(const std::string& id) const { return name_of(route_of(id).goal); }

    // The weakest, since that is the one to be attacked.
    const Foe* foe_beside(Node node) const {
        const Foe* weakest = nullptr;
        for (const Foe& foe : situation_.foes) {
            if (!foe.seen || foe.strength <= 0 || theatre_.way(node, foe.node) == nullptr) continue;
            if (weakest == nullptr || foe.strength < weakest->strength) weakest = &foe;
        }
        return weakest;
    }

    // Of those who move, are beside him already, or may yet get there.
    float strength_against(const Foe& foe, const pb::Order::Move& move) const {
        unsigned strength = 0;
        for (const pb::Piece& piece : situation_.view.pieces()) {
            const bool moves = piece.id() == move.piece() || piece.force() == move.piece() ||
                               std::ranges::count(move.with(), piece.id()) != 0;
            const bool on_map =
                piece.place() == pb::PLACE_TACTICAL || piece.place() == pb::PLACE_CAMPAIGN;
            if (!is_unit(piece) || !(moves || on_map)) continue;
            const Node node = node_of(piece);
            const float march = is_tactical(node) ? theatre_.turn_miles() : theatre_.day_miles();
            const bool may_come =
                situation_.can_move(piece.force().empty() ? piece.id() : piece.force()) &&
                theatre_.miles(node, foe.node) <= march;
            if (moves || may_come || theatre_.way(node, foe.node) != nullptr)
                strength += piece.strength();
        }
        return static_cast<float>(strength);
    }

    std::string describe(const Foe& foe) const {
        return fmt::format("the enemy at {}, who {} {} SP", name_of(foe.node),
                           foe.known ? "has" : "probably has about", std::lround(foe.strength));
    }

    std::string for_move(const pb::Order::Move& move, const pb::Forecast& forecast) const {
        const pb::Piece* piece = situation_.piece(move.piece());
        const std::string goal = goal_of(move.piece());
        if (move.enter())
            return fmt::format("This entry is its best way to {}, and it arrives on {}.", goal,
                               forecast.arrival().label());
        if (piece == nullptr || forecast.path().empty())
            return fmt::format("It is bound for {}.", goal);
        const Node from = node_at(forecast.path(0));
        const Node end = node_at(*forecast.path().rbegin());
        if (piece->kind() == pb::KIND_DECOY)
            return "The decoy gives the enemy one more marker to reckon with.";
        if (piece->kind() == pb::KIND_LEADER && is_tactical(end) && move.with().empty())
            return "From there he is better placed to command his troops.";
        if (const Foe* foe = foe_beside(end)) {
            return fmt::format(
                3 * strength_against(*foe, move) >= 2 * foe->strength
                    ? fmt::runtime("It closes in for an attack on {}.")
                    : fmt::runtime("It ties down {}, though it must then attack him at poor odds."),
                describe(*foe));
        }
        if (std::ranges::count(theatre_.towns(), end) != 0)
            return fmt::format("It {} {}, which counts for victory.",
                               situation_.invader ? "takes" : "guards", name_of(end));
        if (const Foe* foe = foe_beside(from))
            return fmt::format("It breaks off from {}, since staying would mean attacking him.",
                               describe(*foe));
        if (move.column())
            return fmt::format("No enemy is near, so road column is the quickest way to {}.", goal);
        const Days& days = theatre_.days_to(route_of(move.piece()));
        if (days[end] < days[from])
            return fmt::format("It makes for {}, where it is most needed.", goal);
        return theatre_.rough(end) ? "It takes cover against the enemy's next move."
                                   : "It is better placed there against the enemy's next move.";
    }

    static std::string for_fight(const pb::Order& order, const pb::Forecast& forecast) {
        const long sixths = std::lround(6 * chance_to_win(forecast));
        const std::string chance = fmt::format("{} time{} in 6", sixths, sixths == 1 ? "" : "s");
        if (order.has_bombard() && sixths == 0)
            return "The guns are too weak to hurt him, but fire risks nothing where an attack "
                   "would.";
        if (order.has_bombard())
            return fmt::format("Gunfire risks nothing, and drives the enemy back {}.", chance);
        if (forecast.odds().empty()) return "The place must be taken, whatever it holds.";
        return fmt::format("{}, and at {} it drives the enemy back {}.",
                           sixths >= 3 ? "This is the best of the attacks to be made"
                                       : "This attack cannot be avoided",
                           forecast.odds(), chance);
    }

private:
    const Situation& situation_;
    const Theatre& theatre_;
    const Plan& plan_;
};

}  // namespace

std::string reason_for(const Situation& situation, const Plan& plan, const Ask& ask,
                       const pb::Order& order) {
    using Order = pb::Order;
    const Reasoner reasoner(situation, plan);
    const pb::Forecast forecast = ask_order(ask, order).forecast();
    switch (order.kind_case()) {
        case Order::kMove:
            return reasoner.for_move(order.move(), forecast);
        case Order::kAttack:
        case Order::kBombard:
        case Order::kCounterattack:
            return Reasoner::for_fight(order, forecast);
        case Order::kCommand:
            return fmt::format(
                "A command does most here, for these troops are wanted at {} and might fail a "
                "roll.",
                reasoner.goal_of(order.command().piece()));
        case Order::kInitiative:
            return "No command can be spared for them, and it is best to know who can move before "
                   "anyone does.";
        case Order::kMarch:
            return order.march().hex() == 0
                       ? "They are too near the enemy or their goal to be left to a march order."
                       : fmt::format(
                             "A march order takes them towards {} with no need of commands.",
                             reasoner.name_of(tactical_node(order.march().hex())));
        case Order::kDeploy:
            return fmt::format("That is as near to {} as it may start.",
                               reasoner.goal_of(order.deploy().piece()));
        case Order::kExit:
            return fmt::format("Their way to {} goes on by the campaign map.",
                               reasoner.goal_of(order.exit().pieces(0)));
        case Order::kMerge:
            return "Together they need only one command.";
        case Order::kDetach:
            return "Apart, they can take different roads or entries.";
        case Order::kDecoy:
            return "It costs nothing, and the enemy cannot tell it from troops.";
        case Order::kOverrun:
            return "The enemy there seems weak enough to be ridden over.";
        case Order::kBlow:
            return "A stronger enemy is near the other bank, and none of your troops needs this "
                   "bridge.";
        case Order::kBridge:
            return fmt::format("The road to {} crosses the river here.",
                               reasoner.goal_of(order.bridge().piece()));
        case Order::kReorganise:
            return "It is the strongest unit that can return tonight.";
        case Order::kWithdraw:
            return "The cavalry does better to slip away than to be attacked.";
        case Order::kLosses:
            return "This takes least from the army's fighting strength.";
        case Order::kRetreat:
            return forecast.risks().empty()
                       ? "This way is clear of the enemy, and leaves them best placed."
                       : "Every way back has its price, and this one's is least.";
        case Order::kAdvance:
            return order.advance().hex() != 0
                       ? "The ground is worth more than the risk of a counter-attack."
                       : "An advance would expose them for too little gain.";
        case Order::kPursue:
            return order.pursue().hexes() != 0 ? "Each hex of pursuit costs the enemy 1 SP."
                                               : "A pursuit would take them out of their way.";
        case Order::kBattle:
            return order.battle().pitched()
                       ? "A pitched battle gives a second throw if the first goes badly."
                       : "It is better to be free to pursue or to get away.";
        case Order::kSucceed:
            return "He is the ablest of those who can take over.";
        default:
            return "Nothing more in this phase would improve your position.";
    }
}

}  // namespace sambre::bot
