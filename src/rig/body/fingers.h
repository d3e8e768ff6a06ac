/// Finds the fingers of a hand.
#pragma once

#include "rig/body/rig_survey.h"

namespace hitmark {

/// Adds them to `parts`, if the hand has at least a thumb and one finger of two joints. `side` is 0 for the left.
void findFingers(const RigSurvey& rig, BoneIndex hand, std::size_t side, BodyParts& parts);

} // namespace hitmark
