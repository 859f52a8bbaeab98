#include "server/rules/battle/retreat_routes.h"

#include <boost/container/flat_map.hpp>
#include <cmath>
#include <tuple>

#include "server/rules/battle/retreat.h"
#include "server/rules/knowledge/threat.h"
#include "server/rules/tactical/stacks.h"

namespace sambre::rules {

namespace {

// Lengths here are in tactical hexes: 7.3 counts a campaign hex as `ratio` of them.
class RetreatSearch {
public:
    RetreatSearch(const Position& position, PieceSet stack, const Spots& through, bool bound)
        : position_(position),
          battle_(position.state.battle),
          atlas_(position.rules.atlas),
          side_(position.side(stack.first())),
          start_(position.spot(stack.first())),
          through_(through),
          bound_(bound),
          troops_(!position.units(stack).empty()),
          ratio_(static_cast<int>(position.rules.module.link().ratio())),
          above_(known_threat<Scale::campaign>(position, position.owner(stack.first()))),
          below_(known_threat<Scale::tactical>(position, position.owner(stack.first()))) {
        ends.reserve(16);
        safest_.reserve(16);
        route_.hexes.push_back(start_);
        walk(battle_.distance * (battle_.campaign_scale() ? ratio_ : 1), 0);
    }

    struct End {
        Retreat route;
        int short_by;
        bool as_asked;
    };
    std::vector<End> ends;

private:
    void walk(int left, std::size_t passed) {
        const Spot at = route_.hexes.back();
        while (passed < through_.size() && through_[passed] == at) ++passed;
        const auto [seen, first] = safest_.try_emplace({at, left, passed}, route_.risks);
        if (!first && seen->second <= route_.risks) return;
        seen->second = route_.risks;
        if (route_.hexes.size() > 1) ends.push_back({route_, left, passed == through_.size()});
        if (left <= 0 || route_.hexes.size() == route_.hexes.capacity()) return;
        if (at.tactical()) {
            walk_tactical(TacticalHex(at.hex), left, passed);
        } else {
            walk_campaign(CampaignHex(at.hex), left, passed);
        }
    }

    void step(Spot to, bool risky, int left, std::size_t passed) {
        if (bound_ && position_.on_far_bank(to) && !start_.tactical() &&
            !route_.hexes.back().tactical())
            return;
        route_.hexes.push_back(to);
        route_.risks += risky ? 1 : 0;
        walk(left, passed);
        route_.risks -= risky ? 1 : 0;
        route_.hexes.pop_back();
    }

    // The edge hex is the first of those that count twice.
    void enter_from(CampaignHex entry, int left, std::size_t passed) {
        if (battle_.kind == Fight::arrival && side_ == battle_.attacker) return;  // 7.5
        for (const TacticalHex edge : atlas_.edges(entry)) {
            if (!below_.bars(edge, troops_)) step(edge, below_.zoc.has(edge), left - 1, passed);
        }
    }

    void walk_campaign(CampaignHex from, int left, std::size_t passed) {
        if (route_.hexes.size() == 1) enter_from(from, left, passed);
        for (const auto& way : atlas_.campaign.sides(from)) {
            if (!position_.is_open(from, way) || above_.bars(way.to, troops_) ||
                position_.distance(way.to, battle_.at) <= position_.distance(from, battle_.at)) {
                continue;
            }
            step(way.to, above_.zoc.has(way.to), left - ratio_, passed);
            if (!atlas_.in_area(from)) enter_from(way.to, left, passed);
        }
    }

    bool is_farther(TacticalHex from, TacticalHex to) const {
        if (start_.tactical())
            return position_.distance(to, start_) > position_.distance(from, start_);
        // A force that has come on to the map leaves both its edge hex and the battle behind.
        const Spot edge = *std::ranges::find_if(route_.hexes, &Spot::tactical);
        const Point battle = position_.centre(battle_.at);
        const auto miles = [&](TacticalHex hex) {
            const Point centre = position_.centre(hex);
            return std::hypot(centre.east - battle.east, centre.south - battle.south);
        };
        return position_.distance(to, edge) > position_.distance(from, edge) &&
               miles(to) > miles(from);
    }

    void walk_tactical(TacticalHex from, int left, std::size_t passed) {
        const CampaignHex cover = atlas_.cover(from);
        const bool may_leave = start_.tactical() && atlas_.tactical.on_edge(from) &&
                               !(battle_.campaign_scale() && Spot(cover) == battle_.at);
        if (may_leave) {
            ends.push_back({route_, 0, passed == through_.size()});
            ends.back().route.off = true;
        }
        for (const auto& way : atlas_.tactical.sides(from)) {
            if (way.open() && !below_.bars(way.to, troops_) && is_farther(from, way.to)) {
                step(way.to, below_.zoc.has(way.to), left - 1, passed);
            }
        }
    }

    const Position& position_;
    const Battle& battle_;
    const Atlas& atlas_;
    const Side side_;
    const Spot start_;
    const Spots& through_;
    const bool bound_;
    const bool troops_;
    const int ratio_;
    const Threat<Scale::campaign> above_;
    const Threat<Scale::tactical> below_;
    Retreat route_;
    boost::container::flat_map<std::tuple<Spot, int, std::size_t>, int> safest_;
};

// True if a river or the enemy forbids this step, which `why` then says.
template <Scale S>
bool explain_step(const Position& position, PieceSet stack, Spot from, Spot to, Fact& why) {
    const Hex<S> start(from.hex);
    const Hex<S> end(to.hex);
    const Hexside<S>* way =
        from.scale == S ? position.rules.atlas.map<S>().side(start, end) : nullptr;
    if (way != nullptr && !position.is_open(start, *way)) {
        why = {.kind = pb::Fact::RETREAT_OVER_RIVER, .pieces = why.pieces, .at = from, .to = to};
        return true;
    }
    const auto known = known_threat<S>(position, position.owner(stack.first()));
    if (!known.bars(end, !position.units(stack).empty())) return false;
    why = {.kind = pb::Fact::RETREAT_INTO_ENEMY, .pieces = why.pieces, .at = to};
    return true;
}

}  // namespace

std::vector<Retreat> retreat_routes(const Position& position, PieceSet stack,
                                    const Spots& through) {
    using End = RetreatSearch::End;
    const Spot start = position.spot(stack.first());
    const bool bound = position.bound_to_cross(stack) && !position.on_far_bank(start);
    std::vector<End> ends = RetreatSearch(position, stack, through, bound).ends;
    if (ends.empty() && bound) ends = RetreatSearch(position, stack, through, false).ends;

    // A stack goes as far as it can. In tactical combat it enters an enemy zone of control only if
    // it must (9.3).
    int least_short = any_distance;
    for (const End& end : ends) {
        if (!end.route.off) least_short = std::min(least_short, end.short_by);
    }
    std::erase_if(ends,
                  [&](const End& end) { return !end.route.off && end.short_by > least_short; });
    const bool clear_way = std::ranges::any_of(
        ends, [](const End& end) { return !end.route.off && end.route.risks == 0; });
    std::erase_if(ends, [&](const End& end) {
        return !end.as_asked ||
               (clear_way && end.route.risks > 0 && !position.state.battle.campaign_scale());
    });

    const Stacks stacks(position, position.side(stack.first()), stack);
    const PieceId senior = position.senior(stack);
    // Each end's rank, and then its place in the list.
    std::vector<std::tuple<int, bool, bool, double, Spot, std::size_t>> ranks;
    ranks.reserve(ends.size());
    for (const End& end : ends) {
        const Spot last = end.route.hexes.back();
        const bool full =
            last.tactical() && !end.route.off && stacks.why_no_room(TacticalHex(last.hex), false);
        ranks.emplace_back(end.route.risks, end.route.off || last.scale != start.scale, full,
                           miles_from_refuge(position, senior, last), last, ranks.size());
    }
    std::ranges::sort(ranks);
    std::vector<Retreat> routes;
    routes.reserve(ranks.size());
    for (const auto& rank : ranks) {
        const Retreat& route = ends[std::get<std::size_t>(rank)].route;
        if (std::ranges::none_of(routes, [&](const Retreat& kept) {
                return kept.off == route.off && kept.hexes.back() == route.hexes.back();
            })) {
            routes.push_back(route);
        }
    }
    return routes;
}

Fact why_no_retreat(const Position& position, PieceSet stack, const Spots& through) {
    Fact why{.kind = pb::Fact::NOT_A_RETREAT, .pieces = position.heads(stack)};
    Spot from = position.spot(stack.first());
    for (const Spot to : through) {
        const bool explained = to.tactical()
                                   ? explain_step<Scale::tactical>(position, stack, from, to, why)
                                   : explain_step<Scale::campaign>(position, stack, from, to, why);
        if (explained) break;
        from = to;
    }
    return why;
}

}  // namespace sambre::rules
