/// What the boards say under each panel of a shot.
#pragma once

#include "output/shot_panels.h"

namespace hitmark {

struct PanelStory {
    /// The action that lands, or who goes where, or else the camera's moves.
    std::string happening;
    /// "Tom looks at the spider", of those who are seen to turn to something about then.
    Names looks;
};

/// One for each of the shot's panels.
std::vector<PanelStory> storiesOf(const Stage& stage, const ListedShot& shot, const std::vector<ShotPanel>& panels);

} // namespace hitmark
