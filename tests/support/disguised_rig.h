/// The mannequin as some other program might have written it.
#pragma once

#include "builtin/builtin_models.h"
#include "rig/body/identify_body.h"
#include "support/testing.h"

#include <fmt/format.h>

namespace hitmark::test {

/// It has other units, axes, names and joint axes, and extra bones. Its joints are where the mannequin's are.
class DisguisedRig {
public:
    /// With no flesh it is like capture: it may start anywhere, and its zero pose may be no body's.
    DisguisedRig(Random& random, bool hasFlesh) : m_random(random) {
        const std::array ups{unitY, unitZ, -unitZ, unitX};
        const Quat turn = rotationBetween(unitY, random.pick(ups)) * yawRotation(pi / 2 * double(random.below(4)));
        placement = {Vec3(0), turn, Vec3(random.pick(std::array{1.0, 100.0, 39.37, 0.01, 17.7}))};
        if (!hasFlesh) {
            placement.position = placement.apply(random.vector(3));
        }
        addBones();
        for (const Animation& animation : m_mannequin.animations) {
            Animation& copy = model.animations.emplace_back(Animation{animation.name, animation.duration, 24});
            for (const double time : animation.sampleTimes()) {
                copy.record(time, poseLike(animation.poseAt(m_mannequin.skeleton, time)));
            }
        }
        const Pose rest = poseLike(m_mannequin.skeleton.restPose());
        const bool isFolded = !hasFlesh && random.chance(0.5);
        for (BoneIndex bone = 0; bone < rest.size(); ++bone) {
            model.skeleton.bones[bone].rest = {rest[bone].position, isFolded ? noRotation : rest[bone].rotation};
        }
        model.skeleton.bindAtRest();
        if (hasFlesh) {
            addFlesh();
            model.animations.clear();
        }
        model.measure();
        identifyBody(model);
    }

    Model model;
    Transform placement;           ///< From the mannequin's space to its own.
    std::vector<BoneIndex> boneOf; ///< For each of the mannequin's.

private:
    /// How one of its bones is fixed to one of the mannequin's.
    struct Fixing {
        BoneIndex holder;
        Transform inHolder;
    };

    BoneIndex add(BoneIndex parent, BoneIndex holder, const Vec3& offset) {
        m_fixings.push_back({holder, {offset, m_random.rotation()}});
        return model.skeleton.add({fmt::format("node{}", m_random.below(100000)), parent});
    }

    void addBones() {
        const Skeleton& skeleton = m_mannequin.skeleton;
        const bool hasTwists = m_random.chance(0.5);
        const bool hasLongSpine = m_random.chance(0.5);
        const bool hasLeaves = m_random.chance(0.5);
        const BoneIndex root = m_random.chance(0.5) ? add(noBone, noBone, Vec3(0)) : noBone;
        for (const Bone& bone : skeleton.bones) {
            BoneIndex parent = bone.parent == noBone ? root : boneOf[bone.parent];
            const bool endsTwist = bone.name.starts_with("hand") || bone.name.starts_with("shin");
            if ((hasTwists && endsTwist) || (hasLongSpine && bone.name == "chest")) {
                parent = add(parent, bone.parent, bone.rest.position / 2.0);
            }
            boneOf.push_back(add(parent, boneOf.size(), Vec3(0)));
            if (hasLeaves && skeleton.children(boneOf.size() - 1).empty()) {
                add(boneOf.back(), boneOf.size() - 1, skeleton.tipOf(boneOf.size() - 1));
            }
        }
    }

    Pose poseLike(const Pose& original) const {
        const Posture posture(m_mannequin.skeleton, original);
        std::vector<Transform> places;
        Pose pose;
        for (const auto& [holder, inHolder] : m_fixings) {
            const Transform held = holder == noBone ? Transform() : decompose(posture.matrices()[holder]) * inHolder;
            const Transform place{placement.apply(held.position), placement.rotation * held.rotation};
            const BoneIndex parent = model.skeleton[places.size()].parent;
            pose.push_back(parent == noBone ? place : places[parent].rigidInverse() * place);
            places.push_back(place);
        }
        return pose;
    }

    void addFlesh() {
        model.materials = m_mannequin.materials;
        model.meshes = m_mannequin.meshes;
        for (Mesh& mesh : model.meshes) {
            transformMesh(mesh, placement.matrix());
            for (Vertex& vertex : mesh.vertices) {
                for (std::uint16_t& bone : vertex.skin.bones) {
                    bone = static_cast<std::uint16_t>(boneOf[bone]);
                }
            }
        }
    }

    Random& m_random;
    const Model& m_mannequin = *builtinModel("mannequin");
    std::vector<Fixing> m_fixings;
};

} // namespace hitmark::test
