#pragma once

#include <cstdint>
#include <cstring>
#include <type_traits>

#include "common/hex.h"
#include "server/rules/state/piece_set.h"

// All that changes of one piece. The numbers of these enumerations are stored in journals: add to
// them, but never renumber.
namespace sambre::rules {

// Several times quicker than comparing field by field.
template <class T>
    requires std::has_unique_object_representations_v<T>
bool same_bytes(const T& one, const T& other) {
    return std::memcmp(&one, &other, sizeof(T)) == 0;
}

// A hex of either map.
struct Spot {
    Scale scale = Scale::campaign;
    std::uint8_t padding = 0;  // so that equal spots have equal bytes
    std::uint16_t hex = 0;

    constexpr Spot() = default;
    template <Scale S>
    constexpr Spot(Hex<S> at) : scale(S), hex(at.number) {}
    constexpr Spot(Scale on, unsigned number) : scale(on), hex(CampaignHex(number).number) {}
    constexpr bool tactical() const { return scale == Scale::tactical; }
    constexpr explicit operator bool() const { return hex != 0; }
    constexpr auto operator<=>(const Spot&) const = default;
};

enum class Where : std::uint8_t { absent, campaign, queued, tactical, leaving, eliminated };

enum Mark : std::uint32_t {
    attached = 1U << 0,   // part of its superior's force
    in_column = 1U << 1,  // or will arrive in it
    fresh = 1U << 2,      // has not yet moved on the tactical map, so needs no command (8.5)
    held_over = 1U << 3,  // was due in an earlier turn
    broken = 1U << 4,     // lost in tactical combat, so may be reorganised (9.4)
    // 8.7. The first two are a leader's, and last for the date.
    instructed = 1U << 5,    // has had the day's orders
    uninstructed = 1U << 6,  // their dispatch was lost
    adrift = 1U << 7,        // can only follow its last order, until its side's next tactical turn
    // The rest last until the phasing side's half of the turn ends.
    commanded = 1U << 8,
    inspired = 1U << 9,  // made its initiative roll
    command_lost = 1U << 10,
    inert = 1U << 11,  // failed it
    moved = 1U << 12,
    blocked = 1U << 13,  // stopped beside the entry that it wanted (7.2)
    engaged = 1U << 14,  // in a battle, and so known to the enemy
    fought = 1U << 15,
    entered = 1U << 16,
    forced_entry = 1U << 17,  // has fought for its edge hex
    near_commander = 1U << 18,
    near_leader = 1U << 19,
    new_goal = 1U << 20,
    repulsed = 1U << 21,  // failed to overrun
};
inline constexpr std::uint32_t lasting_marks = (1U << 8) - 1;

struct Piece {
    Where where = Where::absent;
    std::uint8_t strength = 0;
    PieceId superior = nobody;
    std::uint8_t spent = 0;  // quarters of an MP, this phase
    std::uint16_t hex = 0;   // tactical if it is on that map, otherwise campaign
    TacticalHex edge;        // where it will enter, wanted to, or did this turn
    std::uint16_t due = 0;   // its turn of arrival; on the tactical map, the last it rests (7.4)
    TacticalHex goal;        // of its march order
    std::uint32_t marks = 0;

    bool is(std::uint32_t any_of) const { return (marks & any_of) != 0; }
    bool in_play() const { return where != Where::absent && where != Where::eliminated; }
    bool on_map() const { return where == Where::campaign || where == Where::tactical; }
    bool operator==(const Piece& other) const { return same_bytes(*this, other); }
};

}  // namespace sambre::rules
