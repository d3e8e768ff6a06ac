/// The body of a prop, without a tail, a spout or a handle, for hands to close on.
#pragma once

#include "rig/skeleton/model.h"
#include "stage/graph/graph.h"

namespace hitmark {

/// In the model's space, and within its bounds. The model has triangles.
const Bounds& bulkOf(Graph& graph, const ModelPtr& model);

} // namespace hitmark
