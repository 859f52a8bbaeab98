#include "client/bot/bot.h"

#include <fmt/format.h>

#include <stdexcept>

#include "client/bot/general.h"
#include "client/bot/orders.h"
#include "client/bot/random_bot.h"

namespace sambre::bot {
namespace {

constexpr float bold = 0.12F;
constexpr float steady = 0.02F;

Character basic_character(pb::Seat seat) {
    if (seat == pb::SEAT_FRENCH) {
        return {.schemes = {{.daring = bold, .patience = 0.3F, .wing = 0.35F},
                            {.daring = bold, .patience = 0.3F, .wing = 0.5F}}};
    }
    return {.schemes = {{.aim = Aim::bar_the_way, .daring = steady, .vigilance = 0.5F},
                        {.aim = Aim::bar_the_way, .daring = steady, .vigilance = 1}}};
}

bool on_tactical_map(const pb::Module& module, unsigned campaign_hex) {
    const auto& covers = module.link().covers();
    for (int i = 1; i < covers.size(); i += 2) {
        if (covers[i] == campaign_hex) return true;
    }
    return false;
}

// An objective on the tactical map must be fought for there; any other is reached with the army
// kept whole.
Character strong_character(pb::Seat seat, bool pitched, const Effort& effort) {
    Scheme scheme{.overland = true, .caution = 0.6F};
    if (seat == pb::SEAT_FRENCH) {
        scheme = {.overland = true,
                  .daring = pitched ? bold : 0.03F,
                  .caution = pitched ? 0.3F : 0.6F,
                  .thrift = 2,
                  .patience = 0.4F};
    }
    return {.schemes = {scheme}, .tracks_enemy = true, .rounds = 1 + effort.depth};
}

// Each is played with `basic`'s skill, and by either seat as far as it can.
const std::vector<std::pair<std::string, Scheme>>& ruses() {
    static const std::vector<std::pair<std::string, Scheme>> ruses{
        {"trick-dash", {Aim::objective, true, bold}},
        {"trick-raid", {Aim::objective, false, bold, 0, Ruse::cavalry_raid}},
        {"trick-stack", {Aim::enemy, true, bold, 0, Ruse::one_stack}},
        {"trick-stay", {Aim::bar_the_way, true, steady}},
        {"trick-cork", {Aim::bar_the_way, false, steady, 0, Ruse::corks}},
        {"trick-sit", {Aim::objective, true, 0}}};
    return ruses;
}

}  // namespace

std::unique_ptr<Bot> make_bot(std::string_view level, const pb::Module& module,
                              const pb::Settings& settings, pb::Seat seat, std::uint64_t seed,
                              const Effort& effort) {
    const auto general = [&](Character character) {
        return make_general(module, settings, seat, seed, std::move(character), effort);
    };
    if (level == "random") return make_random_bot(module, settings, seed);
    if (level == "basic") return general(basic_character(seat));
    if (level == "strong") {
        const bool pitched = on_tactical_map(module, scenario_of(module, settings).objective());
        return general(strong_character(seat, pitched, effort));
    }
    for (const auto& [name, scheme] : ruses()) {
        if (level == name) return general({.schemes = {scheme}});
    }
    throw std::invalid_argument(fmt::format("There is no bot level \"{}\"; the levels are {}.",
                                            level, fmt::join(levels(), ", ")));
}

std::vector<std::string> levels() { return {"random", "basic", "strong"}; }

std::vector<std::string> tricks() {
    std::vector<std::string> names;
    for (const auto& ruse : ruses()) names.push_back(ruse.first);
    return names;
}

}  // namespace sambre::bot
