#include "client/bot/search/proposals.h"

#include <bit>
#include <numeric>

#include "client/bot/belief/worlds.h"
#include "client/bot/search/playouts.h"

namespace sambre::bot {
namespace {

constexpr float errors_to_differ = 1.3F;  // standard errors by which another must lead
constexpr int most_trials = 192;          // in a round

}  // namespace

std::size_t best_of(const Situation& situation, const Plan& plan, const Ask& ask,
                    const std::vector<pb::Order>& proposals, const Budget& budget, Rng& rng) {
    const int count = static_cast<int>(proposals.size());
    const int rounds = std::max(1, static_cast<int>(std::bit_width(proposals.size() - 2)));
    if (count < 2 || budget.playouts() / rounds / count < 2 || budget.is_overdue()) return 0;
    auto worlds = sample_worlds(*situation.intelligence.belief(), situation.view, ask);
    if (worlds.empty()) return 0;
    const Playouts playouts(situation, plan, std::move(worlds), rng.bits());
    const auto score = [&](const pb::Order& order, int trial) {
        return playouts.worth([&](Playout& game) { return game.give(order); }, trial);
    };
    // Successive halving of the challengers, each round with the same share of the budget.
    std::vector<Lead> leads(count);
    std::vector<int> running(count);
    std::iota(running.begin(), running.end(), 0);
    const auto margin = [&](int each) { return leads[each].at_least(errors_to_differ); };
    for (int first = 0; running.size() > 1 && (first == 0 || !budget.is_overdue());) {
        const int size = static_cast<int>(running.size());
        const int trials = std::min(most_trials, budget.playouts() / rounds / size);
        std::vector<float> scores(running.size() * trials);
        budget.for_each(size * trials, [&](int each) {
            scores[each] = score(proposals[running[each / trials]], first + each % trials);
        });
        for (int each = trials; each < size * trials; ++each)
            leads[running[each / trials]].add(scores[each] - scores[each % trials]);
        first += trials;
        std::stable_sort(running.begin() + 1, running.end(), [&](int one, int other) {
            return leads[one].mean() > leads[other].mean();
        });
        if (size <= 3) break;
        running.resize(1 + size / 2);
    }
    const int best = *std::ranges::max_element(running.begin() + 1, running.end(), {}, margin);
    return margin(best) > 0 ? best : 0;
}

}  // namespace sambre::bot
