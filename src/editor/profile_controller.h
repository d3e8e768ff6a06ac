/// Editing the curves from which surfaces are made.
#pragma once

#include "editor/editor.h"
#include "geometry/spline.h"

namespace hitmark {

/// A flat view of one Bézier curve, and what the pointer does in it.
class ProfileController {
public:
    enum class Plane { Front, Top, Side };

    explicit ProfileController(Editor& editor) : m_editor(editor) {}

    /// The selected curve, or else the first of the selected surface. Null if there is none.
    const Element* curve() const;
    Vec2 pixelOf(const Vec3& point) const;
    double pixelsPerMetre() const { return m_scale; }
    /// Fits the curve's group into `size`, unless a point is being dragged.
    void fit(const Vec2& size);

    /// Drags the point there, or else splits the curve there and drags the new anchor.
    void press(const Pointer& pointer);
    void removeAnchorAt(const Vec2& pixel);

    Plane plane = Plane::Front;

private:
    /// The directions in space of right and up.
    std::pair<Vec3, Vec3> axes() const;
    std::optional<std::size_t> pointAt(const Spline& spline, const Vec2& pixel) const;
    Gesture pointDrag(Uid edited, std::size_t point, const QString& label);

    Editor& m_editor;
    Vec2 m_origin{0};
    double m_scale = 100;
};

} // namespace hitmark
