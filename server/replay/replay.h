#pragma once

#include <map>
#include <mutex>

#include "server/replay/script.h"
#include "server/rules/game.h"

namespace sambre::replay {

// A script that has been played through, and found legal.
class Replay {
public:
    // Throws modules::BrokenModule at the first line that cannot be played.
    Replay(std::shared_ptr<const rules::Edition> edition, const Script& script);

    const std::string& title() const { return title_; }
    const std::string& description() const { return description_; }
    const rules::Game& empty_game() const { return empty_; }
    const std::vector<pb::Entry>& journal() const { return journal_; }

    // As that seat saw it. Any thread may ask, and each seat's is worked out once.
    const pb::Showing& showing(pb::Seat seat) const;

private:
    void play(rules::Game& game, pb::Seat seat, const pb::Order& order);
    void play(rules::Game& game, const Deed& deed);
    pb::Showing show(pb::Seat seat) const;

    std::string title_;
    std::string description_;
    rules::Game empty_;
    std::vector<pb::Entry> journal_;
    std::multimap<std::size_t, pb::Showing::Caption> captions_;  // by the entry that they follow
    mutable std::mutex mutex_;
    mutable std::map<pb::Seat, pb::Showing> showings_;
};

}  // namespace sambre::replay
