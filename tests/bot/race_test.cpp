#include "client/bot/search/race.h"

#include <gtest/gtest.h>

namespace sambre::bot {
namespace {

TEST(Race, GivesUpOnEachRunnerAtTheSameTrialOnAnyNumberOfThreads) {
    for (const int threads : {1, 4}) {
        Budget budget;
        budget.threads = threads;
        // Runner n leads by 1 in his first n trials, and then fails badly.
        const auto leads = race(
            8, 6, budget, [](int runner, int trial) { return trial < runner ? 1.F : -100.F; },
            [](const Lead& lead) { return lead.mean() < 0; });
        std::vector<int> trials;
        trials.reserve(leads.size());
        for (const Lead& lead : leads) trials.push_back(lead.trials());
        EXPECT_EQ(trials, (std::vector{1, 2, 3, 4, 5, 6, 6, 6}));
        EXPECT_EQ(leads.back().mean(), 1);
    }
}

}  // namespace
}  // namespace sambre::bot
