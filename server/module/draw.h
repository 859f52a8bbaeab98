#pragma once

#include <map>
#include <string>

#include "common/pb.h"
#include "proto/module.pb.h"

namespace sambre::modules {

// A checked module's maps, fit to print: campaign.svg, tactical.svg and link.svg, by those names.
std::map<std::string, std::string> draw(const pb::Module& module);

}  // namespace sambre::modules
