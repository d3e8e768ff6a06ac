/// What makes an actor a camera. It looks down its -Z.
#pragma once

#include "geometry/camera.h"
#include "stage/features/camera/focus.h"
#include "stage/stage.h"

namespace hitmark {

/// Lengths are in millimetres.
struct Lens {
    VectorTrack focalLength;
    VectorTrack fstop; ///< Empty where all is sharp.
    FocusPull focus;
    double sensor = 36; ///< Its width, which spans the picture's.
    double shake = 0;   ///< In radians.
    double shakeRate = 1;
    std::uint64_t seed = 0;
    double cutaway = 0; ///< In metres; see `Cutaway::forShot`.

    /// From top to bottom, in radians.
    double fieldOfViewAt(double time, double aspect) const;
    /// The last thing to turn the camera, in its own frame.
    Quat shakeAt(double time) const;
};

/// Null unless the actor is a camera.
const Lens* lensOf(const StageActor& actor);

/// What a camera actor sees in a picture of `size`, whose width its sensor spans.
Camera cameraOf(const Stage& stage, std::size_t actor, double time, const Vec2& size);
/// The depth of its plane of focus, whether or not it has an f-stop.
double focusOf(const Stage& stage, std::size_t actor, double time);

} // namespace hitmark
