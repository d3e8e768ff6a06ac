/// Who attends to whom, and when.
#pragma once

#include "stage/graph/graph.h"

namespace hitmark {

/// A turn of the head toward another, or with no `target`, back to where it would be.
struct Regard {
    double start = 0;
    double end = 0;
    Uid target = 0;

    bool operator==(const Regard&) const = default;
};

struct Involvement {
    std::vector<Uid> spoken; ///< Its own lines, in the order in which they start.
    std::vector<Uid> heard;
    std::vector<Regard> regards; ///< By start.

    bool operator==(const Involvement&) const = default;
};

/// Whether it speaks, is spoken to, or may see another come in at a door. It asks for no time.
bool isInDialogue(Graph& graph, Uid actor);
const Involvement& involvementOf(Graph& graph, Uid actor);

} // namespace hitmark
