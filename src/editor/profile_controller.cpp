#include "editor/profile_controller.h"

#include "edit/surface_edits.h"
#include "stage/features/surface/schema.h"
#include "stage/features/surface/surface_asset.h"

namespace hitmark {

const Element* ProfileController::curve() const {
    const Scene& scene = m_editor.scene();
    const Uid primary = m_editor.selection().primary();
    const Element* surface = surfaceAround(scene, primary);
    const Names ids = surface ? curvesNamedBy(*surface) : Names();
    const Element* chosen = scene.enclosing(primary, kinds::curve);
    if (!chosen && !ids.empty()) {
        chosen = scene.withId(kinds::curve, ids.front());
    }
    return chosen && splineOf(*chosen) ? chosen : nullptr;
}

std::pair<Vec3, Vec3> ProfileController::axes() const {
    return {plane == Plane::Side ? -unitZ : unitX, plane == Plane::Top ? -unitZ : unitY};
}

Vec2 ProfileController::pixelOf(const Vec3& point) const {
    return m_origin + Vec2(glm::dot(point, axes().first), -glm::dot(point, axes().second)) * m_scale;
}

void ProfileController::fit(const Vec2& size) {
    const Element* shown = curve();
    if (!shown || m_editor.isDragging()) {
        return;
    }
    Bounds flat;
    flat.add(Vec3(0));
    for (const Uid member : curveGroupOf(m_editor.scene(), shown->uid)) {
        for (const Vec3& point : required(m_editor.scene().find(member)).value(prop::points)) {
            flat.add({glm::dot(point, axes().first), -glm::dot(point, axes().second), 0});
        }
    }
    const Vec2 room = 0.8 * size / glm::max(Vec2(flat.size()), Vec2(1e-3));
    m_scale = std::min(room.x, room.y);
    m_origin = size / 2.0 - Vec2(flat.center()) * m_scale;
}

std::optional<std::size_t> ProfileController::pointAt(const Spline& spline, const Vec2& pixel) const {
    std::optional<std::size_t> best;
    double nearest = 8;
    for (std::size_t i = 0; i < spline.points.size(); ++i) {
        if (const double distance = glm::distance(pixelOf(spline.points[i]), pixel) - (i % 3 == 0 ? 1 : 0);
            distance < nearest) {
            nearest = distance;
            best = i;
        }
    }
    return best;
}

void ProfileController::press(const Pointer& pointer) {
    const std::optional<Spline> spline = curve() ? splineOf(*curve()) : std::nullopt;
    if (!spline) {
        return;
    }
    const Uid edited = required(curve()).uid;
    if (const std::optional<std::size_t> point = pointAt(*spline, pointer.pixel)) {
        m_editor.beginGesture(pointDrag(edited, *point, "Move Curve Point"), pointer);
        return;
    }
    constexpr int samples = 200;
    std::tuple<double, std::size_t, double> nearest{infinity, 0, 0};
    for (std::size_t span = 0; span < spline->spans(); ++span) {
        for (int i = 1; i < samples; ++i) {
            const double u = static_cast<double>(i) / samples;
            nearest = std::min(nearest, {glm::distance(pixelOf(spline->at(span, u)), pointer.pixel), span, u});
        }
    }
    if (std::get<0>(nearest) < 6) {
        m_editor.document().preview(reshapeGroup(m_editor.scene(), edited, [&](const Spline& each) {
            return each.split(std::get<1>(nearest), std::get<2>(nearest));
        }));
        m_editor.beginGesture(pointDrag(edited, 3 * std::get<1>(nearest) + 3, "Split Curve"), pointer);
    }
}

Gesture ProfileController::pointDrag(Uid edited, std::size_t point, const QString& label) {
    const Vec3 start = required(m_editor.scene().find(edited)).value(prop::points).at(point);
    return {label, [this, edited, point, start, scene = m_editor.scene()](const Pointer& pointer) {
                // The axes catch what comes near them, so that a profile can be closed exactly.
                const Vec2 fromOrigin = pointer.pixel - m_origin;
                const Vec2 flat = fromOrigin * Vec2(glm::greaterThan(glm::abs(fromOrigin), Vec2(5))) / m_scale;
                const auto [right, up] = axes();
                const Vec3 to = across(across(start, right), up) + right * flat.x - up * flat.y;
                m_editor.document().preview(moveCurvePoint(scene, edited, point, to, !pointer.alt()));
            }};
}

void ProfileController::removeAnchorAt(const Vec2& pixel) {
    const std::optional<Spline> spline = curve() ? splineOf(*curve()) : std::nullopt;
    const std::optional<std::size_t> point = spline ? pointAt(*spline, pixel) : std::nullopt;
    if (point && *point % 3 == 0 && spline->spans() > 1) {
        m_editor.apply("Remove Curve Point",
                       reshapeGroup(m_editor.scene(), required(curve()).uid,
                                    [&](const Spline& each) { return each.withoutAnchor(*point / 3); }));
    }
}

} // namespace hitmark
