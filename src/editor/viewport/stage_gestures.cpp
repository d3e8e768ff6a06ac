#include "editor/viewport/stage_gestures.h"

#include "base/numbers.h"
#include "edit/action_edits.h"
#include "edit/element_edits.h"
#include "edit/mark_edits.h"
#include "edit/pose_edits.h"
#include "editor/viewport/transformer.h"
#include "stage/features/force/schema.h"
#include "stage/features/path/schema.h"
#include "stage/features/path/spots.h"

namespace hitmark {

namespace {

constexpr double lengthStep = 0.25;
constexpr double angleStep = pi / 12;
constexpr double ratioStep = 0.1;

double snapped(const Editor& editor, const Pointer& pointer, double value, double step) {
    return editor.modes().snapInSpace != pointer.control() ? std::round(value / step) * step : value;
}

Gesture axisDrag(Editor& editor, const Camera& camera, const Handle& handle, const Pointer& start) {
    const auto along = [=](const Pointer& pointer) {
        return camera.rayThrough(pointer.pixel).closestAlong(handle.pivot, handle.direction);
    };
    return {"Move", [&editor, along, handle, grabbed = along(start).value_or(0),
                     selection = Transformer(editor, handle.pivot)](const Pointer& pointer) {
                if (const std::optional<double> now = along(pointer)) {
                    const double origin = handle.pivot[handle.axis];
                    editor.document().preview(selection.moved(
                        handle.direction * (snapped(editor, pointer, origin + *now - grabbed, lengthStep) - origin)));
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
    return {"Rotate", [&editor, angleAt, handle, last = angleAt(start).value_or(0), total = 0.0,
                       selection = Transformer(editor, handle.pivot)](const Pointer& pointer) mutable {
                const double now = angleAt(pointer).value_or(last);
                total += wrapAngle(now - std::exchange(last, now));
                editor.document().preview(
                    selection.turned(glm::angleAxis(snapped(editor, pointer, total, angleStep), handle.direction)));
            }};
}

Gesture scaleDrag(Editor& editor, const Camera& camera, const Handle& handle, const Pointer& start) {
    const Vec2 center = camera.project(handle.pivot).value_or(start.pixel);
    return {"Scale",
            [&editor, handle, start, center, selection = Transformer(editor, handle.pivot)](const Pointer& pointer) {
                const Vec2 arm = start.pixel - center;
                const Vec2 moved = pointer.pixel - start.pixel;
                const bool all = handle.type == Handle::Type::ScaleAll;
                const double ratio = all ? std::exp((moved.x - moved.y) / 120)
                                         : 1 + glm::dot(moved, arm) / std::max(glm::dot(arm, arm), 1.0);
                const double factor = std::max(snapped(editor, pointer, ratio, ratioStep), 0.01);
                editor.document().preview(
                    selection.scaled(all ? Vec3(factor) : Vec3(1) + Mat3(1)[handle.axis] * (factor - 1)));
            }};
}

/// Follows the pointer at the height of `now`, or with Shift, straight up and down.
Vec3 levelPointFor(const Editor& editor, const Camera& camera, const Pointer& pointer, const Vec3& anchor, Vec3 now) {
    if (!pointer.shift()) {
        return snappedPoint(editor, pointer, levelPointAt(camera, pointer.pixel, {anchor.x, now.y, anchor.z}));
    }
    if (const std::optional<double> height = camera.rayThrough(pointer.pixel).closestAlong(horizontal(now), unitY)) {
        // The ground holds on to what comes within a few pixels of it.
        const double ground = editor.stage().ground.heightAt({now.x, *height, now.z});
        const bool isNearGround = std::abs(*height - ground) < 4 * camera.metresPerPixelAt(now);
        now.y = isNearGround ? ground : snapped(editor, pointer, *height, lengthStep);
    }
    return now;
}

Gesture knobDrag(Editor& editor, const Camera& camera, const Handle& handle) {
    return {handle.label,
            [&editor, camera, handle, now = handle.pivot, from = editor.snapshot()](const Pointer& pointer) mutable {
                if (handle.type == Handle::Type::Place) {
                    now = levelPointFor(editor, camera, pointer, handle.pivot, now);
                } else if (const std::optional<double> along =
                               camera.rayThrough(pointer.pixel).closestAlong(handle.pivot, handle.direction)) {
                    now = handle.pivot + handle.direction * *along;
                }
                editor.document().preview(handle.moved(from, now));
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
            [&editor, pointAt, which, actor = handle.element, grabbed = pointAt(start),
             from = editor.snapshot()](const Pointer& pointer) {
                const Vec3 by = (pointAt(pointer) - grabbed) * (pointer.shift() ? unitY : Vec3(1));
                editor.document().preview(moveHandle(from, actor, which, by, editor.modes().autoKey));
            },
        .click = [&editor, actor = handle.element,
                  bone = skeleton[PoseHandles(skeleton).bone(which)].name] { editor.selection().select(actor, bone); }};
}

Gesture speedDrag(Editor& editor, const Camera& camera, const Handle& handle) {
    return {"Set Speed", [&editor, camera, handle, scene = editor.scene()](const Pointer& pointer) {
                if (const std::optional<double> along =
                        camera.rayThrough(pointer.pixel).closestAlong(handle.pivot, handle.direction)) {
                    const double speed =
                        (*along / camera.metresPerPixelAt(handle.pivot) - speedHandleBase) / speedHandlePerSpeed;
                    editor.document().preview(
                        setMarkSpeed(scene, {handle.element},
                                     roundTo(std::clamp(snapped(editor, pointer, speed, 0.5), 0.0, 100.0), 1)));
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
                editor.document().preview(setMarkDirection(
                    scene, handle.element, snapped(editor, pointer, wrapAngle(yaw - zero), angleStep), speed));
            }};
}

} // namespace

Vec3 snappedPoint(const Editor& editor, const Pointer& pointer, const Vec3& point) {
    return {snapped(editor, pointer, point.x, lengthStep), point.y, snapped(editor, pointer, point.z, lengthStep)};
}

Gesture levelDrag(Editor& editor, const Camera& camera, const Vec3& anchor, const QString& label) {
    return {label, [&editor, camera, anchor, now = anchor,
                    selection = Transformer(editor, anchor)](const Pointer& pointer) mutable {
                now = levelPointFor(editor, camera, pointer, anchor, now);
                editor.document().preview(selection.moved(now - anchor));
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
            }};
}

Gesture forceDrag(Editor& editor, const Camera& camera, const Vec3& tip,
                  const std::function<Edit(const Vec3&)>& withVector) {
    return {"Push", [&editor, camera, tip, withVector](const Pointer& pointer) {
                const Ray ray = camera.rayThrough(pointer.pixel);
                const Edit edit = withVector(
                    roundTo((ray.at(ray.hitPlane(tip, camera.forward()).value_or(0)) - tip) / forceArrowScale, 1));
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
