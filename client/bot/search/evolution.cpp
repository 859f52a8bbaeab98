#include "client/bot/search/evolution.h"

#include <algorithm>
#include <cmath>
#include <set>

#include "client/bot/search/race.h"
#include "client/bot/search/strikes.h"

namespace sambre::bot {
namespace {

constexpr float planners_say =
    0.3F;  // the weight of the planner's own opinion, which has no luck in it
constexpr float errors_to_win = 0.7F;  // standard errors by which a challenger must lead
constexpr float errors_to_lose = 0.6F;
constexpr float trials_scale = 0.6F;
constexpr int share_of_strikes = 35;     // in percent
constexpr int cost_of_a_challenger = 2;  // in playouts
constexpr int hexes_to_matter = 8;
constexpr std::size_t most_reworked = 10;

PieceSet pieces_of(const Group& group, const rules::Edition& edition) {
    PieceSet pieces;
    for (const pb::Piece* piece : group.pieces) pieces.add(edition.find(piece->id()));
    return pieces;
}

class Evolution {
public:
    Evolution(const Manoeuvre& manoeuvre, const Playouts& playouts, const Budget& budget)
        : manoeuvre_(manoeuvre),
          playouts_(playouts),
          budget_(budget),
          theatre_(manoeuvre.situation.theatre),
          edition_(playouts.world(0).rules.edition),
          trials_(6 * std::max(1, static_cast<int>(std::lround(trials_scale *
                                                               std::sqrt(budget.playouts()) / 6)))),
          brood_(std::clamp(budget.playouts() / (3 * trials_), 2, 32)) {
        for (const Group& group : manoeuvre.groups) pieces_.push_back(pieces_of(group, edition_));
        // A part of the field is drawn in proportion to the troops who could fight there.
        for (const Foe& foe : manoeuvre.situation.foes) {
            if (!foe.seen || !is_tactical(foe.node) || foe.strength <= 0) continue;
            for (const Group& group : manoeuvre.groups) {
                if (theatre_.hexes_apart(group.body.node, foe.node) < hexes_to_matter)
                    meetings_.emplace_back(foe.node, &group - manoeuvre.groups.data());
            }
        }
    }

    Picks run(Picks champion, Rng& rng) {
        int barren = 0;
        for (int left = budget_.playouts();
             left > 2 * trials_ && !meetings_.empty() && barren < 3 && !budget_.is_overdue();) {
            first_trial_ += trials_;
            const int size = std::min(brood_, left / trials_);
            std::vector<Challenger> brood(size);
            const std::uint64_t seed = rng.bits();
            budget_.for_each(size, [&](int each) {
                const Picks picks = vary(champion, Rng(mix(seed, each)));
                brood[each] = {picks, moves_of(manoeuvre_, edition_, picks), opinion(picks), {}};
            });
            left -= cost_of_a_challenger * size;
            std::erase_if(brood, [&](const Challenger& each) {
                return each.picks == champion || !tried_.insert(each.picks).second;
            });
            barren = brood.empty() ? barren + 1 : 0;
            if (brood.empty()) continue;
            challenge(brood, score(champion));
            left -= trials_;
            for (const Challenger& each : brood) left -= each.lead.trials();
            champion = breed(champion, brood);
        }
        return champion;
    }

private:
    struct Challenger {
        Picks picks;
        std::vector<rules::Move> moves;
        float opinion = 0;
        Lead lead;
    };

    float opinion(const Picks& picks) const {
        return planners_say * manoeuvre_.worth(picks) -
               (1 - planners_say) * manoeuvre_.disorder(picks);
    }

    std::vector<float> score(const Picks& picks) const {
        const auto moves = moves_of(manoeuvre_, edition_, picks);
        std::vector<float> scores(trials_, opinion(picks));
        budget_.for_each(trials_, [&](int trial) {
            scores[trial] += (1 - planners_say) * playouts_.worth(moves, first_trial_ + trial);
        });
        return scores;
    }

    // Most challengers are poor, and are given up after a few trials.
    void challenge(std::vector<Challenger>& brood, const std::vector<float>& champions) const {
        const auto lead_of = [&](int each, int trial) {
            const float played = playouts_.worth(brood[each].moves, first_trial_ + trial);
            return brood[each].opinion + (1 - planners_say) * played - champions[trial];
        };
        const auto is_beaten = [](const Lead& lead) {
            return lead.trials() % 2 == 0 && lead.at_least(-errors_to_lose) < 0;
        };
        const auto leads =
            race(static_cast<int>(brood.size()), trials_, budget_, lead_of, is_beaten);
        for (std::size_t each = 0; each < brood.size(); ++each) brood[each].lead = leads[each];
    }

    // Winners are taken together as far as they moved other groups, in other parts of the field.
    Picks breed(const Picks& champion, std::vector<Challenger>& brood) const {
        const auto margin = [](const Challenger& each) {
            return each.lead.at_least(errors_to_win);
        };
        std::ranges::stable_sort(brood, std::greater(), margin);
        Picks bred = champion;
        std::vector<Node> touched;
        for (const Challenger& winner : brood) {
            if (margin(winner) <= 0) break;
            std::vector<Node> changed;
            Picks picks = bred;
            for (std::size_t group = 0; group < picks.size(); ++group) {
                if (winner.picks[group] == champion[group]) continue;
                changed.push_back(manoeuvre_.end_of(group, champion[group]));
                changed.push_back(manoeuvre_.end_of(group, picks[group] = winner.picks[group]));
            }
            const bool apart = std::ranges::none_of(changed, [&](Node one) {
                return std::ranges::any_of(
                    touched, [&](Node other) { return theatre_.hexes_apart(one, other) <= 2; });
            });
            if (!apart) continue;
            bred = std::move(picks);
            touched.insert(touched.end(), changed.begin(), changed.end());
        }
        return bred;
    }

    // It gives the groups that the best strike on a hex takes, in one world.
    std::vector<std::size_t> strike(Node target, Picks& picks, Rng& rng) const {
        std::vector<PieceSet> movers;
        for (std::size_t group = 0; group < picks.size(); ++group) {
            if (theatre_.hexes_apart(manoeuvre_.groups[group].body.node, target) <
                    hexes_to_matter &&
                rng.percent(85))
                movers.push_back(pieces_[group]);
        }
        std::vector<std::size_t> sent;
        for (const rules::Move& move :
             plan_strikes(playouts_.world(rng.below(1000)), movers, playouts_.prospects(),
                          playouts_.stakes(), TacticalHex(hex_of(target)))
                 .moves) {
            const std::size_t group = std::ranges::find(pieces_, move.pieces) - pieces_.begin();
            if (manoeuvre_.pick(group, tactical_node(move.hexes.front().number), picks))
                sent.push_back(group);
        }
        return sent;
    }

    Picks vary(const Picks& champion, Rng rng) const {
        const auto [foe, near] = rng.one_of(meetings_);
        Picks picks = champion;
        const bool strikes = rng.percent(share_of_strikes);
        const std::vector<std::size_t> sent =
            strikes ? strike(foe, picks, rng) : std::vector<std::size_t>();
        const Node centre = strikes ? foe : manoeuvre_.end_of(near, champion[near]);
        std::vector<std::pair<double, std::size_t>> nearest;
        for (std::size_t group = 0; group < picks.size(); ++group) {
            if (std::ranges::count(sent, group) != 0) continue;
            const Node end = manoeuvre_.end_of(group, champion[group]);
            int apart = theatre_.hexes_apart(end, centre);
            // Those whom a striker has left in the lurch must think again.
            for (const std::size_t gone : sent)
                apart = std::min(
                    apart, 1 + theatre_.hexes_apart(end, manoeuvre_.end_of(gone, champion[gone])));
            if (apart <= 3) nearest.emplace_back(apart + rng.between(0, 1.5), group);
        }
        std::ranges::sort(nearest);
        nearest.resize(
            std::min(nearest.size(), strikes ? most_reworked : 1 + rng.below(most_reworked)));
        std::vector<std::size_t> freed;
        freed.reserve(nearest.size());
        for (const auto& each : nearest) freed.push_back(each.second);
        return manoeuvre_.rework(std::move(picks), freed, strikes ? Temper() : Temper::drawn(rng),
                                 rng);
    }

    const Manoeuvre& manoeuvre_;
    const Playouts& playouts_;
    const Budget& budget_;
    const Theatre& theatre_;
    const rules::Edition& edition_;
    const int trials_;  // for a challenger who lasts
    const int brood_;
    int first_trial_ =
        0;  // each generation has new ones, so that no champion is fitted to its luck
    std::vector<PieceSet> pieces_;                        // by group
    std::vector<std::pair<Node, std::size_t>> meetings_;  // an enemy stack, and a group near it
    std::set<Picks> tried_;
};

}  // namespace

std::vector<rules::Move> moves_of(const Manoeuvre& manoeuvre, const rules::Edition& edition,
                                  const Picks& picks) {
    std::vector<rules::Move> moves;
    for (std::size_t group = 0; group < picks.size(); ++group) {
        const Node from = manoeuvre.groups[group].body.node;
        const Node end = manoeuvre.end_of(group, picks[group]);
        const bool matters = std::ranges::any_of(manoeuvre.situation.foes, [&](const Foe& foe) {
            return is_tactical(foe.node) &&
                   manoeuvre.situation.theatre.hexes_apart(from, foe.node) < 2 * hexes_to_matter;
        });
        if (end == from || !matters) continue;
        moves.push_back({rules::Move::Kind::move,
                         manoeuvre.in_column(group, picks[group]),
                         pieces_of(manoeuvre.groups[group], edition),
                         {TacticalHex(hex_of(end))}});
    }
    return moves;
}

Picks evolve(const Manoeuvre& manoeuvre, const Playouts& playouts, Picks champion,
             const Budget& budget, Rng& rng) {
    return Evolution(manoeuvre, playouts, budget).run(std::move(champion), rng);
}

}  // namespace sambre::bot
