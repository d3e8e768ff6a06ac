#include "editor/viewport/view_controller.h"

#include "editor/edits/element_edits.h"
#include "editor/edits/mark_edits.h"
#include "editor/edits/procedural_edits.h"
#include "editor/viewport/stage_gestures.h"
#include "rig/builtin_models.h"

namespace hitmark {

namespace {

constexpr double nearestZoom = 0.05;
constexpr double farthestZoom = 20'000;

} // namespace

QString ViewController::name() const {
    if (!orbit.orthographic) {
        return "Perspective";
    }
    if (orbit.pitch == pi / 2) {
        return staysOverhead ? "Plan" : "Top";
    }
    return orbit.yaw == 0 ? "Front" : "Side";
}

void ViewController::press(Qt::MouseButton button, const Pointer& pointer) {
    if (button == Qt::MiddleButton || pointer.alt()) {
        m_editor.beginGesture(navigation(button, pointer), pointer);
    } else if (button == Qt::LeftButton) {
        m_editor.beginGesture(leftButton(pointer), pointer);
    }
}

Gesture ViewController::navigation(Qt::MouseButton button, const Pointer& start) {
    const bool dollies = button == Qt::RightButton;
    const bool pans = staysOverhead || start.shift() || (button == Qt::MiddleButton && start.alt());
    return {.update =
                [this, before = orbit, view = camera(), start, dollies, pans](const Pointer& pointer) {
                    const Vec2 moved = pointer.pixel - start.pixel;
                    if (dollies) {
                        orbit.distance = std::clamp(before.distance * std::exp(-(moved.x + moved.y) / 200), nearestZoom,
                                                    farthestZoom);
                    } else if (pans) {
                        orbit.target = before.target + view.pose.rotation * Vec3(-moved.x, moved.y, 0) *
                                                           view.metresPerPixelAt(before.target);
                    } else {
                        orbit.yaw = before.yaw - moved.x / 160;
                        orbit.pitch = std::clamp(before.pitch + moved.y / 160, -pi / 2, pi / 2);
                        orbit.orthographic = false;
                    }
                },
            .finish = [this, before = orbit](bool cancelled) { orbit = cancelled ? before : orbit; }};
}

Gesture ViewController::leftButton(const Pointer& pointer) {
    const Camera view = camera();
    Selection& selection = m_editor.selection();
    const bool pushes = m_editor.modes().tool == Tool::Push;
    if (const std::optional<Handle> handle = pickHandle(m_editor, view, pointer.pixel)) {
        return handleDrag(m_editor, view, *handle, pointer);
    }
    if (const std::optional<BoneHit> hit =
            m_editor.modes().posing || pushes ? pickBone(m_editor, view, pointer.pixel) : std::nullopt) {
        selection.select(hit->actor, hit->bone);
        const ActorFrame& frame = m_editor.frame().actors[m_editor.stage().indexOf(hit->actor).value_or(0)];
        const Vec3 tip = frame.world.apply(frame.posture.tip(frame.posture.skeleton().find(hit->bone)));
        return !pushes ? Gesture()
                       : forceDrag(m_editor, view, tip,
                                   [from = m_editor.snapshot(), bone = Subject{hit->actor, hit->bone}](
                                       const Vec3& vector) { return addForce(from, bone, vector); });
    }
    if (const std::optional<MarkRef> mark = pickMark(m_editor, view, pointer.pixel)) {
        return grab(mark->element(), mark->mark().position, pointer, "Move Mark");
    }
    if (m_editor.modes().tool == Tool::Path) {
        return pathTool(pointer);
    }
    if (const Uid actor = pickActor(m_editor, view, pointer.pixel)) {
        // It is held at the height at which it was grabbed, so that it does not leap to the pointer.
        const Ray ray = view.rayThrough(pointer.pixel);
        const Vec3 place = placeOf(m_editor, {actor}).position;
        return grab(actor, ray.at(glm::dot(place - ray.origin, ray.direction)), pointer, "Move Actor");
    }
    if (const std::optional<PathHit> path = pickPath(m_editor, view, pointer.pixel)) {
        selection.click(path->actor, pointer.shift());
        return {};
    }
    return m_editor.boxSelection(m_marquee, pointer,
                                 [this](const Marquee& box) { return pickInBox(m_editor, camera(), box); });
}

Gesture ViewController::grab(Uid element, const Vec3& anchor, const Pointer& pointer, const QString& label) {
    Selection& selection = m_editor.selection();
    const bool wasSelected = selection.contains(element);
    const bool extends = pointer.shift();
    // Shift also means height, so it takes something out of the selection only if no drag follows.
    selection.click(element, extends && !wasSelected);
    Gesture gesture = levelDrag(m_editor, camera(), anchor, label);
    gesture.click = [&selection, element, wasSelected, extends] {
        if (!extends) {
            selection.select(element);
        } else if (wasSelected) {
            selection.toggle(element);
        }
    };
    return gesture;
}

Gesture ViewController::pathTool(const Pointer& pointer) {
    if (const std::optional<PathHit> path = pickPath(m_editor, camera(), pointer.pixel)) {
        return placeMark(addMark(m_editor.scene(), path->actor, path->position, path->before), path->position,
                         "Insert Mark");
    }
    const Element* active = m_editor.activeActor();
    const Uid clicked = pickActor(m_editor, camera(), pointer.pixel);
    if (clicked != 0 && (!active || clicked != active->uid)) {
        m_editor.selection().select(clicked);
        return {};
    }
    const Vec3 position = snappedPoint(m_editor, pointer, floorAt(pointer.pixel));
    if (!active) {
        return placeMark(addActor(m_editor.snapshot(), std::string(mannequinName), position), position,
                         "Add Character");
    }
    if (m_editor.isLocked(active->uid)) {
        emit m_editor.notice("That actor is locked");
        return {};
    }
    return placeMark(addMark(m_editor.scene(), active->uid, position), position, "Add Mark");
}

/// Adding and then dragging are one step.
Gesture ViewController::placeMark(const Edit& edit, const Vec3& position, const QString& label) {
    m_editor.document().preview(edit.scene);
    m_editor.selection().set(edit.made);
    return levelDrag(m_editor, camera(), position, label);
}

void ViewController::selectAt(const Vec2& pixel) {
    const std::optional<MarkRef> mark = pickMark(m_editor, camera(), pixel);
    const Uid element = mark ? mark->element() : pickActor(m_editor, camera(), pixel);
    if (element == 0) {
        m_editor.selection().clear();
    } else if (element != m_editor.selection().primary()) {
        m_editor.selection().click(element, false);
    }
}

void ViewController::zoom(const Vec2& pixel, double steps) {
    const Camera view = camera();
    const Ray ray = view.rayThrough(pixel);
    const Vec3 under = ray.at(ray.hitPlane(orbit.target, view.forward()).value_or(0));
    const double distance = std::clamp(orbit.distance * std::pow(0.85, steps), nearestZoom, farthestZoom);
    orbit.target = glm::mix(under, orbit.target, distance / orbit.distance);
    orbit.distance = distance;
}

void ViewController::frameSelection() {
    std::vector<Bounds> bounds;
    for (const MarkRef& mark : visibleMarks(m_editor)) {
        if (m_editor.selection().contains(mark.element()) || m_editor.selection().contains(mark.path->element)) {
            bounds.push_back({mark.mark().position - Vec3(1, 0, 1), mark.mark().position + Vec3(1, 1.8, 1)});
        }
    }
    for (std::size_t i = 0; i < m_editor.stage().actors.size(); ++i) {
        if (const StageActor& actor = m_editor.stage().actors[i]; m_editor.selection().contains(actor.element)) {
            const Bounds extent = extentOf(actor, m_editor.frame().actors[i]);
            bounds.push_back({extent.min - 0.2, extent.max + 0.2});
        }
    }
    bounds.empty() ? frameAll() : orbit.frame(bounds, size);
}

void ViewController::frameAll() {
    std::vector<Bounds> bounds = extentOf(m_editor.stage());
    if (bounds.empty()) {
        bounds.push_back({{-4, 0, -4}, {4, 1.5, 4}});
    }
    orbit.frame(bounds, size);
}

void ViewController::look(ViewPreset preset) {
    if (staysOverhead) {
        return;
    }
    const Orbit usual;
    orbit.orthographic = preset != ViewPreset::Perspective;
    orbit.yaw = preset == ViewPreset::Perspective ? usual.yaw : (preset == ViewPreset::Side ? pi / 2 : 0);
    orbit.pitch = preset == ViewPreset::Perspective ? usual.pitch : (preset == ViewPreset::Top ? pi / 2 : 0);
}

} // namespace hitmark
