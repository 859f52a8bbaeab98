#include "tests/soak/movement_limits.h"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <vector>

#include "server/rules/state/position.h"

namespace sambre::soak {

namespace {

using rules::PieceId;
using rules::PieceSet;
using rules::Position;
using rules::Spot;
using rules::Where;

constexpr std::array moves{pb::Fact::MOVED,      pb::Fact::ARRIVED,  pb::Fact::MARCHED,
                           pb::Fact::RETREATED,  pb::Fact::PURSUED,  pb::Fact::ADVANCED,
                           pb::Fact::WITHDREW,   pb::Fact::RETURNED, pb::Fact::FELL_BACK,
                           pb::Fact::CROWDED_OUT};

bool is_move(const pb::Fact& fact) { return std::ranges::count(moves, fact.kind()) != 0; }

Spot spot_of(const pb::Location& at) { return {static_cast<Scale>(at.map()), at.hex()}; }

// A beaten arrival, for one, stands in its entry hex until it has retreated.
PieceSet yet_to_retreat(const Position& position) {
    const rules::Battle& battle = position.state.battle;
    return battle.stage == rules::Stage::retreat ? battle.retreating : PieceSet();
}

// 7.1.
bool shares_ground_with_enemy(const Position& position, PieceId id) {
    const PieceSet enemies = position.on_maps(rival(position.side(id))) - yet_to_retreat(position);
    return position.units(enemies).any([&](PieceId enemy) {
        return position.spot(enemy).scale != position.spot(id).scale &&
               position.campaign_hex(enemy) == position.campaign_hex(id);
    });
}

// 8.2. Those that have yet to retreat are not counted.
int units_too_many(const Position& position, Side side, Spot at) {
    const PieceSet stack = position.stack(side, at);
    if (stack & yet_to_retreat(position)) return 0;
    const auto& numbers = position.rules.tactical;
    const unsigned most = position.leaders(stack) ? numbers.led_stack() : numbers.stack();
    return std::max(0, position.units(stack).size() - static_cast<int>(most));
}

// 8.3.
bool is_next_to_enemy(const Position& position, PieceId id) {
    const TacticalHex hex = position.tactical_hex(id);
    return std::ranges::any_of(position.rules.atlas.tactical.sides(hex), [&](const auto& side) {
        return position.zoc_crosses(hex, side) &&
               position.units(position.stack(rival(position.side(id)), side.to));
    });
}

// The last line of the log that moves it, or a leader whom it travelled under.
Spot logged_end(const Position& before, const pb::Entry& entry, PieceId id) {
    Spot end;
    for (const pb::Report& report : entry.reports()) {
        const pb::Fact& fact = report.entry().fact();
        const auto names = [&](PieceId each) {
            return std::ranges::count(fact.pieces(), before.counter(each).id) != 0;
        };
        if (is_move(fact) && (names(id) || (!end && names(before.head(id))))) {
            end = spot_of(fact.has_to() ? fact.to() : fact.at());
        }
    }
    return end;
}

const char* fault_in_mover(const Position& before, const Position& after, const pb::Entry& entry,
                           PieceId id) {
    if (shares_ground_with_enemy(after, id)) return "has entered a hex that the enemy bars";
    if (!after.spot(id).tactical() || !after.is_unit(id)) return nullptr;
    if (after.piece(id).is(rules::in_column)) {
        if (after.units(after.stack(after.side(id), after.spot(id))).size() > 1) {
            return "shares its hex in road column";
        }
        if (is_next_to_enemy(after, id)) return "has entered a zone of control in road column";
    }
    const bool is_logged =
        !before.piece(id).in_play() || logged_end(before, entry, id) == after.spot(id);
    return is_logged ? nullptr : "is not where the log says";
}

// 7.3: the enemy and the edge of the map shut them in, and no hex there has room.
bool is_hemmed_in(const Position& before, const Position& after, Side side, TacticalHex hex) {
    std::vector<TacticalHex> pocket{hex};
    for (std::size_t next = 0; next < pocket.size(); ++next) {
        if (after.units(after.stack(side, pocket[next])).size() <
            static_cast<int>(after.rules.tactical.stack()))
            return false;
        for (const auto& way : after.rules.atlas.tactical.sides(pocket[next])) {
            const bool fled = before.stack(side, way.to) && !after.stack(side, way.to);
            if (way.open() && !fled && !before.stack(rival(side), way.to) &&
                std::ranges::count(pocket, way.to) == 0)
                pocket.push_back(way.to);
        }
    }
    return true;
}

const char* fault_in_stack(const Position& before, const Position& after, Side side, Spot at) {
    // One who falls may have been in the hex, or have just led these units into it.
    const PieceSet leaders = before.leaders(before.in_play(before.rules.edition.of_side[side]));
    const bool leader_fell = after.in_play(leaders) != leaders;
    const bool grew = units_too_many(after, side, at) > units_too_many(before, side, at);
    const bool is_fault =
        grew && !leader_fell && !is_hemmed_in(before, after, side, TacticalHex(at.hex));
    return is_fault ? "is in a hex with too many units" : nullptr;
}

template <Scale S>
bool is_unbridged(const Position& position, Spot from, Spot to) {
    const Hexside<S>* side = position.rules.atlas.map<S>().side(Hex<S>(from.hex), Hex<S>(to.hex));
    return side != nullptr && !position.is_open(Hex<S>(from.hex), *side);
}

bool fords_a_river(const Position& position, const pb::LogEntry& line) {
    // The last hex of a move that was crowded out may have been reached by a way round.
    const int steps = line.path_size() - line.fact().places_size();
    for (int i = 1; i < steps; ++i) {
        const Spot from = spot_of(line.path(i - 1));
        const Spot to = spot_of(line.path(i));
        if (from.scale == to.scale &&
            (to.tactical() ? is_unbridged<Scale::tactical>(position, from, to)
                           : is_unbridged<Scale::campaign>(position, from, to))) {
            return true;
        }
    }
    return false;
}

}  // namespace

std::string fault_in_movement(const rules::Game& before, const rules::Game& after,
                              const pb::Entry& entry) {
    if (entry.order().has_undo() || after.over()) return "";
    const Position was(before.ruleset(), before.state());
    const Position now(after.ruleset(), after.state());
    for (const PieceId id : now.rules.edition.everyone - now.rules.edition.dummies) {
        const rules::Piece& piece = now.piece(id);
        const bool moved = piece.where != was.piece(id).where || piece.hex != was.piece(id).hex;
        if (!moved || yet_to_retreat(now).has(id)) continue;
        const char* fault = piece.on_map() ? fault_in_mover(was, now, entry, id) : nullptr;
        for (const Position* position : {&was, &now}) {
            if (fault != nullptr || position->piece(id).where != Where::tactical) continue;
            fault = fault_in_stack(was, now, now.side(id), position->spot(id));
        }
        if (fault != nullptr) return fmt::format("{} {}", now.counter(id).name, fault);
    }
    for (const pb::Report& report : entry.reports()) {
        if (is_move(report.entry().fact()) && fords_a_river(was, report.entry())) {
            return "a river is crossed with no bridge: " + report.entry().ShortDebugString();
        }
    }
    return "";
}

}  // namespace sambre::soak
