#include "client/bot/reports.h"

#include <fmt/format.h>

#include <algorithm>
#include <array>

namespace sambre::bot {

namespace {

constexpr int hexes_to_be_near = 3;

const char* stance_text(pb::Order::Formation::Stance stance) {
    static constexpr std::array phrases{"march to a position", "hold a position",
                                        "attack a position", "fall back to a position"};
    return phrases.at(stance);
}

}  // namespace

void Reporter::hear(const pb::LogEntry& line) {
    const pb::Fact& fact = line.fact();
    switch (fact.kind()) {
        case pb::Fact::LETTER_SENT:
            fights_.clear();
            break;
        case pb::Fact::TACTICAL_COMBAT: {
            Fight& fight = fights_.emplace_back(Fight{line.path(0), {}});
            for (const auto* party : {&fact.pieces(), &fact.others()})
                fight.pieces.insert(fight.pieces.end(), party->begin(), party->end());
            break;
        }
        case pb::Fact::BATTLE_BEGAN:
        case pb::Fact::ENTRY_BATTLE_BEGAN: {
            Fight& fight = fights_.emplace_back(Fight{fact.at(), {}});
            for (const pb::Fact& party : fact.parts())
                fight.pieces.insert(fight.pieces.end(), party.pieces().begin(),
                                    party.pieces().end());
            break;
        }
        case pb::Fact::RETREATED:  // which is told only to those whose troops they are
            if (!fights_.empty()) fights_.back().lost = true;
            break;
        default:
            break;
    }
}

// A defeat is the greater news.
const Reporter::Fight* Reporter::last_fight(const pb::View& view) const {
    const Fight* last = nullptr;
    for (const Fight& fight : fights_) {
        const bool is_his = std::ranges::any_of(
            fight.pieces, [&](const std::string& piece) { return is_own(view, piece); });
        if (is_his && (last == nullptr || fight.lost || !last->lost)) last = &fight;
    }
    return last;
}

std::string Reporter::text(const pb::View& view, const StaffMap& map, const Course& course,
                           bool sees_enemy) const {
    const auto [here, gathered] = map.main_body();
    std::string text = gathered == map.strength
                           ? fmt::format("I have {} SP {}. ", map.strength, whereabouts(here))
                           : fmt::format("I have {} SP, of which {} are {}. ", map.strength,
                                         gathered, whereabouts(here));
    if (const Fight* fight = last_fight(view)) {
        text +=
            fmt::format("I have {} {}. ", fight->lost ? "been driven back in a fight" : "fought",
                        whereabouts(fight->at));
    }
    const auto enemy = map.nearest(map.enemy, here);
    if (!sees_enemy || !enemy) {
        text += "I see no enemy.";
    } else if (is_same_place(enemy->at, here)) {
        text += "The enemy is close by.";  // where he is remembered, the writer now stands
    } else {
        text += fmt::format("The nearest enemy is {}.", whereabouts(enemy->at));
    }
    return text + intention(view, course);
}

std::string Reporter::intention(const pb::View& view, const Course& course) const {
    if (course.dates_left > 0) {
        static constexpr std::array ends{"tonight", "tomorrow night", "the night after next"};
        return fmt::format(" Until {} I follow the order of {}, to {} {}.",
                           ends.at(course.dates_left - 1), course.order->written().label(),
                           stance_text(course.order->stance()), whereabouts(course.order->place()));
    }
    const bool leads_army = std::ranges::count(view.armies(), view.command().leader(),
                                               &pb::ArmyStatus::headquarters) != 0;
    const std::string why = course.order != nullptr ? fmt::format(" The order of {} is stale.",
                                                                  course.order->written().label())
                            : leads_army            ? ""
                                                    : " I have no order.";
    return why + (course.own ? fmt::format(" I mean to {} {}.", stance_text(course.own->stance),
                                           whereabouts(course.own->place))
                             : " I shall act as the enemy gives me cause.");
}

std::string Reporter::whereabouts(const pb::Location& at) const {
    const bool tactical = at.map() == pb::MAP_TACTICAL;
    const Grid& grid = tactical ? tactical_ : campaign_;
    const auto& places = (tactical ? module_.tactical() : module_.campaign()).places();
    const std::string hex = (tactical ? "tactical " : "campaign ") + grid.label(at.hex());
    const auto apart = [&](const auto& place) { return grid.distance(place.hex(), at.hex()); };
    const auto nearest = std::ranges::min_element(places, {}, apart);
    if (nearest == places.end() || apart(*nearest) > hexes_to_be_near) return "at " + hex;
    return fmt::format("{} {:.40} ({})", apart(*nearest) == 0 ? "at" : "near", nearest->name(),
                       hex);
}

}  // namespace sambre::bot
