#pragma once

#include <google/protobuf/struct.pb.h>

#include <map>
#include <string>

namespace sambre::bench {

// What main.js asks for. A number that it leaves out is 0.
struct Job {
    google::protobuf::Struct given;

    const std::string& text(const std::string& name) const {
        return given.fields().at(name).string_value();
    }
    unsigned number(const std::string& name) const {
        return given.fields().contains(name) ? given.fields().at(name).number_value() : 0;
    }
};

using Figures = std::map<std::string, double>;

}  // namespace sambre::bench
