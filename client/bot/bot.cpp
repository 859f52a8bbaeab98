#include "client/bot/bot.h"

#include <fmt/format.h>

#include <stdexcept>

#include "client/bot/random_bot.h"

namespace sambre::bot {

std::unique_ptr<Bot> make_bot(std::string_view level, const pb::Module& module,
                              const pb::Settings& settings, pb::Seat /*seat*/, std::uint64_t seed) {
    if (level == "random" || level == "basic") return make_random_bot(module, settings, seed);
    throw std::invalid_argument(fmt::format("There is no bot level \"{}\"; the levels are {}.",
                                            level, fmt::join(levels(), ", ")));
}

std::vector<std::string> levels() { return {"random", "basic"}; }

}  // namespace sambre::bot
