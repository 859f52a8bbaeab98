#include <fmt/format.h>

#include <algorithm>
#include <map>

#include "common/atlas.h"
#include "server/module/write.h"

namespace sambre::modules {

namespace {

struct Occupants {
    pb::Seat side = pb::SEAT_UNSPECIFIED;
    bool led = false;
    std::vector<pb::Scenario::Start*> units;
};
using Field = std::map<TacticalHex, Occupants>;

Field field_of(const pb::Module& module, pb::Scenario& scenario) {
    Field field;
    for (auto& start : *scenario.mutable_starts()) {
        const auto unit = std::ranges::find(module.units(), start.piece(), &pb::Unit::id);
        const auto leader = std::ranges::find(module.leaders(), start.piece(), &pb::Leader::id);
        const bool is_unit = unit != module.units().end();
        if (start.location().map() != pb::MAP_TACTICAL ||
            (!is_unit && leader == module.leaders().end())) {
            continue;
        }
        const std::string& army = is_unit ? unit->army() : leader->army();
        Occupants& there = field[TacticalHex(start.location().hex())];
        there.side = std::ranges::find(module.armies(), army, &pb::Army::id)->side();
        there.led = there.led || !is_unit;
        if (is_unit) there.units.push_back(&start);
    }
    return field;
}

std::size_t room_in(const Occupants& there, const pb::Rules::Tactical& rules) {
    return there.led ? rules.led_stack() : rules.stack();
}

// The nearest hex with room that a unit could walk to, and that is not beside the enemy.
TacticalHex billet_near(TacticalHex from, Field& field, const Atlas& atlas,
                        const pb::Rules::Tactical& rules) {
    const auto hostile = [&](const Hexside<Scale::tactical>& side) {
        const auto there = field.find(side.to);
        return there != field.end() && there->second.side != field[from].side;
    };
    std::vector<TacticalHex> reached{from};
    for (std::size_t i = 0; i < reached.size(); ++i) {
        const auto& sides = atlas.tactical.sides(reached[i]);
        const auto there = field.find(reached[i]);
        if ((there == field.end() || there->second.units.size() < room_in(there->second, rules)) &&
            std::ranges::none_of(sides, hostile)) {
            return reached[i];
        }
        for (const auto& side : sides) {
            if (side.open() && !hostile(side) && std::ranges::count(reached, side.to) == 0) {
                reached.push_back(side.to);
            }
        }
    }
    return {};
}

}  // namespace

std::vector<std::string> spread_stacks(const pb::Module& module, pb::Scenario& scenario) {
    const Atlas atlas(module);
    const auto& rules = module.rules().tactical();
    Field field = field_of(module, scenario);
    std::vector<std::string> moves;
    for (auto& [hex, there] : field) {
        while (atlas.tactical.contains(hex.number) && there.units.size() > room_in(there, rules)) {
            const TacticalHex billet = billet_near(hex, field, atlas, rules);
            if (!billet) break;
            pb::Scenario::Start* unit = there.units.back();
            there.units.pop_back();
            unit->mutable_location()->set_hex(billet.number);
            field[billet].side = there.side;
            field[billet].units.push_back(unit);
            moves.push_back(fmt::format("{} starts in {}, since {} is full (8.2)", unit->piece(),
                                        billet.text(), hex.text()));
        }
    }
    return moves;
}

}  // namespace sambre::modules
