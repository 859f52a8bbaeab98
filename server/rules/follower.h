#pragma once

#include "proto/wire.pb.h"
#include "server/rules/game.h"

namespace sambre::rules {

// One seat's view of a game, kept up to date without being made anew.
class Follower {
public:
    Follower(const Game& game, pb::Seat seat);
    Follower(const Follower& other);
    Follower& operator=(const Follower& other);
    Follower(Follower&& other) noexcept;
    Follower& operator=(Follower&& other) noexcept;
    ~Follower();

    // What turns the last view into this game's, which depends on those two views alone. It is
    // empty if they are the same.
    pb::ViewChange catch_up(const Game& game);
    pb::View view() const;

private:
    class Shown;
    std::unique_ptr<Shown> shown_;
};

}  // namespace sambre::rules
