#include "server/rules/turn/victory.h"

#include <algorithm>
#include <cmath>
#include <numeric>

#include "server/rules/campaign/transfer.h"
#include "server/rules/knowledge/memory.h"

namespace sambre::rules {

namespace {

bool is_over(const Position& position) { return position.progress().phase == Phase::over; }

bool has_infantry(const Position& position, PieceSet pieces) {
    return pieces.any([&](PieceId id) { return position.counter(id).kind == pb::KIND_INFANTRY; });
}

// 11.3. A force that stayed on the campaign map takes no town, but keeps each that it covers.
bool invader_holds(const Position& position, TacticalHex town) {
    if (position.units(position.occupants(defender, town))) return false;
    const auto& sides = position.rules.atlas.tactical.sides(town);
    return position.pieces(invader, Where::tactical).any([&](PieceId id) {
        const TacticalHex at = position.tactical_hex(id);
        const auto leads_there = [&](const auto& side) { return side.open() && side.to == at; };
        return position.counter(id).kind == pb::KIND_INFANTRY &&
               (at == town || std::ranges::any_of(sides, leads_there));
    });
}

// 11.4, in the scenario's order. None counts on the last date.
Spots lost_depots(const Position& position, int army) {
    Spots lost;
    const bool last_date = position.date() + 1 == static_cast<int>(position.rules.scenario.dates());
    if (last_date || position.state.armies.at(army).retired > 0) return lost;
    for (const auto& depot : position.rules.scenario.depots()) {
        if (depot.army() != position.rules.module.armies(army).id()) continue;
        const Spot at(static_cast<Scale>(depot.location().map()), depot.location().hex());
        if (has_infantry(position, position.occupants(invader, at)) &&
            !position.units(position.occupants(defender, at))) {
            lost.push_back(at);
        }
    }
    return lost;
}

// 11.2: the invader's pieces at the objective, if they are enough to hold it.
PieceSet objectives_garrison(const Position& position) {
    const pb::Scenario& scenario = position.rules.scenario;
    const CampaignHex objective(scenario.objective());
    const PieceSet garrison = position.occupants(invader, objective);
    const bool contested =
        scenario.objective_cleared() && position.units(position.occupants(defender, objective));
    const int needed = std::max(1, static_cast<int>(scenario.objective_strength()));
    return contested || position.strength(garrison) < needed ? PieceSet() : garrison;
}

// 11.5. Its pieces are no longer anywhere, but they are not counted as lost. Its allies rally.
void retire(Play& play, int number) {
    const PieceSet pieces = play.rules.edition.of_army.at(number);
    ArmyState& army = play.now.armies.at(number);
    army.retired = static_cast<std::uint16_t>(std::max(1, army_strength(play, number)));
    army.headquarters = nobody;
    army.vacancy = {};
    army.claimants = {};
    for (const PieceId id : play.in_play(pieces)) {
        const PieceId superior = play.piece(id).superior;
        play.edit(id) = {};
        play.edit(id).superior = superior;
    }
    forget_identities(play, pieces);
    play.announce(Log::TOPIC_RESULT, "11.5", {.kind = pb::Fact::ARMY_RETIRED, .army = number});
    for (int ally = 0; ally < play.rules.army_count(); ++ally) {
        ArmyState& state = play.now.armies.at(ally);
        if (state.demoralised || state.privation == 0) continue;
        const int restored = std::exchange(state.privation, 0);
        play.announce(Log::TOPIC_RESULT, "11.5",
                      {.kind = pb::Fact::ARMY_RALLIED, .army = ally, .strength = restored});
    }
}

unsigned armies_to_break(const Position& position, unsigned present) {
    const unsigned wanted = position.rules.scenario.armies_to_demoralise();
    return wanted == 0 ? present : std::min(wanted, present);
}

// What is held now, but has yet to be kept until it is judged, counts for half.
constexpr double chance_to_keep = 0.5;

double progress_by_morale(const Position& position) {
    std::vector<double> shares, in_battle;
    for (int army = 0; army < position.rules.army_count(); ++army) {
        const int starting = position.rules.starting_strength(army);
        if (starting == 0 || position.rules.side_of_army(army) != defender) continue;
        const int privation = position.state.armies.at(army).privation;
        const double tonight = chance_to_keep * position.rules.scenario.depot_cost() *
                               static_cast<double>(lost_depots(position, army).size());
        const double lost = starting - army_strength(position, army) + privation + tonight;
        const int bearable = starting - breaking_point(position, army) + privation;
        const bool broken = position.state.armies.at(army).demoralised;
        shares.push_back(broken ? 1 : std::clamp(lost / std::max(1, bearable), 0.0, 1.0));
        in_battle.push_back(
            std::clamp((lost - privation - tonight) / std::max(1, bearable), 0.0, 1.0));
    }
    // 11.5: the others get back what their depots have cost once the first has retired, so that
    // counts for less as he nears it, and a retirement is never a step back.
    if (position.rules.module.rules().broken_armies_retire()) {
        const auto first = std::ranges::max_element(shares);
        for (auto each = shares.begin(); each != shares.end(); ++each) {
            if (each != first && *each < 1)
                *each = std::lerp(*each, in_battle.at(each - shares.begin()), *first);
        }
    }
    std::ranges::sort(shares, std::greater());
    shares.resize(armies_to_break(position, shares.size()));
    return std::accumulate(shares.begin(), shares.end(), 0.0) /
           std::max(1.0, static_cast<double>(shares.size()));
}

double progress_by_towns(const Position& position) {
    const pb::Scenario& scenario = position.rules.scenario;
    double points = position.progress().town_points;
    for (const unsigned town : scenario.towns())
        points += invader_holds(position, TacticalHex(town)) ? chance_to_keep : 0;
    return scenario.towns().empty() ? 0 : std::min(1.0, points / scenario.town_points());
}

double progress_by_objective(const Position& position) {
    if (!objectives_garrison(position)) return 0;
    const unsigned turns = std::max(1U, position.rules.scenario.objective_turns());
    return std::min(1.0, (position.progress().objective_held + chance_to_keep) / turns);
}

}  // namespace

int army_strength(const Position& position, int army) {
    const int left = position.strength(position.units(position.rules.edition.of_army.at(army)));
    const int retired = position.state.armies.at(army).retired;
    return retired == 0 ? left : std::min(left + retired, position.rules.starting_strength(army));
}

int breaking_point(const Position& position, int army) {
    const pb::Scenario& scenario = position.rules.scenario;
    const pb::Odds& share = scenario.has_demoralisation()
                                ? scenario.demoralisation()
                                : position.rules.module.rules().demoralisation();
    const auto starting = static_cast<unsigned>(position.rules.starting_strength(army));
    return static_cast<int>(starting) + position.state.armies.at(army).privation -
           static_cast<int>((starting * share.attack() + share.defence() - 1) / share.defence());
}

void judge_morale(Play& play) {
    std::array<unsigned, 2> present{}, broken_armies{};
    for (int number = 0; number < play.rules.army_count(); ++number) {
        if (play.rules.starting_strength(number) == 0) continue;
        const bool demoralised = play.state.armies.at(number).retired > 0 ||
                                 army_strength(play, number) <= breaking_point(play, number);
        const Side side = play.rules.side_of_army(number);
        ++present[side];
        if (demoralised) ++broken_armies[side];
        if (std::exchange(play.now.armies.at(number).demoralised, demoralised) == demoralised)
            continue;
        play.reveal();
        play.announce(Log::TOPIC_RESULT, "11.1",
                      {.kind = demoralised ? pb::Fact::ARMY_DEMORALISED : pb::Fact::ARMY_RECOVERED,
                       .army = number});
    }
    if (is_over(play)) return;
    const unsigned needed = armies_to_break(play, present[defender]);
    if (present[invader] > 0 && broken_armies[invader] == present[invader]) {
        end_game(play, defender, Ending::demoralised);
    } else if (needed > 0 && broken_armies[defender] >= needed && !play.must_cross()) {
        end_game(play, invader, Ending::demoralised);
    }
}

void judge_objective(Play& play) {
    const pb::Scenario& scenario = play.rules.scenario;
    const PieceSet garrison = objectives_garrison(play);
    std::uint8_t& held = play.now.progress.objective_held;
    if (!garrison) {
        held = 0;
        return;
    }
    open_hostilities(play, garrison);
    ++held;
    if (held >= scenario.objective_turns() && !play.must_cross()) {
        end_game(play, invader, Ending::objective);
        return;
    }
    play.tell(invader, Log::TOPIC_NOTE, play.must_cross() ? "6.8" : "11.2",
              {.kind = play.must_cross() ? pb::Fact::OBJECTIVE_HELD_BEFORE_CROSSING
                                         : pb::Fact::OBJECTIVE_HELD},
              {CampaignHex(scenario.objective())});
}

void judge_towns(Play& play) {
    const pb::Scenario& scenario = play.rules.scenario;
    Spots held;
    for (const unsigned hex : scenario.towns()) {
        if (invader_holds(play, TacticalHex(hex))) held.emplace_back(TacticalHex(hex));
    }
    std::uint16_t& points = play.now.progress.town_points;
    if (!held.empty()) {
        open_hostilities(play, play.on_maps(invader));
        points = static_cast<std::uint16_t>(points + held.size());
        play.reveal();
        play.announce(Log::TOPIC_RESULT, "11.3",
                      {.kind = pb::Fact::TOWNS_SCORED,
                       .places = held,
                       .total = points,
                       .needed = scenario.town_points()});
    }
    if (points > 0 && points >= scenario.town_points() && !play.must_cross()) {
        end_game(play, invader, Ending::towns);
    }
}

void judge_supply_lines(Play& play) {
    const Ruleset& rules = play.rules;
    for (int army = 0; army < rules.army_count(); ++army) {
        const Spots lost = lost_depots(play, army);
        if (lost.empty() || rules.starting_strength(army) == 0) continue;
        open_hostilities(play, play.on_maps(invader));
        const auto cost = static_cast<int>(lost.size() * rules.scenario.depot_cost());
        std::uint16_t& privation = play.now.armies.at(army).privation;
        privation = static_cast<std::uint16_t>(std::min<int>(UINT16_MAX, privation + cost));
        play.announce(Log::TOPIC_RESULT, "11.4",
                      {.kind = pb::Fact::DEPOTS_HELD,
                       .army = army,
                       .places = lost,
                       .strength = cost,
                       .total = privation},
                      lost);
    }
    judge_morale(play);
    const bool last = play.progress().turn + 1 == rules.turn_count();
    if (is_over(play) || last || !rules.module.rules().broken_armies_retire()) return;
    for (int army = 0; army < rules.army_count(); ++army) {
        const PieceSet own = rules.edition.of_army.at(army);
        const PieceSet allies = rules.edition.of_side.at(rules.side_of_army(army)) - own;
        if (play.state.armies.at(army).demoralised && play.in_play(own) &&
            play.units(play.in_play(allies))) {
            retire(play, army);
        }
    }
}

double invader_progress(const Position& position) {
    if (is_over(position)) return position.progress().winner == invader ? 1 : 0;
    const double still_to_do = (1 - progress_by_morale(position)) *
                               (1 - progress_by_towns(position)) *
                               (1 - progress_by_objective(position));
    // 6.8: there is no win before the river is crossed.
    return (1 - still_to_do) * (position.must_cross() ? 0.8 : 1);
}

void end_game(Play& play, Side winner, Ending ending) {
    play.reveal();
    play.now.battle = {};
    play.now.progress.phase = Phase::over;
    play.now.progress.winner = winner;
    play.now.progress.ending = ending;
    play.announce(Log::TOPIC_RESULT, "11.2", describe_ending(play));
}

Fact describe_ending(const Position& position) {
    return {.kind = pb::Fact::GAME_ENDED,
            .side = position.progress().winner,
            .ending = position.progress().ending};
}

}  // namespace sambre::rules
