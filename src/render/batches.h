/// Sorts the figures of a picture into as few draw calls as will do.
#pragma once

#include "render/picture.h"

namespace hitmark {

/// Figures that one instanced call can draw.
struct Batch {
    const Picture::Figure* first = nullptr;
    int count = 0;
    int firstMatrix = 0;
    int matricesEach = 0;
    bool isSmall = false;    ///< No edge is more than a few pixels long, so lighting the vertices is enough.
    bool mirrors = false;    ///< Some part of some figure, whose triangles' fronts then seem to be their backs.
    bool isOffstage = false; ///< It is there only to throw shadows from the picture's lights.
    Bounds bounds;           ///< Of a picture that is lit; in the world.

    bool isLit() const {
        return first->style != Picture::Figure::Style::Ghost && first->style != Picture::Figure::Style::Wire;
    }
};

/// A picture's figures as the shaders read them. It points into the picture.
struct Batches {
    /// In the order in which each kind first comes, so that a picture is drawn the same every time.
    std::vector<Batch> batches;
    /// Lit figures whose opacity is below 1: one in each batch, in the order in which to draw them.
    std::vector<Batch> faded;
    /// For each figure: its tint and its flat colour as the rows of one matrix, then its own matrix, then one for each
    /// bone.
    std::vector<glm::mat3x4> matrices;
    Bounds shadowCasters; ///< In the light's space.
    Bounds fadedCasters;  ///< Likewise.

    /// Leaves out figures that could neither be seen nor throw a shadow into view.
    /// `longestEdgeOf` measures a model in its own space; without it nothing is taken for small.
    static Batches of(const Picture& picture, const Camera& camera, const Quat& toLight,
                      const std::function<double(const ModelPtr&)>& longestEdgeOf = {});
};

} // namespace hitmark
