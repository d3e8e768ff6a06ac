/// Which way is up for a humanoid, in a file that need not say.
#pragma once

#include "rig/body/body.h"

namespace hitmark {

/// The turn from +Y up and facing +Z to the axes nearest to those along which the rest pose stands. Nothing if it is
/// not a standing pose, as that of capture often is not. `motion` is from `sampleMotion`.
std::optional<Quat> restAxesOf(const Model& model, const Body& body, const std::vector<Posture>& motion);

/// The axis along which the body stands in `motion`. One that lies down throughout is told from one that stands in
/// other axes than `presumedUp`.
Vec3 upAxisOf(const Body& body, const std::vector<Posture>& motion, const Vec3& presumedUp);

} // namespace hitmark
