#include "edit/camera_edits.h"

#include "base/numbers.h"
#include "edit/key_edits.h"
#include "edit/mark_edits.h"
#include "edit/playhead_ties.h"
#include "edit/scene_moments.h"
#include "scene/references.h"
#include "stage/features/audio/schema.h"
#include "stage/features/camera/camera.h"
#include "stage/features/camera/schema.h"
#include "stage/features/environment/schema.h"
#include "stage/features/frame/frame.h"
#include "stage/features/frame/schema.h"
#include "stage/features/look/look.h"
#include "stage/features/say/schema.h"
#include "stage/features/shot/schema.h"

namespace hitmark {

namespace {

/// A script means the frame that it gives.
double slackAtPlayhead(const Snapshot& from) {
    return (from.isInteractive ? framesNearCut : 0.49) / from.stage->fps;
}

/// Of those that start together, the last, which is the one that shows. Null if none starts about now.
const Shot* shotStartingAtPlayhead(const Snapshot& from) {
    const Shot* nearest = nullptr;
    double least = slackAtPlayhead(from);
    for (const Shot& shot : from.stage->shots) {
        if (const double gap = std::abs(shot.start - from.time); shot.isWritten() && gap <= least) {
            least = gap;
            nearest = &shot;
        }
    }
    return nearest;
}

bool isMomentOf(const Snapshot& from, const SceneMoment& moment, const std::string& actor) {
    if (moment.actor) {
        return moment.actor->id == actor;
    }
    const Element& thing = from.element(moment.element);
    return thing.kind == kinds::say && thing.value(prop::speaker).actor == actor;
}

/// Tied as was typed; or to what happens at the playhead, and of that to what the subject does; or to what is just
/// about to happen; or else to what happened last.
TimeRef startOfCut(Scene& scene, const Snapshot& from, const std::string& camera) {
    if (!from.isInteractive || from.isAtPlayhead(0) || typedTie(from)) {
        return timeAtPlayhead(scene, from);
    }
    const Element* shooting = scene.withId(kinds::camera, camera);
    const Element* frame = shooting ? shooting->first(kinds::frame) : nullptr;
    const double slack = slackAtPlayhead(from);
    const std::string subject = frame ? frame->value(prop::framedSubject).actor : "";
    std::vector<SceneMoment> moments = momentsToTieTo(from);
    std::erase_if(moments, [&](const SceneMoment& moment) {
        // What is so from the start does not happen, and what a camera does is not seen.
        return moment.time < 1e-6 || (moment.actor && lensOf(*moment.actor)) || !from.scene.find(moment.element);
    });
    double sinceLast = from.time;
    for (const SceneMoment& moment : moments) {
        sinceLast = moment.time <= from.time ? std::min(sinceLast, from.time - moment.time) : sinceLast;
    }
    const double longestLead = std::max(slack, std::min(2.0, sinceLast / 3));
    std::erase_if(moments, [&](const SceneMoment& moment) { return moment.time > from.time + longestLead; });
    const auto best = std::ranges::min_element(moments, {}, [&](const SceneMoment& moment) {
        const double gap = roundTo(std::abs(from.time - moment.time), 6);
        return std::tuple(gap > slack ? gap : 0, !isMomentOf(from, moment, subject), gap, moment.sort);
    });
    if (best == moments.end()) {
        return timeAtPlayhead(scene, from);
    }
    TimeRef start = anchorOf(scene, best->element, best->ofElement());
    if (const double gap = from.time - best->time; std::abs(gap) > slack) {
        // Rounded down, so that the cut shows on the playhead's own frame.
        const double steps = from.stage->fps < 100 ? 100 : 1000;
        start.seconds = std::floor(gap * steps + 1e-9) / steps;
    }
    return start;
}

} // namespace

Edit addCameraFrom(const Snapshot& from, const Camera& view) {
    const double lens = view.size.y / view.size.x * 18 / std::tan(view.fieldOfView / 2);
    const Element camera =
        Element::make(kinds::camera)
            .set(prop::id, freeId(from.scene.root(), "camera", true))
            .set(prop::position, roundTo(view.pose.position, 3))
            .set(prop::euler,
                 roundTo(toEulerDegrees(view.pose.rotation, unitY * glm::degrees(yawOf(-view.forward()))), 2))
            .set(prop::lens, std::max(1.0, std::round(lens)));
    return withThing(from.scene, camera);
}

Edit cutTo(const Snapshot& from, const std::string& camera) {
    if (const Shot* present = shotStartingAtPlayhead(from)) {
        const auto recut = [&](Element& shot) {
            shot.set(prop::shotCamera, {camera});
            if (const std::optional<TimeRef> typed = from.isAtPlayhead(0) ? std::nullopt : typedTie(from)) {
                shot.set(prop::start, *typed);
            }
        };
        return {from.scene.update(present->element, recut), {present->element}};
    }
    Scene scene = from.scene;
    const auto shotOf = [](const std::string& id, const TimeRef& start) {
        return Element::make(kinds::shot).set(prop::shotCamera, {id}).set(prop::start, start);
    };
    // What was seen until now must not change with the first cut.
    if (const std::optional<std::size_t> seen = from.stage->cameraAt(0);
        from.stage->shots.empty() && seen && from.time > 0 && from.stage->actors[*seen].id != camera) {
        scene = scene.add(shotOf(from.stage->actors[*seen].id, {}));
    }
    const TimeRef start = startOfCut(scene, from, camera);
    return withThing(scene, shotOf(camera, start));
}

Edit editEnvironment(const Scene& scene) {
    const Element* existing = scene.first(kinds::environment);
    return existing ? Edit(scene, {existing->uid}) : withThing(scene, Element::make(kinds::environment));
}

Edit addSound(const Snapshot& from, const std::string& file) {
    Scene scene = from.scene;
    const TimeRef start = timeAtPlayhead(scene, from);
    return withThing(scene, Element::make(kinds::audio).set(prop::soundFile, file).set(prop::start, start));
}

CameraRig::CameraRig(Snapshot from, Uid camera, bool autoKey)
    : m_from(std::move(from)), m_camera(camera), m_autoKey(autoKey) {
    const std::size_t index = m_from.actorIndex(camera);
    const StageActor& actor = m_from.stage->actors[index];
    m_isAimed = framedCastOf(actor) ||
                std::ranges::any_of(looksOf(actor), [&](const Look& look) { return look.weightAt(m_from.time) > 0; });
    Evaluator evaluator(*m_from.stage, m_from.time);
    m_parent = evaluator.parentFrameOf(index);
    m_pose = evaluator.frameOf({index});
    if (const Lens* lens = lensOf(actor)) {
        m_pose.rotation *= glm::conjugate(lens->shakeAt(m_from.time));
    }
}

Scene CameraRig::reframed(const SolvedFraming& solved, const Transform& pose) const {
    const Element& frame = required(m_from.element(m_camera).first(kinds::frame));
    const double depth = cameraOf(*m_from.stage, m_from.actorIndex(m_camera), m_from.time, Vec2(1)).focusDistance;
    const Vec3 shift = m_pose.unapply(pose.position) / depth;
    const Vec3 before = m_pose.rotation * unitZ;
    const Vec3 after = pose.rotation * unitZ;
    const bool standsIn = frame.has(prop::overShoulder) && !required(framedCastOf(m_from.actor(m_camera))).over;
    return m_from.scene.update(frame.uid, [&](Element& edited) {
        const auto set = [&](const Property<double>& property, double value, int decimals) {
            edited.set(property, roundTo(std::clamp(value, property.min, property.max), decimals));
        };
        const bool circles = pose.rotation != m_pose.rotation;
        const bool dollies = !circles && std::abs(shift.z) > glm::length(Vec2(shift));
        if (standsIn && (circles || dollies)) {
            // With an angle it would go back behind the shoulder, so it is written as the shot that it shows.
            if (required(framedCastOf(m_from.actor(m_camera))).with && !frame.has(prop::secondSubject)) {
                edited.set(prop::secondSubject, frame.value(prop::overShoulder));
            }
            edited.unset(prop::overShoulder);
            set(prop::framingAngle, solved.angle, 1);
            set(prop::framingElevation, solved.elevation, 1);
            set(prop::framingDistance, frame.value(prop::framingDistance) * solved.room, 3);
        }
        if (circles) {
            const double turn = glm::degrees(yawOf(after) - yawOf(before));
            const double rise = glm::degrees(angleBetween(before, unitY) - angleBetween(after, unitY));
            set(prop::framingAngle, std::remainder(solved.angle + turn, 360), 1);
            set(prop::framingElevation, solved.elevation + rise, 1);
        } else if (dollies) {
            // From where it stands, which a wall may have made closer than was asked for, or a group farther.
            const double room = shift.z < 0 || standsIn ? solved.room : std::max(solved.room, 1.0);
            set(prop::framingDistance, frame.value(prop::framingDistance) * room * (1 + shift.z), 3);
        } else if (shift != Vec3(0)) {
            set(prop::panTrim, frame.value(prop::panTrim) - glm::degrees(std::atan(shift.x)), 2);
            set(prop::tiltTrim, frame.value(prop::tiltTrim) + glm::degrees(std::atan(shift.y)), 2);
        }
    });
}

Scene CameraRig::placed(const Transform& pose) const {
    if (const SolvedFraming* solved = solvedFramingOf(m_from.actor(m_camera))) {
        return reframed(*solved, pose);
    }
    const Transform own{m_parent.unapply(pose.position), glm::conjugate(m_parent.rotation) * pose.rotation};
    Snapshot next = m_from;
    if (pose.position != m_pose.position) {
        next.scene = setValue(next, {m_camera}, prop::position, roundTo(own.position, 3), m_autoKey);
    }
    if (!m_isAimed && pose.rotation != m_pose.rotation) {
        next.scene =
            setValue(next, {m_camera}, prop::euler,
                     roundTo(toEulerDegrees(own.rotation, valueOf(m_from, {m_camera}, prop::euler)), 2), m_autoKey);
    }
    return next.scene;
}

} // namespace hitmark
