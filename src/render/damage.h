/// Finds the part of a picture that differs from the one before, so that what is still is drawn once.
#pragma once

#include "render/fingerprint.h"

namespace hitmark {

/// What must be drawn again.
struct Damage {
    /// Left, bottom, width and height, in pixels. They do not overlap.
    std::vector<glm::ivec4> patches;
    bool isWhole = true;
    /// Of each figure, whether it or its shadow may show in a patch. Empty if it is whole.
    std::vector<bool> figures;
};

class DamageTracker {
public:
    /// Compares it with the last picture that it was given. `pixels` is the size at which it is drawn.
    Damage next(const Picture& picture, const Camera& camera, const glm::ivec2& pixels);

private:
    /// The tiles that a figure with its shadow, or a line, may touch: from xy up to, and not including, zw.
    struct Footprint {
        Fingerprint fingerprint = 0;
        glm::ivec4 tiles{0};
        ModelPtr model; ///< Kept for the fingerprint's sake.
    };

    Fingerprint m_setting = 0;
    glm::ivec2 m_pixels{0};
    std::vector<Footprint> m_footprints; ///< In the order of their fingerprints.
};

} // namespace hitmark
