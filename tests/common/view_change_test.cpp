#include "common/view_change.h"

#include <gmock/gmock.h>

namespace sambre {
namespace {

void add_marker(pb::View& view, unsigned hex, const std::string& army, unsigned strength = 0) {
    pb::Marker& marker = *view.add_markers();
    marker.mutable_location()->set_map(pb::MAP_CAMPAIGN);
    marker.mutable_location()->set_hex(hex);
    marker.set_army(army);
    marker.set_strength(strength);
}

TEST(ViewChange, PatchesPiecesAndMarkersByTheirKeys) {
    pb::View view;
    view.add_pieces()->set_id("napoleon");
    view.add_pieces()->set_id("ney");
    pb::View wanted = view;
    wanted.mutable_pieces(0)->set_hex(2416);
    add_marker(view, 1010, "prussian");
    add_marker(view, 3030, "anglo-allied");
    add_marker(view, 3030, "prussian");
    add_marker(wanted, 2020, "prussian");
    add_marker(wanted, 3030, "anglo-allied");
    add_marker(wanted, 3030, "prussian", 15);

    pb::ViewChange change;
    *change.mutable_view()->add_pieces() = wanted.pieces(0);
    *change.mutable_view()->add_markers() = wanted.markers(0);
    *change.mutable_view()->add_markers() = wanted.markers(2);
    *change.add_markers_gone() = view.markers(0);
    apply_change(view, change);
    EXPECT_EQ(view.DebugString(), wanted.DebugString());
}

TEST(ViewChange, ReplacesTheNamedFieldsWholeAndSkipsOneThatIsUnknown) {
    pb::View view;
    view.add_pieces()->set_id("napoleon");
    view.mutable_battle()->set_result("D1");
    view.add_queue()->set_force("orange");

    pb::ViewChange change;
    change.mutable_view()->add_pieces()->set_id("ney");
    change.add_replaced(pb::View::kPiecesFieldNumber);
    change.add_replaced(pb::View::kBattleFieldNumber);
    change.add_replaced(999);
    apply_change(view, change);
    EXPECT_EQ(view.ShortDebugString(), R"(pieces { id: "ney" } queue { force: "orange" })");
}

}  // namespace
}  // namespace sambre
