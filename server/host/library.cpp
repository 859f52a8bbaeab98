#include "server/host/library.h"

#include <fmt/format.h>

#include "server/host/codec.h"
#include "server/host/words.h"
#include "server/replay/repertoire.h"
#include "server/store/seal.h"

namespace sambre::host {

EditionPtr edition_from(const std::string& bytes) {
    pb::Module module;
    if (!module.ParseFromString(bytes)) store::report_damage("its module");
    return rules::make_edition(std::move(module));
}

Library::Library(store::Store& store, std::vector<Offer> offers) : store_(store) {
    for (Offer& offer : offers) {
        Volume& volume = offered_.emplace_back();
        store.write_now([&](store::Tables& tables) {
            volume.hash = tables.add_module(offer.module.SerializeAsString());
            for (const record::Scan& scan : offer.scans) tables.add_scan(scan);
        });
        volume.edition = rules::make_edition(std::move(offer.module));
        volume.repertoire = std::move(offer.repertoire);
        editions_[volume.hash] = volume.edition;
    }
}

const Library::Volume& Library::offered(std::string_view id) const {
    std::vector<std::string_view> ids;
    for (const Volume& volume : offered_) {
        ids.emplace_back(rules::module_of(*volume.edition).id());
        if (id.empty() || id == ids.back()) return volume;
    }
    throw Rejection(pb::Error::CODE_MALFORMED,
                    fmt::format("There is no module \"{}\" here. The modules are: {}.", excerpt(id),
                                fmt::join(ids, ", ")));
}

pb::Catalogue Library::catalogue() const {
    pb::Catalogue catalogue;
    for (const Volume& volume : offered_) {
        const pb::Module& module = rules::module_of(*volume.edition);
        auto& info = *catalogue.add_modules();
        info.set_id(module.id());
        info.set_title(module.title());
        *info.mutable_sides() = module.sides();
        for (const pb::Scenario& scenario : module.scenarios()) {
            auto& listed = *info.add_scenarios();
            listed.set_id(scenario.id());
            listed.set_title(scenario.title());
            listed.set_description(scenario.description());
        }
        if (!volume.repertoire) continue;
        for (const auto& [id, replay] : volume.repertoire->replays) {
            auto& listed = *info.add_replays();
            listed.set_id(id);
            listed.set_title(replay.title());
            listed.set_description(replay.description());
        }
    }
    return catalogue;
}

EditionPtr Library::edition(const std::string& hash) {
    const std::lock_guard lock(mutex_);
    if (const auto known = editions_.find(hash); known != editions_.end()) return known->second;
    EditionPtr edition = edition_from(store_.read()->module(hash));
    return editions_[hash] = edition;
}

std::shared_ptr<const record::Scan> Library::scan(const std::string& hash) {
    const std::lock_guard lock(mutex_);
    if (const auto known = scans_.find(hash); known != scans_.end()) return known->second;
    auto stored = store_.read()->scan(hash);
    if (!stored) return nullptr;
    return scans_[hash] = std::make_shared<const record::Scan>(std::move(*stored));
}

}  // namespace sambre::host
