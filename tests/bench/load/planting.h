#pragma once

#include "tests/bench/load/job.h"

namespace sambre::bench {

// Makes the folder `data`, as a server would have left it. Its first `games` games have been played
// up to their stretches, and `young` more for a few orders. With `laps`, a game has first been
// played that far and taken back to its start so many times, which makes its journal longer.
Figures plant_games(const Job& job);

}  // namespace sambre::bench
