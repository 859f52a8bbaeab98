#include "server/rules/play/play.h"

#include <fmt/format.h>

#include <algorithm>
#include <stdexcept>
#include <tuple>

#include "server/rules/play/redaction.h"

namespace sambre::rules {

void Play::mark(PieceSet pieces, std::uint32_t marks) {
    for (const PieceId id : pieces) now.pieces.marks(id) |= marks;
}

void Play::unmark(PieceSet pieces, std::uint32_t marks) {
    for (const PieceId id : pieces) now.pieces.marks(id) &= ~marks;
}

void Play::reveal() {
    constexpr unsigned beyond_any_order = 10'000;  // passing all of the longest scenario is 3,240
    if (++revelations_ > beyond_any_order) throw std::runtime_error("an order does not end");
}

int Play::roll(Stream stream, unsigned block) {
    auto& fixed = now.dice.fixed;
    if (fixed.empty()) return draw(stream, block);
    reveal();
    dice_.push_back(fixed.front());
    fixed.erase(fixed.begin());
    return dice_.back();
}

int Play::draw(Stream stream, unsigned block) {
    reveal();
    const Side side = rules.seats.side_of(acting);
    if (side != neither && stream == secret(side) && acting != rules.seats.commander_of(side)) {
        stream = Stream::blocks;
        block = acting;
    }
    if (stream == Stream::blocks && now.dice.blocks.size() <= block)
        now.dice.blocks.resize(block + 1);
    const auto number = static_cast<unsigned>(stream);
    const unsigned index = stream == Stream::blocks
                               ? block * draws_in_a_block + now.dice.blocks[block]++
                               : now.dice.drawn.at(number)++;
    if (silent()) return imagined_->die(stream, index);
    draws_.push_back(index * 4 + number);
    return dice_.emplace_back(seed_->die(number, index));
}

void Play::tell(Side side, Topic topic, const char* rule, const Fact& fact, const Spots& path) {
    if (silent()) return;
    if (!rules.seats.is_divided(side))
        return confide(rules.insiders(side), topic, rule, fact, path);
    PieceSet about = fact.pieces & rules.edition.of_side[side];
    if (fact.army && state.armies.at(*fact.army).headquarters != nobody)
        about.add(state.armies.at(*fact.army).headquarters);
    confide(confidants(side, about) | seat_bit(rules.seats.moderator()), topic, rule, fact, path);
    if (actor == side) credit_last_line(about ? owner(about.first()) : commander(side));
}

void Play::tell_seat(SeatId told, Topic topic, const char* rule, const Fact& fact,
                     const Spots& path) {
    confide(seat_bit(told) | seat_bit(rules.seats.moderator()), topic, rule, fact, path);
    credit_last_line(told);
}

SeatSet Play::confidants(Side side, PieceSet pieces) const {
    if (!rules.is_by_courier(side)) return rules.seats.of_side(side);
    SeatSet told = 0;
    for (const PieceId id : pieces) told |= seat_bit(holder(id)) | seat_bit(owner(id));
    if (told == 0 && rules.seats.side_of(acting) == side) return seat_bit(acting);
    return told != 0 ? told : rules.seats.of_side(side);
}

void Play::credit_last_line(SeatId doer) {
    if (silent()) return;
    entry_->mutable_reports()->rbegin()->mutable_entry()->set_seat(doer);
}

// 14.5. A player can hold the spectator's link, so that hears nothing.
SeatSet Play::within_hearing(const Fact& fact, const Spots& path) const {
    Spots places = path;
    PieceSet pieces = fact.pieces | fact.others;
    if (state.battle) {
        places.push_back(state.battle.at);
        pieces |= state.battle.parties[invader].pieces | state.battle.parties[defender].pieces;
    }
    SeatSet audience = seat_bit(rules.seats.moderator());
    for (const SeatId each : rules.seats.players()) {
        if (!rules.is_by_courier(rules.seats.side_of(each)) || each == acting ||
            (pieces & known_to(each)) ||
            std::ranges::any_of(places, [&](Spot at) { return is_in_earshot(each, at); })) {
            audience |= seat_bit(each);
        }
    }
    return audience;
}

void Play::announce(Topic topic, const char* rule, const Fact& fact, const Spots& path) {
    if (silent()) return;
    const bool local = rules.courier && topic != Log::TOPIC_UMPIRE && !is_general_news(fact.kind);
    disclose(local ? within_hearing(fact, path) : rules.seats.all(), topic, rule, fact, path);
}

void Play::disclose(SeatSet audience, Topic topic, const char* rule, const Fact& fact,
                    const Spots& path) {
    if (silent()) return;
    confide(audience, topic, rule, fact, path);
    redact(*entry_->mutable_reports()->rbegin()->mutable_entry()->mutable_fact());
}

void Play::confide(SeatSet audience, Topic topic, const char* rule, const Fact& fact,
                   const Spots& path) {
    if (silent()) return;
    pb::Report& report = *entry_->add_reports();
    report.set_audience(audience);
    report.mutable_draws()->Add(draws_.begin(), draws_.end());
    pb::LogEntry& line = *report.mutable_entry();
    line.set_topic(topic);
    line.set_turn(rules.label(progress().turn));
    line.set_seat(topic == Log::TOPIC_UMPIRE ? rules.seats.moderator()
                                             : rules.seats.commander_of(actor));
    put(*this, fact, *line.mutable_fact());
    if (*rule != '\0') line.set_rule(rule);
    line.mutable_dice()->Add(dice_.begin(), dice_.end());
    for (const Spot at : path) put(at, *line.add_path());
    dice_.clear();
    draws_.clear();
}

void Play::merge_sightings(int first) {
    if (silent()) return;
    auto& reports = *entry_->mutable_reports();
    const auto key = [&](const pb::Report& report) {
        std::vector<unsigned> hexes;
        for (const pb::Location& at : report.entry().path()) hexes.push_back(at.hex());
        const pb::Fact& fact = report.entry().fact();
        return std::tuple(report.entry().topic() != Log::TOPIC_ARRIVAL, hexes,
                          -rules.edition.find_army(fact.army()), fact.kind(), report.audience());
    };
    const auto start = reports.begin() + first;
    const auto rest = std::stable_partition(start, reports.end(), [&](const pb::Report& report) {
        return (report.audience() & seat_bit(rules.seats.moderator())) == 0;
    });
    std::sort(start, rest, [&](const auto& a, const auto& b) { return key(a) < key(b); });
    reports.erase(
        std::unique(start, rest, [&](const auto& a, const auto& b) { return key(a) == key(b); }),
        rest);
}

PieceId any_piece(const Position& position, const std::string& id) {
    const PieceId found = position.rules.edition.find(id);
    if (id.empty()) refuse("", {.kind = pb::Fact::NO_PIECE_NAMED});
    if (found == nobody)
        refuse("", {.kind = pb::Fact::NO_SUCH_PIECE, .code = fmt::format("{:.40}", id)});
    return found;
}

PieceId own_piece(const Position& position, Side side, const std::string& id) {
    const PieceId found = any_piece(position, id);
    if (position.side(found) != side || position.allied.has(found))
        refuse("", {.kind = pb::Fact::NOT_YOURS, .pieces = {found}});
    return found;
}

PieceSet own_pieces(const Position& position, Side side,
                    const google::protobuf::RepeatedPtrField<std::string>& ids) {
    PieceSet pieces;
    for (const std::string& id : ids) pieces.add(own_piece(position, side, id));
    return pieces;
}

Spot spot_on(const Position& position, Scale scale, unsigned number) {
    const bool tactical = scale == Scale::tactical;
    const Atlas& atlas = position.rules.atlas;
    if (!(tactical ? atlas.tactical.contains(number) : atlas.campaign.contains(number))) {
        refuse("", {.kind = pb::Fact::NO_SUCH_HEX, .map = scale, .count = number});
    }
    return {scale, number};
}

void put(const Position& position, PieceId piece, unsigned hex, pb::Order::At& into) {
    into.set_piece(position.counter(piece).id);
    into.set_hex(hex);
}

pb::Option& offer(const Position& position, Options& options, const Fact& label) {
    pb::Option& option = *options.Add();
    put(position, label, *option.mutable_fact());
    return option;
}

void ask(const Position& position, pb::Prompt& prompt, const char* rule, const Fact& question) {
    prompt.set_rule(rule);
    put(position, question, *prompt.mutable_fact());
}

}  // namespace sambre::rules
