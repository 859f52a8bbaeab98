#pragma once

#include <string>
#include <string_view>

namespace sambre {

// Lower case and without accents, as ids are written: "Blücher" is "blucher". Bytes that are not
// UTF-8 give an empty string.
std::string folded(std::string_view text);

}  // namespace sambre
