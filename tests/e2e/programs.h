#pragma once

#include <gmock/gmock.h>

#include <filesystem>
#include <functional>
#include <map>
#include <memory>
#include <string>
#include <vector>

namespace sambre::e2e {

using Arguments = std::vector<std::string>;

// Tries until it holds, or gives up after far longer than any step should take.
bool eventually(const std::function<bool()>& condition);
std::vector<std::string> lines_of(const std::string& text);

class TemporaryFolder {
public:
    TemporaryFolder();
    TemporaryFolder(const TemporaryFolder&) = delete;
    TemporaryFolder& operator=(const TemporaryFolder&) = delete;
    ~TemporaryFolder();

    std::string operator/(const std::string& name) const { return path_ / name; }

private:
    std::filesystem::path path_;
};

struct Ending {
    int code = 0;
    std::string out, err;
};

struct Surroundings {
    std::string input{};
    std::string terminal{};  // a device, for both input and output
    std::map<std::string, std::string> environment{};
};

// One of the project's programs, or one on the PATH. It is killed if it outlives this.
class Program {
public:
    Program(const std::string& name, const Arguments& arguments, const Surroundings& around = {});
    ~Program();

    std::string out() const;
    std::string err() const;
    bool running() const;
    void kill() const;  // with SIGKILL
    Ending finish() const;

private:
    struct Child;
    TemporaryFolder folder_;
    std::unique_ptr<Child> child_;
};

Ending sambre(const Arguments& arguments, const Surroundings& around = {});
Ending order(const std::string& link, const Arguments& commands);  // through `sambre do`

struct Links {
    std::string french, coalition, moderator, spectator;
};

// A real server on loopback, with a data folder of its own.
class Server {
public:
    explicit Server(Arguments options = {});

    void kill() { program_->kill(); }
    void start();  // again, on the same port
    const std::string& url() const { return url_; }
    std::string port() const;
    Ending operate(const Arguments& command) const;  // as its operator
    Links new_game(const Arguments& options = {}) const;

private:
    TemporaryFolder folder_;
    Arguments options_;
    std::unique_ptr<Program> program_;
    std::string url_;
};

// The program ended with this code, and said why in one line.
testing::Matcher<Ending> fails(int code, const std::string& cause);
// It ended with 0, and this is its standard output.
testing::Matcher<Ending> prints(const testing::Matcher<const std::string&>& out);
std::ostream& operator<<(std::ostream& stream, const Ending& ending);

}  // namespace sambre::e2e
