#include "client/bot/belief/belief.h"

#include <algorithm>
#include <cmath>

#include "client/bot/situation.h"
#include "server/rules/turn/setup.h"

namespace sambre::bot {
namespace {

constexpr float doubt_for_a_surprise = 0.5F;

// However the enemy's side is divided, he is imagined as one player.
pb::Settings for_two_players(pb::Settings settings) {
    settings.clear_seats();
    settings.clear_alliance();
    return settings;
}

rules::State set_up_of(const rules::Ruleset& ruleset) {
    rules::State state = ruleset.empty_state();
    const DiceSeed unused;
    pb::Entry untold;
    rules::Play play(ruleset, state, unused, untold);
    rules::set_up(play);
    return state;
}

std::optional<Targets> targets_of(const pb::Prompt& prompt, const rules::Edition& edition) {
    if (prompt.decision() != pb::DECISION_ATTACK) return {};
    Targets targets;
    for (const pb::Option& option : prompt.options()) {
        const pb::Forecast& forecast = option.forecast();
        if (!option.order().has_attack() || forecast.path().empty() ||
            forecast.path(0).map() != pb::MAP_CAMPAIGN)
            continue;
        Target& target = targets[node_at(forecast.path(0))];
        target.strength = static_cast<int>(forecast.defence());
        for (const auto& modifier : forecast.modifiers()) {
            if (modifier.fact().kind() == pb::Fact::FOR_LEADER && modifier.value() < 0)
                target.senior = edition.find(modifier.fact().pieces(0));
        }
    }
    return targets;
}

bool offers_advance_into(const pb::Prompt& prompt, unsigned hex) {
    return std::ranges::any_of(prompt.options(), [&](const pb::Option& option) {
        return option.order().advance().hex() == hex;
    });
}

// Systematic resampling: guesses that met more surprises give way to copies of the others.
void keep_the_likely(std::vector<Guess>& guesses, const std::vector<int>& surprises, Rng& rng) {
    const auto [least, most] = std::ranges::minmax(surprises);
    if (least == most) return;
    std::vector<double> reached;
    reached.reserve(surprises.size());
    double sum = 0;
    for (const int count : surprises)
        reached.push_back(sum += std::exp(doubt_for_a_surprise * (least - count)));
    const double stride = sum / static_cast<double>(guesses.size());
    const double first = rng.between(0, stride);
    std::vector<Guess> kept;
    for (std::size_t each = 0; each < guesses.size(); ++each) {
        const auto found = std::lower_bound(reached.begin(), reached.end() - 1,
                                            first + stride * static_cast<double>(each));
        kept.insert(kept.begin() + rng.below(each + 1), guesses[found - reached.begin()]);
    }
    guesses = std::move(kept);
}

}  // namespace

Belief::Belief(std::shared_ptr<const rules::Edition> edition, const pb::Settings& settings,
               const Theatre& theatre, pb::Seat seat, int guesses, std::uint64_t seed)
    : theatre_(theatre),
      rules_(std::move(edition), for_two_players(settings), {}),
      opening_(set_up_of(rules_)),
      enemy_(rival(side_from_wire(seat))),
      rng_(seed),
      news_(rules_.edition, enemy_),
      last_named_(rules_.edition.counters.size()) {
    const rules::Position start(rules_, opening_);
    // Those who deploy unseen are as far from their printed hexes as after days out of sight.
    const bool secret = rules_.scenario.free_deployment() && enemy_ == invader;
    Guess guess(rules_.edition.counters.size());
    for (const PieceId id : start.in_play(rules_.edition.of_side[enemy_])) {
        const rules::Spot at = start.spot(id);
        guess[id] = {Site::at(at.tactical() ? tactical_node(at.hex) : campaign_node(at.hex)),
                     start.piece(id).strength,
                     static_cast<std::int16_t>(secret ? -4 * rules_.turns_a_date() : 0)};
    }
    guesses_.assign(guesses, guess);
}

PieceSet Belief::named_in(const pb::Marker& marker) const {
    PieceSet named;
    for (const std::string& id : marker.leaders()) named.add(rules_.edition.find(id));
    for (const pb::SeenUnit& unit : marker.units()) named.add(rules_.edition.find(unit.id()));
    return named & rules_.edition.of_side[enemy_];
}

std::vector<Clue> Belief::clues_in(const pb::View& view) const {
    std::vector<Node> own;
    for (const pb::Piece& piece : view.pieces()) {
        const bool on_map =
            piece.place() == pb::PLACE_CAMPAIGN || piece.place() == pb::PLACE_TACTICAL;
        if (on_map && (own.empty() || own.back() != node_of(piece))) own.push_back(node_of(piece));
    }
    std::vector<Clue> clues;
    for (const pb::Marker& marker : view.markers()) {
        const Node node = node_at(marker.location());
        const int army = rules_.edition.find_army(marker.army());
        if (rules_.side_of_army(army) != enemy_) continue;
        clues.push_back(
            {Site::at(node), army, marker.top(), marker.no_troops(),
             std::ranges::any_of(own, [&](Node at) { return theatre_.hexes_apart(at, node) <= 1; }),
             is_tactical(node) ? 0 : static_cast<int>(marker.strength()), named_in(marker)});
        Clue& clue = clues.back();
        // Only a vedette stays behind when its stack retreats or is destroyed.
        const bool fought_over =
            news_.someone_fell_back_from(node) || node == node_at(view.battle().location());
        clue.no_troops |=
            view.has_battle() && clue.top == pb::KIND_CAVALRY && !clue.named && fought_over;
        clue.no_troops |= is_tactical(node) && offers_advance_into(view.prompt(), hex_of(node));
        clue.closed = is_tactical(node) && clue.in_contact && !news_.someone_fell_back_to(node) &&
                      clue.named.any(
                          [&](PieceId id) { return rules_.edition.counters[id].kind == clue.top; });
        // The odds against a campaign hex are given only when all who are under it have been shown.
        if (targets_ && targets_->contains(theatre_.cover(node))) {
            const bool shown = targets_->at(theatre_.cover(node)).strength > 0;
            clue.all_named = shown && (is_tactical(node) || marker.strength() == 0);
            clue.no_troops |= shown && marker.strength() == 0;
        }
    }
    return clues;
}

// 10.2 and 10.4: the pieces that battles have shown since the last look, now or as remembered.
void Belief::note_names(const pb::View& view, Evidence& evidence) {
    struct Stack {
        PieceSet all, newly;
    };
    std::map<std::pair<int, Node>, Stack, std::greater<>> stacks;  // the latest first
    const auto note_step = [&](const pb::SeenUnit& unit) {
        const PieceId id = rules_.edition.find(unit.id());
        if (rules_.edition.of_side[enemy_].has(id))
            evidence.combat_strengths[id] = static_cast<int>(unit.combat_strength());
    };
    const auto note = [&](const pb::Marker& marker, int turn) {
        const std::pair where{node_at(marker.location()), turn + 1};
        for (const PieceId id : named_in(marker)) {
            Stack& stack = stacks[{turn, where.first}];
            stack.all.add(id);
            if (std::exchange(last_named_[id], where) != where) stack.newly.add(id);
        }
        for (const pb::SeenUnit& unit : marker.units()) {
            if (stacks[{turn, where.first}].newly.has(rules_.edition.find(unit.id())))
                note_step(unit);
        }
    };
    for (const pb::Marker& marker : view.markers()) {
        note(marker, evidence.turn);
        // A battle at campaign scale may yet change the step of a unit that is still on show.
        for (const pb::SeenUnit& unit : marker.units()) note_step(unit);
    }
    for (const pb::Memory& memory : view.memories()) {
        // One who was last seen in this turn is remembered where he began the battle.
        const PieceSet named = named_in(memory.marker());
        const auto turn = static_cast<int>(memory.turn().index());
        const bool stale = !named.any([&](PieceId id) { return last_named_[id].second <= turn; });
        if (!stale) note(memory.marker(), turn);
    }
    for (const auto& [key, stack] : stacks) {
        const bool joined = news_.someone_fell_back_to(key.second);
        if (stack.newly && !joined) news_.name_stack(key.second, stack.all, stack.newly);
    }
}

bool Belief::observe(const pb::View& view) {
    const auto alike = [](const Clue& one, const Clue& other) {
        return one.site == other.site && one.army == other.army && one.top == other.top &&
               one.named == other.named && one.strength == other.strength &&
               one.no_troops == other.no_troops && one.in_contact >= other.in_contact;
    };
    Evidence evidence{theatre_, rules_, opening_,
                      news_,    enemy_, static_cast<int>(view.status().turn().index())};
    targets_ = targets_of(view.prompt(), rules_.edition);
    evidence.targets = targets_.value_or(Targets());
    evidence.clues = clues_in(view);
    note_names(view, evidence);
    const bool same = news_.is_empty() && evidence.targets.empty() &&
                      news_.campaign_marches + news_.tactical_marches == 0 &&
                      std::ranges::equal(clues_, evidence.clues, alike);
    if (rules_.double_blind()) {
        evidence.in_sight.resize(theatre_.size());
        for (const unsigned hex : view.sight().campaign())
            evidence.in_sight[campaign_node(hex)] = true;
        for (const unsigned hex : view.sight().tactical())
            evidence.in_sight[tactical_node(hex)] = true;
    }
    const auto is_exposed = [&](const Whereabouts& piece) {
        return piece.site.on_map() && evidence.sees(piece.site.node) &&
               std::ranges::count(evidence.clues, piece.site, &Clue::site) == 0;
    };
    evidence.armies.resize(rules_.army_count());
    for (const pb::ArmyStatus& army : view.armies())
        evidence.armies[rules_.edition.find_army(army.id())] = army;
    std::vector<int> surprises;
    bool revised = false;
    for (Guess& guess : guesses_) {
        const bool stands =
            same && !(rules_.double_blind() && std::ranges::any_of(guess, is_exposed));
        revised = revised || !stands;
        surprises.push_back(stands ? 0 : revise(guess, evidence, rng_));
    }
    keep_the_likely(guesses_, surprises, rng_);
    if (!same) clues_ = std::move(evidence.clues);
    news_.clear();
    return revised;
}

float Belief::strength(int army) const {
    int sum = 0;
    for (const Guess& guess : guesses_) {
        for (const PieceId id : rules_.edition.of_army.at(army))
            sum += guess[id].in_play() ? guess[id].strength : 0;
    }
    return static_cast<float>(sum) / static_cast<float>(guesses_.size());
}

CampaignHex Belief::entry_of(const Whereabouts& queued) const {
    if (queued.edge != 0) return CampaignHex(theatre_.cover(queued.edge));
    const auto is_entry = [&](Node node) {
        return !theatre_.atlas.edges(CampaignHex(node)).empty();
    };
    Node node = queued.site.node;
    while (node != 0 && !is_tactical(node) && !is_entry(node))
        node = theatre_.step(node, {theatre_.gate()});
    return CampaignHex(theatre_.cover(node != 0 ? node : theatre_.gate()));
}

}  // namespace sambre::bot
