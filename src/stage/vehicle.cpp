#include "stage/vehicle.h"

#include "base/numbers.h"
#include "stage/features/action/schema.h"
#include "stage/features/path/schema.h"

namespace hitmark {

namespace {

bool isSizeOfVehicle(const Vec3& size) {
    const double length = std::max(size.x, size.z);
    return size.y > 0.9 && length > 2.5 && length > size.y;
}

Vec3 sizeOfModel(const StageActor& actor) {
    return glm::abs(actor.model->bounds.size() * actor.own.scale);
}

/// `side` is 1 for a mark ahead of the stop, and -1 for one behind it.
Fix steeringAt(const Scene& scene, const StageActor& vehicle, std::size_t mark, double yaw, double side) {
    constexpr double turningSpeed = 3;
    const ActorPath& path = *vehicle.path;
    const Transform& frame = path.frameOfMark(mark);
    const Vec3& stop = path.spec.marks[mark].position;
    const Vec3& other = path.spec.marks[side > 0 ? mark + 1 : mark - 1].position;
    const double run = std::min(0.5 * sizeOfModel(vehicle).z, 0.3 * glm::distance(stop, other));
    const Vec3 facing = yawRotation(yaw) * unitZ;
    const double speed = std::min({turningSpeed, path.spec.cruise, std::sqrt(1.5 * path.spec.accel * run)});
    Fix::Insertion steering{path.markElements[mark],
                            "AP",
                            "p0",
                            formatVector(roundTo(frame.unapply(stop + facing * (side * run)), 2)),
                            side > 0,
                            {{"v0", formatVector(roundTo(glm::conjugate(frame.rotation) * facing * speed, 3))}}};
    if (const std::optional<Spot> at = required(scene.find(path.markElements[mark])).get(prop::at)) {
        steering.moreAttributes.emplace_back("at", at->text());
    }
    return {.label = "Steer round", .insertion = std::move(steering)};
}

} // namespace

bool hasCab(const Vec3& size, bool hasPath) {
    const bool isShapeOfCar = size.z > 3 && size.z > 1.4 * size.x && size.x > 1.3 && size.x < 3 && size.y < 3;
    return isSizeOfVehicle(size) && (hasPath || isShapeOfCar);
}

bool mayBeDriven(const StageActor& actor) {
    return actor.kind == kinds::actor && actor.asset && actor.model && !actor.model->isSkinned() &&
           isSizeOfVehicle(sizeOfModel(actor));
}

bool isVehicle(const StageActor& actor) {
    return mayBeDriven(actor) && hasCab(sizeOfModel(actor), actor.path != nullptr);
}

const Deed* finalBoardingOf(const Stage& stage, std::size_t actor) {
    const std::span<const Deed> deeds = deedsOf(stage.actors[actor]);
    const bool boards = !deeds.empty() && deeds.back().kind == kinds::sit && isVehicle(stage.actors[deeds.back().with]);
    return boards && isSeatedAt(stage.actors[actor], stage.duration) ? &deeds.back() : nullptr;
}

std::vector<Spin> spinsOf(const Scene& scene, const StageActor& vehicle) {
    constexpr double unnoticed = glm::radians(20.0);
    constexpr double moment = 0.02;
    const ActorPath& path = *vehicle.path;
    const Trajectory& way = *path.trajectory;
    const std::vector<MarkTiming>& timings = way.solved().marks;
    const auto travelAt = [&](double time) { return horizontal(way.stateAt(time).velocity); };
    std::vector<Spin> spins;
    for (std::size_t mark = 0; mark < timings.size() && !path.spec.loop && path.spec.solver == Solver::Natural;
         ++mark) {
        const Vec3 coming = mark > 0 ? travelAt(timings[mark].arrive - moment) : Vec3(0);
        const Vec3 going = mark + 1 < timings.size() ? travelAt(timings[mark].leave + moment) : Vec3(0);
        const std::optional<double> heading = path.spec.marks[mark].heading;
        if (glm::length(travelAt(timings[mark].arrive)) > 1e-3 || (!heading && coming == Vec3(0))) {
            continue;
        }
        const double parked = heading.value_or(yawOf(coming));
        for (const auto& [travel, side] : {std::pair(coming, -1.0), {going, 1.0}}) {
            if (const double angle = std::abs(wrapAngle(yawOf(travel) - parked));
                travel != Vec3(0) && angle > unnoticed) {
                spins.push_back({mark, side > 0 ? timings[mark].leave : timings[mark].arrive, angle,
                                 steeringAt(scene, vehicle, mark, parked, side)});
            }
        }
    }
    return spins;
}

} // namespace hitmark
