#include "rig/clip.h"

namespace hitmark {

Clip::Clip(std::string name, ModelPtr model, std::size_t animation, double from, double to)
    : m_name(std::move(name)), m_model(std::move(model)), m_animation(animation), m_from(from), m_to(to) {
    findRootMotion();
    const Pose first = poseAt(0, RootMotion::Remove);
    const Pose last = poseAt(duration(), RootMotion::Remove);
    for (BoneIndex i = 0; i < first.size(); ++i) {
        m_mismatch.push_back({first[i].position - last[i].position,
                              glm::conjugate(last[i].rotation) * first[i].rotation, first[i].scale - last[i].scale});
    }
}

Clip Clip::trimmed(double from, double to) const {
    return {m_name, m_model, m_animation, m_from + from, m_from + to};
}

void Clip::findRootMotion() {
    // Knots further apart than a stride follow the travel but not the sway within each step.
    constexpr double knotSpacing = 1.5;
    const int knots = static_cast<int>(std::clamp(std::round(duration() / knotSpacing), 1.0, 1e4));
    const Skeleton& skeleton = m_model->skeleton;
    const std::vector<Mat4> atStart = skeleton.modelMatrices(animation().poseAt(skeleton, m_from));
    const BoneIndex hub = skeleton.hub();
    // Less than this is a lean or a loop whose ends do not meet, not a journey.
    double farthest = 0.2 * glm::length(m_model->bounds.size());
    for (const BoneTrack& track : animation().tracks) {
        const BoneIndex parent = skeleton[track.bone].parent;
        const Mat3 toModel = parent == noBone ? Mat3(1) : Mat3(atStart[parent]);
        if (track.position.empty() || !skeleton.isBelow(hub, track.bone) || glm::determinant(toModel) == 0) {
            continue;
        }
        Channel<Vec3> drift;
        double reach = 0;
        for (int i = 0; i <= knots; ++i) {
            const double time = duration() * i / knots;
            drift.add(time,
                      horizontal(toModel * (track.position.at(m_from + time, {}) - track.position.at(m_from, {}))));
            reach = std::max(reach, glm::length(drift.values.back()));
        }
        if (reach > farthest) {
            farthest = reach;
            m_mover = track.bone;
            m_toMoverSpace = glm::inverse(toModel);
            m_travel = drift.values.back();
            m_drift = std::move(drift);
        }
    }
    if (m_mover != noBone) {
        // A range cut from the middle of a journey starts far from the origin; on a path it must stand on the path.
        const Vec3 away =
            positionOf(atStart[m_mover]) - positionOf(skeleton.modelMatrices(skeleton.restPose())[m_mover]);
        for (Vec3& knot : m_drift.values) {
            knot += horizontal(away);
        }
    }
}

void Clip::shiftRoot(Pose& pose, const Vec3& by) const {
    if (m_mover != noBone) {
        pose[m_mover].position += m_toMoverSpace * by;
    }
}

Pose Clip::poseAt(double time, RootMotion rootMotion) const {
    time = std::clamp(time, 0.0, duration());
    Pose pose = animation().poseAt(m_model->skeleton, m_from + time);
    if (rootMotion == RootMotion::Remove) {
        shiftRoot(pose, -m_drift.at(time, Vec3(0)));
    }
    return pose;
}

Pose Clip::loopedPoseAt(double time, RootMotion rootMotion, double seam) const {
    if (duration() <= 0) {
        return poseAt(0, rootMotion);
    }
    const double cycles = std::floor(time / duration());
    time -= cycles * duration();
    Pose pose = poseAt(time, rootMotion);
    seam = std::min(seam, duration() / 4);
    if (seam > 0 && time > duration() - seam) {
        const double weight = easeInOut(1 - (duration() - time) / seam);
        for (BoneIndex i = 0; i < pose.size(); ++i) {
            pose[i].position += m_mismatch[i].position * weight;
            pose[i].rotation *= slerp(noRotation, m_mismatch[i].rotation, weight);
            pose[i].scale += m_mismatch[i].scale * weight;
        }
    }
    if (rootMotion == RootMotion::Keep) {
        shiftRoot(pose, m_travel * cycles);
    }
    return pose;
}

} // namespace hitmark
