#include "edit/framing_edits.h"

#include "base/numbers.h"
#include "edit/camera_edits.h"
#include "edit/key_edits.h"
#include "edit/mark_edits.h"
#include "edit/place_edits.h"
#include "edit/playhead_ties.h"
#include "edit/tidy_time.h"
#include "scene/references.h"
#include "stage/features/camera/camera.h"
#include "stage/features/frame/frame.h"
#include "stage/features/frame/schema.h"
#include "stage/features/frame/subject.h"
#include "stage/features/move/schema.h"
#include "stage/features/say/say.h"

namespace hitmark {

namespace {

/// Whom the actor talks with nearest to the playhead, or else the nearest person who is on their feet.
std::optional<std::size_t> companionOf(const Snapshot& from, std::size_t actor) {
    const Stage& stage = *from.stage;
    std::optional<std::size_t> companion;
    double least = infinity;
    const auto consider = [&](std::size_t other, double gap) {
        if (other != actor && gap < least) {
            least = gap;
            companion = other;
        }
    };
    for (const SpokenLine& line : linesOf(stage)) {
        if (line.listener && (line.speaker == actor || line.listener == actor)) {
            consider(line.speaker == actor ? *line.listener : line.speaker,
                     std::max(line.start - from.time, from.time - line.end));
        }
    }
    if (companion) {
        return companion;
    }
    Evaluator evaluator(stage, from.time);
    for (std::size_t other = 0; other < stage.actors.size(); ++other) {
        if (stage.actors[other].kind == kinds::actor && stage.actors[other].skeleton().size() > 0 &&
            !evaluator.bodyOf(other)) {
            consider(other, glm::distance(evaluator.middleOf({other}), evaluator.middleOf({actor})));
        }
    }
    return companion;
}

double nextCutAfter(const Snapshot& from) {
    // One that is nearer than this is the cut that the playhead is on.
    const double soonest = from.time + framesNearCut / from.stage->fps;
    const auto next = std::ranges::find_if(from.stage->shots,
                                           [&](const Shot& shot) { return shot.isWritten() && shot.start > soonest; });
    return next == from.stage->shots.end() ? infinity : next->start;
}

/// The mark at which the actor next stops, if that is before `end` and a long way off; otherwise 0.
Uid farStopOf(const Snapshot& from, const StageActor& actor, double end) {
    constexpr double nearest = 6;
    // From farther than this, they would start as a speck.
    constexpr double farthest = 35;
    for (std::size_t i = 1; actor.path && !actor.path->spec.loop && i < actor.path->markElements.size(); ++i) {
        const Trajectory& path = *actor.path->trajectory;
        const double arrival = path.solved().marks[i].arrive;
        if (arrival > from.time && glm::length(path.stateAt(arrival).velocity) < 1e-3) {
            const double metres = glm::distance(path.stateAt(arrival).position, path.stateAt(from.time).position);
            return arrival < end + 0.5 && metres > nearest && metres < farthest ? actor.path->markElements[i] : 0;
        }
    }
    return 0;
}

/// The playhead: tied to what it is on, or else as the live shot's start is, so that it stays in that shot when the
/// scene is re-timed.
TimeRef timeInShot(Scene& scene, const Snapshot& from, Uid camera) {
    if (const std::optional<TimeRef> tied = tieAtPlayhead(scene, from, camera)) {
        return *tied;
    }
    const Shot* shot = from.stage->shotAt(from.time);
    const TimeRef start = shot ? from.element(shot->element).value(prop::start) : TimeRef();
    const double fps = from.stage->fps;
    if (!start.isTied()) {
        return tidyTime({}, from.time, fps);
    }
    const double since = from.time - required(from.stage->timeOf(shot->element)).start;
    return tidyTime(start, roundTo(start.offset(fps) + since, 2), fps);
}

/// What the camera is focused on at the playhead, as it would be written.
Target presentFocus(const Snapshot& from, Uid camera) {
    std::optional<Target> written = from.element(camera).get(prop::focus);
    const std::vector<const Element*> keys = keysOf(from, {camera}, prop::focus);
    for (const Element* key : keys) {
        if (key == keys.front() || from.stage->times.at(key->uid).start <= from.time) {
            written = key->get(prop::focus);
        }
    }
    if (written) {
        return *written;
    }
    if (const std::optional<Anchor> subject = subjectOfCamera(from.actor(camera), from.time)) {
        return {from.stage->actors[subject->actor].id};
    }
    return {.distance = roundTo(focusOf(*from.stage, from.actorIndex(camera), from.time), 2)};
}

} // namespace

Result<Scene> frameActor(const Snapshot& from, Uid actor, Framing framing, Uid other) {
    struct Recipe {
        const char* name;
        const char* size;
        double lens;
        double indoorLens;
        const Property<Spot>* companion = nullptr;
    };
    constexpr std::array<Recipe, 7> recipes{{{"wide", "wide", 28, 18},
                                             {"full", "full", 35, 24},
                                             {"medium", "medium", 50, 40},
                                             {"close", "close", 85, 60},
                                             {"over", "medium", 50, 40, &prop::overShoulder},
                                             {"two", "medium", 40, 30, &prop::secondSubject},
                                             {"track", "full", 35, 24}}};
    const Recipe& recipe = recipes[static_cast<std::size_t>(framing)];
    const Stage& stage = *from.stage;
    const std::size_t index = from.actorIndex(actor);
    const std::string owner = from.element(actor).id();
    if (owner.empty()) {
        return Refusal{"Give it an id first, so that a camera can name it"};
    }
    Element frame = Element::make(kinds::frame).set(prop::framedSubject, {owner}).set(prop::shotSize, recipe.size);
    if (recipe.companion || other != 0) {
        const std::optional<std::size_t> companion = other != 0 ? stage.indexOf(other) : companionOf(from, index);
        if (!companion) {
            return Refusal{framing == Framing::TwoShot ? "A two-shot needs another character"
                                                       : "Over the shoulder needs another character to stand behind"};
        }
        frame.set(recipe.companion ? *recipe.companion : prop::secondSubject, {stage.actors[*companion].id});
    }

    // A near camera that stood still would soon be walked into, or left behind.
    const auto placeAt = [&](double time) { return Evaluator(stage, time).middleOf({index}); };
    const double end = std::min(nextCutAfter(from), stage.duration);
    double travel = 0;
    for (int step = 1; step <= 16 && end > from.time; ++step) {
        travel = std::max(travel, glm::distance(placeAt(glm::mix(from.time, end, step / 16.0)), placeAt(from.time)));
    }
    if (framing == Framing::Tracking || (framing != Framing::Wide && travel > 1)) {
        frame.set(prop::following, "track");
    }
    Element camera = Element::make(kinds::camera)
                         .set(prop::id, freeId(from.scene.root(), owner + "_" + recipe.name))
                         .set(prop::lens, isIndoors(stage, placeAt(from.time)) ? recipe.indoorLens : recipe.lens);
    Snapshot withCamera = from;
    // A wide shot waits where a vehicle pulls up, rather than watch it dwindle.
    if (const Uid stop = farStopOf(from, stage.actors[index], end);
        stop != 0 && framing == Framing::Wide && !isPerson(stage.actors[index])) {
        frame.set(prop::framingTime, anchorOf(withCamera.scene, stop));
    }
    camera.add(frame);
    withCamera.scene = withCamera.scene.add(camera);
    return cutTo(withCamera, camera.id()).scene;
}

std::pair<Uid, Uid> outermostOf(const Snapshot& from, const std::vector<Uid>& actors) {
    Evaluator evaluator(*from.stage, from.time);
    std::vector<Vec3> places;
    places.reserve(actors.size());
    for (const Uid actor : actors) {
        places.push_back(evaluator.middleOf({from.actorIndex(actor)}));
    }
    std::pair outermost(actors.at(0), actors.at(1));
    double most = 0;
    for (std::size_t i = 0; i < actors.size(); ++i) {
        for (std::size_t j = i + 1; j < actors.size(); ++j) {
            if (const double apart = glm::distance(places[i], places[j]); apart > most) {
                most = apart;
                outermost = {actors[i], actors[j]};
            }
        }
    }
    return outermost;
}

Edit addCameraMove(const Snapshot& from, Uid camera, MovePreset preset) {
    constexpr std::array<std::pair<const Property<double>*, double>, 6> amounts{{{&prop::push, 1.5},
                                                                                 {&prop::push, 0.65},
                                                                                 {&prop::orbit, -40},
                                                                                 {&prop::orbit, 40},
                                                                                 {&prop::crane, 1},
                                                                                 {&prop::crane, -0.6}}};
    const auto [property, amount] = amounts[static_cast<std::size_t>(preset)];
    const bool isLive = from.stage->cameraAt(from.time) == from.actorIndex(camera);
    const double seconds = std::clamp(isLive ? nextCutAfter(from) - from.time : infinity, 1.5, 3.0);
    Scene scene = from.scene;
    const TimeRef start = timeInShot(scene, from, camera);
    return withChild(scene, camera,
                     Element::make(kinds::cameraMove)
                         .set(prop::start, start)
                         .set(prop::end, shiftedTime(start, seconds, from.stage->fps))
                         .set(*property, amount));
}

Edit rackFocus(const Snapshot& from, Uid camera, Uid target) {
    constexpr double seconds = 0.75;
    Scene scene = from.scene;
    const TimeRef start = timeInShot(scene, from, camera);
    const auto keyOf = [&](double later, const Target& focus) {
        return Element::make(kinds::key)
            .set(prop::time, shiftedTime(start, later, from.stage->fps))
            .set(prop::ease, "smooth")
            .set(prop::focus, focus);
    };
    if (!from.element(camera).has(prop::fstop) && !trackOf(*from.stage, {camera}, prop::fstop)) {
        scene = scene.update(camera, [](Element& edited) { edited.set(prop::fstop, 2); });
    }
    if (!keyAtPlayhead(from, {camera}, prop::focus)) {
        scene = scene.add(camera, keyOf(0, presentFocus(from, camera)));
    }
    return withChild(scene, camera, keyOf(seconds, {from.element(target).id()}));
}

} // namespace hitmark
