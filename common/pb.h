#pragma once

namespace sambre {
namespace v1 {}
namespace pb = v1;  // NOLINT(misc-unused-alias-decls): for every file that includes this one
}  // namespace sambre
