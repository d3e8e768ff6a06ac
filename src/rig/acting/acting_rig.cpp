#include "rig/acting/acting_rig.h"

#include "geometry/ray.h"
#include "rig/body/stand_ins.h"
#include "rig/ik/trunk.h"
#include "rig/skeleton/physique.h"

namespace hitmark {

namespace {

/// The posed vertices of a model, each with the bone that moves it most.
class PosedSkin {
public:
    PosedSkin(const Model& model, const Posture& posture)
        : m_skeleton(model.skeleton), m_points(model.posedVertices(posture.matrices())) {
        for (const Mesh& mesh : model.meshes) {
            for (const Vertex& vertex : mesh.vertices) {
                m_bones.push_back(vertex.skin.empty() ? noBone : vertex.skin.bones[0]);
            }
        }
    }

    /// Those on `top` or below it, but not on or below any of `without`.
    std::vector<Vec3> pointsOn(BoneIndex top, std::initializer_list<BoneIndex> without = {}) const {
        std::vector<bool> counts(m_skeleton.size());
        for (BoneIndex bone = 0; bone < counts.size(); ++bone) {
            counts[bone] = m_skeleton.isBelow(bone, top) &&
                           std::ranges::none_of(without, [&](BoneIndex cut) { return m_skeleton.isBelow(bone, cut); });
        }
        std::vector<Vec3> found;
        for (std::size_t i = 0; i < m_points.size(); ++i) {
            if (m_bones[i] != noBone && counts[m_bones[i]]) {
                found.push_back(m_points[i]);
            }
        }
        return found;
    }

private:
    const Skeleton& m_skeleton;
    std::vector<Vec3> m_points;
    std::vector<BoneIndex> m_bones;
};

/// The value that `share` of the points stay under, held near `usual`, since a cloak or a sword is not flesh.
template <class Measure>
double measured(const std::vector<Vec3>& points, double share, double usual, const Measure& measure) {
    if (points.empty()) {
        return usual;
    }
    std::vector<double> values(points.size());
    std::ranges::transform(points, values.begin(), measure);
    const auto chosen = values.begin() + static_cast<std::ptrdiff_t>(share * static_cast<double>(values.size() - 1));
    std::ranges::nth_element(values, chosen);
    return std::clamp(*chosen, 0.5 * usual, 2 * usual);
}

Bounds boundsOf(const std::vector<Vec3>& points) {
    Bounds bounds;
    for (const Vec3& point : points) {
        bounds.add(point);
    }
    return bounds;
}

void findFingers(ActingRig& rig, std::size_t side) {
    constexpr std::array<double, jointsInFinger> fingerInFist{84, 98, 62};
    const std::array<Vec3, jointsInFinger> thumbInFist{{{-4, -42, -14}, {38, 0, -14}, {42, 0, 0}}};
    const Skeleton& skeleton = rig.model->skeleton;
    const Posture rest(skeleton, skeleton.restPose());
    const Body::Side& arm = rig.body().sides[side];
    const Quat hand = rig.anatomy.frameOf(rest, arm.hand);
    const double sign = signOfSide(side);
    for (std::size_t finger = 0; finger < arm.fingers.size(); ++finger) {
        for (std::size_t joint = 0; joint < jointsInFinger && arm.fingers[finger][joint] != noBone; ++joint) {
            const BoneIndex bone = arm.fingers[finger][joint];
            const BoneIndex parent = skeleton[bone].parent;
            const auto bentBy = [&](const Quat& turn) {
                return glm::conjugate(rest.rotation(parent)) * hand * turn * glm::conjugate(hand) * rest.rotation(bone);
            };
            if (finger == 0) {
                rig.fingers[side].push_back(
                    {bone, bentBy(noRotation), bentBy(fromEulerDegrees(thumbInFist[joint] * Vec3(1, sign, sign)))});
                continue;
            }
            // Some rigs rest with their fingers already bent.
            const Quat above = joint == 0 ? hand : rig.anatomy.frameOf(rest, arm.fingers[finger][joint - 1]);
            const double atRest = -sign * toRotationVector(glm::conjugate(above) * rig.anatomy.frameOf(rest, bone)).z;
            const auto curledTo = [&](double angle) { return bentBy(glm::angleAxis((atRest - angle) * sign, unitZ)); };
            rig.fingers[side].push_back({bone, curledTo(0), curledTo(glm::radians(fingerInFist[joint]))});
        }
    }
}

void measureHand(ActingRig& rig) {
    const Body::Side& arm = rig.body().sides[0];
    Pose pose = rig.standing.pose();
    for (const ActingRig::Knuckle& knuckle : rig.fingers[0]) {
        pose[knuckle.bone].rotation = knuckle.clenched;
    }
    const Posture fist(rig.model->skeleton, std::move(pose));
    const Transform toHand = rig.frameOf(fist, arm.hand).rigidInverse();
    const std::vector<Vec3> points = PosedSkin(*rig.model, fist).pointsOn(arm.hand);
    rig.fistLength =
        measured(points, 1, 0.22 * rig.armLength, [&](const Vec3& point) { return -toHand.apply(point).y; });
    const BoneIndex knuckle = arm.fingers[2][0] != noBone ? arm.fingers[2][0] : arm.fingers[1][0];
    rig.palmLength =
        knuckle != noBone ? glm::distance(fist.position(knuckle), fist.position(arm.hand)) : 0.62 * rig.fistLength;
    rig.palmDepth = 0.17 * rig.palmLength;
}

std::optional<Vec3> weaponIn(const ActingRig& rig, const PosedSkin& skin, std::size_t side) {
    const BoneIndex hand = rig.arms[side].end;
    Vec3 farthest(0);
    for (const Vec3& point : skin.pointsOn(hand)) {
        const Vec3 way = point - rig.standing.position(hand);
        farthest = glm::length(way) > glm::length(farthest) ? way : farthest;
    }
    // No finger is so long.
    return glm::length(farthest) > 0.25 * rig.height ? std::optional(farthest) : std::nullopt;
}

void measureTrunk(ActingRig& rig, const PosedSkin& skin) {
    const Body& body = rig.body();
    const Vec3 center = rig.hipCenter();
    const std::vector<Vec3> trunk =
        skin.pointsOn(rig.pelvis, {body.sides[0].upperArm, body.sides[1].upperArm, body.sides[0].thigh,
                                   body.sides[1].thigh, body.neck, body.head});
    rig.chestDepth = measured(trunk, 0.97, 0.07 * rig.height, [&](const Vec3& point) { return point.z - center.z; });
    rig.backDepth = measured(trunk, 0.97, 0.07 * rig.height, [&](const Vec3& point) { return center.z - point.z; });
    const Limb& leg = rig.legs[0];
    const Vec3 along = glm::normalize(lineBetween(rig.standing, leg.upper, leg.middle));
    rig.thighRadius = measured(skin.pointsOn(leg.upper, {leg.middle}), 0.5, 0.042 * rig.height, [&](const Vec3& point) {
        return glm::length(across(point - rig.standing.position(leg.upper), along));
    });
    rig.hipHalfWidth = glm::length(body.hipLine(rig.standing)) / 2 + 1.15 * rig.thighRadius;
}

/// Skin slides as the hips bend, so this is measured sitting.
void measureSeat(ActingRig& rig) {
    Posture seated = rig.standing;
    for (const Limb& leg : rig.legs) {
        const Vec3 ankle = seated.position(leg.upper) + unitZ * rig.thighLength - unitY * rig.shinLength;
        leg.solve(seated, ankle, unitY + unitZ);
    }
    const Vec3 center = rig.hipCenter();
    const Body& body = rig.body();
    std::vector<Vec3> rump = PosedSkin(*rig.model, seated)
                                 .pointsOn(rig.pelvis, {body.sides[0].upperArm, body.sides[1].upperArm,
                                                        body.sides[0].shin, body.sides[1].shin, body.chest});
    std::erase_if(rump, [&](const Vec3& point) { return point.z > center.z + 0.5 * rig.thighLength; });
    rig.seatDrop = measured(rump, 0.99, 0.05 * rig.height, [&](const Vec3& point) { return center.y - point.y; });
    rig.seatDepth = measured(rump, 0.99, 0.07 * rig.height, [&](const Vec3& point) { return center.z - point.z; });
}

void fitBalls(ActingRig& rig, const PosedSkin& skin) {
    const Posture& standing = rig.standing;
    const Body& body = rig.body();
    const auto add = [&](BoneIndex bone, const Vec3& center, double radius, bool isOfArm = false) {
        rig.balls.push_back({bone, frameOfBone(standing, bone).rigidInverse().apply(center), radius, isOfArm});
    };
    const Bounds head = boundsOf(skin.pointsOn(body.head));
    add(body.head, head.empty() ? standing.position(body.head) : head.center(),
        head.empty() ? 0.055 * rig.height : (head.size().x + head.size().z) / 4);
    const double depth = (rig.chestDepth + rig.backDepth) / 2;
    const Vec3 middle = rig.hipCenter() + unitZ * (rig.chestDepth - depth);
    const double trunk = body.trunk(standing).y;
    add(body.chest != noBone ? body.chest : rig.pelvis, middle + unitY * (0.7 * trunk), depth);
    add(body.spine != noBone ? body.spine : rig.pelvis, middle + unitY * (0.3 * trunk), 0.85 * depth);
    for (std::size_t side = 0; side < 2; ++side) {
        const auto addAlong = [&](BoneIndex from, BoneIndex to, double share, double radius, bool isOfArm) {
            add(from, glm::mix(standing.position(from), standing.position(to), share), radius, isOfArm);
        };
        const Limb& leg = rig.legs[side];
        addAlong(leg.upper, leg.middle, 0, std::min(rig.thighRadius, rig.seatDrop), false);
        addAlong(leg.upper, leg.middle, 0.35, 0.95 * rig.thighRadius, false);
        addAlong(leg.upper, leg.middle, 0.7, 0.8 * rig.thighRadius, false);
        addAlong(leg.middle, leg.end, 0, 0.72 * rig.thighRadius, false);
        addAlong(leg.middle, leg.end, 0.4, 0.68 * rig.thighRadius, false);
        addAlong(leg.middle, leg.end, 0.75, 0.5 * rig.thighRadius, false);
        const Limb& arm = rig.arms[side];
        addAlong(arm.upper, arm.middle, 0.1, 0.62 * rig.thighRadius, true);
        addAlong(arm.middle, arm.end, 0, 0.5 * rig.thighRadius, true);
        addAlong(arm.middle, arm.end, 0.55, 0.42 * rig.thighRadius, true);
        add(arm.end, rig.frameOf(standing, arm.end).apply(-unitY * (0.6 * rig.palmLength)), 0.3 * rig.palmLength, true);
    }
}

} // namespace

bool ActingRig::suits(const Skeleton& skeleton) {
    const Body body(skeleton.bodyParts);
    if (!skeleton.isHumanoid || !body.hasArms() || body.head == noBone) {
        return false;
    }
    const Posture rest(skeleton, skeleton.restPose());
    const auto hasLength = [&](const Body::Side& side) {
        return skeleton.isBelow(side.hand, side.forearm) && skeleton.isBelow(side.forearm, side.upperArm) &&
               glm::length(lineBetween(rest, side.upperArm, side.forearm)) > 1e-6 &&
               glm::length(lineBetween(rest, side.forearm, side.hand)) > 1e-6;
    };
    return Trunk::of(rest) && std::ranges::all_of(body.sides, hasLength);
}

ActingRig::ActingRig(ModelPtr figure, Pose standingPose)
    : model(std::move(figure)), anatomy(*model, model->skeleton.bodyParts, {}),
      standing(model->skeleton, std::move(standingPose)), soles(solesOf(*model, anatomy)),
      gaze(model->skeleton, anatomy.body.head, glm::radians(65.0)), pelvis(model->skeleton.hub()) {
    for (std::size_t side = 0; side < 2; ++side) {
        const Body::Side& bones = body().sides[side];
        arms[side] = Limb::make(standing, bones.upperArm, bones.forearm, bones.hand, -unitZ);
        legs[side] = Limb::make(standing, bones.thigh, bones.shin, standInFor(model->skeleton, bones.foot), unitZ);
        findFingers(*this, side);
    }
    armLength = arms[0].length(standing);
    thighLength = glm::length(lineBetween(standing, legs[0].upper, legs[0].middle));
    shinLength = legs[0].length(standing) - thighLength;
    const PosedSkin skin(*model, standing);
    height = std::max(boundsOf(skin.pointsOn(body().head)).max.y, 1.05 * standing.position(body().head).y);
    weapons = {weaponIn(*this, skin, 0), weaponIn(*this, skin, 1)};
    measureHand(*this);
    measureTrunk(*this, skin);
    measureSeat(*this);
    fitBalls(*this, skin);
}

Transform ActingRig::frameOf(const Posture& posture, BoneIndex bone) const {
    return {posture.position(bone), anatomy.frameOf(posture, bone)};
}

Transform ActingRig::ankleIn(const Posture& posture, std::size_t side) const {
    return {posture.position(legs[side].end), posture.rotation(legs[side].end) * soles[side].frame};
}

Vec3 ActingRig::faceIn(const Posture& posture) const {
    return balls.front().centerIn(posture);
}

Quat handFrame(std::size_t side, const Vec3& fingers, const Vec3& palm) {
    const Vec3 y = -glm::normalize(fingers);
    const Vec3 x = unitOr(across(palm, y), sideways(y)) * -signOfSide(side);
    return glm::quat_cast(Mat3(x, y, glm::cross(x, y)));
}

std::optional<Vec3> skinAlong(const ActingRig& rig, const Posture& posture, const Vec3& from, const Vec3& toward) {
    const Skeleton& skeleton = rig.model->skeleton;
    std::vector<bool> isOfArm(skeleton.size());
    for (BoneIndex bone = 0; bone < isOfArm.size(); ++bone) {
        isOfArm[bone] = skeleton.isBelow(bone, rig.arms[0].middle) || skeleton.isBelow(bone, rig.arms[1].middle);
    }
    const Ray ray{from, unitOr(toward - from, unitZ)};
    const std::vector<Vec3> points = rig.model->posedVertices(posture.matrices());
    double nearest = infinity;
    const Vec3* first = points.data();
    for (const Mesh& mesh : rig.model->meshes) {
        for (std::size_t i = 0; i + 2 < mesh.indices.size(); i += 3) {
            if (!isOfArm[mesh.vertices[mesh.indices[i]].skin.bones[0]]) {
                const std::optional<double> distance =
                    ray.hitTriangle(first[mesh.indices[i]], first[mesh.indices[i + 1]], first[mesh.indices[i + 2]]);
                nearest = std::min(nearest, distance.value_or(infinity));
            }
        }
        first += mesh.vertices.size();
    }
    return nearest < infinity ? std::optional(ray.at(nearest)) : std::nullopt;
}

} // namespace hitmark
