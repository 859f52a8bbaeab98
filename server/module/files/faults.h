#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace sambre::modules {

// Everything wrong with a module, gathered so that its author sees it all at once.
class Faults {
public:
    // Throws BrokenModule once there are more than anyone would read.
    void add(std::string_view where, std::string_view problem);
    std::size_t count() const { return count_; }
    void throw_if_any() const;

private:
    std::vector<std::string> lines_;

    std::size_t count_ = 0;
};

// The text with anything that could steer a terminal replaced by U+FFFD.
std::string printable(std::string_view text);
// An author's own words, in quotes and cut short, for a message.
std::string cited(std::string_view text);
// The known word of which this is most likely a misspelling; empty if none is near.
std::string likeliest(std::string_view word, const std::vector<std::string>& known);
// "Did you mean 'reille'?", or the choices if they are few, or else the advice.
std::string suggestion(std::string_view word, const std::vector<std::string>& known,
                       std::string_view advice = "");

}  // namespace sambre::modules
