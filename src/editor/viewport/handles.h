/// The gizmos, knobs and buttons that the selection has in the viewport.
#pragma once

#include "edit/key_edits.h"
#include "editor/viewport/picking.h"

namespace hitmark {

/// Something to grab in the viewport, laid out in pixels so that drawing and picking agree.
struct Handle {
    enum class Type {
        MoveAxis,
        MoveLevel,
        Turn,
        ScaleAxis,
        ScaleAll,
        Speed,
        Direction,
        FixLeg,
        Force,
        Slide,
        Place,
        Posing
    };
    Type type = Type::MoveAxis;
    int axis = 0; ///< Or which of several, such as `PoseHandles::parts`.
    Vec3 pivot{0};
    Vec3 direction{0};
    /// A line through these points, which ends in the knob.
    std::vector<Vec2> outline;
    Uid element =
        0; ///< The mark of a speed or direction handle, the path of an unsolved leg, a force, or a posed actor.
    /// Of one that slides along its direction, or is placed like a mark: the undo step's name, and the scene with the
    /// pivot moved.
    QString label;
    std::function<Scene(const Snapshot&, const Vec3&)> moved;
    /// What of `element` it sets, if that is one number, and how many times as fast as the knob that grows.
    const Property<double>* measure = nullptr;
    double gain = 1;
    Uid surface = 0; ///< Of one that is placed: the thing on whose surface it goes, while the pointer is over that.

    const Vec2& knob() const { return outline.back(); }
    bool isSameAs(const Handle& other) const {
        return type == other.type && axis == other.axis && element == other.element;
    }
};

/// A speed handle stands this many pixels from its mark.
inline constexpr double speedHandleBase = 30;
inline constexpr double speedHandlePerSpeed = 18;
/// The length of a force's arrow for each rad/s.
inline constexpr double forceArrowScale = 0.06;
inline const Vec2 fixButtonSize{128, 22};

/// A push that is selected, or is near the playhead.
struct ShownPush {
    Uid element = 0;
    Vec3 force{0};
    std::vector<std::pair<Vec3, double>> tips; ///< Of each bone that it reaches, with that bone's share.
};
std::vector<ShownPush> shownPushes(const Editor& editor);

/// The selected actors, or the selected bone.
std::vector<Subject> selectedSubjects(const Editor& editor);
/// The subject's place in the world, with the scale of the frame that its position is in. It must be on the stage.
Transform placeOf(const Editor& editor, const Subject& subject);

std::vector<Handle> handlesOf(const Editor& editor, const Camera& camera);
std::optional<Handle> pickHandle(const Editor& editor, const Camera& camera, const Vec2& pixel);

} // namespace hitmark
