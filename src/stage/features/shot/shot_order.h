/// Whether the shots are written in the order in which they play.
#pragma once

#include "stage/stage.h"

namespace hitmark {

class Graph;

/// Warns of shots that have changed places, which a note can do to those that are tied to different moments. `shots`
/// are in file order.
void checkShotOrder(Graph& graph, const std::vector<Shot>& shots);

} // namespace hitmark
