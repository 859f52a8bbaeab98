#include <cstdint>
#include <cstdlib>
#include <string_view>

#include "common/notation.h"

// Any line is either refused with a NotationError, or read as an order whose text reads back as
// the same order.
extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
    sambre::pb::Order order;
    try {
        order = sambre::parse_order({reinterpret_cast<const char*>(data), size});
    } catch (const sambre::NotationError&) {
        return 0;
    }
    const sambre::pb::Order again = sambre::parse_order(sambre::order_text(order));
    if (again.SerializeAsString() != order.SerializeAsString()) std::abort();
    return 0;
}
