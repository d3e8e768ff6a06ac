/// When a talker's head, chest and arms are wanted for something else: an action, a reach, a look, a clip or a key.
#pragma once

#include "rig/acting/acting_rig.h"
#include "rig/acting/choreography.h"
#include "stage/features/say/spans.h"
#include "stage/stage.h"

namespace hitmark {

class Graph;

struct Demands {
    SoftSpans head;       ///< It is turned elsewhere.
    SoftSpans headInClip; ///< A clip moves it, and a look is added to that.
    SoftSpans chest;
    std::array<SoftSpans, 2> arms;
    std::array<SoftSpans, 2> handsOnTable; ///< These lie idle there, and may be lifted.

    static Demands on(Graph& graph, const StageActor& actor, const ActingRig& rig, const Choreography& actions);
};

} // namespace hitmark
