#pragma once

#include "server/app/settings.h"

namespace sambre::app {

// `check`, and `module new`, `check`, `draw` and `save-scenario`.
void add_module_commands(CLI::App& app, const Settings& settings);

}  // namespace sambre::app
