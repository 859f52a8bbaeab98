// The index of where pieces are, beside a look at each of them.
#include "server/rules/state/piece_table.h"

#include <gtest/gtest.h>

#include <random>

namespace sambre::rules {
namespace {

TEST(PieceTable, AnswersAsAScanWouldWhetherOrNotItHasBeenReindexed) {
    // Some share a bucket, and each is a hex of both maps.
    constexpr std::array<std::uint16_t, 5> hexes{101, 613, 1125, 2416, 9999};
    PieceSet wanted;
    for (PieceId id = 0; id < most_pieces; id += 2) wanted.add(id);
    PieceTable table;
    const PieceTable& read = table;
    std::minstd_rand picks(1);
    for (int change = 0; change < 3000; ++change) {
        Piece& piece = table.at(picks() % most_pieces);
        piece.where = static_cast<Where>(picks() % 6);
        piece.hex = hexes.at(picks() % hexes.size());
        if (picks() % 3 == 0) table.reindex();

        const auto where = static_cast<Where>(picks() % 6);
        ASSERT_EQ(read.among(wanted, where),
                  wanted.where([&](PieceId id) { return read.at(id).where == where; }));
        const Spot at(picks() % 2 == 0 ? Scale::campaign : Scale::tactical,
                      hexes.at(picks() % hexes.size()));
        ASSERT_EQ(read.among(wanted, at), wanted.where([&](PieceId id) {
            return read.at(id).hex == at.hex &&
                   read.at(id).where == (at.tactical() ? Where::tactical : Where::campaign);
        }));
    }
}

TEST(PieceTable, TheIndexIsNoPartOfWhatIsCompared) {
    PieceTable one;
    one.at(7).where = Where::tactical;
    one.at(7).hex = 2416;
    const PieceTable other = one;
    one.reindex();
    EXPECT_TRUE(one == other);
    one.marks(7) |= moved;
    EXPECT_FALSE(one == other);
}

}  // namespace
}  // namespace sambre::rules
