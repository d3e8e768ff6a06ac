#include "stage/evaluate.h"

namespace hitmark {

void Evaluator::applyTentacles(std::size_t actor, ActorFrame& frame) {
    const StageActor& staged = m_stage.actors[actor];
    for (const Tentacle& tentacle : staged.tentacles) {
        const auto angle = [&](const VectorTrack& track) { return glm::radians(track.at(m_time).x); };
        const bool byStride = tentacle.followsStride && staged.walker;
        const Wave wave{byStride ? tentacle.frequency.track().at(0).x * staged.walker->cyclesAt(m_time)
                                 : tentacle.frequency.at(m_time),
                        angle(tentacle.phase), angle(tentacle.offset), angle(tentacle.base), angle(tentacle.tip)};
        Pose pose = frame.posture.pose();
        if (!tentacle.guides.empty()) {
            std::vector<Vec3> guides;
            guides.reserve(tentacle.guides.size());
            for (const std::size_t guide : tentacle.guides) {
                guides.push_back(frame.world.unapply(worldOf(guide, Layer::Posed).position));
            }
            tentacle.chain.layAlong(frame.posture, guides);
        }
        const double mix = tentacle.guides.empty() ? 0 : saturate(tentacle.mix.at(m_time).x);
        if (tentacle.addsToGuide) {
            blendPoses(pose, frame.posture.pose(), mix);
            tentacle.chain.applyWave(pose, wave, tentacle.axis);
        } else {
            tentacle.chain.applyWave(pose, wave, tentacle.axis);
            blendPoses(pose, frame.posture.pose(), mix);
        }
        frame.posture = Posture(staged.skeleton(), std::move(pose));
        if (tentacle.follow > 0) {
            applyFollowThrough(actor, tentacle, frame);
        }
    }
}

// Each bone leans away from the way its tip was lately being pulled; the further out it is, the later it answers.
void Evaluator::applyFollowThrough(std::size_t actor, const Tentacle& tentacle, ActorFrame& frame) {
    constexpr double interval = 0.15;
    constexpr double bendPerAcceleration = 0.22;
    constexpr double dragOfTurning = 3;
    std::array<Transform, 5> past;
    for (std::size_t i = 0; i < past.size(); ++i) {
        past[i] = Evaluator(m_stage, m_time - interval * static_cast<double>(i)).worldOf(actor, Layer::Aimed);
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

} // namespace hitmark
