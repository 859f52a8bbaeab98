#pragma once

#include <chrono>
#include <deque>
#include <list>

#include "tests/bench/load/dialect.h"

namespace sambre::bench {

using Clock = std::chrono::steady_clock;
inline double seconds_since(Clock::time_point then) {
    return std::chrono::duration<double>(Clock::now() - then).count();
}

// All the clients of one server. It never sleeps, so waking it costs the server nothing.
class Crowd {
public:
    struct Tally {
        double orders = 0;
        double updates = 0;
        double update_bytes = 0;
        double bytes = 0;               // of every message
        std::vector<double> latencies;  // seconds, from an order being due to the opponent's update
    };

    Crowd(const Dialect& dialect, const Script& script, unsigned port);
    Crowd(const Crowd&) = delete;
    Crowd& operator=(const Crowd&) = delete;
    ~Crowd();

    void join(unsigned game, pb::Seat seat);  // waits only if many are joining
    void await_welcomes();
    std::size_t size() const { return clients_.size(); }

    // Each game plays on until it has played this share of its stretch. With no rate, an order is
    // sent as soon as the last is accepted. With one, the games' orders fall due in turn, so many a
    // second whatever the server does, and one that has to wait for the last is late already.
    Tally play(double share, double rate);

private:
    struct Match;
    struct Client {
        Match& match;
        pb::Seat seat;
        std::unique_ptr<Wire> wire;
        bool welcomed = false;
        // For each update that is on its way, when the order was due; none for its own orders.
        std::list<std::optional<Clock::time_point>> awaited{};
    };
    struct Match {
        unsigned game = 0;
        int next = 0;  // the line to be sent
        std::array<Client*, 2> sides{};
        Client* mover = nullptr;  // while an order is unanswered
        std::deque<Clock::time_point> due{};
    };

    std::vector<Match*> order_of_play(double share);
    void send_next(Match& match);
    void poll();
    void take(Client& client, std::string_view message);

    const Dialect& dialect_;
    const Script& script_;
    unsigned port_;
    int epoll_;
    std::map<unsigned, Match> matches_;
    std::deque<Client> clients_;
    unsigned joining_ = 0;
    std::size_t updates_awaited_ = 0;
    bool timed_ = false;
    Tally tally_;
    Clock::time_point last_heard_ = Clock::now();
};

}  // namespace sambre::bench
