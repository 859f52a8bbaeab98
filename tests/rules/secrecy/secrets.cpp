#include "tests/rules/secrecy/secrets.h"

#include <fmt/format.h>

#include "common/notation.h"
#include "server/rules/journal/events.h"
#include "server/rules/state/position.h"
#include "server/rules/turn/victory.h"

namespace sambre::test {

namespace {

using rules::Game;
using rules::State;
using Forked = std::optional<Fork>;
using Orders = std::vector<pb::Order>;

rules::Position position_of(const Game& game) { return {game.ruleset(), game.state()}; }

pb::Entry silent_change(const Game& game, const State& changed) {
    pb::Entry entry;
    *entry.mutable_events() = rules::events_between(game.state(), changed);
    return entry;
}

Forked by_change(const Game& game, const State& changed) {
    if (game.state().battle) return {};
    return Fork{{{}, {silent_change(game, changed)}}};
}

bool give_orders(Game game, pb::Seat seat, const Orders& orders, std::vector<pb::Entry>& entries) {
    for (const pb::Entry& entry : entries) game.apply(entry);
    for (const pb::Order& order : orders) {
        const rules::Verdict verdict = game.decide(seat, order);
        if (!std::holds_alternative<pb::Entry>(verdict)) return false;
        game.apply(entries.emplace_back(std::get<pb::Entry>(verdict)));
    }
    return true;
}

Forked by_orders(const Game& game, Side keeper, const Orders& one, const Orders& other,
                 Fork fork = {}) {
    const pb::Seat seat = wire_side(keeper);
    if (!give_orders(game, seat, one, fork[0]) || !give_orders(game, seat, other, fork[1]))
        return {};
    return fork;
}

template <class Wanted>
Orders offered(const google::protobuf::RepeatedPtrField<pb::Option>& options, Wanted wanted) {
    Orders orders;
    for (const pb::Option& option : options) {
        if (wanted(option)) orders.push_back(option.order());
    }
    return orders;
}

pb::Answer about(const Game& game, Side keeper, const std::string& piece) {
    pb::Question question;
    question.mutable_about()->set_piece(piece);
    return game.answer(wire_side(keeper), question);
}

// What is said of one of the pieces that the keeper can move now.
std::pair<std::string, pb::Answer> a_mover(const Game& game, Side keeper, Chance& chance) {
    if (game.to_act() != wire_side(keeper)) return {};
    const pb::View view = game.view(game.to_act());
    if (view.prompt().pieces().empty()) return {};
    const std::string& piece = chance.among(view.prompt().pieces());
    return {piece, about(game, keeper, piece)};
}

rules::PieceSet unengaged(const rules::Position& position, Side keeper) {
    const rules::PieceSet pieces = position.in_play(position.rules.edition.of_side[keeper]);
    return pieces - position.marked(pieces, rules::engaged | rules::blocked);
}

Forked weaker_units(const Game& game, Side keeper, Chance& chance) {
    const rules::Position position = position_of(game);
    State changed = game.state();
    for (const rules::PieceId id : position.units(unengaged(position, keeper))) {
        const int starting = position.counter(id).strength;
        const int least = (starting + 2) / 3;
        if (chance.one_in(8))
            changed.pieces.at(id).strength = least + chance.below(starting - least + 1);
    }
    // A change that breaks or restores an army is no secret: the rules would have announced it.
    const rules::Position after(position.rules, changed);
    for (int army = 0; army < position.rules.army_count(); ++army) {
        const int limit = rules::breaking_point(position, army);
        if ((rules::army_strength(after, army) <= limit) !=
            (rules::army_strength(position, army) <= limit)) {
            return {};
        }
    }
    return by_change(game, changed);
}

Forked other_organisation(const Game& game, Side keeper, Chance& chance) {
    const rules::Position position = position_of(game);
    const rules::PieceId id = chance.piece(position.on_maps(keeper));
    if (id == rules::nobody) return {};
    const Orders orders = offered(
        about(game, keeper, position.counter(id).id).options(), [](const pb::Option& option) {
            return option.order().has_merge() || option.order().has_detach() ||
                   option.order().has_decoy();
        });
    if (orders.empty()) return {};
    return by_orders(game, keeper, {}, {chance.among(orders)});
}

// Two markers of one army change places, so that a corps may stand where a decoy did.
Forked forces_exchanged(const Game& game, Side keeper, Chance& chance) {
    const rules::Position position = position_of(game);
    const rules::PieceSet pieces = unengaged(position, keeper) & position.on_maps(keeper);
    const rules::PieceId first = chance.piece(position.heads(pieces));
    if (first == rules::nobody) return {};
    const rules::PieceId second = chance.piece(position.heads(pieces).where([&](rules::PieceId id) {
        return position.counter(id).army == position.counter(first).army &&
               position.piece(id).where == position.piece(first).where &&
               position.spot(id) != position.spot(first);
    }));
    if (second == rules::nobody) return {};
    State changed = game.state();
    for (const auto& [from, to] : {std::pair{first, second}, std::pair{second, first}}) {
        for (const rules::PieceId id : position.with_troops(from)) {
            changed.pieces.at(id).hex = position.piece(to).hex;
        }
    }
    return by_change(game, changed);
}

// A hex a little way from one of the other side's pieces, when he is about to move.
rules::Spot in_the_watchers_way(const Game& game, Side keeper, Chance& chance) {
    const rules::Position position = position_of(game);
    if (game.to_act() == wire_side(keeper) || position.progress().phase != rules::Phase::movement)
        return {};
    const rules::PieceId near =
        chance.piece(position.heads(position.on_maps(rival(keeper))).where([&](rules::PieceId id) {
            return position.spot(id).scale == position.scale();
        }));
    if (near == rules::nobody) return {};
    const Atlas& atlas = game.ruleset().atlas;
    rules::Spot at = position.spot(near);
    const Grid& grid = at.tactical() ? atlas.tactical.grid() : atlas.campaign.grid();
    const int way = chance.below(6);
    for (int steps = 2 + chance.below(4); steps > 0 && at; --steps) {
        at = {at.scale, grid.neighbours(at.hex).at((way + chance.below(2)) % 6)};
    }
    return at && !position.stack(rival(keeper), at) ? at : rules::Spot();
}

// The head of a force, or a unit on the tactical map.
rules::PieceId troops_on(const rules::Position& position, rules::PieceSet pieces, Chance& chance) {
    const rules::PieceId unit = chance.piece(position.units(pieces).where([&](rules::PieceId id) {
        return position.piece(id).on_map() && position.spot(id).scale == position.scale();
    }));
    return unit == rules::nobody ? unit : position.head(unit);
}

// Under double-blind, troops lie unseen in the way in one game only.
Forked ambush(const Game& game, Side keeper, Chance& chance) {
    if (!game.ruleset().double_blind()) return {};
    const rules::Position position = position_of(game);
    const rules::Spot at = in_the_watchers_way(game, keeper, chance);
    const rules::PieceId troops = troops_on(position, unengaged(position, keeper), chance);
    if (!at || troops == rules::nobody) return {};
    State changed = game.state();
    for (const rules::PieceId id : position.with_troops(troops)) changed.pieces.at(id).hex = at.hex;
    return by_change(game, changed);
}

// What stands in the way is a decoy in one game and troops in the other.
Forked bluff(const Game& game, Side keeper, Chance& chance) {
    const rules::Position position = position_of(game);
    const rules::Edition& edition = game.ruleset().edition;
    const rules::Spot at = in_the_watchers_way(game, keeper, chance);
    const rules::PieceSet alike = at.tactical() ? edition.cavalry : edition.units;
    const rules::PieceId troops = troops_on(position, unengaged(position, keeper) & alike, chance);
    if (!at || troops == rules::nobody || game.state().battle) return {};
    const rules::PieceId decoy = chance.piece(
        (edition.dummies & edition.of_army[position.counter(troops).army])
            .where([&](rules::PieceId id) {
                return !position.piece(id).in_play() &&
                       (position.counter(id).kind == pb::KIND_VEDETTE) == at.tactical();
            }));
    if (decoy == rules::nobody) return {};

    State one = game.state();
    one.pieces.at(decoy).where = position.piece(troops).where;
    one.pieces.at(decoy).hex = at.hex;
    State other = one;
    other.pieces.at(decoy).hex = position.piece(troops).hex;
    for (const rules::PieceId id : position.with_troops(troops)) other.pieces.at(id).hex = at.hex;
    return Fork{{{silent_change(game, one)}, {silent_change(game, other)}}};
}

// A move or a deployment to one hex or another, which is kept only if neither is seen.
Forked other_destination(const Game& game, Side keeper, Chance& chance) {
    const bool deploying = game.state().progress.phase == rules::Phase::deployment;
    if (!deploying && (!game.ruleset().double_blind() || !chance.one_in(7))) return {};
    const auto [piece, answer] = a_mover(game, keeper, chance);
    if (answer.reach().empty()) return {};
    const auto any_move = [&, &piece = piece, &answer = answer] {
        return parse_order(fmt::format("{} {} {:04}", deploying ? "deploy" : "move", piece,
                                       chance.among(answer.reach()).hex()));
    };
    const pb::Order first = any_move();
    return by_orders(game, keeper, {first}, {any_move()});
}

Forked other_transfer(const Game& game, Side keeper, Chance& chance) {
    if (position_of(game).scale() != Scale::campaign) return {};
    const Orders orders =
        offered(a_mover(game, keeper, chance).second.options(),
                [](const pb::Option& option) { return option.order().move().enter(); });
    if (orders.empty()) return {};
    const pb::Order& first = chance.among(orders);
    return by_orders(game, keeper, {first}, {chance.among(orders)});
}

// The same order, with a 1 and with a 6.
template <class Wanted>
Forked other_luck(const Game& game, Side keeper, Chance& chance, Wanted wanted) {
    if (game.to_act() != wire_side(keeper) || position_of(game).scale() != Scale::campaign)
        return {};
    const Orders orders = offered(game.view(game.to_act()).prompt().options(), wanted);
    if (orders.empty()) return {};
    Fork fork;
    for (const int world : {0, 1}) {
        State loaded = game.state();
        loaded.dice.fixed = {static_cast<std::uint8_t>(world == 0 ? 1 : 6)};
        fork.at(world).push_back(silent_change(game, loaded));
    }
    const pb::Order& order = chance.among(orders);
    Forked forked = by_orders(game, keeper, {order}, {order}, fork);
    const bool rolled = forked && !(*forked)[0].back().reports(0).entry().dice().empty();
    return rolled ? forked : Forked{};
}

Forked lost_dispatch(const Game& game, Side keeper, Chance& chance) {
    return other_luck(game, keeper, chance, [](const pb::Option& option) {
        return option.order().has_command() && option.forecast().sixths() % 6 != 0;
    });
}

Forked failed_initiative(const Game& game, Side keeper, Chance& chance) {
    return other_luck(game, keeper, chance,
                      [](const pb::Option& option) { return option.order().has_initiative(); });
}

Forked other_march_order(const Game& game, Side keeper, Chance& chance) {
    const rules::Position position = position_of(game);
    const rules::PieceId id = chance.piece(position.pieces(keeper, rules::Where::tactical) |
                                           position.pieces(keeper, rules::Where::queued));
    if (id == rules::nobody) return {};
    const auto any_goal = [&] {
        return parse_order(fmt::format("march {} {}", position.counter(id).id,
                                       chance.among(game.ruleset().atlas.tactical.hexes()).text()));
    };
    const Orders first = chance.one_in(2) ? Orders{any_goal()} : Orders{};
    return by_orders(game, keeper, first, {any_goal()});
}

// It is kept only if nobody who starts at once is seen to go another way.
Forked other_formation_order(const Game& game, Side keeper, Chance& chance) {
    const rules::Position position = position_of(game);
    const rules::PieceId id =
        chance.piece(position.leaders(position.in_play(game.ruleset().edition.of_side[keeper])));
    if (id == rules::nobody) return {};
    const auto any_place = [&] {
        if (chance.one_in(4)) return parse_order("delegate " + position.counter(id).id);
        return parse_order(fmt::format("order {} tactical {} attack", position.counter(id).id,
                                       chance.among(game.ruleset().atlas.tactical.hexes()).text()));
    };
    const Orders first = chance.one_in(2) ? Orders{any_place()} : Orders{};
    return by_orders(game, keeper, first, {any_place()});
}

// 13.7: given during the watcher's turn.
Forked order_while_waiting(const Game& game, Side keeper, Chance& chance) {
    if (game.to_act() == wire_side(keeper)) return {};
    return other_formation_order(game, keeper, chance);
}

Forked delegation_while_waiting(const Game& game, Side keeper, Chance& chance) {
    if (game.to_act() == wire_side(keeper)) return {};
    const rules::Position position = position_of(game);
    const rules::PieceId id = chance.piece(position.leaders(position.on_maps(keeper)));
    if (id == rules::nobody) return {};
    return by_orders(game, keeper, {}, {parse_order("delegate " + position.counter(id).id)});
}

Forked pass_while_waiting(const Game& game, Side keeper, Chance& chance) {
    if (game.to_act() == wire_side(keeper)) return {};
    const auto any_pass = [&] {
        pb::Order order;
        order.mutable_pass()->set_turns(chance.below(4));
        return order;
    };
    const Orders first = chance.one_in(2) ? Orders{any_pass()} : Orders{};
    return by_orders(game, keeper, first, {any_pass()});
}

// Battles on the campaign map are rare in random games, so a force is put beside the enemy.
Forked other_battle_choice(const Game& game, Side keeper, Chance& chance) {
    const rules::Position position = position_of(game);
    if (game.to_act() != wire_side(keeper) || position.scale() != Scale::campaign ||
        position.progress().phase != rules::Phase::movement) {
        return {};
    }
    const rules::PieceId ours =
        chance.piece(position.units(position.pieces(keeper, rules::Where::campaign)));
    const rules::PieceId theirs =
        chance.piece(position.units(position.pieces(rival(keeper), rules::Where::campaign)));
    if (ours == rules::nobody || theirs == rules::nobody) return {};
    const CampaignHex target = position.campaign_hex(theirs);
    const CampaignHex from = chance.among(game.ruleset().atlas.campaign.sides(target)).to;
    if (!from || position.stack(rival(keeper), from)) return {};

    State contact = game.state();
    for (const rules::PieceId id : position.with_troops(position.head(ours)))
        contact.pieces.at(id).hex = from.number;
    contact.players.at(rival(keeper)).standing.battle = pb::StandingOrders::BATTLE_ASK;
    contact.players.at(rival(keeper)).standing.react = pb::StandingOrders::REACT_NEVER;
    const pb::Entry meeting = silent_change(game, contact);
    const pb::Order end = parse_order("end");
    return by_orders(game, keeper, {end, parse_order("attack " + target.text())},
                     {end, parse_order("attack " + target.text() + " pitched")},
                     {{{meeting}, {meeting}}});
}

// Other supplies and other secret dice, and so other attrition, dispatches and initiative.
Forked other_supplies(const Game& game, Side keeper, Chance& chance) {
    State changed = game.state();
    for (int army = 0; army < game.ruleset().army_count(); ++army) {
        if (game.ruleset().side_of_army(army) == keeper)
            changed.armies.at(army).points = chance.below(3);
    }
    const auto stream = keeper == invader ? rules::Stream::invaders : rules::Stream::defenders;
    changed.dice.drawn.at(static_cast<unsigned>(stream)) += 1000;
    return by_change(game, changed);
}

Forked by_umpire(const Game& game, const Orders& one, const Orders& other) {
    Fork fork;
    if (!give_orders(game, pb::SEAT_MODERATOR, one, fork[0]) ||
        !give_orders(game, pb::SEAT_MODERATOR, other, fork[1]))
        return {};
    return fork;
}

// The players are told that the umpire has acted, so he acts in both games.
template <class Text>
Forked by_umpire_in_both(const Game& game, Text any_order) {
    const pb::Order first = parse_order(any_order());
    return by_umpire(game, {first}, {parse_order(any_order())});
}

std::string an_army_of(const Game& game, Side side, Chance& chance) {
    const rules::PieceId id = chance.piece(game.ruleset().edition.of_side[side]);
    return game.module().armies(position_of(game).counter(id).army).id();
}

std::string any_location(const Game& game, Chance& chance) {
    const Atlas& atlas = game.ruleset().atlas;
    return chance.one_in(2) ? "tactical " + chance.among(atlas.tactical.hexes()).text()
                            : "campaign " + chance.among(atlas.campaign.hexes()).text();
}

Forked umpires_arrival(const Game& game, Side keeper, Chance& chance) {
    const rules::Position position = position_of(game);
    const rules::Ruleset& ruleset = game.ruleset();
    const rules::PieceId id = chance.piece(unengaged(position, keeper));
    if (id == rules::nobody) return {};
    std::vector<TacticalHex> edges;
    for (const CampaignHex entry : ruleset.atlas.campaign.hexes()) {
        for (const TacticalHex edge : ruleset.atlas.edges(entry)) edges.push_back(edge);
    }
    return by_umpire_in_both(game, [&] {
        int turn =
            std::min<int>(position.progress().turn + chance.below(4), ruleset.turn_count() - 1);
        if (ruleset.scale_of(turn) == Scale::campaign) ++turn;
        return fmt::format("arrive {} {} {}", position.counter(id).id, ruleset.label(turn),
                           chance.among(edges).text());
    });
}

// The weather and the freeze are no secret, but setting them must not give one away.
Forked umpires_amount(const Game& game, Side keeper, Chance& chance) {
    static constexpr std::array public_orders{"weather mud", "freeze off"};
    const std::string army = an_army_of(game, keeper, chance);
    const char* what = game.to_act() == wire_side(keeper) ? "commands" : "points";
    const auto amount = [&](int count) {
        return parse_order(fmt::format("{} {} {}", what, army, count));
    };
    const int count = chance.below(3);
    const pb::Order then = parse_order(chance.among(public_orders));
    return by_umpire(game, {amount(count), then}, {amount(count + 1), then});
}

Forked umpires_piece(const Game& game, Side keeper, Chance& chance) {
    const rules::Position position = position_of(game);
    const rules::PieceSet units = position.units(unengaged(position, keeper));
    if (!units) return {};
    const int kind = chance.below(3);
    return by_umpire_in_both(game, [&] {
        const auto& unit = position.counter(chance.piece(units));
        if (kind == 0) return "remove " + unit.id;
        if (kind == 1) return fmt::format("strength {} {}", unit.id, unit.strength - 1);
        return fmt::format("place {} {}", unit.id, any_location(game, chance));
    });
}

// The keeper is given a false report of the watcher's troops, at another hex in each game.
Forked umpires_sighting(const Game& game, Side keeper, Chance& chance) {
    const std::string army = an_army_of(game, rival(keeper), chance);
    const Atlas& atlas = game.ruleset().atlas;
    const bool tactical = position_of(game).scale() == Scale::tactical;
    return by_umpire_in_both(game, [&] {
        return tactical ? fmt::format("sighting {} tactical {}", army,
                                      chance.among(atlas.tactical.hexes()).text())
                        : fmt::format("sighting {} campaign {}", army,
                                      chance.among(atlas.campaign.hexes()).text());
    });
}

}  // namespace

rules::PieceId Chance::piece(rules::PieceSet pieces) {
    int left = pieces ? below(pieces.size()) : 0;
    for (const rules::PieceId id : pieces) {
        if (left-- == 0) return id;
    }
    return rules::nobody;
}

const std::vector<Secret>& kinds_of_secret() {
    static const std::vector<Secret> kinds{
        {"make-up: strengths", 250, weaker_units},
        {"make-up: organisation and decoys", 35, other_organisation},
        {"position: forces exchanged", 110, forces_exchanged},
        {"position: unseen move or deployment", 2, other_destination},
        {"position: unseen troops in the way", 8, ambush},
        {"position: decoy or troops in the way", 25, bluff},
        {"queue: turn and hex", 4, other_transfer},
        {"lost dispatch", 4, lost_dispatch},
        {"failed initiative", 50, failed_initiative},
        {"march order", 80, other_march_order},
        {"formation order", 80, other_formation_order},
        {"battle choice", 30, other_battle_choice},
        {"supplies and secret dice", 300, other_supplies},
        {"while waiting: formation order", 100, order_while_waiting},
        {"while waiting: delegation", 100, delegation_while_waiting},
        {"while waiting: pass", 120, pass_while_waiting},
        {"umpire: arrival", 90, umpires_arrival},
        {"umpire: commands or points", 120, umpires_amount},
        {"umpire: place, strength or removal", 60, umpires_piece},
        {"umpire: sighting", 60, umpires_sighting},
    };
    return kinds;
}

}  // namespace sambre::test
