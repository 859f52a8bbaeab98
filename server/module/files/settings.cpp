#include "server/module/files/settings.h"

#include <fmt/format.h>
#include <toml++/toml.h>

#include <algorithm>
#include <sstream>

namespace sambre::modules {

namespace {

constexpr std::size_t largest_settings = std::size_t{64} << 10;
constexpr std::ptrdiff_t most_dots_in_a_line = 100;

std::string place_in(const std::string& shown, const toml::source_region& region) {
    return fmt::format("{}, line {}, column {}", shown, region.begin.line, region.begin.column);
}

Value value_of(const toml::node& node, const std::string& shown, const std::string& name,
               Faults& faults) {
    Value value{&faults, fmt::format("{} ({})", place_in(shown, node.source()), name), {}, {}, {}};
    if (const auto* list = node.as_array()) {
        for (const auto& item : *list) value.items.push_back(value_of(item, shown, name, faults));
    } else if (const auto* text = node.as_string()) {
        value.text = tidied(text->get());
    } else if (const auto* whole = node.as_integer()) {
        value.text = fmt::to_string(whole->get());
    } else if (const auto* number = node.as_floating_point()) {
        value.text = fmt::to_string(number->get());
    } else if (const auto* flag = node.as_boolean()) {
        value.text = fmt::to_string(flag->get());
    } else if (const auto* date = node.as_date()) {
        value.text =
            fmt::format("{:04}-{:02}-{:02}", date->get().year, date->get().month, date->get().day);
    } else {
        value.fault("a time or a table does not belong here. Write text in quotes, or a number.");
        value.faults = nullptr;
    }
    return value;
}

void flatten(const toml::table& table, const std::string& shown, const std::string& section,
             Faults& faults, std::map<std::string, Value>& values) {
    for (const auto& [key, node] : table) {
        std::string name = section + plain(key.str());
        std::ranges::replace(name, ' ', '_');
        if (const auto* inner = node.as_table()) {
            flatten(*inner, shown, name + ".", faults, values);
        } else if (const Value value = value_of(node, shown, name, faults);
                   !values.emplace(name, value).second) {
            value.fault("this is set twice. Keep one.");
        }
    }
}

// toml++ nests a table for each dot of a key, without limit, and then recurses through them.
bool nests_too_deep(const std::string& text) {
    std::istringstream lines(text);
    for (std::string line; std::getline(lines, line);) {
        if (std::ranges::count(line, '.') > most_dots_in_a_line) return true;
    }
    return false;
}

}  // namespace

void Settings::lay(const File& file) {
    shown_ = file.shown;
    const bool sound_before = std::exchange(sound_, false);
    if (!file.text) return;
    if (file.text->size() > largest_settings || nests_too_deep(*file.text)) {
        faults_->add(shown_, fmt::format("a settings file may have at most {} kB, and {} full "
                                         "stops in a line.",
                                         largest_settings >> 10, most_dots_in_a_line));
        return;
    }
    try {
        std::map<std::string, Value> laid;
        flatten(toml::parse(*file.text), shown_, "", *faults_, laid);
        laid.merge(values_);
        values_ = std::move(laid);
        sound_ = sound_before;
    } catch (const toml::parse_error& error) {
        faults_->add(place_in(shown_, error.source()),
                     fmt::format("{}. Write name = value, with text and hexes in straight "
                                 "quotes (\"0916\") and a point in a decimal (1.5).",
                                 error.description()));
    }
}

bool Settings::has_section(const std::string& name) const {
    const auto next = values_.lower_bound(name + ".");
    return next != values_.end() && next->first.starts_with(name + ".");
}

Value Settings::operator[](const std::string& name) {
    asked_.push_back(name);
    if (const auto found = values_.find(name); found != values_.end()) return found->second;
    return {sound_ ? faults_ : nullptr, shown_, {}, {}, fmt::format("'{}' is not set", name)};
}

void Settings::fault_strangers() const {
    for (const auto& [name, value] : values_) {
        if (std::ranges::find(asked_, name) != asked_.end()) continue;
        const std::string ending = "." + name.substr(name.rfind('.') + 1);
        const auto elsewhere = std::ranges::find_if(
            asked_, [&](const std::string& known) { return ("." + known).ends_with(ending); });
        const bool misplaced = likeliest(name, asked_).empty() && elsewhere != asked_.end();
        value.fault("there is no such setting. " +
                    suggestion(misplaced ? *elsewhere : name, asked_,
                               "The manual's page on modules lists them all."));
    }
}

std::string toml_string(const std::string& text) {
    std::ostringstream out;
    out << toml::toml_formatter(toml::value(text), toml::format_flags::allow_unicode_strings);
    return out.str();
}

}  // namespace sambre::modules
