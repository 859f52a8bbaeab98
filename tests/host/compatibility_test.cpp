// What each released version stored and said. Every later one must open it and answer it, so the
// files in fixtures/ are never changed: a new version adds its own with record_fixtures.cpp.
// The secret in the conversation opens only that stored game.
#include <google/protobuf/util/json_util.h>
#include <google/protobuf/util/message_differencer.h>

#include <boost/algorithm/hex.hpp>
#include <sstream>

#include "server/host/custody.h"
#include "tests/host/club.h"

namespace sambre::test {
namespace {

using google::protobuf::util::MessageDifferencer;

const std::filesystem::path fixtures = SAMBRE_SOURCE_DIR "/tests/host/fixtures";

// A line is ">" for the client or "<" for the server, a binary frame in hexadecimal, and the same
// message in JSON. So both the fields' numbers and their names are held still.
struct RecordedFrame {
    bool from_client = false;
    std::string binary;
    std::string json;

    template <class Message>
    Message message() const {
        Message from_binary;
        Message from_json;
        EXPECT_TRUE(from_binary.ParseFromString(binary));
        EXPECT_TRUE(google::protobuf::util::JsonStringToMessage(json, &from_json).ok()) << json;
        EXPECT_EQ(text_of(from_binary), text_of(from_json));
        return from_binary;
    }
};

std::filesystem::path fixture(const std::string& name, int version, const std::string& ending) {
    return fixtures / (name + "-" + std::to_string(version) + ending);
}

int latest_fixtures() {
    int version = 1;
    while (std::filesystem::exists(fixture("conversation", version + 1, ".txt"))) ++version;
    return version;
}

std::vector<RecordedFrame> recorded_conversation(int version) {
    std::istringstream file(contents(fixture("conversation", version, ".txt")));
    std::vector<RecordedFrame> frames;
    for (std::string who, digits, json; file >> who >> digits && std::getline(file, json);) {
        frames.push_back({who == ">", boost::algorithm::unhex(digits), json});
    }
    return frames;
}

class Compatibility : public Club, public testing::WithParamInterface<int> {
protected:
    // The server may say more than it did, but not less.
    void converse(host::Form form) {
        DirectWire wire(server());
        const auto frames = recorded_conversation(GetParam());
        ASSERT_GT(frames.size(), 10);
        for (const RecordedFrame& frame : frames) {
            if (frame.from_client) {
                frame.message<pb::ClientMessage>();
                wire.send(form == host::Form::json ? frame.json : frame.binary, form);
                continue;
            }
            pb::ServerMessage said;
            const std::string bytes = wire.receive();
            ASSERT_TRUE(form == host::Form::json
                            ? google::protobuf::util::JsonStringToMessage(bytes, &said).ok()
                            : said.ParseFromString(bytes));
            std::string lacking;
            MessageDifferencer compare;
            compare.set_scope(MessageDifferencer::PARTIAL);
            compare.ReportDifferencesToString(&lacking);
            EXPECT_TRUE(compare.Compare(frame.message<pb::ServerMessage>(), said)) << lacking;
        }
    }
};

TEST_P(Compatibility, ItsDatabaseOpensAndAnswersInBinary) {
    std::filesystem::create_directory(options.data);
    std::filesystem::copy(fixture("database", GetParam(), ".db"),
                          store::database_file(options.data));
    converse(host::Form::binary);
}

TEST_P(Compatibility, ItsExportedGameIsImportedAndAnswersInJson) {
    host::Custody(options.data, store::Database::Access::create)
        .import_game(fixture("game", GetParam(), ".sambre"));
    converse(host::Form::json);
}

INSTANTIATE_TEST_SUITE_P(Version, Compatibility, testing::Range(1, latest_fixtures() + 1));

}  // namespace
}  // namespace sambre::test
