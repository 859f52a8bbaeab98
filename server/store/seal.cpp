#include "server/store/seal.h"

#include <fmt/format.h>
#include <sodium.h>
#include <zlib.h>

#include <boost/endian/conversion.hpp>

#include "server/store/database.h"

namespace sambre::store {
namespace {

constexpr std::size_t crc_size = 4;

const unsigned char* octets(std::string_view bytes) {
    return reinterpret_cast<const unsigned char*>(bytes.data());
}

std::string crc_of(std::string_view bytes) {
    std::string crc(crc_size, '\0');
    boost::endian::store_little_u32(reinterpret_cast<unsigned char*>(crc.data()),
                                    crc32_z(0, octets(bytes), bytes.size()));
    return crc;
}

}  // namespace

std::string seal(const google::protobuf::MessageLite& message) {
    std::string bytes = message.SerializeAsString();
    bytes += crc_of(bytes);
    return bytes;
}

bool try_unseal(std::string_view bytes, google::protobuf::MessageLite& message) {
    if (bytes.size() < crc_size) return false;
    const std::string_view body = bytes.substr(0, bytes.size() - crc_size);
    return bytes.ends_with(crc_of(body)) && message.ParseFromArray(body.data(), body.size());
}

void report_damage(std::string_view what) { throw Failure(fmt::format("{} is damaged", what)); }

std::string sha256(std::string_view bytes) {
    std::string digest(crypto_hash_sha256_BYTES, '\0');
    crypto_hash_sha256(reinterpret_cast<unsigned char*>(digest.data()), octets(bytes),
                       bytes.size());
    return digest;
}

std::string hexadecimal(std::string_view bytes) {
    return fmt::format("{:02x}", fmt::join(octets(bytes), octets(bytes) + bytes.size(), ""));
}

}  // namespace sambre::store
