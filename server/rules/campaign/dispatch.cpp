#include "server/rules/campaign/dispatch.h"

namespace sambre::rules {

namespace {

using CampaignThreat = Threat<Scale::campaign>;

Quarters dispatch_limit(const Position& position) {
    return static_cast<Quarters>(position.rules.module.rules().headquarters().dispatch_mp());
}

Quarters courier_cost(const Position& position, const CampaignThreat& threat, CampaignHex from,
                      const Hexside<Scale::campaign>& side) {
    return position.is_open(from, side) && !threat.occupied.has(side.to) ? side.cost : barred;
}

// Adds the cheapest way on to a hex, however long. False if there is none.
bool ride_on(const Position& position, const CampaignThreat& threat, CampaignHex goal,
             Dispatch& dispatch) {
    const auto routes = position.rules.edition.campaign_ways.find_way(
        dispatch.path.back(), dispatch.cost,
        [&](CampaignHex from, const auto& side) {
            return courier_cost(position, threat, from, side);
        },
        goal);
    if (routes.nodes.back().hex != goal) return false;
    const auto way = routes.path_to(routes.nodes.back());
    dispatch.path.insert(dispatch.path.end(), way.begin() + 1, way.end());
    dispatch.cost = routes.nodes.back().cost;
    return true;
}

// The cheapest way that enters no enemy zone of control but at its end. Most dispatches have one.
Routes<Scale::campaign> safe_way(const Position& position, const CampaignThreat& threat,
                                 CampaignHex start, CampaignHex goal) {
    const auto price = [&](CampaignHex from, const auto& side) {
        const bool risky = side.to != goal && threat.zoc.has(side.to);
        return risky ? barred : courier_cost(position, threat, from, side);
    };
    return position.rules.edition.campaign_ways.find_way(start, 0, price, goal,
                                                         dispatch_limit(position));
}

// Ways are settled by risks and then by cost. A riskier way to a hex is kept only if it is cheaper,
// since it may be the only one that reaches the goal within the limit.
Routes<Scale::campaign> least_risky_way(const Position& position, const CampaignThreat& threat,
                                        CampaignHex start, CampaignHex goal) {
    const auto& map = position.rules.atlas.campaign;
    const auto& ahead = position.rules.edition.campaign_ways.costs_to(goal);
    const Quarters limit = dispatch_limit(position);
    std::vector<std::uint16_t> cheapest(map.hexes().back().number + 1, limit + 1);
    Routes<Scale::campaign> routes;
    Frontier open, riskier;
    open.push({start.number, 0, 0});
    while (!(open.empty() && riskier.empty())) {
        if (open.empty()) std::swap(open, riskier);
        const auto [number, before, cost] = open.pop();
        if (cost >= cheapest[number]) continue;
        cheapest[number] = cost;
        const CampaignHex hex(number);
        const auto here = static_cast<std::uint16_t>(routes.nodes.size());
        routes.nodes.push_back({hex, before, cost});
        if (hex == goal) break;
        for (const auto& side : map.sides(hex)) {
            const Quarters there = cost + side.cost;
            if (there >= cheapest[side.to.number] || there + ahead[side.to.number] > limit)
                continue;
            if (courier_cost(position, threat, hex, side) == barred) continue;
            (threat.zoc.has(side.to) ? riskier : open)
                .push({side.to.number, here, static_cast<std::uint16_t>(there)});
        }
    }
    return routes;
}

}  // namespace

std::optional<Dispatch> best_dispatch(const Position& position, const CampaignThreat& threat,
                                      PieceId force) {
    const CampaignHex start = position.campaign_hex(position.army(force).headquarters);
    const CampaignHex goal = position.campaign_hex(force);
    auto routes = safe_way(position, threat, start, goal);
    if (routes.nodes.back().hex != goal) routes = least_risky_way(position, threat, start, goal);
    if (routes.nodes.back().hex != goal) return std::nullopt;
    Dispatch dispatch{routes.path_to(routes.nodes.back()), routes.nodes.back().cost};
    dispatch.risks = zoc_hexes(dispatch.path, threat);
    return dispatch;
}

int zoc_hexes(const Path<Scale::campaign>& path, const CampaignThreat& threat) {
    return static_cast<int>(std::ranges::count_if(
        path, [&](CampaignHex hex) { return hex != path.front() && threat.zoc.has(hex); }));
}

CampaignThreat with_patrols(const Position& position, const CampaignThreat& threat) {
    const auto& map = position.rules.atlas.campaign;
    CampaignThreat wider = threat;
    threat.zoc.for_each([&](CampaignHex hex) {
        for (const auto& side : map.sides(hex)) {
            if (position.zoc_crosses(hex, side)) wider.zoc.add(side.to);
        }
    });
    return wider;
}

Dispatch trace_dispatch(const Position& position, const CampaignThreat& threat, PieceId force,
                        const Waypoints& via) {
    if (via.empty()) {
        auto best = best_dispatch(position, threat, force);
        if (!best) throw out_of_reach(position, threat, force);
        return *std::move(best);
    }
    const auto& map = position.rules.atlas.campaign;
    const Quarters limit = dispatch_limit(position);
    Dispatch dispatch{{position.campaign_hex(position.army(force).headquarters)}};
    for (int i = 0; i <= via.size() && dispatch.cost <= limit; ++i) {
        const CampaignHex from = dispatch.path.back();
        const CampaignHex goal = i < via.size() ? hex_on<Scale::campaign>(position, via[i])
                                                : position.campaign_hex(force);
        if (goal == from) continue;
        if (threat.occupied.has(goal)) {
            refuse("3.2", {.kind = pb::Fact::DISPATCH_THROUGH_ENEMY, .at = goal});
        }
        if (const auto* side = map.side(from, goal);
            side != nullptr && position.is_open(from, *side)) {
            dispatch.path.push_back(goal);
            dispatch.cost += side->cost;
        } else if (!ride_on(position, threat, goal, dispatch)) {
            refuse("3.2", {.kind = pb::Fact::DISPATCH_HAS_NO_WAY, .at = from, .to = goal});
        }
    }
    if (dispatch.cost > limit) {
        refuse("3.2", {.kind = pb::Fact::DISPATCH_PATH_TOO_LONG,
                       .pieces = {force},
                       .at = dispatch.path.back(),
                       .mp = dispatch.cost,
                       .allowance = limit});
    }
    dispatch.risks = zoc_hexes(dispatch.path, threat);
    return dispatch;
}

Refused out_of_reach(const Position& position, const CampaignThreat& threat, PieceId force) {
    const PieceId headquarters = position.army(force).headquarters;
    Dispatch dispatch{{position.campaign_hex(headquarters)}};
    if (!ride_on(position, threat, position.campaign_hex(force), dispatch)) {
        return {
            "3.2",
            {.kind = pb::Fact::DISPATCH_CANNOT_REACH, .pieces = {force}, .others = {headquarters}}};
    }
    return {"3.2",
            {.kind = pb::Fact::BEYOND_DISPATCH_RANGE,
             .pieces = {force},
             .others = {headquarters},
             .mp = dispatch.cost,
             .allowance = dispatch_limit(position)}};
}

}  // namespace sambre::rules
