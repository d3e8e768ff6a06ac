/// Sorts the figures of a picture into as few draw calls as will do.
#pragma once

#include "render/fingerprint.h"

namespace hitmark {

/// Figures that one instanced call can draw.
struct Batch {
    const Picture::Figure* first = nullptr;
    int count = 0;
    std::size_t page = 0;
    int firstMatrix = 0;
    int matricesEach = 0;
    int coarseness = 0;
    bool isSmall = false;        ///< No edge is more than a few pixels long, so lighting the vertices is enough.
    bool isClosed = false;       ///< As its figures are; or they are small bodies in a draft.
    bool mirrors = false;        ///< Some part of some figure, whose triangles' fronts then seem to be their backs.
    bool isOffstage = false;     ///< It is there only to throw shadows from the picture's lights.
    Bounds bounds;               ///< Of a picture that is lit; in the world.
    Fingerprint fingerprint = 0; ///< Likewise; the sum of its figures'.

    bool isLit() const {
        return first->style != Picture::Figure::Style::Ghost && first->style != Picture::Figure::Style::Wire;
    }
};

/// How a picture is to be batched.
struct Batching {
    double pixelRatio = 1;
    bool isDraft = false;
    std::vector<bool> wanted; ///< For each figure; empty for all.
    /// Measures a model in its own space; without it nothing is taken for small.
    std::function<double(const ModelPtr&)> longestEdgeOf;
    std::size_t matricesOnPage = std::numeric_limits<std::size_t>::max();
};

/// Along its longest axis.
double scaleOf(const Mat4& world);
/// Round a figure as it is posed, in the world.
Bounds boxOf(const Picture::Figure& figure);

/// A picture's figures as the shaders read them. It points into the picture.
struct Batches {
    /// In the order in which each kind first comes, so that a picture is drawn the same every time.
    std::vector<Batch> batches;
    /// Lit figures whose opacity is below 1: one in each batch, in the order in which to draw them.
    std::vector<Batch> faded;
    /// For each figure: its tint and its flat colour as the rows of one matrix, then its own matrix, then one for each
    /// bone. A page is what one buffer holds.
    std::vector<std::vector<glm::mat3x4>> pages;
    Bounds shadowCasters; ///< In the light's space.
    Bounds fadedCasters;  ///< Likewise.

    /// Leaves out figures that could neither be seen nor throw a shadow into view.
    static Batches of(const Picture& picture, const Camera& camera, const Quat& toLight, const Batching& how = {});
};

} // namespace hitmark
