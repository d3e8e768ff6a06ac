#include "rig/retarget/sole.h"

namespace hitmark {

namespace {

/// The vertices that are moved most by a foot or by the bones below it.
struct FootFlesh {
    std::vector<Vec3> points; ///< In the sole's axes.
    bool hasToes = false;
};

FootFlesh fleshOf(const Model& model, const Body::Side& side, const Posture& rest, const Transform& toSole) {
    const Skeleton& skeleton = model.skeleton;
    std::vector<bool> isOfFoot(skeleton.size());
    for (BoneIndex bone = 0; bone < skeleton.size(); ++bone) {
        isOfFoot[bone] = skeleton.isBelow(bone, side.foot);
    }
    FootFlesh flesh;
    const std::vector<Vec3> posed = model.posedVertices(rest.matrices());
    auto position = posed.begin();
    for (const Mesh& mesh : model.meshes) {
        for (const Vertex& vertex : mesh.vertices) {
            if (!vertex.skin.empty() && isOfFoot[vertex.skin.bones[0]]) {
                flesh.points.push_back(toSole.apply(*position));
                flesh.hasToes = flesh.hasToes || skeleton.isBelow(vertex.skin.bones[0], side.toe);
            }
            ++position;
        }
    }
    return flesh;
}

} // namespace

Sole Sole::of(const Model& model, const Anatomy& anatomy, std::size_t side) {
    const Body::Side& leg = anatomy.body.sides[side];
    const Posture rest(model.skeleton, model.skeleton.restPose());
    const Transform toSole = Transform{rest.position(leg.foot), anatomy.frameOf(rest, leg.foot)}.rigidInverse();
    const double length = anatomy.legLength;
    const Vec3 toe = leg.toe == noBone ? Vec3(0, -0.06, 0.16) * length : toSole.apply(rest.position(leg.toe));
    Sole sole{leg.foot, anatomy.frames[leg.foot]};

    const FootFlesh flesh = hasFlesh(model) ? fleshOf(model, leg, rest, toSole) : FootFlesh();
    if (flesh.points.empty()) {
        // A skeleton that stands on zero tells how high its ankles are.
        const double ankle = anatomy.restAxes ? glm::dot(rest.position(leg.foot), *anatomy.restAxes * unitY) : 0;
        const double underToe = (ankle + std::min(toe.y, 0.0)) / length;
        const bool standsOnZero =
            ankle > 0.02 * length && underToe > -0.01 && underToe < (toe.y < -0.03 * length ? 0.07 : 0.14);
        const double depth = standsOnZero ? ankle : std::max(0.03 * length - toe.y, 0.06 * length);
        sole.heel = {0, -depth, -0.06 * length};
        sole.ball = {toe.x, -depth, std::max(toe.z, 0.05 * length)};
        sole.halfWidth = 0.035 * length;
        return sole;
    }
    const double bottom = std::ranges::min(flesh.points, {}, [](const Vec3& point) { return point.y; }).y;
    // A heel is rounded and a toe cap turns up, so only what is near the floor counts.
    Bounds tread;
    for (const Vec3& point : flesh.points) {
        if (point.y < bottom + 0.04 * length) {
            tread.add(point);
        }
    }
    sole.heel = {0, bottom, std::min(tread.min.z, 0.0)};
    sole.ball = {0, bottom, flesh.hasToes ? toe.z : tread.max.z};
    sole.halfWidth = 0.4 * tread.size().x;
    if (flesh.hasToes) {
        sole.tip = Vec3(toe.x, bottom, std::max(tread.max.z, toe.z)) - toe;
    }
    return sole;
}

} // namespace hitmark
