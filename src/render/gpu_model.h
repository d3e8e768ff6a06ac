/// The copy of a model that the renderer keeps from picture to picture.
#pragma once

#include "render/coarse_mesh.h"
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
    /// A texture with a side longer than `textureSize` is shrunk.
    GpuModel(const ModelPtr& model, int textureSize);

    /// Whether the model has gone, after which nothing else may be called.
    bool isOrphan() const { return m_owner.expired(); }
    /// At rest. Infinite for a model that must be lit pixel by pixel: one with textures, morphs, glass or a glow.
    double longestEdge() const { return m_longestEdge; }
    /// Binds the mesh's textures, if it has any, to their units, and leaves the first of those active.
    void drawMesh(std::size_t mesh, const std::vector<double>& morphWeights, int instances, int coarseness);
    /// Of `silhouetteOf` the model; null if it has none.
    GpuModel* silhouette();

private:
    struct Triangles {
        gl::Object indices{gl::Type::Buffer};
        GLsizei count = 0;
    };
    struct Buffers {
        gl::Object vertexArray{gl::Type::VertexArray};
        gl::Object vertices{gl::Type::Buffer};
        std::map<int, Triangles> triangles; ///< By coarseness; each is made when it is first drawn.
        gl::Object colors{gl::Type::Buffer};
        gl::Object emissionUvs{gl::Type::Buffer};
        std::vector<double> morphWeights; ///< That `vertices` now holds.
    };

    std::weak_ptr<const Model> m_owner;
    const Model* m_model;
    std::optional<ModelPtr> m_outline; ///< Made when it is first asked for, as is its copy.
    std::unique_ptr<GpuModel> m_silhouette;
    double m_longestEdge;
    std::vector<Buffers> m_meshes;
    std::map<std::pair<const Image*, Sampler>, gl::Object> m_textures;
};

} // namespace hitmark
