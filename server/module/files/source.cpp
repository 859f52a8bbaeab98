#include "server/module/files/source.h"

#include <fmt/format.h>

#include <algorithm>
#include <ranges>

#include "common/text.h"
#include "server/module/load.h"

namespace sambre::modules {

namespace fs = std::filesystem;

namespace {

constexpr std::size_t most_layers = 8;

// Whether an entry of `replaces` names that file: "units", "units.csv" or a whole subfolder.
bool names_file(const Value& entry, const std::string& file) {
    const std::string name = folded(entry.text);
    return file == name || file.starts_with(name + ".") || file.starts_with(name + "/");
}

std::string key_of(const Row& row, const Layout& layout) {
    std::string key;
    for (std::size_t i = 0; i < layout.keys; ++i) {
        const std::string& text = row[layout.columns[i]].text;
        const auto number = number_in(text);
        key += (number ? fmt::to_string(*number) : plain(text)) + "\n";
    }
    return key;
}

// A row with a known key changes the cells that it fills, or removes that row; another is added.
void amend(std::vector<Row>& rows, std::vector<Row> amendments, const Layout& layout) {
    std::map<std::string, std::size_t> inherited;
    for (std::size_t i = 0; i < rows.size(); ++i) inherited.emplace(key_of(rows[i], layout), i);
    std::map<std::string, std::string> listed;
    for (Row& row : amendments) {
        const Value name = row[layout.columns.front()];
        const std::string key = key_of(row, layout);
        if (const auto [first, added] = listed.emplace(key, name.where); !added && name.given()) {
            name.fault(fmt::format("{} is listed already, at {}. Keep one, or rename the other.",
                                   cited(name.text), first->second));
            continue;
        }
        const auto old = name.given() ? inherited.find(key) : inherited.end();
        const bool removes = row["remove"].flag();
        if (old == inherited.end() && removes) {
            name.fault(fmt::format("there is no {} to remove.", cited(name.text)));
        } else if (old == inherited.end()) {
            rows.push_back(std::move(row));
        } else if (removes) {
            rows[old->second].cells.clear();
        } else {
            for (auto& [column, cell] : row.cells) {
                if (cell.given()) rows[old->second].cells[column] = std::move(cell);
            }
        }
    }
    std::erase_if(rows, [](const Row& row) { return row.cells.empty(); });
}

}  // namespace

std::vector<fs::path> possible_bases(const fs::path& folder) {
    std::vector<fs::path> bases = folders_beside(folder);
    bases.push_back(default_folder());
    for (fs::path& shipped : folders_beside(default_folder())) {
        if (std::ranges::find(bases, shipped) == bases.end()) bases.push_back(std::move(shipped));
    }
    return bases;
}

Source::Source(Folder own, Faults& faults) : faults_(&faults), module_settings_(faults) {
    add_layer(std::move(own));
    for (Value extends = layers_.back().settings["extends"]; extends.given();
         extends = layers_.back().settings["extends"]) {
        const fs::path base = find_base(extends);
        if (base.empty()) faults.throw_if_any();
        add_layer(read_folder(base, faults));
    }
    std::ranges::reverse(layers_);
    for (const Layer& layer : layers_) module_settings_.lay(layer.folder.files.at("module.toml"));
    for (const char* name : {"format", "extends", "replaces", "id"}) module_settings_[name];
}

void Source::add_layer(Folder folder) {
    Settings settings(*faults_);
    const auto file = folder.files.find("module.toml");
    if (file == folder.files.end()) {
        if (faults_->count() == 0 || !layers_.empty()) {
            faults_->add(folder.path.string(),
                         "there is no module.toml here. 'sambre-server module new' starts one.");
        }
        faults_->throw_if_any();
    }
    settings.lay(file->second);
    if (!settings.sound()) faults_->throw_if_any();
    const Value format = settings["format"];
    if (number_in(format.text) > format_version) {
        format.fault(fmt::format("this program reads format {}. The module needs a newer Sambre.",
                                 format_version));
        faults_->throw_if_any();
    }
    format.whole(1, format_version);
    std::vector<Value> replaces = settings["replaces"].list();
    layers_.push_back({std::move(folder), std::move(settings), std::move(replaces)});
}

// By name alone, so that a module cannot lead the server to any other folder.
fs::path Source::find_base(const Value& extends) const {
    const std::string name = extends.id();
    if (name.empty()) return {};
    std::vector<std::string> names;
    for (const fs::path& candidate : possible_bases(layers_.back().folder.path)) {
        const auto is_candidate = [&](const Layer& layer) {
            std::error_code error;
            return fs::equivalent(layer.folder.path, candidate, error);
        };
        if (std::ranges::any_of(layers_, is_candidate) || layers_.size() >= most_layers) continue;
        names.push_back(folded(candidate.filename().string()));
        if (names.back() == name) return candidate;
    }
    extends.fault(fmt::format(
        "no module called {} lies beside this one or comes with Sambre, or modules extend each "
        "other in a ring or more than {} deep. {}",
        cited(name), most_layers, suggestion(name, names)));
    return {};
}

const fs::path& Source::folder_of(const std::string& setting) {
    for (Layer& layer : layers_ | std::views::reverse) {
        if (layer.settings[setting].given()) return layer.folder.path;
    }
    return path();
}

std::vector<const File*> Source::versions(const std::string& name) const {
    std::vector<const File*> found;
    for (const Layer& layer : layers_) {
        const auto replaced = [&](const Value& entry) { return names_file(entry, name); };
        if (std::ranges::any_of(layer.replaces, replaced)) found.clear();
        const auto file = layer.folder.files.find(name);
        if (file != layer.folder.files.end()) found.push_back(&file->second);
    }
    return found;
}

void Source::fault_missing(const std::string& name, std::string_view advice) const {
    faults_->add((path() / name).string(), fmt::format("this file is missing. {}", advice));
}

Settings Source::settings(const std::string& name) {
    asked_.push_back(name);
    Settings settings(*faults_);
    const auto files = versions(name);
    for (const File* file : files) settings.lay(*file);
    if (files.empty()) {
        fault_missing(name, "Copy one from another module, or extend that module.");
        settings.lay({name, std::nullopt});
    }
    return settings;
}

Table Source::table(const std::string& name, const Layout& layout) {
    asked_.push_back(name);
    const auto files = versions(name);
    Table table{files.empty() ? layout.optional : true, (path() / name).string(), {}, {}};
    if (!table.sound) {
        fault_missing(name, fmt::format("Its columns are: {}.", fmt::join(layout.columns, ", ")));
    }
    if (layout.keys == 0 && !files.empty()) {
        return read_table(*files.back(), layout.columns, *faults_);
    }
    std::vector<std::string> columns = layout.columns;
    columns.emplace_back("remove");
    for (const File* file : files) {
        Table version = read_table(*file, columns, *faults_);
        table.sound = table.sound && version.sound;
        table.shown = version.shown;
        amend(table.rows, std::move(version.rows), layout);
    }
    for (Row& row : table.rows) {
        for (Value& cell : row.cells | std::views::values) {
            if (cell.text == "-") cell.text.clear();
        }
    }
    return table;
}

std::set<std::string> Source::scenarios() const {
    std::set<std::string> ids;
    for (const Layer& layer : layers_) {
        for (const std::string& name : layer.folder.files | std::views::keys) {
            if (name.starts_with("scenarios/") && name.ends_with(".toml") &&
                !versions(name).empty()) {
                ids.insert(fs::path(name).stem().string());
            }
        }
    }
    return ids;
}

void Source::fault_strangers() const {
    const auto asked = [this](const std::string& name) {
        return std::ranges::find(asked_, name) != asked_.end();
    };
    const Layer& own = layers_.back();
    for (const auto& [name, file] : own.folder.files) {
        const std::string table = fs::path(name).replace_extension(".csv").string();
        if (asked(name)) continue;
        if (name == table || name.ends_with(".toml")) {
            faults_->add(file.shown, "a module has no file of this name. " +
                                         suggestion(name, asked_, "Rename it, or move it out."));
        } else if (asked(table) && !own.folder.files.contains(table)) {
            faults_->add(file.shown, fmt::format("a workbook is not read. Save it as {} too, "
                                                 "choosing 'CSV UTF-8'.",
                                                 table));
        }
    }
    for (const Value& entry : own.replaces) {
        const auto inherited = [&](const Layer& layer) {
            return std::ranges::any_of(layer.folder.files, [&](const auto& file) {
                return names_file(entry, file.first);
            });
        };
        if (std::ranges::any_of(layers_, inherited)) continue;
        entry.fault(fmt::format("there is no {} to replace. {}", cited(entry.text),
                                suggestion(entry.text + ".csv", asked_,
                                           "Name a file or a folder, such as \"units.csv\".")));
    }
}

}  // namespace sambre::modules
