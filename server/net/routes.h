#pragma once

#include <filesystem>
#include <map>
#include <utility>
#include <vector>

#include "server/net/page.h"

namespace sambre::host {
class Host;
}

namespace sambre::net {

// Everything that is served but the WebSocket. For the network's thread only.
class Routes {
public:
    Routes(host::Host& host, const Gate& gate, std::filesystem::path web)
        : host_(host), gate_(gate), web_(std::move(web)) {}

    Page page(const Visit& visit);

private:
    Page health() const;
    Page metrics(const Visit& visit) const;
    Page scan(const std::string& hash) const;
    Page file(const Visit& visit);
    const Page* load(const std::filesystem::path& file);

    host::Host& host_;
    const Gate& gate_;
    std::filesystem::path web_;
    std::map<std::filesystem::path, Page> files_;  // read again when their tags change
};

std::vector<std::pair<const char*, std::string>> headers_of(const Page& page);

}  // namespace sambre::net
