#include "tests/e2e/programs.h"

#include <fcntl.h>
#include <fmt/format.h>
#include <google/protobuf/struct.pb.h>
#include <google/protobuf/util/json_util.h>
#include <spawn.h>
#include <sys/wait.h>

#include <csignal>
#include <fstream>
#include <optional>
#include <sstream>
#include <thread>

#include "client/connection/address.h"

namespace sambre::e2e {

namespace {

std::string contents(const std::string& path) {
    std::ostringstream text;
    text << std::ifstream(path).rdbuf();
    return text.str();
}

Arguments followed_by(Arguments first, const Arguments& more) {
    first.insert(first.end(), more.begin(), more.end());
    return first;
}

}  // namespace

bool eventually(const std::function<bool()>& condition) {
    const auto deadline = std::chrono::steady_clock::now() + std::chrono::minutes(3);
    while (!condition()) {
        if (std::chrono::steady_clock::now() > deadline) return false;
        std::this_thread::sleep_for(std::chrono::milliseconds(5));
    }
    return true;
}

std::vector<std::string> lines_of(const std::string& text) {
    std::vector<std::string> lines;
    std::istringstream stream(text);
    for (std::string line; std::getline(stream, line);) lines.push_back(line);
    return lines;
}

TemporaryFolder::TemporaryFolder() {
    std::string name = std::filesystem::temp_directory_path() / "sambre-e2e-XXXXXX";
    if (mkdtemp(name.data()) == nullptr) throw std::runtime_error("No temporary folder");
    path_ = name;
}

TemporaryFolder::~TemporaryFolder() {
    std::error_code ignored;
    std::filesystem::remove_all(path_, ignored);
}

struct Program::Child {
    pid_t pid = 0;
    std::optional<int> code;
};

Program::Program(const std::string& name, const Arguments& arguments, const Surroundings& around)
    : child_(std::make_unique<Child>()) {
    // `env` sets the variables and then becomes the program.
    Arguments words{"env"};
    for (const auto& [key, value] : around.environment) words.push_back(key + '=' += value);
    words.push_back(name.starts_with("sambre") ? SAMBRE_BIN_DIR "/" + name : name);
    words = followed_by(words, arguments);
    std::vector<char*> argv(words.size() + 1);
    std::ranges::transform(words, argv.begin(), [](std::string& word) { return word.data(); });

    std::ofstream(folder_ / "in") << around.input;
    posix_spawn_file_actions_t files;
    posix_spawn_file_actions_init(&files);
    int descriptor = 0;
    for (const char* stream : {"in", "out", "err"}) {
        const std::string path = around.terminal.empty() ? folder_ / stream : around.terminal;
        posix_spawn_file_actions_addopen(&files, descriptor++, path.c_str(),
                                         O_RDWR | O_CREAT | O_NOCTTY, 0600);
    }
    const int error = posix_spawnp(&child_->pid, "env", &files, nullptr, argv.data(), environ);
    posix_spawn_file_actions_destroy(&files);
    if (error != 0) throw std::system_error(error, std::generic_category(), name);
}

Program::~Program() { kill(); }

std::string Program::out() const { return contents(folder_ / "out"); }
std::string Program::err() const { return contents(folder_ / "err"); }

bool Program::running() const {
    if (int status = 0; !child_->code && waitpid(child_->pid, &status, WNOHANG) > 0) {
        child_->code = WIFEXITED(status) ? WEXITSTATUS(status) : 128 + WTERMSIG(status);
    }
    return !child_->code;
}

void Program::kill() const {
    if (!running()) return;
    ::kill(child_->pid, SIGKILL);
    waitpid(child_->pid, nullptr, 0);
    child_->code = 128 + SIGKILL;
}

Ending Program::finish() const {
    if (!eventually([this] { return !running(); })) kill();
    return {*child_->code, out(), err()};
}

Ending sambre(const Arguments& arguments, const Surroundings& around) {
    return Program("sambre", arguments, around).finish();
}

Ending order(const std::string& link, const Arguments& commands) {
    return sambre(followed_by({"do", link}, commands));
}

Server::Server(Arguments options) : options_(std::move(options)) { start(); }

std::string Server::port() const {
    return url_.empty() ? "0" : connection::parse_server(url_).port;
}

void Server::start() {
    const std::string ready = "listening on ";
    program_ = std::make_unique<Program>(
        "sambre-server",
        followed_by({"--listen", "127.0.0.1:" + port(), "--data", folder_ / "data"}, options_));
    eventually(
        [&] { return program_->out().find('\n') != std::string::npos || !program_->running(); });
    if (!program_->out().starts_with(ready)) throw std::runtime_error(program_->err());
    url_ = lines_of(program_->out()).front().substr(ready.size());
}

Ending Server::operate(const Arguments& command) const {
    const Arguments settings = followed_by({"--data", folder_ / "data"}, options_);
    return Program("sambre-server", followed_by(settings, command)).finish();
}

Links Server::new_game(const Arguments& options) const {
    const Ending ending = sambre(followed_by({"new", "--server", url_, "--json"}, options));
    google::protobuf::Struct json;
    if (ending.code != 0 || !google::protobuf::util::JsonStringToMessage(ending.out, &json).ok()) {
        throw std::runtime_error(ending.out + ending.err);
    }
    auto links = json.fields().at("links").struct_value().fields();
    return {links["french"].string_value(), links["coalition"].string_value(),
            links["moderator"].string_value(), links["spectator"].string_value()};
}

testing::Matcher<Ending> fails(int code, const std::string& cause) {
    return testing::AllOf(
        testing::Field("code", &Ending::code, code),
        testing::Field(
            "err", &Ending::err,
            testing::ResultOf(lines_of, testing::ElementsAre(testing::HasSubstr(cause)))));
}

testing::Matcher<Ending> prints(const testing::Matcher<const std::string&>& out) {
    return testing::AllOf(testing::Field("code", &Ending::code, 0),
                          testing::Field("out", &Ending::out, out));
}

std::ostream& operator<<(std::ostream& stream, const Ending& ending) {
    return stream << fmt::format("exit {}\nout: {}\nerr: {}", ending.code, ending.out, ending.err);
}

}  // namespace sambre::e2e
