#include "rig/clips/clip.h"

#include "base/contract.h"
#include "rig/clips/pose_table.h"

namespace hitmark {

Clip::Clip(std::string name, ModelPtr model, std::size_t animation, double from, double to)
    : m_name(std::move(name)), m_model(std::move(model)), m_animation(animation), m_from(from), m_to(to) {
    HITMARK_ASSERT(m_model && animation < m_model->animations.size());
    m_table = std::make_shared<const PoseTable>(m_model->skeleton, m_model->animations[animation], from, to);
    findRootMotion();
    findLoopGaps();
}

void Clip::findLoopGaps() {
    // Straight from the keys, so that a clip that is never played never fills its table.
    const auto inPlace = [&](double time) {
        Pose pose = animation().poseAt(m_model->skeleton, m_from + time);
        shiftRoot(pose, -m_drift.at(time, Vec3(0)));
        return pose;
    };
    const Pose first = inPlace(0);
    const Pose last = inPlace(duration());
    for (BoneIndex i = 0; i < first.size(); ++i) {
        const Transform gap{first[i].position - last[i].position, glm::conjugate(last[i].rotation) * first[i].rotation,
                            first[i].scale - last[i].scale};
        if (glm::length(gap.position) + glm::length(toRotationVector(gap.rotation)) + glm::length(gap.scale) > 1e-12) {
            m_loopGaps.emplace_back(i, gap);
        }
    }
}

Clip Clip::trimmed(double from, double to) const {
    Clip part(m_name, m_model, m_animation, m_from + from, m_from + to);
    if (m_table->covers(part.m_from, part.m_to)) {
        part.m_table = m_table;
    }
    return part;
}

/// Of the hub and the bones above it, the one that travels farthest carries the root motion.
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
            m_motionBones = {{track.bone, glm::inverse(toModel)}};
            m_travel = drift.values.back();
            m_drift = std::move(drift);
        }
    }
    if (!m_motionBones.empty()) {
        const BoneIndex carrier = m_motionBones.front().first;
        findLooseTravellers(atStart, farthest);
        // A range cut from the middle of a journey starts far from the origin; on a path it must stand on the path.
        const Vec3 away =
            positionOf(atStart[carrier]) - positionOf(skeleton.modelMatrices(skeleton.restPose())[carrier]);
        for (Vec3& knot : m_drift.values) {
            knot += horizontal(away);
        }
    }
}

void Clip::findLooseTravellers(const std::vector<Mat4>& atStart, double reach) {
    const Skeleton& skeleton = m_model->skeleton;
    for (const BoneTrack& track : animation().tracks) {
        const BoneIndex parent = skeleton[track.bone].parent;
        const Mat3 toModel = parent == noBone ? Mat3(1) : Mat3(atStart[parent]);
        const auto isKin = [&](const std::pair<BoneIndex, Mat3>& moved) {
            return skeleton.isBelow(track.bone, moved.first) || skeleton.isBelow(moved.first, track.bone);
        };
        const auto keepsUp = [&](double time) {
            const Vec3 moved = toModel * (track.position.at(m_from + time, {}) - track.position.at(m_from, {}));
            return glm::distance(horizontal(moved), m_drift.at(time, Vec3(0))) < 0.6 * reach;
        };
        if (skeleton.isHumanoid && glm::determinant(toModel) != 0 && std::ranges::none_of(m_motionBones, isKin) &&
            std::ranges::all_of(m_drift.times, keepsUp)) {
            m_motionBones.emplace_back(track.bone, glm::inverse(toModel));
        }
    }
}

void Clip::shiftRoot(Pose& pose, const Vec3& by) const {
    for (const auto& [bone, toParent] : m_motionBones) {
        pose[bone].position += toParent * by;
    }
}

void Clip::blendMorphWeights(double time, double share, std::vector<double>& weights) const {
    for (const auto& [target, keys] : animation().morphTracks) {
        HITMARK_ASSERT(target < weights.size());
        const double keyed = keys.at(m_from + std::clamp(time, 0.0, duration()), weights[target]);
        weights[target] = glm::mix(weights[target], keyed, share);
    }
}

Pose Clip::poseAt(double time, RootMotion rootMotion) const {
    Pose pose;
    sample(time, rootMotion, pose);
    return pose;
}

Pose Clip::loopedPoseAt(double time, RootMotion rootMotion, double seam) const {
    Pose pose;
    sampleLooped(time, rootMotion, pose, seam);
    return pose;
}

void Clip::sample(double time, RootMotion rootMotion, Pose& pose) const {
    time = std::clamp(time, 0.0, duration());
    m_table->sample(m_from + time, pose);
    if (rootMotion == RootMotion::Remove && !m_motionBones.empty()) {
        shiftRoot(pose, -m_drift.at(time, Vec3(0)));
    }
}

void Clip::sampleLooped(double time, RootMotion rootMotion, Pose& pose, double seam) const {
    if (duration() <= 0) {
        sample(0, rootMotion, pose);
        return;
    }
    const double cycles = std::floor(time / duration());
    time -= cycles * duration();
    sample(time, rootMotion, pose);
    seam = std::min(seam, duration() / 4);
    if (!m_loopGaps.empty() && seam > 0 && time > duration() - seam) {
        const double weight = easeInOut(1 - (duration() - time) / seam);
        for (const auto& [bone, gap] : m_loopGaps) {
            pose[bone].position += gap.position * weight;
            pose[bone].rotation *= slerp(noRotation, gap.rotation, weight);
            pose[bone].scale += gap.scale * weight;
        }
    }
    if (rootMotion == RootMotion::Keep) {
        shiftRoot(pose, m_travel * cycles);
    }
}

} // namespace hitmark
