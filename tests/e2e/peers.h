#pragma once

#include <atomic>
#include <string>
#include <thread>

namespace sambre::e2e {

// A terminal for a program to run on, with the test at its keyboard.
class PseudoTerminal {
public:
    PseudoTerminal();
    PseudoTerminal(const PseudoTerminal&) = delete;
    PseudoTerminal& operator=(const PseudoTerminal&) = delete;
    ~PseudoTerminal();

    std::string device() const;
    void type(const std::string& keys) const;
    // Waits for this text to be written, after whatever was last waited for.
    bool shows(const std::string& text);
    const std::string& written() const { return written_; }

private:
    int master_ = -1;
    int slave_ = -1;
    std::string written_;
    std::size_t seen_ = 0;
};

// Passes one connection at a time on to a port of loopback. The first time that the server sends
// `fatal_text`, it hangs up instead of passing that on.
class FaultyRelay {
public:
    FaultyRelay(const std::string& port, std::string fatal_text);
    FaultyRelay(const FaultyRelay&) = delete;
    FaultyRelay& operator=(const FaultyRelay&) = delete;
    ~FaultyRelay();

    const std::string& port() const { return port_; }
    bool has_hung_up() const { return hung_up_; }

private:
    void relay(int client, int server);

    std::string fatal_text_;
    int listener_;
    std::string port_;
    std::atomic<bool> hung_up_ = false;
    std::thread thread_;
};

}  // namespace sambre::e2e
