#pragma once

#include "sprites/instances/instance_records.hpp"
#include "sprites/order/view.hpp"

namespace flipsheet {

/// Writes all the `vertex_records` of a batch.
void write_vertex_records(const SpriteStore& store, const Batch& batch, const QuadTable& table, VertexRecord* out);

} // namespace flipsheet
