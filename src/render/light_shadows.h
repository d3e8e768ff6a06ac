/// The shadow maps of a picture's lights.
#pragma once

#include "render/figure_drawer.h"

namespace hitmark {

/// One texture has a row for each light that throws shadows, in their order. A row holds the six faces of a cube in the
/// light's own frame: ahead, behind, right, left, up and down. A narrow spot has only the first, fitted to its cone.
class LightShadows {
public:
    static constexpr double nearest = 0.04;

    /// In texels.
    static int faceSizeFor(const FigureDrawer& figures);

    /// Leaves its own framebuffer bound.
    void draw(FigureDrawer& figures, std::span<const Beam> lights);
    /// Gives them to the program, which is in use.
    gl::Program& giveTo(gl::Program& program) const;

private:
    struct Face {
        glm::ivec2 corner{0};
        Mat4 projection{1};
        std::size_t light = 0;

        bool shows(const Batch& batch) const;
    };

    /// Also notes each light's axes.
    std::vector<Face> layOut(std::span<const Beam> lights, int faceSize);
    void drawSet(FigureDrawer& figures, std::span<const Face> faces, const glm::ivec2& size);

    gl::Canvas m_maps{GL_DEPTH_COMPONENT24};
    /// For drafts: the maps without the people, in which a face is drawn again only when what it shows has changed.
    gl::Canvas m_setMaps{GL_DEPTH_COMPONENT24};
    std::vector<Fingerprint> m_setFaces;
    std::vector<glm::vec4> m_right;
    std::vector<glm::vec4> m_up;
    std::vector<glm::vec4> m_ahead;
};

} // namespace hitmark
