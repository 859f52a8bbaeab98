#include "client/bot/belief/guess.h"

#include <algorithm>
#include <cmath>

#include "client/bot/belief/placing.h"
#include "server/rules/tactical/movement.h"
#include "server/rules/turn/victory.h"

namespace sambre::bot {
namespace {

class Revision {
public:
    Revision(Guess& guess, const Evidence& evidence, Rng& rng)
        : guess_(guess),
          seen_(evidence),
          theatre_(evidence.theatre),
          edition_(evidence.rules.edition),
          enemies_(edition_.of_side[evidence.enemy]),
          rng_(rng) {}

    int revise() {
        if (seen_.news.has_had_a_night) reorganise();
        for (const News::Arrival& arrival : seen_.news.arrivals) bring_on(arrival);
        if (!seen_.in_sight.empty()) drift();
        for (const auto& [id, anchor] : seen_.news.anchors) recognise(id, anchor);
        for (const News::Loss& loss : seen_.news.losses) share_out(loss);
        count_steps();
        for (const PieceId id : enemies_) {
            if (seen_.armies[counter(id).army].retired()) guess_[id] = {};
        }
        const int surprises = mistaken_ + place_under_markers(guess_, seen_, rng_);
        match_garrisons();
        for (int army = 0; army < seen_.rules.army_count(); ++army) match_morale(army);
        return surprises;
    }

private:
    const rules::Counter& counter(PieceId id) const { return edition_.counters[id]; }
    std::uint8_t half_of(PieceId id) const {
        return static_cast<std::uint8_t>(counter(id).strength / 2);
    }

    // 9.6: nobody sees it done.
    void reorganise() {
        PieceSet busy;
        for (const PieceId id : enemies_) {
            const PieceId leader = seen_.corps_of(id);
            if (!guess_[id].broken || half_of(id) == 0 || !seen_.rules.advanced.reorganisation() ||
                guess_[leader].site.where != Where::tactical || busy.has(leader) ||
                !rng_.percent(60))
                continue;
            busy.add(leader);
            guess_[id] = {guess_[leader].site, half_of(id), guess_[leader].since};
        }
    }

    // 6.4: a force is due in the turn that its march to the entry gives.
    float chance_of_arriving(const Whereabouts& force, const News::Arrival& arrival) const {
        const CampaignHex entry(theatre_.cover(arrival.edge));
        const int mp = whole_mp(edition_.campaign_ways.costs_to(entry)[hex_of(force.site.node)]);
        const int turns = theatre_.turns_a_date();
        const int due = force.since + (mp < turns ? std::max(1, mp) : turns + 1);
        const float far = std::exp(-1.5F * static_cast<float>(std::max(0, mp - 2 * turns + 2)));
        if (force.edge != 0) return force.edge == arrival.edge ? 1e4F : 1e-4F;
        return far * (arrival.turn == due ? 1 : arrival.turn > due ? 0.2F : 0.01F);
    }

    // 8.4: as many units as can pay come on in file, and at least one for each sighting.
    void bring_on(const News::Arrival& arrival) {
        PieceSet line;
        for (PieceSet queued = (edition_.of_army[arrival.army] & enemies_).where([&](PieceId id) {
                 return guess_[id].site.where == Where::queued;
             });
             queued;) {
            const std::uint64_t seed = rng_.bits();
            const PieceId drawn = queued.least([&](PieceId id) {
                Rng luck(mix(seed, seen_.corps_of(id) + 256U * guess_[id].site.node));
                return -std::log(luck.between(1e-3, 1)) / chance_of_arriving(guess_[id], arrival);
            });
            if (line.size() >= arrival.sightings && guess_[drawn].edge != arrival.edge) break;
            const PieceSet force = queued.where([&](PieceId id) {
                return seen_.corps_of(id) == seen_.corps_of(drawn) &&
                       guess_[id].site == guess_[drawn].site;
            });
            line |= force;
            queued -= force;
        }
        const rules::Position opening(seen_.rules, seen_.opening);
        const auto following = static_cast<int>(seen_.rules.tactical.following_mp());
        int entered = 0;
        int sighted = (line - edition_.units).size();
        for (const PieceSet some : {line - edition_.cavalry, line & edition_.cavalry}) {
            for (const PieceId id : some) {
                guess_[id].edge = arrival.edge;
                guess_[id].since = static_cast<std::int16_t>(arrival.turn);
                if (edition_.units.has(id)) {
                    const bool pays =
                        one_mp + entered * following <= rules::tactical_allowance(opening, id);
                    if (!pays && sighted + (line & edition_.cavalry).size() >= arrival.sightings)
                        continue;
                    ++entered;
                    ++sighted;
                }
                guess_[id].site = Site::at(arrival.edge);
            }
        }
    }

    // Whichever side he is, an unseen enemy is most to be feared nearer the objective.
    void drift() {
        for (const PieceId id : enemies_ - edition_.dummies) {
            Site& site = guess_[id].site;
            if (!site.on_map() || seen_.sees(site.node) || guess_[id].since >= seen_.turn - 1)
                continue;
            const float miles =
                is_tactical(site.node)
                    ? theatre_.turn_miles() * static_cast<float>(seen_.news.tactical_marches)
                    : theatre_.day_miles() * static_cast<float>(seen_.news.campaign_marches);
            const auto pace =
                static_cast<float>(Rng(mix(pace_seed_, seen_.corps_of(id))).between(0, 1));
            for (const Node from = site.node; theatre_.miles(from, site.node) < pace * miles;) {
                const Node next = theatre_.step(site.node, {theatre_.objective()});
                if (next == 0 || seen_.sees(next)) break;
                site = Site::at(next);
            }
        }
    }

    // If a named piece cannot have come from where it was guessed, it changes places with one that
    // was taken for it.
    void recognise(PieceId id, const News::Anchor& anchor) {
        const auto fits = [&](PieceId each) {
            return seen_.news.follow(id, guess_[each].site, 0, anchor.step)
                .of(Site::at(anchor.node));
        };
        if (!guess_[id].in_play()) guess_[id] = {Site::at(anchor.node), half_of(id)};
        if (fits(id) > 0) return;
        ++mistaken_;
        const PieceSet doubles = edition_.of_army[counter(id).army].where([&](PieceId each) {
            return counter(each).kind == counter(id).kind && guess_[each].in_play() &&
                   !seen_.news.anchors.contains(each) && !exchanged_.has(each) && fits(each) > 0;
        });
        if (!doubles) return;
        const PieceId other = doubles.least([&](PieceId each) { return mix(pace_seed_, each); });
        exchanged_.add(other);
        guess_[other] = {guess_[id].site, guess_[other].strength, guess_[id].since,
                         guess_[id].edge};
    }

    void lose(PieceId id) {
        if (--guess_[id].strength == 0) guess_[id] = {{Where::eliminated}};
    }

    // With the side of it that a battle shows, if any does.
    bool agrees_with_its_counter(PieceId id, int strength) const {
        const auto shown = seen_.combat_strengths.find(id);
        const int full = counter(id).strength;
        return shown == seen_.combat_strengths.end() ||
               (strength > 0 &&
                rules::step_on_entry(full, strength) == rules::step_on_entry(full, shown->second));
    }

    void share_out(const News::Loss& loss) {
        for (int point = 0; point < loss.strength && loss.near != 0; ++point) {
            const PieceSet units =
                (enemies_ & edition_.units).where([&](PieceId id) { return guess_[id].in_play(); });
            const PieceId id = units.least([&](PieceId each) {
                const int apart = theatre_.hexes_apart(guess_[each].site.node, loss.near);
                const Likelihoods ends = seen_.news.follow(each, guess_[each].site);
                const bool came = std::ranges::any_of(ends, [&](const auto& end) {
                    return theatre_.hexes_apart(end.first.node, loss.near) <= 1;
                });
                const bool would_show = agrees_with_its_counter(each, guess_[each].strength) &&
                                        !agrees_with_its_counter(each, guess_[each].strength - 1);
                return std::tuple(would_show, came ? 0 : apart, -guess_[each].strength);
            });
            if (id != rules::nobody) lose(id);
        }
    }

    void count_steps() {
        for (const auto& [id, strength] : seen_.combat_strengths) {
            if (!agrees_with_its_counter(id, guess_[id].strength))
                guess_[id].strength = static_cast<std::uint8_t>(strength);
        }
        for (const PieceId id : seen_.news.hurt) {
            if (seen_.news.eliminated.has(id)) {
                guess_[id] = {.site = {Where::eliminated}, .broken = edition_.units.has(id)};
            } else if (guess_[id].in_play()) {
                guess_[id].strength = half_of(id);
            }
        }
    }

    int strength_of(PieceSet units) const {
        int strength = 0;
        for (const PieceId id : units) strength += guess_[id].strength;
        return strength;
    }

    // Gives or takes 1 SP where that would not show. False if it would, on all of these units.
    bool nudge(PieceSet units, int change) {
        const PieceSet able = units.where([&](PieceId id) {
            const int now = guess_[id].strength;
            const int full = counter(id).strength;
            return now > 0 && now + change > 0 && now + change <= full && !counted_.has(id) &&
                   (guess_[id].site.where != Where::tactical ||
                    rules::step_on_entry(full, now + change) == rules::step_on_entry(full, now));
        });
        const std::uint64_t seed = rng_.bits();
        if (able) guess_[able.least([&](PieceId id) { return mix(seed, id); })].strength += change;
        return !able.empty();
    }

    // 5.1 and 7.1: a campaign battle counts the SP of tactical units too.
    void match_garrisons() {
        for (const Clue& clue : seen_.clues) {
            if (clue.strength > 0)
                counted_ |= edition_.of_army[clue.army].where(
                    [&](PieceId id) { return guess_[id].site == clue.site; });
        }
        for (const auto& [hex, target] : seen_.targets) {
            const int strength = target.strength;
            if (strength == 0) continue;
            const PieceSet units = enemies_.where([&, at = hex](PieceId id) {
                return guess_[id].site.on_map() && theatre_.cover(guess_[id].site.node) == at;
            });
            while (strength_of(units) != strength &&
                   nudge(units, strength_of(units) < strength ? 1 : -1))
                continue;
            counted_ |= units;
        }
    }

    // 11.1: both sides know whether an army is broken, which bounds the losses that were not seen.
    void match_morale(int army) {
        if (seen_.rules.side_of_army(army) != seen_.enemy) return;
        const int limit = rules::breaking_point({seen_.rules, seen_.opening}, army) +
                          static_cast<int>(seen_.armies[army].privation());
        const bool broken = seen_.armies[army].demoralised();
        const PieceSet units = edition_.of_army[army] & edition_.units;
        while (broken != (strength_of(units) <= limit) && nudge(units, broken ? -1 : 1)) continue;
    }

    Guess& guess_;
    const Evidence& seen_;
    const Theatre& theatre_;
    const rules::Edition& edition_;
    const PieceSet enemies_;
    Rng& rng_;
    const std::uint64_t pace_seed_ = rng_.bits();
    PieceSet exchanged_;
    PieceSet counted_;  // whose strength a battle has shown
    int mistaken_ = 0;
};

}  // namespace

PieceId Evidence::corps_of(PieceId id) const {
    const PieceId superior = opening.pieces.at(id).superior;
    return rules.edition.units.has(id) && superior != rules::nobody ? superior : id;
}

int revise(Guess& guess, const Evidence& evidence, Rng& rng) {
    return Revision(guess, evidence, rng).revise();
}

}  // namespace sambre::bot
