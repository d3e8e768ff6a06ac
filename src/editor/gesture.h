/// A drag, from the press of a button to its release, apart from any widget.
#pragma once

#include "base/math.h"

#include <QString>

#include <functional>
#include <optional>

namespace hitmark {

struct Pointer {
    Vec2 pixel{0};
    Qt::KeyboardModifiers modifiers;

    bool shift() const { return modifiers.testFlag(Qt::ShiftModifier); }
    bool control() const { return modifiers.testFlag(Qt::ControlModifier); }
    bool alt() const { return modifiers.testFlag(Qt::AltModifier); }
};

/// What a drag does. Whatever it previews on the document becomes one undo step named `label`, or is dropped on Esc.
struct Gesture {
    QString label;
    std::function<void(const Pointer&)> update;
    /// Runs instead if the button comes up before the pointer has moved.
    std::function<void()> click;
    /// Runs last, and is told whether the gesture was cancelled.
    std::function<void(bool)> finish;
};

/// What a drag has done so far, to be shown beside the pointer.
struct Readout {
    QString text;
    std::optional<std::pair<Vec3, Vec3>> way; ///< From where something was to where it is, in the world.
};

/// A rectangle being dragged out to select what is in it.
struct Marquee {
    Vec2 from{0};
    Vec2 to{0};

    Vec2 low() const { return glm::min(from, to); }
    Vec2 high() const { return glm::max(from, to); }
    bool contains(const Vec2& pixel) const { return pixel == glm::clamp(pixel, low(), high()); }
};

inline double distanceToSegment(const Vec2& point, const Vec2& a, const Vec2& b) {
    const double squared = glm::dot(b - a, b - a);
    return glm::distance(point, glm::mix(a, b, squared > 0 ? saturate(glm::dot(point - a, b - a) / squared) : 0));
}

} // namespace hitmark
