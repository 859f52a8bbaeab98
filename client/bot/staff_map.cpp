#include "client/bot/staff_map.h"

#include <algorithm>
#include <cmath>
#include <map>
#include <utility>

namespace sambre::bot {

namespace {

const pb::Piece* piece_named(const pb::View& view, const std::string& id) {
    const auto found = std::ranges::find(view.pieces(), id, &pb::Piece::id);
    return found == view.pieces().end() ? nullptr : &*found;
}

bool has_troops(const pb::Piece& piece) {
    return piece.place() != pb::PLACE_ELIMINATED &&
           (piece.kind() == pb::KIND_INFANTRY || piece.kind() == pb::KIND_CAVALRY ||
            piece.kind() == pb::KIND_ARTILLERY);
}

const pb::Piece& highest_superior(const pb::View& view, const pb::Piece& piece) {
    const pb::Piece* top = &piece;
    for (int steps = 0; steps < view.pieces_size(); ++steps) {
        const pb::Piece* above = piece_named(view, top->leader());
        if (above == nullptr) break;
        top = above;
    }
    return *top;
}

}  // namespace

bool is_same_place(const pb::Location& one, const pb::Location& other) {
    return one.map() == other.map() && one.hex() == other.hex();
}

bool is_own(const pb::View& view, const std::string& piece) {
    return std::ranges::count(view.command().pieces(), piece) != 0;
}

bool is_friendly(const pb::Module& module, const pb::View& view, const std::string& army) {
    const auto side_of = [&](const std::string& id) {
        return std::ranges::find(module.armies(), id, &pb::Army::id)->side();
    };
    return !view.pieces().empty() && side_of(army) == side_of(view.pieces(0).army());
}

pb::Location location_of(const pb::View& view, const pb::Piece& piece) {
    pb::Location at;
    at.set_map(piece.place() == pb::PLACE_TACTICAL ? pb::MAP_TACTICAL : pb::MAP_CAMPAIGN);
    at.set_hex(piece.hex());
    const auto queued = std::ranges::find(view.queue(), piece.force(), &pb::Queued::force);
    if (piece.place() == pb::PLACE_QUEUED && queued != view.queue().end()) {
        at.set_map(pb::MAP_TACTICAL);
        at.set_hex(queued->edge());
    }
    return at;
}

StaffMap::StaffMap(const pb::Module& module, const pb::View& view, const Grid& campaign,
                   const Grid& tactical)
    : campaign_(campaign), tactical_(tactical) {
    note_pieces(view);
    const auto note = [&](const pb::Marker& marker) {
        if (marker.no_troops() || marker.top() == pb::KIND_LEADER) return;
        (is_friendly(module, view, marker.army()) ? allies : enemy)
            .push_back({marker.location(), static_cast<int>(marker.strength())});
    };
    for (const pb::Marker& marker : view.markers()) note(marker);
    for (const pb::Memory& memory : view.memories()) {
        if (std::cmp_less_equal(memory.age(), module.turns_size() + 1)) note(memory.marker());
    }
}

void StaffMap::note_pieces(const pb::View& view) {
    std::map<std::string, Formation> by_leader;
    for (const pb::Piece& piece : view.pieces()) {
        if (!has_troops(piece)) continue;
        const auto troops = static_cast<int>(piece.strength());
        if (!is_own(view, piece.id())) {
            allies.push_back({location_of(view, piece), troops});
            continue;
        }
        const pb::Piece& top = highest_superior(view, piece);
        by_leader.try_emplace(top.id(), Formation{top.id(), top.army(), location_of(view, top)})
            .first->second.strength += troops;
        units_.push_back({location_of(view, piece), troops});
        strength += troops;
    }
    for (auto& [leader, formation] : by_leader) formations.push_back(std::move(formation));
    std::ranges::stable_sort(formations, std::greater(), &Formation::strength);
    // A commander who has no troops about him still goes with them.
    const pb::Piece* chief = piece_named(view, view.command().leader());
    if (chief != nullptr && chief->leader().empty() && !by_leader.contains(chief->id()))
        formations.push_back({chief->id(), chief->army(), location_of(view, *chief)});
}

StaffMap::Troops StaffMap::main_body() const {
    constexpr double short_march = 4;  // miles
    Troops most{formations.front().at};
    for (const Troops& unit : units_) {
        int near = 0;
        for (const Troops& other : units_)
            near += miles(unit.at, other.at) <= short_march ? other.strength : 0;
        if (near > most.strength) most = {unit.at, near};
    }
    return most;
}

double StaffMap::miles(const pb::Location& from, const pb::Location& to) const {
    const auto centre = [&](const pb::Location& at) {
        return (at.map() == pb::MAP_TACTICAL ? tactical_ : campaign_).centre(at.hex());
    };
    return std::hypot(centre(from).east - centre(to).east, centre(from).south - centre(to).south);
}

double StaffMap::miles_from_tactical_map(const pb::Location& place) const {
    double least = HUGE_VAL;
    pb::Location at;
    at.set_map(pb::MAP_TACTICAL);
    for (unsigned hex = tactical_.first_hex(); hex <= tactical_.last_hex(); ++hex) {
        at.set_hex(hex);
        if (tactical_.contains(hex)) least = std::min(least, miles(at, place));
    }
    return least;
}

std::optional<StaffMap::Troops> StaffMap::nearest(const std::vector<Troops>& troops,
                                                  const pb::Location& to) const {
    if (troops.empty()) return {};
    return std::ranges::min(troops, {}, [&](const Troops& each) { return miles(each.at, to); });
}

}  // namespace sambre::bot
