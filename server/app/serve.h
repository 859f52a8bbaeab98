#pragma once

#include "server/app/settings.h"

namespace sambre::app {

// Serves until SIGTERM or SIGINT. What keeps it from starting is thrown, as a line for the
// operator.
void serve(Settings settings);

}  // namespace sambre::app
