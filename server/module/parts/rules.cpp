// Every number of the rules: rules.toml, and the tables of costs, combat and supply.
#include <fmt/format.h>

#include <algorithm>

#include "server/module/parts/parts.h"

namespace sambre::modules {

namespace {

constexpr Quarters most_mp = 30 * one_mp;
constexpr int most_table_lines = 24;
constexpr int die_faces = 6;

void read_costs(Source& source, pb::Rules& rules) {
    std::vector<std::string> features = terrain_names;
    features.insert(features.end(), {"primary road", "secondary road", "stream"});
    const Table table = source.table("costs.csv", {{"feature", "campaign", "tactical"}});
    std::map<std::size_t, const Row*> rows;
    for (const Row& row : table.rows) {
        if (const auto feature = row["feature"].choice(features)) rows[*feature] = &row;
    }
    const auto fill = [&](const std::string& map, pb::Rules::Costs& costs) {
        const auto cost = [&](std::size_t feature, Quarters least) {
            if (rows.contains(feature)) return (*rows[feature])[map].mp(least, most_mp);
            if (table.sound) {
                source.faults().add(table.shown, fmt::format("there is no row for '{}'. Add one.",
                                                             features[feature]));
            }
            return least;
        };
        std::size_t feature = 0;
        while (feature < terrain_names.size()) costs.add_terrain(cost(feature++, 1));
        costs.set_primary_road(cost(feature++, 1));
        costs.set_secondary_road(cost(feature++, 1));
        costs.set_stream(cost(feature, 0));
    };
    fill("campaign", *rules.mutable_campaign()->mutable_costs());
    fill("tactical", *rules.mutable_tactical()->mutable_costs());
}

struct OddsColumn {
    Ratio odds;
    std::size_t index;  // among the table's other headings
    double share() const { return double(odds.attack) / odds.defence; }
};

// Rising. A heading without a digit is a column of the author's own.
std::vector<OddsColumn> odds_columns(const Table& table, Faults& faults) {
    const std::size_t before = faults.count();
    std::vector<OddsColumn> columns;
    for (std::size_t i = 0; i < table.other_headings.size(); ++i) {
        const Value& heading = table.other_headings[i];
        if (heading.text.find_first_of("0123456789") == std::string::npos) continue;
        const auto odds = heading.odds();
        if (!odds) continue;
        const OddsColumn column{*odds, i};
        if (std::ranges::count(columns, column.share(), &OddsColumn::share) > 0) {
            heading.fault("another column has these odds. Keep one.");
        }
        columns.push_back(column);
    }
    if (faults.count() == before && (columns.empty() || columns.size() > most_table_lines)) {
        faults.add(table.shown, fmt::format("a combat table has 1 to {} columns of odds, with "
                                            "headings such as '3 to 2'.",
                                            most_table_lines));
    }
    std::ranges::stable_sort(columns, {}, &OddsColumn::share);
    return columns;
}

// "1 or less" and "6+" are 1 and 6.
int die_of(Value cell) {
    for (const char* ending : {" or less", " or more", " or lower", " or higher", "+", " "}) {
        const std::string text = plain(cell.text);
        if (text.ends_with(ending)) cell.text = text.substr(0, text.rfind(ending));
    }
    return cell.whole(1, most_table_lines);
}

void read_combat(Source& source, const std::string& name, const std::vector<std::string>& results,
                 pb::CombatTable& combat) {
    const Table table = source.table(name, {{"die"}, 0});
    if (!table.sound) return;
    const std::vector<OddsColumn> columns = odds_columns(table, source.faults());
    for (const OddsColumn& column : columns) {
        pb::Odds& odds = *combat.add_columns();
        odds.set_attack(column.odds.attack);
        odds.set_defence(column.odds.defence);
    }
    std::map<int, pb::CombatTable::Row> rows;
    for (const Row& row : table.rows) {
        pb::CombatTable::Row read;
        const int die = die_of(row["die"]);
        for (const OddsColumn& column : columns) {
            Value cell = row.others[column.index];
            cell.absence = "the table has a hole here";
            read.add_results(results[cell.choice(results).value_or(0)]);
        }
        if (!rows.emplace(die, std::move(read)).second) {
            row["die"].fault("each row needs a die of its own.");
        }
    }
    const int highest = std::max(die_faces, rows.empty() ? 0 : rows.rbegin()->first);
    for (int die = 1; die <= highest; ++die) {
        if (!rows.contains(die)) {
            source.faults().add(
                table.shown, fmt::format("the table has a hole: add a row for a die of {}.", die));
        }
        *combat.add_rows() = rows[die];
    }
}

void read_steps(Source& source, const std::string& name, const std::string& from,
                const std::string& value, int most,
                google::protobuf::RepeatedPtrField<pb::Step>& steps) {
    std::map<int, int> read;
    for (const Row& row : source.table(name, {{from, value}, 0}).rows) {
        Value amount = row[value];
        if (amount.text.ends_with('%')) {
            amount.text = tidied(amount.text.substr(0, amount.text.size() - 1));
        }
        if (!read.emplace(row[from].whole(0, 999), amount.whole(0, most)).second) {
            row[from].fault("another row starts from this number. Keep one.");
        }
    }
    for (const auto& [start, amount] : read) {
        pb::Step& step = *steps.Add();
        step.set_from(start);
        step.set_value(amount);
    }
}

void read_campaign(Settings& settings, pb::Rules::Campaign& rules) {
    const auto set = [&](const std::string& name) { return settings["campaign." + name]; };
    rules.set_allowance_mp(set("allowance").mp(one_mp, most_mp));
    rules.set_cavalry_allowance_mp(set("cavalry_allowance").mp(one_mp, most_mp));
    rules.set_extended_march_mp(set("extended_march").mp(0, most_mp));
    rules.set_forced_march_mp(set("forced_march").mp(0, most_mp));
    rules.set_detached_initiative(set("detached_initiative").whole(0, die_faces));
    rules.set_capture_die(set("capture_die").whole(0, die_faces));
    rules.set_overrun_odds(set("overrun_odds").whole(2, 99));
    rules.set_demolition_die(set("demolition_die").whole(0, die_faces));
    rules.set_repair_die(set("repair_die").whole(0, die_faces));
    rules.set_loser_base_percent(set("loser_base_percent").whole(0, 100));
    rules.set_loser_percent_per_hex(set("loser_percent_per_hex").whole(0, 25));
    rules.set_winner_percent(set("winner_percent").whole(0, 100));
    rules.set_pursuit_bonus(set("pursuit_bonus").whole(0, die_faces));
    rules.set_leader_loss_roll(set("leader_loss_roll").whole(2, 13));
    rules.set_sight(set("sight").whole(1, 20));
    rules.set_cavalry_sight(set("cavalry_sight").whole(1, 20));
}

void read_tactical(Settings& settings, pb::Rules::Tactical& rules) {
    const auto set = [&](const std::string& name) { return settings["tactical." + name]; };
    rules.set_allowance_mp(set("allowance").mp(one_mp, most_mp));
    rules.set_cavalry_allowance_mp(set("cavalry_allowance").mp(one_mp, most_mp));
    rules.set_column_mp(set("column_cost").mp(1, one_mp));
    rules.set_following_mp(set("following_cost").mp(0, most_mp));
    rules.set_stack(set("stack").whole(1, 12));
    rules.set_led_stack(set("led_stack").whole(static_cast<int>(rules.stack()), 12));
    rules.set_commander_range(set("commander_range").whole(0, 99));
    rules.set_leader_range(set("leader_range").whole(0, 99));
    rules.set_bombard_range(set("bombard_range").whole(1, 6));
    rules.set_bombard_retreat_roll(set("bombard_retreat_roll").whole(1, 199));
    rules.set_bombard_loss_roll(
        set("bombard_loss_roll").whole(static_cast<int>(rules.bombard_retreat_roll()), 199));
    rules.set_sight(set("sight").whole(1, 8));
}

void read_supply(Settings& settings, pb::Rules::Supply& rules) {
    const auto set = [&](const std::string& name) { return settings["supply." + name]; };
    rules.set_strength_per_modifier(set("strength_per_modifier").whole(1, 999));
    rules.set_rain_modifier(set("rain_modifier").whole(0, 20));
    rules.set_mud_modifier(set("mud_modifier").whole(0, 20));
    rules.set_shortage_modifier(set("shortage_modifier").whole(0, 20));
    rules.set_most_points(set("most_points").whole(0, 99));
}

void read_weather(Settings& settings, pb::Rules::Climate& rules) {
    rules.set_rain_roll(settings["weather.rain_roll"].whole(1, 20));
    rules.set_mud_roll(settings["weather.mud_roll"].whole(static_cast<int>(rules.rain_roll()), 20));
    rules.set_wet_modifier(settings["weather.wet_modifier"].whole(0, die_faces));
}

// Each is on unless it is switched off.
void read_switches(Settings& settings, pb::Rules::Advanced& switches) {
    const auto* fields = pb::Rules::Advanced::descriptor();
    for (int i = 0; i < fields->field_count(); ++i) {
        const Value value = settings["advanced." + fields->field(i)->name()];
        pb::Rules::Advanced::GetReflection()->SetBool(&switches, fields->field(i),
                                                      !value.given() || value.flag());
    }
}

// Entries and set-ups are not to be faulted against numbers that may themselves be wrong.
void waive_limits(pb::Rules::Tactical& rules) {
    rules.set_allowance_mp(most_mp);
    rules.set_cavalry_allowance_mp(most_mp);
    rules.set_stack(hex_limit);
    rules.set_led_stack(hex_limit);
}

}  // namespace

void read_rules(Source& source, pb::Rules& rules) {
    const std::size_t before = source.faults().count();
    Settings settings = source.settings("rules.toml");
    auto& headquarters = *rules.mutable_headquarters();
    headquarters.set_dispatch_mp(settings["headquarters.dispatch"].mp(one_mp, 2 * most_mp));
    headquarters.set_defender_traces_from_start(
        settings["headquarters.defender_traces_from_start"].flag());
    read_campaign(settings, *rules.mutable_campaign());
    read_supply(settings, *rules.mutable_supply());
    read_weather(settings, *rules.mutable_weather());
    read_tactical(settings, *rules.mutable_tactical());
    const Value demoralisation = settings["victory.demoralisation"];
    const Ratio share = demoralisation.odds().value_or(Ratio{});
    if (share.attack > share.defence) {
        demoralisation.fault("an army cannot lose more than it has. Write a share, as \"1 in 3\".");
    }
    rules.mutable_demoralisation()->set_attack(share.attack);
    rules.mutable_demoralisation()->set_defence(share.defence);
    read_switches(settings, *rules.mutable_advanced());
    settings.fault_strangers();
    if (!settings.sound() || source.faults().count() != before)
        waive_limits(*rules.mutable_tactical());

    read_costs(source, rules);
    read_combat(source, "campaign/combat.csv", {"A1", "A2", "A3", "A4", "D1", "D2", "D3", "D4"},
                *rules.mutable_campaign()->mutable_table());
    read_combat(source, "tactical/combat.csv", {"AR", "AL", "EX", "DR", "DL", "DB"},
                *rules.mutable_tactical()->mutable_table());
    read_steps(source, "campaign/attrition.csv", "roll", "percent", 100,
               *rules.mutable_supply()->mutable_attrition());
    read_steps(source, "campaign/supply.csv", "length", "points", 99,
               *rules.mutable_supply()->mutable_points());
}

}  // namespace sambre::modules
