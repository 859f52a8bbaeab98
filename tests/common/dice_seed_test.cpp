#include "common/dice_seed.h"

#include <gmock/gmock.h>

namespace sambre {
namespace {

// Stored games and other people's verifiers depend on these. They were worked out with
// `openssl enc -chacha20`.
TEST(DiceSeed, GivesTheDiceThatTheProtocolDefines) {
    const auto first_eight = [](unsigned stream) {
        std::string faces;
        for (unsigned index = 0; index < 8; ++index) {
            faces += std::to_string(DiceSeed::from_number(1815).die(stream, index));
        }
        return faces;
    };
    EXPECT_EQ(first_eight(0), "22634646");
    EXPECT_EQ(first_eight(1), "14333315");
    EXPECT_EQ(first_eight(2), "13241433");
}

}  // namespace
}  // namespace sambre
