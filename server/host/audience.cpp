#include "server/host/audience.h"

#include <algorithm>

namespace sambre::host {

bool Audience::has(const Guest& guest) const {
    return std::ranges::any_of(guests_, [&](const auto& other) { return other.get() == &guest; });
}

unsigned Audience::holding(pb::Seat seat) const {
    return std::ranges::count(guests_, seat, &Guest::seat);
}

void Audience::admit(std::shared_ptr<Guest> guest) { guests_.push_back(std::move(guest)); }

void Audience::remove(const Guest& guest) {
    std::erase_if(guests_, [&](const auto& other) { return other.get() == &guest; });
    drop_idle_witnesses();
}

void Audience::dismiss(pb::Seat seat, const Rejection& why) {
    for (const auto& guest : guests_) {
        if (guest->seat == seat) guest->reject(why);
    }
    std::erase_if(guests_, [&](const auto& guest) { return guest->seat == seat; });
    drop_idle_witnesses();
}

pb::View Audience::look_as(Guest& guest, pb::Seat seat, const Position& position) {
    auto& witness = witnesses_.at(seat_index(seat));
    if (!witness) witness.emplace(*position.game, seat, position.log_length(seat));
    guest.looking_as = seat;
    pb::View view = witness->view();
    drop_idle_witnesses();
    return view;
}

void Audience::show(const Position& position, const pb::Entry& entry) {
    for (const pb::Seat seat : all_seats) {
        auto& witness = witnesses_.at(seat_index(seat));
        auto update = witness ? witness->follow(*position.game, entry) : std::nullopt;
        if (!update) continue;
        pb::ServerMessage message;
        *message.mutable_update() = std::move(*update);
        broadcast(message, [seat](const Guest& guest) { return guest.looking_as == seat; });
    }
}

pb::Table Audience::show(pb::Table table, const Guest* newcomer) {
    for (auto& chair : *table.mutable_chairs()) chair.set_connections(holding(chair.seat()));
    if (std::string bytes = table.SerializeAsString(); bytes != table_) {
        table_ = std::move(bytes);
        pb::ServerMessage message;
        *message.mutable_table() = table;
        broadcast(message, [newcomer](const Guest& guest) { return &guest != newcomer; });
    }
    return table;
}

template <class Chosen>
void Audience::broadcast(const pb::ServerMessage& message, Chosen chosen) const {
    std::array<Frame, 2> frames;
    for (const auto& guest : guests_) {
        if (!chosen(*guest)) continue;
        Frame& frame = frames.at(static_cast<std::size_t>(guest->form));
        if (!frame.bytes) frame = encode(message, guest->form);
        guest->peer->send(frame);
    }
}

void Audience::drop_idle_witnesses() {
    for (const pb::Seat seat : all_seats) {
        if (std::ranges::count(guests_, seat, &Guest::looking_as) == 0) {
            witnesses_.at(seat_index(seat)).reset();
        }
    }
}

}  // namespace sambre::host
