#include "editor/viewport/view_controller.h"

#include "edit/camera_edits.h"
#include "edit/casting_edits.h"
#include "edit/element_edits.h"
#include "edit/mark_edits.h"
#include "edit/mark_ties.h"
#include "edit/place_edits.h"
#include "edit/procedural_edits.h"
#include "editor/labels.h"
#include "editor/qt_text.h"
#include "editor/shown_moment.h"
#include "editor/viewport/set_gestures.h"
#include "editor/viewport/sketch.h"
#include "editor/viewport/stage_gestures.h"
#include "stage/extent.h"
#include "stage/features/action/schema.h"
#include "stage/features/architecture/schema.h"
#include "stage/features/camera/camera.h"
#include "stage/features/camera/schema.h"
#include "stage/features/crowd/schema.h"
#include "stage/features/path/schema.h"
#include "stage/features/place/place.h"
#include "stage/features/projectile/flight.h"
#include "stage/features/set/set.h"
#include "stage/recording/agents.h"

namespace hitmark {

namespace {

constexpr double nearestZoom = 0.05;
constexpr double farthestZoom = 20'000;

/// A floor, or a street or a hill. A drag that starts on one selects what stands on it.
bool isUnderfoot(const Editor& editor, Uid element) {
    const StageActor& actor = required(editor.stage().actor(element));
    return actor.kind == kinds::floor ||
           (isOfSet(actor) && isImported(actor.asset) && actor.model->bounds.radius() * actor.own.scale.x > 4);
}

/// What someone would click with the Path tool to give it marks of its own, rather than to go to it.
bool isPerformer(const StageActor& actor) {
    return actor.kind == kinds::camera || actor.kind == kinds::crowd ||
           (actor.kind == kinds::actor && actor.model && !isOfSet(actor) && !furnishingOf(actor.asset.get()) &&
            (actor.skeleton().isHumanoid || actor.model->isSkinned()));
}

/// Like an action, it goes after the selected step.
Edit markFromClick(Editor& editor, Uid actor, const Vec3& position) {
    const std::shared_ptr<const ActorPath> path = required(editor.stage().actor(actor)).path;
    const std::vector<Uid> steps = path ? path->markElements : std::vector<Uid>();
    const auto selected =
        std::find_if(steps.rbegin(), steps.rend(), [&](Uid step) { return editor.selection().contains(step); });
    if (selected != steps.rend() && selected != steps.rbegin()) {
        const auto nameOf = [&](Uid element) { return labelOf(required(editor.scene().find(element))); };
        emit editor.notice(
            QString("The new mark is between '%1' and '%2'. To add at the end, select %3 or the last mark.")
                .arg(nameOf(*selected), nameOf(*selected.base()), nameOf(actor)));
        return addMark(editor.snapshot(), actor, position, *selected.base());
    }
    const Snapshot from = editor.snapshot();
    const Edit edit = drawMark(from, actor, position, !isOnShownMoment(editor));
    return {withStartsTied(from, edit.scene), edit.made};
}

/// The groups that it is in, outermost first, and then the actor itself.
std::vector<Uid> nestOf(const Editor& editor, Uid actor) {
    std::vector<Uid> nest{actor};
    for (std::optional<std::size_t> above = parentOf(required(editor.stage().actor(actor))); above;
         above = parentOf(editor.stage().actors[*above])) {
        if (const StageActor& parent = editor.stage().actors[*above]; parent.kind == kinds::actor && !parent.model) {
            nest.insert(nest.begin(), parent.element);
        }
    }
    return nest;
}

} // namespace

std::optional<std::size_t> ViewController::lookedThrough() const {
    if (!through) {
        return std::nullopt;
    }
    const std::optional<std::size_t> chosen = m_editor.stage().indexOf(*through);
    return chosen ? chosen : m_editor.stage().cameraAt(m_editor.time());
}

Vec2 ViewController::frameSize() const {
    const Vec2 shape(m_editor.stage().aspect, 1);
    const Vec2 room = 0.94 * size / shape;
    return shape * std::min(room.x, room.y);
}

Camera ViewController::camera() const {
    const std::optional<std::size_t> actor = lookedThrough();
    if (!actor) {
        const bool isNarrowed = size.x / size.y < m_keptAspect;
        return isNarrowed ? orbit.camera({size.x, size.x / m_keptAspect}).widenedTo(size) : orbit.camera(size);
    }
    return cameraOf(m_editor.stage(), *actor, m_editor.time(), frameSize()).widenedTo(size);
}

QString ViewController::name() const {
    if (const std::optional<std::size_t> actor = lookedThrough()) {
        const StageActor& seer = m_editor.stage().actors[*actor];
        const Shot* shot =
            m_editor.stage().actor(through.value_or(0)) ? nullptr : m_editor.stage().shotAt(m_editor.time());
        return QString::fromStdString((shot && shot->name != seer.id ? shot->name + "  ·  " : "") + seer.id)
                   .simplified() +
               QString("  ·  %1 mm").arg(lensOf(seer) ? lensOf(seer)->focalLength.at(m_editor.time()).x : 0, 0, 'f', 0);
    }
    if (!orbit.orthographic) {
        return "Perspective";
    }
    if (orbit.pitch == pi / 2) {
        return staysOverhead ? "Plan" : "Top";
    }
    return orbit.yaw == 0 ? "Front" : "Side";
}

void ViewController::press(Qt::MouseButton button, const Pointer& pointer) {
    if (const std::optional<std::size_t> flown = lookedThrough()) {
        m_editor.beginGesture(flight(*flown, button, pointer), pointer);
    } else if (button == Qt::MiddleButton || pointer.alt()) {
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
            .finish =
                [this, before = orbit](bool cancelled) {
                    if (cancelled) {
                        orbit = before;
                    }
                }};
}

Gesture ViewController::flight(std::size_t flown, Qt::MouseButton button, const Pointer& start) {
    const Uid element = m_editor.stage().actors[flown].element;
    Gesture gesture{.label = "Fly Camera", .click = [this, start] { selectAt(start.pixel); }};
    if (m_editor.isLocked(element)) {
        return gesture;
    }
    gesture.update = [this, button, start, view = camera(),
                      rig = CameraRig(m_editor.snapshot(), element, m_editor.modes().autoKey)](const Pointer& pointer) {
        const Vec2 moved = pointer.pixel - start.pixel;
        Transform pose = rig.pose();
        const Vec3 focus = pose.apply(-unitZ * view.focusDistance);
        if (button == Qt::RightButton) {
            pose.position = glm::mix(focus, pose.position, std::exp(-(moved.x + moved.y) / 200));
        } else if (start.shift()) {
            pose.position += pose.rotation * Vec3(-moved.x, moved.y, 0) * view.metresPerPixelAt(focus);
        } else {
            // A plain drag pans and tilts, keeping the scene under the pointer; the rest circle what it looks at.
            const bool circles = rig.isAimed() || button == Qt::MiddleButton || start.alt();
            const Vec2 angles = moved * (circles ? -1.0 / 160 : view.metresPerPixelAt(focus) / view.focusDistance);
            pose.rotation = yawRotation(angles.x) * pose.rotation * glm::angleAxis(angles.y, unitX);
            if (circles) {
                pose.position = focus + pose.rotation * unitZ * view.focusDistance;
            }
        }
        m_editor.document().preview(rig.placed(pose));
    };
    return gesture;
}

Gesture ViewController::leftButton(const Pointer& pointer) {
    const Camera view = camera();
    Selection& selection = m_editor.selection();
    const Tool tool = m_editor.modes().tool;
    if (tool == Tool::Wall || tool == Tool::Floor) {
        return sketchGesture(m_editor, view, pointer);
    }
    if (tool == Tool::Place) {
        return placeGesture(m_editor, view, pointer);
    }
    const bool pushes = tool == Tool::Push;
    if (const std::optional<Handle> handle = pickHandle(m_editor, view, pointer.pixel)) {
        const Gesture drag = handleDrag(m_editor, view, *handle, pointer);
        return handle->type == Handle::Type::MoveLevel ? overSurfaces(m_editor, view, drag) : drag;
    }
    if (const std::optional<BoneHit> hit =
            m_editor.modes().posing || pushes ? pickBone(m_editor, view, pointer.pixel) : std::nullopt) {
        selection.select(hit->actor, hit->bone);
        if (!pushes) {
            return {};
        }
        const ActorFrame& frame = m_editor.frame().actors[required(m_editor.stage().indexOf(hit->actor))];
        const Vec3 tip = frame.world.apply(frame.posture.tip(frame.posture.skeleton().find(hit->bone)));
        return forceDrag(m_editor, view, tip,
                         [from = m_editor.snapshot(), bone = Subject{hit->actor, hit->bone}](const Vec3& vector) {
                             return addForce(from, bone, vector);
                         });
    }
    if (const std::optional<MarkRef> mark = pickMark(m_editor, view, pointer.pixel)) {
        // While one path is being drawn, Shift and a click on another's mark means "go there too".
        if (const Element* active = m_editor.activeActor();
            tool == Tool::Path && pointer.shift() && active && active->uid != mark->actor->element &&
            active->kind->holds(kinds::path) && !m_editor.isLocked(active->uid) &&
            m_editor.stage().actor(active->uid)) {
            const Vec3 position = mark->position();
            const Uid other = mark->element();
            const Edit edit = markFromClick(m_editor, active->uid, position);
            m_editor.document().preview(edit.scene);
            return placeMark({rideOn(m_editor.snapshot(), *edit.made.begin(), other), edit.made}, position, "Add Mark");
        }
        if (mark->isAction()) {
            selection.click(mark->element(), pointer.shift());
            const bool hasOwnSpot = required(m_editor.scene().find(mark->element())).kind != kinds::stand;
            return hasOwnSpot ? actionDrag(m_editor, view, mark->element(), mark->position()) : Gesture();
        }
        return grab(mark->element(), mark->position(), pointer, "Move Mark");
    }
    if (m_editor.modes().tool == Tool::Path) {
        return pathTool(pointer);
    }
    if (const Uid actor = pickActor(m_editor, view, pointer.pixel)) {
        // A path lies on the floor, and has the better claim.
        if (!isUnderfoot(m_editor, actor) || !pickPath(m_editor, view, pointer.pixel)) {
            return grabActor(actor, pointer);
        }
    }
    if (const std::optional<PathHit> path = pickPath(m_editor, view, pointer.pixel)) {
        selection.click(path->actor, pointer.shift());
        return {};
    }
    return boxSelection(pointer);
}

Gesture ViewController::grab(Uid element, const Vec3& anchor, const Pointer& pointer, const QString& label) {
    Selection& selection = m_editor.selection();
    const bool wasSelected = selection.contains(element);
    const bool extends = pointer.shift();
    // Shift also means height, so it takes something out of the selection only if no drag follows.
    selection.click(element, extends && !wasSelected);
    Gesture gesture = overSurfaces(m_editor, camera(), levelDrag(m_editor, camera(), anchor, label));
    gesture.click = [&selection, element, wasSelected, extends] {
        if (!extends) {
            selection.select(element);
        } else if (wasSelected) {
            selection.toggle(element);
        }
    };
    return gesture;
}

Gesture ViewController::grabActor(Uid actor, const Pointer& pointer) {
    const Camera view = camera();
    Selection& selection = m_editor.selection();
    // A first click takes the outermost group, and each further one goes a level in.
    const std::vector<Uid> nest = nestOf(m_editor, actor);
    const auto chosen = std::find_if(nest.rbegin(), nest.rend(), [&](Uid each) { return selection.contains(each); });
    const Uid held = chosen == nest.rend() ? nest.front() : *chosen;
    if (chosen == nest.rend() && isUnderfoot(m_editor, actor)) {
        Gesture box = boxSelection(pointer);
        box.click = [&selection, held, extends = pointer.shift()] { selection.click(held, extends); };
        return box;
    }
    // It is held at the height at which it was grabbed, so that it does not leap to the pointer.
    const Ray ray = view.rayThrough(pointer.pixel);
    const Touch touch = touchAt(m_editor, view, pointer.pixel);
    const std::optional<AgentHit> agent =
        m_editor.stage().crowd(actor) ? pickAgent(m_editor, view, pointer.pixel) : std::nullopt;
    const bool isOfSet = touch.thing == actor && hitmark::isOfSet(required(m_editor.stage().actor(actor)));
    const Vec3 place = isOfSet ? touch.point : placeOf(m_editor, {actor}).position;
    Gesture gesture = grab(held, ray.at(agent ? agent->distance : glm::dot(place - ray.origin, ray.direction)), pointer,
                           "Move Actor");
    if (agent && agent->crowd == actor && held == actor) {
        selection.selectAgent(agent->agent);
    }
    if (chosen != nest.rend() && chosen != nest.rbegin() && !pointer.shift()) {
        gesture.click = [&selection, inner = *std::prev(chosen)] { selection.select(inner); };
    }
    return gesture;
}

Gesture ViewController::boxSelection(const Pointer& pointer) {
    return m_editor.boxSelection(m_marquee, pointer, [this](const Marquee& box) {
        UidSet found = pickInBox(m_editor, camera(), box);
        const char* sort = !found.empty() && m_editor.stage().actor(*found.begin()) ? "thing" : "mark";
        m_editor.showReadout(
            {found.empty() ? "" : QString("%1 %2%3").arg(found.size()).arg(sort, found.size() == 1 ? "" : "s")});
        return found;
    });
}

Gesture ViewController::pathTool(const Pointer& pointer) {
    const Element* active = m_editor.activeActor();
    const StageActor* selected = active ? m_editor.stage().actor(active->uid) : nullptr;
    // One path may be drawn across another.
    if (const std::optional<PathHit> path = pickPath(m_editor, camera(), pointer.pixel);
        path && (!selected || path->actor == selected->element || (!selected->path && !isPerformer(*selected)))) {
        return placeMark(addMark(m_editor.snapshot(), path->actor, path->position, path->before), path->position,
                         "Insert Mark");
    }
    if (!selected || (isOfSet(*selected) && !selected->asset)) {
        // A wall is often still selected from being drawn.
        active = nullptr;
    }
    Touch touch =
        touchAt(m_editor, camera(), pointer.pixel, active ? familyOf(m_editor.scene(), {active->uid}) : UidSet());
    // The set, and a prop while a path is being drawn, are places to go to.
    if (const StageActor* clicked = m_editor.stage().actor(pickActor(m_editor, camera(), pointer.pixel));
        clicked && (!active || clicked != selected)) {
        if (active ? isPerformer(*clicked) : !isOfSet(*clicked) || furnishingOf(clicked->asset.get())) {
            m_editor.selection().select(clicked->element);
            return {};
        }
    }
    touch = steppedTouch(m_editor, camera(), pointer, touch);
    const Vec3 position = standingPointFor(m_editor.snapshot(), touch);
    if (!active) {
        return placeMark(addCharacter(m_editor.snapshot(), position), position, "Add Character");
    }
    if (m_editor.isLocked(active->uid)) {
        emit m_editor.notice("That actor is locked");
        return {};
    }
    if (!active->kind->holds(kinds::path)) {
        emit m_editor.notice("A " + toQt(active->kind->label).toLower() + " cannot have a path");
        return {};
    }
    return placeMark(markFromClick(m_editor, active->uid, position), position, "Add Mark", touch.thing);
}

/// Adding and then dragging are one step.
Gesture ViewController::placeMark(const Edit& edit, const Vec3& position, const QString& label,
                                  std::optional<Uid> touched) {
    m_editor.document().preview(edit.scene);
    m_editor.selection().set(edit.made);
    if (touched) {
        tieDroppedMark(m_editor, m_editor.selection().primary(), *touched);
    }
    return overSurfaces(m_editor, camera(), levelDrag(m_editor, camera(), position, label));
}

void ViewController::selectAt(const Vec2& pixel) {
    const std::optional<MarkRef> mark = lookedThrough() ? std::nullopt : pickMark(m_editor, camera(), pixel);
    Uid element = mark ? mark->element() : pickActor(m_editor, camera(), pixel);
    if (const std::vector<Uid> nest = mark || element == 0 ? std::vector<Uid>() : nestOf(m_editor, element);
        !nest.empty()) {
        const auto chosen = std::ranges::find_if(nest, [&](Uid each) { return m_editor.selection().contains(each); });
        element = chosen == nest.end() ? nest.front() : *chosen;
    }
    if (element == 0) {
        m_editor.selection().clear();
    } else if (element != m_editor.selection().primary()) {
        m_editor.selection().click(element, false);
    }
    if (const std::optional<AgentHit> agent = pickAgent(m_editor, camera(), pixel); agent && agent->crowd == element) {
        m_editor.selection().selectAgent(agent->agent);
    }
}

void ViewController::zoom(const Vec2& pixel, double steps) {
    const Camera view = camera();
    if (const std::optional<std::size_t> flown = lookedThrough()) {
        if (const Uid element = m_editor.stage().actors[*flown].element; !m_editor.isLocked(element)) {
            const CameraRig rig(m_editor.snapshot(), element, m_editor.modes().autoKey);
            m_editor.apply("Fly Camera",
                           rig.placed(rig.pose() * Transform{unitZ * view.focusDistance * (std::pow(0.9, steps) - 1)}));
        }
        return;
    }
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
            bounds.push_back({mark.position() - Vec3(1, 0, 1), mark.position() + Vec3(1, 1.8, 1)});
        }
    }
    const UidSet family = familyOf(m_editor.scene(), m_editor.selection().elements());
    for (std::size_t i = 0; i < m_editor.stage().actors.size(); ++i) {
        if (const StageActor& actor = m_editor.stage().actors[i]; family.contains(actor.element)) {
            const Crowd* crowd = m_editor.stage().crowd(actor.element);
            const Bounds extent = crowd ? Agents(m_editor.stage(), *crowd, m_editor.time()).extent()
                                        : extentOf(actor, m_editor.frame().actors[i]);
            bounds.push_back({extent.min - 0.2, extent.max + 0.2});
            const Flight* flight = flightOf(actor);
            for (int piece = 0; flight && piece <= 4; ++piece) {
                const Vec3 point =
                    flight->frameAt(glm::mix(flight->launch, flight->hit.value_or(flight->landing), piece / 4.0))
                        .position;
                bounds.push_back({point - 1.0, point + 1.0});
            }
        }
    }
    if (bounds.empty()) {
        frameAll();
    } else {
        frameBoxes(bounds);
    }
}

void ViewController::frameAll() {
    std::vector<Bounds> bounds = extentOf(m_editor.stage());
    if (bounds.empty()) {
        const double ground = m_editor.stage().ground.level();
        bounds.push_back({{-4, ground, -4}, {4, ground + 1.5, 4}});
    }
    frameBoxes(bounds);
}

void ViewController::frameBoxes(const std::vector<Bounds>& boxes) {
    m_keptAspect = 0;
    orbit.frame(boxes, size);
}

void ViewController::look(ViewPreset preset) {
    if (staysOverhead) {
        return;
    }
    through.reset();
    const Orbit usual;
    orbit.orthographic = preset != ViewPreset::Perspective;
    if (orbit.orthographic) {
        orbit.yaw = preset == ViewPreset::Side ? pi / 2 : 0;
        orbit.pitch = preset == ViewPreset::Top ? pi / 2 : 0;
    } else {
        orbit.yaw = usual.yaw;
        orbit.pitch = usual.pitch;
    }
}

} // namespace hitmark
