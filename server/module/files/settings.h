#pragma once

#include <map>
#include <string>
#include <vector>

#include "server/module/files/folder.h"
#include "server/module/files/value.h"

namespace sambre::modules {

// The settings of a TOML file, by dotted name, over those of the files that it amends.
class Settings {
public:
    explicit Settings(Faults& faults) : faults_(&faults) {}

    void lay(const File& file);  // over what has been laid before
    bool sound() const { return sound_; }
    bool has_section(const std::string& name) const;
    Value operator[](const std::string& name);
    // A setting that nothing has asked for is a misspelt one, and would be lost without a word.
    void fault_strangers() const;

private:
    Faults* faults_;
    std::string shown_;
    bool sound_ = true;
    std::map<std::string, Value> values_;
    std::vector<std::string> asked_;
};

std::string toml_string(const std::string& text);  // quoted and escaped

}  // namespace sambre::modules
