/// One number for all that a simulation reads, so that a recording is kept through edits that cannot change it.
#pragma once

#include "stage/graph/graph.h"
#include "stage/stage.h"

namespace hitmark {

/// 0 if there is nothing to simulate, or too much, which is reported.
std::uint64_t signatureOf(Graph& graph, const Stage& stage);

} // namespace hitmark
