/// Draws behind a picture that is mostly covered, as the sky is from inside a room.
#pragma once

#include "render/gl_objects.h"

#include <vector>

namespace hitmark {

/// Mesa's software renderer shades even the pixels that fail the depth test, when they are multisampled. So this asks
/// first which tiles have a gap.
class GapFiller {
public:
    GapFiller();

    /// Does as `gl::drawScreen` would with the program, which draws at the far plane. Depths must not be written.
    void fill(gl::Program& program);

private:
    gl::Variants m_probe;
    std::vector<gl::Object> m_queries;
};

} // namespace hitmark
