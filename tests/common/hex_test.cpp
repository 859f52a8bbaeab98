#include "common/hex.h"

#include <gmock/gmock.h>

#include <cmath>

#include "proto/module.pb.h"

namespace sambre {
namespace {

Grid upright_grid(bool odd_lines_shifted) {
    pb::Grid grid;
    grid.set_first_line(1);
    grid.set_last_line(12);
    grid.set_first_position(1);
    grid.set_last_position(9);
    grid.set_odd_lines_shifted(odd_lines_shifted);
    grid.mutable_line_step()->set_east(std::sqrt(3.0F) / 2);
    grid.mutable_hex_step()->set_south(1);
    return Grid(grid);
}

TEST(Grid, AShiftedColumnTouchesTheLowerHexesBesideIt) {
    EXPECT_THAT(upright_grid(true).neighbours(305),
                testing::ElementsAre(304, 405, 406, 306, 206, 205));
    EXPECT_THAT(upright_grid(false).neighbours(305),
                testing::ElementsAre(304, 404, 405, 306, 205, 204));
}

TEST(Grid, NeighboursAreOneHexAwayAndEachCentreLiesInItsHex) {
    for (const bool odd : {false, true}) {
        const Grid grid = upright_grid(odd);
        for (unsigned hex = 1; hex <= grid.last_hex(); ++hex) {
            if (!grid.contains(hex)) continue;
            EXPECT_EQ(grid.hex_at(grid.centre(hex)), hex);
            for (const unsigned other : grid.neighbours(hex)) {
                EXPECT_TRUE(other == 0 || grid.distance(hex, other) == 1);
            }
        }
    }
}

TEST(Grid, DistanceCountsHexes) {
    EXPECT_EQ(upright_grid(true).distance(101, 109), 8);
    EXPECT_EQ(upright_grid(true).distance(101, 505), 6);
}

TEST(Grid, ADiscHoldsExactlyTheHexesWithinItsRadius) {
    for (const bool odd : {false, true}) {
        const Grid grid = upright_grid(odd);
        for (const unsigned centre : {101U, 201U, 605U, 705U, 1209U}) {
            std::vector<unsigned> visited, near;
            grid.for_each_within(centre, 3, [&](unsigned hex) { visited.push_back(hex); });
            for (unsigned hex = 1; hex <= grid.last_hex(); ++hex) {
                if (grid.contains(hex) && grid.distance(centre, hex) <= 3) near.push_back(hex);
            }
            EXPECT_EQ(visited, near) << centre;
        }
    }
}

TEST(MovementPoints, AreWrittenWithFractions) {
    EXPECT_EQ(mp_text(0), "0");
    EXPECT_EQ(mp_text(3), "¾");
    EXPECT_EQ(mp_text(6), "1½");
    EXPECT_EQ(mp_text(48), "12");
}

}  // namespace
}  // namespace sambre
