#pragma once

#include "server/selfplay/series.h"

namespace sambre::selfplay {

std::string summary_text(const Series& series);  // a table for the terminal
std::string summary_json(const Series& series);  // one object, on one line

std::string fixture_text(const Series& series);   // who played what
std::string percent_text(const Estimate& share);  // "42% (35 to 49)"

}  // namespace sambre::selfplay
