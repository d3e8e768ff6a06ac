#include "io/export/usd/usd_skeleton.h"

#include "io/export/usd/usd_channels.h"

#include <fmt/ranges.h>
#include <glm/gtc/packing.hpp>

namespace hitmark {

namespace {

bool hasLooseVertices(const Model& model) {
    return std::ranges::any_of(model.meshes, [](const Mesh& mesh) {
        return std::ranges::any_of(mesh.vertices, [](const Vertex& vertex) { return vertex.skin.empty(); });
    });
}

double largestScaleOf(const BakedNode& node) {
    float largest = 0;
    for (const float value : node.scale.values()) {
        largest = std::max(largest, std::abs(value));
    }
    return largest;
}

/// More digits would only make the file longer.
template <glm::length_t Width>
std::string inMillionths(const glm::vec<Width, double>& value) {
    return usdTuple(glm::vec<Width, float>(glm::round(value * 1e6) / 1e6));
}

} // namespace

UsdSkeleton::UsdSkeleton(const BakedActor& first, UsdNames& names)
    : m_model(*first.performer.model), m_name(names.add("Skeleton")), m_animationName(names.add("Animation")),
      m_firstBone(!m_model.isSkinned() || hasLooseVertices(m_model) ? 1 : 0) {
    for (const std::string& shape : m_model.morphNames) {
        m_shapes.push_back(names.add(shape));
    }
    for (BoneIndex bone = 0; bone < m_model.skeleton.size(); ++bone) {
        // A bone that is scaled to nothing, so as to hide it, keeps that scale.
        const double unit = unitOfParent(bone) * largestScaleOf(first.nodes[bone + 1]);
        m_units.push_back(unit > 1e-3 * unitOfParent(bone) && unit > 1e-6 && unit < 1e6 ? unit : unitOfParent(bone));
    }
}

std::size_t UsdSkeleton::jointOf(const Influences& skin, std::size_t slot) const {
    return skin.weights[slot] > 0 ? m_firstBone + skin.bones[slot] : 0;
}

double UsdSkeleton::unitOfParent(BoneIndex bone) const {
    const BoneIndex parent = m_model.skeleton[bone].parent;
    return parent == noBone ? 1 : m_units[parent];
}

std::vector<std::string> UsdSkeleton::jointPaths() const {
    UsdNames names;
    std::vector<std::string> paths(m_firstBone);
    for (const Bone& bone : m_model.skeleton.bones) {
        paths.push_back(names.add(bone.name));
    }
    if (m_firstBone > 0) {
        paths.front() = names.add("root");
    }
    for (BoneIndex bone = 0; bone < m_model.skeleton.size(); ++bone) {
        const BoneIndex parent = m_model.skeleton[bone].parent;
        if (parent != noBone || m_firstBone > 0) {
            paths[m_firstBone + bone].insert(0, paths[parent == noBone ? 0 : m_firstBone + parent] + "/");
        }
    }
    return paths;
}

void UsdSkeleton::write(UsdText& out, const std::string& modelPath) const {
    const std::vector<std::string> paths = jointPaths();
    const auto writeJoints = [&] {
        out.array("uniform token[] joints", paths.size(), [&](std::size_t joint) { return usdString(paths[joint]); });
    };
    const auto writeMatrices = [&](std::string_view declaration, const std::function<Mat4(BoneIndex)>& matrixOf) {
        out.array(declaration, jointCount(), [&](std::size_t joint) {
            return usdMatrix(joint < m_firstBone ? Mat4(1) : matrixOf(joint - m_firstBone));
        });
    };
    out.open("def Skeleton", m_name, R"(prepend apiSchemas = ["SkelBindingAPI"])");
    writeJoints();
    writeMatrices("uniform matrix4d[] bindTransforms", [&](BoneIndex bone) {
        const Mat4 inverseBind = Transform{.scale = Vec3(m_units[bone])}.matrix() * m_model.skeleton[bone].inverseBind;
        return glm::determinant(inverseBind) == 0 ? Mat4(1) : glm::inverse(inverseBind);
    });
    writeMatrices("uniform matrix4d[] restTransforms", [&](BoneIndex bone) {
        const Transform& rest = m_model.skeleton[bone].rest;
        return Transform{jointPosition(bone, rest.position), rest.rotation, jointScale(bone, rest.scale)}.matrix();
    });
    out.line("rel skel:animationSource = <{}/{}/{}>", modelPath, m_name, m_animationName);
    out.open("def SkelAnimation", m_animationName);
    writeJoints();
    if (!m_shapes.empty()) {
        out.array("uniform token[] blendShapes", m_shapes.size(),
                  [&](std::size_t i) { return usdString(m_shapes[i]); });
    }
    out.close();
    out.close();
}

// Holds keep their samples, since UsdSkel leaves a mesh unposed when it bakes frames that have none.
void UsdSkeleton::writeAnimation(UsdText& out, const BakedActor& actor, std::size_t keys) const {
    using ValueOfBone = std::function<std::string(BoneIndex, const BakedChannel&, std::size_t key)>;
    const auto writeKeys = [&](std::string_view declaration, BakedChannel BakedNode::* part, const char* still,
                               const ValueOfBone& valueOf) {
        // Most bones only turn, so the text of what is still is kept from key to key.
        std::vector<std::string> texts(jointCount(), still);
        const bool moves = std::ranges::any_of(std::span(actor.nodes).subspan(1),
                                               [&](const BakedNode& node) { return (node.*part).size() > 1; });
        out.keyedThroughout(declaration, moves ? keys : 1, [&](std::size_t key) {
            for (BoneIndex bone = 0; bone < m_model.skeleton.size(); ++bone) {
                if (const BakedChannel& channel = actor.nodes[bone + 1].*part; key < channel.size()) {
                    texts[m_firstBone + bone] = valueOf(bone, channel, key);
                }
            }
            return fmt::format("[{}]", fmt::join(texts, ", "));
        });
    };
    out.open("over", m_name);
    out.open("over", m_animationName);
    writeKeys("float3[] translations", &BakedNode::translation, "(0, 0, 0)",
              [&](BoneIndex bone, const BakedChannel& channel, std::size_t key) {
                  return inMillionths(jointPosition(bone, usdVectorOn(channel, key)));
              });
    writeKeys("quatf[] rotations", &BakedNode::rotation, "(1, 0, 0, 0)",
              [](BoneIndex /*bone*/, const BakedChannel& channel, std::size_t key) {
                  return inMillionths(Vec4(usdRotationOn(channel, key)));
              });
    // Without scales, UsdSkel ignores the other two.
    writeKeys("half3[] scales", &BakedNode::scale, "(1, 1, 1)",
              [&](BoneIndex bone, const BakedChannel& channel, std::size_t key) {
                  return inMillionths(jointScale(bone, usdVectorOn(channel, key)));
              });
    if (!m_shapes.empty()) {
        const std::vector<double> rest = m_model.weightsOfShape(0);
        const BakedChannel& weights = actor.morphWeights;
        out.keyedThroughout("float[] blendShapeWeights", weights.size(), [&](std::size_t key) {
            return usdArray(m_shapes.size(), [&](std::size_t i) {
                return usdNumber(i < weights.width() ? usdValuesOn(weights, key)[i] : rest[i]);
            });
        });
    }
    out.close();
    out.close();
}

double UsdSkeleton::roundingOf(const BakedActor& actor) const {
    double worst = 0;
    for (BoneIndex bone = 0; bone < m_model.skeleton.size(); ++bone) {
        const BakedChannel& scales = actor.nodes[bone + 1].scale;
        for (std::size_t key = 0; key < scales.size(); ++key) {
            const glm::vec3 scale = jointScale(bone, usdVectorOn(scales, key));
            worst = std::max<double>(worst, glm::distance(scale, glm::unpackHalf(glm::packHalf(scale))));
        }
    }
    const double reach = glm::length(glm::max(glm::abs(m_model.bounds.min), glm::abs(m_model.bounds.max)));
    return worst * reach * largestScaleOf(actor.nodes[actor.travelsOnRootBone ? 1 : 0]);
}

} // namespace hitmark
