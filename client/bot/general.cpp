#include "client/bot/general.h"

#include <tuple>

#include "client/bot/attacks.h"
#include "client/bot/campaign_phase.h"
#include "client/bot/replies.h"
#include "client/bot/tactical_phase.h"

namespace sambre::bot {
namespace {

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

class General final : public Bot {
public:
    General(const pb::Module& module, const pb::Settings& settings, pb::Seat seat,
            std::uint64_t seed, Character character, const Effort& effort)
        : theatre_(module, settings),
          tables_(theatre_.rules),
          intelligence_(theatre_, seat, character.tracks_enemy),
          seat_(seat),
          character_(std::move(character)),
          effort_(effort),
          scheme_(character_.schemes[Luck(seed).below(character_.schemes.size())]),
          luck_(seed),
          search_{luck_, character_.rounds, character_.rounds > 1 ? effort.threads : 1} {}

    pb::Order choose(const pb::View& view, const Ask& ask) override {
        intelligence_.observe(view);
        const Situation situation(theatre_, tables_, intelligence_, view, seat_);
        begin_phase(situation);
        const Plan& plan = *plan_;
        switch (view.prompt().decision()) {
            case pb::DECISION_DEPLOY:
                return or_end(deploy(situation, plan, ask, deployed_), view);
            case pb::DECISION_MOVE:
                return or_end(move(situation, plan, ask), view);
            case pb::DECISION_REACT:
                return react(situation, plan, ask);
            case pb::DECISION_ATTACK:
                return choose_attack(situation, scheme_, ask, search_);
            default:
                return reply(situation, plan);
        }
    }

private:
    using Maybe = std::optional<pb::Order>;

    static pb::Order or_end(const Maybe& order, const pb::View& view) {
        return order ? *order : plain_reply(view.prompt());
    }

    void begin_phase(const Situation& situation) {
        const pb::Status& status = situation.view.status();
        const std::tuple phase{status.turn().index(), status.phase(), status.phasing()};
        if (phase != std::exchange(phase_, phase)) {
            theatre_.forget_routes();
            search_.deadline = std::chrono::steady_clock::now() + 4 * effort_.limit / 5;
            campaign_.emplace(search_);
            tactical_.emplace(search_);
            if (status.turn().map() == pb::MAP_CAMPAIGN && status.phase() == pb::PHASE_MOVEMENT) {
                theatre_.set_delays(delays_by(theatre_, situation.foes, situation.invader));
            }
        }
        plan_.emplace(situation, scheme_);
    }

    Maybe move(const Situation& situation, const Plan& plan, const Ask& ask) {
        if (situation.view.status().turn().map() == pb::MAP_TACTICAL) {
            return tactical_->next(situation, plan, ask);
        }
        return campaign_->next(situation, plan, ask);
    }

    Theatre theatre_;
    Tables tables_;
    Intelligence intelligence_;
    pb::Seat seat_;
    Character character_;
    Effort effort_;
    Scheme scheme_;
    Luck luck_;
    Search search_;
    std::tuple<unsigned, pb::Phase, pb::Seat> phase_{};
    std::optional<Plan> plan_;
    std::optional<CampaignPhase> campaign_;
    std::optional<TacticalPhase> tactical_;
    std::set<std::string> deployed_;
};

}  // namespace

std::unique_ptr<Bot> make_general(const pb::Module& module, const pb::Settings& settings,
                                  pb::Seat seat, std::uint64_t seed, Character character,
                                  const Effort& effort) {
    return std::make_unique<General>(module, settings, seat, seed, std::move(character), effort);
}

}  // namespace sambre::bot
