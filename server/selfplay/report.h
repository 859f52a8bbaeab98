#pragma once

#include "server/selfplay/series.h"

namespace sambre::selfplay {

// A page of plots that needs no other file.
std::string report_page(const Series& series);

}  // namespace sambre::selfplay
