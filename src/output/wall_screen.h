/// What the walls keep a shot from seeing.
#pragma once

#include "stage/cutaway.h"

namespace hitmark {

/// Only walls and doors count: an arrow may cross a table, but must not show what goes on in the next room.
/// It keeps a reference to the stage.
class WallScreen {
public:
    WallScreen(const Stage& stage, double time, const Camera& camera);

    bool hides(const Vec3& point) const;

private:
    const Stage& m_stage;
    Vec3 m_eye;
    Frame m_frame; ///< Empty where there is no set.
    Cutaway m_cutaway;
    /// Each shut door with its frame, and the leaf of each that is open.
    std::vector<std::pair<Transform, Bounds>> m_doors;
};

} // namespace hitmark
