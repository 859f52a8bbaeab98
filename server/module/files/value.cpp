#include "server/module/files/value.h"

#include <fmt/format.h>
#include <utf8proc.h>

#include <algorithm>
#include <charconv>
#include <cmath>
#include <cstdlib>
#include <memory>

#include "common/text.h"

namespace sambre::modules {

namespace {

constexpr std::string_view digits = "0123456789";

bool all_digits(std::string_view text) {
    return !text.empty() && text.find_first_not_of(digits) == std::string_view::npos;
}

std::optional<int> whole_in(std::string_view text, int least, int most) {
    const auto number = number_in(text);
    if (!number || *number < least || *number > most || *number != std::floor(*number)) return {};
    return static_cast<int>(*number);
}

// "1.5", "1,5" or "1½".
std::optional<double> mp_in(std::string_view text) {
    for (const Quarters quarters : {1, 2, 3}) {
        const std::string fraction = mp_text(quarters);
        if (!text.ends_with(fraction)) continue;
        text.remove_suffix(fraction.size());
        const auto whole = text.empty() ? 0 : whole_in(tidied(text), 0, 99);
        if (!whole) return {};
        return *whole + quarters / 4.0;
    }
    return number_in(text);
}

std::string as_id(std::string_view text) {
    std::string id = folded(text);
    std::ranges::replace(id, ' ', '-');
    return id;
}

utf8proc_int32_t space_for_white(utf8proc_int32_t code, void* /*unused*/) {
    const auto category = utf8proc_category(code);
    const bool white = category == UTF8PROC_CATEGORY_ZS || category == UTF8PROC_CATEGORY_ZL ||
                       category == UTF8PROC_CATEGORY_ZP || code == '\t' || code == '\r' ||
                       code == '\n';
    return white ? ' ' : code;
}

}  // namespace

std::string tidied(std::string_view text) {
    utf8proc_uint8_t* mapped = nullptr;
    const auto length =
        utf8proc_map_custom(reinterpret_cast<const utf8proc_uint8_t*>(text.data()),
                            static_cast<utf8proc_ssize_t>(text.size()), &mapped,
                            static_cast<utf8proc_option_t>(UTF8PROC_COMPOSE | UTF8PROC_IGNORE),
                            space_for_white, nullptr);
    const std::unique_ptr<utf8proc_uint8_t, decltype(&std::free)> owner(mapped, &std::free);
    std::string result;
    for (utf8proc_ssize_t i = 0; i < length; ++i) {
        const char letter = static_cast<char>(mapped[i]);
        if (letter != ' ' || (!result.empty() && result.back() != ' ')) result += letter;
    }
    if (result.ends_with(' ')) result.pop_back();
    return result;
}

std::string plain(std::string_view text) {
    std::string result = folded(text);
    std::ranges::replace_if(
        result, [](char letter) { return letter == '_' || letter == '-'; }, ' ');
    return result;
}

std::optional<double> number_in(std::string_view text) {
    if (text.starts_with('+')) text.remove_prefix(1);
    std::string written(text);
    std::ranges::replace(written, ',', '.');
    const std::size_t point = written.find('.');
    if (point <= 2 && written.size() == point + 4 && written.ends_with(".000") &&
        written[0] != '0') {
        return {};
    }
    double number = 0;
    const char* end = written.data() + written.size();
    const auto read = std::from_chars(written.data(), end, number);
    if (read.ec != std::errc{} || read.ptr != end || !std::isfinite(number)) return {};
    return number;
}

void Value::fault(std::string_view problem) const {
    if (faults != nullptr) faults->add(where, problem);
}

void Value::expected(std::string_view what) const {
    if (!items.empty()) {
        fault(fmt::format("this is a list. Write {}.", what));
    } else if (text.empty()) {
        fault(fmt::format("{}. Write {}.", absence.empty() ? "this is empty" : absence, what));
    } else {
        fault(fmt::format("{} will not do. Write {}.", cited(text), what));
    }
}

int Value::whole(int least, int most) const {
    if (const auto number = whole_in(text, least, most)) return *number;
    expected(fmt::format("a whole number from {} to {}", least, most));
    return least;
}

int Value::whole_or(int usual, int least, int most) const {
    return given() ? whole(least, most) : usual;
}

int Value::limit(int least, int most) const {
    whole(least, most);
    return whole_in(text, least, most).value_or(most);
}

double Value::decimal(double least, double most) const {
    const auto number = number_in(text);
    if (number && *number >= least && *number <= most) return *number;
    expected(fmt::format("a number from {} to {}", least, most));
    return least;
}

Quarters Value::mp(Quarters least, Quarters most) const {
    const double quarters = mp_in(text).value_or(-1) * one_mp;
    if (quarters >= least && quarters <= most && quarters == std::floor(quarters)) {
        return static_cast<Quarters>(quarters);
    }
    expected(fmt::format("movement points from {} to {} in steps of a quarter, such as 0.75",
                         mp_text(least), mp_text(most)));
    return least;
}

bool Value::flag() const {
    const std::string word = plain(text);
    for (const char* yes : {"yes", "y", "true", "x", "1", "on"}) {
        if (word == yes) return true;
    }
    for (const char* no : {"no", "n", "false", "0", "off"}) {
        if (word == no) return false;
    }
    if (given()) expected("yes or no (in a settings file, true or false)");
    return false;
}

std::optional<Ratio> Value::odds() const {
    std::string written = folded(text);
    std::erase(written, ' ');
    for (const std::string_view separator : {"to", "in", ":", "-", "/"}) {
        const std::size_t at = written.find(separator);
        if (at == std::string::npos) continue;
        const std::string left = written.substr(0, at);
        const std::string right = written.substr(at + separator.size());
        // A leading zero is the mark of a clock: 1:2 comes back as 01:02.
        if (!all_digits(left) || !all_digits(right) || left[0] == '0' || right[0] == '0') continue;
        const auto attack = whole_in(left, 1, 99);
        const auto defence = whole_in(right, 1, 99);
        if (attack && defence) return Ratio{*attack, *defence};
    }
    if (written.find_first_of(digits) != std::string::npos &&
        written.find_first_of(":/-.,") != std::string::npos) {
        fault(fmt::format(
            "{} looks like odds that a spreadsheet has turned into a time or a date. Write them "
            "as '1 to 2', which it leaves alone.",
            cited(text)));
    } else {
        expected("odds, such as '3 to 2'");
    }
    return {};
}

std::string Value::words(std::size_t most_bytes) const {
    if (text.empty()) {
        expected("some text");
    } else if (text.size() > most_bytes) {
        fault(fmt::format("{} is too long. Keep it to {} letters.", cited(text), most_bytes));
    } else if (printable(text) != text) {
        fault(fmt::format("{} holds a control character or a damaged letter. Type it again.",
                          cited(text)));
    } else {
        return text;
    }
    return {};
}

std::string Value::id() const {
    std::string id = as_id(text);
    if (!id.empty() && id.size() <= 40 && id[0] != '-' &&
        id.find_first_not_of("abcdefghijklmnopqrstuvwxyz0123456789-") == std::string::npos) {
        return id;
    }
    expected("an id of up to 40 letters, digits and hyphens");
    return {};
}

std::optional<int> Value::choice(const std::vector<std::string>& choices) const {
    const auto found = std::ranges::find(choices, plain(text), plain);
    if (found != choices.end()) return static_cast<int>(found - choices.begin());
    if (text.empty()) {
        expected(fmt::format("one of: {}", fmt::join(choices, ", ")));
    } else {
        fault(fmt::format("{} is not known here. {}", cited(text), suggestion(text, choices)));
    }
    return {};
}

unsigned Value::hex(const Grid& grid) const {
    const auto number = whole_in(text, 0, hex_limit - 1);
    if (!number) {
        expected("a hex's four digits, such as 0916");
        return 0;
    }
    if (grid.contains(*number)) return *number;
    unsigned first = 1;
    while (!grid.contains(first)) ++first;
    fault(fmt::format("hex {} is off the map, which runs from {} to {}.", hex_text(*number),
                      hex_text(first), hex_text(grid.last_hex())));
    return 0;
}

std::vector<Value> Value::list() const { return text.empty() ? items : std::vector{*this}; }

std::vector<Value> Value::split(std::string_view separators) const {
    std::vector<Value> parts;
    std::size_t start = text.find_first_not_of(separators);
    while (start != std::string::npos) {
        const std::size_t end = text.find_first_of(separators, start);
        parts.push_back({faults, where, text.substr(start, end - start), {}, {}});
        start = text.find_first_not_of(separators, end);
    }
    return parts;
}

std::string Names::find(const Value& value) const {
    std::string id = as_id(value.text);
    if (std::ranges::find(ids, id) != ids.end()) return id;
    if (value.text.empty()) return value.id();
    if (complete) {
        value.fault(fmt::format("{} is not {}. {}", cited(value.text), what,
                                suggestion(id, ids, fmt::format("Use an id from {}.", file))));
    }
    return {};
}

}  // namespace sambre::modules
