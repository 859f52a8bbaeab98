#include "client/bot/search/review.h"

#include <fmt/format.h>

#include <algorithm>

#include "client/bot/belief/worlds.h"
#include "client/bot/search/evolution.h"
#include "client/bot/tactical_phase.h"

namespace sambre::bot {
namespace {

// Trials that the search has not used, so that its moves have no luck on their side.
constexpr int first_fresh_trial = 60'000;
constexpr int fresh_trials = 48;

// Its path is where the group starts and ends. It has no order if the group should have stayed.
pb::Option option_for(const rules::Edition& edition, const Group& group, Node end, bool column) {
    pb::Option option;
    std::vector<std::string> names;
    names.reserve(group.pieces.size());
    for (const pb::Piece* piece : group.pieces)
        names.push_back(edition.counters[edition.find(piece->id())].name);
    const bool stays = end == group.body.node;
    option.set_label(fmt::format("{} {} {}", fmt::join(names, ", "), stays ? "to stay at" : "to",
                                 edition.atlas.tactical.name(TacticalHex(hex_of(end)))));
    for (const Node node : {group.body.node, end}) {
        pb::Location& at = *option.mutable_forecast()->add_path();
        at.set_map(pb::MAP_TACTICAL);
        at.set_hex(hex_of(node));
        if (stays) break;
    }
    if (!stays)
        *option.mutable_order() = move_order(group.id(), hex_of(end), column, group.companions());
    return option;
}

}  // namespace

std::optional<Appraisal> review_moves(const Situation& situation, const Plan& plan, const Ask& ask,
                                      const Search& search, const pb::View& after) {
    const Belief& belief = *situation.intelligence.belief();
    const rules::Edition& edition = belief.rules().edition;
    std::map<std::pair<Node, Node>, PieceSet> journeys;
    std::map<std::string, Node> ends;
    std::set<std::string> inert;  // he is not blamed for those who failed their roll
    for (const pb::Piece& piece : after.pieces()) {
        const pb::Piece* before = situation.piece(piece.id());
        if (before == nullptr || before->place() != pb::PLACE_TACTICAL ||
            piece.place() != pb::PLACE_TACTICAL)
            continue;
        ends[piece.id()] = node_of(piece);
        if (before->hex() != piece.hex()) {
            journeys[{node_of(*before), node_of(piece)}].add(edition.find(piece.id()));
        } else if (piece.activity() == pb::Piece::ACTIVITY_INERT) {
            inert.insert(piece.id());
        }
    }
    const Manoeuvre manoeuvre = survey_manoeuvre(situation, plan, ask, search, inert);
    std::vector<rules::State> worlds = sample_worlds(belief, situation.view, ask);
    const Picks planned = manoeuvre.solve(search);
    if (worlds.empty() || planned.empty() || !manoeuvre.meets_the_enemy()) return {};
    for (rules::State& world : worlds) {
        for (const auto& [id, end] : ends)
            world.pieces.at(edition.find(id)).marks |=
                inert.contains(id) ? rules::inert : rules::inspired;
    }
    const Playouts playouts(situation, plan, std::move(worlds), search.rng.bits());
    const Picks best = evolve(manoeuvre, playouts, planned, search.budget, search.rng);

    std::vector<rules::Move> his;
    std::vector<rules::Move> ours;
    for (const auto& [journey, pieces] : journeys) {
        for (const bool column : {false, true})
            his.push_back(
                {rules::Move::Kind::move, column, pieces, {TacticalHex(hex_of(journey.second))}});
    }
    for (const pb::Order& order : manoeuvre.orders(best))
        ours.push_back(rules::compact(playouts.world(0), order).value());
    Lead lead;
    for (int trial = first_fresh_trial; trial < first_fresh_trial + fresh_trials; ++trial)
        lead.add(playouts.worth(ours, trial) - playouts.worth(his, trial));
    if (lead.at_least(2) <= 0) return Appraisal();

    std::multimap<int, pb::Option> differences;
    for (std::size_t each = 0; each < best.size(); ++each) {
        const Group& group = manoeuvre.groups[each];
        const Node end = manoeuvre.end_of(each, best[each]);
        if (ends[group.id()] == end) continue;
        int apart = INT_MAX;
        for (const Foe& foe : situation.foes) {
            if (!foe.seen || !is_tactical(foe.node)) continue;
            for (const Node node : {end, ends[group.id()]}) {
                if (node != 0)
                    apart = std::min(apart, situation.theatre.hexes_apart(node, foe.node));
            }
        }
        differences.emplace(100 * std::min(apart, 99) - group.troop.strength,
                            option_for(edition, group, end, manoeuvre.in_column(each, best[each])));
    }
    Appraisal appraisal{lead.mean(), {}};
    for (auto& [rank, option] : differences) appraisal.better.push_back(std::move(option));
    return appraisal;
}

}  // namespace sambre::bot
