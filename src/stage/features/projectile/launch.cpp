#include "stage/features/projectile/launch.h"

#include "base/seeded.h"
#include "geometry/collision.h"
#include "stage/features/collider/collider.h"
#include "stage/features/crowd/schema.h"
#include "stage/features/place/place.h"
#include "stage/features/set/set.h"

namespace hitmark {

namespace {

enum Scatter : std::uint64_t { Delay, Along, Stray, Bearing };

/// The time in the air of the throw that needs the least speed.
double easiestFlight(const Vec3& from, const Vec3& to) {
    return std::max(std::sqrt(2 * glm::distance(from, to) / gravity), 0.01);
}

bool isSmall(const StageActor& target) {
    if (isFixture(target)) {
        return false;
    }
    return target.skeleton().size() > 0 || std::ranges::all_of(collidersOf(target), [&](const Collider& collider) {
               return collider.volume.placedBy(target.own).boundingRadius() < 1;
           });
}

/// Where the arc is to end: the middle of a small target, the face of a large one, and never under the ground.
Vec3 aimPoint(StageView& view, const Flight& flight, const LaunchOrder& order, double hit) {
    Evaluator evaluator = view.at(hit);
    const Volume& nose = flight.volumes.front();
    Vec3 middle = order.target ? evaluator.middleOf(*order.target) : required(order.targetPoint);
    const double leastClearance = flight.fliesPointFirst() ? 0 : nose.half.x - nose.center.y;
    middle.y = std::max(middle.y, groundOf(view.graph()).heightAt(middle) + leastClearance);
    if (!order.target || flight.mark) {
        return middle;
    }
    // Moving the aim changes the direction of arrival, and so the face that is met.
    const double seconds = hit - flight.launch;
    const double distance = glm::distance(flight.from, middle);
    const Uid target = view.actor(order.target->actor).element;
    const Ground ownPiece =
        groundOf(view.graph()).filtered([&](const SetPiece& piece) { return piece.owner == target && !piece.moves; });
    Vec3 aim = middle;
    for (int round = 0; round < 8; ++round) {
        const Vec3 arriving = unitOr(launchVelocity(flight.from, aim, seconds) - unitY * (gravity * seconds), -unitY);
        const Volume approaching = nose.placedBy({middle - arriving * distance, facing(arriving)});
        double nearest = distance;
        for (const Collider& collider : collidersOf(view.actor(order.target->actor))) {
            const std::optional<Contact> contact =
                sweep(approaching, arriving, volumeOf(evaluator, order.target->actor, collider), Vec3(0), distance);
            if (contact && contact->time > 0) {
                nearest = std::min(nearest, contact->time);
            }
        }
        if (const std::optional<Contact> contact =
                ownPiece.sweepBall(approaching.center, nose.half.z, arriving, distance)) {
            nearest = std::min(nearest, contact->time);
        }
        aim = middle - arriving * (distance - nearest);
    }
    return aim;
}

void aimAtTarget(Flight& flight, const LaunchOrder& order, StageView& view) {
    flight.mark = order.target && isSmall(view.actor(order.target->actor)) ? order.target : std::nullopt;
    double hit = flight.hitIsGiven ? required(flight.hit) : flight.launch + 1;
    // Where a moving target will be depends on how long the throw takes.
    for (int round = 0; !flight.hitIsGiven && round < 6; ++round) {
        hit = flight.launch + easiestFlight(flight.from, aimPoint(view, flight, order, hit));
    }
    flight.velocity = launchVelocity(flight.from, aimPoint(view, flight, order, hit), hit - flight.launch);
    flight.hit = hit;
}

/// A volley stands along a crowd's front, or else across its own line of flight.
Vec3 lineOfVolley(const Flight& flight, StageView& view) {
    if (flight.thrower && view.actor(flight.thrower->actor).kind == kinds::crowd) {
        return sideways(view.at(flight.launch).worldOf(flight.thrower->actor).rotation * unitZ);
    }
    return sideways(flight.velocity);
}

void scatter(Flight& flight, const LaunchOrder& order, std::size_t member, const Vec3& line) {
    const auto chance = [&](Scatter purpose) { return seeded(order.seed, member, purpose); };
    const double share =
        (static_cast<double>(member) + 0.2 + 0.6 * chance(Along)) / static_cast<double>(order.volleySize);
    flight.offset = line * ((share - 0.5) * order.width);
    flight.from += flight.offset;
    const Vec3 direction = unitOr(flight.velocity, unitY);
    const Vec3 axis = glm::angleAxis(2 * pi * chance(Bearing), direction) * sideways(direction);
    // The root spreads them evenly over the cone.
    flight.velocity = glm::angleAxis(order.spread * std::sqrt(chance(Stray)), axis) * flight.velocity;
}

} // namespace

double LaunchOrder::delayOf(std::size_t member) const {
    return volleySize > 1 ? stagger * seeded(seed, member, Delay) : 0;
}

Flight launched(Flight flight, LaunchOrder order, StageView& view) {
    Evaluator atLaunch = view.at(flight.launch);
    const Transform base = baseFrameOf(atLaunch, view.index());
    order.origin = base.apply(order.origin);
    order.velocity = base.rotation * order.velocity;
    if (order.targetPoint) {
        order.targetPoint = base.apply(*order.targetPoint);
    }
    flight.from = flight.thrower ? atLaunch.middleOf(*flight.thrower) : order.origin;
    flight.velocity = order.velocity;
    if (order.target || order.targetPoint) {
        aimAtTarget(flight, order, view);
    }
    flight.aimedVelocity = flight.velocity;
    const Ground& ground = groundOf(view.graph());
    flight.aimedEnd = flight.hit.value_or(flight.launch + ground.timeToLand(flight.from, flight.velocity));
    if (order.volleySize > 1) {
        flight.mark.reset();
        scatter(flight, order, view.self().member, lineOfVolley(flight, view));
    }
    flight.landing = flight.launch + ground.timeToLand(flight.from, flight.velocity);
    return flight;
}

} // namespace hitmark
