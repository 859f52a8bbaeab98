#pragma once

#include "common/pb.h"
#include "proto/wire.pb.h"

namespace sambre {

void apply_change(pb::View& view, const pb::ViewChange& change);

}  // namespace sambre
