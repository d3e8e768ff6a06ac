/// All that an actor does in actions, as one choreography on the scene's clock.
#pragma once

#include "motion/key_track.h"
#include "stage/compiler/thing_compiler.h"
#include "stage/features/action/action.h"

namespace hitmark {

/// Sitting on something that moves.
struct Ride {
    std::size_t seat = 0; ///< The actor.
    Transform staged;     ///< Where that was taken to be.
    double start = 0;     ///< Of the descent.
    double beat = 0;
    double end = infinity;
    Transform left; ///< Where it is taken to be at the end.
    MarkIndex action;
};

struct Strike {
    MarkIndex action;
    Uid element = 0;
    double beat = 0;
    std::size_t victim = 0;
    Blow blow;
};

struct Handshake {
    MarkIndex action;
    double beat = 0;
    std::size_t partner = 0;
    std::size_t side = 0;
};

struct SwungDoor {
    DoorSwing swing;
    VectorTrack degrees;
};

struct Routine {
    Player player;
    Choreography moves;
    std::vector<Deed> deeds;
    std::vector<Ride> rides;
    std::vector<Strike> strikes;
    std::vector<Handshake> handshakes;
    std::vector<SwungDoor> doors;
    std::vector<TimeSpan> busySpans; ///< In which it comes to an action, does it, or leaves it.
    double end = 0;
};

/// Reports the actions that cannot be done.
Routine routineOf(ThingCompiler& thing, const Player& player);

} // namespace hitmark
