/// A master that hands over is set up afresh for those shots, while another camera is live.
#pragma once

#include "stage/features/frame/shoot.h"

namespace hitmark {

/// A camera as it would be all through the scene, were it there only for some of its shots.
struct Setup {
    std::vector<SampleSpan> airtime;
    std::vector<Vec3> positions; ///< For each sample, as are the aims.
    std::vector<Vec2> aims;
};

/// Whether each of these shots is far enough from each of those for the camera to move unseen.
bool leavesTimeToMove(const std::vector<SampleSpan>& these, const std::vector<SampleSpan>& those);

/// Each setup through its own shots, and a glide from one to the next between them.
Setup spliced(const std::vector<Setup>& setups);

} // namespace hitmark
