#pragma once

#include <optional>
#include <set>
#include <string>
#include <vector>

#include "client/bot/bot.h"

// Orders and questions as the bots put them.
namespace sambre::bot {

using Options = google::protobuf::RepeatedPtrField<pb::Option>;
using Ids = std::vector<std::string>;

pb::Order move_order(const std::string& piece, unsigned hex, bool column = false,
                     const Ids& with = {});
pb::Order deploy_order(const std::string& piece, unsigned hex);
pb::Order march_order(const std::string& piece, unsigned hex);
pb::Order merge_order(const std::string& piece, const std::string& leader);
pb::Order detach_order(const std::string& piece);

pb::Answer ask_about(const Ask& ask, const std::string& piece, bool column = false,
                     const Ids& with = {});
pb::Answer ask_order(const Ask& ask, const pb::Order& order);
bool would_accept(const Ask& ask, const pb::Order& order);

// The orders thought of in one phase, so that none is asked about or given twice.
class Attempts {
public:
    // The order, if it is new and would be accepted.
    std::optional<pb::Order> once(const pb::Order& order, const Ask& ask);

private:
    std::set<std::string> tried_;
};

const pb::Option* first_of(const Options& options, pb::Order::KindCase kind);

// Whatever moves the game on: the end of the phase, or else the first order offered. Throws
// std::runtime_error if the prompt offers none.
pb::Order plain_reply(const pb::Prompt& prompt);

bool on_tactical_map(const pb::Module& module, unsigned campaign_hex);

// The scenario that a game with these settings plays.
const pb::Scenario& scenario_of(const pb::Module& module, const pb::Settings& settings);

}  // namespace sambre::bot
