/// Posing a whole figure: its handles, and resetting, mirroring, copying and saving a pose. All but the last make keys
/// at the playhead. A pose here is what strips and keys make of an actor that stands, without its walk or its idling.
#pragma once

#include "edit/key_edits.h"
#include "rig/ik/pose_handles.h"

namespace hitmark {

/// What has the `ik` keys of one of `PoseHandles::parts`.
Subject subjectOfHandle(const Snapshot& from, Uid actor, std::size_t handle);
/// `by` is in the world. A hand or a foot goes only as far as its limb reaches.
Scene moveHandle(const Snapshot& from, Uid actor, std::size_t handle, const Vec3& by, bool autoKey);

Scene resetPose(const Snapshot& from, Uid actor);
Scene mirrorPose(const Snapshot& from, Uid actor, bool autoKey);

struct CopiedPose {
    ModelPtr model;
    Pose bones; ///< Before the handles are moved.
    PoseHandles::Offsets offsets = PoseHandles::noOffsets;
};

/// The actor must have bones.
CopiedPose copyPose(const Snapshot& from, Uid actor);
/// On another model, it is retargeted.
Result<Scene> pastePose(const Snapshot& from, Uid actor, const CopiedPose& pose, bool autoKey);

/// Adds a `pose` with an id like `name`. If the legs are not posed, its mask leaves them out.
Result<Scene> savePose(const Snapshot& from, Uid actor, const std::string& name);

} // namespace hitmark
