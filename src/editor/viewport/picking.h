/// Finds what is under a pixel, on the CPU. Hidden and locked actors are passed over.
#pragma once

#include "edit/dressing_edits.h"
#include "editor/editor.h"
#include "geometry/camera.h"

namespace hitmark {

struct MarkRef {
    const StageActor* actor = nullptr;
    const ActorPath* path = nullptr;
    std::size_t index = 0;
    Transform frame; ///< Of the path, in the world.

    Uid element() const { return path->markElements[index]; }
    bool isAction() const { return path->actions.contains(index); }
    const Mark& mark() const { return path->spec.marks[index]; }
    const MarkTiming& timing() const { return path->trajectory->solved().marks[index]; }
    /// These two are in the world.
    Vec3 position() const { return frame.apply(mark().position); }
    Vec3 velocity() const { return frame.rotation * path->trajectory->stateAt(timing().arrive).velocity; }
    /// Where it is drawn and picked. Actions that are done in one place are set side by side.
    std::optional<Vec2> pixelIn(const Camera& camera) const;
};

/// Of the visible actors. They last as long as the stage.
std::vector<MarkRef> visibleMarks(const Editor& editor);

struct PathPoint {
    Vec3 position{0};
    double time = 0;
    double speed = 0;
    double slope = 0; ///< The sine of its climb or descent, in the path's own frame.
};
/// In the path's own frame, and close enough together to be drawn as straight lines.
std::vector<PathPoint> flattenPath(const ActorPath& path);
/// The same in the world. The actor has a path.
std::vector<PathPoint> flattenPath(const Editor& editor, std::size_t actor);
/// That in which the actor's path is given, at the playhead.
Transform pathFrameOf(const Editor& editor, std::size_t actor);

struct PathHit {
    Uid actor = 0;
    Uid before = 0; ///< The mark that ends the leg; 0 on the leg that closes a loop.
    Vec3 position{0};
};

struct BoneHit {
    Uid actor = 0;
    std::string bone;
};

std::optional<MarkRef> pickMark(const Editor& editor, const Camera& camera, const Vec2& pixel);
std::optional<PathHit> pickPath(const Editor& editor, const Camera& camera, const Vec2& pixel);
/// 0 if there is none. An agent stands for its crowd.
Uid pickActor(const Editor& editor, const Camera& camera, const Vec2& pixel);
struct AgentHit {
    Uid crowd = 0;
    std::size_t agent = 0;
    double distance = 0;
};
std::optional<AgentHit> pickAgent(const Editor& editor, const Camera& camera, const Vec2& pixel);
std::optional<BoneHit> pickBone(const Editor& editor, const Camera& camera, const Vec2& pixel);
/// Of the choices of the target that is being picked, those that a click there would mean. It sees through what is no
/// candidate, and takes what is locked too.
std::vector<std::size_t> pickChoices(const Editor& editor, const Camera& camera, const Vec2& pixel);
/// The marks in the box, or if there are none, the actors; or only one sort, as `Modes::boxPicks` says.
UidSet pickInBox(const Editor& editor, const Camera& camera, const Marquee& box);

/// The point under `pixel` that is level with `reference`. Near and above the horizon it stops at a far limit, and
/// where the camera sees the floor edge on, it slides in the plane of the picture instead.
Vec3 levelPointAt(const Camera& camera, const Vec2& pixel, const Vec3& reference);
/// What would be touched there: the set, a prop, or the ground within the same limits. Locked things count.
Touch touchAt(const Editor& editor, const Camera& camera, const Vec2& pixel, const UidSet& ignored = {});

} // namespace hitmark
