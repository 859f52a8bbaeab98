#pragma once

#include <array>
#include <cstdint>
#include <string>

namespace sambre {

// The secret from which all of a game's dice are drawn. Its hash is published at the start and
// the seed itself at the end, so that anyone can check them.
struct DiceSeed {
    std::array<unsigned char, 32> bytes{};

    static DiceSeed random();
    static DiceSeed from_number(std::uint64_t number);  // for repeatable games

    int die(unsigned stream, unsigned index) const;  // as docs/protocol.md defines it
    std::string text() const;                        // in hexadecimal
    std::string hash() const;                        // SHA-256, in hexadecimal
};

}  // namespace sambre
