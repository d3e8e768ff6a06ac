/// Whether the lines are said in turn, as they are written.
#pragma once

#include "stage/features/say/say.h"

namespace hitmark {

class Graph;

/// Warns of a line that starts before one that is written earlier has ended, unless that is plainly meant. `lines` are
/// in file order.
void checkLineOrder(Graph& graph, const std::vector<const SpokenLine*>& lines);

} // namespace hitmark
