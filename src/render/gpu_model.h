/// The copy of a model that the renderer keeps from picture to picture.
#pragma once

#include "render/gl_objects.h"
#include "rig/skeleton/model.h"

namespace hitmark {

inline constexpr int imageUnit = 0;
inline constexpr int sunShadowUnit = 1;
inline constexpr int matrixUnit = 2;
inline constexpr int emissionUnit = 3;
inline constexpr int lightShadowUnit = 4;

/// A model's meshes and textures on the graphics card.
class GpuModel {
public:
    explicit GpuModel(ModelPtr model);

    /// Whether nothing but this copy still uses the model.
    bool isOrphan() const { return m_model.use_count() == 1; }
    /// At rest. Infinite for a model that must be lit pixel by pixel: one with textures, morphs, glass or a glow.
    double longestEdge() const { return m_longestEdge; }
    /// Binds the mesh's textures, if it has any, to their units, and leaves the first of those active.
    void drawMesh(std::size_t mesh, const std::vector<double>& morphWeights, int instances = 1);

private:
    struct Buffers {
        gl::Object vertexArray{gl::Type::VertexArray};
        gl::Object vertices{gl::Type::Buffer};
        gl::Object indices{gl::Type::Buffer};
        gl::Object colors{gl::Type::Buffer};
        gl::Object emissionUvs{gl::Type::Buffer};
        std::vector<double> morphWeights; ///< That `vertices` now holds.
    };

    ModelPtr m_model;
    double m_longestEdge;
    std::vector<Buffers> m_meshes;
    std::map<std::pair<const Image*, Sampler>, gl::Object> m_textures;
};

} // namespace hitmark
