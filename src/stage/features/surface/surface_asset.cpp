#include "stage/features/surface/surface_asset.h"

#include "base/limits.h"
#include "base/text.h"
#include "geometry/surface.h"
#include "stage/features/surface/schema.h"

#include <fmt/format.h>

namespace hitmark {

namespace {

Result<std::vector<Spline>> curveGroup(const Names& ids, const CurvesById& curves) {
    std::vector<Spline> group;
    for (const std::string& id : ids) {
        const auto found = curves.find(id);
        if (found == curves.end()) {
            return Refusal{fmt::format("there is no curve '{}'{}", id, suggestion(id, sortedKeysOf(curves)))};
        }
        const std::optional<Spline> spline = splineOf(*found->second);
        if (!spline) {
            return Refusal{fmt::format("its curve '{}' has an error", id)};
        }
        if (!group.empty() && spline->points.size() != group.front().points.size()) {
            return Refusal{fmt::format("the curves of a group need equal point counts, but '{}' has {} and '{}' has {}",
                                       ids.front(), group.front().points.size(), id, spline->points.size())};
        }
        group.push_back(*spline);
    }
    return group;
}

Result<Model> surfaceModel(const Element& surface, const CurvesById& curves) {
    const bool sweeps = surface.has(prop::sweep);
    const Names profileIds = surface.value(sweeps ? prop::sweep : prop::revolve);
    const Names railIds = surface.value(prop::along);
    if (profileIds.empty() || sweeps == surface.has(prop::revolve) || sweeps == railIds.empty()) {
        return Refusal{"it needs either 'revolve', or both 'sweep' and 'along'"};
    }
    if (railIds.size() > 1 && profileIds.size() > 1 && railIds.size() != profileIds.size()) {
        return Refusal{"it needs one rail, or one for each profile"};
    }
    const Result<std::vector<Spline>> profiles = curveGroup(profileIds, curves);
    const Result<std::vector<Spline>> rails = curveGroup(railIds, curves);
    if (!profiles || !rails) {
        return Refusal{(profiles ? rails : profiles).error()};
    }
    const auto segments = static_cast<std::size_t>(surface.value(prop::segments));
    const std::size_t columns = segments + (sweeps ? rails->front().spans() : 0);
    if (columns * (segments / 4 + 1) * profiles->front().spans() * std::max(profiles->size(), rails->size()) >
        limits::surfaceVertices) {
        return Refusal{limits::tooMany(limits::surfaceVertices, "vertices in it") + "; use fewer segments"};
    }
    const std::string caps = surface.value(prop::caps);
    Model model;
    model.meshes = {makeSurface({*profiles, *rails, glm::radians(surface.value(prop::angle)), segments,
                                 caps == "none" ? Caps::None : (caps == "all" ? Caps::All : Caps::Cuts)})};
    if (model.triangleCount() == 0) {
        return Refusal{"it has no area; a revolved profile must lie away from the Y axis"};
    }
    model.materials = {
        {.name = surface.id(), .color = {0.72, 0.73, 0.75}, .roughness = 0.4, .tint = Material::Tint::Replace}};
    const Names& shapes = railIds.size() > profileIds.size() ? railIds : profileIds;
    model.morphNames.assign(shapes.begin() + 1, shapes.end());
    model.measure();
    return model;
}

} // namespace

std::optional<Spline> splineOf(const Element& curve) {
    const std::optional<std::vector<Vec3>> points = curve.get(prop::points);
    return points ? std::optional(Spline{*points, curve.value(prop::closedCurve)}) : std::nullopt;
}

Names curvesNamedBy(const Element& surface) {
    Names ids;
    for (const Property<Names>* group : {&prop::revolve, &prop::sweep, &prop::along}) {
        std::ranges::copy(surface.value(*group), std::back_inserter(ids));
    }
    return ids;
}

AssetPtr buildSurfaceAsset(const Element& surface, const CurvesById& curves, Diagnostics& diagnostics) {
    const Result<Model> model = surfaceModel(surface, curves);
    if (!model) {
        diagnostics.push_back(
            errorAt(surface, "bad-surface", fmt::format("surface '{}': {}", surface.id(), model.error())));
        return nullptr;
    }
    return std::make_shared<const Asset>(Asset{surface.id(), std::make_shared<const Model>(*model), surface.uid});
}

} // namespace hitmark
