#pragma once

#include <array>
#include <map>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "server/net/options.h"

namespace sambre::net {

// An IPv6 address, or an IPv4 one mapped into IPv6.
struct Address {
    std::array<unsigned char, 16> bytes{};

    static std::optional<Address> parse(const std::string& text);
    Address prefix(unsigned bits) const;
    // What limits are counted by. One IPv6 customer has a whole /64.
    std::string household() const;
    bool operator==(const Address&) const = default;
};

class Networks {
public:
    explicit Networks(const std::vector<std::string>& texts);  // "10.0.0.0/8", "::1"
    bool contain(const Address& address) const;

private:
    std::vector<std::pair<Address, unsigned>> prefixes_;
};

// Decides who is let in. For the network's thread only.
class Gate {
public:
    explicit Gate(const Options& options);

    // One of an address's connections, until it is destroyed; null if it has no more.
    using Pass = std::shared_ptr<void>;
    Pass admit(const Address& address);

    bool is_proxy(const Address& address) const { return proxies_.contain(address); }
    // Who is really calling. X-Forwarded-For is believed only as far as trusted proxies wrote it.
    Address caller(Address peer, std::string_view forwarded_for) const;
    bool may_read_metrics(const Address& peer, std::string_view forwarded_for) const;
    bool allows_origin(std::string_view origin, std::string_view host) const;

private:
    Networks proxies_;
    Networks metrics_readers_;
    std::vector<std::string> origins_;
    unsigned most_;
    std::shared_ptr<std::map<std::string, unsigned>> open_;
};

}  // namespace sambre::net
