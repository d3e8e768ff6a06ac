#include "rig/body/fingers.h"

#include "rig/body/body.h"

namespace hitmark {

namespace {

using Finger = std::vector<BoneIndex>;

/// Each chain of two or more bones that runs, with no fork, from a fork at or below `bone` to an end.
void collectFingers(const RigSurvey& rig, BoneIndex bone, std::vector<Finger>& fingers) {
    for (const BoneIndex first : rig.children[bone]) {
        // A thumb that moves no flesh still shows which of the others is the index finger.
        if (!rig.isStructural[first] && rig.hints[first].joint == NameHint::Joint::Thumb &&
            !rig.children[first].empty()) {
            fingers.push_back({first, rig.children[first].front()});
        }
    }
    for (const BoneIndex first : rig.structuralChildren(bone)) {
        Finger chain{first};
        while (rig.structuralChildren(chain.back()).size() == 1) {
            chain.push_back(rig.structuralChildren(chain.back()).front());
        }
        if (!rig.structuralChildren(chain.back()).empty()) {
            collectFingers(rig, chain.back(), fingers);
        } else if (chain.size() >= 2 && rig.hints[first].joint != NameHint::Joint::Other) {
            fingers.push_back(std::move(chain));
        }
    }
}

} // namespace

void findFingers(const RigSurvey& rig, BoneIndex hand, std::size_t side, BodyParts& parts) {
    std::vector<Finger> fingers;
    collectFingers(rig, hand, fingers);
    if (fingers.size() < 2 || fingers.size() > fingerNames.size()) {
        return;
    }
    // The thumb's last joint is the nearest to the wrist.
    const auto thumb = std::ranges::min_element(fingers, {}, [&](const Finger& finger) {
        return std::pair(rig.hints[finger.back()].joint != NameHint::Joint::Thumb, rig.distance(hand, finger.back()));
    });
    std::iter_swap(fingers.begin(), thumb);
    for (auto finger = fingers.begin() + 1; finger != fingers.end(); ++finger) {
        // A metacarpal lies in the palm, well short of the knuckle.
        const Finger& bones = *finger;
        if (bones.size() > jointsInFinger && rig.distance(hand, bones[0]) < 0.6 * rig.distance(hand, bones[1])) {
            finger->erase(finger->begin());
        }
    }
    const BoneIndex thumbJoint = fingers.front()[1];
    std::ranges::sort(fingers.begin() + 1, fingers.end(), {},
                      [&](const Finger& finger) { return rig.distance(thumbJoint, finger.front()); });
    for (std::size_t finger = 0; finger < fingers.size(); ++finger) {
        for (std::size_t joint = 0; joint < std::min(fingers[finger].size(), jointsInFinger); ++joint) {
            parts[fingerPart(finger, joint, side)] = fingers[finger][joint];
        }
    }
}

} // namespace hitmark
