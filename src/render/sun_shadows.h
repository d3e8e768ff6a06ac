/// The sun's shadow map.
#pragma once

#include "render/figure_drawer.h"

namespace hitmark {

class SunShadows {
public:
    /// Leaves its own framebuffer bound.
    void draw(FigureDrawer& figures, const Environment& environment, const Camera& camera, const Quat& toLight);
    /// Gives them to the program, which is in use. `softness` is half the width of an edge, in texels.
    gl::Program& giveTo(gl::Program& program, double softness) const;
    /// In metres.
    double texel() const { return m_texel; }

private:
    gl::Canvas m_map{GL_DEPTH_COMPONENT16};
    int m_size = 1;
    Mat4 m_toShadow{1};
    Vec4 m_shadowed{0};
    Vec4 m_dithered{0};
    double m_texel = 1;
};

} // namespace hitmark
