#pragma once

#include <vector>

#include "client/bot/belief/news.h"
#include "client/bot/rng.h"
#include "server/rules/state/routes.h"

namespace sambre::bot {

// One guess at one enemy piece.
struct Whereabouts {
    Site site;
    std::uint8_t strength = 0;
    std::int16_t since = 0;  // the turn in which it was last in sight
    Node edge = 0;           // by which its force has begun to arrive
    bool broken = false;     // it may yet be reorganised (9.6)

    bool in_play() const { return site.where != Where::absent && site.where != Where::eliminated; }
};

// One guess at all of them, by piece. One's own pieces are absent.
using Guess = std::vector<Whereabouts>;

// A marker of the view, and what that says of the pieces under it.
struct Clue {
    Site site;
    int army = 0;
    pb::Kind top = pb::KIND_UNSPECIFIED;
    bool no_troops = false;
    bool in_contact = false;
    int strength = 0;  // where a campaign battle shows it
    PieceSet named;
    bool closed = false;     // it holds only those who are named
    bool all_named = false;  // the same, but for decoys and vedettes
};

// A campaign hex that may be attacked now, and what the odds say of it (5.1, 10.2).
struct Target {
    int strength = 0;                // 0 for a fortress that has not shown it
    PieceId senior = rules::nobody;  // who is named only if he has a bonus
};
using Targets = std::map<Node, Target>;

// All that a guess must agree with.
struct Evidence {
    const Theatre& theatre;
    const rules::Ruleset& rules;
    const rules::State& opening;
    const News& news;
    Side enemy;
    int turn = 0;
    std::vector<Clue> clues{};
    std::vector<bool> in_sight{};          // by node; empty under the standard fog
    std::vector<pb::ArmyStatus> armies{};  // by army
    Targets targets{};
    std::map<PieceId, int> combat_strengths{};  // of the units on show, or newly remembered

    bool sees(Node node) const { return in_sight.empty() || in_sight[node]; }
    PieceId corps_of(PieceId id) const;  // its leader, or a leader himself
};

// Brings a guess up to date, changing as little as it can. It gives the number of pieces that it
// had to move where nothing was seen to go, which tells a poor guess from a good one.
int revise(Guess& guess, const Evidence& evidence, Rng& rng);

}  // namespace sambre::bot
