#include "edit/kept_cameras.h"

#include "base/numbers.h"
#include "stage/features/camera/schema.h"
#include "stage/features/frame/frame.h"
#include "stage/features/frame/schema.h"

namespace hitmark {

namespace {

/// In metres. A subject's idling moves its camera less than this.
constexpr double sway = 0.12;

std::span<const TripodPlace> placesOf(const Stage& stage, Uid camera) {
    const StageActor* actor = stage.actor(camera);
    const SolvedFraming* solved = actor ? solvedFramingOf(*actor) : nullptr;
    return solved ? std::span(solved->places) : std::span<const TripodPlace>();
}

bool hasStrayed(const TripodPlace& was, const TripodPlace& is) {
    return glm::distance(was.pivot, is.pivot) < 2 * sway && glm::distance(was.position, is.position) > sway;
}

std::size_t countStrays(std::span<const TripodPlace> were, std::span<const TripodPlace> are) {
    std::size_t strays = 0;
    for (std::size_t i = 0; i < std::min(were.size(), are.size()); ++i) {
        strays += hasStrayed(were[i], are[i]) ? 1 : 0;
    }
    return strays;
}

/// A spare has not been seen in the cut, and one that the edit itself changes is meant to move.
std::vector<Uid> straysOf(const Scene& before, const Stage& stageBefore, const Snapshot& after) {
    UidSet seen;
    std::vector<Uid> strays;
    for (const Shot& shot : stageBefore.shots) {
        const Uid camera = stageBefore.actors[shot.camera].element;
        if (seen.insert(camera).second &&
            countStrays(placesOf(stageBefore, camera), placesOf(*after.stage, camera)) > 0 &&
            before.find(camera) == after.scene.find(camera)) {
            strays.push_back(camera);
        }
    }
    return strays;
}

Scene withPlacesKept(const Stage& stageBefore, const Snapshot& after, const std::vector<Uid>& cameras) {
    Scene scene = after.scene;
    for (const Uid camera : cameras) {
        const std::span<const TripodPlace> were = placesOf(stageBefore, camera);
        std::vector<Vec3> kept;
        for (const TripodPlace& is : placesOf(*after.stage, camera)) {
            const std::size_t i = kept.size();
            const Vec3 place = i < were.size() && hasStrayed(were[i], is) ? were[i].position : is.position;
            kept.emplace_back(roundTo(place.x, 3), roundTo(place.y, 3), roundTo(place.z, 3));
        }
        scene = scene.update(required(after.element(camera).first(kinds::frame)).uid,
                             [&](Element& frame) { frame.set(prop::keptPlaces, kept); });
    }
    return scene;
}

/// A place was kept for where the subject was then. A master still has the room to show.
Scene withStalePlacesDropped(const Scene& before, const Stage& stageBefore, const Snapshot& after) {
    Scene scene = after.scene;
    for (const Element* camera : after.scene.all(kinds::camera)) {
        const Element* frame = camera->first(kinds::frame);
        if (!frame || !frame->has(prop::keptPlaces) || frame->value(prop::shotSize) == "wide" ||
            before.find(camera->uid) != camera) {
            continue;
        }
        const std::span<const TripodPlace> were = placesOf(stageBefore, camera->uid);
        const std::span<const TripodPlace> are = placesOf(*after.stage, camera->uid);
        if (!were.empty() && !are.empty() && glm::length(horizontal(were[0].pivot - are[0].pivot)) > 2 * sway) {
            scene = scene.update(frame->uid, [](Element& edited) { edited.unset(prop::keptPlaces); });
        }
    }
    return scene;
}

} // namespace

Scene withCamerasKept(const Scene& before, const Stage& stageBefore, const Snapshot& edited) {
    const Scene fresh = withStalePlacesDropped(before, stageBefore, edited);
    const Snapshot after = fresh.isSameAs(edited.scene) ? edited : restaged(edited, fresh);
    std::vector<Uid> cameras = straysOf(before, stageBefore, after);
    if (cameras.empty()) {
        return after.scene;
    }
    // Nothing is written for one that has good cause to move.
    const Stage tried = after.compileAside(withPlacesKept(stageBefore, after, cameras));
    std::erase_if(cameras, [&](Uid camera) {
        const std::span<const TripodPlace> were = placesOf(stageBefore, camera);
        return countStrays(were, placesOf(tried, camera)) >= countStrays(were, placesOf(*after.stage, camera));
    });
    return withPlacesKept(stageBefore, after, cameras);
}

} // namespace hitmark
