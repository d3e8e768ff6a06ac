/// The built-in furniture and hand props. Each stands on its origin and faces +Z.
#pragma once

#include "rig/skeleton/model.h"

#include <span>

namespace hitmark {

struct Furnishing {
    std::string_view name;
    Vec3 size{1}; ///< Its usual full extents.
    /// Roughly of that size. Use `ofSize`.
    Model (*build)(const Vec3& size) = nullptr;
    bool isHandProp = false; ///< Otherwise it is part of the set.
    std::vector<Vec3> seats; ///< At its usual size, where they are not its largest level face.

    /// Its legs and boards keep their thickness, down to half of its usual size.
    Model ofSize(const Vec3& extents) const;
};

/// The lamp's shade, whose top is the lamp's.
struct ShadeShape {
    double height = 0;
    double topRadius = 0;
    double bottomRadius = 0;

    static ShadeShape ofLamp(const Vec3& size) { return {std::min(0.3, 0.4 * size.y), 0.68 * size.x / 2, size.x / 2}; }
};

/// In the order in which they are offered.
std::span<const Furnishing> furnishings();
/// Null for any other name.
const Furnishing* furnishingNamed(std::string_view name);

} // namespace hitmark
