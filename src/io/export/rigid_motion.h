/// One performer's motion, for formats that hold a single skeleton and have no keys for scale.
#pragma once

#include "io/export/take.h"

namespace hitmark {

/// At each key: the performer's frame and then each bone's, in the world and with no scale. It is kept in double
/// precision, since each format works out local frames of its own from it.
using RigidMotion = std::vector<std::vector<Transform>>;

/// Notes a scale or a shape that changes.
RigidMotion bakeRigidMotion(Take& take, const Performer& performer);

} // namespace hitmark
