#include "edit/pose_edits.h"

#include "base/numbers.h"
#include "builtin/builtin_models.h"
#include "rig/body/body.h"
#include "rig/body/mirror.h"
#include "rig/retarget/retarget.h"
#include "scene/references.h"
#include "stage/evaluate.h"
#include "stage/features/gait/gait.h"
#include "stage/features/keys/keys.h"
#include "stage/features/play/play.h"
#include "stage/features/pose/schema.h"

#include <ranges>

namespace hitmark {

namespace {

/// Less than these is not worth a key.
constexpr double slightestTurn = 0.2 * pi / 180;
constexpr double slightestShift = 5e-4;

/// Of the bones of its asset, which has no tentacles.
Pose standingPoseOf(const StageActor& actor) {
    const auto* gait = actor.part<GaitPart>();
    if (!gait) {
        return actor.asset->model->skeleton.restPose();
    }
    return (gait->gait ? gait->gait->standing : gait->standing)->poseAt(0, RootMotion::Remove);
}

Pose poseUnderKeys(const Snapshot& from, Uid uid) {
    const StageActor& actor = from.actor(uid);
    Pose pose = standingPoseOf(actor);
    if (const auto* strips = actor.part<Strips>()) {
        Evaluator evaluator(*from.stage, from.time);
        ActorFrame unused;
        strips->animate({evaluator, from.actorIndex(uid), actor, from.time, Pass::Posed}, pose, unused);
    }
    return pose;
}

/// The keys of the poses just before and just after the playhead.
std::vector<double> neighboringPoseTimes(const Snapshot& from, Uid actor) {
    double before = -infinity;
    double after = infinity;
    for (const auto& [id, track] : keyTracksOf(from.actor(actor)).tracks) {
        for (const VectorKey& key : track.keys()) {
            if (!id.part.empty() && id.keyable.width() == 3 && !from.isAtPlayhead(key.time)) {
                before = key.time < from.time ? std::max(before, key.time) : before;
                after = key.time > from.time ? std::min(after, key.time) : after;
            }
        }
    }
    std::vector<double> times{before, after};
    std::erase_if(times, [](double time) { return std::isinf(time); });
    return times;
}

/// Keys that are worked out against a strip are right only while it is as it is at the playhead.
struct Validity {
    TimeSpan whole;
    TimeSpan faded;
};

std::optional<Validity> validityAt(const Snapshot& from, Uid actor) {
    constexpr double moment = 0.4;
    for (const Strip& strip : stripsOf(from.actor(actor)) | std::views::reverse) {
        const double weight = strip.weightAt(from.time);
        if (weight == 1 && strip.clip->animation().isStill) {
            return Validity{{strip.start > 0 ? strip.start + strip.fade : 0, strip.end},
                            {strip.start, strip.end + strip.fade}};
        }
        if (weight > 0) {
            return Validity{{from.time, from.time}, {from.time - moment, from.time + moment}};
        }
    }
    return std::nullopt;
}

/// A first key holds for all time, so the poses on either side get one too, and stay as they are.
void keyInPose(Snapshot& next, const Subject& subject, Keyable keyable, const Vec3& value, bool autoKey,
               const std::optional<Validity>& validity = {}) {
    const auto keyAt = [&](double time, const Vec3& keyed) {
        if (std::isfinite(time)) {
            next.scene = setKey({next.scene, next.stage, std::max(time, 0.0)}, subject, keyable, keyed);
        }
    };
    const bool isFirst = trackOf(*next.stage, subject, keyable) == nullptr;
    if (isFirst && validity) {
        const auto& [whole, faded] = *validity;
        if (std::max(faded.start, 0.0) < whole.start) {
            keyAt(faded.start, Vec3(0));
        }
        keyAt(whole.start, value);
        if (whole.end > whole.start) {
            keyAt(whole.end, value);
        }
        if (faded.end > whole.end) {
            keyAt(faded.end, Vec3(0));
        }
        return;
    }
    const std::vector<double> neighbors = isFirst ? neighboringPoseTimes(next, subject.owner) : std::vector<double>();
    for (const double time : neighbors) {
        keyAt(time, Vec3(0));
    }
    next.scene = setValue(next, subject, keyable, value, autoKey && (neighbors.empty() || neighbors[0] > next.time));
}

Scene keyPose(const Snapshot& from, Uid actor, const CopiedPose& wanted, bool autoKey) {
    const Pose under = poseUnderKeys(from, actor);
    const Skeleton& skeleton = wanted.model->skeleton;
    const Posture standing(skeleton, under);
    const std::optional<Validity> validity = validityAt(from, actor);
    Snapshot next = from;
    for (BoneIndex bone = 0; bone < under.size(); ++bone) {
        const Subject subject{actor, skeleton[bone].name};
        const Vec3 angles = valueOf(from, subject, prop::euler);
        if (const Quat turn = glm::conjugate(under[bone].rotation) * wanted.bones[bone].rotation;
            angleBetween(turn, fromEulerDegrees(angles)) > slightestTurn) {
            keyInPose(next, subject, prop::euler, roundTo(toEulerDegrees(turn, angles), 1), autoKey, validity);
        }
        const Vec3 shift = under[bone].unapply(wanted.bones[bone].position);
        if (glm::length(Mat3(standing.matrices()[bone]) * (shift - valueOf(from, subject, prop::position))) >
            slightestShift) {
            keyInPose(next, subject, prop::position, shift, autoKey, validity);
        }
    }
    const PoseHandles handles(skeleton);
    for (std::size_t handle = 0; handle < wanted.offsets.size(); ++handle) {
        const Subject subject = subjectOfHandle(from, actor, handle);
        if (handles.bone(handle) != noBone &&
            glm::distance(wanted.offsets[handle], valueOf(from, subject, prop::ik)) > slightestShift) {
            keyInPose(next, subject, prop::ik, wanted.offsets[handle], autoKey);
        }
    }
    return next.scene;
}

Posture postureOf(const CopiedPose& pose) {
    Posture posture(pose.model->skeleton, pose.bones);
    PoseHandles(pose.model->skeleton).move(posture, pose.offsets);
    return posture;
}

Result<Pose> poseOnAnother(const Model& source, const Pose& pose, const Model& target) {
    Model lender = source;
    lender.animations = {Animation::holding(pose)};
    return retarget(lender, {0}, target, mapBones(source.skeleton, target.skeleton))
        .map([&](const std::vector<Retargeted>& played) { return played[0].animation.poseAt(target.skeleton, 0); });
}

/// The fewest of the upper body's parts that cover all that is posed; none if they cannot.
Names maskCovering(const Posture& posed, const Pose& standing) {
    const Skeleton& skeleton = posed.skeleton();
    const std::array<const char*, 4> parts{"neck", "shoulder_l", "shoulder_r", "spine"};
    std::set<std::string> mask;
    for (BoneIndex bone = 0; bone < skeleton.size(); ++bone) {
        if (angleBetween(posed.pose()[bone].rotation, standing[bone].rotation) < 5 * slightestTurn) {
            continue;
        }
        const auto* const top =
            std::ranges::find_if(parts, [&](const char* part) { return skeleton.isBelow(bone, skeleton.part(part)); });
        if (top == parts.end()) {
            return {};
        }
        mask.insert(*top);
    }
    return mask.contains("spine") ? Names{"spine"} : Names(mask.begin(), mask.end());
}

} // namespace

Subject subjectOfHandle(const Snapshot& from, Uid actor, std::size_t handle) {
    const Skeleton& skeleton = from.actor(actor).skeleton();
    const BoneIndex bone = skeleton.part(PoseHandles::parts[handle]);
    // The body part's name goes on working when the part is recast.
    return {actor, bone != noBone && trackOf(*from.stage, {actor, skeleton[bone].name}, prop::ik)
                       ? skeleton[bone].name
                       : PoseHandles::parts[handle]};
}

Scene moveHandle(const Snapshot& from, Uid actor, std::size_t handle, const Vec3& by, bool autoKey) {
    const Transform world = Evaluator(*from.stage, from.time).worldOf(from.actorIndex(actor));
    CopiedPose pose = copyPose(from, actor);
    const BoneIndex bone = PoseHandles(pose.model->skeleton).bone(handle);
    const Vec3 now = postureOf(pose).position(bone);
    pose.offsets[handle] = Vec3(0);
    const Vec3 unmoved = postureOf(pose).position(bone);
    pose.offsets[handle] = now + world.unapply(world.position + by) - unmoved;
    Snapshot next = from;
    keyInPose(next, subjectOfHandle(from, actor, handle), prop::ik,
              roundTo(postureOf(pose).position(bone) - unmoved, 3), autoKey);
    return next.scene;
}

Scene resetPose(const Snapshot& from, Uid actor) {
    Snapshot next = from;
    for (const auto& [id, track] : keyTracksOf(from.actor(actor)).tracks) {
        if (id.part.empty() || id.keyable.width() != 3) {
            continue;
        }
        const Subject subject{actor, id.part};
        const Vec3 plain = unkeyedValue({}, id.keyable);
        if (track.keys().size() == 1 && keyAtPlayhead(next, subject, id.keyable)) {
            next.scene = toggleKey(next, subject, id.keyable);
        } else if (valueOf(from, subject, id.keyable) != plain) {
            next.scene = setKey(next, subject, id.keyable, plain);
        }
    }
    return next.scene;
}

Scene mirrorPose(const Snapshot& from, Uid actor, bool autoKey) {
    CopiedPose pose = copyPose(from, actor);
    pose.bones = mirrored(pose.bones, {pose.model->skeleton, standingPoseOf(from.actor(actor))});
    std::swap(pose.offsets[1], pose.offsets[2]);
    std::swap(pose.offsets[3], pose.offsets[4]);
    for (Vec3& offset : pose.offsets) {
        offset.x = -offset.x;
    }
    return keyPose(from, actor, pose, autoKey);
}

CopiedPose copyPose(const Snapshot& from, Uid actor) {
    const StageActor& staged = from.actor(actor);
    const Keys& keys = keyTracksOf(staged);
    CopiedPose pose{staged.asset->model, poseUnderKeys(from, actor), keys.offsetsAt(from.time)};
    const std::size_t ownBones = pose.bones.size();
    pose.bones.resize(staged.skeleton().size());
    keys.turnBones(from.time, pose.bones);
    pose.bones.resize(ownBones);
    return pose;
}

Result<Scene> pastePose(const Snapshot& from, Uid actor, const CopiedPose& pose, bool autoKey) {
    const ModelPtr& model = from.actor(actor).asset->model;
    if (std::ranges::equal(model->skeleton.restPose(), pose.model->skeleton.restPose())) {
        return keyPose(from, actor, {model, pose.bones, pose.offsets}, autoKey);
    }
    const Result<Pose> bones = poseOnAnother(*pose.model, pose.bones, *model);
    if (!bones) {
        return Refusal{"that pose is of another kind of figure"};
    }
    const auto legOf = [](const Skeleton& skeleton) {
        const Body body(skeleton.bodyParts);
        return body.hasLegs() ? std::max(body.legLength({skeleton, skeleton.restPose()}), 1e-9) : 1;
    };
    CopiedPose fitted{model, *bones, pose.offsets};
    for (Vec3& offset : fitted.offsets) {
        offset *= legOf(model->skeleton) / legOf(pose.model->skeleton);
    }
    return keyPose(from, actor, fitted, autoKey);
}

Result<Scene> savePose(const Snapshot& from, Uid actor, const std::string& name) {
    const CopiedPose own = copyPose(from, actor);
    const Posture posture = postureOf(own);
    const Skeleton& standard = standardFigure().skeleton;
    const Result<Pose> bones = poseOnAnother(*own.model, posture.pose(), standardFigure());
    if (!own.model->skeleton.isHumanoid || !bones) {
        return Refusal{"Only a humanoid's pose can be saved; Copy Pose works on any figure"};
    }
    Element pose = Element::make(kinds::pose).set(prop::id, freeId(from.scene.root(), name));
    const Names mask = maskCovering(posture, standingPoseOf(from.actor(actor)));
    if (!mask.empty()) {
        pose.set(prop::poseMask, mask);
    }
    for (BoneIndex bone = 0; bone < standard.size(); ++bone) {
        Element bend = Element::make(kinds::bend).set(prop::mappedBone, standard[bone].name);
        if (const Vec3 angles = roundTo(toEulerDegrees((*bones)[bone].rotation), 1); angles != Vec3(0)) {
            bend.set(prop::bendEuler, angles);
        }
        if (const Vec3 shift = roundTo((*bones)[bone].position - standard[bone].rest.position, 3); shift != Vec3(0)) {
            bend.set(prop::bendPosition, shift);
        }
        if (bend.attributes.size() > 1) {
            pose.add(bend);
        }
    }
    return from.scene.add(pose);
}

} // namespace hitmark
