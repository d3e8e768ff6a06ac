#include "editor/viewport/handles.h"
#include "base/numbers.h"
#include "edit/body_edits.h"
#include "edit/projectile_edits.h"
#include "editor/viewport/set_handles.h"
#include "rig/ik/pose_handles.h"
#include "stage/features/action/schema.h"
#include "stage/features/architecture/schema.h"
#include "stage/features/collider/collider.h"
#include "stage/features/force/force.h"
#include "stage/features/force/schema.h"
#include "stage/features/projectile/flight.h"
#include "stage/features/projectile/schema.h"

namespace hitmark {

namespace {

constexpr double gizmoPixels = 84;

class HandleLayout {
public:
    explicit HandleLayout(const Camera& camera) : m_camera(camera) {}

    std::vector<Handle> take() { return std::move(m_handles); }

    void addGizmo(Tool tool, const Vec3& pivot, const Quat& ownAxes) {
        const double size = gizmoPixels * m_camera.metresPerPixelAt(pivot);
        for (int axis = 0; axis < 3; ++axis) {
            const Vec3 direction = tool == Tool::Scale ? ownAxes * Mat3(1)[axis] : Mat3(1)[axis];
            const bool seenEndOn = std::abs(glm::dot(direction, viewDirection(pivot))) > 0.985;
            if (tool == Tool::Rotate) {
                add({Handle::Type::Turn, axis, pivot, direction}, ring(pivot, direction, 0.9 * size));
            } else if (!seenEndOn) {
                add({tool == Tool::Move ? Handle::Type::MoveAxis : Handle::Type::ScaleAxis, axis, pivot, direction},
                    {pivot + direction * (0.2 * size), pivot + direction * size});
            }
        }
        if (tool != Tool::Rotate) {
            add({tool == Tool::Move ? Handle::Type::MoveLevel : Handle::Type::ScaleAll, 0, pivot}, {pivot});
        }
    }

    void addMarkHandles(const MarkRef& mark) {
        const Vec3 pivot = mark.position();
        const Vec3 velocity = mark.velocity();
        const double settled = std::min(mark.timing().arrive + 1,
                                        mark.timing().leave > mark.timing().arrive ? mark.timing().leave : infinity);
        const double yaw = mark.mark().heading.value_or(
            mark.path->trajectory->yawAt(mark.index == 0 ? mark.timing().arrive : settled));
        const Vec3 direction = unitOr(velocity, mark.frame.rotation * yawRotation(yaw) * unitZ);
        const auto out = [&](double pixels) { return pivot + direction * (pixels * m_camera.metresPerPixelAt(pivot)); };
        const double reach = speedHandleBase + speedHandlePerSpeed * std::min(glm::length(velocity), 15.0);
        add({Handle::Type::Direction, 0, pivot, direction, {}, mark.element()}, {out(reach), out(reach + 36)});
        add({Handle::Type::Speed, 0, pivot, direction, {}, mark.element()}, {pivot, out(reach)});
    }

    void addKnobs(std::vector<Handle> knobs) {
        for (Handle& knob : knobs) {
            const Vec3 pivot = knob.pivot;
            // One that slides straight at the eye cannot be dragged.
            if (knob.type != Handle::Type::Slide || std::abs(glm::dot(knob.direction, viewDirection(pivot))) < 0.985) {
                add(std::move(knob), {pivot});
            }
        }
    }

    void addPoseHandles(Uid actor, const ActorFrame& frame) {
        const PoseHandles handles(frame.posture.skeleton());
        for (std::size_t i = 0; i < PoseHandles::parts.size(); ++i) {
            if (handles.bone(i) != noBone) {
                const Vec3 pivot = frame.bonePosition(handles.bone(i));
                add({Handle::Type::Posing, static_cast<int>(i), pivot, unitY, {}, actor}, {pivot});
            }
        }
    }

    void addForce(const ShownPush& push) {
        const Vec3 tip = push.tips.front().first;
        add({Handle::Type::Force, 0, tip, push.force, {}, push.element}, {tip, tip + push.force * forceArrowScale});
    }

    void addFixButton(const MarkRef& mark) {
        const Vec3 middle =
            mark.frame.apply((mark.path->spec.marks[mark.index - 1].position + mark.mark().position) / 2.0);
        add({Handle::Type::FixLeg, static_cast<int>(mark.index), middle, {}, {}, mark.path->element}, {middle});
    }

    void addArcHandles(const Snapshot& now, const Element& projectile) {
        const Arc arc = Arc::of(now, projectile.uid);
        const auto addKnob = [&](Handle::Type type, int which, const Vec3& pivot,
                                 const std::function<Arc(const Vec3&)>& change) {
            add({type,
                 which,
                 pivot,
                 unitY,
                 {},
                 projectile.uid,
                 "Drag Arc",
                 [uid = projectile.uid, change](const Snapshot& from, const Vec3& to) {
                     return reshapeArc(from, uid, change(to));
                 }},
                {pivot});
        };
        if (projectile.value(prop::origin).point) {
            addKnob(Handle::Type::Place, 0, arc.from, [arc](const Vec3& to) { return Arc{to, arc.to, arc.seconds}; });
        }
        if (projectile.value(prop::aim).actor.empty()) {
            addKnob(Handle::Type::Place, 1, arc.to, [arc](const Vec3& to) { return Arc{arc.from, to, arc.seconds}; });
        }
        addKnob(Handle::Type::Slide, 0, arc.at(arc.seconds / 2), [arc](const Vec3& to) { return arc.raisedTo(to.y); });
    }

    /// `frame` is the actor's or the bone's, in the world.
    void addColliderHandles(const Collider& collider, const Transform& frame) {
        const Volume volume = collider.volume;
        const auto addKnob = [&](Handle::Type type, int which, const Vec3& outward,
                                 const std::function<Volume(const Vec3&)>& change) {
            const Vec3 pivot = frame.apply(volume.center + outward * volume.reachAlong(unitOr(outward, unitY)));
            add({type,
                 which,
                 pivot,
                 unitOr(frame.rotation * outward, unitY),
                 {},
                 collider.element,
                 "Reshape Collider",
                 [uid = collider.element, frame, change](const Snapshot& from, const Vec3& to) {
                     return reshapeCollider(from.scene, uid, change(frame.unapply(to)));
                 }},
                {pivot});
        };
        addKnob(Handle::Type::Place, 0, Vec3(0),
                [volume](const Vec3& to) { return volume.movedBy(to - volume.center); });
        for (int face = 0; face < 6; ++face) {
            const Vec3 axis = Mat3(1)[face / 2];
            const Vec3 outward = volume.rotation * axis * (face % 2 == 0 ? 1.0 : -1.0);
            addKnob(Handle::Type::Slide, face, outward, [volume, axis, outward](const Vec3& to) {
                const double reach = volume.reachAlong(outward);
                const double gain =
                    std::max(glm::dot(to - volume.center, outward) - reach, volume.isSphere() ? -reach : -2 * reach);
                // A box's other faces stay where they are.
                return volume.isSphere() ? volume.grownBy(gain)
                                         : Volume{volume.type, volume.center + outward * (gain / 2),
                                                  volume.half + axis * (gain / 2), volume.rotation};
            });
        }
    }

private:
    Vec3 viewDirection(const Vec3& point) const {
        return m_camera.orthographic ? m_camera.forward() : unitOr(point - m_camera.pose.position, unitZ);
    }

    /// Only the half toward the camera, unless it is seen nearly face on.
    std::vector<Vec3> ring(const Vec3& pivot, const Vec3& axis, double radius) const {
        const Vec3 toward = across(-viewDirection(pivot), axis);
        const Vec3 start = unitOr(toward, sideways(axis));
        const double sweep = glm::length(toward) < 0.5 ? pi : 0.58 * pi;
        std::vector<Vec3> points;
        for (int i = -24; i <= 24; ++i) {
            points.push_back(pivot + glm::angleAxis(sweep * i / 24, axis) * start * radius);
        }
        return points;
    }

    void add(Handle handle, const std::vector<Vec3>& points) {
        for (const Vec3& point : points) {
            const std::optional<Vec2> pixel = m_camera.project(point);
            if (!pixel) {
                return;
            }
            handle.outline.push_back(*pixel);
        }
        m_handles.push_back(std::move(handle));
    }

    const Camera& m_camera;
    std::vector<Handle> m_handles;
};

/// Does nothing for a collider that the stage has left out.
void layoutCollider(HandleLayout& layout, const Editor& editor, Uid element) {
    const Element* holder = editor.scene().thingAround(element);
    const std::optional<std::size_t> actor = holder ? editor.stage().indexOf(holder->uid) : std::nullopt;
    if (!actor) {
        return;
    }
    const ActorFrame& frame = editor.frame().actors[*actor];
    for (const Collider& collider : collidersOf(editor.stage().actors[*actor])) {
        if (collider.element == element) {
            layout.addColliderHandles(collider, frame.world * frameOfBone(frame.posture, collider.bone));
        }
    }
}

/// A `seat` or a `grip`.
void layoutFitting(HandleLayout& layout, const Editor& editor, const Element& fitting) {
    const Element* holder = editor.scene().thingAround(fitting.uid);
    if (const std::optional<std::size_t> actor = holder ? editor.stage().indexOf(holder->uid) : std::nullopt) {
        const Transform world = editor.frame().actors[*actor].world;
        const auto moved = [uid = fitting.uid, world](const Snapshot& from, const Vec3& to) {
            return from.scene.update(uid, [&](Element& edited) {
                edited.set(prop::fittingPosition, roundTo(world.unapply(to), lengthDecimals));
            });
        };
        layout.addKnobs({{Handle::Type::Place,
                          0,
                          world.apply(fitting.value(prop::fittingPosition)),
                          unitY,
                          {},
                          fitting.uid,
                          "Move",
                          moved,
                          nullptr,
                          1,
                          holder->uid}});
    }
}

double pixelsToHandle(const Handle& handle, const Vec2& pixel) {
    if (handle.type == Handle::Type::FixLeg) {
        return glm::all(glm::lessThan(glm::abs(pixel - handle.knob()), fixButtonSize / 2.0)) ? 0 : infinity;
    }
    double distance = glm::distance(handle.knob(), pixel) - (handle.type == Handle::Type::Turn ? 0 : 3);
    const bool onlyKnob = handle.type == Handle::Type::Force || handle.type == Handle::Type::Speed ||
                          handle.type == Handle::Type::Direction;
    for (std::size_t i = 0; !onlyKnob && i + 1 < handle.outline.size(); ++i) {
        distance = std::min(distance, distanceToSegment(pixel, handle.outline[i], handle.outline[i + 1]));
    }
    return distance;
}

} // namespace

std::vector<ShownPush> shownPushes(const Editor& editor) {
    std::vector<ShownPush> shown;
    for (std::size_t index = 0; index < editor.stage().actors.size(); ++index) {
        const StageActor& actor = editor.stage().actors[index];
        const ActorFrame& frame = editor.frame().actors[index];
        for (std::size_t i = 0; editor.isVisible(actor.element) && i < pushesOf(actor).size(); ++i) {
            const Force& force = forcesOf(actor)[i];
            if (editor.selection().contains(force.element) || std::abs(editor.time() - force.time) < 0.2) {
                shown.push_back({force.element, force.vector});
                for (const Push::Share& share : pushesOf(actor)[i].shares) {
                    shown.back().tips.emplace_back(frame.world.apply(frame.posture.tip(share.bone)), share.part);
                }
            }
        }
    }
    return shown;
}

std::vector<Subject> selectedSubjects(const Editor& editor) {
    std::vector<Subject> subjects;
    for (const StageActor& actor : editor.stage().actors) {
        if (editor.selection().contains(actor.element) && !editor.isLocked(actor.element) && !flightOf(actor)) {
            const std::string& bone = editor.selection().bone();
            subjects.push_back({actor.element, actor.skeleton().find(bone) == noBone ? "" : bone});
        }
    }
    return subjects;
}

Transform placeOf(const Editor& editor, const Subject& subject) {
    const std::size_t index = required(editor.stage().indexOf(subject.owner));
    const ActorFrame& frame = editor.frame().actors[index];
    const BoneIndex bone = frame.posture.skeleton().find(subject.part);
    if (bone == noBone) {
        return {frame.world.position, frame.world.rotation,
                Evaluator(editor.stage(), editor.time()).parentFrameOf(index).scale};
    }
    const Vec3 keyedScale = valueOf(editor.snapshot(), subject, prop::scale);
    const double scale = frame.world.scale.y * glm::length(Vec3(frame.posture.matrices()[bone][1])) /
                         (keyedScale.y != 0 ? keyedScale.y : 1);
    return {frame.bonePosition(bone), frame.boneRotation(bone), Vec3(scale)};
}

std::vector<Handle> handlesOf(const Editor& editor, const Camera& camera) {
    HandleLayout layout(camera);
    std::vector<MarkRef> chosen;
    Bounds pivots;
    for (const MarkRef& mark : visibleMarks(editor)) {
        if (editor.isLocked(mark.element())) {
            continue;
        }
        if (!mark.timing().solved) {
            layout.addFixButton(mark);
        }
        if (editor.selection().contains(mark.element())) {
            chosen.push_back(mark);
            pivots.add(mark.position());
        }
    }
    Quat ownAxes = noRotation;
    for (const Subject& subject : selectedSubjects(editor)) {
        const Transform place = placeOf(editor, subject);
        const std::size_t index = required(editor.stage().indexOf(subject.owner));
        const StageActor& actor = editor.stage().actors[index];
        // The origin of a wall or a floor may be anywhere.
        const bool isOutline = actor.kind == kinds::wall || actor.kind == kinds::floor;
        pivots.add(isOutline && actor.model ? editor.frame().actors[index].world.apply(
                                                  horizontal(actor.middle) + unitY * actor.model->bounds.min.y)
                                            : place.position);
        ownAxes = place.rotation;
        if (editor.modes().posing) {
            layout.addPoseHandles(subject.owner, editor.frame().actors[index]);
        }
    }
    const Tool tool = editor.modes().tool;
    for (const ShownPush& push : shownPushes(editor)) {
        if (!editor.isLocked(push.element)) {
            layout.addForce(push);
        }
    }
    const Element* primary =
        editor.isLocked(editor.selection().primary()) ? nullptr : editor.scene().find(editor.selection().primary());
    if (primary && primary->kind == kinds::projectile && editor.stage().actor(primary->uid)) {
        layout.addArcHandles(editor.snapshot(), *primary);
    } else if (primary && primary->kind == kinds::collider) {
        layoutCollider(layout, editor, primary->uid);
    } else if (primary && (primary->kind == kinds::seat || primary->kind == kinds::grip)) {
        layoutFitting(layout, editor, *primary);
    }
    if (primary && tool == Tool::Select && editor.selection().elements().size() == 1 &&
        editor.stage().actor(primary->uid)) {
        layout.addKnobs(setHandlesOf(editor, camera, primary->uid));
    }
    if (tool == Tool::Move || tool == Tool::Rotate || tool == Tool::Scale) {
        if (!pivots.empty()) {
            layout.addGizmo(tool, pivots.center(), ownAxes);
        }
    } else if (chosen.size() == 1 && !chosen.front().isAction()) {
        layout.addMarkHandles(chosen.front());
    }
    return layout.take();
}

std::optional<Handle> pickHandle(const Editor& editor, const Camera& camera, const Vec2& pixel) {
    std::optional<Handle> best;
    double nearest = 6;
    for (const Handle& handle : handlesOf(editor, camera)) {
        // Seen from low down, a mark's handles can fall on the mark, which then has the better claim.
        const bool coversItsMark = (handle.type == Handle::Type::Speed || handle.type == Handle::Type::Direction) &&
                                   glm::distance(camera.project(handle.pivot).value_or(Vec2(-1)), pixel) < 7;
        if (const double distance = pixelsToHandle(handle, pixel); distance <= nearest && !coversItsMark) {
            nearest = distance;
            best = handle;
        }
    }
    return best;
}

} // namespace hitmark
