#include "server/rules/battle/odds.h"

#include <algorithm>
#include <cctype>

namespace sambre::rules {

void Assessment::shift_by(int columns, std::string cause) {
    shift += columns;
    causes.emplace_back(std::move(cause), columns);
}

void Assessment::modify_by(int pips, std::string cause) {
    modifier += pips;
    if (pips != 0) causes.emplace_back(std::move(cause), pips);
}

int Assessment::column() const {
    int reached = 0;
    for (int i = 0; i < table.columns_size(); ++i) {
        const pb::Odds& odds = table.columns(i);
        if (attack * odds.defence() >= defence * odds.attack()) reached = i;
    }
    return std::clamp(reached + shift, 0, table.columns_size() - 1);
}

std::string Assessment::odds() const {
    return fmt::format("{}:{}", table.columns(column()).attack(),
                       table.columns(column()).defence());
}

const std::string& Assessment::result(int die) const {
    return table.rows(std::clamp(die + modifier, 1, table.rows_size()) - 1).results(column());
}

std::string Assessment::account(int die) const {
    std::string text =
        fmt::format("{} against {}, fought at {}; die {}", attack, defence, odds(), die);
    for (const auto& [cause, value] : causes) text += fmt::format(", {:+} {}", value, cause);
    return text;
}

void Assessment::describe(pb::Forecast& forecast) const {
    forecast.set_attack(attack);
    forecast.set_defence(defence);
    forecast.set_odds(odds());
    for (const auto& [cause, value] : causes) {
        pb::Modifier& added = *forecast.add_modifiers();
        added.set_cause(cause);
        added.set_value(value);
    }
    auto& outcomes = *forecast.mutable_outcomes();
    for (int die = 1; die <= 6; ++die) {
        const auto same = std::find_if(outcomes.begin(), outcomes.end(), [&](const auto& outcome) {
            return outcome.code() == result(die);
        });
        pb::Forecast::Outcome& outcome = same != outcomes.end() ? *same : *outcomes.Add();
        outcome.set_code(result(die));
        outcome.set_text(explain_result(result(die)));
        outcome.set_sixths(outcome.sixths() + 1);
    }
}

std::string explain_result(const std::string& code) {
    if (code == "EX") return "each side takes a step loss";
    if (code == "DB") return "every defender takes a step loss and retreats two hexes";
    const char* loser = code.at(0) == 'A' ? "attacker" : "defender";
    if (std::isdigit(static_cast<unsigned char>(code.at(1))) != 0) {
        return fmt::format("the {} retreats {}", loser, counted(code[1] - '0', "hex", "hexes"));
    }
    return fmt::format("the {} {}retreats one hex", loser,
                       code[1] == 'L' ? "takes a step loss and " : "");
}

bool is_demoralised(const Position& position, PieceSet pieces) {
    return pieces.any([&](PieceId id) { return position.army(id).demoralised; });
}

}  // namespace sambre::rules
