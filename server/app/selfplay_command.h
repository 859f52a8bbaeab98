#pragma once

namespace CLI {
class App;
}

namespace sambre::app {

void add_selfplay_command(CLI::App& app);

}  // namespace sambre::app
