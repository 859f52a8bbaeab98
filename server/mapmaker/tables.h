#pragma once

#include <filesystem>
#include <map>
#include <string>

namespace sambre::mapmaker {

// Lays a module's two grids on a geography. Gives each map table's text, by its path in the module.
std::map<std::string, std::string> make_tables(const std::filesystem::path& geography_folder,
                                               const std::filesystem::path& module_folder);

}  // namespace sambre::mapmaker
