/// Things that are driven, and the ways in which a path can make one look pushed about instead.
#pragma once

#include "scene/scene.h"
#include "stage/features/action/action.h"

namespace hitmark {

/// Whether an imported model of that size in metres is sat in, like a car. One with no path must have a car's shape
/// too.
bool hasCab(const Vec3& size, bool hasPath);
/// Whether it is a model as large as a small car, with no skin, whether or not it has a path yet.
bool mayBeDriven(const StageActor& actor);
/// Whether it is that, and has a path or a car's shape. A house or a tent is as large.
bool isVehicle(const StageActor& actor);
/// The action by which the actor gets into a vehicle for good; null if they do not.
const Deed* finalBoardingOf(const Stage& stage, std::size_t actor);

/// A turn on the spot, as a vehicle comes to a stop or sets off from one.
struct Spin {
    std::size_t mark = 0;
    double time = 0;
    double angle = 0;
    Fix steering; ///< Adds a mark in line with the vehicle, so that it drives round.
};
/// The actor has a path.
std::vector<Spin> spinsOf(const Scene& scene, const StageActor& vehicle);

} // namespace hitmark
