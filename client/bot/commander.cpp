#include "client/bot/commander.h"

#include <fmt/format.h>

#include <algorithm>
#include <stdexcept>
#include <tuple>

#include "client/bot/judgement.h"
#include "client/bot/orders.h"
#include "client/bot/random_commander.h"
#include "client/bot/staff_map.h"

namespace sambre::bot {

namespace {

constexpr int hexes_to_be_near = 3;

bool is_same_place(const pb::Location& one, const pb::Location& other) {
    return one.map() == other.map() && one.hex() == other.hex();
}

class Commander final : public Bot {
public:
    Commander(const pb::Module& module, const pb::Settings& settings, pb::Seat seat)
        : module_(module),
          campaign_(module.campaign().grid()),
          tactical_(module.tactical().grid()),
          by_courier_(settings.alliance() == pb::ALLIANCE_COURIER),
          seat_(seat),
          turns_a_date_(module.turns_size() + 1),
          judgement_(module, scenario_of(module, settings), tactical_) {}

    pb::Order choose(const pb::View& view, const Ask& ask) override {
        const pb::Status& status = view.status();
        const std::tuple phase{status.turn().index(), status.phase(), status.phasing()};
        if (std::exchange(phase_, phase) != phase) attempts_ = {};
        for (const pb::Order& order : wishes(view)) {
            if (const auto accepted = attempts_.once(order, ask)) return *accepted;
        }
        return plain_reply(view.prompt());
    }

    std::string explain(const pb::View& view, const pb::Order& order, const Ask& /*ask*/) override {
        switch (order.kind_case()) {
            case pb::Order::kOrder:
                return order_in_force(view, StaffMap(module_, view, campaign_, tactical_)) !=
                               nullptr
                           ? "That is the last order to have reached you."
                           : fmt::format("With no recent order, they are most needed {}.",
                                         whereabouts(order.order().place()));
            case pb::Order::kDelegate:
                return "No order or ally calls them away, so their leader can judge for himself.";
            case pb::Order::kCommand:
                return "You can spare a command, and without one your ally might fail to move.";
            case pb::Order::kWrite:
                return "Your ally has yet to hear how you stand.";
            case pb::Order::kFight:
                return "The proposed plan makes every attack that you owe, at the best odds.";
            case pb::Order::kEnd:
                return "Nothing more in this phase would improve your position.";
            default:
                return "It is the usual choice here.";
        }
    }

private:
    using Orders = std::vector<pb::Order>;

    Orders wishes(const pb::View& view) const {
        Orders orders;
        if (view.prompt().decision() == pb::DECISION_ATTACK)
            orders.emplace_back().mutable_fight()->set_follow(pb::StandingOrders::FOLLOW_ALWAYS);
        if (view.prompt().decision() != pb::DECISION_MOVE) return orders;
        const StaffMap map(module_, view, campaign_, tactical_);
        const pb::Letter* order = order_in_force(view, map);
        command_allies(view, map, orders);
        for (const StaffMap::Formation& formation : map.formations) {
            direct(view, formation.leader,
                   order != nullptr ? Instruction{order->place(), order->stance()}
                                    : judgement_.of(map, formation),
                   orders);
        }
        report(view, map, order, orders);
        return orders;
    }

    // The last that was written, of those that have come. It goes stale two dates after that, or
    // after one if it has been carried out.
    const pb::Letter* order_in_force(const pb::View& view, const StaffMap& map) const {
        const pb::Letter* last = nullptr;
        for (const pb::Letter& letter : view.letters()) {
            if (is_received(letter) && letter.has_place() &&
                (last == nullptr || last->written().index() <= letter.written().index())) {
                last = &letter;
            }
        }
        if (last == nullptr || map.formations.empty()) return nullptr;
        const bool there =
            map.miles(map.formations.front().at, last->place()) <= 2 * judgement_.hex();
        const unsigned age = view.status().turn().index() - last->written().index();
        return age > turns_a_date_ * (there ? 1 : 2) ? nullptr : last;
    }

    bool is_received(const pb::Letter& letter) const {
        return letter.to() == seat_ && letter.fate() == pb::Letter::FATE_DELIVERED;
    }

    static void direct(const pb::View& view, const std::string& leader,
                       const std::optional<Instruction>& wanted, Orders& orders) {
        const bool stands = std::ranges::any_of(view.formations(), [&](const auto& given) {
            if (given.order().leader() != leader) return false;
            return wanted ? !given.delegated() && given.order().stance() == wanted->stance &&
                                is_same_place(given.order().place(), wanted->place)
                          : given.delegated();
        });
        if (stands) return;
        pb::Order& order = orders.emplace_back();
        if (!wanted) return order.mutable_delegate()->set_piece(leader);
        order.mutable_order()->set_leader(leader);
        *order.mutable_order()->mutable_place() = wanted->place;
        order.mutable_order()->set_stance(wanted->stance);
    }

    // A headquarters keeps a share of its commands for its own troops, and sends the rest to the
    // allied leaders who have most troops in the order of battle.
    void command_allies(const pb::View& view, const StaffMap& map, Orders& orders) const {
        std::vector<std::pair<int, const pb::Order*>> takers;
        for (const pb::Option& option : view.prompt().options()) {
            const std::string& id = option.order().command().piece();
            if (option.order().has_command() && !is_own(view, id) && printed_strength(id) > 0)
                takers.emplace_back(printed_strength(id), &option.order());
        }
        std::ranges::stable_sort(takers, std::greater(), [](const auto& one) { return one.first; });
        const bool has_spare = std::ranges::any_of(view.armies(), [&](const pb::ArmyStatus& army) {
            const auto kept = std::min<std::size_t>(map.formations.size(), army.commands() / 2);
            return is_own(view, army.headquarters()) && army.commands_left() > kept;
        });
        if (!has_spare) return;
        for (const auto& taker : takers) orders.push_back(*taker.second);
    }

    int printed_strength(const std::string& leader) const {
        int total = 0;
        for (const pb::Unit& unit : module_.units())
            total += unit.leader() == leader ? static_cast<int>(unit.strength()) : 0;
        return total;
    }

    // To whoever gave the order, or else to his first ally: once a date, and in each turn in which
    // he sees the enemy. In a shared alliance he only acknowledges an order.
    void report(const pb::View& view, const StaffMap& map, const pb::Letter* order,
                Orders& orders) const {
        const auto& allies = view.command().allies();
        if (allies.empty() || map.formations.empty() || view.command().letters_left() == 0) return;
        const auto superior = std::ranges::find(
            allies, order != nullptr ? order->from() : allies[0].seat(), &pb::Command::Ally::seat);
        const pb::Command::Ally& reader = superior == allies.end() ? allies[0] : *superior;
        const pb::Letter* last = nullptr;
        for (const pb::Letter& letter : view.letters()) {
            if (letter.from() == seat_ && letter.to() == reader.seat()) last = &letter;
        }
        const unsigned now = view.status().turn().index();
        const bool sees_enemy = std::ranges::any_of(view.markers(), [&](const pb::Marker& marker) {
            return !is_friendly(module_, view, marker.army());
        });
        const bool owes_answer =
            order != nullptr && (last == nullptr || last->number() < order->number());
        const bool has_news = last == nullptr || (sees_enemy && last->written().index() < now) ||
                              last->written().index() / turns_a_date_ < now / turns_a_date_;
        if (!owes_answer && !(by_courier_ && has_news)) return;
        pb::Order::Write& letter = *orders.emplace_back().mutable_write();
        letter.set_reader(reader.leader());
        letter.set_picture(by_courier_);
        letter.set_text(report_text(view, map, order, sees_enemy));
    }

    std::string report_text(const pb::View& view, const StaffMap& map, const pb::Letter* order,
                            bool sees_enemy) const {
        const pb::Location& here = map.formations.front().at;
        const auto enemy = map.nearest(map.enemy, here);
        std::string text =
            fmt::format("I have {} SP, and my main body is {}. ", map.strength, whereabouts(here));
        if (!sees_enemy || !enemy) {
            text += "I see no enemy.";
        } else if (is_same_place(enemy->at, here)) {
            text += "The enemy is close by.";  // where he is remembered, the writer now stands
        } else {
            text += fmt::format("The nearest enemy is {}.", whereabouts(enemy->at));
        }
        if (order != nullptr) {
            return text + fmt::format(" I am following the order of {}, whose goal is {}.",
                                      order->written().label(), whereabouts(order->place()));
        }
        const bool leads_army = std::ranges::count(view.armies(), view.command().leader(),
                                                   &pb::ArmyStatus::headquarters) != 0;
        return leads_army ? text : text + " I have no recent order, and am using my own judgement.";
    }

    // "near Ligny (tactical 2417)"
    std::string whereabouts(const pb::Location& at) const {
        const bool tactical = at.map() == pb::MAP_TACTICAL;
        const Grid& grid = tactical ? tactical_ : campaign_;
        const auto& places = (tactical ? module_.tactical() : module_.campaign()).places();
        const std::string hex = (tactical ? "tactical " : "campaign ") + grid.label(at.hex());
        const auto apart = [&](const auto& place) { return grid.distance(place.hex(), at.hex()); };
        const auto nearest = std::ranges::min_element(places, {}, apart);
        if (nearest == places.end() || apart(*nearest) > hexes_to_be_near) return "at " + hex;
        return fmt::format("{} {} ({})", apart(*nearest) == 0 ? "at" : "near", nearest->name(),
                           hex);
    }

    const pb::Module module_;
    const Grid campaign_;
    const Grid tactical_;
    const bool by_courier_;
    const pb::Seat seat_;
    const unsigned turns_a_date_;
    const Judgement judgement_;
    std::tuple<unsigned, pb::Phase, pb::Seat> phase_{};
    Attempts attempts_;
};

}  // namespace

std::unique_ptr<Bot> make_commander(std::string_view level, const pb::Module& module,
                                    const pb::Settings& settings, pb::Seat seat,
                                    std::uint64_t seed) {
    if (level == "random") return make_random_commander(module, settings, seed);
    if (std::ranges::count(levels(), level) + std::ranges::count(formation_levels(), level) == 0) {
        throw std::invalid_argument(
            fmt::format("A divided side has no bot level \"{}\"; the levels are {}.", level,
                        fmt::join(levels(), ", ")));
    }
    return std::make_unique<Commander>(module, settings, seat);
}

}  // namespace sambre::bot
