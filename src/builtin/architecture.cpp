#include "builtin/architecture.h"

#include "builtin/joiner.h"

#include <set>

namespace hitmark {

namespace {

constexpr double treadBoard = 0.035;

constexpr double leafThickness = 0.04;
constexpr double casingWidth = 0.07;
const Vec3 plasterColor{0.89, 0.87, 0.82};

Vec3 rightOf(const Vec3& from, const Vec3& to) {
    return -sideways(to - from);
}

/// From a corner of a wall's centre line to that of its right face, for each metre of half its thickness.
Vec3 mitreAt(const Vec3& own, const std::optional<Vec3>& neighbour) {
    if (!neighbour) {
        return own;
    }
    // A very sharp corner would make a long spike, so there the wall is cut square.
    const double squeeze = 1 + glm::dot(own, *neighbour);
    return squeeze > 0.06 ? (own + *neighbour) / squeeze : own;
}

std::vector<Vec3> raised(std::vector<Vec3> points, double by) {
    for (Vec3& point : points) {
        point.y += by;
    }
    return points;
}

void addPanel(Joiner& joiner, const WallShape& wall, std::size_t panel, double height) {
    std::vector<WallShape::Opening> holes;
    std::ranges::copy_if(wall.openings, std::back_inserter(holes),
                         [&](const WallShape::Opening& each) { return each.panel == panel; });
    std::ranges::sort(holes, {}, &WallShape::Opening::bottom);
    std::set<double> cuts{0, wall.lengthOf(panel)};
    for (const WallShape::Opening& hole : holes) {
        cuts.insert({hole.from, hole.to});
    }
    for (auto from = cuts.begin(), to = std::next(from); to != cuts.end(); ++from, ++to) {
        const std::vector<Vec3> foot = wall.footprintOf(panel, *from, *to);
        double reached = 0;
        const auto buildUpTo = [&](double top) {
            if (top > reached + 1e-6) {
                joiner.prism(Joiner::Paint, top == height ? Joiner::Trim : Joiner::Paint, raised(foot, reached),
                             raised(foot, top));
            }
        };
        for (const WallShape::Opening& hole : holes) {
            if (hole.from <= *from && hole.to >= *to) {
                buildUpTo(std::min(hole.bottom, height));
                reached = std::max(reached, hole.top);
            }
        }
        buildUpTo(height);
    }
}

/// Boards round the sides and the top, through the wall and a little proud of both its faces.
void addCasing(Joiner& joiner, const OpeningShape& opening, Joiner::Finish finish, double inset) {
    const double x = opening.width / 2;
    const double top = opening.sill + opening.height;
    const double z = opening.depth / 2 + 0.014;
    joiner.pair(finish, {x - inset, opening.sill, -z}, {x + casingWidth, top, z}, 0.004);
    joiner.block(finish, {-x - casingWidth, top - inset, -z}, {x + casingWidth, top + casingWidth, z}, 0.004);
}

} // namespace

Vec3 WallShape::inwardOf(std::size_t panel) const {
    double area = 0;
    for (std::size_t i = 0; isClosed && i < points.size(); ++i) {
        area += glm::cross(startOf(i) - points[0], endOf(i) - points[0]).y;
    }
    return rightOf(startOf(panel), endOf(panel)) * (area > 0 ? -1.0 : 1.0);
}

std::pair<std::size_t, double> WallShape::nearestTo(const Vec3& point) const {
    std::tuple<double, std::size_t, double> best{infinity, 0, 0};
    for (std::size_t panel = 0; panel < panelCount(); ++panel) {
        const double length = lengthOf(panel);
        const double along = std::clamp(
            glm::dot(horizontal(point - startOf(panel)), endOf(panel) - startOf(panel)) / length, 0.0, length);
        best = std::min(best, {glm::length(horizontal(pointOn(panel, along) - point)), panel, along});
    }
    return {std::get<1>(best), std::get<2>(best)};
}

std::vector<Vec3> WallShape::footprintOf(std::size_t panel, double from, double to) const {
    const Vec3 own = rightOf(startOf(panel), endOf(panel));
    const std::optional<Vec3> previous =
        isClosed || panel > 0 ? points[(panel + points.size() - 1) % points.size()] : before;
    const std::optional<Vec3> next = isClosed || panel + 1 < panelCount() ? endOf(panel + 1) : after;
    const Vec3 atStart =
        mitreAt(own, previous && from == 0 ? std::optional(rightOf(*previous, startOf(panel))) : std::nullopt);
    const Vec3 atEnd =
        mitreAt(own, next && to == lengthOf(panel) ? std::optional(rightOf(endOf(panel), *next)) : std::nullopt);
    const double half = thickness / 2;
    return {pointOn(panel, from) + atStart * half, pointOn(panel, to) + atEnd * half, pointOn(panel, to) - atEnd * half,
            pointOn(panel, from) - atStart * half};
}

Model wallModel(const WallShape& wall, std::size_t first, std::size_t end, double height) {
    Joiner joiner(plasterColor);
    for (std::size_t panel = first; panel < end; ++panel) {
        addPanel(joiner, wall, panel, height);
    }
    return joiner.finish();
}

Model roomFloorModel(const WallShape& wall) {
    return floorModel(wall.points, 0.01);
}

Model ceilingModel(const WallShape& wall) {
    Joiner joiner({0.93, 0.92, 0.9});
    joiner.prism(Joiner::Paint, Joiner::Trim, raised(wall.points, wall.height - 0.002),
                 raised(wall.points, wall.height + 0.12));
    return joiner.finish();
}

Transform OpeningShape::leafAt(double angle) const {
    return {{hingeSide * (width / 2 - 0.005), 0, swingSide * depth / 2}, yawRotation(hingeSide * swingSide * angle)};
}

Bounds OpeningShape::leafBox() const {
    Bounds box;
    box.add({0, 0.008, 0});
    box.add({-hingeSide * (width - 0.01), height - 0.005, -swingSide * leafThickness});
    return box;
}

Vec3 OpeningShape::handleInLeaf() const {
    return {-hingeSide * (width - 0.005 - std::min(0.07, width / 4)), std::min(1.0, height / 2), leafBox().center().z};
}

Model doorModel(const OpeningShape& door) {
    Joiner joiner(timberColor);
    if (!door.hasLeaf) {
        addCasing(joiner, door, Joiner::Trim, 0.002);
        return joiner.finish();
    }
    const Vec3 hinge = door.leafAt(0).position;
    const Bounds leaf{hinge + door.leafBox().min, hinge + door.leafBox().max};
    const Vec3 spindle = hinge + door.handleInLeaf();
    Skeleton skeleton;
    const BoneIndex frame = skeleton.add({"frame"});
    skeleton.add({"leaf", frame, door.leafAt(0)});
    const BoneIndex handle = skeleton.add({"handle", leafBone, {door.handleInLeaf()}});
    skeleton.bindAtRest();

    joiner.bindTo(frame);
    addCasing(joiner, door, Joiner::Trim, 0.002);
    joiner.bindTo(leafBone);
    joiner.block(Joiner::Paint, leaf.min, leaf.max, 0.003);
    for (const auto& [low, high] : {std::pair(0.09, 0.42), {0.53, 0.93}}) {
        joiner.block(Joiner::Paint, {-0.33 * door.width, low * door.height, leaf.min.z - 0.007},
                     {0.33 * door.width, high * door.height, leaf.max.z + 0.007}, 0.012);
    }
    joiner.bindTo(handle);
    joiner.block(Joiner::Metal, spindle - Vec3(0.011, 0.011, 0.07), spindle + Vec3(0.011, 0.011, 0.07));
    for (const double face : {-1.0, 1.0}) {
        joiner.block(Joiner::Metal, spindle + Vec3(0, -0.01, face * 0.055),
                     spindle + Vec3(door.hingeSide * 0.12, 0.01, face * 0.072));
    }
    return joiner.finish(std::move(skeleton));
}

Model windowModel(const OpeningShape& window) {
    Joiner joiner({0.96, 0.95, 0.93});
    addCasing(joiner, window, Joiner::Paint, 0.004);
    const double x = window.width / 2;
    const double top = window.sill + window.height;
    const double z = window.depth / 2 + 0.04;
    const double sash = std::min({0.045, x / 2, window.height / 4});
    joiner.block(Joiner::Paint, {-x - casingWidth - 0.02, std::max(window.sill - 0.035, 0.0), -z},
                 {x + casingWidth + 0.02, window.sill + 0.004, z});
    joiner.pair(Joiner::Paint, {x - sash, window.sill, -0.02}, {x, top, 0.02});
    joiner.block(Joiner::Paint, {-x, window.sill, -0.019}, {x, window.sill + sash, 0.019});
    joiner.block(Joiner::Paint, {-x, top - sash, -0.019}, {x, top, 0.019});
    return joiner.finish();
}

Model floorModel(const std::vector<Vec3>& outline, double thickness) {
    Joiner joiner({0.66, 0.58, 0.5});
    joiner.prism(Joiner::Paint, Joiner::Paint, raised(outline, -thickness), outline);
    return joiner.finish();
}

Model landingModel(const std::vector<Vec3>& outline, double thickness) {
    Joiner joiner(timberColor);
    const double board = std::min(treadBoard, thickness / 2);
    joiner.prism(Joiner::Linen, Joiner::Linen, raised(outline, -thickness), raised(outline, -board));
    joiner.prism(Joiner::Paint, Joiner::Paint, raised(outline, -board), outline);
    return joiner.finish();
}

Model stairsModel(const StairShape& stairs) {
    Joiner joiner(timberColor);
    const double x = stairs.width / 2;
    const double board = std::min(treadBoard, stairs.rise / 2);
    for (int step = 1; step <= stairs.steps; ++step) {
        const double back = step * stairs.run;
        const double top = step * stairs.rise;
        const std::vector<Vec3> foot{
            {-x, 0, back - stairs.run}, {x, 0, back - stairs.run}, {x, 0, back}, {-x, 0, back}};
        joiner.prism(Joiner::Linen, Joiner::Linen, foot, raised(foot, top - board));
        joiner.prism(Joiner::Paint, Joiner::Paint, raised(foot, top - board), raised(foot, top));
    }
    return joiner.finish();
}

} // namespace hitmark
