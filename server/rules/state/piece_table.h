#pragma once

#include <array>

#include "server/rules/state/piece.h"

namespace sambre::rules {

// Every piece, with an index of where they are, which spares the rules a look at each for most of
// their questions. A piece that is taken for writing is *touched*: it is looked at, and not looked
// up, until `reindex`. So the answers are right whether or not that is ever called.
class PieceTable {
public:
    // For each piece on a map its hex, with `tactical_bit` if it is on that one; otherwise 0.
    using Places = std::array<std::uint16_t, most_pieces>;

    PieceTable();

    const Piece& at(unsigned id) const { return pieces_.at(id); }
    Piece& at(unsigned id) {
        Piece& piece = pieces_.at(id);
        touched_.add(static_cast<PieceId>(id));
        return piece;
    }
    std::uint32_t& marks(PieceId id) { return pieces_.at(id).marks; }  // which the index ignores
    void begin_half_turn();  // ends the marks that do not last, and what was spent

    // No reference that `at` has given may be written through afterwards.
    void reindex();

    PieceSet among(const PieceSet& wanted, Where where) const {
        const PieceSet indexed = by_where_[static_cast<unsigned>(where)] & wanted;
        return touched_ ? (indexed - touched_) | touched_among(wanted, where) : indexed;
    }
    PieceSet among(const PieceSet& wanted, Spot at) const {
        const unsigned place = at.hex | (at.tactical() ? tactical_bit : 0);
        return first_[bucket_of(place)] == nobody && !touched_ ? PieceSet()
                                                               : look_up(wanted, place);
    }

    const PieceSet& touched() const { return touched_; }
    const Places& places() const { return places_; }  // true of those that are not touched

    bool operator==(const PieceTable& other) const { return same_bytes(pieces_, other.pieces_); }

private:
    static constexpr unsigned tactical_bit = 1U << 15;
    static constexpr unsigned buckets = 512;

    static unsigned bucket_of(unsigned place) { return place % buckets; }
    static std::uint16_t place_of(const Piece& piece);
    PieceSet touched_among(const PieceSet& wanted, Where where) const;
    PieceSet look_up(const PieceSet& wanted, unsigned place) const;

    std::array<Piece, most_pieces> pieces_{};
    PieceSet touched_;
    std::array<PieceSet, static_cast<unsigned>(Where::eliminated) + 1> by_where_;
    Places places_{};
    // A hash table of the places, whose chains end in `nobody`.
    std::array<PieceId, buckets> first_;
    std::array<PieceId, most_pieces> next_{};
};

}  // namespace sambre::rules
