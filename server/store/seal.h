#pragma once

#include <google/protobuf/message_lite.h>

#include <string>
#include <string_view>

namespace sambre::store {

// A message followed by its CRC-32. SQLite does not notice a changed byte within a value, and a
// changed entry might well still parse, as a different game.
std::string seal(const google::protobuf::MessageLite& message);
bool try_unseal(std::string_view bytes, google::protobuf::MessageLite& message);

[[noreturn]] void report_damage(std::string_view what);

template <class Message>
Message unseal(std::string_view bytes, std::string_view what) {
    Message message;
    if (!try_unseal(bytes, message)) report_damage(what);
    return message;
}

std::string sha256(std::string_view bytes);
std::string hexadecimal(std::string_view bytes);

}  // namespace sambre::store
