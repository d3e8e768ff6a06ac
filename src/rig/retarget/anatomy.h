/// What a rig's bones mean, whatever their own axes and their rest pose.
///
/// Each bone gets an anatomical frame that is fixed in it. A body that stands with its arms at its sides, its palms
/// inward and its soles flat has all those frames alike: +X to its left, +Y up and +Z forward. Two rigs are in the same
/// pose when their anatomical frames agree.
#pragma once

#include "rig/body/body.h"

namespace hitmark {

struct Anatomy {
    Body body;
    /// A bone's rotation in the model's space, times this, is its anatomical frame.
    std::vector<Quat> frames;
    /// See `restAxesOf`.
    std::optional<Quat> restAxes;
    Vec3 up{0, 1, 0}; ///< Of the motion, if it was measured by that, and otherwise of the rest pose.
    double legLength = 0;

    /// `parts` has legs. The rest pose is believed where it is a body's, unless `motion` shows otherwise.
    Anatomy(const Model& model, const BodyParts& parts, const std::vector<Posture>& motion);

    Quat frameOf(const Posture& posture, BoneIndex bone) const { return posture.rotation(bone) * frames[bone]; }
};

} // namespace hitmark
