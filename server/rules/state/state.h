#pragma once

#include <array>
#include <boost/container/small_vector.hpp>
#include <boost/container/static_vector.hpp>
#include <cstdint>
#include <memory>
#include <string>
#include <vector>

#include "common/hex.h"
#include "common/seats.h"
#include "server/rules/state/piece_table.h"

// All that is true of a game at one moment. The numbers of these enumerations are stored in
// journals: add to them, but never renumber.
namespace sambre::rules {

template <class T, std::size_t N>
using Few = boost::container::static_vector<T, N>;

inline constexpr unsigned most_armies = 6;

// Where and when a battle last identified a piece, and the strength that it showed. Every seat is
// told of battles, so this is common knowledge.
struct Identity {
    Spot spot;
    std::uint16_t turn = 0;
    std::uint16_t strength = 0;
    bool operator==(const Identity&) const = default;
};

struct Identities : std::array<Identity, most_pieces> {
    bool operator==(const Identities& other) const { return same_bytes(*this, other); }
};

// An enemy marker that has gone out of sight.
struct Glimpse {
    Spot spot;
    std::uint8_t army = 0;
    std::uint8_t top = 0;  // pb::Kind
    std::uint16_t turn = 0;
    bool operator==(const Glimpse&) const = default;
};

enum class Phase : std::uint8_t { deployment = 1, movement, reaction, combat, over };
enum class Weather : std::uint8_t { fair = 1, rain, mud };
enum class Ending : std::uint8_t {
    none,
    objective,
    demoralised,
    time,
    resigned,
    adjudicated,
    towns,
    forfeit
};

inline constexpr std::int16_t not_yet = 1000;  // a date after every scenario's last
inline constexpr std::int16_t long_ago = -2;

struct Progress {
    std::uint16_t turn = 0;
    Phase phase = Phase::deployment;
    Side phasing = invader;
    Weather weather = Weather::fair;
    std::int16_t invasion_date = not_yet;
    bool frozen = false;
    bool leader_crossed = false;
    bool unit_crossed = false;
    std::uint8_t objective_held = 0;
    std::uint16_t town_points = 0;
    Side winner = neither;
    Ending ending = Ending::none;
    std::array<std::int16_t, 2> last_transfer{long_ago, long_ago};  // dates
    std::array<bool, 2> in_the_field{};  // is known to have tactical turns to play
    bool operator==(const Progress&) const = default;
};

struct ArmyState {
    PieceId headquarters = nobody;
    std::uint8_t commands_left = 0;
    bool succeeded = false;
    bool demoralised = false;
    std::uint8_t points = 0;
    bool cut_off = false;
    std::uint8_t pontoons = 0;
    std::uint16_t privation = 0;  // SP of morale lost with its depots (11.4)
    std::uint16_t retired = 0;    // SP that have left the game with it (11.5)
    Spot vacancy;        // where the commander fell, while his heir's hex is to be chosen (3.8)
    PieceSet claimants;  // the equally near leaders, while one is to be chosen (3.9)
    bool operator==(const ArmyState&) const = default;
};

enum class Fight : std::uint8_t { none, campaign, arrival, tactical, bombardment };
enum class Stage : std::uint8_t { stance, roll, losses, retreat, pursuit, rout_losses, aftermath };
enum class Result : std::uint8_t { none, attacker, defender, ar, al, ex, dr, dl, db, ae, de, ne };

struct Party {
    PieceSet pieces;
    bool pitched = false;
    std::uint8_t owed = 0;  // SP; steps in tactical combat
    bool bled = false;
    PieceSet paid{};  // 14.4: the units whose owners have taken their share of what is owed
    bool operator==(const Party&) const = default;
};

using Trail = Few<Spot, 40>;

struct Battle {
    Fight kind = Fight::none;
    Stage stage = Stage::stance;
    Spot at;
    Side attacker = invader;
    Side striker = invader;  // who rolls: the attacker, or a side that counter-attacks
    Side loser = invader;
    Result result = Result::none;
    std::uint8_t distance = 0;  // of the retreat
    std::uint8_t pursuit = 0;   // the most hexes that the winner may pursue
    std::array<Party, 2> parties;
    PieceSet retreating;  // those yet to retreat; after that, those who may still advance
    Trail trail;          // the main retreat, from its start; in tactical combat, the hexes left

    explicit operator bool() const { return kind != Fight::none; }
    bool campaign_scale() const { return kind == Fight::campaign || kind == Fight::arrival; }
    bool eliminates_loser() const { return result == Result::ae || result == Result::de; }
    bool operator==(const Battle&) const = default;
};

// Each side's secret rolls have a stream of their own, so that they do not shift the other dice.
// The last is cut into blocks, for the same reason: one for each further seat and each seat's
// riders.
enum class Stream : std::uint8_t { open, invaders, defenders, blocks };
inline constexpr unsigned most_blocks = 2 * most_seats;
inline constexpr unsigned draws_in_a_block = 1U << 22;

struct Dice {
    std::array<std::uint32_t, 3> drawn{};
    Few<std::uint8_t, 64> fixed;
    std::vector<std::uint32_t> blocks;  // how many are drawn from each, as far as the last used
    bool operator==(const Dice&) const = default;
};

struct Work {
    CampaignHex hex, other;  // the lower number first
    bool pontoon = false;
    bool operator==(const Work&) const = default;
};

// The numbers of pb::StandingOrders' choices. Each starts at ASK.
struct Standing {
    std::uint8_t losses = 1, retreat = 1, withdraw = 1, battle = 1, follow = 1, react = 1;
    bool operator==(const Standing&) const = default;
};

// A hex of the present turn's map that a player has chosen for one piece.
struct Target {
    PieceId piece = nobody;
    std::uint16_t hex = 0;
    bool operator==(const Target&) const = default;
};

// 13.1. No piece is under two orders, which limits their number.
struct Formation {
    PieceId leader = nobody;  // to whom it was given
    std::uint8_t stance = 0;  // pb::Order::Formation::Stance
    Spot place{}, line_to{};
    PieceSet pieces{};
    std::vector<Target> adjusted{};  // until the phase ends
    bool delegated = false;          // 13.8
    bool operator==(const Formation&) const = default;
};

// 13.6. It lasts for one combat phase.
struct CombatPlan {
    bool confirmed = false;
    std::uint8_t follow = 0;  // pb::StandingOrders::Follow
    std::vector<Target> targets{};
    bool operator==(const CombatPlan&) const = default;
};

// 2.8, with what the player knew when he gave it.
struct Pass {
    std::uint16_t until = 0;  // the turn at which it runs out; 0 if he is not passing
    bool frozen = false;
    std::vector<std::uint16_t> near{};  // the tactical hexes of the enemy who was near already
    bool operator==(const Pass&) const = default;
};

struct Plans {
    std::vector<Formation> formations;  // oldest first
    CombatPlan combat;
    Pass pass;
    bool operator==(const Plans&) const = default;
};

// 14: a player's share of a divided side.
struct Post {
    PieceSet pieces;     // empty for a side's first seat, which has all that no other has
    PieceSet leads;      // 14.4: those of the mixed battles that it leads in this combat phase
    PieceSet addressed;  // 14.3: the allies to whom it has sent commands in this phase
    bool done = false;   // it has ended this phase
    bool resigned = false;
    std::vector<std::uint16_t> letters;  // those that it knows of, oldest first
    std::string deferred;                // an attack that waits for an ally's battle, serialised
    bool operator==(const Post&) const = default;
};

// One line of the picture that a letter encloses.
struct Sketch {
    Spot spot;
    std::uint8_t army = 0;
    std::uint8_t top = 0;  // pb::Kind
    PieceSet leaders{};
    std::uint16_t strength = 0;
    std::uint16_t turn = 0;  // when it was seen
    std::uint16_t due = 0;   // for a force in the queue
    bool operator==(const Sketch&) const = default;
};

// 14.6.
struct Letter {
    // What was written, which never changes, so that copies of a state share it.
    struct Contents {
        SeatId from = pb::SEAT_UNSPECIFIED;
        PieceId writer = nobody;  // nobody: the moderator
        PieceId reader = nobody;
        std::uint16_t turn = 0;
        Spot origin{};
        std::string text{};
        Spot place{};             // of an enclosed order
        std::uint8_t stance = 0;  // pb::Order::Formation::Stance
        bool has_picture = false;
        std::vector<Sketch> picture{};
        bool forged = false;
        bool operator==(const Contents&) const = default;
    };
    enum class Fate : std::uint8_t { riding = 1, held, delivered, lost, captured };

    std::shared_ptr<const Contents> contents;
    Fate fate = Fate::riding;
    CampaignHex hex{};        // where its rider is, or ended
    std::uint8_t credit = 0;  // quarters of an MP that he has ridden towards the next hex
    std::uint16_t ended = 0;  // the turn
    SeatId to = pb::SEAT_UNSPECIFIED, captor = pb::SEAT_UNSPECIFIED;

    bool on_the_road() const { return fate == Fate::riding || fate == Fate::held; }
    bool reads_as(const Letter& other) const {
        return contents == other.contents || *contents == *other.contents;
    }
    bool operator==(const Letter& other) const {
        return reads_as(other) && fate == other.fate && hex == other.hex &&
               credit == other.credit && ended == other.ended && to == other.to &&
               captor == other.captor;
    }
};

// What one player's seat has of its own.
struct PlayerState {
    Standing standing;
    Plans plans;
    Few<Glimpse, 48> glimpses;  // what it remembers, oldest first
    Post post;
    // 14.5: by courier, what the battles that it heard have shown. Empty, or one for each piece.
    std::vector<Identity> identities;
    bool operator==(const PlayerState&) const = default;
};

struct State {
    PieceTable pieces;
    Identities identities;
    Progress progress;
    std::array<ArmyState, most_armies> armies;
    Battle battle;
    Dice dice;
    Few<Work, 64> works;
    // In the order of `Seats::players`.
    boost::container::small_vector<PlayerState, 2> players;
    std::vector<Letter> letters;  // oldest first
    bool operator==(const State&) const = default;
};

}  // namespace sambre::rules
