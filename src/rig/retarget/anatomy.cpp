#include "rig/retarget/anatomy.h"

#include "rig/retarget/up_axis.h"

#include <functional>

namespace hitmark {

namespace {

/// +Y is along `up` exactly, and +X as near to `left` as it can be.
Quat frameAlong(const Vec3& up, const Vec3& left) {
    const Vec3 y = unitOr(up, unitY);
    return facing(unitOr(glm::cross(left, y), sideways(y)), y);
}

/// `frame`, turned as little as will point its -Y along `direction`.
Quat swungTo(const Quat& frame, const Vec3& direction) {
    return rotationBetween(frame * -unitY, direction) * frame;
}

/// The rest pose; or if that was saved in mid-stride, the pose in which the skin was bound, stood upright.
Posture neutralPostureOf(const Model& model, const Anatomy& anatomy) {
    const Skeleton& skeleton = model.skeleton;
    const Body& body = anatomy.body;
    Posture rest(skeleton, skeleton.restPose());
    if (!hasFlesh(model) || !anatomy.restAxes) {
        return rest;
    }
    Posture bound = rest;
    for (BoneIndex bone = 0; bone < skeleton.size(); ++bone) {
        if (const Mat4 matrix = glm::inverse(skeleton[bone].inverseBind); std::isfinite(glm::determinant(matrix))) {
            bound.setRotation(bone, rotationOf(matrix));
            bound.move(bone, positionOf(matrix) - bound.position(bone));
        }
    }
    const auto turnOf = [&](BoneIndex bone) { return rest.rotation(bone) * glm::conjugate(bound.rotation(bone)); };
    const auto& [left, right] = body.sides;
    const bool strides = std::max(angleBetween(turnOf(left.foot), turnOf(right.foot)),
                                  angleBetween(turnOf(left.shin), turnOf(right.shin))) > glm::radians(12.0);
    if (!strides || !body.isStretched(bound, glm::radians(25.0)) ||
        std::abs(body.legLength(bound) / body.legLength(rest) - 1) > 0.05) {
        return rest;
    }
    const Quat stance = frameAlong(bound.position(body.trunkTop()) - body.betweenFeet(bound), body.hipLine(bound));
    for (const BoneIndex root : skeleton.children(noBone)) {
        const Quat upright = *anatomy.restAxes * glm::conjugate(stance);
        bound.turn(root, upright);
        bound.move(root, upright * bound.position(root) - bound.position(root));
    }
    return bound;
}

/// Works out every frame as the rest pose holds it, in the model's space.
class FrameFinder {
public:
    FrameFinder(const Model& model, const Anatomy& anatomy, const std::vector<Posture>& motion)
        : m_skeleton(model.skeleton), m_anatomy(anatomy), m_body(anatomy.body), m_motion(motion),
          m_rest(neutralPostureOf(model, anatomy)), m_hasFlesh(hasFlesh(model)), m_frames(m_skeleton.size()) {}

    std::vector<Quat> find() {
        const Quat trunk = frameAlong(m_body.trunk(m_rest), m_body.hipLine(m_rest));
        findTrunk(trunk);
        for (const Body::Side& side : m_body.sides) {
            findLimb({side.thigh, side.shin, side.foot}, trunk, 1);
            findFoot(side);
            if (side.hasArm()) {
                findArm(side, m_body.chest == noBone ? trunk : frameAtRest(m_body.chest));
            }
        }
        std::vector<Quat> own(m_frames.size());
        for (BoneIndex bone = 0; bone < own.size(); ++bone) {
            const BoneIndex parent = m_skeleton[bone].parent;
            m_frames[bone] = m_frames[bone].value_or(parent == noBone ? trunk : frameAtRest(parent));
            own[bone] = glm::conjugate(m_rest.rotation(bone)) * frameAtRest(bone);
        }
        return own;
    }

private:
    using FrameIn = std::function<Quat(const Posture&)>;

    bool believesRest() const { return m_anatomy.restAxes || m_motion.empty(); }
    Quat frameAtRest(BoneIndex bone) const { return m_frames[bone].value_or(noRotation); }

    /// As it lies in `from`. In a zero pose that is no body's, a twist bone between the two may put it anywhere.
    Vec3 line(BoneIndex from, BoneIndex to) const {
        if (believesRest()) {
            return lineBetween(m_rest, from, to);
        }
        Vec3 sum(0);
        for (const Posture& posture : m_motion) {
            sum += toRest(posture, from) * lineBetween(posture, from, to);
        }
        return sum / static_cast<double>(m_motion.size());
    }

    /// What carries a direction that is fixed in the bone from `posture` to the rest pose.
    Quat toRest(const Posture& posture, BoneIndex bone) const {
        return m_rest.rotation(bone) * glm::conjugate(posture.rotation(bone));
    }

    FrameIn following(BoneIndex bone) const {
        return
            [this, bone](const Posture& posture) { return glm::conjugate(toRest(posture, bone)) * frameAtRest(bone); };
    }

    /// The frame in the bone that is, on average over the motion, `wanted`.
    Quat usualFrame(BoneIndex bone, const FrameIn& wanted) const {
        Vec3 up(0);
        Vec3 left(0);
        for (const Posture& posture : m_motion) {
            const Quat frame = toRest(posture, bone) * wanted(posture);
            up += frame * unitY;
            left += frame * unitX;
        }
        return frameAlong(up, left);
    }

    /// Some zero poses fold only the limbs.
    bool hasSquareTrunk() const {
        const Vec3 hips = m_body.hipLine(m_rest);
        return angleBetween(hips, m_body.shoulderLine(m_rest)) < glm::radians(15.0) &&
               std::abs(angleBetween(hips, m_body.trunk(m_rest)) - pi / 2) < glm::radians(6.0);
    }

    /// `atRest`, unless the rest pose is no body's and the motion shows that it is far out for this bone.
    Quat checked(const Quat& atRest, BoneIndex bone, const FrameIn& wanted) const {
        const Quat usual = believesRest() ? atRest : usualFrame(bone, wanted);
        return hasSquareTrunk() && angleBetween(usual, atRest) < glm::radians(35.0) ? atRest : usual;
    }

    void findTrunk(const Quat& trunk) {
        // A head is level in a rest pose, however the trunk leans.
        const Vec3 restUp = m_anatomy.restAxes.value_or(trunk) * unitY;
        const bool isLevel = angleBetween(restUp, trunk * unitY) < glm::radians(30.0);
        const Quat level = isLevel ? frameAlong(restUp, m_body.shoulderLine(m_rest)) : trunk;
        const Quat chest = frameAlong(trunk * unitY, m_body.shoulderLine(m_rest));
        const BoneIndex top = m_body.head != noBone ? m_body.head : m_body.trunkTop();
        std::vector<BoneIndex> bones{m_body.hips, m_body.pelvis, m_body.chest};
        for (BoneIndex bone = top; bone != noBone && bone != m_body.hips; bone = m_skeleton[bone].parent) {
            bones.push_back(bone);
        }
        std::erase(bones, noBone);
        for (const BoneIndex bone : bones) {
            const bool isUpper = m_body.chest != noBone && m_skeleton.isBelow(bone, m_body.chest);
            const bool isAboveTrunk = isUpper && bone != m_body.chest;
            const Quat upperAtRest = isAboveTrunk ? level : chest;
            m_frames[bone] =
                checked(isUpper && believesRest() ? upperAtRest : trunk, bone, [&](const Posture& posture) {
                    return frameAlong(m_body.trunk(posture),
                                      isUpper ? m_body.shoulderLine(posture) : m_body.hipLine(posture));
                });
        }
    }

    /// Where +X is in `bone`, one of the limb's two, going by how the limb bends. Zero if it hardly does.
    /// `sense` is 1 for a knee and -1 for an elbow.
    Vec3 hingeIn(BoneIndex bone, const std::array<BoneIndex, 3>& limb, double sense) const {
        Vec3 sum(0);
        const auto add = [&](const Posture& posture, double leastBend) {
            const Vec3 upper = lineBetween(posture, limb[0], limb[1]);
            const Vec3 lower = lineBetween(posture, limb[1], limb[2]);
            if (angleBetween(upper, lower) > glm::radians(leastBend)) {
                sum += toRest(posture, bone) * glm::cross(unitOr(upper, unitY), unitOr(lower, unitY)) * sense;
            }
        };
        for (const Posture& posture : m_motion) {
            add(posture, believesRest() ? 25 : 5);
        }
        if (believesRest()) {
            add(m_rest, 25);
        }
        return sum;
    }

    /// Returns the lower bone's frame as the rest pose alone would have it.
    Quat findLimb(const std::array<BoneIndex, 3>& limb, Quat atRest, double sense) {
        for (std::size_t i = 0; i < 2; ++i) {
            const Vec3 along = line(limb[i], limb[i + 1]);
            atRest = swungTo(atRest, along);
            const Vec3 hinge = hingeIn(limb[i], limb, sense);
            const Quat byHinge = hinge == Vec3(0) ? atRest : frameAlong(-along, hinge);
            const bool agrees = believesRest() && angleBetween(byHinge, atRest) < glm::radians(20.0);
            m_frames[limb[i]] = agrees ? atRest : byHinge;
        }
        return believesRest() ? atRest : frameAtRest(limb[1]);
    }

    /// Which way is up in the foot while it bears weight. Zero if it is never seen to.
    Vec3 upWhenPlanted(const Body::Side& side) const {
        std::vector<std::pair<double, Vec3>> seen;
        for (const Posture& posture : m_motion) {
            if (angleBetween(lineBetween(posture, side.foot, side.shin), m_anatomy.up) < glm::radians(25.0) &&
                angleBetween(m_body.trunk(posture), m_anatomy.up) < glm::radians(60.0)) {
                seen.emplace_back(glm::dot(posture.position(side.foot), m_anatomy.up),
                                  toRest(posture, side.foot) * m_anatomy.up);
            }
        }
        if (seen.empty()) {
            return Vec3(0);
        }
        std::ranges::sort(seen, {}, &std::pair<double, Vec3>::first);
        const double highest = seen[seen.size() / 10].first + 0.012 * m_anatomy.legLength;
        std::erase_if(seen, [&](const auto& each) { return each.first > highest; });
        // A median, since the heel strikes with the ankle just as low.
        const auto spread = [&](const std::pair<double, Vec3>& one) {
            double sum = 0;
            for (const auto& other : seen) {
                sum += glm::distance(one.second, other.second);
            }
            return sum;
        };
        return std::ranges::min_element(seen, {}, spread)->second;
    }

    void findFoot(const Body::Side& side) {
        const Quat shin = believesRest() ? frameAtRest(side.shin) : usualFrame(side.foot, following(side.shin));
        Vec3 up = m_anatomy.restAxes.value_or(shin) * unitY;
        // The feet of a bare skeleton need not be flat at rest.
        if (const Vec3 planted = m_hasFlesh ? Vec3(0) : upWhenPlanted(side);
            planted != Vec3(0) && (!believesRest() || angleBetween(planted, up) > glm::radians(3.0))) {
            up = planted;
        }
        const Vec3 toToe = side.toe == noBone ? Vec3(0) : across(line(side.foot, side.toe), up);
        const bool toeLeads = glm::length(toToe) > 0.04 * m_anatomy.legLength && glm::dot(toToe, shin * unitZ) > 0;
        const Quat foot = frameAlong(up, toeLeads ? glm::cross(up, toToe) : shin * unitX);
        m_frames[side.foot] = foot;
        if (side.toe != noBone) {
            m_frames[side.toe] = checked(foot, side.toe, following(side.foot));
        }
    }

    void findArm(const Body::Side& side, const Quat& chest) {
        if (side.shoulder != noBone && m_body.chest != noBone) {
            m_frames[side.shoulder] = checked(chest, side.shoulder, following(m_body.chest));
        }
        const Quat forearm = findLimb({side.upperArm, side.forearm, side.hand}, chest, -1);
        Quat hand = checked(forearm, side.hand, following(side.forearm));
        std::vector<Vec3> knuckles;
        for (std::size_t finger = 1; finger < side.fingers.size() && side.fingers[finger][0] != noBone; ++finger) {
            knuckles.push_back(line(side.hand, side.fingers[finger][0]));
        }
        if (knuckles.size() > 2) {
            const Vec3 up = -(knuckles.front() + knuckles.back());
            hand = frameAlong(up, glm::cross(up, knuckles.front() - knuckles.back()));
        }
        m_frames[side.hand] = hand;
        for (const auto& finger : side.fingers) {
            Quat frame = hand;
            for (std::size_t joint = 0; joint < finger.size() && finger[joint] != noBone; ++joint) {
                if (joint + 1 < finger.size() && finger[joint + 1] != noBone) {
                    frame = swungTo(frame, line(finger[joint], finger[joint + 1]));
                } else if (!believesRest()) {
                    frame = checked(frame, finger[joint], following(finger[joint - 1]));
                }
                m_frames[finger[joint]] = frame;
            }
        }
    }

    const Skeleton& m_skeleton;
    const Anatomy& m_anatomy;
    const Body& m_body;
    const std::vector<Posture>& m_motion;
    Posture m_rest;
    bool m_hasFlesh;
    std::vector<std::optional<Quat>> m_frames;
};

} // namespace

Anatomy::Anatomy(const Model& model, const BodyParts& parts, const std::vector<Posture>& motion)
    : body(parts), restAxes(restAxesOf(model, body, motion)),
      up(upAxisOf(body, motion, nearestAxis(restAxes.value_or(noRotation) * unitY))),
      legLength(body.legLength(hasFlesh(model) || motion.empty() ? Posture(model.skeleton, model.skeleton.restPose())
                                                                 : motion.front())) {
    frames = FrameFinder(model, *this, motion).find();
}

} // namespace hitmark
