// An exported game, altered by merging the input into it. It is sealed afterwards, as anyone who
// forged one would do, or the checksum would turn every input away at the door.
#include "server/host/custody.h"
#include "server/host/log.h"
#include "server/module/load.h"
#include "server/store/seal.h"

namespace sambre::host {
namespace {

record::Dossier sound_dossier() {
    log::start("error");
    record::Dossier dossier;
    dossier.set_module(modules::load(modules::default_folder()).SerializeAsString());
    record::Charter& charter = *dossier.mutable_charter();
    charter.set_id("1815");
    charter.set_dice_seed(std::string(sizeof(DiceSeed), 'x'));
    while (!is_sound(dossier.affairs())) dossier.mutable_affairs()->add_chairs();
    *dossier.add_journal()->mutable_entry() =
        empty_game(edition_from(dossier.module()), charter).opening();
    return dossier;
}

}  // namespace
}  // namespace sambre::host

extern "C" int LLVMFuzzerTestOneInput(const char* data, std::size_t size) {
    namespace store = sambre::store;
    static const sambre::record::Dossier sound = sambre::host::sound_dossier();
    sambre::record::Dossier change;
    if (!change.ParseFromArray(data, size)) return 0;
    change.mutable_module()->insert(0, sound.module());  // messages laid end to end are merged

    sambre::record::Dossier dossier = sound;
    dossier.MergeFrom(change);
    dossier.mutable_charter()->set_module_hash(store::hexadecimal(store::sha256(dossier.module())));
    try {
        sambre::host::read_game_file(sambre::host::game_file(dossier));
    } catch (const store::Failure&) {
        return 0;
    }
    return 0;
}
