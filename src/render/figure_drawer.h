/// Draws the meshes of a picture's figures, with whatever program a pass has set up.
#pragma once

#include "render/batches.h"
#include "render/drawing_limits.h"
#include "render/gpu_model.h"
#include "render/holes.h"

namespace hitmark {

using BatchList = std::span<const Batch>;
using BatchFilter = std::function<bool(const Batch&)>;

/// `cutoff` is the least alpha that is drawn.
gl::Program& setAlpha(gl::Program& program, const Material& material, double cutoff);

class FigureDrawer {
public:
    /// Readies a material of a batch, or refuses it.
    using Prepare = std::function<bool(const Batch&, const Material&)>;

    explicit FigureDrawer(const DrawingLimits& limits);

    /// Keeps pointers into the picture. `toLight` turns the world to face the sun.
    void load(const Picture& picture, const Camera& camera, const Quat& toLight, Batching how);

    const Batches& batches() const { return m_batches; }
    bool isDraft() const { return m_isDraft; }
    const DrawingLimits& limits() const { return m_limits; }
    /// Of the ground plane, as this picture has it.
    double groundLevel() const { return m_groundLevel; }
    /// It draws a figure in its flat colour.
    gl::Program& flat() { return m_flat.use(); }

    /// Draws each mesh that `prepare` takes, of each batch that `wanted` takes. The program must be in use.
    void draw(gl::Program& program, BatchList batches, const BatchFilter& wanted, const Prepare& prepare);
    /// Into the bound shadow map. In a draft, a figure's shape may be out by `stray` metres.
    void drawCasters(const Mat4& viewProjection, const BatchFilter& wanted, double stray);

private:
    struct Page {
        gl::Object buffer{gl::Type::Buffer};
        gl::Object texture{gl::Type::Texture};
    };

    /// Tells the program, which is in use, where the batch's matrices are, and what hides it.
    void ready(gl::Program& program, const Batch& batch);
    void drawBrokenCasters(const Mat4& viewProjection, const BatchFilter& casts);

    DrawingLimits m_limits;
    gl::Program m_flat;
    gl::Variants m_cutOut;
    std::vector<Page> m_pages;
    std::map<const Model*, GpuModel> m_models;

    Batches m_batches;
    bool m_isDraft = false;
    bool m_isDrawingShadows = false; ///< The back of a one-sided wall still stops the sun.
    double m_groundLevel = 0;
    double m_digLevel = 0; ///< Under which the ground hides things.
    bool m_groundHidesAll = false;
};

} // namespace hitmark
