/// Which moments of a shot the boards show, and what happens from each to the next.
#pragma once

#include "output/shot_watch.h"
#include "output/story_beats.h"

namespace hitmark {

struct ShotPanel {
    long frame = 0;
    std::vector<StoryBeat> beats; ///< That it shows. The first gives it its frame.
    long nextFrame = 0;           ///< Of the next panel; in the last, its own.
    /// Whether the camera goes along with the shot's subject. What it does only to keep up is not among its moves.
    bool follows = false;
    std::vector<ShotMove> moves;
    /// Of those who go somewhere in the picture and are not carried, the farthest first.
    std::vector<Travel> travels;
    std::vector<Utterance> dialogue; ///< That is nearer to this panel than to any other.
};

/// One if the shot is still. Otherwise its first frame, its last, its beats and its entrances, less any that would look
/// like its neighbour. A long walk has one more, and a long move of the camera alone has up to four.
/// A panel that would catch a blink is a few frames off its moment.
std::vector<ShotPanel> panelsOf(const Stage& stage, const ListedShot& shot);

} // namespace hitmark
