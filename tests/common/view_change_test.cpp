#include "common/view_change.h"

#include <gmock/gmock.h>

#include <random>

namespace sambre {
namespace {

void add_marker(pb::View& view, unsigned hex, const std::string& army, unsigned strength = 0) {
    pb::Marker& marker = *view.add_markers();
    marker.mutable_location()->set_map(pb::MAP_CAMPAIGN);
    marker.mutable_location()->set_hex(hex);
    marker.set_army(army);
    marker.set_strength(strength);
}

pb::View random_view(std::mt19937& random) {
    const auto chance = [&](unsigned in) { return random() % in == 0; };
    pb::View view;
    for (const char* id : {"napoleon", "ney", "grouchy"}) {
        if (chance(10)) continue;
        pb::Piece& piece = *view.add_pieces();
        piece.set_id(id);
        piece.set_hex(random() % 2);
    }
    for (const unsigned hex : {1010, 1011, 2020}) {
        for (const char* army : {"prussian", "anglo-allied"}) {
            if (chance(3)) add_marker(view, hex, army, random() % 2);
        }
    }
    if (chance(2)) view.mutable_battle()->set_result(chance(2) ? "" : "D1");
    if (chance(2)) view.add_queue()->set_force("orange");
    return view;
}

TEST(ViewChange, TurnsAnyViewIntoAnyOther) {
    std::mt19937 random(1815);
    pb::View before;
    for (int i = 0; i < 2000; ++i) {
        const pb::View after = random_view(random);
        apply_change(before, difference(before, after));
        ASSERT_EQ(before.DebugString(), after.DebugString());
        ASSERT_EQ(difference(before, after).ByteSizeLong(), 0);
    }
}

TEST(ViewChange, HoldsOnlyWhatMoved) {
    pb::View before;
    before.add_pieces()->set_id("napoleon");
    before.add_pieces()->set_id("ney");
    pb::View after = before;
    after.mutable_pieces(1)->set_hex(2416);
    add_marker(before, 1010, "prussian");
    add_marker(before, 2020, "prussian");
    add_marker(after, 2020, "prussian");
    add_marker(after, 3030, "prussian");

    const pb::ViewChange change = difference(before, after);
    EXPECT_THAT(change.replaced(), testing::IsEmpty());
    ASSERT_EQ(change.view().pieces_size(), 1);
    EXPECT_EQ(change.view().pieces(0).id(), "ney");
    ASSERT_EQ(change.view().markers_size(), 1);
    EXPECT_EQ(change.view().markers(0).location().hex(), 3030);
    ASSERT_EQ(change.markers_gone_size(), 1);
    EXPECT_EQ(change.markers_gone(0).location().hex(), 1010);
}

TEST(ViewChange, EveryFieldOfAViewIsAMessageAsTheComparisonAssumes) {
    const auto& fields = *pb::View::GetDescriptor();
    for (int i = 0; i < fields.field_count(); ++i) {
        EXPECT_NE(fields.field(i)->message_type(), nullptr) << fields.field(i)->name();
    }
}

}  // namespace
}  // namespace sambre
