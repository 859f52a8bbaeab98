#include "common/view_change.h"

#include <algorithm>
#include <functional>
#include <string>
#include <utility>

namespace sambre {
namespace {

using ViewField = google::protobuf::FieldDescriptor;
using ViewPart = google::protobuf::Message;
using ViewMarkers = google::protobuf::RepeatedPtrField<pb::Marker>;

bool same_bytes(const ViewPart& a, const ViewPart& b) {
    thread_local std::string first;
    thread_local std::string second;
    a.SerializeToString(&first);
    b.SerializeToString(&second);
    return first == second;
}

// Every field of a view is a message or a list of them.
bool same_field(const pb::View& a, const pb::View& b, const ViewField* field) {
    const auto& mirror = *pb::View::GetReflection();
    if (!field->is_repeated()) {
        return mirror.HasField(a, field) == mirror.HasField(b, field) &&
               same_bytes(mirror.GetMessage(a, field), mirror.GetMessage(b, field));
    }
    const int size = mirror.FieldSize(a, field);
    if (size != mirror.FieldSize(b, field)) return false;
    for (int i = 0; i < size; ++i) {
        if (!same_bytes(mirror.GetRepeatedMessage(a, field, i),
                        mirror.GetRepeatedMessage(b, field, i))) {
            return false;
        }
    }
    return true;
}

void copy_field(const pb::View& from, pb::View& to, const ViewField* field) {
    const auto& mirror = *pb::View::GetReflection();
    mirror.ClearField(&to, field);
    if (field->is_repeated()) {
        for (int i = 0; i < mirror.FieldSize(from, field); ++i) {
            mirror.AddMessage(&to, field)->CopyFrom(mirror.GetRepeatedMessage(from, field, i));
        }
    } else if (mirror.HasField(from, field)) {
        mirror.MutableMessage(&to, field)->CopyFrom(mirror.GetMessage(from, field));
    }
}

std::pair<int, unsigned> marker_spot(const pb::Marker& marker) {
    return {marker.location().map(), marker.location().hex()};
}

template <class Markers>
auto find_marker(Markers& markers, const pb::Marker& key) {
    return std::find_if(markers.begin(), markers.end(), [&](const pb::Marker& marker) {
        return marker_spot(marker) == marker_spot(key) && marker.army() == key.army();
    });
}

void patch_markers(ViewMarkers& markers, const pb::ViewChange& change) {
    for (const pb::Marker& gone : change.markers_gone()) {
        if (const auto old = find_marker(markers, gone); old != markers.end()) markers.erase(old);
    }
    for (const pb::Marker& marker : change.view().markers()) {
        const auto old = find_marker(markers, marker);
        *(old == markers.end() ? markers.Add() : &*old) = marker;
    }
    std::stable_sort(
        markers.pointer_begin(), markers.pointer_end(),
        [](const pb::Marker* a, const pb::Marker* b) { return marker_spot(*a) < marker_spot(*b); });
}

void patch_pieces(pb::View& view, const pb::ViewChange& change) {
    auto& pieces = *view.mutable_pieces();
    for (const pb::Piece& piece : change.view().pieces()) {
        const auto old = std::find_if(pieces.begin(), pieces.end(),
                                      [&](const pb::Piece& p) { return p.id() == piece.id(); });
        *(old == pieces.end() ? pieces.Add() : &*old) = piece;
    }
}

// These two note what differs one record at a time. They fail where a client could not tell in
// which order the records stand.
bool note_pieces(const pb::View& before, const pb::View& after, pb::ViewChange& change) {
    const auto id = &pb::Piece::id;
    if (!std::ranges::equal(before.pieces(), after.pieces(), {}, id, id)) return false;
    for (int i = 0; i < after.pieces_size(); ++i) {
        if (!same_bytes(before.pieces(i), after.pieces(i))) {
            *change.mutable_view()->add_pieces() = after.pieces(i);
        }
    }
    return true;
}

bool note_markers(const pb::View& before, const pb::View& after, pb::ViewChange& change) {
    pb::ViewChange patch;
    for (const pb::Marker& marker : before.markers()) {
        if (find_marker(after.markers(), marker) != after.markers().end()) continue;
        pb::Marker& key = *patch.add_markers_gone();
        *key.mutable_location() = marker.location();
        key.set_army(marker.army());
    }
    for (const pb::Marker& marker : after.markers()) {
        const auto old = find_marker(before.markers(), marker);
        if (old == before.markers().end()) {
            if (std::ranges::count(after.markers(), marker_spot(marker), marker_spot) > 1) {
                return false;
            }
        } else if (same_bytes(*old, marker)) {
            continue;
        }
        *patch.mutable_view()->add_markers() = marker;
    }
    ViewMarkers patched = before.markers();
    patch_markers(patched, patch);
    if (!std::ranges::equal(patched, after.markers(), same_bytes)) return false;
    change.MergeFrom(patch);
    return true;
}

}  // namespace

pb::ViewChange difference(const pb::View& before, const pb::View& after) {
    pb::ViewChange change;
    const auto& fields = *pb::View::GetDescriptor();
    for (int i = 0; i < fields.field_count(); ++i) {
        const ViewField* field = fields.field(i);
        const int number = field->number();
        if (number == pb::View::kPiecesFieldNumber && note_pieces(before, after, change)) continue;
        if (same_field(before, after, field)) continue;
        if (number == pb::View::kMarkersFieldNumber && note_markers(before, after, change)) {
            continue;
        }
        copy_field(after, *change.mutable_view(), field);
        change.add_replaced(number);
    }
    return change;
}

void apply_change(pb::View& view, const pb::ViewChange& change) {
    const auto is_replaced = [&](unsigned number) {
        return std::ranges::count(change.replaced(), number) > 0;
    };
    for (const unsigned number : change.replaced()) {
        // A newer server may name a field that this program does not know.
        if (const auto* field = pb::View::GetDescriptor()->FindFieldByNumber(number)) {
            copy_field(change.view(), view, field);
        }
    }
    if (!is_replaced(pb::View::kPiecesFieldNumber)) patch_pieces(view, change);
    if (!is_replaced(pb::View::kMarkersFieldNumber) &&
        change.markers_gone_size() + change.view().markers_size() > 0) {
        patch_markers(*view.mutable_markers(), change);
    }
}

}  // namespace sambre
