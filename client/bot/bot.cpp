#include "client/bot/bot.h"

#include <fmt/format.h>

#include <algorithm>
#include <numbers>
#include <stdexcept>

#include "client/bot/general.h"
#include "client/bot/orders.h"
#include "client/bot/random_bot.h"
#include "server/rules/game.h"

namespace sambre::bot {
namespace {

constexpr float bold = 0.12F;
constexpr float steady = 0.02F;
constexpr int experts_patience = 4;
constexpr int guesses_for_playouts = 24;
constexpr int guesses_for_planning = 8;

Character basic_character(pb::Seat seat) {
    if (seat == pb::SEAT_FRENCH) {
        return {.schemes = {{.daring = bold, .patience = 0.3F, .wing = 0.35F},
                            {.daring = bold, .patience = 0.3F, .wing = 0.5F}}};
    }
    return {.schemes = {{.aim = Aim::bar_the_way, .daring = steady, .vigilance = 0.5F, .greed = 2},
                        {.aim = Aim::bar_the_way, .daring = steady, .vigilance = 1, .greed = 2}}};
}

// Without towns there is one place to go. If that is on the tactical map it must be fought for
// there; any other is reached with the army kept whole.
Scheme for_the_objective(pb::Seat seat, bool pitched) {
    if (seat != pb::SEAT_FRENCH) return {.overland = true, .caution = 0.6F};
    return {.overland = true,
            .daring = pitched ? bold : 0.03F,
            .caution = pitched ? 0.3F : 0.6F,
            .thrift = pitched ? 1.F : 2.F,
            .patience = 0.4F};
}

// Daring, caution and preferences are drawn at random for each game.
Scheme for_the_country(pb::Seat seat, Rng rng) {
    const auto about = [&](float usual) {
        return usual * static_cast<float>(rng.between(0.8, 1.2));
    };
    const bool invader = seat == pb::SEAT_FRENCH;
    return {.aim = Aim::allocated,
            .daring = about(invader ? 0.08F : 0.06F),
            .caution = about(invader ? 0.35F : 0.5F),
            .thrift = invader ? 1.15F : 0.9F,
            .patience = invader ? 0.3F : 0,
            .greed = about(invader ? 5.5F : 4.5F),
            .whim = static_cast<float>(rng.between(0, 2 * std::numbers::pi))};
}

Character strong_character(const pb::Module& module, const pb::Scenario& scenario, pb::Seat seat,
                           std::uint64_t seed, const Effort& effort) {
    Scheme scheme = scenario.towns().empty() && scenario.depots().empty()
                        ? for_the_objective(seat, on_tactical_map(module, scenario.objective()))
                        : for_the_country(seat, Rng(seed).fork());
    scheme.encircles = true;
    return {.schemes = {scheme},
            .guesses = effort.work.count() > 0 ? guesses_for_playouts : guesses_for_planning,
            .rounds = 1 + effort.depth};
}

// It has `strong`'s strategy, but it takes markers at their face, never closes a ring on purpose,
// waits for long odds, and gives little thought to the enemy's next move.
Character beginners_character(Character strong) {
    for (Scheme& scheme : strong.schemes) {
        scheme.encircles = false;
        scheme.thrift *= 3;
        scheme.caution /= 10;
    }
    return {.schemes = strong.schemes, .rounds = 1};
}

// Each is played with `basic`'s skill, and by either seat as far as it can.
const std::vector<std::pair<std::string, Scheme>>& ruses() {
    static const std::vector<std::pair<std::string, Scheme>> ruses{
        {"trick-dash", {Aim::objective, true, bold}},
        {"trick-raid", {Aim::objective, false, bold, 0, Ruse::cavalry_raid}},
        {"trick-stack", {Aim::enemy, true, bold, 0, Ruse::one_stack}},
        {"trick-towns", {.daring = steady, .ruse = Ruse::scatter, .greed = 5}},
        {"trick-stay", {Aim::bar_the_way, true, steady}},
        {"trick-cork", {Aim::bar_the_way, false, steady, 0, Ruse::corks}},
        {"trick-sit", {Aim::objective, true, 0}},
        {"trick-bar", {Aim::bar_the_way, false, steady, 0, Ruse::bars}},
        {"trick-squat", {.ruse = Ruse::squatters, .greed = 5}},
        {"trick-barge", {.daring = bold, .ruse = Ruse::barging, .patience = 0.3F}},
        {"trick-rush", {Aim::bar_the_way, true, steady, 0, Ruse::rush}},
        {"trick-vanish", {.daring = steady, .ruse = Ruse::vanishing}},
        {"trick-feint", {Aim::bar_the_way, false, steady, 0, Ruse::feint}}};
    return ruses;
}

}  // namespace

Effort Effort::within(Seconds time, int threads) {
    return {.threads = [threads] { return threads; },
            .work = 0.75 * time * threads,
            .limit = 0.85 * time};
}

std::unique_ptr<Bot> make_bot(std::string_view level, const pb::Module& module,
                              const pb::Settings& settings, pb::Seat seat, std::uint64_t seed,
                              const Effort& effort) {
    if (level == "random") return make_random_bot(module, settings, seed);
    return make_bot(level, rules::make_edition(module), settings, seat, seed, effort);
}

std::unique_ptr<Bot> make_bot(std::string_view level,
                              const std::shared_ptr<const rules::Edition>& edition,
                              const pb::Settings& settings, pb::Seat seat, std::uint64_t seed,
                              const Effort& effort) {
    const pb::Module& module = edition->module;
    const bool by_formation = std::ranges::count(formation_levels(), level) != 0;
    if (by_formation) level = level.substr(0, level.find('-'));
    const auto general = [&](Character character, int thinking = 0) {
        character.by_formation = by_formation;
        return make_general(
            edition, settings, seat, seed, std::move(character),
            {effort.threads, effort.depth, thinking * effort.work, thinking * effort.limit});
    };
    const auto strong = [&] {
        return strong_character(module, scenario_of(module, settings), seat, seed, effort);
    };
    if (level == "random") return make_random_bot(module, settings, seed);
    if (level == "beginner") return general(beginners_character(strong()));
    if (level == "basic") return general(basic_character(seat));
    if (level == "strong") return general(strong(), 1);
    if (level == "expert") return general(strong(), experts_patience);
    for (const auto& [name, scheme] : ruses()) {
        if (level == name) return general({.schemes = {scheme}});
    }
    throw std::invalid_argument(fmt::format("There is no bot level \"{}\"; the levels are {}.",
                                            level, fmt::join(levels(), ", ")));
}

std::vector<std::string> levels() { return {"random", "beginner", "basic", "strong", "expert"}; }

std::vector<std::string> formation_levels() { return {"basic-formations", "strong-formations"}; }

std::vector<std::string> tricks() {
    std::vector<std::string> names;
    for (const auto& ruse : ruses()) names.push_back(ruse.first);
    return names;
}

}  // namespace sambre::bot
