#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "common/hex.h"
#include "server/module/files/faults.h"

namespace sambre::modules {

struct Ratio {
    int attack = 1;
    int defence = 1;
};

// A cell of a table, or a setting, which knows where it was written. Reading it as something
// that it is not records a fault and gives a harmless value, so that reading can go on.
struct Value {
    Faults* faults = nullptr;  // null where the whole file has been faulted already
    std::string where;
    std::string text;
    std::vector<Value> items;  // of a list in a settings file
    std::string absence;       // what to say if it is needed and not given

    bool given() const { return !text.empty() || !items.empty(); }
    void fault(std::string_view problem) const;

    int whole(int least, int most) const;
    int whole_or(int usual, int least, int most) const;
    // A whole number that other things must keep within: if faulty, it is the most, so that they
    // do.
    int limit(int least, int most) const;
    double decimal(double least, double most) const;
    Quarters mp(Quarters least, Quarters most) const;
    bool flag() const;  // no, unless given
    std::optional<Ratio> odds() const;
    std::string words(std::size_t most_bytes = 80) const;
    std::string id() const;
    std::optional<int> choice(const std::vector<std::string>& choices) const;  // its index
    unsigned hex(const Grid& grid) const;                                      // 0 if faulty

    std::vector<Value> list() const;  // its items; a single value is a list of one
    std::vector<Value> split(std::string_view separators) const;

    void expected(std::string_view what) const;  // faults it for not being that
};

// Composed, without spaces at its ends, and with each run of white space as one space.
std::string tidied(std::string_view text);
// As names are compared: "Primary_River" is "primary river".
std::string plain(std::string_view text);
// With a decimal point or a decimal comma. "1,000" could be either of two numbers, and is neither.
std::optional<double> number_in(std::string_view text);

// The ids that other tables may refer to.
struct Names {
    std::string what;  // "a leader"
    std::string file;
    bool complete = true;  // if their table could not be read, nothing is said of a stranger
    std::vector<std::string> ids;

    std::string find(const Value& value) const;  // empty if faulty
};

}  // namespace sambre::modules
