#include "server/module/files/faults.h"

#include <fmt/format.h>
#include <utf8proc.h>

#include <algorithm>
#include <numeric>

#include "common/text.h"
#include "server/module/load.h"

namespace sambre::modules {

namespace {

constexpr std::size_t most_faults_listed = 200;
constexpr std::size_t longest_citation = 60;

bool steers(utf8proc_int32_t code) {
    const bool overrides_direction =
        (code >= 0x202A && code <= 0x202E) || (code >= 0x2066 && code <= 0x2069);
    return overrides_direction || utf8proc_category(code) == UTF8PROC_CATEGORY_CC;
}

std::size_t edits_between(std::string_view from, std::string_view to) {
    std::vector<std::size_t> row(to.size() + 1);
    std::iota(row.begin(), row.end(), 0);
    for (const char letter : from) {
        std::size_t diagonal = row[0]++;
        for (std::size_t i = 1; i < row.size(); ++i) {
            const std::size_t replaced = diagonal + (letter == to[i - 1] ? 0 : 1);
            diagonal = row[i];
            row[i] = std::min({replaced, row[i] + 1, row[i - 1] + 1});
        }
    }
    return row.back();
}

}  // namespace

void Faults::add(std::string_view where, std::string_view problem) {
    ++count_;
    std::string line = printable(fmt::format("{}: {}", where, problem));
    line.erase(line.find_last_not_of(' ') + 1);
    if (std::ranges::find(lines_, line) != lines_.end()) return;
    if (lines_.size() >= most_faults_listed) {
        throw BrokenModule(
            fmt::format("{}\nThere are more faults; mend these first.", fmt::join(lines_, "\n")));
    }
    lines_.push_back(std::move(line));
}

void Faults::throw_if_any() const {
    if (!lines_.empty()) throw BrokenModule(fmt::to_string(fmt::join(lines_, "\n")));
}

std::string printable(std::string_view text) {
    std::string result;
    while (!text.empty()) {
        utf8proc_int32_t code = 0;
        const auto read = utf8proc_iterate(reinterpret_cast<const utf8proc_uint8_t*>(text.data()),
                                           static_cast<utf8proc_ssize_t>(text.size()), &code);
        const std::size_t length = read > 0 ? read : 1;
        result += read < 0 || steers(code) ? "\uFFFD" : text.substr(0, length);
        text.remove_prefix(length);
    }
    return result;
}

std::string cited(std::string_view text) {
    if (text.size() <= longest_citation) return fmt::format("'{}'", text);
    std::size_t length = longest_citation;
    while (length > 0 && (text[length] & 0xC0) == 0x80) --length;
    return fmt::format("'{}…'", text.substr(0, length));
}

std::string likeliest(std::string_view word, const std::vector<std::string>& known) {
    if (word.size() > longest_citation) return {};
    const std::string plain = folded(word);
    std::string best;
    std::size_t fewest = plain.size() < 5 ? 2 : 3;
    for (const std::string& candidate : known) {
        const std::size_t edits = edits_between(plain, folded(candidate));
        if (edits < fewest) {
            fewest = edits;
            best = candidate;
        }
    }
    return best;
}

std::string suggestion(std::string_view word, const std::vector<std::string>& known,
                       std::string_view advice) {
    if (const std::string near = likeliest(word, known); !near.empty()) {
        return fmt::format("Did you mean {}?", cited(near));
    }
    if (known.empty() || known.size() > 12) return std::string(advice);
    return fmt::format("Write one of: {}.", fmt::join(known, ", "));
}

}  // namespace sambre::modules
