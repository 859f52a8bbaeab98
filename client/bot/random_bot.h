#pragma once

#include "client/bot/bot.h"

namespace sambre::bot {

// Gives orders of every kind by chance, with a leaning towards the enemy so that there are battles.
std::unique_ptr<Bot> make_random_bot(const pb::Module& module, const pb::Settings& settings,
                                     std::uint64_t seed);

}  // namespace sambre::bot
