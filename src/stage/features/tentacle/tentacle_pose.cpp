#include "stage/evaluate.h"
#include "stage/features/gait/gait.h"
#include "stage/features/tentacle/tentacle.h"

namespace hitmark {

namespace {

Wave waveOf(const Tentacle& tentacle, const LayerInput& input) {
    const auto angle = [&](const VectorTrack& track) { return glm::radians(track.at(input.time).x); };
    const Walker* walker = tentacle.followsStride ? walkerOf(input.actor) : nullptr;
    const double cycles =
        walker ? tentacle.frequency.track().at(0).x * walker->cyclesAt(input.time) : tentacle.frequency.at(input.time);
    return {cycles, angle(tentacle.phase), angle(tentacle.offset), angle(tentacle.base), angle(tentacle.tip)};
}

void applyWaveAndGuides(const Tentacle& tentacle, const LayerInput& input, ActorFrame& frame) {
    Pose pose = frame.posture.pose();
    double mix = 0;
    if (!tentacle.guides.empty()) {
        std::vector<Vec3> guides;
        guides.reserve(tentacle.guides.size());
        for (const std::size_t guide : tentacle.guides) {
            guides.push_back(frame.world.unapply(input.evaluator.worldOf(guide, Pass::Posed).position));
        }
        tentacle.chain.layAlong(frame.posture, guides);
        mix = saturate(tentacle.mix.at(input.time).x);
    }
    const Wave wave = waveOf(tentacle, input);
    if (tentacle.addsToGuide) {
        blendPoses(pose, frame.posture.pose(), mix);
        tentacle.chain.applyWave(pose, wave, tentacle.axis);
    } else {
        tentacle.chain.applyWave(pose, wave, tentacle.axis);
        blendPoses(pose, frame.posture.pose(), mix);
    }
    frame.posture = Posture(input.actor.skeleton(), std::move(pose));
}

// Each bone leans away from the way its tip was lately being pulled; the further out it is, the later it answers.
void applyFollowThrough(const Tentacle& tentacle, const LayerInput& input, ActorFrame& frame) {
    constexpr double interval = 0.15;
    constexpr double bendPerAcceleration = 0.22;
    constexpr double dragOfTurning = 3;
    std::array<Transform, 5> past{input.evaluator.worldOf(input.index, Pass::Aimed)};
    for (std::size_t i = 1; i < past.size(); ++i) {
        past[i] = input.evaluator.earlierBy(interval * static_cast<double>(i)).worldOf(input.index, Pass::Aimed);
    }
    const Chain& chain = tentacle.chain;
    for (std::size_t i = 0; i < chain.bones.size(); ++i) {
        const Vec3 tip = transformPoint(frame.posture.matrices()[chain.bones[i]], chain.tipOf(frame.posture, i));
        const auto pullAt = [&](std::size_t k) {
            const Vec3 acceleration =
                (past[k - 1].apply(tip) - 2.0 * past[k].apply(tip) + past[k + 1].apply(tip)) / (interval * interval);
            const Vec3 swing = (past[k - 1].rotation * tip - past[k + 1].rotation * tip) / (2 * interval);
            return glm::conjugate(past[k].rotation) * (acceleration + swing * dragOfTurning);
        };
        const double lateness = 2 * chain.shareAt(i);
        const Vec3 pull =
            lateness < 1 ? glm::mix(pullAt(1), pullAt(2), lateness) : glm::mix(pullAt(2), pullAt(3), lateness - 1);
        const Vec3 bend = glm::cross(unitOr(tip - frame.posture.position(chain.bones[i]), Vec3(0)), -pull) *
                          (bendPerAcceleration * tentacle.follow);
        // However hard the jolt, the whole chain curls by less than a third of a turn.
        const double angle = 2 * std::tanh(glm::length(bend) / 2) / static_cast<double>(chain.bones.size());
        frame.posture.turn(chain.bones[i], fromRotationVector(unitOr(bend, Vec3(0)) * angle));
    }
}

} // namespace

void Tentacles::animate(const LayerInput& input, Pose& pose, ActorFrame& /*frame*/) const {
    // The generated bones, which no clip knows.
    const Skeleton& skeleton = input.actor.skeleton();
    while (pose.size() < skeleton.size()) {
        pose.push_back(skeleton[pose.size()].rest);
    }
}

void Tentacles::adjust(const LayerInput& input, ActorFrame& frame) const {
    if (input.pass != Pass::Aimed) {
        return;
    }
    for (const Tentacle& tentacle : tentacles) {
        applyWaveAndGuides(tentacle, input, frame);
        if (tentacle.follow > 0) {
            applyFollowThrough(tentacle, input, frame);
        }
    }
}

} // namespace hitmark
