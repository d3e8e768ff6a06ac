/// A model's meshes as the one geometry of an FBX node, with its skin and its blend shapes.
#pragma once

#include "io/export/fbx/fbx_curves.h"

namespace hitmark {

/// FBX ties a skin or a shape to one geometry, so each deformed actor needs a copy. This is packed once for them all.
class FbxGeometry {
public:
    /// A node, and its matrix as the mesh is bound.
    struct Joint {
        FbxId node = 0;
        Mat4 bind{1};
    };

    /// Keeps a reference to `model`, which has meshes.
    explicit FbxGeometry(const Model& model);

    /// The model's materials that are used, in the order in which they must be connected to a node.
    const std::vector<std::size_t>& materials() const { return m_materials; }
    /// Whether it has vertices that no bone moves.
    bool hasLooseVertices() const { return m_weights.front().has_value(); }

    FbxId addMesh(FbxDocument& document, std::string_view name) const;
    /// The first joint holds the loose vertices, and joint i + 1 is bone i. One with no node is left out.
    void addSkin(FbxDocument& document, FbxId mesh, std::span<const Joint> joints) const;
    void addShapes(FbxDocument& document, FbxCurves& curves, FbxId mesh, const BakedChannel& weights) const;

private:
    struct Weights {
        FbxArray vertices;
        FbxArray amounts;
    };
    struct Shape {
        FbxArray vertices;
        FbxArray positions;
        FbxArray normals;
    };

    void packVertices();
    void packTriangles();
    void packWeights();
    Shape packShape(std::size_t target) const;

    const Model& m_model;
    std::vector<std::size_t> m_materials;
    FbxArray m_positions;
    FbxArray m_normals;
    FbxArray m_uvs;
    std::optional<FbxArray> m_colors;
    FbxArray m_polygons;
    FbxArray m_corners; ///< The vertex at each.
    FbxArray m_materialOfPolygon;
    std::vector<std::optional<Weights>> m_weights; ///< Beside the joints.
    std::vector<Shape> m_shapes;
};

FbxArray fbxArrayOf(const Mat4& matrix);

} // namespace hitmark
