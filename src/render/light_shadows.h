/// The shadow maps of a picture's lights.
#pragma once

#include "render/figure_drawer.h"

namespace hitmark {

/// One texture has a row for each light that throws shadows, in their order. A row holds the six faces of a cube in the
/// light's own frame: ahead, behind, right, left, up and down. A narrow spot has only the first, fitted to its cone.
class LightShadows {
public:
    static constexpr int faceSize = 512;
    static constexpr double nearest = 0.04;

    /// Leaves its own framebuffer bound.
    void draw(FigureDrawer& figures, std::span<const Beam> lights);
    /// Gives them to the program, which is in use.
    gl::Program& giveTo(gl::Program& program) const;

private:
    gl::Canvas m_maps{GL_DEPTH_COMPONENT24};
    std::vector<glm::vec4> m_right;
    std::vector<glm::vec4> m_up;
    std::vector<glm::vec4> m_ahead;
};

} // namespace hitmark
