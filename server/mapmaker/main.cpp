#include <fmt/format.h>

#include "server/mapmaker/tables.h"
#include "server/module/files/folder.h"

int main(int argc, char** argv) try {
    if (argc != 3)
        throw std::runtime_error("Usage: sambre-mapmaker GEOGRAPHY_FOLDER MODULE_FOLDER");
    const std::filesystem::path module = argv[2];
    for (const auto& [name, text] : sambre::mapmaker::make_tables(argv[1], module)) {
        sambre::modules::write_file(module / name, text);
    }
} catch (const std::exception& error) {
    std::fprintf(stderr, "%s\n", error.what());
    return 1;
}
