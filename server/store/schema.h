#pragma once

#include <span>

#include "server/store/database.h"

namespace sambre::store {

// The SQL that leads from each version of the schema to the next, starting from an empty file. A
// step that has been released is never changed: another is added.
using Migrations = std::span<const char* const>;
Migrations migrations();

// Writes nothing. Throws if the database is another program's, or a newer version's.
std::size_t schema_version(Database& database, Migrations steps = migrations());

// Readies a connection for durable writing, and takes the steps that are left, all or none.
void migrate(Database& database, Migrations steps = migrations());

}  // namespace sambre::store
