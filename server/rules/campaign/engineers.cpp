#include "server/rules/campaign/engineers.h"

#include "server/rules/campaign/organisation.h"

namespace sambre::rules {

namespace {

Objection why_not_work(const Position& position, Task task, PieceId id, CampaignHex other) {
    const std::string_view who = position.name(id);
    const Atlas& atlas = position.rules.atlas;
    if (!position.rules.advanced.engineers())
        return {"4.9", "This game is played without engineers"};
    if (const Objection elsewhere = why_not_on(position, id, Scale::campaign)) return elsewhere;
    if (position.piece(id).is(attached) || !position.units(position.with_troops(id))) {
        return {"4.9", "{} is not a force of troops", who};
    }
    if (has_marched(position, id))
        return {"4.9", "{} has moved, and the work takes the whole day", who};
    const CampaignHex hex = position.campaign_hex(id);
    const auto* side = atlas.campaign.side(hex, other);
    if (side == nullptr || !side->needs_bridge) {
        return {"4.9", "No primary river runs between {} and {}", who, position.name(other)};
    }
    if (atlas.in_area(hex) || atlas.in_area(other)) {
        return {"4.9", "The bridges of the tactical map's area stay as they are"};
    }
    if (position.state.works.size() == position.state.works.capacity()) {
        return {"4.9", "No more bridges can be changed in this game"};
    }
    const bool standing = position.is_open(hex, *side);
    if (task == Task::blow) {
        if (standing) return {};
        return {"4.9", "There is no bridge between {} and {}", who, position.name(other)};
    }
    if (standing) return {"4.9", "A bridge already stands there"};
    if (position.stack(rival(position.side(id)), other)) {
        return {"4.9", "The enemy holds the other bank at {}", position.name(other)};
    }
    if (!side->bridge && position.army(id).pontoons == 0) {
        return {"4.9", "The {} army has no pontoons left", position.army_name(id)};
    }
    return {};
}

// The highest die on which the work succeeds. A pontoon always does.
int chance_of(const Position& position, Task task, const Hexside<Scale::campaign>& side) {
    const pb::Rules::Campaign& numbers = position.rules.campaign;
    if (task == Task::blow) return static_cast<int>(numbers.demolition_die());
    return side.bridge ? static_cast<int>(numbers.repair_die()) : 6;
}

}  // namespace

void do_engineering(Play& play, Task task, const pb::Order::At& order) {
    const PieceId id = own_piece(play, play.actor, order.piece());
    const CampaignHex other = hex_on<Scale::campaign>(play, order.hex());
    unless(why_not_work(play, task, id, other));
    const CampaignHex hex = play.campaign_hex(id);
    const auto& side = *play.rules.atlas.campaign.side(hex, other);
    const bool pontoon = task == Task::bridge && !side.bridge;
    const int needed = chance_of(play, task, side);
    if (play.forecast != nullptr) play.forecast->set_sixths(std::min(6, needed));
    play.mark(play.with_troops(id), moved);
    play.reveal();

    const std::array<Spot, 2> banks{hex, other};
    if (!pontoon) {
        const int die = play.roll(secret(play.actor));
        play.tell(own(play.actor), Log::TOPIC_NOTE, "4.9",
                  fmt::format("The engineers of {} {} (die {}; {} or less is needed).",
                              play.name(id), die <= needed ? "succeed" : "fail", die, needed),
                  banks);
        if (die > needed) return;
    }
    auto& works = play.now.works;
    if (const Work* old = play.work_between(hex, other)) {
        works.erase(works.begin() + (old - works.data()));  // the hexside is as printed again
    } else {
        works.push_back({std::min(hex, other), std::max(hex, other), pontoon});
    }
    if (pontoon) --play.edit_army(id).pontoons;
    const char* news = pontoon              ? "A pontoon bridge is laid"
                       : task == Task::blow ? "The bridge is blown"
                                            : "The bridge is repaired";
    const std::array<Spot, 2> sides{std::min(hex, other), std::max(hex, other)};
    play.tell(everyone, Log::TOPIC_NOTE, "4.9",
              fmt::format("{} between {} and {}.", news, play.name(sides[0]), play.name(sides[1])),
              sides);
}

void offer_engineering(const Position& position, PieceId id, Options& options) {
    if (position.piece(id).where != Where::campaign) return;
    for (const auto& side : position.rules.atlas.campaign.sides(position.campaign_hex(id))) {
        for (const Task task : {Task::blow, Task::bridge}) {
            if (!side.needs_bridge || why_not_work(position, task, id, side.to)) continue;
            const char* deed = task == Task::blow ? "Blow the bridge"
                               : side.bridge      ? "Repair the bridge"
                                                  : "Lay a pontoon bridge";
            pb::Option& option =
                offer(options, fmt::format("{} to {}", deed, position.name(side.to)));
            pb::Order& order = *option.mutable_order();
            put(position, id, side.to.number,
                task == Task::blow ? *order.mutable_blow() : *order.mutable_bridge());
            option.mutable_forecast()->set_sixths(std::min(6, chance_of(position, task, side)));
        }
    }
}

}  // namespace sambre::rules
