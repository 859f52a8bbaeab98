#include "common/dice_seed.h"

#include <fmt/format.h>
#include <sodium.h>

#include <boost/endian/conversion.hpp>
#include <stdexcept>

namespace sambre {

DiceSeed DiceSeed::random() {
    if (sodium_init() < 0) throw std::runtime_error("libsodium could not be started");
    DiceSeed seed;
    randombytes_buf(seed.bytes.data(), seed.bytes.size());
    return seed;
}

DiceSeed DiceSeed::from_number(std::uint64_t number) {
    DiceSeed seed;
    boost::endian::store_little_u64(seed.bytes.data(), number);
    return seed;
}

int DiceSeed::die(unsigned stream, unsigned index) const {
    std::array<unsigned char, crypto_stream_chacha20_NONCEBYTES> nonce{};
    boost::endian::store_little_u64(nonce.data(), stream);
    std::array<unsigned char, 8> block{};
    crypto_stream_chacha20_xor_ic(block.data(), block.data(), block.size(), nonce.data(), index,
                                  bytes.data());
    return static_cast<int>(boost::endian::load_little_u64(block.data()) % 6) + 1;
}

std::string DiceSeed::text() const { return fmt::format("{:02x}", fmt::join(bytes, "")); }

std::string DiceSeed::hash() const {
    std::array<unsigned char, crypto_hash_sha256_BYTES> digest{};
    crypto_hash_sha256(digest.data(), bytes.data(), bytes.size());
    return fmt::format("{:02x}", fmt::join(digest, ""));
}

}  // namespace sambre
