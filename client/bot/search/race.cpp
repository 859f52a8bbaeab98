#include "client/bot/search/race.h"

#include <algorithm>
#include <mutex>
#include <optional>
#include <tuple>

namespace sambre::bot {
namespace {

struct Runner {
    std::vector<std::optional<float>> results;  // one for each trial that has been begun
    Lead lead;                                  // of those that have ended, as far as the first gap
    bool beaten = false;
};

}  // namespace

// A few runners last far longer than the rest, so the threads share out trials and not runners.
// A thread begins a runner's next trial before his last has ended only if it has nothing else to
// do.
std::vector<Lead> race(int runners, int trials, const Budget& budget,
                       const std::function<float(int, int)>& lead_of,
                       const std::function<bool(const Lead&)>& is_beaten) {
    std::vector<Runner> field(runners);
    std::mutex mutex;
    const auto begun = [](const Runner& each) { return static_cast<int>(each.results.size()); };
    const auto is_done = [&](const Runner& each) { return each.beaten || begun(each) == trials; };
    budget.for_each(budget.threads, [&](int /*thread*/) {
        for (std::unique_lock lock(mutex);;) {
            const auto next = std::ranges::min_element(field, {}, [&](const Runner& each) {
                return std::tuple(is_done(each), begun(each) - each.lead.trials(), begun(each));
            });
            if (next == field.end() || is_done(*next)) return;
            const int trial = begun(*next);
            next->results.emplace_back();
            lock.unlock();
            const float result = lead_of(static_cast<int>(next - field.begin()), trial);
            lock.lock();
            next->results[trial] = result;
            while (!next->beaten && next->lead.trials() < begun(*next) &&
                   next->results[next->lead.trials()]) {
                next->lead.add(*next->results[next->lead.trials()]);
                next->beaten = is_beaten(next->lead);
            }
        }
    });
    std::vector<Lead> leads;
    leads.reserve(field.size());
    for (const Runner& each : field) leads.push_back(each.lead);
    return leads;
}

}  // namespace sambre::bot
