#include "ui/free_spot.h"

#include "base/numbers.h"
#include "edit/place_edits.h"
#include "editor/viewport/picking.h"
#include "stage/extent.h"
#include "stage/features/set/set.h"

namespace hitmark::ui {

namespace {

/// As a street is, which is meant to have things in it.
bool isSizeOfPlace(const Bounds& bounds) {
    return bounds.radius() > 4;
}

struct LooseThing {
    Bounds extent;
    bool isPerson = false;
};

/// What takes up room at the playhead, and is not a place.
std::vector<LooseThing> looseThingsOf(const Editor& editor) {
    std::vector<LooseThing> things;
    for (std::size_t i = 0; i < editor.stage().actors.size(); ++i) {
        const StageActor& actor = editor.stage().actors[i];
        if (!actor.model || (isFixture(actor) && !isImported(actor.asset))) {
            continue;
        }
        if (const Bounds extent = extentOf(actor, editor.frame().actors[i]); !isSizeOfPlace(extent)) {
            things.push_back({extent, actor.skeleton().isHumanoid});
        }
    }
    return things;
}

/// No view cuts that away.
bool isUnderImportedRoof(const Stage& stage, const Vec3& point) {
    const auto isOfImport = [&](const Ground::Hit& hit) {
        const StageActor* owner = stage.actor(hit.owner);
        return owner && isImported(owner->asset);
    };
    return stage.ground.hitBy({point + unitY, unitY}, 30, isOfImport).has_value();
}

} // namespace

Vec3 clearOfOthers(const Editor& editor, const Bounds& model, Vec3 position) {
    if (isSizeOfPlace(model)) {
        return position;
    }
    std::vector<LooseThing> things = looseThingsOf(editor);
    std::ranges::sort(things, {}, [](const LooseThing& thing) { return thing.extent.min.x; });
    for (const LooseThing& thing : things) {
        if (const Bounds other = thing.extent.grownBy(-0.01);
            other.meets({model.min + position, model.max + position})) {
            position.x = std::ceil(2 * (other.max.x - model.min.x + 0.2)) / 2;
        }
    }
    return position;
}

Vec3 freeSpotNear(const Editor& editor, const Vec3& wanted, const std::vector<Vec3>& taken,
                  const std::optional<Vec3>& eye) {
    Vec3 spot = glm::round(horizontal(wanted));
    const Stage& stage = editor.stage();
    const Ground floors = floorsOf(stage);
    spot = floors.pointUnder(spot + unitY * wanted.y);
    const std::vector<MarkRef> marks = visibleMarks(editor);
    std::vector<Bounds> props;
    for (const LooseThing& thing : looseThingsOf(editor)) {
        if (!thing.isPerson) {
            props.push_back(thing.extent.grownBy(0.35));
        }
    }
    const bool isViewInside = !eye || isUnderImportedRoof(stage, *eye - unitY);
    const auto isTaken = [&](const Vec3& tried) {
        const auto isNear = [&](const Vec3& other) { return glm::length(horizontal(other - tried)) < 0.9; };
        for (std::size_t i = 0; i < stage.actors.size(); ++i) {
            if (!isFixture(stage.actors[i]) && isNear(editor.frame().actors[i].world.position)) {
                return true;
            }
        }
        const bool isUnderFurniture = stage.ground.heightAt(tried, 2) > tried.y + 0.01;
        const bool isInProp =
            std::ranges::any_of(props, [&](const Bounds& prop) { return prop.meets({tried, tried + unitY}); });
        return isUnderFurniture || (!isViewInside && isUnderImportedRoof(stage, tried)) || isInProp ||
               std::ranges::any_of(taken, isNear) || std::ranges::any_of(marks, isNear, &MarkRef::position) ||
               stage.ground.ownerNear(tried + unitY * 0.7, 0.45) != 0;
    };
    // In a room, it looks all round before it goes farther off.
    const Vec3 middle = spot;
    for (int tried = 1; isTaken(spot) && tried < 100'000; ++tried) {
        const double way = stage.ground.hasSet() ? 0.5 * std::sqrt(tried) : tried;
        spot =
            floors.pointUnder(middle + roundTo(yawRotation(stage.ground.hasSet() ? 2.4 * tried : 0) * unitX * way, 1));
    }
    return spot;
}

} // namespace hitmark::ui
