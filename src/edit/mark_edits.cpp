#include "edit/mark_edits.h"

#include "base/numbers.h"
#include "builtin/builtin_models.h"
#include "scene/references.h"
#include "stage/features/gait/schema.h"
#include "stage/features/path/schema.h"

namespace hitmark {

namespace {

Element markAt(const Element& path, const Vec3& position) {
    return Element::make(kinds::mark)
        .set(prop::markId, freeId(path, "m", true))
        .set(prop::p0, roundTo(position, lengthDecimals));
}

/// The built-in people walk without being told to, and an imported one should do no less.
void giveGait(Element& actor, const StageActor* staged) {
    const Asset* asset = staged && actor.kind == kinds::actor ? staged->asset.get() : nullptr;
    if (!asset || !asset->model->skeleton.isHumanoid || hasMannequinGait(asset->id) || actor.first(kinds::gait)) {
        return;
    }
    if (const Names clips = asset->guessGaitClips(); !clips.empty()) {
        actor.add(Element::make(kinds::gait).set(prop::clips, clips));
    }
}

/// The path takes over where the actor stands and which way it faces, since both would now be added to it.
void startPath(Element& actor, const Ground& ground) {
    const Element* existing = actor.first(kinds::path);
    Element path = existing ? *existing : Element::make(kinds::path);
    const Vec3 position = actor.value(prop::position);
    path.add(markAt(path, ground.pointUnder(position)));
    if (const double clearance = ground.clearanceOf(position); clearance == 0) {
        actor.unset(prop::position);
    } else {
        actor.set(prop::position, unitY * clearance);
    }
    if (const Vec3 angles = actor.value(prop::euler); angles.x == 0 && angles.z == 0) {
        actor.unset(prop::euler);
    }
    std::erase_if(actor.children, [&](const ElementPtr& child) { return child->uid == path.uid; });
    actor.children.insert(actor.children.begin(), path.share());
}

Uid nearestMarkOfAnother(const Snapshot& from, Uid mark) {
    const Vec3 position = from.element(mark).value(prop::p0);
    const Uid owner = required(from.scene.enclosing(mark, kinds::actor)).uid;
    std::pair<double, Uid> nearest{infinity, 0};
    from.scene.visit([&](const Element& element, const Element& top) {
        if (element.kind == kinds::mark && top.uid != owner) {
            nearest = std::min(nearest, {glm::distance(element.value(prop::p0), position), element.uid});
        }
    });
    return nearest.second;
}

} // namespace

Edit addMark(const Snapshot& from, Uid actor, const Vec3& position, Uid before) {
    Scene scene = from.scene;
    if (const Element* existing = from.element(actor).first(kinds::path); !existing || !existing->first(kinds::mark)) {
        scene = scene.update(actor, [&](Element& edited) {
            startPath(edited, from.stage->ground);
            giveGait(edited, from.stage->actor(actor));
        });
    }
    const Element& path = required(required(scene.find(actor)).first(kinds::path));
    const Element mark = markAt(path, position);
    const auto insertMark = [&](Element& edited) {
        edited.children.insert(std::ranges::find(edited.children, before, &Element::uid), mark.share());
    };
    return {scene.update(path.uid, insertMark), {mark.uid}};
}

Scene moveMarks(const Scene& scene, const UidSet& marks, const std::function<Vec3(const Vec3&)>& move) {
    return scene.update(
        marks, [&](Element& mark) { mark.set(prop::p0, roundTo(move(mark.value(prop::p0)), lengthDecimals)); });
}

Scene setMarkSpeed(const Scene& scene, const UidSet& marks, double speed) {
    return scene.update(marks, [&](Element& mark) {
        const Vec3 direction = unitOr(mark.value(prop::v0), Vec3(0));
        if (direction != Vec3(0) && speed > 0) {
            mark.unset(prop::speed).set(prop::v0, roundTo(direction * speed, lengthDecimals));
        } else {
            mark.unset(prop::v0).set(prop::speed, speed);
        }
        if (speed > 0) {
            mark.unset(prop::hold);
        }
    });
}

Scene setMarkHold(const Scene& scene, const UidSet& marks, double seconds) {
    return scene.update(marks, [&](Element& mark) {
        mark.set(prop::hold, seconds);
        if (seconds > 0) {
            mark.unset(prop::speed).unset(prop::v0);
        }
    });
}

Scene setMarkDirection(const Scene& scene, Uid mark, double yaw, double speed) {
    return scene.update(mark, [&](Element& edited) {
        if (speed == 0) {
            edited.set(prop::heading, roundTo(glm::degrees(yaw), 1));
        } else {
            edited.unset(prop::speed).set(prop::v0, roundTo(yawRotation(yaw) * unitZ * speed, lengthDecimals));
        }
    });
}

Scene freeMarkDirection(const Scene& scene, const UidSet& marks) {
    return scene.update(marks, [](Element& mark) {
        if (const std::optional<Vec3> velocity = mark.get(prop::v0)) {
            mark.set(prop::speed, roundTo(glm::length(*velocity), 2));
        }
        mark.unset(prop::v0).unset(prop::heading);
    });
}

TimeRef anchorOf(Scene& scene, Uid markOrCue, bool leave) {
    const Element& element = required(scene.find(markOrCue));
    if (element.kind != kinds::mark) {
        return {element.id()};
    }
    const std::string id =
        element.id().empty() ? freeId(required(scene.enclosing(markOrCue, kinds::path)), "m", true) : element.id();
    scene = scene.update(markOrCue, [&](Element& mark) { mark.set(prop::markId, id); });
    return {required(scene.enclosing(markOrCue, kinds::actor)).id(), id, leave};
}

TimeRef timeAtPlayhead(Scene& scene, const Snapshot& from, Uid actor) {
    const std::shared_ptr<const ActorPath>& path = from.actor(actor).path;
    for (std::size_t i = 1; path && i < path->markElements.size(); ++i) {
        const MarkTiming& timing = path->trajectory->solved().marks[i];
        const bool isLast = i + 1 == path->markElements.size() && !path->spec.loop;
        if (from.time >= timing.arrive - 1e-6 && (isLast || from.time <= timing.leave + 1e-6)) {
            return anchorOf(scene, path->markElements[i])
                .withOffset(roundTo(from.time - timing.arrive, 2), from.stage->fps);
        }
    }
    return {.seconds = roundTo(from.time, 3)};
}

Result<Scene> arriveTogether(const Snapshot& from, const UidSet& marks) {
    UidSet group = marks;
    if (marks.size() == 1) {
        group.insert(nearestMarkOfAnother(from, *marks.begin()));
    }
    std::erase_if(group, [&](Uid mark) { return !from.stage->timeOf(mark); });
    UidSet actors;
    for (const Uid mark : group) {
        actors.insert(required(from.scene.enclosing(mark, kinds::actor)).uid);
    }
    if (group.size() < 2 || actors.size() < group.size()) {
        return Refusal{"Select one mark for each of the actors that should arrive together"};
    }
    const auto isFree = [&](Uid mark) { return !from.element(mark).has(prop::arrival); };
    const Uid leader = std::ranges::max(
        group, {}, [&](Uid mark) { return std::pair(roundTo(from.stage->times.at(mark).start, 6), isFree(mark)); });
    group.erase(leader);
    Scene scene = from.scene;
    const TimeRef arrival = anchorOf(scene, leader);
    return scene.update(group, [&](Element& mark) { mark.set(prop::arrival, arrival); });
}

} // namespace hitmark
