#include "stage/features/say/attention.h"

namespace hitmark {

namespace {

/// Where a face is to point, from the chest's front.
struct LookAngles {
    double yaw = 0;
    double pitch = 0; ///< Upward.
    double weight = 0;
};

/// Near `angle` while that is small, and never past `limit`.
double softlyLimited(double angle, double limit) {
    return angle / std::pow(1 + std::pow(angle / limit, 4), 0.25);
}

Vec3 faceOfAttended(Evaluator& evaluator, const Attended& other, Pass pass) {
    if (other.rig) {
        const ActorFrame& frame = evaluator.actor(other.actor, pass);
        return frame.world.apply(other.rig->faceIn(frame.posture));
    }
    return evaluator.middleOf({other.actor, evaluator.staged(other.actor).skeleton().part("head")}, pass);
}

BoneIndex chestOfTalker(const ActingRig& rig) {
    const Body& body = rig.body();
    return body.chest != noBone ? body.chest : rig.pelvis;
}

/// From how it is while the figure stands at ease.
Quat turnFromStanding(const ActingRig& rig, const Posture& posture, BoneIndex bone) {
    return posture.rotation(bone) * glm::conjugate(rig.standing.rotation(bone));
}

/// The yaw, the pitch and 1, each times how much it cares to look there.
Vec3 weightedBearingOf(const Vec3& offset, double height) {
    const double level = glm::length(horizontal(offset));
    // It lets go of one who is behind, overhead or cheek to cheek, whose bearing could swing all at once.
    const double interest = easeInOut((pi - std::abs(yawOf(offset))) / 1.25) * easeInOut(level / (0.15 * height) - 0.3);
    return Vec3(yawOf(offset), std::atan2(offset.y, level), 1) * interest;
}

/// A mean over the moments round this one, so that a head does not whip after one who passes close by.
Vec3 bearingOfAttended(const ActingRig& rig, const Attended& other, const LayerInput& input, const ActorFrame& frame) {
    const Quat toChest = glm::conjugate(turnFromStanding(rig, frame.posture, chestOfTalker(rig)));
    const Vec3 face = faceOfAttended(input.evaluator, other, input.pass == Pass::Aimed ? Pass::Posed : Pass::Reached);
    const StageActor& staged = input.evaluator.staged(other.actor);
    const auto apartAt = [&](double time) {
        return staged.pathTransformAt(time).position - input.actor.pathTransformAt(time).position;
    };
    const Vec3 apart = apartAt(input.time);
    const int reach = staged.path || input.actor.path ? 4 : 0;
    Vec3 sum(0);
    for (int step = -reach; step <= reach; ++step) {
        const Vec3 target = frame.world.unapply(face + apartAt(input.time + 0.26 * step) - apart);
        sum += weightedBearingOf(toChest * (target - rig.faceIn(frame.posture)), rig.height) *
               static_cast<double>(reach + 1 - std::abs(step));
    }
    return sum / std::pow(reach + 1, 2);
}

/// Angles are blended rather than points, so that a look from left to right passes by the front.
LookAngles bearingOf(const Attention& attention, const LayerInput& input, const ActorFrame& frame, double time) {
    Vec3 sum(0);
    for (const Move<std::optional<Attended>>& move : attention.regards.inForceAt(time)) {
        const Vec3 weighted = move.to ? bearingOfAttended(*attention.rig, *move.to, input, frame) : Vec3(0);
        sum = glm::mix(sum, weighted, move.shareAt(time));
    }
    return sum.z > 1e-9 ? LookAngles{sum.x / sum.z, sum.y / sum.z, sum.z} : LookAngles();
}

} // namespace

void Attention::turnChest(const LayerInput& input, const Demands& demands, ActorFrame& frame) const {
    const Body& body = rig->body();
    const double freedom = 1 - demands.chest.weightAt(input.time);
    if (freedom <= 0 || body.chest == noBone) {
        return;
    }
    // The chest comes after the head, and only helps it with a long turn.
    const LookAngles bearing = bearingOf(*this, input, frame, input.time - 0.1);
    const double angle = softlyLimited(0.2 * bearing.yaw * std::abs(bearing.yaw), 0.45) * bearing.weight * freedom;
    if (angle == 0) {
        return;
    }
    Posture& posture = frame.posture;
    const auto wristOf = [&](const Limb& arm) {
        return Transform{posture.position(arm.end), posture.rotation(arm.end)};
    };
    const std::array wrists{wristOf(rig->arms[0]), wristOf(rig->arms[1])};
    const Quat half = glm::angleAxis(angle / 2, turnFromStanding(*rig, posture, body.chest) * unitY);
    posture.turn(body.spine != noBone ? body.spine : body.chest, half);
    posture.turn(body.chest, half);

    // Hanging arms go round with the chest, but those of a sitter stay clear of the table and on the lap.
    const double seated = saturate(actions.stanceAt(input.time).rested);
    for (std::size_t side = 0; side < 2 && seated > 0; ++side) {
        const Limb& arm = rig->arms[side];
        const Transform wrist = blend(wristOf(arm), wrists[side], seated);
        arm.solve(posture, wrist.position, arm.poleToward(posture, wrist.position));
        posture.setRotation(arm.end, wrist.rotation);
    }
}

void Attention::turnHead(const LayerInput& input, const Demands& demands, const Vec3& accent, ActorFrame& frame) const {
    const double freedom = 1 - demands.head.weightAt(input.time);
    if (freedom <= 0) {
        return;
    }
    Posture& posture = frame.posture;
    const Body& body = rig->body();
    const LookAngles bearing = bearingOf(*this, input, frame, input.time);
    const LookAngles ahead = bearingOf(*this, input, frame, input.time + Gaze::eyeLead);
    const Quat chest = turnFromStanding(*rig, posture, chestOfTalker(*rig));
    const Vec3 face = rig->faceIn(posture);
    const auto rotationTo = [](double yaw, double pitch) { return yawRotation(yaw) * glm::angleAxis(-pitch, unitX); };
    if (bearing.weight > 0 || accent != Vec3(0)) {
        // The glances of idling give way to the look, but the nod of a clip is kept.
        const Quat animated = glm::conjugate(chest) * turnFromStanding(*rig, posture, body.head);
        const Quat looking =
            rotationTo(softlyLimited(0.95 * bearing.yaw, 1.3), softlyLimited(0.85 * bearing.pitch, 0.65)) *
            slerp(noRotation, animated, demands.headInClip.weightAt(input.time));
        const Quat wanted = slerp(animated, looking, bearing.weight * freedom) * fromRotationVector(accent * freedom);
        if (body.neck != noBone) {
            posture.turn(body.neck, slerp(noRotation, chest * wanted * glm::conjugate(chest * animated), 0.4));
        }
        posture.setRotation(body.head, chest * wanted * rig->standing.rotation(body.head));
    }
    if (ahead.weight > 0) {
        rig->gaze.applyToEyes(posture, face + chest * rotationTo(ahead.yaw, ahead.pitch) * unitZ * rig->height,
                              ahead.weight * freedom);
    }
}

} // namespace hitmark
