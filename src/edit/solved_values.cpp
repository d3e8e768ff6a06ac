#include "edit/solved_values.h"

#include "base/numbers.h"
#include "stage/features/camera/schema.h"
#include "stage/features/gait/schema.h"
#include "stage/features/path/schema.h"
#include "stage/features/projectile/schema.h"
#include "stage/features/surface/schema.h"
#include "stage/features/tentacle/schema.h"

namespace hitmark {

namespace {

/// What was fitted or worked out for a collider, a rag doll or a projectile. Empty for anything else.
std::string fittedValue(const StageActor& actor, const Element& element, const PropertyInfo& property) {
    if (&property == &prop::mass) {
        return formatNumber(roundTo(actor.flight ? actor.flight->mass : actor.ragdoll.value_or(Ragdoll()).mass, 1));
    }
    if (actor.flight && (&property == &prop::hit || &property == &prop::sticks)) {
        return &property == &prop::hit ? formatNumber(roundTo(actor.flight->hit.value_or(actor.flight->landing()), 2))
                                       : formatValue(actor.flight->sticks);
    }
    const auto collider = std::ranges::find(actor.colliders, element.uid, &Collider::element);
    const Volume* volume = actor.flight ? &actor.flight->volumes.front()
                                        : (collider == actor.colliders.end() ? nullptr : &collider->volume);
    if (volume && &property == &prop::sphereRadius) {
        return formatNumber(roundTo(volume->half.x, 3));
    }
    return volume && (&property == &prop::boxSize || &property == &prop::center)
               ? formatVector(roundTo(&property == &prop::center ? volume->center : 2.0 * volume->half, 3))
               : "";
}

/// Leaves out what would do nothing for this element.
bool isRelevant(const Snapshot& from, const Element& element, const PropertyInfo& property) {
    const auto isOneOf = [&](std::initializer_list<const PropertyInfo*> group) {
        return std::ranges::count(group, &property) > 0;
    };
    if (element.kind == kinds::key) {
        return isOneOf({&prop::time, &prop::ease}) || (&property == &prop::euler && element.has(prop::rotation));
    }
    if (element.kind == kinds::actor) {
        const ModelPtr& model = from.actor(element.uid).model;
        return &property != &prop::shape || (model && !model->morphNames.empty());
    }
    if (element.kind == kinds::camera) {
        return !isOneOf({&prop::model, &prop::shape, &prop::color, &prop::scale});
    }
    if (element.kind == kinds::collider) {
        const std::vector<Collider>& all =
            from.actor(required(from.scene.enclosing(element.uid, kinds::actor)).uid).colliders;
        const auto staged = std::ranges::find(all, element.uid, &Collider::element);
        return staged == all.end() || (staged->volume.isSphere() ? !isOneOf({&prop::boxSize, &prop::euler})
                                                                 : &property != &prop::sphereRadius);
    }
    if (element.kind == kinds::projectile) {
        const std::string shape = element.value(prop::missileShape);
        return !(shape != "sphere" && &property == &prop::sphereRadius) &&
               !(shape != "box" && &property == &prop::boxSize) &&
               &property != (element.has(prop::aim) ? static_cast<const PropertyInfo*>(&prop::velocity) : &prop::hit) &&
               (element.value(prop::volley) > 1 ||
                !isOneOf({&prop::spread, &prop::frontage, &prop::stagger, &prop::seed}));
    }
    if (element.kind == kinds::tentacle) {
        return element.has(prop::root) ? !isOneOf({&prop::count, &prop::length, &prop::radius, &prop::parent,
                                                   &prop::rootPosition, &prop::rootEuler})
                                       : !isOneOf({&prop::root, &prop::lastBone});
    }
    if (element.kind == kinds::surface) {
        return element.has(prop::sweep) ? !isOneOf({&prop::revolve, &prop::angle})
                                        : !isOneOf({&prop::sweep, &prop::along});
    }
    return true;
}

} // namespace

std::vector<const PropertyInfo*> unusedProperties(const Snapshot& from, const Element& element) {
    std::vector<const PropertyInfo*> unused;
    for (const PropertyInfo* property : element.kind->properties()) {
        if (!isRelevant(from, element, *property)) {
            unused.push_back(property);
        }
    }
    return unused;
}

std::string solvedValue(const Snapshot& from, const Element& element, const PropertyInfo& property) {
    const std::optional<TimeSpan> span = from.stage->timeOf(element.uid);
    if (&property == &prop::duration) {
        return formatNumber(roundTo(from.stage->duration, 2));
    }
    if (span && (&property == &prop::arrival || &property == &prop::end)) {
        const double time = &property == &prop::end ? span->end : span->start;
        return time < infinity ? formatNumber(roundTo(time, 2)) : "never";
    }
    const Element* holder = from.scene.enclosing(element.uid, kinds::actor);
    const StageActor* actor = holder ? from.stage->actor(holder->uid) : nullptr;
    if (span && actor && actor->path && (&property == &prop::speed || &property == &prop::v0)) {
        const Vec3 velocity = actor->path->trajectory->stateAt(span->start).velocity;
        return &property == &prop::speed ? formatNumber(roundTo(glm::length(velocity), 2))
                                         : formatVector(roundTo(velocity, 2));
    }
    if (std::string fitted = actor ? fittedValue(*actor, element, property) : ""; !fitted.empty()) {
        return fitted;
    }
    Names found;
    if (actor && actor->walker && &property == &prop::feet) {
        for (const Leg& leg : actor->walker->gait().legs) {
            found.push_back(actor->skeleton()[leg.toe].name);
        }
    } else if (actor && actor->walker && &property == &prop::strides) {
        for (const Pace& pace : actor->walker->gait().paces) {
            found.push_back(formatNumber(roundTo(pace.stride, 2)));
        }
    }
    return found.empty() ? std::string(property.fallback) : formatValue(found);
}

} // namespace hitmark
