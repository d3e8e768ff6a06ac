#include "edit/camera_edits.h"

#include "base/numbers.h"
#include "edit/key_edits.h"
#include "edit/link_edits.h"
#include "scene/references.h"
#include "stage/extent.h"
#include "stage/features/attach/schema.h"
#include "stage/features/audio/schema.h"
#include "stage/features/camera/camera.h"
#include "stage/features/camera/schema.h"
#include "stage/features/environment/schema.h"
#include "stage/features/look/look.h"
#include "stage/features/look/schema.h"
#include "stage/features/shot/schema.h"
#include "stage/recording/agents.h"

namespace hitmark {

namespace {

/// Of those who are on their feet.
std::optional<std::size_t> nearestCharacter(const Stage& stage, Evaluator& evaluator, std::size_t actor) {
    std::optional<std::size_t> nearest;
    double least = infinity;
    for (std::size_t other = 0; other < stage.actors.size(); ++other) {
        const bool isCharacter = stage.actors[other].kind == kinds::actor && stage.actors[other].skeleton().size() > 0;
        if (other == actor || !isCharacter || evaluator.bodyOf(other)) {
            continue;
        }
        const double distance = glm::distance(evaluator.middleOf({other}), evaluator.middleOf({actor}));
        if (distance < least) {
            least = distance;
            nearest = other;
        }
    }
    return nearest;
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
    const Shot* present = from.stage->shotAt(from.time);
    if (present && from.isAtPlayhead(present->start)) {
        return {from.scene.update(present->element, [&](Element& shot) { shot.set(prop::shotCamera, {camera}); }),
                {present->element}};
    }
    Scene scene = from.scene;
    const auto shotOf = [&](const std::string& id, double start) {
        return Element::make(kinds::shot)
            .set(prop::shotCamera, {id})
            .set(prop::start, TimeRef().withOffset(start, from.stage->fps));
    };
    // What was seen until now must not change with the first cut.
    if (const std::optional<std::size_t> seen = from.stage->cameraAt(0);
        !present && seen && from.time > 0 && from.stage->actors[*seen].id != camera) {
        scene = scene.add(shotOf(from.stage->actors[*seen].id, 0));
    }
    return withThing(scene, shotOf(camera, from.time));
}

Result<Scene> frameActor(const Snapshot& from, Uid actor, Framing framing) {
    struct Recipe {
        const char* name;
        double lens;
        double share;     ///< Of the actor's height that the picture's spans.
        const char* part; ///< What it looks at.
        double turn;      ///< From the front of the actor, in radians.
    };
    constexpr std::array<Recipe, 4> recipes{{{"wide", 28, 2.1, "", 0.7},
                                             {"medium", 50, 0.62, "neck", 0.55},
                                             {"close", 85, 0.3, "head", 0.4},
                                             {"over", 50, 0, "head", 0}}};
    const Recipe& recipe = recipes[static_cast<std::size_t>(framing)];
    const Stage& stage = *from.stage;
    const std::size_t index = from.actorIndex(actor);
    const StageActor& subject = stage.actors[index];
    Evaluator evaluator(stage, from.time);
    const std::string bone = humanoidBoneOf(subject, recipe.part);
    const Vec3 aim = evaluator.middleOf({index, subject.skeleton().find(bone)});
    const std::optional<std::size_t> partner = nearestCharacter(stage, evaluator, index);
    const Vec3 front = unitOr(horizontal(evaluator.worldOf(index).rotation * unitZ), unitZ);
    const Vec3 line = partner ? unitOr(horizontal(evaluator.middleOf({*partner}) - aim), front) : front;
    const std::optional<std::size_t> present = stage.cameraAt(from.time);
    // Staying on one side of the line between the two keeps their places on the screen from one shot to the next.
    Vec3 side = sideways(line);
    if (present && glm::dot(evaluator.worldOf(*present).position - aim, side) < 0) {
        side = -side;
    }

    const Crowd* crowd = stage.crowd(actor);
    const Vec3 size =
        crowd ? Agents(stage, *crowd, from.time).extent().size() : extentOf(subject, evaluator.actor(index)).size();
    const double height = std::max({size.y, std::max(size.x, size.z) / stage.aspect, 0.3});
    Vec3 place;
    if (framing == Framing::OverTheShoulder) {
        if (!partner) {
            return Refusal{"Over the shoulder needs another character to stand behind"};
        }
        const StageActor& near = stage.actors[*partner];
        place = evaluator.middleOf({*partner, near.skeleton().find(humanoidBoneOf(near, "head"))}) +
                (line * 0.75 + side * 0.33 + unitY * 0.07) * height;
    } else {
        // A part that the model lacks is not there to be close to, so it is all kept in the picture.
        const double span = height * (bone.empty() && framing != Framing::Wide ? 0.9 + recipe.share : recipe.share);
        const Vec3 way = std::ranges::max({yawRotation(recipe.turn) * front, yawRotation(-recipe.turn) * front}, {},
                                          [&](const Vec3& each) { return glm::dot(each, side); });
        place = aim + glm::normalize(way + unitY * (framing == Framing::Wide ? 0.2 : 0.08)) *
                          (span * recipe.lens * stage.aspect / 36);
    }
    const std::string owner = from.element(actor).id();
    Element camera = Element::make(kinds::camera)
                         .set(prop::id, freeId(from.scene.root(), owner + "_" + recipe.name))
                         .set(prop::position, roundTo(place, 2))
                         .set(prop::lens, recipe.lens);
    // A near camera that stood still would soon be walked into, or left behind.
    const StageActor& leader = stage.actors[framing == Framing::OverTheShoulder ? required(partner) : index];
    const bool travels = framing != Framing::Wide && leader.path && leader.path->trajectory->end() > from.time;
    if (travels) {
        camera.add(Element::make(kinds::attach).set(prop::carrier, {leader.id}).set(prop::start, from.playhead()));
    }
    camera.add(Element::make(kinds::look).set(prop::target, {owner, bone}).set(prop::lag, travels ? 0.04 : 0.2));
    return cutTo({from.scene.add(camera), from.stage, from.time}, camera.id()).scene;
}

Edit editEnvironment(const Scene& scene) {
    const Element* existing = scene.first(kinds::environment);
    return existing ? Edit(scene, {existing->uid}) : withThing(scene, Element::make(kinds::environment));
}

Edit addSound(const Snapshot& from, const std::string& file) {
    return withThing(from.scene,
                     Element::make(kinds::audio).set(prop::soundFile, file).set(prop::start, from.playhead()));
}

CameraRig::CameraRig(Snapshot from, Uid camera, bool autoKey)
    : m_from(std::move(from)), m_camera(camera), m_autoKey(autoKey) {
    const std::size_t index = m_from.actorIndex(camera);
    const StageActor& actor = m_from.stage->actors[index];
    m_isAimed = std::ranges::any_of(looksOf(actor), [&](const Look& look) { return look.weightAt(m_from.time) > 0; });
    Evaluator evaluator(*m_from.stage, m_from.time);
    m_parent = evaluator.parentFrameOf(index);
    m_pose = evaluator.frameOf({index});
    if (const Lens* lens = lensOf(actor)) {
        m_pose.rotation *= glm::conjugate(lens->shakeAt(m_from.time));
    }
}

Scene CameraRig::placed(const Transform& pose) const {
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
