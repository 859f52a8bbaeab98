#include "client/bot/belief/worlds.h"

#include "server/rules/journal/events.h"
#include "server/rules/journal/validation.h"
#include "server/rules/view/view.h"

namespace sambre::bot {
namespace {

rules::Piece piece_from(const Belief& belief, const Whereabouts& guessed, int turn) {
    rules::Piece piece;
    piece.where = guessed.site.where;
    piece.marks = guessed.broken ? rules::broken : 0U;
    if (!guessed.in_play()) return piece;
    piece.strength = guessed.strength;
    piece.hex = static_cast<std::uint16_t>(hex_of(guessed.site.node));
    if (piece.where != Where::queued) return piece;
    const CampaignHex entry = belief.entry_of(guessed);
    piece.hex = entry.number;
    piece.edge = guessed.edge != 0 ? TacticalHex(hex_of(guessed.edge))
                                   : belief.rules().atlas.edges(entry).front();
    piece.due = static_cast<std::uint16_t>(turn + 1);
    return piece;
}

// Of leaders of one rank, the senior is he whose force the others have joined.
void put_in_charge(PieceSet leaders, const Target& target, const rules::Position& now,
                   rules::State& world) {
    const auto fits = [&](PieceId id) {
        return target.senior == rules::nobody ? now.counter(id).bonus == 0 : id == target.senior;
    };
    const PieceId senior = now.senior(leaders);
    if (!leaders || fits(senior)) return;
    const PieceSet equals =
        leaders.where([&](PieceId id) { return now.counter(id).rank == now.counter(senior).rank; });
    const PieceSet able = equals.where(fits);
    if (!able) return;
    for (const PieceId id : equals) {
        rules::Piece& piece = world.pieces.at(id);
        piece.superior = id == able.first() ? rules::nobody : able.first();
        piece.marks =
            id == able.first() ? piece.marks & ~rules::attached : piece.marks | rules::attached;
    }
}

void stand_the_enemy(const Belief& belief, const Guess& guess, rules::State& world) {
    const rules::Position now(belief.rules(), world);
    const PieceSet enemies = belief.rules().edition.of_side[belief.enemy()];
    for (const PieceId id : enemies) {
        rules::Piece& piece = world.pieces.at(id);
        if (!piece.in_play()) piece = piece_from(belief, guess[id], world.progress.turn);
        if (piece.where == guess[id].site.where) piece.strength = guess[id].strength;
        piece.superior = belief.opening().pieces.at(id).superior;
    }
    for (const PieceId id : now.in_play(enemies) - now.pieces(belief.enemy(), Where::tactical)) {
        rules::Piece& piece = world.pieces.at(id);
        if (piece.superior != rules::nobody && now.piece(piece.superior).where == piece.where &&
            now.piece(piece.superior).hex == piece.hex) {
            piece.marks |= rules::attached;
        }
    }
    for (const Clue& clue : belief.clues()) {
        if (is_tactical(clue.site.node) || (clue.strength == 0 && !clue.named)) continue;
        const PieceSet army = belief.rules().edition.of_army.at(clue.army);
        for (const PieceId id : now.stack(belief.enemy(), CampaignHex(clue.site.node)) & army)
            world.pieces.at(id).marks |= now.is_dummy(id) ? 0U : rules::engaged;
    }
}

// The seat must be offered the same attacks on the campaign map, at the same odds.
void match_targets(const Belief& belief, const Targets& targets, rules::State& world) {
    const rules::Position now(belief.rules(), world);
    for (const Clue& clue : belief.clues()) {
        if (is_tactical(clue.site.node)) continue;
        const auto target = targets.find(clue.site.node);
        if (target != targets.end()) {
            put_in_charge(clue.named, target->second, now, world);
        } else if (now.scale() == Scale::tactical) {
            // 7.1: a force is assaulted once in a phase.
            for (const PieceId id : now.stack(belief.enemy(), CampaignHex(clue.site.node)))
                world.pieces.at(id).marks |= rules::fought;
        }
    }
}

void raise_his_armies(const Belief& belief, rules::State& world) {
    const rules::Position now(belief.rules(), world);
    for (int number = 0; number < belief.rules().army_count(); ++number) {
        if (belief.rules().side_of_army(number) != belief.enemy()) continue;
        rules::ArmyState& army = world.armies.at(number);
        const rules::ArmyState& at_first = belief.opening().armies.at(number);
        army.headquarters = at_first.headquarters;
        army.succeeded = at_first.succeeded;
        army.points = at_first.points;
        const PieceSet leaders =
            now.in_play(now.leaders(belief.rules().edition.of_army.at(number)));
        if (leaders.has(army.headquarters)) continue;
        army.headquarters = now.senior(leaders);
        army.succeeded = true;
    }
}

// All that the enemy's pieces can change in a view.
std::string outline_of(const pb::View& view) {
    pb::View outline;
    *outline.mutable_markers() = view.markers();
    for (const pb::Option& option : view.prompt().options()) {
        if (option.order().has_undo()) continue;
        pb::Option& kept = *outline.mutable_prompt()->add_options();
        *kept.mutable_order() = option.order();
        kept.mutable_forecast()->set_defence(option.forecast().defence());
    }
    return outline.SerializeAsString();
}

}  // namespace

std::vector<rules::State> sample_worlds(const Belief& belief, const pb::View& view, const Ask& ask,
                                        std::size_t most) {
    pb::Question question;
    question.set_position(true);
    const pb::Answer answer = ask(question);
    pb::Events events;
    if (answer.position().empty() || !events.ParseFromString(answer.position())) return {};
    rules::State known = belief.rules().empty_state();
    rules::apply_events(known, events);
    const std::string seen = outline_of(view);
    const pb::Seat seat = wire_side(rival(belief.enemy()));
    std::vector<rules::State> worlds;
    for (const Guess& guess : belief.guesses()) {
        if (worlds.size() == most) break;
        rules::State& world = worlds.emplace_back(known);
        stand_the_enemy(belief, guess, world);
        if (const auto& targets = belief.targets()) match_targets(belief, *targets, world);
        raise_his_armies(belief, world);
        world.pieces.reindex();
        const rules::Position position(belief.rules(), world);
        if (rules::fault_in_position(position).kind != rules::PositionFault::Kind::none ||
            outline_of(rules::view_of({position, seat, false})) != seen)
            worlds.pop_back();
    }
    return worlds;
}

}  // namespace sambre::bot
