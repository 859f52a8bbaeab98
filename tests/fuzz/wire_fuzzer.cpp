// A client's frames, one after another, into a game with no database: each is a byte for the seat
// and the form, a byte for the length, and the message.
#include "server/host/act.h"
#include "server/host/codec.h"
#include "server/host/log.h"
#include "server/module/load.h"

namespace sambre::host {
namespace {

struct FuzzedGame {
    FuzzedGame() {
        log::start("error");
        charter.mutable_settings()->set_umpired(true);
        charter.set_dice_seed(std::string(sizeof(DiceSeed), 'x'));
        const auto edition = rules::make_edition(modules::load(modules::default_folder()));
        position.game = std::make_shared<rules::Game>(empty_game(edition, charter));
        start = position = position.after(position.game->opening());
        while (!is_sound(affairs)) affairs.add_chairs();
        settle(affairs, position.game->status(pb::SEAT_SPECTATOR), 1);
        options.notices = {{"hooks.example"}, {"*"}, "", "", ""};
    }

    void take(pb::Seat seat, const pb::ClientMessage& message) {
        if (message.has_question()) position.game->answer(seat, message.question());
        if (!message.has_submit()) return;
        const auto phases = [this] {
            return std::vector<History::PhaseStart>{{1, start.game->status(pb::SEAT_SPECTATOR)}};
        };
        const Scene scene{
            charter, affairs, position, options, 1, phases, [this](unsigned) { return start; }};
        Outcome outcome = consider(scene, seat, message.submit());
        Act* act = std::get_if<Act>(&outcome);
        if (act == nullptr) return;
        if (act->entry) position = position.after(*act->entry);
        affairs = act->affairs;
        settle(affairs, position.game->status(pb::SEAT_SPECTATOR), 1);
        position.game->view(seat);
    }

    record::Charter charter;
    record::Affairs affairs;
    Options options;
    Position start;
    Position position;
};

}  // namespace
}  // namespace sambre::host

extern "C" int LLVMFuzzerTestOneInput(const char* data, std::size_t size) {
    namespace host = sambre::host;
    static const host::FuzzedGame fresh;
    host::FuzzedGame game = fresh;
    for (std::string_view rest(data, size); rest.size() >= 2;) {
        const unsigned sender = static_cast<unsigned char>(rest[0]);
        const std::string_view frame = rest.substr(2, static_cast<unsigned char>(rest[1]));
        rest.remove_prefix(2 + frame.size());
        try {
            game.take(host::all_seats.at(sender % 4),
                      host::decode(frame, sender < 224 ? host::Form::binary : host::Form::json));
        } catch (const host::Rejection&) {
            continue;
        }
    }
    return 0;
}
