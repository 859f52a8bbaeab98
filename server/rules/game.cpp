#include "server/rules/game.h"

#include "server/rules/events.h"
#include "server/rules/orders.h"
#include "server/rules/sequence.h"
#include "server/rules/setup.h"
#include "server/rules/victory.h"
#include "server/rules/view/memory.h"
#include "server/rules/view/prompt.h"
#include "server/rules/view/view.h"

namespace sambre::rules {

struct Game::Step {
    State state;
    pb::Seat seat = pb::SEAT_UNSPECIFIED;  // whose order led here
    Audience audience = 0;                 // and who was told of it
};

namespace {

constexpr std::size_t most_undos = 100;

// Runs `act` on a draft of the state, and gives the entry that it comes to.
template <class Act>
pb::Entry draft_entry(const Ruleset& ruleset, const State& state, const DiceSeed& seed, Act act) {
    pb::Entry entry;
    State draft = state;
    Play play(ruleset, draft, seed, entry);
    act(play, entry);
    *entry.mutable_events() = events_between(state, draft);
    return entry;
}

}  // namespace

std::shared_ptr<const Edition> make_edition(pb::Module module) {
    return std::make_shared<const Edition>(std::move(module));
}

const pb::Module& module_of(const Edition& edition) { return edition.module; }

Game::Game(std::shared_ptr<const Edition> edition, const pb::Settings& settings, DiceSeed seed)
    : ruleset_(std::make_shared<const Ruleset>(std::move(edition), settings)),
      seed_(seed),
      steps_(1) {}
Game::Game(const Game& other) = default;
Game& Game::operator=(const Game& other) = default;
Game::Game(Game&& other) noexcept = default;
Game& Game::operator=(Game&& other) noexcept = default;
Game::~Game() = default;

pb::Entry Game::opening() const {
    return draft_entry(*ruleset_, State{}, seed_,
                       [](Play& play, pb::Entry& /*entry*/) { begin_game(play); });
}

Verdict Game::decide(pb::Seat seat, const pb::Order& order) const try {
    return draft_entry(*ruleset_, state(), seed_, [&](Play& play, pb::Entry& entry) {
        entry.set_seat(seat);
        *entry.mutable_order() = order;
        if (order.has_undo()) {
            take_back(play, seat);
            entry.set_undo(pb::Entry::UNDO_DONE);
            return;
        }
        carry_out(play, seat, order);
        remember(play, state());
        if (!play.revealed())
            entry.set_undo(order.has_standing() ? pb::Entry::UNDO_APART : pb::Entry::UNDO_ALLOWED);
    });
} catch (const Refused& refused) {
    return refused.refusal;
}

// 2.7. Those who were not told of the order are not told that it is taken back.
void Game::take_back(Play& play, pb::Seat seat) const {
    unless(why_not_act(play, seat));
    if (!can_undo() || steps_.back().seat != seat) {
        refuse(
            "2.7",
            "There is nothing to undo: it goes back only to the last die rolled or thing revealed");
    }
    play.now = steps_[steps_.size() - 2].state;
    play.actor = side_of(seat);
    play.tell(
        steps_.back().audience, Log::TOPIC_UNDO, "2.7",
        fmt::format("The {} side takes back its last order.", ruleset_->side_name(play.actor)));
}

void Game::apply(const pb::Entry& entry) {
    switch (entry.undo()) {
        case pb::Entry::UNDO_ALLOWED: {
            if (steps_.size() > most_undos) steps_.erase(steps_.begin());
            Step next{state(), entry.seat(), own(side_of(entry.seat()))};
            for (const pb::Report& report : entry.reports()) next.audience |= report.audience();
            steps_.push_back(next);
            break;
        }
        case pb::Entry::UNDO_DONE:
            // Its events lead to the step before, so they are needed only if that one is gone.
            if (can_undo()) steps_.pop_back();
            break;
        case pb::Entry::UNDO_APART:
            for (Step& step : steps_) apply_events(step.state, entry.events());
            return;
        default:
            steps_.erase(steps_.begin(), steps_.end() - 1);
    }
    apply_events(steps_.back().state, entry.events());
}

pb::View Game::view(pb::Seat seat) const {
    pb::View view = view_of({*ruleset_, state()}, seat);
    if (can_undo() && steps_.back().seat == seat && to_act() == seat) {
        offer(*view.mutable_prompt()->mutable_options(), "Undo").mutable_order()->mutable_undo();
    }
    return view;
}

// An order is tried with other dice, and nothing is kept of it but the forecast, which is made
// before anything happens, or the refusal.
pb::Answer Game::answer(pb::Seat seat, const pb::Question& question) const {
    pb::Answer answer;
    try {
        if (question.has_about()) {
            describe_piece({*ruleset_, state()}, seat, question.about(), answer);
            return answer;
        }
        State draft = state();
        pb::Entry unused;
        const DiceSeed other_dice;
        Play play(*ruleset_, draft, other_dice, unused);
        play.forecast = answer.mutable_forecast();
        if (question.order().has_undo()) {
            take_back(play, seat);
        } else {
            carry_out(play, seat, question.order());
        }
    } catch (const Refused& refused) {
        answer.Clear();
        *answer.add_refusals() = refused.refusal;
    }
    return answer;
}

pb::Entry Game::snapshot() const {
    pb::Entry entry;
    *entry.mutable_events() = events_between(State{}, state());
    return entry;
}

bool Game::can_undo() const { return steps_.size() > 1; }

pb::Entry Game::rewind_to(const Game& earlier) const {
    return draft_entry(*ruleset_, state(), seed_, [&](Play& play, pb::Entry& entry) {
        entry.set_seat(pb::SEAT_MODERATOR);
        play.now = earlier.state();
        play.now.dice = state().dice;
        play.now.standing = state().standing;
    });
}

pb::Entry Game::adjudicate(pb::Seat winner) const {
    return draft_entry(*ruleset_, state(), seed_, [&](Play& play, pb::Entry& entry) {
        entry.set_seat(pb::SEAT_MODERATOR);
        end_game(play, side_of(winner), Ending::adjudicated);
    });
}

pb::Scenario Game::as_scenario() const { return scenario_of({*ruleset_, state()}); }

pb::Seat Game::to_act() const { return seat_of(awaited({*ruleset_, state()}).side); }

bool Game::over() const { return state().clock.phase == Phase::over; }

pb::Status Game::status(pb::Seat seat) const { return status_of({*ruleset_, state()}, seat); }

std::vector<pb::Turn> Game::track() const {
    std::vector<pb::Turn> turns(ruleset_->turn_count());
    for (int turn = 0; turn < ruleset_->turn_count(); ++turn) ruleset_->describe(turn, turns[turn]);
    return turns;
}

const pb::Settings& Game::settings() const { return ruleset_->settings; }

const pb::Module& Game::module() const { return ruleset_->module; }

const Ruleset& Game::ruleset() const { return *ruleset_; }

const State& Game::state() const { return steps_.back().state; }

}  // namespace sambre::rules
