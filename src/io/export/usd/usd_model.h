/// A model as a prim that is written once, and to which each of its actors refers.
#pragma once

#include "io/export/usd/usd_skeleton.h"

namespace hitmark {

class UsdModel {
public:
    /// `first` is the first actor that has it. None of its prims takes one of the `reserved` names.
    UsdModel(const BakedActor& first, std::string path, const UsdNames& reserved);

    const std::string& path() const { return m_path; }
    const std::optional<UsdSkeleton>& skeleton() const { return m_skeleton; }
    const std::string& nameOfMesh(std::size_t mesh) const { return m_meshNames[mesh]; }
    /// For a material of an actor's own.
    const std::string& nameOfFadingMaterial(std::size_t mesh) const { return m_fadingNames[mesh]; }

    void write(UsdText& out) const;

private:
    void writeMesh(UsdText& out, std::size_t index) const;
    void writeSurface(UsdText& out, const Mesh& mesh) const;
    void writeSkin(UsdText& out, const Mesh& mesh) const;
    void writeShapes(UsdText& out, const Mesh& mesh, const std::string& meshPath) const;

    ModelPtr m_model;
    std::optional<Vec3> m_color; ///< The first actor's. It is in the vertex colours, if there are any.
    std::string m_path;
    std::optional<UsdSkeleton> m_skeleton;
    std::vector<std::string> m_meshNames;
    std::vector<std::string> m_fadingNames;
};

} // namespace hitmark
