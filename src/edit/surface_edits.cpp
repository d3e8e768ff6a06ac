#include "edit/surface_edits.h"

#include "base/numbers.h"
#include "scene/references.h"
#include "stage/features/actor/schema.h"
#include "stage/features/surface/schema.h"
#include "stage/features/surface/surface_asset.h"

namespace hitmark {

namespace {

constexpr std::array groupProperties{&prop::revolve, &prop::sweep, &prop::along};

void writePoints(Element& curve, std::vector<Vec3> points) {
    for (Vec3& point : points) {
        point = roundTo(point, lengthDecimals);
    }
    curve.set(prop::points, points);
}

} // namespace

Edit addSurface(const Scene& scene, bool swept, const Vec3& position) {
    Scene next = scene;
    const auto add = [&](Element element, std::string_view name) {
        next = next.add(element.set(prop::id, freeId(next.root(), name, true)));
        return element;
    };
    const auto addCurve = [&](std::string_view name, const char* points) {
        return add(Element::make(kinds::curve).setText(prop::points.name, points), name).id();
    };
    Element surface = Element::make(kinds::surface);
    if (swept) {
        surface.set(
            prop::sweep,
            {addCurve("profile", "0.1 0 0; 0.1 0.055 0; 0.055 0.1 0; 0 0.1 0; -0.055 0.1 0; -0.1 0.055 0; -0.1 0 0; "
                                 "-0.1 -0.055 0; -0.055 -0.1 0; 0 -0.1 0; 0.055 -0.1 0; 0.1 -0.055 0; 0.1 0 0")});
        surface.set(prop::along,
                    {addCurve("rail", "0 0 0; 0 0.5 0; 0.4 0.4 0; 0.4 0.8 0; 0.4 1.2 0; -0.3 1.1 0; -0.3 1.6 0")});
    } else {
        surface.set(prop::revolve,
                    {addCurve("profile", "0 0 0; 0.06 0 0; 0.12 0 0; 0.18 0 0; 0.3 0.12 0; 0.36 0.3 0; 0.3 0.48 0; "
                                         "0.25 0.63 0; 0.12 0.66 0; 0.11 0.8 0; 0.105 0.88 0; 0.14 0.95 0; 0.19 1 0")});
    }
    Element actor = Element::make(kinds::actor)
                        .set(prop::model, add(surface, "surface").id())
                        .set(prop::position, roundTo(position, lengthDecimals));
    const Uid made = add(actor, swept ? "tube" : "vase").uid;
    return {next, {made}};
}

const Element* surfaceAround(const Scene& scene, Uid element) {
    const Element* thing = scene.thingAround(element);
    if (!thing) {
        return nullptr;
    }
    for (const Element* surface : scene.all(kinds::surface)) {
        const bool showsIt = thing->kind == kinds::actor && thing->value(prop::model) == surface->id();
        const bool shapesIt =
            thing->kind == kinds::curve && std::ranges::count(curvesNamedBy(*surface), thing->id()) > 0;
        if (thing == surface || showsIt || shapesIt) {
            return surface;
        }
    }
    return nullptr;
}

UidSet curveGroupOf(const Scene& scene, Uid curve) {
    std::set<std::string> ids{required(scene.find(curve)).id()};
    // A curve may be in two groups, which ties both together.
    for (std::size_t before = 0; before != ids.size();) {
        before = ids.size();
        for (const Element* surface : scene.all(kinds::surface)) {
            for (const Property<Names>* property : groupProperties) {
                const Names group = surface->value(*property);
                if (std::ranges::any_of(group, [&](const std::string& id) { return ids.contains(id); })) {
                    ids.insert(group.begin(), group.end());
                }
            }
        }
    }
    UidSet members;
    for (const Element* each : scene.all(kinds::curve)) {
        if (ids.contains(each->id())) {
            members.insert(each->uid);
        }
    }
    return members;
}

Edit duplicateCurve(const Scene& scene, Uid curve) {
    const Element& original = required(scene.find(curve));
    Element copy = Element::make(kinds::curve);
    copy.attributes = original.attributes;
    copy.set(prop::id, freeId(scene.root(), original.id(), true));
    const auto joinGroups = [&](Element& surface) {
        rewriteAttributes<Names>(surface, {ValueType::CurveNames}, [&](Names group) {
            const bool joins = std::ranges::count(group, original.id()) > 0;
            group.push_back(copy.id());
            return joins ? std::optional(group) : std::nullopt;
        });
    };
    return {scene.add(copy).updateWhere(anyElement, joinGroups), {copy.uid}};
}

Scene moveCurvePoint(const Scene& scene, Uid curve, std::size_t point, const Vec3& to, bool keepSmooth) {
    return scene.update(curve, [&](Element& edited) {
        const std::vector<Vec3> before = edited.value(prop::points);
        HITMARK_ASSERT(point < before.size());
        std::vector<Vec3> points = before;
        const std::size_t last = points.size() - 1;
        const bool wraps = before.front() == before.back();
        const std::size_t anchor = (point + 1) / 3 * 3;
        for (std::size_t i = 0; i <= last; ++i) {
            const std::size_t ownAnchor = (i + 1) / 3 * 3;
            // The two ends of a closed curve are one anchor.
            const bool isOtherEnd = wraps && ownAnchor + anchor == last && ownAnchor % last == 0;
            if (ownAnchor != anchor && !isOtherEnd) {
                continue;
            }
            if (point == anchor || i == point) {
                points[i] += to - before[point];
            } else if (i != ownAnchor && keepSmooth &&
                       angleBetween(before[point] - before[anchor], before[anchor] - before[i]) < 0.1) {
                points[i] =
                    before[anchor] + unitOr(before[anchor] - to, Vec3(0)) * glm::distance(before[i], before[anchor]);
            }
        }
        writePoints(edited, points);
    });
}

Scene reshapeGroup(const Scene& scene, Uid curve, const std::function<Spline(const Spline&)>& change) {
    const std::size_t count = required(scene.find(curve)).value(prop::points).size();
    return scene.update(curveGroupOf(scene, curve), [&](Element& member) {
        if (const std::optional<Spline> spline = splineOf(member); spline && spline->points.size() == count) {
            writePoints(member, change(*spline).points);
        }
    });
}

Scene libraryOf(const Scene& scene, const Element* surface) {
    const Names curves = surface ? curvesNamedBy(*surface) : Names();
    const Scene library;
    return library.update(library.root().uid, [&](Element& root) {
        root.unset(prop::fps);
        std::ranges::copy_if(scene.things(), std::back_inserter(root.children), [&](const ElementPtr& child) {
            const bool isShape = child->kind == kinds::curve || child->kind == kinds::surface;
            return isShape && (!surface || child.get() == surface || std::ranges::count(curves, child->id()) > 0);
        });
    });
}

} // namespace hitmark
