#include "client/bot/belief/placing.h"

#include <algorithm>
#include <cmath>
#include <optional>

#include "server/rules/tactical/stacks.h"

namespace sambre::bot {
namespace {

constexpr float retreat_miles = 1.5F;  // any body may have been pushed this far
constexpr float unexplained = 1e-3F;   // the likelihood of a move that left no trail
constexpr int repairs = 4;             // rounds, since mending one marker may empty another

// Noise by which the greatest of several logarithms is drawn in proportion to its likelihood.
float gumbel(std::uint64_t bits) {
    return -std::log(-std::log((static_cast<float>(bits >> 44) + 0.5F) / (1U << 20)));
}

class Placing {
public:
    Placing(Guess& guess, const Evidence& evidence, Rng& rng)
        : guess_(guess),
          before_(guess),
          seen_(evidence),
          theatre_(evidence.theatre),
          edition_(evidence.rules.edition),
          rng_(rng),
          corps_seed_(rng.bits()),
          trails_(guess.size()),
          under_(evidence.clues.size()) {}

    int place() {
        const PieceSet living =
            edition_.of_side[seen_.enemy].where([&](PieceId id) { return guess_[id].in_play(); });
        for (const PieceId id : living) {
            const auto anchor = seen_.news.anchors.find(id);
            const bool named = anchor != seen_.news.anchors.end();
            if (named) before_[id].site = Site::at(anchor->second.node);
            if (named) anchored_.add(id);
            trails_[id] = seen_.news.follow(id, before_[id].site, named ? anchor->second.step : 0);
        }
        for (std::size_t clue = 0; clue < under_.size(); ++clue) {
            for (const PieceId id : seen_.clues[clue].named) stand(id, clue);
            pinned_ |= seen_.clues[clue].named;
        }
        const PieceSet free = living - pinned_;
        for (const PieceSet some : {free & anchored_, (free - anchored_) & edition_.units,
                                    free - anchored_ - edition_.units}) {
            std::vector<PieceId> order;
            for (const PieceId id : some)
                order.insert(order.begin() + rng_.below(order.size() + 1), id);
            for (const PieceId id : order) choose_site(id);
        }
        for (const auto& [army, node] : seen_.news.transfers) fill_queue(army, node);
        // Before a battle's count pins down the last unit that could stand under one of them.
        for (std::size_t clue = 0; clue < under_.size(); ++clue) {
            const bool tactical = is_tactical(seen_.clues[clue].site.node);
            if (tactical && !is_met(clue, under_[clue])) fill(clue, true);
        }
        for (int round = repairs; round > 0; --round) {
            for (std::size_t clue = 0; clue < under_.size(); ++clue) {
                if (seen_.clues[clue].strength > 0) match_strength(clue);
                if (!is_met(clue, under_[clue])) fill(clue, round > 2);
            }
        }
        return surprises_;
    }

private:
    pb::Kind kind(PieceId id) const { return edition_.counters[id].kind; }

    bool is_full(std::size_t clue) const {
        return is_tactical(seen_.clues[clue].site.node) &&
               (under_[clue] & edition_.units).size() >=
                   rules::stack_limit(seen_.rules.tactical, true);
    }

    bool may_stand(PieceId id, std::size_t number) const {
        const Clue& clue = seen_.clues[number];
        if (edition_.counters[id].army != clue.army || clue.closed) return false;
        if (clue.all_named && !edition_.dummies.has(id)) return false;
        const bool tactical = is_tactical(clue.site.node);
        if (kind(id) == pb::KIND_LEADER) return tactical || (!clue.named && clue.strength == 0);
        if (edition_.dummies.has(id)) {
            if (!tactical)
                return kind(id) == pb::KIND_DECOY && (!clue.in_contact || clue.all_named);
            return kind(id) == pb::KIND_VEDETTE && (!clue.in_contact || clue.no_troops) &&
                   (clue.top == pb::KIND_INFANTRY || clue.top == pb::KIND_CAVALRY);
        }
        if (!tactical || clue.no_troops) return !clue.no_troops;
        return clue.top != pb::KIND_LEADER && kind(id) >= clue.top && !is_full(number);
    }

    bool is_met(std::size_t number, PieceSet pieces) const {
        const Clue& clue = seen_.clues[number];
        if (!is_tactical(clue.site.node))
            return clue.in_contact && !clue.no_troops ? bool(pieces & edition_.units)
                                                      : bool(pieces);
        return pieces.any([&](PieceId id) {
            return (kind(id) == pb::KIND_VEDETTE ? pb::KIND_CAVALRY : kind(id)) == clue.top;
        });
    }

    // How well it fits a hex by distance alone.
    float nearness(PieceId id, Node node) const {
        const Whereabouts& was = before_[id];
        if (!was.in_play()) return unexplained;
        const float campaign =
            theatre_.day_miles() * static_cast<float>(seen_.news.campaign_marches);
        const float tactical =
            theatre_.turn_miles() * static_cast<float>(seen_.news.tactical_marches);
        const bool hidden = !was.site.on_map() || was.since < seen_.turn - 1;
        const bool same_map = is_tactical(was.site.node) == is_tactical(node);
        const float stray = 0.5F * theatre_.day_miles() *
                            static_cast<float>(std::max(0, seen_.turn - was.since - 1)) /
                            static_cast<float>(theatre_.turns_a_date());
        const float range = !same_map           ? campaign + tactical
                            : is_tactical(node) ? tactical
                                                : campaign;
        const float reach = theatre_.miles(was.site.node, node) / (range + stray + retreat_miles);
        const float cube = reach * reach * reach;
        return (same_map || hidden ? 1 : 0.02F) / (1 + cube * cube + 0.5F * reach);
    }

    float likelihood(PieceId id, std::size_t clue) const {
        const Site site = seen_.clues[clue].site;
        const bool was_unseen = !seen_.in_sight.empty() && before_[id].since < seen_.turn - 1;
        const float by_stealth = was_unseen ? 0.3F : seen_.in_sight.empty() ? unexplained : 0.02F;
        const bool shown_without_it = seen_.clues[clue].named && is_tactical(site.node);
        return trails_[id].of(site) +
               by_stealth * (shown_without_it ? unexplained : 1) * nearness(id, site.node);
    }

    bool may_hide_at(PieceId id, Site site) const {
        if (site.on_map()) return !seen_.sees(site.node);
        if (edition_.dummies.has(id)) return false;
        const int turns = theatre_.turns_a_date();
        if (site.where == Where::leaving) return seen_.turn / turns == before_[id].since / turns;
        // Under the standard fog, every arrival would have been seen by now.
        const bool was_queued = before_[id].site == site;
        return !was_queued || seen_.turn <= before_[id].since + (before_[id].edge ? 2 : turns + 2);
    }

    // A corps keeps together on the campaign map, so its pieces draw alike there.
    float luck(PieceId id, Site site) {
        if (is_tactical(before_[id].site.node) && is_tactical(site.node))
            return gumbel(rng_.bits());
        return gumbel(mix(mix(corps_seed_, seen_.corps_of(id)),
                          site.node * 8U + static_cast<unsigned>(site.where)));
    }

    void choose_site(PieceId id) {
        float best = -1e9F;
        std::optional<std::size_t> marker;
        std::optional<Site> hiding;
        const auto wins = [&](Site site, float weight) {
            const float score = weight > 0 ? std::log(weight) + luck(id, site) : -1e9F;
            return score > best && (best = score, true);
        };
        const auto try_markers = [&](bool by_trail) {
            for (std::size_t clue = 0; clue < under_.size(); ++clue) {
                const Site site = seen_.clues[clue].site;
                if ((by_trail && trails_[id].of(site) <= 0) || !may_stand(id, clue)) continue;
                const auto own =
                    under_[clue].where([&](PieceId each) { return seen_.corps_of(each) == id; });
                if (!wins(site, likelihood(id, clue) * static_cast<float>(1 + 2 * own.size())))
                    continue;
                marker = clue;
                hiding.reset();
            }
        };
        for (const auto& [site, weight] : trails_[id]) {
            if (may_hide_at(id, site) && wins(site, weight)) hiding = site;
        }
        const bool blind = !seen_.in_sight.empty();
        if (blind && !hiding && wins(before_[id].site, 0.05F)) hiding = before_[id].site;
        try_markers(!blind);
        if (!marker && !hiding && !edition_.dummies.has(id)) {
            ++surprises_;
            try_markers(false);
        }
        if (marker) {
            stand(id, *marker);
        } else {
            hide(id, hiding.value_or(before_[id].site));
        }
    }

    void lift(PieceId id) {
        for (PieceSet& pieces : under_) pieces -= {id};
    }

    void stand(PieceId id, std::size_t clue) {
        lift(id);
        under_[clue].add(id);
        Whereabouts& now = guess_[id];
        if (now.strength == 0 && edition_.units.has(id))
            now.strength =
                static_cast<std::uint8_t>(std::max(1, edition_.counters[id].strength / 2));
        now = {seen_.clues[clue].site, now.strength, static_cast<std::int16_t>(seen_.turn)};
    }

    // Under the standard fog only the queue hides a piece.
    void hide(PieceId id, Site site) {
        lift(id);
        Whereabouts& now = guess_[id];
        if (site.on_map() && seen_.sees(site.node)) {
            const Node out_of_sight = nearest_unseen(site.node);
            site = out_of_sight != 0 ? Site::at(out_of_sight)
                                     : Site{Where::queued, theatre_.cover(site.node)};
        }
        if (!site.on_map() && site != now.site) {
            now.since = static_cast<std::int16_t>(
                seen_.news.turn -
                (site.where == Where::queued ? seen_.news.turn % theatre_.turns_a_date() : 0));
            now.edge = 0;
        }
        now.site = edition_.dummies.has(id) ? Site() : site;
    }

    Node nearest_unseen(Node from) {
        std::vector<Node> open{from};
        for (std::size_t next = 0; next < open.size() && !seen_.in_sight.empty(); ++next) {
            const int first = static_cast<int>(mix(corps_seed_, from) % 6);
            for (int side = 0; side < 6; ++side) {
                const Node to = theatre_.ways(open[next])[(first + side) % 6].to;
                if (to != 0 && !seen_.sees(to)) return to;
                if (to != 0 && std::ranges::count(open, to) == 0) open.push_back(to);
            }
        }
        return 0;
    }

    // Those who would go with a piece: on the campaign map, its corps.
    PieceSet party_of(PieceId id) const {
        if (is_tactical(guess_[id].site.node) || !guess_[id].in_play()) return {id};
        return (edition_.of_army[edition_.counters[id].army] - pinned_).where([&](PieceId each) {
            return guess_[each].site == guess_[id].site &&
                   seen_.corps_of(each) == seen_.corps_of(id);
        });
    }

    bool can_spare(PieceSet pieces) const {
        for (std::size_t clue = 0; clue < under_.size(); ++clue) {
            if (!(under_[clue] & pieces)) continue;
            return seen_.clues[clue].strength == 0 && is_met(clue, under_[clue] - pieces);
        }
        return true;
    }

    void fill(std::size_t clue, bool may_empty_another) {
        const bool tactical = is_tactical(seen_.clues[clue].site.node);
        const PieceSet crowd = under_[clue] & (edition_.units - pinned_);
        if (crowd && is_full(clue)) send_away(crowd.first(), clue);
        float best = -1e9F;
        PieceSet chosen;
        const auto consider = [&](PieceSet pieces, float weight) {
            if (!is_met(clue, under_[clue] | pieces) ||
                pieces.any([&](PieceId id) { return !may_stand(id, clue); }))
                return;
            if (!can_spare(pieces)) weight *= may_empty_another ? 0.05F : 1e-20F;
            const float score = std::log(weight + 1e-37F) + gumbel(rng_.bits());
            if (score <= best) return;
            best = score;
            chosen = pieces;
        };
        for (const PieceId id : edition_.of_army[seen_.clues[clue].army] - pinned_ - under_[clue]) {
            if (edition_.dummies.has(id) && !guess_[id].in_play()) {
                const bool usual = !tactical || !seen_.in_sight.empty();
                if (seen_.rules.advanced.decoys()) consider({id}, usual ? 0.15F : unexplained / 10);
            } else if (guess_[id].in_play()) {
                const float weight = likelihood(id, clue) * (anchored_.has(id) ? 0.1F : 1);
                consider({id}, tactical ? weight : 0.01F * weight);
                if (const PieceSet party = party_of(id); !tactical && party.first() == id)
                    consider(party, weight);
            } else if (guess_[id].site.where == Where::eliminated) {
                consider({id}, guess_[id].broken ? 1e-5F : 1e-15F);
            }
        }
        if (chosen && trails_[chosen.first()].of(seen_.clues[clue].site) <= 0 &&
            (chosen - edition_.dummies))
            ++surprises_;
        for (const PieceId id : chosen) stand(id, clue);
    }

    // Somebody went to the queue from each hex where a marker was seen to vanish.
    void fill_queue(int army, Node node) {
        const Site queue{Where::queued, node};
        const PieceSet pieces = edition_.of_army[army] - edition_.dummies - pinned_;
        if (pieces.any([&](PieceId id) { return guess_[id].site == queue; })) return;
        const PieceSet able = pieces.where(
            [&](PieceId id) { return trails_[id].of(queue) > 0 && !anchored_.has(id); });
        if (!able) return;
        const PieceId drawn =
            able.least([&](PieceId id) { return mix(corps_seed_, seen_.corps_of(id)); });
        for (const PieceId id : party_of(drawn)) hide(id, queue);
    }

    // 10.2: units are brought or sent away until the rest can be put down to losses.
    void match_strength(std::size_t clue) {
        const Clue& shown = seen_.clues[clue];
        const auto excess = [&] {
            int total = -shown.strength;
            for (const PieceId id : under_[clue]) total += guess_[id].strength;
            return total;
        };
        const auto is_his = [&](PieceId id) { return shown.named.has(seen_.corps_of(id)); };
        while (excess() < 0) {
            const PieceId id =
                ((edition_.of_army[shown.army] & edition_.units) - under_[clue] - pinned_)
                    .least([&](PieceId each) {
                        return std::tuple(!guess_[each].in_play(), !can_spare({each}),
                                          !is_his(each), -likelihood(each, clue));
                    });
            const PieceSet worn = (under_[clue] & edition_.units).where([&](PieceId each) {
                return guess_[each].strength < edition_.counters[each].strength;
            });
            if (worn && (id == rules::nobody || !guess_[id].in_play() || !can_spare({id}))) {
                ++guess_[worn.first()].strength;  // its losses were guessed too high
            } else if (id != rules::nobody) {
                stand(id, clue);
            } else {
                break;
            }
        }
        for (PieceSet units = under_[clue] & edition_.units; units && excess() > 0;
             units = under_[clue] & edition_.units) {
            const PieceId stranger =
                units.least([&](PieceId id) { return std::pair(is_his(id), guess_[id].strength); });
            if (guess_[stranger].strength <= excess() &&
                (!is_his(stranger) || 4 * excess() > shown.strength)) {
                send_away(stranger, clue);
            } else {
                const PieceId largest =
                    units.least([&](PieceId id) { return -guess_[id].strength; });
                if (guess_[largest].strength == 1)
                    send_away(largest, clue);
                else
                    --guess_[largest].strength;
            }
        }
        pinned_ |= under_[clue];
    }

    void send_away(PieceId id, std::size_t from) {
        std::optional<std::size_t> best;
        for (std::size_t clue = 0; clue < under_.size(); ++clue) {
            if (clue == from || seen_.clues[clue].strength > 0 || !may_stand(id, clue)) continue;
            if (!best || likelihood(id, clue) > likelihood(id, *best)) best = clue;
        }
        if (best) {
            stand(id, *best);
        } else {
            hide(id, seen_.clues[from].site);
        }
    }

    Guess& guess_;
    Guess before_;
    const Evidence& seen_;
    const Theatre& theatre_;
    const rules::Edition& edition_;
    Rng& rng_;
    const std::uint64_t corps_seed_;
    std::vector<Likelihoods> trails_;  // by piece
    std::vector<PieceSet> under_;      // by clue
    PieceSet pinned_;                  // those whose marker is certain
    PieceSet anchored_;                // those that a battle has named since the last look
    int surprises_ = 0;
};

}  // namespace

int place_under_markers(Guess& guess, const Evidence& evidence, Rng& rng) {
    return Placing(guess, evidence, rng).place();
}

}  // namespace sambre::bot
