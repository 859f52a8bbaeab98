#pragma once

#include <memory>
#include <optional>

#include "client/bot/belief/guess.h"

namespace sambre::bot {

// Where each enemy piece is and how strong, as several whole guesses that each agree with all that
// one seat has seen. It is a particle filter whose particles are mended rather than thrown away.
class Belief {
public:
    Belief(std::shared_ptr<const rules::Edition> edition, const pb::Settings& settings,
           const Theatre& theatre, pb::Seat seat, int guesses, std::uint64_t seed);

    void hear(const pb::LogEntry& line) { news_.hear(line); }
    bool observe(const pb::View& view);  // false if there was nothing new

    const rules::Ruleset& rules() const { return rules_; }
    const rules::State& opening() const { return opening_; }  // the scenario's set-up
    Side enemy() const { return enemy_; }
    const std::vector<Guess>& guesses() const { return guesses_; }
    const std::vector<Clue>& clues() const { return clues_; }
    // Only while the seat is choosing its attacks.
    const std::optional<Targets>& targets() const { return targets_; }
    float strength(int army) const;                         // the mean of the guesses
    CampaignHex entry_of(const Whereabouts& queued) const;  // where it is likeliest to arrive

private:
    std::vector<Clue> clues_in(const pb::View& view) const;
    PieceSet named_in(const pb::Marker& marker) const;
    void note_names(const pb::View& view, Evidence& evidence);

    const Theatre& theatre_;
    const rules::Ruleset rules_;
    const rules::State opening_;
    const Side enemy_;
    Rng rng_;
    News news_;
    std::vector<Guess> guesses_;
    std::vector<Clue> clues_;
    std::optional<Targets> targets_;
    std::vector<std::pair<Node, int>> last_named_;  // by piece: where, and in which turn
};

}  // namespace sambre::bot
