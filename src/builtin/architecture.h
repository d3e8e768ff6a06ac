/// The models of walls, doors, windows, floors and stairs, from their measurements.
#pragma once

#include "rig/skeleton/model.h"

namespace hitmark {

/// A wall is a run of straight *panels*, each from one of its points to the next.
struct WallShape {
    /// A hole in one panel. `from` and `to` are distances along it, seen from above; the heights are from its foot.
    struct Opening {
        std::size_t panel = 0;
        double from = 0;
        double to = 0;
        double bottom = 0;
        double top = 0;

        bool operator==(const Opening&) const = default;
    };

    std::vector<Vec3> points; ///< No two in a row are in one place, seen from above.
    bool isClosed = false;
    double height = 0;
    double thickness = 0;
    /// Where another wall that meets its first point comes from, and likewise at its last, so that the joint is mitred.
    std::optional<Vec3> before;
    std::optional<Vec3> after;
    std::vector<Opening> openings;

    std::size_t panelCount() const { return points.size() < 2 ? 0 : points.size() - (isClosed ? 0 : 1); }
    const Vec3& startOf(std::size_t panel) const { return points[panel]; }
    const Vec3& endOf(std::size_t panel) const { return points[(panel + 1) % points.size()]; }
    double lengthOf(std::size_t panel) const { return glm::length(horizontal(endOf(panel) - startOf(panel))); }
    Vec3 pointOn(std::size_t panel, double distance) const {
        return glm::mix(startOf(panel), endOf(panel), distance / lengthOf(panel));
    }
    /// A level unit vector toward the inside of a closed wall, or else to the right of the way that the wall runs.
    Vec3 inwardOf(std::size_t panel) const;
    /// The panel and the distance along it that are nearest to `point`, seen from above. It needs a panel.
    std::pair<std::size_t, double> nearestTo(const Vec3& point) const;
    /// The four corners of the foot of a stretch of a panel, mitred at its ends.
    std::vector<Vec3> footprintOf(std::size_t panel, double from, double to) const;

    bool operator==(const WallShape&) const = default;
};

/// Of the panels from `first` up to `end`, cut down to `height`.
Model wallModel(const WallShape& wall, std::size_t first, std::size_t end, double height);
/// These two span a closed wall that is level and does not cross itself. The ceiling lies on the wall's top.
Model roomFloorModel(const WallShape& wall);
Model ceilingModel(const WallShape& wall);

/// A door or a window stands on the middle of its wall's foot, with the wall along X and the inside toward +Z.
struct OpeningShape {
    double width = 0;
    double height = 0;
    double depth = 0; ///< The wall's thickness.
    double sill = 0;
    bool hasLeaf = false;
    double hingeSide = 1; ///< 1 at +X, and -1 at -X.
    double swingSide = 1; ///< Likewise along Z.

    /// The frame of the bone `leaf`, with the door open by `angle` radians.
    Transform leafAt(double angle) const;
    /// These two are in that frame.
    Bounds leafBox() const;
    Vec3 handleInLeaf() const;

    auto operator<=>(const OpeningShape&) const = default;
};

/// Its bones are `frame`, `leaf` and `handle`; a bare opening has none.
Model doorModel(const OpeningShape& door);
inline constexpr BoneIndex leafBone = 1;
Model windowModel(const OpeningShape& window);

/// `outline` lies on its top, and does not cross itself.
Model floorModel(const std::vector<Vec3>& outline, double thickness);
/// The same shape, finished as stairs are.
Model landingModel(const std::vector<Vec3>& outline, double thickness);

struct StairShape {
    int steps = 0;
    double rise = 0;
    double run = 0;
    double width = 0;

    /// The middle of the far edge of the last tread.
    Vec3 top() const { return Vec3(0, rise, run) * static_cast<double>(steps); }
    auto operator<=>(const StairShape&) const = default;
};

Model stairsModel(const StairShape& stairs);

} // namespace hitmark
