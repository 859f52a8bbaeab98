#include "client/bot/commander.h"

#include <fmt/format.h>

#include <algorithm>
#include <stdexcept>
#include <tuple>

#include "client/bot/judgement.h"
#include "client/bot/orders.h"
#include "client/bot/random_commander.h"
#include "client/bot/reports.h"
#include "client/bot/staff_map.h"

namespace sambre::bot {

namespace {

constexpr unsigned dates_in_force = 3;  // that on which an order is written, and two more

class Commander final : public Bot {
public:
    Commander(const pb::Module& module, const pb::Settings& settings, pb::Seat seat)
        : module_(module),
          campaign_(module.campaign().grid()),
          tactical_(module.tactical().grid()),
          by_courier_(settings.alliance() == pb::ALLIANCE_COURIER),
          seat_(seat),
          turns_a_date_(module.turns_size() + 1),
          scenario_(scenario_of(module_, settings)),
          judgement_(module, scenario_, tactical_),
          reporter_(module_, campaign_, tactical_) {}

    void hear(const pb::LogEntry& line) override { reporter_.hear(line); }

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
                return course_in(view).dates_left > 0
                           ? "That is the last order to have reached you."
                           : fmt::format("With no recent order, they are most needed {}.",
                                         reporter_.whereabouts(order.order().place()));
            case pb::Order::kInitiative:
            case pb::Order::kExit:
                return "Your orders take them off this map.";
            case pb::Order::kRetreat:
                return "This is the safest of the ways back.";
            case pb::Order::kLosses:
                return "The loss must be taken, and this is the usual way to share it.";
            case pb::Order::kAdvance:
            case pb::Order::kPursue:
                return "Following up takes the ground that you have won.";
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
        Course course = course_in(view);
        std::optional<Instruction> ordered;
        if (course.dates_left > 0) ordered = {course.order->place(), course.order->stance()};
        // Troops that have marched off the tactical map have left their formation.
        const bool renews = ordered && view.status().turn().map() == pb::MAP_CAMPAIGN;
        command_allies(view, map, orders);
        if (ordered) leave_for(ordered->place, view, map, orders);
        for (const StaffMap::Formation& formation : map.formations) {
            const auto wanted = ordered ? ordered : judgement_.of(map, formation);
            if (&formation == map.formations.data()) course.own = wanted;
            if (renews || !stands(view, formation.leader, wanted))
                orders.push_back(formation_order(formation.leader, wanted));
        }
        report(view, map, course, orders);
        return orders;
    }

    // The order is the last that was written, of those that have come.
    Course course_in(const pb::View& view) const {
        const pb::Letter* last = nullptr;
        for (const pb::Letter& letter : view.letters()) {
            if (is_received(letter) && letter.has_place() &&
                (last == nullptr || last->written().index() <= letter.written().index())) {
                last = &letter;
            }
        }
        if (last == nullptr) return {};
        const unsigned age = date_of(view.status().turn()) - date_of(last->written());
        return {last, dates_in_force - std::min(age, dates_in_force)};
    }

    unsigned date_of(const pb::Turn& turn) const { return turn.index() / turns_a_date_; }

    bool is_received(const pb::Letter& letter) const {
        return letter.to() == seat_ && letter.fate() == pb::Letter::FATE_DELIVERED;
    }

    static bool stands(const pb::View& view, const std::string& leader,
                       const std::optional<Instruction>& wanted) {
        return std::ranges::any_of(view.formations(), [&](const auto& given) {
            if (given.order().leader() != leader) return false;
            return wanted ? !given.delegated() && given.order().stance() == wanted->stance &&
                                is_same_place(given.order().place(), wanted->place)
                          : given.delegated();
        });
    }

    static pb::Order formation_order(const std::string& leader,
                                     const std::optional<Instruction>& wanted) {
        pb::Order order;
        if (!wanted) {
            order.mutable_delegate()->set_piece(leader);
            return order;
        }
        order.mutable_order()->set_leader(leader);
        *order.mutable_order()->mutable_place() = wanted->place;
        order.mutable_order()->set_stance(wanted->stance);
        return order;
    }

    // 13.4 takes troops only to the edge nearest to a place beyond the tactical map. From there a
    // leader marches off (7.7) once his units have closed up, and those left over follow him.
    void leave_for(const pb::Location& place, const pb::View& view, const StaffMap& map,
                   Orders& orders) const {
        if (view.status().turn().map() != pb::MAP_TACTICAL || place.map() != pb::MAP_CAMPAIGN ||
            on_tactical_map(module_, place.hex()))
            return;
        const double near_enough = map.miles_from_tactical_map(place) + 3 * judgement_.hex();
        const auto is_present = [&](const pb::Piece& piece) {
            return piece.place() == pb::PLACE_TACTICAL && is_own(view, piece.id());
        };
        for (const pb::Piece& piece : view.pieces()) {
            if (!is_present(piece) || map.miles(location_of(view, piece), place) > near_enough ||
                std::ranges::count(tactical_.neighbours(piece.hex()), 0U) == 0)
                continue;
            const auto lags = [&](const pb::Piece& other) {
                return is_present(other) && other.leader() == piece.id() &&
                       tactical_.distance(other.hex(), piece.hex()) > 1;
            };
            if (std::ranges::any_of(view.pieces(), lags)) continue;
            orders.emplace_back().mutable_initiative()->set_piece(piece.id());
            orders.emplace_back().mutable_exit()->add_pieces(piece.id());
        }
    }

    // As it was last seen or reported, or else as the scenario starts him.
    pb::Map last_known_map(const pb::View& view, const std::string& leader) const {
        const auto names = [&](const pb::Marker& marker) {
            return std::ranges::count(marker.leaders(), leader) != 0;
        };
        const pb::Memory* last = nullptr;
        for (const pb::Memory& memory : view.memories()) {
            if (names(memory.marker()) && (last == nullptr || memory.age() < last->age()))
                last = &memory;
        }
        if (last != nullptr) return last->marker().location().map();
        const auto start =
            std::ranges::find(scenario_.starts(), leader, &pb::Scenario::Start::piece);
        return start != scenario_.starts().end() ? start->location().map() : pb::MAP_CAMPAIGN;
    }

    // A headquarters keeps a share of its commands for its own troops, and sends the rest to the
    // allied leaders who have most troops in the order of battle.
    void command_allies(const pb::View& view, const StaffMap& map, Orders& orders) const {
        std::vector<std::pair<int, const pb::Order*>> takers;
        for (const pb::Option& option : view.prompt().options()) {
            const std::string& id = option.order().command().piece();
            if (!option.order().has_command() || is_own(view, id) || printed_strength(id) == 0)
                continue;
            // By courier a command may be sent to one who is on the other map, where it is no use.
            const bool is_elsewhere = by_courier_ &&
                                      view.status().turn().map() == pb::MAP_CAMPAIGN &&
                                      last_known_map(view, id) == pb::MAP_TACTICAL;
            if (!is_elsewhere) takers.emplace_back(printed_strength(id), &option.order());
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
    // he sees the enemy or has fought. In a shared alliance he only acknowledges an order.
    void report(const pb::View& view, const StaffMap& map, const Course& course,
                Orders& orders) const {
        const pb::Letter* order = course.order;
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
        const bool has_news =
            last == nullptr || date_of(last->written()) < date_of(view.status().turn()) ||
            (last->written().index() < now && (sees_enemy || reporter_.has_fought(view)));
        if (!owes_answer && !(by_courier_ && has_news)) return;
        pb::Order::Write& letter = *orders.emplace_back().mutable_write();
        letter.set_reader(reader.leader());
        letter.set_picture(by_courier_);
        letter.set_text(reporter_.text(view, map, course, sees_enemy));
    }

    const pb::Module module_;
    const Grid campaign_;
    const Grid tactical_;
    const bool by_courier_;
    const pb::Seat seat_;
    const unsigned turns_a_date_;
    const pb::Scenario& scenario_;
    const Judgement judgement_;
    Reporter reporter_;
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
