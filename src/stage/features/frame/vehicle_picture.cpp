#include "stage/features/frame/vehicle_picture.h"

#include "stage/features/frame/placing.h"

namespace hitmark {

namespace {

/// Its middle may be seen though a post or a bystander covers half of it, as a pan goes with it down the road.
double costOfCoveredVehicle(const Shoot& shoot, const Sightlines& sightlines, std::size_t sample, const Vec3& camera) {
    const SubjectPose& vehicle = shoot.subject(sample);
    const Vec3 right = sideways(vehicle.eyes - camera);
    double cost = 0;
    for (const double across : {-0.45, -0.3, -0.15, 0.0, 0.15, 0.3, 0.45}) {
        // Whoever gets in or out is no fault, so it looks only at the nearer part of the way.
        const Vec3 point =
            glm::mix(camera, vehicle.eyes + right * (across * vehicle.width) - unitY * (0.4 * vehicle.height), 0.65);
        cost += sightlines.sceneryBetween(camera, point) || sightlines.bodyBetween(point, camera, 0.1) ? 12 : 0;
    }
    return cost;
}

/// Of someone who has got out on its far side and is lost behind it, or who sits in it and is seen from the back.
double costOfHiddenPassenger(const Shoot& shoot, const Sightlines& sightlines, std::size_t sample, const Vec3& camera) {
    constexpr double tallestVehicle = 3.5;
    const SubjectPose& vehicle = shoot.subject(sample);
    if (vehicle.height > tallestVehicle || !isStill(shoot, sample)) {
        return 0;
    }
    // A car's proportions.
    const double halfWidth = 0.21 * vehicle.width;
    const double halfLength = 0.45 * vehicle.width;
    const Transform frame{vehicle.eyes, yawRotation(yawOf(vehicle.front))};
    const Vec3 toLens = unitOr(horizontal(frame.unapply(camera)), unitZ);
    double worst = 0;
    for (const Sightlines::Body& body : sightlines.bodies()) {
        const Vec3 place = frame.unapply(body.bounds.center());
        const double gap = std::abs(place.x) - halfWidth;
        if (std::abs(place.z) < halfLength && gap < 1.2) {
            const double toTheirSide = place.x > 0 ? toLens.x : -toLens.x;
            worst = std::max(worst, gap < 0 ? 12 * saturate(0.5 - toLens.z) : 70 * saturate((0.5 - toTheirSide) / 0.5));
        }
    }
    return worst;
}

} // namespace

double costOfVehiclePicture(const Shoot& shoot, const Sightlines& sightlines, std::size_t sample, const Vec3& camera) {
    if (!shoot.showsLargeThing()) {
        return 0;
    }
    return costOfCoveredVehicle(shoot, sightlines, sample, camera) +
           costOfHiddenPassenger(shoot, sightlines, sample, camera);
}

} // namespace hitmark
