/// Surfaces, and the curves that they are revolved or swept from.
#pragma once

#include "edit/edit.h"
#include "geometry/spline.h"

namespace hitmark {

/// Adds a vase, or a tube along an S, with its curves and an actor at `position`. Selects the actor.
Edit addSurface(const Scene& scene, bool swept, const Vec3& position);

/// The scene's own surface that the element is, shows, or is a curve of. Null if there is none.
const Element* surfaceAround(const Scene& scene, Uid element);
/// The curve, and all that share a group with it in any surface.
UidSet curveGroupOf(const Scene& scene, Uid curve);

/// The copy joins the end of each group that the curve is in, as the next shape to morph to.
Edit duplicateCurve(const Scene& scene, Uid curve);
/// `point` is one of the curve's. An anchor takes its handles with it.
/// With `keepSmooth`, a handle turns its partner if the two were in line.
Scene moveCurvePoint(const Scene& scene, Uid curve, std::size_t point, const Vec3& to, bool keepSmooth);
/// Changes every curve in the group, so that their point counts stay equal.
Scene reshapeGroup(const Scene& scene, Uid curve, const std::function<Spline(const Spline&)>& change);

/// A scene of only the surface and its curves, or with none, of all curves and surfaces.
Scene libraryOf(const Scene& scene, const Element* surface);

} // namespace hitmark
