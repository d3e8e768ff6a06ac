/// Makes a model from a `surface` element and its curves.
#pragma once

#include "geometry/spline.h"
#include "stage/asset.h"

#include <map>

namespace hitmark {

using CurvesById = std::map<std::string, ElementPtr>;

/// Nothing if its points are wrongly written.
std::optional<Spline> splineOf(const Element& curve);

/// A surface's profiles, and then its rails.
Names curvesNamedBy(const Element& surface);

/// Null if a curve is missing or wrong. Each curve after the first is a morph target under its own id.
AssetPtr buildSurfaceAsset(const Element& surface, const CurvesById& curves, Diagnostics& diagnostics);

} // namespace hitmark
