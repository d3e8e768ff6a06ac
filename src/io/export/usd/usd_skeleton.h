/// A model's bones and morph targets as a UsdSkel skeleton, and an actor's keys as its animation.
#pragma once

#include "io/export/baked_scene.h"
#include "io/export/usd/usd_names.h"
#include "io/export/usd/usd_text.h"

namespace hitmark {

class UsdSkeleton {
public:
    /// Blend shapes need one too.
    static bool isNeededBy(const Model& model) { return model.isSkinned() || !model.morphNames.empty(); }

    /// For all actors of the model of `first`, which must outlast it. Its prims take their names from `names`.
    UsdSkeleton(const BakedActor& first, UsdNames& names);

    const std::string& name() const { return m_name; }
    /// That of the vertex's influence number `slot`.
    std::size_t jointOf(const Influences& skin, std::size_t slot) const;
    const std::string& nameOfShape(std::size_t target) const { return m_shapes[target]; }

    /// Inside the model's prim, at `modelPath`.
    void write(UsdText& out, const std::string& modelPath) const;
    /// Inside the prim of an actor that refers to that one.
    void writeAnimation(UsdText& out, const BakedActor& actor, std::size_t keys) const;
    /// About how many metres the actor strays because USD keeps its joints' scales in 16 bits.
    double roundingOf(const BakedActor& actor) const;

private:
    std::size_t jointCount() const { return m_firstBone + m_model.skeleton.size(); }
    double unitOfParent(BoneIndex bone) const;
    /// As the joint has them, from the bone's.
    Vec3 jointPosition(BoneIndex bone, const Vec3& position) const { return position * unitOfParent(bone); }
    Vec3 jointScale(BoneIndex bone, const Vec3& scale) const { return scale * unitOfParent(bone) / m_units[bone]; }
    std::vector<std::string> jointPaths() const;

    const Model& m_model;
    std::string m_name;
    std::string m_animationName;
    std::vector<std::string> m_shapes;
    /// 1 if a joint is added above the bones, to hold the vertices that none of them moves.
    std::size_t m_firstBone = 0;
    /// For each bone, the scale that is taken out of it and put into its children's lengths and its bind matrix. An
    /// even scale that never changes is thus 1, which 16 bits hold exactly.
    std::vector<double> m_units;
};

} // namespace hitmark
