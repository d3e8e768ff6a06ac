/// What the boards say under each panel of a shot.
#pragma once

#include "output/shot_panels.h"

namespace hitmark {

struct PanelStory {
    /// The beat, or who goes where, or else the camera's moves. Under a shot's first panel it is empty unless someone
    /// who is seen does something.
    std::string happening;
    /// Any other beats, and "Tom looks at the spider" of those who are seen to turn to something about then.
    Names besides;
};

/// One for each of the shot's panels.
std::vector<PanelStory> storiesOf(const Stage& stage, const ListedShot& shot, const std::vector<ShotPanel>& panels);

} // namespace hitmark
