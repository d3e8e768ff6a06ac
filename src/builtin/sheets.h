/// The built-in clips, as tables. Each row is one curve: a part, a control, and keys of {seconds, {value}}.
/// `control_rig.h` says what each control does, and `clip_sheet.h` how the rows are played.
#pragma once

#include "builtin/clip_sheet.h"

namespace hitmark {

/// idle, walk, run, sprint and sneak.
std::vector<ClipSheet> gaitSheets();
/// wave, punch, kick, throw, jump, fall and get_up.
std::vector<ClipSheet> actionSheets();
/// What the head and the hands do in a conversation.
std::vector<ClipSheet> gestureSheets();
/// Still poses, of the body and of the hands.
std::vector<ClipSheet> poseSheets();
/// An overhand cut with the right arm, behind a raised left. It loops.
ClipSheet swordAttackSheet();

/// All but the last of those. `skeleton` has the mannequin's bones, and none of them is turned at rest.
std::vector<Animation> builtinAnimations(const Skeleton& skeleton);

} // namespace hitmark
