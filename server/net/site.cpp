#include "server/net/site.h"

#include <algorithm>

#include "server/host/host.h"

namespace sambre::net {

void Site::note_limit_reached() { host.services().metrics.limits_reached.Increment(); }

void Site::shed_backlog() {
    while (backlog > options.limits.total_backlog_bytes) {
        const auto worst = *std::ranges::max_element(connections, {}, &Connection::burden);
        note_limit_reached();
        worst->abort();
    }
}

void Connection::enter() { site_.connections.insert(shared_from_this()); }

void Connection::abort() {
    if (std::exchange(aborted_, true)) return;
    const auto self = shared_from_this();
    cancel_alarm();
    cut();
    pass_.reset();
    site_.connections.erase(self);
    if (site_.connections.empty() && site_.on_empty) site_.on_empty();
}

void Connection::set_alarm(std::chrono::duration<double> after, std::function<void()> action) {
    alarm_.expires_after(std::chrono::duration_cast<asio::steady_timer::duration>(after));
    // A timer that has already gone off cannot be cancelled, so each wait is numbered.
    alarm_.async_wait(
        [self = shared_from_this(), number = ++alarms_set_, action = std::move(action)](ErrorCode) {
            if (number == self->alarms_set_) action();
        });
}

void Connection::abort_after(std::chrono::duration<double> time) {
    set_alarm(time, [this] { abort(); });
}

void Connection::cancel_alarm() {
    ++alarms_set_;
    alarm_.cancel();
}

}  // namespace sambre::net
