#include "io/export/fbx/fbx_nodes.h"

#include "io/export/fbx/euler_curves.h"

namespace hitmark {

namespace {

/// One of a node's translation, rotation and scale.
struct FbxTransformPart {
    Vec3 rest{0};
    std::vector<Vec3> keys; ///< One for each key, or one for all, or none.

    bool isKeyed() const { return keys.size() > 1 || (!keys.empty() && glm::distance(keys.front(), rest) > 1e-5); }

    std::array<FbxAnimCurve, 3> curves() const {
        BakedChannel channel;
        for (std::size_t key = 0; key < keys.size(); ++key) {
            channel.add(glm::vec3(keys[key]), key);
        }
        return {fbxCurveOf(channel, 1, 0), fbxCurveOf(channel, 1, 1), fbxCurveOf(channel, 1, 2)};
    }
};

FbxTransformPart scaledPartOf(const Vec3& rest, const BakedChannel& channel, const Vec3& factor) {
    FbxTransformPart part{rest * factor};
    const std::vector<float>& values = channel.values();
    for (std::size_t i = 0; i < values.size(); i += 3) {
        part.keys.push_back(Vec3(values[i], values[i + 1], values[i + 2]) * factor);
    }
    return part;
}

EulerCurves anglesOfChannel(const BakedChannel& channel, const Quat& aim) {
    std::vector<Quat> rotations;
    const std::vector<float>& values = channel.values();
    for (std::size_t i = 0; i < values.size(); i += 4) {
        rotations.push_back(glm::normalize(Quat(values[i + 3], values[i], values[i + 1], values[i + 2])) * aim);
    }
    return eulerCurvesOf(rotations);
}

} // namespace

FbxId addFbxNode(FbxDocument& document, FbxCurves& curves, const FbxModel& node, const BakedNode& motion) {
    const Quat aim = node.aim.value_or(noRotation);
    EulerCurves angles = anglesOfChannel(motion.rotation, aim);
    const Vec3 restAngles = eulerDegreesOf(glm::normalize(motion.rest.rotation) * aim, angles.firstAxis,
                                           angles.degrees.empty() ? Vec3(0) : angles.degrees.front());
    // Importers invert the rest pose, so what starts with no size gets that from its keys alone.
    const Vec3 size = glm::abs(motion.rest.scale);
    const Vec3 restScale = std::min({size.x, size.y, size.z}) < 1e-6 ? Vec3(1) : motion.rest.scale;
    const std::array parts{
        scaledPartOf(motion.rest.position, motion.translation, Vec3(fbxUnitsInMetre * node.parentScale)),
        FbxTransformPart{restAngles, std::move(angles.degrees)},
        node.aim ? FbxTransformPart{Vec3(1)} : scaledPartOf(restScale, motion.scale, node.parentScale / node.ownScale)};

    const FbxId id = document.openObject({"Model", "Model"}, node.name, node.type);
    document.leaf("Version", 232);
    document.open("Properties70");
    // Its orders are XYZ, XZY, YZX, YXZ, ZXY and ZYX, and they count only where rotation is "active".
    document.choice("RotationOrder", 2 * angles.firstAxis);
    document.flag("RotationActive", true);
    // A child's matrix is simply multiplied by its parent's.
    document.choice("InheritType", 1);
    document.integer("DefaultAttributeIndex", 0);
    for (std::size_t i = 0; i < parts.size(); ++i) {
        const Vec3& rest = parts[i].rest;
        document.property(fbxPoseProperties[i], fbxPoseProperties[i], "", parts[i].isKeyed() ? "A+" : "A", rest.x,
                          rest.y, rest.z);
    }
    if (node.writeMoreProperties) {
        node.writeMoreProperties();
    }
    document.close();
    document.leaf("Shading", true);
    document.leaf("Culling", "CullingOff");
    document.close();
    document.connect(id, node.parent);
    for (std::size_t i = 0; i < parts.size(); ++i) {
        if (parts[i].isKeyed()) {
            curves.add(id, fbxPoseProperties[i], parts[i].curves(), node.jumps);
        }
    }
    return id;
}

void addFbxMarker(FbxDocument& document, FbxId node, std::string_view type) {
    document.connect(document.openObject({"NodeAttribute", "NodeAttribute"}, "", type), node);
    document.leaf("TypeFlags", type == "Null" ? "Null" : "Skeleton");
    document.close();
}

} // namespace hitmark
