#pragma once

#include "server/app/settings.h"

namespace sambre::app {

// `games …` and `db …`, which work on the data folder that the settings name.
void add_operator_commands(CLI::App& app, const Settings& settings);

}  // namespace sambre::app
