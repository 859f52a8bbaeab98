#include "tests/soak/onlooker.h"

#include <google/protobuf/util/message_differencer.h>

#include <algorithm>

#include "common/update_patch.h"
#include "common/view_change.h"

namespace sambre::soak {

namespace {

using google::protobuf::util::MessageDifferencer;

template <class Records, class Key>
bool repeats_a_record(const Records& old, const Records& sent, Key key) {
    return std::ranges::any_of(sent, [&](const auto& record) {
        return std::ranges::any_of(old, [&](const auto& other) {
            return key(record) == key(other) &&
                   record.SerializeAsString() == other.SerializeAsString();
        });
    });
}

bool repeats_anything(const pb::View& old, const pb::ViewChange& change) {
    const auto patches = [&](int field) {
        return std::ranges::count(change.replaced(), field) == 0;
    };
    const auto is_as_before = [&](int number) {
        // When the game ends the letters are sent whole, even to one who had them all.
        if (number == pb::View::kLettersFieldNumber &&
            change.view().status().phase() == pb::PHASE_OVER) {
            return false;
        }
        const std::vector field{pb::View::descriptor()->FindFieldByNumber(number)};
        // That comparison takes an empty message for an absent one, though a client does not.
        const auto has = [&](const pb::View& view) {
            return field[0]->is_repeated() || pb::View::GetReflection()->HasField(view, field[0]);
        };
        return has(old) == has(change.view()) &&
               MessageDifferencer().CompareWithFields(old, change.view(), field, field);
    };
    const auto hex_of = [](const pb::Marker& marker) { return marker.location().hex(); };
    return std::ranges::any_of(change.replaced(), is_as_before) ||
           (patches(pb::View::kPiecesFieldNumber) &&
            repeats_a_record(old.pieces(), change.view().pieces(), std::mem_fn(&pb::Piece::id))) ||
           (patches(pb::View::kMarkersFieldNumber) &&
            repeats_a_record(old.markers(), change.view().markers(), hex_of));
}

}  // namespace

std::string Onlooker::fault_in_change(const rules::Game& game) {
    const pb::ViewChange change = differ_.catch_up(game);
    const bool repeats = repeats_anything(view_, change);
    pb::Update patched;
    pb::Patch& patch = *patched.mutable_patch();
    *patched.mutable_change() = patcher_.catch_up(game, &patch);
    const bool patch_says_more = change.ByteSizeLong() == 0 && patch.ByteSizeLong() > 0;
    pb::View patched_view = view_;
    const bool fits = expand_patch(view_, patched);
    apply_change(patched_view, patched.change());
    apply_change(view_, change);
    if (!fits || patch_says_more || patched_view.SerializeAsString() != view_.SerializeAsString()) {
        return pb::Seat_Name(seat_) + " gets a wrong patch for: " + change.ShortDebugString();
    }
    if (!repeats && view_.SerializeAsString() == game.view(seat_).SerializeAsString()) return "";
    std::string differences;
    MessageDifferencer differencer;
    differencer.ReportDifferencesToString(&differences);
    differencer.Compare(game.view(seat_), view_);
    return pb::Seat_Name(seat_) + (repeats ? " is told again: " : " is misled by: ") +
           change.ShortDebugString() + "; " + differences;
}

}  // namespace sambre::soak
