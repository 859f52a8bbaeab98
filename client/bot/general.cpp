#include "client/bot/general.h"

#include <tuple>

#include "client/bot/attacks.h"
#include "client/bot/campaign_phase.h"
#include "client/bot/corps_orders.h"
#include "client/bot/demolition.h"
#include "client/bot/passing.h"
#include "client/bot/reasons.h"
#include "client/bot/replies.h"
#include "client/bot/search/proposals.h"
#include "client/bot/search/review.h"
#include "client/bot/tactical_phase.h"

namespace sambre::bot {
namespace {

// A combat phase has many small decisions, and so many of the first have a share of its budget.
constexpr int decisions_searched = 8;
constexpr std::size_t most_alternatives = 5;

// A march that meets the enemy ends for the day, so the invader's roads go round him, and
// round the tactical area, where he moves four times a date.
std::map<Node, float> delays_by(const Theatre& theatre, const Foes& foes, bool invader) {
    std::map<Node, float> delays;
    if (!invader) return delays;
    for (const CampaignHex hex : theatre.atlas.campaign.hexes()) {
        if (theatre.atlas.in_area(hex)) delays[hex.number] = 0.07F;
    }
    for (const Foe& foe : foes) {
        const Node at = theatre.cover(foe.node);
        if (!foe.seen || foe.strength < 2 || theatre.hexes_apart(at, theatre.objective()) <= 2)
            continue;
        delays[at] = 0.2F;
        for (const Way& way : theatre.ways(at)) delays[way.to] = 0.2F;
    }
    return delays;
}

// With towns to go for, both sides go round the enemy's stacks, and wider round the strong ones.
std::map<Node, float> delays_by_strength(const Situation& situation) {
    const Theatre& theatre = situation.theatre;
    std::map<Node, float> delays;
    for (const Foe& foe : situation.foes) {
        if (!foe.seen) continue;
        const float weight =
            foe.strength / (foe.strength + 3 * situation.intelligence.usual_unit());
        for (const Way& way : theatre.ways(foe.node)) {
            if (way.to == 0) continue;
            delays[way.to] += (is_tactical(foe.node) ? 0.2F : 0.4F) * weight;
            if (!is_tactical(foe.node)) continue;
            if (theatre.atlas.in_area(CampaignHex(theatre.cover(way.to))))
                delays[theatre.cover(way.to)] += 0.1F * weight;
            for (const Way& next : theatre.ways(way.to)) delays[next.to] += 0.04F * weight;
        }
    }
    return delays;
}

// A town is worth more as the points needed to win run down.
Scheme tempered(Scheme scheme, const Situation& situation) {
    if (!scheme.uses_allocator()) return scheme;
    if (situation.theatre.scenario.towns().empty()) {
        scheme.greed *= static_cast<float>(situation.theatre.scenario.depot_cost()) / 4;
        return scheme;
    }
    const auto wanted = static_cast<float>(situation.theatre.scenario.town_points());
    const auto scored = static_cast<float>(situation.view.status().town_points());
    scheme.greed *= 1 + std::min(1.F, scored / wanted);
    return scheme;
}

class General final : public Bot {
public:
    General(const std::shared_ptr<const rules::Edition>& edition, const pb::Settings& settings,
            pb::Seat seat, std::uint64_t seed, Character character, const Effort& effort)
        : theatre_(edition->module, settings),
          tables_(theatre_.rules),
          intelligence_(theatre_, seat,
                        character.guesses == 0
                            ? nullptr
                            : std::make_unique<Belief>(edition, settings, theatre_, seat,
                                                       character.guesses, mix(seed, 1))),
          seed_(seed),
          seat_(seat),
          character_(std::move(character)),
          effort_(effort),
          temper_(character_.schemes[Rng(seed).below(character_.schemes.size())]),
          rng_(seed),
          allocator_(theatre_, seat, Rng(~seed)),
          search_{rng_, character_.rounds} {}

    void hear(const pb::LogEntry& line) override { intelligence_.hear(line); }

    void recall(const pb::View& view) override { take_in(view); }

    pb::Order choose(const pb::View& view, const Ask& ask) override {
        prepared_.reset();
        const Situation situation = take_in(view);
        if (has_passed_ && view.prompt().decision() == pb::DECISION_MOVE) {
            if (const Maybe order = cancel_an_order(situation, ask)) return *order;
            has_passed_ = !view.formations().empty();
        }
        const Plan plan(situation, scheme_, allocator_.postings());
        if (search_.budget.playouts() > 0) search_.budget.threads = effort_.threads();
        switch (view.prompt().decision()) {
            case pb::DECISION_DEPLOY:
                return or_end(deploy(situation, plan, ask, deployed_), view);
            case pb::DECISION_MOVE:
                return or_end(move(situation, plan, ask), view);
            case pb::DECISION_REACT:
                return second_thoughts(situation, plan, ask, react(situation, plan, ask));
            case pb::DECISION_ATTACK:
                if (character_.by_formation && view.status().turn().map() == pb::MAP_TACTICAL) {
                    pb::Order order;
                    order.mutable_fight();
                    return order;
                }
                return choose_attack(situation, scheme_, ask);
            default:
                return second_thoughts(situation, plan, ask, reply(situation, plan));
        }
    }

    std::optional<pb::Order> prepare(const pb::View& view) override {
        if (!prepared_) {
            intelligence_.observe(view);
            const Situation situation(theatre_, tables_, intelligence_, view, seat_);
            prepared_ =
                orders_for_a_pass(situation, Plan(situation, scheme_, allocator_.postings()));
        }
        if (prepared_->empty()) return {};
        has_passed_ = true;
        pb::Order order = std::move(prepared_->front());
        prepared_->pop_front();
        return order;
    }

    std::string explain(const pb::View& view, const pb::Order& order, const Ask& ask) override {
        const Situation situation(theatre_, tables_, intelligence_, view, seat_);
        return reason_for(situation, Plan(situation, scheme_, allocator_.postings()), ask, order);
    }

    std::optional<Appraisal> appraise(const pb::View& view, const Ask& ask,
                                      const pb::View& after) override {
        const Situation situation = take_in(view);
        if (intelligence_.belief() == nullptr) return {};
        return review_moves(situation, Plan(situation, scheme_, allocator_.postings()), ask,
                            search_, after);
    }

private:
    using Maybe = std::optional<pb::Order>;

    static pb::Order or_end(const Maybe& order, const pb::View& view) {
        return order ? *order : plain_reply(view.prompt());
    }

    static bool time_to_confer(const pb::View& view) {
        return view.prompt().decision() == pb::DECISION_MOVE ||
               view.prompt().decision() == pb::DECISION_DEPLOY;
    }

    // New delays mean new routes, which take too long to find in every turn.
    void survey(const Situation& situation) {
        const int turn =
            static_cast<int>(situation.view.status().turn().index()) % theatre_.turns_a_date();
        if (!scheme_.uses_allocator()) {
            if (turn == 0)
                theatre_.set_delays(delays_by(theatre_, situation.foes, situation.invader));
        } else if (turn == 0 || turn == theatre_.turns_a_date() / 2) {
            theatre_.set_delays(delays_by_strength(situation));
        }
    }

    // All that outlasts a phase changes here and nowhere else, so recalling a view is as good as
    // having played it.
    Situation take_in(const pb::View& view) {
        intelligence_.observe(view);
        Situation situation(theatre_, tables_, intelligence_, view, seat_);
        begin_phase(situation);
        rng_ = Rng(mix(phase_seed(), ++decisions_));
        if (is_worth_a_search(view)) ++searched_;
        return situation;
    }

    std::uint64_t phase_seed() const {
        const auto [turn, phase, phasing] = phase_;
        return mix(seed_, 64 * turn + 8 * phase + phasing);
    }

    static bool is_worth_a_search(const pb::View& view) {
        const pb::Decision decision = view.prompt().decision();
        return view.status().turn().map() == pb::MAP_TACTICAL && view.prompt().options_size() > 1 &&
               (decision == pb::DECISION_RETREAT || decision == pb::DECISION_ADVANCE ||
                decision == pb::DECISION_REACT);
    }

    // The planner's answer to a prompt, unless playouts find a better among the options.
    pb::Order second_thoughts(const Situation& situation, const Plan& plan, const Ask& ask,
                              pb::Order planned) {
        if (search_.budget.playouts() == 0 || !is_worth_a_search(situation.view) ||
            searched_ > decisions_searched)
            return planned;
        const std::string first = planned.SerializeAsString();
        std::vector<pb::Order> proposals{std::move(planned)};
        for (const pb::Option& option : situation.view.prompt().options()) {
            const pb::Order& order = option.order();
            if (!order.has_undo() && order.SerializeAsString() != first)
                proposals.insert(proposals.begin() + 1 + rng_.below(proposals.size()), order);
        }
        proposals.resize(std::min(proposals.size(), 1 + most_alternatives));
        const Budget share = search_.budget.share(decisions_searched);
        return proposals[best_of(situation, plan, ask, proposals, share, rng_)];
    }

    void begin_phase(const Situation& situation) {
        const pb::Status& status = situation.view.status();
        const std::tuple phase{status.turn().index(), status.phase(), status.phasing()};
        if (phase != std::exchange(phase_, phase)) {
            scheme_ = tempered(temper_, situation);
            theatre_.forget_routes();
            rng_ = Rng(phase_seed());
            decisions_ = searched_ = 0;
            search_.budget = Budget(effort_.work, effort_.limit);
            campaign_.emplace(search_);
            tactical_.emplace(search_, character_.by_formation);
            if (status.phase() == pb::PHASE_MOVEMENT && status.phasing() == seat_)
                survey(situation);
            if (scheme_.uses_allocator() && time_to_confer(situation.view)) {
                allocator_.confer(situation, scheme_, search_);
            }
        }
    }

    Maybe move(const Situation& situation, const Plan& plan, const Ask& ask) {
        if (situation.view.status().turn().map() == pb::MAP_TACTICAL) {
            return tactical_->next(situation, plan, ask);
        }
        if (Maybe order = character_.by_formation ? free_a_force(situation) : Maybe{}) return order;
        if (Maybe order = campaign_->next(situation, plan, ask)) return order;
        return scheme_.caution > 0 ? blow_a_bridge(situation, plan, ask) : Maybe{};
    }

    Theatre theatre_;
    CombatTables tables_;
    Intelligence intelligence_;
    std::uint64_t seed_;
    pb::Seat seat_;
    Character character_;
    Effort effort_;
    Scheme temper_;  // as drawn for the game
    Scheme scheme_;  // as it stands in this phase
    Rng rng_;
    Allocator allocator_;
    Search search_;
    std::tuple<unsigned, pb::Phase, pb::Seat> phase_{};
    int decisions_ = 0;  // in this phase
    int searched_ = 0;
    std::optional<CampaignPhase> campaign_;
    std::optional<TacticalPhase> tactical_;
    std::set<std::string> deployed_;
    std::optional<std::deque<pb::Order>> prepared_;  // yet to be given, since its last turn
    bool has_passed_ = false;
};

}  // namespace

std::unique_ptr<Bot> make_general(const std::shared_ptr<const rules::Edition>& edition,
                                  const pb::Settings& settings, pb::Seat seat, std::uint64_t seed,
                                  Character character, const Effort& effort) {
    return std::make_unique<General>(edition, settings, seat, seed, std::move(character), effort);
}

}  // namespace sambre::bot
