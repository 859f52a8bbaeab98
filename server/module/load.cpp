#include "server/module/load.h"

#include <fmt/format.h>

#include <algorithm>
#include <cctype>

#include "server/module/parts/parts.h"

namespace sambre::modules {

namespace fs = std::filesystem;

namespace {

constexpr int most_turns = 8;

void read_heading(Source& source, pb::Module& module) {
    Settings& settings = source.module_settings();
    module.set_id(source.own_setting("id").id());
    module.set_title(settings["title"].words());
    if (const Value credit = settings["credit"]; credit.given()) {
        module.set_credit(credit.words(1000));
    }
    module.add_sides(settings["invader"].words(24));
    module.add_sides(settings["defender"].words(24));
    if (!module.sides(0).empty() && plain(module.sides(0)) == plain(module.sides(1))) {
        settings["defender"].fault("the two sides have one name. Give each its own.");
    }
}

void read_turns(Source& source, pb::Module& module) {
    const Table table = source.table("turns.csv", {{"letter", "name", "night"}, 0});
    std::string letters;
    for (const Row& row : table.rows) {
        const std::string written = plain(row["letter"].text);
        const bool is_letter = written.size() == 1 && written[0] >= 'a' && written[0] <= 'z';
        if (!is_letter || letters.find(written) != std::string::npos) {
            row["letter"].fault("each turn needs a letter of its own, from A to Z.");
        }
        letters += written;
        pb::TacticalTurn& turn = *module.add_turns();
        turn.set_letter(
            std::string(1, is_letter ? static_cast<char>(written[0] - 'a' + 'A') : '?'));
        turn.set_name(row["name"].words(24));
        turn.set_night(row["night"].flag());
    }
    const bool has_day = !std::ranges::all_of(module.turns(), &pb::TacticalTurn::night);
    if (table.sound && (module.turns_size() > most_turns || !has_day)) {
        source.faults().add(
            table.shown,
            fmt::format("a date has 1 to {} turns, at least one of them by day.", most_turns));
    }
}

}  // namespace

Package read_module(Folder folder, Faults& faults) {
    Source source(std::move(folder), faults);
    Package package;
    pb::Module& module = package.module;
    read_heading(source, module);
    read_turns(source, module);
    read_rules(source, *module.mutable_rules());
    const bool gridded = read_grids(source, module);
    // Without its grids every hex of a module would be faulted, and to no purpose.
    if (!gridded) faults.throw_if_any();
    const bool linked = read_link(source, module);
    bool waters_sound = true;
    for (const Scale scale : {Scale::campaign, Scale::tactical}) {
        auto& map =
            scale == Scale::campaign ? *module.mutable_campaign() : *module.mutable_tactical();
        waters_sound = read_map(source, scale, map) && waters_sound;
        read_scan(source, scale, map, package.pictures);
    }
    const Roster roster = read_armies(source, module);
    read_crossing(source, roster, linked && waters_sound, module);
    read_entries(source, linked, module);
    read_scenarios(source, roster, module);
    source.module_settings().fault_strangers();
    source.fault_strangers();
    faults.throw_if_any();
    return package;
}

Package load_package(const fs::path& folder) {
    Faults faults;
    return read_module(read_folder(folder, faults), faults);
}

pb::Module load(const fs::path& folder) { return load_package(folder).module; }

pb::Module load_grids(const fs::path& folder) {
    Faults faults;
    Source source(read_folder(folder, faults), faults);
    pb::Module module;
    if (read_grids(source, module)) read_link(source, module);
    faults.throw_if_any();
    return module;
}

fs::path default_folder() {
    std::error_code error;
    const fs::path prefix = fs::read_symlink("/proc/self/exe", error).parent_path().parent_path();
    fs::path installed = prefix / "share/sambre/modules" / SAMBRE_DEFAULT_MODULE;
    if (!error && fs::is_directory(installed, error)) return installed;
    return fs::path(SAMBRE_SOURCE_MODULES) / SAMBRE_DEFAULT_MODULE;
}

std::vector<fs::path> folders_beside(const fs::path& folder) {
    std::error_code error;
    fs::path own = fs::weakly_canonical(fs::absolute(folder, error), error);
    if (!own.has_filename()) own = own.parent_path();
    std::vector<fs::path> found;
    for (const auto& entry : fs::directory_iterator(own.parent_path(), error)) {
        if (entry.path() != own && fs::exists(entry.path() / "module.toml", error)) {
            found.push_back(entry.path());
        }
    }
    std::ranges::sort(found);
    return found;
}

}  // namespace sambre::modules
