#pragma once

#include <set>
#include <vector>

#include "server/module/files/source.h"
#include "server/module/load.h"

// The steps by which a module's files become a pb::Module. Each puts into it only what is in
// range, whatever faults it finds, so that the later steps can run and find theirs.
namespace sambre::modules {

inline const std::vector<std::string> terrain_names{"clear",   "town",  "woods",   "marsh",
                                                    "chateau", "crest", "fortress"};
inline const std::vector<std::string> road_names{"secondary", "primary"};
inline const std::vector<std::string> water_names{"stream", "river", "primary river"};
inline const std::vector<std::string> map_names{"campaign", "tactical"};
inline const std::vector<std::string> weather_names{"roll", "fair", "rain", "mud"};

// The ids that scenarios and the crossing may name.
struct Roster {
    Names armies{"an army", "armies.csv", true, {}};
    Names leaders{"a leader", "leaders.csv", true, {}};
    Names pieces{"a leader or a unit", "leaders.csv or units.csv", true, {}};
};

// These two say whether they found no fault.
bool read_grids(Source& source, pb::Module& module);
bool read_link(Source& source, pb::Module& module);

void read_rules(Source& source, pb::Rules& rules);
// Says whether its waters were all read.
bool read_map(Source& source, Scale scale, pb::HexMapData& map);
void read_scan(Source& source, Scale scale, pb::HexMapData& map, std::vector<Picture>& pictures);
Roster read_armies(Source& source, pb::Module& module);
void read_crossing(Source& source, const Roster& roster, bool maps_sound, pb::Module& module);
void read_entries(Source& source, bool linked, pb::Module& module);
void read_scenarios(Source& source, const Roster& roster, pb::Module& module);
void read_set_up(Source& source, const Roster& roster, const pb::Module& module,
                 pb::Scenario& scenario);

// All of them, in order.
Package read_module(Folder folder, Faults& faults);

}  // namespace sambre::modules
