#include "tests/bench/load/wire.h"

#include <arpa/inet.h>
#include <fmt/format.h>
#include <netinet/tcp.h>
#include <sys/socket.h>
#include <unistd.h>

#include <array>
#include <optional>
#include <system_error>

namespace sambre::bench {
namespace {

enum Opcode : unsigned { text_frame = 1, binary_frame = 2, ping_frame = 9, pong_frame = 10 };

// Connections come from several addresses, since each has only so many ports.
constexpr unsigned source_addresses = 16;

void expect_success(long result, const char* call) {
    if (result < 0) throw std::system_error(errno, std::generic_category(), call);
}

template <class Value>
void set_option(int descriptor, int level, int name, Value value) {
    expect_success(setsockopt(descriptor, level, name, &value, sizeof value), "setsockopt");
}

// Takes the first frame off the bytes, if all of it is there.
std::optional<std::pair<unsigned, std::string_view>> take_frame(std::string_view& bytes) {
    const auto octet = [&](std::size_t i) { return static_cast<unsigned char>(bytes[i]); };
    if (bytes.size() < 2) return std::nullopt;
    const std::size_t header = octet(1) < 126 ? 2 : octet(1) == 126 ? 4 : 10;
    if (bytes.size() < header) return std::nullopt;
    std::size_t length = header == 2 ? octet(1) : 0;
    for (std::size_t i = 2; i < header; ++i) length = length << 8U | octet(i);
    if (bytes.size() < header + length) return std::nullopt;
    const std::pair frame(octet(0) & 0x7fU, bytes.substr(header, length));
    bytes.remove_prefix(header + length);
    return frame;
}

}  // namespace

Wire::Wire(unsigned port, std::string_view path, bool text)
    : descriptor_(socket(AF_INET, SOCK_STREAM, 0)), text_(text) {
    expect_success(descriptor_, "socket");
    set_option(descriptor_, IPPROTO_TCP, TCP_NODELAY, 1);
    set_option(descriptor_, IPPROTO_IP, IP_BIND_ADDRESS_NO_PORT, 1);
    set_option(descriptor_, SOL_SOCKET, SO_LINGER, linger{1, 0});  // leaves no port in TIME_WAIT
    const sockaddr_in from{
        AF_INET, 0, {htonl(INADDR_LOOPBACK + descriptor_ % source_addresses)}, {}};
    const sockaddr_in to{AF_INET, htons(port), {htonl(INADDR_LOOPBACK)}, {}};
    expect_success(bind(descriptor_, reinterpret_cast<const sockaddr*>(&from), sizeof from),
                   "bind");
    expect_success(connect(descriptor_, reinterpret_cast<const sockaddr*>(&to), sizeof to),
                   "connect");
    write(fmt::format(
        "GET {} HTTP/1.1\r\nHost: 127.0.0.1:{}\r\nUpgrade: websocket\r\nConnection: Upgrade\r\n"
        "Sec-WebSocket-Key: AAAAAAAAAAAAAAAAAAAAAA==\r\nSec-WebSocket-Version: 13\r\n\r\n",
        path, port));
}

Wire::~Wire() { close(descriptor_); }

void Wire::send(std::string_view message) const {
    send_frame(text_ ? text_frame : binary_frame, message);
}

// A mask of zeros leaves the payload as it is.
void Wire::send_frame(unsigned opcode, std::string_view payload) const {
    const std::size_t length = payload.size();
    std::string frame{static_cast<char>(0x80U | opcode),
                      static_cast<char>(0x80U | std::min<std::size_t>(length, 126))};
    if (length >= 126) frame += {static_cast<char>(length >> 8U), static_cast<char>(length)};
    write(frame.append(4, '\0').append(payload));
}

void Wire::write(std::string_view bytes) const {
    expect_success(::send(descriptor_, bytes.data(), bytes.size(), MSG_NOSIGNAL), "send");
}

void Wire::receive(const std::function<void()>& opened,
                   const std::function<void(std::string_view)>& take) {
    static std::array<char, 1U << 18U> space;
    const auto count = recv(descriptor_, space.data(), space.size(), 0);
    expect_success(count, "recv");
    if (count == 0) throw std::runtime_error("the server closed a connection");
    std::string_view bytes(space.data(), count);
    if (!unread_.empty()) bytes = unread_.append(bytes);
    if (const auto end = open_ ? bytes.npos : bytes.find("\r\n\r\n"); end != bytes.npos) {
        if (!bytes.starts_with("HTTP/1.1 101")) throw std::runtime_error(std::string(bytes));
        bytes.remove_prefix(end + 4);
        open_ = true;
        opened();
    }
    while (const auto frame = open_ ? take_frame(bytes) : std::nullopt) {
        const auto [opcode, payload] = *frame;
        opcode == ping_frame ? send_frame(pong_frame, payload) : take(payload);
    }
    if (bytes.size() != unread_.size() || bytes.data() != unread_.data()) {
        std::string(bytes).swap(unread_);
    }
}

}  // namespace sambre::bench
