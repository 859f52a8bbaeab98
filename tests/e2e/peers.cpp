#include "tests/e2e/peers.h"

#include <arpa/inet.h>
#include <poll.h>
#include <pty.h>
#include <unistd.h>

#include <array>

#include "tests/e2e/programs.h"

namespace sambre::e2e {

namespace {

std::string read_some(int descriptor) {
    std::array<char, 65536> bytes{};
    const auto count = read(descriptor, bytes.data(), bytes.size());
    return {bytes.data(), static_cast<std::size_t>(std::max<ssize_t>(count, 0))};
}

sockaddr_in loopback(int port) {
    return {AF_INET, htons(static_cast<std::uint16_t>(port)), {htonl(INADDR_LOOPBACK)}, {}};
}

sockaddr* any_address(sockaddr_in& address) { return reinterpret_cast<sockaddr*>(&address); }

}  // namespace

PseudoTerminal::PseudoTerminal() {
    const winsize size{40, 120, 0, 0};
    if (openpty(&master_, &slave_, nullptr, nullptr, &size) != 0) {
        throw std::runtime_error("No pseudo-terminal");
    }
}

PseudoTerminal::~PseudoTerminal() {
    close(master_);
    close(slave_);
}

std::string PseudoTerminal::device() const { return ttyname(slave_); }

void PseudoTerminal::type(const std::string& keys) const {
    ASSERT_EQ(write(master_, keys.data(), keys.size()), keys.size());
}

bool PseudoTerminal::shows(const std::string& text) {
    const bool found = eventually([&] {
        for (pollfd master{master_, POLLIN, 0}; poll(&master, 1, 0) > 0;) {
            written_ += read_some(master_);
        }
        return written_.find(text, seen_) != std::string::npos;
    });
    if (found) seen_ = written_.find(text, seen_) + text.size();
    return found;
}

FaultyRelay::FaultyRelay(const std::string& port, std::string fatal_text)
    : fatal_text_(std::move(fatal_text)),
      listener_(socket(AF_INET, SOCK_STREAM | SOCK_CLOEXEC, 0)) {
    sockaddr_in own = loopback(0);
    socklen_t length = sizeof own;
    if (bind(listener_, any_address(own), length) != 0 || listen(listener_, 4) != 0 ||
        getsockname(listener_, any_address(own), &length) != 0) {
        throw std::runtime_error("The relay cannot listen");
    }
    port_ = std::to_string(ntohs(own.sin_port));
    thread_ = std::thread([this, target = loopback(std::stoi(port))]() mutable {
        for (int client = 0; (client = accept(listener_, nullptr, nullptr)) >= 0; close(client)) {
            const int server = socket(AF_INET, SOCK_STREAM, 0);
            if (connect(server, any_address(target), sizeof target) == 0) relay(client, server);
            close(server);
        }
    });
}

FaultyRelay::~FaultyRelay() {
    shutdown(listener_, SHUT_RDWR);
    thread_.join();
    close(listener_);
}

void FaultyRelay::relay(int client, int server) {
    std::array<pollfd, 2> ends{{{client, POLLIN, 0}, {server, POLLIN, 0}}};
    while (poll(ends.data(), ends.size(), -1) > 0) {
        const bool from_server = ends[1].revents != 0;
        const std::string bytes = read_some(from_server ? server : client);
        if (bytes.empty()) return;
        if (from_server && bytes.find(fatal_text_) != std::string::npos &&
            !hung_up_.exchange(true)) {
            return;
        }
        send(from_server ? client : server, bytes.data(), bytes.size(), MSG_NOSIGNAL);
    }
}

}  // namespace sambre::e2e
