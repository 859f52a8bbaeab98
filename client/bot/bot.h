#pragma once

#include <cstdint>
#include <functional>
#include <memory>
#include <string>
#include <string_view>
#include <vector>

#include "common/pb.h"
#include "proto/module.pb.h"
#include "proto/view.pb.h"

namespace sambre::bot {

using Ask = std::function<pb::Answer(const pb::Question&)>;

// A computer player. It knows the module, its seat's view and the answers to its questions, and
// nothing else. It may be made anew at any point of a game.
class Bot {
public:
    virtual ~Bot() = default;

    // The next order, for a view whose prompt asks this seat for a decision.
    virtual pb::Order choose(const pb::View& view, const Ask& ask) = 0;
};

// Keeps no reference to its arguments. Throws std::invalid_argument, with a sentence for the user,
// if there is no such level.
std::unique_ptr<Bot> make_bot(std::string_view level, const pb::Module& module,
                              const pb::Settings& settings, pb::Seat seat, std::uint64_t seed);

std::vector<std::string> levels();  // the weakest first

}  // namespace sambre::bot
