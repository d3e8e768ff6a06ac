/// What makes an actor give light: it is a `light`, or the built-in lamp.
#pragma once

#include "motion/key_track.h"
#include "stage/stage.h"

namespace hitmark {

class Graph;

/// The most lights that are drawn, and the most of those that throw shadows.
inline constexpr std::size_t mostLights = 16;
inline constexpr std::size_t mostShadowedLights = 6;
/// What shows a white surface as white, at an exposure of 0.
inline constexpr double whiteLux = 40;
/// What a sun of strength 1 gives, beside them.
inline constexpr double sunLux = 0.72 * whiteLux;

/// A lamp's shade, which is open above and below.
struct LampShade {
    static constexpr double transmittance = 0.3;

    /// The cosines of the angles from the axis to the two rims, seen from the bulb.
    double above = 0;
    double below = 0;

    /// The share of the bulb's light that leaves the lamp.
    double efficiency() const { return 1 - (above + below) / 2 * (1 - transmittance); }
};

/// A light at one time.
struct Beam {
    Transform frame; ///< In the world, with no scale. A spot shines down its -Z, and a shade's axis is its Y.
    Vec3 color{1};   ///< Linear.
    double lumens = 0;
    /// Of a spot: from its axis to where its light ends, in radians.
    std::optional<double> outerAngle;
    std::optional<LampShade> shade;
    bool castsShadows = true;

    /// Within this a spot is at its brightest. Beyond it, it fades as glTF's does.
    double innerAngle() const { return 0.7 * outerAngle.value_or(pi); }
    /// Where it is brightest.
    double candelas() const;
};

struct Light {
    bool isSpot = false;
    Vec3 color{1}; ///< sRGB.
    VectorTrack lumens;
    VectorTrack cone; ///< In degrees, from edge to edge.
    bool castsShadows = true;
    Vec3 bulb{0}; ///< In the actor's frame.
    std::optional<LampShade> shade;
    /// False for a lamp with no `power`, which shines only where something else has made the scene lit.
    bool isAskedFor = true;

    /// `world` is the actor's.
    Beam beamAt(double time, const Transform& world) const;
};

/// Null for an actor that is neither a light nor a lamp.
const Light* lightOf(const StageActor& actor);

/// One of the actors whose light is drawn.
struct Luminaire {
    std::size_t actor = 0;
    bool castsShadows = true;
};

/// Within the limits, in file order. None unless the stage's environment is lit.
std::vector<Luminaire> luminairesOf(const Stage& stage);
/// Reports the first light that is past each limit.
void checkLightLimits(Graph& graph, const Stage& stage);

} // namespace hitmark
