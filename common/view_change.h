#pragma once

#include "common/pb.h"
#include "proto/wire.pb.h"

namespace sambre {

// What turns one view into the other. It is empty if they are the same.
pb::ViewChange difference(const pb::View& before, const pb::View& after);
void apply_change(pb::View& view, const pb::ViewChange& change);

}  // namespace sambre
