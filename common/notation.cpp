#include "common/notation.h"

#include <fmt/format.h>

#include <algorithm>
#include <array>

#include "common/hex.h"
#include "common/text.h"

namespace sambre {

namespace {

using Order = pb::Order;
using IdList = google::protobuf::RepeatedPtrField<std::string>;
using NumberList = google::protobuf::RepeatedField<std::uint32_t>;

bool at_keyword(const Words& words) {
    static constexpr std::array<std::string_view, 6> keywords{"via",  "enter",   "column",
                                                              "with", "pitched", "off"};
    return std::ranges::find(keywords, words.peek()) != keywords.end();
}

std::string read_id(Words& words) {
    if (at_keyword(words)) {
        words.complain(fmt::format("An id must come before \"{}\"", words.peek()));
    }
    return words.id();
}

void read_ids(Words& words, IdList& ids) {
    while (words.at_id() && !at_keyword(words)) ids.Add(words.id());
}

void read_hexes(Words& words, NumberList& hexes) {
    while (!words.done() && !at_keyword(words)) hexes.Add(words.hex());
}

void read_one(Words& words, Order::One& one) { one.set_piece(read_id(words)); }

void read_at(Words& words, Order::At& at) {
    at.set_piece(read_id(words));
    at.set_hex(words.hex());
}

void read_command(Words& words, Order& order) {
    auto& command = *order.mutable_command();
    command.set_piece(read_id(words));
    if (!words.take("via")) return;
    command.add_via(words.hex());
    read_hexes(words, *command.mutable_via());
}

void read_move(Words& words, Order& order) {
    auto& move = *order.mutable_move();
    move.set_piece(read_id(words));
    read_hexes(words, *move.mutable_path());
    while (true) {
        if (!move.enter() && words.take("enter")) {
            move.set_enter(true);
            if (words.at_number()) move.set_edge(words.hex());
        } else if (words.take("column")) {
            move.set_column(true);
        } else if (words.take("with")) {
            move.add_with(read_id(words));
            read_ids(words, *move.mutable_with());
        } else {
            return;
        }
    }
}

void read_merge(Words& words, Order& order) {
    order.mutable_merge()->set_piece(read_id(words));
    order.mutable_merge()->set_leader(words.id("the id of a leader"));
}

void read_attack(Words& words, Order& order) {
    auto& attack = *order.mutable_attack();
    read_ids(words, *attack.mutable_pieces());
    attack.add_hexes(words.hex());
    read_hexes(words, *attack.mutable_hexes());
    attack.set_pitched(words.take("pitched"));
}

void read_battle(Words& words, Order& order) {
    const bool pitched = words.take("pitched");
    if (!pitched && !words.take("pursuit")) words.complain("A battle is pitched or pursuit");
    order.mutable_battle()->set_pitched(pitched);
}

void read_losses(Words& words, Order& order) {
    auto& losses = *order.mutable_losses();
    while (!words.done()) {
        auto& share = *losses.add_shares();
        share.set_unit(words.id("the id of a unit"));
        if (!words.at_number()) continue;
        share.set_strength(words.number("SP"));
        if (share.strength() == 0) words.complain("Leave out a unit that is to lose nothing");
    }
}

void read_retreat(Words& words, Order& order) {
    auto& retreat = *order.mutable_retreat();
    read_ids(words, *retreat.mutable_pieces());
    read_hexes(words, *retreat.mutable_path());
    retreat.set_enter(words.take("enter"));
    if (retreat.enter()) read_hexes(words, *retreat.mutable_onward());
    retreat.set_off(words.take("off"));
}

void read_advance(Words& words, Order& order) {
    read_ids(words, *order.mutable_advance()->mutable_pieces());
    order.mutable_advance()->set_hex(words.hex());
}

void read_succeed(Words& words, Order& order) {
    auto& succeed = *order.mutable_succeed();
    if (!words.at_number()) succeed.set_piece(words.id("a leader's id or a hex"));
    if (words.at_number()) succeed.set_hex(words.hex());
}

void read_exit(Words& words, Order& order) {
    order.mutable_exit()->add_pieces(read_id(words));
    read_ids(words, *order.mutable_exit()->mutable_pieces());
}

void read_march(Words& words, Order& order) {
    order.mutable_march()->set_piece(read_id(words));
    if (!words.done()) order.mutable_march()->set_hex(words.hex());
}

void read_standing(Words& words, Order& order) {
    const auto topics = standing_topics();
    std::vector<std::string> names;
    std::ranges::transform(topics, std::back_inserter(names), &StandingTopic::name);
    const std::string any_topic = fmt::format("a topic ({})", fmt::join(names, ", "));
    do {
        const std::string name = words.word(any_topic);
        const auto topic = std::ranges::find(topics, name, &StandingTopic::name);
        if (topic == topics.end()) words.complain(fmt::format("\"{}\" is not {}", name, any_topic));
        const std::string any_choice =
            fmt::format("a choice for {} ({})", name, fmt::join(topic->choices, ", "));
        const std::string word = words.word(any_choice);
        const auto choice = std::ranges::find(topic->choices, word);
        if (choice == topic->choices.end()) {
            words.complain(fmt::format("\"{}\" is not {}", word, any_choice));
        }
        const auto* field = pb::StandingOrders::descriptor()->FindFieldByName(name);
        const int place = static_cast<int>(choice - topic->choices.begin()) + 1;
        pb::StandingOrders::GetReflection()->SetEnum(order.mutable_standing(), field,
                                                     field->enum_type()->value(place));
    } while (!words.done());
}

void read_place(Words& words, Order& order) {
    auto& place = *order.mutable_place();
    place.set_piece(read_id(words));
    const bool campaign = words.take("campaign");
    if (!campaign && !words.take("tactical")) words.complain("Name the map before the hex");
    place.mutable_location()->set_map(campaign ? pb::MAP_CAMPAIGN : pb::MAP_TACTICAL);
    place.mutable_location()->set_hex(words.hex());
}

void read_strength(Words& words, Order& order) {
    order.mutable_strength()->set_unit(words.id("the id of a unit"));
    order.mutable_strength()->set_strength(words.number("a number of SP"));
}

void read_dice(Words& words, Order& order) {
    do {
        order.mutable_dice()->add_dice(words.number("the face of a die"));
    } while (!words.done());
}

struct OrderForm {
    std::string_view text;
    void (*read)(Words&, Order&);

    std::string_view verb() const { return text.substr(0, text.find(' ')); }
};

template <Order::Plain* (Order::*Field)()>
void plain_order(Words& /*words*/, Order& order) {
    (order.*Field)();
}
template <Order::One* (Order::*Field)()>
void piece_order(Words& words, Order& order) {
    read_one(words, *(order.*Field)());
}
template <Order::At* (Order::*Field)()>
void piece_and_hex_order(Words& words, Order& order) {
    read_at(words, *(order.*Field)());
}

constexpr auto order_forms = std::to_array<OrderForm>({
    {"end", plain_order<&Order::mutable_end>},
    {"undo", plain_order<&Order::mutable_undo>},
    {"resign", plain_order<&Order::mutable_resign>},
    {"command ID [via HEX…]", read_command},
    {"initiative ID", piece_order<&Order::mutable_initiative>},
    {"move ID [HEX…] [enter [EDGE]] [column] [with ID…]", read_move},
    {"merge ID LEADER", read_merge},
    {"detach ID", piece_order<&Order::mutable_detach>},
    {"attack [ID…] HEX… [pitched]", read_attack},
    {"battle pitched|pursuit", read_battle},
    {"losses [UNIT[:SP]…]", read_losses},
    {"counterattack", plain_order<&Order::mutable_counterattack>},
    {"retreat [ID…] [HEX…] [enter [HEX…]] [off]", read_retreat},
    {"pursue N",
     [](Words& words, Order& order) {
         order.mutable_pursue()->set_hexes(words.number("a number of hexes"));
     }},
    {"advance [ID…] HEX", read_advance},
    {"hold", [](Words& /*words*/, Order& order) { order.mutable_advance(); }},
    {"succeed ID|HEX", read_succeed},
    {"exit ID…", read_exit},
    {"deploy ID HEX", piece_and_hex_order<&Order::mutable_deploy>},
    {"overrun ID HEX", piece_and_hex_order<&Order::mutable_overrun>},
    {"blow ID HEX", piece_and_hex_order<&Order::mutable_blow>},
    {"bridge ID HEX", piece_and_hex_order<&Order::mutable_bridge>},
    {"march ID [HEX]", read_march},
    {"bombard UNIT HEX", piece_and_hex_order<&Order::mutable_bombard>},
    {"withdraw UNIT HEX", piece_and_hex_order<&Order::mutable_withdraw>},
    {"reorganise UNIT", piece_order<&Order::mutable_reorganise>},
    {"decoy ID", piece_order<&Order::mutable_decoy>},
    {"standing TOPIC CHOICE…", read_standing},
    {"place ID campaign|tactical HEX", read_place},
    {"strength UNIT SP", read_strength},
    {"dice N…", read_dice},
    {"remove ID", piece_order<&Order::mutable_remove>},
});

const OrderForm* find_form(std::string_view verb) {
    if (verb == "reorganize") verb = "reorganise";
    if (verb == "counter-attack") verb = "counterattack";
    const auto* form = std::ranges::find(order_forms, verb, &OrderForm::verb);
    return form == order_forms.end() ? nullptr : form;
}

// Joins an order's words, leaving out those that are empty.
class OrderWriter {
public:
    explicit OrderWriter(std::string_view verb) : text_(verb) {}

    OrderWriter& word(std::string_view word, bool wanted = true) {
        if (wanted && !word.empty()) text_.append(" ").append(word);
        return *this;
    }
    OrderWriter& number(unsigned number) { return word(std::to_string(number)); }
    OrderWriter& hex(unsigned hex) { return word(hex_text(hex), hex != 0); }
    OrderWriter& ids(const IdList& ids) {
        for (const auto& id : ids) word(id);
        return *this;
    }
    OrderWriter& hexes(const NumberList& hexes) {
        for (const unsigned each : hexes) hex(each);
        return *this;
    }
    OrderWriter& at(const Order::At& at) { return word(at.piece()).hex(at.hex()); }
    std::string text() const { return text_; }

private:
    std::string text_;
};

void write_move(OrderWriter& out, const Order::Move& move) {
    out.word(move.piece()).hexes(move.path());
    if (move.enter()) out.word("enter").hex(move.edge());
    out.word("column", move.column()).word("with", !move.with().empty()).ids(move.with());
}

void write_retreat(OrderWriter& out, const Order::Retreat& retreat) {
    out.ids(retreat.pieces()).hexes(retreat.path());
    if (retreat.enter()) out.word("enter").hexes(retreat.onward());
    out.word("off", retreat.off());
}

void write_losses(OrderWriter& out, const Order::Losses& losses) {
    for (const auto& share : losses.shares()) {
        out.word(share.strength() == 0 ? share.unit()
                                       : fmt::format("{}:{}", share.unit(), share.strength()));
    }
}

void write_arguments(OrderWriter& out, const Order& order) {
    switch (order.kind_case()) {
        case Order::kCommand:
            out.word(order.command().piece()).word("via", !order.command().via().empty());
            out.hexes(order.command().via());
            return;
        case Order::kMove:
            return write_move(out, order.move());
        case Order::kMerge:
            out.word(order.merge().piece()).word(order.merge().leader());
            return;
        case Order::kAttack:
            out.ids(order.attack().pieces()).hexes(order.attack().hexes());
            out.word("pitched", order.attack().pitched());
            return;
        case Order::kBattle:
            out.word(order.battle().pitched() ? "pitched" : "pursuit");
            return;
        case Order::kLosses:
            return write_losses(out, order.losses());
        case Order::kRetreat:
            return write_retreat(out, order.retreat());
        case Order::kPursue:
            out.number(order.pursue().hexes());
            return;
        case Order::kAdvance:
            out.ids(order.advance().pieces()).hex(order.advance().hex());
            return;
        case Order::kExit:
            out.ids(order.exit().pieces());
            return;
        case Order::kStanding:
            for (const auto& topic : standing_topics(order.standing())) {
                out.word(topic.name, !topic.chosen.empty()).word(topic.chosen);
            }
            return;
        case Order::kPlace:
            out.word(order.place().piece());
            out.word(order.place().location().map() == pb::MAP_TACTICAL ? "tactical" : "campaign");
            out.hex(order.place().location().hex());
            return;
        case Order::kStrength:
            out.word(order.strength().unit()).number(order.strength().strength());
            return;
        case Order::kDice:
            for (const unsigned die : order.dice().dice()) out.number(die);
            return;
        default:
            return;
    }
}

}  // namespace

pb::Order parse_order(std::string_view text) {
    Words words(text);
    if (words.done()) words.complain("There is no order on the line");
    const std::string verb = words.word("an order");
    const OrderForm* form = find_form(verb);
    if (form == nullptr) words.complain(fmt::format("\"{}\" is not an order", verb));
    words.expect(form->text);
    Order order;
    form->read(words, order);
    words.finish();
    return order;
}

std::string order_text(const pb::Order& order) {
    if (order.kind_case() == Order::KIND_NOT_SET) return {};
    if (order.has_advance() && order.advance().hex() == 0) return "hold";
    // An order's verb is its field's name, and the simplest shapes serve many verbs.
    const auto* field = Order::descriptor()->FindFieldByNumber(order.kind_case());
    const auto& body = Order::GetReflection()->GetMessage(order, field);
    OrderWriter out(field->name());
    if (const auto* one = dynamic_cast<const Order::One*>(&body)) out.word(one->piece());
    if (const auto* at = dynamic_cast<const Order::At*>(&body)) out.at(*at);
    write_arguments(out, order);
    return out.text();
}

std::string_view order_form(std::string_view verb) {
    const OrderForm* form = find_form(verb);
    return form == nullptr ? std::string_view() : form->text;
}

std::vector<std::string> order_verbs() {
    std::vector<std::string> verbs;
    verbs.reserve(order_forms.size());
    for (const auto& form : order_forms) verbs.emplace_back(form.verb());
    return verbs;
}

std::vector<StandingTopic> standing_topics(const pb::StandingOrders& orders) {
    std::vector<StandingTopic> topics;
    const auto* message = pb::StandingOrders::descriptor();
    for (int place = 0; place < message->field_count(); ++place) {
        const auto* field = message->field(place);
        const int chosen = pb::StandingOrders::GetReflection()->GetEnumValue(orders, field);
        StandingTopic& topic = topics.emplace_back();
        topic.name = field->name();
        for (int choice = 1; choice < field->enum_type()->value_count(); ++choice) {
            const auto* value = field->enum_type()->value(choice);
            topic.choices.push_back(folded(value->name().substr(value->name().rfind('_') + 1)));
            if (value->number() == chosen) topic.chosen = topic.choices.back();
        }
    }
    return topics;
}

}  // namespace sambre
