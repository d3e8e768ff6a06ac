/// Meshes as OBJ text, for a baked frame or for one surface.
#pragma once

#include "rig/skeleton/model.h"

#include <map>

namespace hitmark {

/// The model's meshes, morphed, skinned and placed, normals and all.
std::vector<Mesh> posedMeshes(const Model& model, const std::vector<Mat4>& boneMatrices, const Mat4& placement,
                              const std::vector<double>& morphWeights);

/// Builds an OBJ file, with normals, texture coordinates and vertex colours.
class ObjWriter {
public:
    void addLine(const std::string& line) { m_text += line + "\n"; }
    void startObject(const std::string& name);
    void addMesh(const Mesh& mesh);
    const std::string& text() const { return m_text; }

private:
    std::string m_text;
    /// An object's vertices of one place and colour share a number, so that a closed surface is still closed in the
    /// file.
    std::map<std::array<float, 6>, std::size_t> m_places;
    std::size_t m_placeCount = 0;
    std::size_t m_normalCount = 0;
};

/// The model's meshes at one `shape`, unposed.
std::string writeObj(const Model& model, const std::string& name, double shape);

} // namespace hitmark
