#include "client/bot/orders.h"

#include <algorithm>
#include <stdexcept>

namespace sambre::bot {

pb::Order move_order(const std::string& piece, unsigned hex, bool column, const Ids& with) {
    pb::Order order;
    auto& move = *order.mutable_move();
    move.set_piece(piece);
    move.add_path(hex);
    move.set_column(column);
    move.mutable_with()->Add(with.begin(), with.end());
    return order;
}

pb::Order deploy_order(const std::string& piece, unsigned hex) {
    pb::Order order;
    order.mutable_deploy()->set_piece(piece);
    order.mutable_deploy()->set_hex(hex);
    return order;
}

pb::Order march_order(const std::string& piece, unsigned hex) {
    pb::Order order;
    order.mutable_march()->set_piece(piece);
    order.mutable_march()->set_hex(hex);
    return order;
}

pb::Order merge_order(const std::string& piece, const std::string& leader) {
    pb::Order order;
    order.mutable_merge()->set_piece(piece);
    order.mutable_merge()->set_leader(leader);
    return order;
}

pb::Order detach_order(const std::string& piece) {
    pb::Order order;
    order.mutable_detach()->set_piece(piece);
    return order;
}

pb::Answer ask_about(const Ask& ask, const std::string& piece, bool column, const Ids& with) {
    pb::Question question;
    auto& about = *question.mutable_about();
    about.set_piece(piece);
    about.set_column(column);
    about.mutable_with()->Add(with.begin(), with.end());
    return ask(question);
}

pb::Answer ask_order(const Ask& ask, const pb::Order& order) {
    pb::Question question;
    *question.mutable_order() = order;
    return ask(question);
}

bool would_accept(const Ask& ask, const pb::Order& order) {
    return ask_order(ask, order).refusals().empty();
}

std::optional<pb::Order> Attempts::once(const pb::Order& order, const Ask& ask) {
    const bool fresh = tried_.insert(order.SerializeAsString()).second;
    return fresh && would_accept(ask, order) ? std::optional(order) : std::nullopt;
}

const pb::Option* first_of(const Options& options, pb::Order::KindCase kind) {
    const auto found = std::ranges::find_if(
        options, [&](const pb::Option& option) { return option.order().kind_case() == kind; });
    return found == options.end() ? nullptr : &*found;
}

pb::Order plain_reply(const pb::Prompt& prompt) {
    if (const auto* end = first_of(prompt.options(), pb::Order::kEnd)) return end->order();
    for (const auto& option : prompt.options()) {
        const pb::Order& order = option.order();
        if (!order.has_undo() && !order.has_resign() && !order.has_standing()) return order;
    }
    throw std::runtime_error("No order is offered at this prompt: " +
                             prompt.fact().ShortDebugString());
}

bool on_tactical_map(const pb::Module& module, unsigned campaign_hex) {
    const auto& covers = module.link().covers();
    for (int i = 1; i < covers.size(); i += 2) {
        if (covers[i] == campaign_hex) return true;
    }
    return false;
}

const pb::Scenario& scenario_of(const pb::Module& module, const pb::Settings& settings) {
    for (const auto& scenario : module.scenarios()) {
        if (settings.scenario().empty() || scenario.id() == settings.scenario()) return scenario;
    }
    throw std::invalid_argument("There is no scenario \"" + settings.scenario() + "\".");
}

}  // namespace sambre::bot
