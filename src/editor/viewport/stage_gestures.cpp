#include "editor/viewport/stage_gestures.h"

#include "base/numbers.h"
#include "edit/action_edits.h"
#include "edit/element_edits.h"
#include "edit/mark_edits.h"
#include "edit/pose_edits.h"
#include "editor/qt_text.h"
#include "editor/timeline/rows.h"
#include "editor/viewport/drag_steps.h"
#include "editor/viewport/transformer.h"
#include "stage/features/action/schema.h"
#include "stage/features/architecture/architecture.h"
#include "stage/features/force/schema.h"
#include "stage/features/path/schema.h"
#include "stage/features/path/spots.h"

namespace hitmark {

namespace {

QString axisName(const Handle& handle) {
    return QChar('X' + handle.axis) + QString(" ");
}

/// A door or a window keeps to its wall, so it goes less far than the pointer.
class MoveReporter {
public:
    MoveReporter(Editor& editor, const Vec3& anchor) : m_editor(editor), m_anchor(anchor), m_opening(openingPlace()) {}

    void report(const Vec3& by) const {
        const std::optional<Vec3> now = m_opening ? openingPlace() : std::nullopt;
        m_editor.showReadout(moveReadout(m_anchor, m_anchor + (now ? *now - *m_opening : by)));
    }

private:
    std::optional<Vec3> openingPlace() const {
        const StageActor* actor = m_editor.stage().actor(m_editor.selection().primary());
        return actor && openingOf(*actor) && m_editor.selection().elements().size() == 1
                   ? std::optional(placeOf(m_editor, {actor->element}).position)
                   : std::nullopt;
    }

    Editor& m_editor;
    Vec3 m_anchor;
    std::optional<Vec3> m_opening;
};

Gesture axisDrag(Editor& editor, const Camera& camera, const Handle& handle, const Pointer& start) {
    const auto along = [=](const Pointer& pointer) {
        return camera.rayThrough(pointer.pixel).closestAlong(handle.pivot, handle.direction);
    };
    return {"Move", [&editor, camera, along, handle, grabbed = along(start).value_or(0),
                     reporter = MoveReporter(editor, handle.pivot),
                     selection = Transformer(editor, handle.pivot)](const Pointer& pointer) {
                if (const std::optional<double> now = along(pointer)) {
                    const Vec3 by =
                        handle.direction * DragSteps(editor, camera, pointer, handle.pivot).length(*now - grabbed);
                    editor.document().preview(selection.moved(by));
                    reporter.report(by);
                }
            }};
}

Gesture turnDrag(Editor& editor, const Camera& camera, const Handle& handle, const Pointer& start) {
    const bool edgeOn = std::abs(glm::dot(camera.rayThrough(start.pixel).direction, handle.direction)) < 0.2;
    const auto angleAt = [=](const Pointer& pointer) -> std::optional<double> {
        const Ray ray = camera.rayThrough(pointer.pixel);
        if (edgeOn) {
            // A ring seen as a line is rolled like a wheel.
            const Vec3 rolling = camera.pose.rigidInverse().rotation * glm::cross(handle.direction, -camera.forward());
            return glm::dot(pointer.pixel, Vec2(rolling.x, -rolling.y)) / 75;
        }
        const std::optional<double> distance = ray.hitPlane(handle.pivot, handle.direction);
        if (!distance) {
            return std::nullopt;
        }
        const Vec3 spoke = ray.at(*distance) - handle.pivot;
        const Vec3 zero = sideways(handle.direction);
        return std::atan2(glm::dot(glm::cross(zero, spoke), handle.direction), glm::dot(zero, spoke));
    };
    return {"Rotate", [&editor, camera, angleAt, handle, last = angleAt(start).value_or(0), total = 0.0,
                       selection = Transformer(editor, handle.pivot)](const Pointer& pointer) mutable {
                const double now = angleAt(pointer).value_or(last);
                total += wrapAngle(now - std::exchange(last, now));
                const double angle = DragSteps(editor, camera, pointer, handle.pivot).angle(total);
                editor.document().preview(selection.turned(glm::angleAxis(angle, handle.direction)));
                editor.showReadout({axisName(handle) + readoutNumber(glm::degrees(angle), 1, true) + "°"});
            }};
}

Gesture scaleDrag(Editor& editor, const Camera& camera, const Handle& handle, const Pointer& start) {
    const Vec2 center = camera.project(handle.pivot).value_or(start.pixel);
    return {"Scale", [&editor, camera, handle, start, center,
                      selection = Transformer(editor, handle.pivot)](const Pointer& pointer) {
                const Vec2 arm = start.pixel - center;
                const Vec2 moved = pointer.pixel - start.pixel;
                const bool all = handle.type == Handle::Type::ScaleAll;
                const double ratio = all ? std::exp((moved.x - moved.y) / 120)
                                         : 1 + glm::dot(moved, arm) / std::max(glm::dot(arm, arm), 1.0);
                const double factor = std::max(DragSteps(editor, camera, pointer, handle.pivot).factor(ratio), 0.01);
                editor.document().preview(
                    selection.scaled(all ? Vec3(factor) : Vec3(1) + Mat3(1)[handle.axis] * (factor - 1)));
                editor.showReadout({(all ? "" : axisName(handle)) + "×" + readoutNumber(factor, 2)});
            }};
}

/// Follows the pointer at the height of `now`, or with Shift, straight up and down.
Vec3 levelPointFor(const Editor& editor, const Camera& camera, const Pointer& pointer, const Vec3& anchor, Vec3 now) {
    if (!pointer.shift()) {
        const Vec3 point = levelPointAt(camera, pointer.pixel, {anchor.x, now.y, anchor.z});
        return DragSteps(editor, camera, pointer, point).levelFrom(anchor, point);
    }
    if (const std::optional<double> height = camera.rayThrough(pointer.pixel).closestAlong(horizontal(now), unitY)) {
        // The ground holds on to what comes within a few pixels of it.
        const double ground = editor.stage().ground.heightAt({now.x, *height, now.z});
        const bool isNearGround = std::abs(*height - ground) < 4 * camera.metresPerPixelAt(now);
        now.y = isNearGround ? ground : anchor.y + DragSteps(editor, camera, pointer, now).length(*height - anchor.y);
    }
    return now;
}

/// From what the edit has made of the knob, which may have rounded it or held it back.
Readout knobReadout(const Editor& editor, const Camera& camera, const Handle& handle, const Snapshot& from) {
    if (const Element* element = handle.measure ? editor.scene().find(handle.element) : nullptr) {
        const double value = element->value(*handle.measure);
        const QString unit = handle.measure->unit.empty() ? "" : " " + toQt(handle.measure->unit);
        return {QString("%1 %2%3  ·  %4")
                    .arg(toQt(handle.measure->label), readoutNumber(value, 3), unit,
                         readoutNumber(value - from.element(handle.element).value(*handle.measure), 3, true))};
    }
    const std::vector<Handle> handles = handlesOf(editor, camera);
    const auto moved = std::ranges::find_if(handles, [&](const Handle& each) { return each.isSameAs(handle); });
    return moved == handles.end() ? Readout() : moveReadout(handle.pivot, moved->pivot);
}

Gesture knobDrag(Editor& editor, const Camera& camera, const Handle& handle) {
    return {handle.label,
            [&editor, camera, handle, now = handle.pivot, from = editor.snapshot()](const Pointer& pointer) mutable {
                const Touch touch =
                    handle.surface != 0 && !pointer.shift() ? touchAt(editor, camera, pointer.pixel) : Touch();
                if (handle.surface != 0 && touch.thing == handle.surface) {
                    now = touch.point;
                } else if (handle.type == Handle::Type::Place) {
                    now = levelPointFor(editor, camera, pointer, handle.pivot, now);
                } else if (const std::optional<double> along =
                               camera.rayThrough(pointer.pixel).closestAlong(handle.pivot, handle.direction)) {
                    const DragSteps steps(editor, camera, pointer, handle.pivot);
                    now = handle.pivot + handle.direction * (steps.length(*along * handle.gain) / handle.gain);
                }
                editor.document().preview(handle.moved(from, now));
                editor.showReadout(knobReadout(editor, camera, handle, from));
            }};
}

/// In the upright plane that faces the camera, or on the level if that looks down. With Shift, straight up and down.
Gesture poseDrag(Editor& editor, const Camera& camera, const Handle& handle, const Pointer& start) {
    const Vec3 normal = std::abs(camera.forward().y) > 0.9 ? unitY : glm::normalize(horizontal(camera.forward()));
    const auto pointAt = [=](const Pointer& pointer) {
        const Ray ray = camera.rayThrough(pointer.pixel);
        const std::optional<double> distance = ray.hitPlane(handle.pivot, normal);
        return distance ? ray.at(*distance) : handle.pivot;
    };
    const auto which = static_cast<std::size_t>(handle.axis);
    const Skeleton& skeleton = required(editor.stage().actor(handle.element)).skeleton();
    return {
        .label = "Pose",
        .update =
            [&editor, camera, pointAt, which, handle, grabbed = pointAt(start),
             from = editor.snapshot()](const Pointer& pointer) {
                const DragSteps steps(editor, camera, pointer, handle.pivot);
                const Vec3 free = (pointAt(pointer) - grabbed) * (pointer.shift() ? unitY : Vec3(1));
                const Vec3 by(steps.length(free.x), steps.length(free.y), steps.length(free.z));
                editor.document().preview(moveHandle(from, handle.element, which, by, editor.modes().autoKey));
                editor.showReadout(knobReadout(editor, camera, handle, from));
            },
        .click = [&editor, actor = handle.element,
                  bone = skeleton[PoseHandles(skeleton).bone(which)].name] { editor.selection().select(actor, bone); }};
}

Gesture speedDrag(Editor& editor, const Camera& camera, const Handle& handle) {
    return {"Set Speed", [&editor, camera, handle, scene = editor.scene()](const Pointer& pointer) {
                if (const std::optional<double> along =
                        camera.rayThrough(pointer.pixel).closestAlong(handle.pivot, handle.direction)) {
                    const double pulled =
                        (*along / camera.metresPerPixelAt(handle.pivot) - speedHandleBase) / speedHandlePerSpeed;
                    const double speed =
                        std::clamp(DragSteps(editor, camera, pointer, handle.pivot).speed(pulled), 0.0, 100.0);
                    editor.document().preview(setMarkSpeed(scene, {handle.element}, speed));
                    editor.showReadout({readoutNumber(speed, 1) + " m/s"});
                }
            }};
}

Gesture directionDrag(Editor& editor, const Camera& camera, const Handle& handle) {
    const std::vector<MarkRef> marks = visibleMarks(editor);
    const auto mark = std::ranges::find(marks, handle.element, &MarkRef::element);
    HITMARK_ASSERT(mark != marks.end());
    const double speed = glm::length(mark->velocity());
    const double zero = headingOf(mark->frame * mark->path->frameOfMark(mark->index));
    return {"Set Direction", [&editor, camera, handle, speed, zero, scene = editor.scene()](const Pointer& pointer) {
                const double yaw = yawOf(levelPointAt(camera, pointer.pixel, handle.pivot) - handle.pivot);
                const double angle = DragSteps(editor, camera, pointer, handle.pivot).angle(wrapAngle(yaw - zero));
                editor.document().preview(setMarkDirection(scene, handle.element, angle, speed));
                editor.showReadout({"Heading " + readoutNumber(glm::degrees(angle), 1) + "°"});
            }};
}

} // namespace

Gesture levelDrag(Editor& editor, const Camera& camera, const Vec3& anchor, const QString& label) {
    return {label, [&editor, camera, anchor, now = anchor, reporter = MoveReporter(editor, anchor),
                    selection = Transformer(editor, anchor)](const Pointer& pointer) mutable {
                now = levelPointFor(editor, camera, pointer, anchor, now);
                const Vec3 by = selection.stoppedAtWalls(now - anchor);
                editor.document().preview(selection.moved(by));
                reporter.report(by);
            }};
}

Gesture actionDrag(Editor& editor, const Camera& camera, Uid action, const Vec3& spot) {
    return {"Move Action", [&editor, camera, action, spot, from = editor.snapshot()](const Pointer& pointer) {
                // What is under the pointer is found as the stage was, since the actor may now sit on it.
                editor.document().cancelPreview();
                const std::optional<Scene> retargeted =
                    retarget(from, action, pickActor(editor, camera, pointer.pixel));
                editor.document().preview(
                    retargeted ? *retargeted : standToward(from, action, levelPointAt(camera, pointer.pixel, spot)));
                const Element& edited = required(editor.scene().find(action));
                editor.showReadout({retargeted ? labelOf(edited)
                                               : "From " + readoutNumber(edited.value(prop::standingAngle), 0) + "°"});
            }};
}

Gesture forceDrag(Editor& editor, const Camera& camera, const Vec3& tip,
                  const std::function<Edit(const Vec3&)>& withVector) {
    return {"Push", [&editor, camera, tip, withVector](const Pointer& pointer) {
                const Ray ray = camera.rayThrough(pointer.pixel);
                const Vec3 vector =
                    roundTo((ray.at(ray.hitPlane(tip, camera.forward()).value_or(0)) - tip) / forceArrowScale, 1);
                const Edit edit = withVector(vector);
                editor.showReadout({readoutNumber(glm::length(vector), 1) + " rad/s"});
                editor.document().preview(edit.scene);
                editor.selection().set(edit.made);
            }};
}

Gesture handleDrag(Editor& editor, const Camera& camera, const Handle& handle, const Pointer& start) {
    switch (handle.type) {
    case Handle::Type::MoveAxis: return axisDrag(editor, camera, handle, start);
    case Handle::Type::MoveLevel: return levelDrag(editor, camera, handle.pivot, "Move");
    case Handle::Type::Turn: return turnDrag(editor, camera, handle, start);
    case Handle::Type::ScaleAxis:
    case Handle::Type::ScaleAll: return scaleDrag(editor, camera, handle, start);
    case Handle::Type::Speed: return speedDrag(editor, camera, handle);
    case Handle::Type::Direction: return directionDrag(editor, camera, handle);
    case Handle::Type::Force:
        return forceDrag(
            editor, camera, handle.pivot, [scene = editor.scene(), force = handle.element](const Vec3& vector) {
                return Edit(scene.update(force, [&](Element& edited) { edited.set(prop::vector, vector); }), {force});
            });
    case Handle::Type::Slide:
    case Handle::Type::Place: return knobDrag(editor, camera, handle);
    case Handle::Type::Posing: return poseDrag(editor, camera, handle, start);
    case Handle::Type::FixLeg: break;
    }
    return {.click = [&editor, handle] {
        editor.apply("Switch to Natural", applyFix(editor.scene(), {"", {{handle.element, "solver", "natural"}}}));
    }};
}

} // namespace hitmark
