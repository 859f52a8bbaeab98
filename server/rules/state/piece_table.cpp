#include "server/rules/state/piece_table.h"

#include <utility>

namespace sambre::rules {

PieceTable::PieceTable() {
    first_.fill(nobody);
    for (PieceId id = 0; id < most_pieces; ++id)
        by_where_[static_cast<unsigned>(Where::absent)].add(id);
}

std::uint16_t PieceTable::place_of(const Piece& piece) {
    if (!piece.on_map()) return 0;
    return static_cast<std::uint16_t>(piece.hex |
                                      (piece.where == Where::tactical ? tactical_bit : 0));
}

void PieceTable::begin_half_turn() {
    for (Piece& piece : pieces_) {
        piece.marks &= lasting_marks;
        piece.spent = 0;
    }
}

void PieceTable::reindex() {
    if (!touched_) return;
    for (PieceSet& pieces : by_where_) pieces -= touched_;
    for (const PieceId id : touched_) {
        // A forged record may hold anything, and is vetted only once it has been read.
        const auto where = static_cast<unsigned>(pieces_[id].where);
        if (where < by_where_.size()) by_where_[where].add(id);
        const unsigned place = place_of(pieces_[id]);
        const unsigned left = std::exchange(places_[id], place);
        if (left == place) continue;
        if (left != 0) {
            PieceId* link = &first_[bucket_of(left)];
            while (*link != id) link = &next_[*link];
            *link = next_[id];
        }
        if (place != 0) next_[id] = std::exchange(first_[bucket_of(place)], id);
    }
    touched_ = {};
}

PieceSet PieceTable::touched_among(const PieceSet& wanted, Where where) const {
    return (wanted & touched_).where([&](PieceId id) { return pieces_[id].where == where; });
}

PieceSet PieceTable::look_up(const PieceSet& wanted, unsigned place) const {
    PieceSet there;
    for (PieceId id = first_[bucket_of(place)]; id != nobody; id = next_[id]) {
        if (places_[id] == place) there.add(id);
    }
    if (!touched_) return there & wanted;
    return (there & (wanted - touched_)) | (wanted & touched_).where([&](PieceId id) {
        return pieces_[id].on_map() && place_of(pieces_[id]) == place;
    });
}

}  // namespace sambre::rules
