#include "client/terminal/manual.h"

#include <fmt/format.h>

#include <boost/algorithm/string/erase.hpp>
#include <sstream>

#include "client/terminal/help.h"

namespace sambre::terminal {

namespace {

bool starts_rule(const std::string& line) {
    return line.starts_with("**") && line.find_first_of("0123456789") == 2;
}

// A paragraph may be wrapped in the file; a table's row or a list's item is a line of its own.
void add_manual_line(Lines& lines, std::string text, bool continues) {
    const bool heading = text.starts_with('#');
    const bool apart =
        heading || starts_rule(text) || text.starts_with('|') || text.starts_with("- ");
    boost::erase_all(text, "**");
    if (text.empty() || text.starts_with("|--")) return;
    if (continues && !apart && !lines.empty()) {
        text = lines.back().text() + " " + text;
        lines.pop_back();
    }
    lines.push_back(heading ? Line(text.substr(text.find(' ') + 1), styles::strong)
                            : marked_up(text));
}

}  // namespace

Page show_rule(Desk& /*desk*/, Words& words) {
    const std::string number = words.done() ? "" : words.word("a rule's number");
    words.finish();
    const bool one_rule = number.find('.') != std::string::npos;
    Page page;
    std::istringstream manual{std::string(manual_text)};
    bool wanted = false;
    bool continues = false;
    for (std::string line; std::getline(manual, line); continues = !line.empty()) {
        if (line.starts_with("## ")) {
            wanted = number.empty() || line.starts_with("## " + number + ". ");
        } else if (number.empty() || (one_rule && starts_rule(line))) {
            wanted = one_rule && line.starts_with("**" + number + "**");
        }
        if (wanted) add_manual_line(page.lines, line, continues);
    }
    if (page.lines.empty()) {
        throw Refused(fmt::format("The manual has no rule {}; `rule` lists its sections.", number));
    }
    if (number.empty())
        page.notes.emplace_back("`rule 3` quotes a section, and `rule 3.2` a rule.");
    return page;
}

}  // namespace sambre::terminal
