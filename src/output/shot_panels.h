/// Which moments of a shot the boards show, and what happens from each to the next.
#pragma once

#include "io/export/camera_trace.h"
#include "io/export/shot_table.h"

namespace hitmark {

/// The way that an actor goes, in the world.
struct Travel {
    std::size_t actor = 0;
    std::vector<Vec3> points; ///< Of its middle; two or more.
};

/// The moment at which an action lands.
struct PanelBeat {
    long frame = 0;
    std::size_t actor = 0;
    std::size_t mark = 0; ///< Of the actor's path.
};

struct ShotPanel {
    long frame = 0;
    std::optional<PanelBeat> beat; ///< That it shows.
    long nextFrame = 0;            ///< Of the next panel; in the last, its own.
    /// Whether the camera goes along with the shot's subject. What it does only to keep up is not among its moves.
    bool follows = false;
    std::vector<ShotMove> moves;
    /// Of those who go somewhere in the picture and are not carried, the farthest first.
    std::vector<Travel> travels;
    std::vector<Utterance> dialogue; ///< That is nearer to this panel than to any other.
};

/// One if the shot is still, or one for each action in it. Otherwise its first frame, its last, and up to four between,
/// each where the picture has changed by as much again, or at the beat of an action. A tracking shot has only
/// one between, besides its beats.
std::vector<ShotPanel> panelsOf(const Stage& stage, const ListedShot& shot);

} // namespace hitmark
