// Where a scenario's pieces start, and whether the rules allow it.
#include <fmt/format.h>

#include <algorithm>

#include "server/module/parts/parts.h"

namespace sambre::modules {

namespace {

struct Starter {
    const Row* row = nullptr;
    pb::Scenario::Start start;
    const pb::Leader* leader = nullptr;  // null for a unit
    std::string army;
    std::string superior;  // as written, or a unit's usual leader
    pb::Seat side = pb::SEAT_UNSPECIFIED;

    std::pair<pb::Map, unsigned> spot() const {
        return {start.location().map(), start.location().hex()};
    }
    bool placed() const { return start.location().hex() != 0; }
    void fault(const std::string& column, std::string_view problem) const {
        (*row)[(*row)[column].given() ? column : "piece"].fault(problem);
    }
};

class SetUpReader {
public:
    SetUpReader(const Roster& roster, const pb::Module& module, const pb::Scenario& scenario)
        : roster_(roster), module_(module), scenario_(scenario) {}

    std::vector<Starter> read(const Table& table, Faults& faults) {
        for (const Row& row : table.rows) read_start(row);
        for (Starter& each : starters_) check_superior(each);
        for (Starter& each : starters_) follow_superior(each);
        check_stacks();
        for (const Starter& each : starters_) {
            check_span(each);
            check_deployment(each);
        }
        if (table.sound && all_known_ && roster_.armies.complete) {
            check_sides(table, faults);
        }
        return starters_;
    }

private:
    const Starter* find(const std::string& id) const {
        const auto found = std::ranges::find(
            starters_, id, [](const Starter& each) -> const auto& { return each.start.piece(); });
        return found == starters_.end() ? nullptr : &*found;
    }

    void read_start(const Row& row) {
        Starter each;
        each.row = &row;
        const std::string id = roster_.pieces.find(row["piece"]);
        if (row["hex"].given() || row["map"].given()) {
            if (const auto map = row["map"].choice(map_names)) {
                const auto& data = map == 0 ? module_.campaign() : module_.tactical();
                each.start.mutable_location()->set_map(static_cast<pb::Map>(*map + 1));
                each.start.mutable_location()->set_hex(row["hex"].hex(Grid(data.grid())));
            }
        }
        if (row["under"].given()) each.start.set_under(roster_.leaders.find(row["under"]));
        each.start.set_detached(row["detached"].flag());
        all_known_ = all_known_ && !id.empty();
        if (id.empty()) return;
        each.start.set_piece(id);
        each.superior = each.start.under();
        if (const auto unit = std::ranges::find(module_.units(), id, &pb::Unit::id);
            unit != module_.units().end()) {
            each.army = unit->army();
            if (!row["under"].given()) each.superior = unit->leader();
            each.start.set_strength(
                row["strength"].whole_or(0, 1, static_cast<int>(unit->strength())));
        } else {
            each.leader = &*std::ranges::find(module_.leaders(), id, &pb::Leader::id);
            each.army = each.leader->army();
            if (row["strength"].given()) {
                each.fault("strength", "a leader has no strength. Leave this empty.");
            }
        }
        const auto army = std::ranges::find(module_.armies(), each.army, &pb::Army::id);
        if (army != module_.armies().end()) each.side = army->side();
        starters_.push_back(std::move(each));
    }

    void check_superior(Starter& each) const {
        if (each.start.under().empty()) return;
        const Starter* superior = find(each.superior);
        if (superior == nullptr && all_known_) {
            each.fault("under", fmt::format("{} is not in this set-up. Add him, or name another.",
                                            cited(each.superior)));
            each.superior.clear();
        }
        if (superior == nullptr) return;
        if (superior->army != each.army && !each.army.empty() && !superior->army.empty()) {
            each.fault("under", fmt::format("{} is of another army. Name a leader of {}.",
                                            cited(each.superior), cited(each.army)));
            each.superior.clear();
            return;
        }
        for (std::size_t steps = 0; superior != nullptr && steps < starters_.size(); ++steps) {
            if (superior == &each) {
                each.fault("under",
                           "this puts a leader under himself, or under his own "
                           "subordinate. Leave the senior's cell empty.");
                each.superior.clear();
                return;
            }
            superior = find(superior->superior);
        }
    }

    // A piece without a hex of its own starts with its superior.
    void follow_superior(Starter& each) const {
        const auto has_own = [](const Starter& piece) {
            return (*piece.row)["hex"].given() || (*piece.row)["map"].given();
        };
        const Starter* host = &each;
        for (std::size_t steps = 0; host != nullptr && steps < starters_.size(); ++steps) {
            if (has_own(*host)) {
                *each.start.mutable_location() = pb::Location(host->start.location());
                return;
            }
            host = find(host->superior);
        }
        const bool faulted_already =
            each.superior.empty() && (each.leader == nullptr || (*each.row)["under"].given());
        if (find(each.superior) == nullptr && all_known_ && !faulted_already) {
            each.fault("hex",
                       "this piece has no hex, and no leader in the set-up to start with. "
                       "Give it a map and a hex.");
        }
    }

    void check_stacks() const {
        std::map<std::pair<pb::Map, unsigned>, std::vector<const Starter*>> stacks;
        for (const Starter& each : starters_) {
            if (each.placed() && each.side != pb::SEAT_UNSPECIFIED) {
                stacks[each.spot()].push_back(&each);
            }
        }
        for (const auto& [spot, stack] : stacks) check_stack(spot.first, spot.second, stack);
        const auto& covers = module_.link().covers();
        for (int i = 1; i < covers.size(); i += 2) {
            const auto below = stacks.find({pb::MAP_TACTICAL, covers[i - 1]});
            const auto above = stacks.find({pb::MAP_CAMPAIGN, covers[i]});
            if (below == stacks.end() || above == stacks.end()) continue;
            if (below->second[0]->side == above->second[0]->side) continue;
            below->second[0]->fault(
                "hex", fmt::format("the enemy's {} holds campaign hex {}, which covers this hex "
                                   "(7.1). Move one of them.",
                                   cited(above->second[0]->start.piece()), hex_text(covers[i])));
        }
    }

    void check_stack(pb::Map map, unsigned hex, const std::vector<const Starter*>& stack) const {
        const auto enemy = std::ranges::find_if(
            stack, [&](const Starter* each) { return each->side != stack[0]->side; });
        if (enemy != stack.end()) {
            (*enemy)->fault("hex", fmt::format("the enemy's {} starts in {} too. Move one of them.",
                                               cited(stack[0]->start.piece()), hex_text(hex)));
            return;
        }
        const auto units = std::ranges::count(stack, nullptr, &Starter::leader);
        const auto& rules = module_.rules().tactical();
        const bool led = units < std::ssize(stack);
        if (map == pb::MAP_TACTICAL && units > (led ? rules.led_stack() : rules.stack())) {
            stack.back()->fault(
                "hex", fmt::format("{} units start in {}; a hex holds {}, or {} with a leader "
                                   "(8.2). Move some to the next hex.",
                                   units, hex_text(hex), rules.stack(), rules.led_stack()));
        }
    }

    void check_span(const Starter& chief) const {
        if (chief.leader == nullptr || chief.spot().first != pb::MAP_CAMPAIGN) return;
        const auto led = std::ranges::count_if(starters_, [&](const Starter& each) {
            return each.superior == chief.start.piece() && each.spot() == chief.spot() &&
                   !each.start.detached();
        });
        if (led <= chief.leader->span()) return;
        chief.fault("piece", fmt::format("{} units and leaders start under {}, whose span is {} "
                                         "(4.4). Detach some, or raise it in leaders.csv.",
                                         led, cited(chief.start.piece()), chief.leader->span()));
    }

    void check_deployment(const Starter& each) const {
        if (!scenario_.free_deployment() || each.side != pb::SEAT_FRENCH || !each.placed()) return;
        const auto& homeland = module_.campaign().homeland();
        if (homeland.empty() || (each.spot().first == pb::MAP_CAMPAIGN &&
                                 std::ranges::binary_search(homeland, each.spot().second))) {
            return;
        }
        if (!(*each.row)["hex"].given()) return;
        each.fault("hex",
                   "with free deployment the invader starts on the campaign map, in his "
                   "homeland. Choose a hex of campaign/homeland.csv.");
    }

    void check_sides(const Table& table, Faults& faults) const {
        for (const pb::Seat side : {pb::SEAT_FRENCH, pb::SEAT_COALITION}) {
            const auto fights = [&](const Starter& each) {
                return each.side == side && each.leader == nullptr;
            };
            if (std::ranges::any_of(starters_, fights)) continue;
            faults.add(table.shown, fmt::format("the side {} has no unit in this set-up. Add one.",
                                                cited(module_.sides(side - 1))));
        }
    }

    const Roster& roster_;
    const pb::Module& module_;
    const pb::Scenario& scenario_;
    std::vector<Starter> starters_;
    bool all_known_ = true;  // or else a missing leader may be a misspelt one
};

}  // namespace

void read_set_up(Source& source, const Roster& roster, const pb::Module& module,
                 pb::Scenario& scenario) {
    const Table table = source.table(fmt::format("scenarios/{}.csv", scenario.id()),
                                     {{"piece", "map", "hex", "under", "detached", "strength"}});
    for (Starter& each : SetUpReader(roster, module, scenario).read(table, source.faults())) {
        *scenario.add_starts() = std::move(each.start);
    }
}

}  // namespace sambre::modules
