#include "stage/features/architecture/walls.h"

#include "stage/compiler/things.h"
#include "stage/features/architecture/rooms.h"
#include "stage/features/architecture/schema.h"

#include <fmt/format.h>

namespace hitmark {

namespace {

/// With no openings or joints, and no points if it has an error.
WallShape readWallLine(Graph& graph, const Uid& wall) {
    const Element& element = attributesOf(graph, wall);
    WallShape line{.points = cornersOf(element),
                   .height = element.value(prop::wallHeight),
                   .thickness = element.value(prop::wallThickness)};
    const std::vector<Vec3> written = element.value(prop::wallPoints);
    if (line.points.size() < 2) {
        if (element.get(prop::wallPoints)) {
            graph.report(errorAt(element, "bad-value", "a wall needs two points in different places, seen from above"));
        }
        return {};
    }
    const bool comesBack = glm::length(horizontal(written.back() - written.front())) < 1e-3;
    line.isClosed = line.points.size() > 2 && (comesBack || element.value(prop::closedWall));
    return line;
}

/// Walls that are given in the same frame meet where their ends have the same key.
std::string jointKeyOf(const Element& wall, const Vec3& end) {
    const auto millimetres = [](const Vec3& point) { return formatValue(glm::round(point * 1000.0) + 0.0); };
    return fmt::format("{} {} {}", wall.value(prop::parentThing).actor, millimetres(wall.value(prop::euler)),
                       millimetres(wall.value(prop::position) + fromEulerDegrees(wall.value(prop::euler)) * end));
}

/// For each joint, the walls that end there, each with the way from there to its next point.
std::map<std::string, std::vector<std::pair<Uid, Vec3>>> indexJoints(Graph& graph, const WholeScene& /*key*/) {
    std::map<std::string, std::vector<std::pair<Uid, Vec3>>> joints;
    for (const Listing& listing : rosterOf(graph)) {
        const WallShape* line = listing.kind == kinds::wall ? &graph.get<readWallLine>(listing.element) : nullptr;
        if (line && !line->isClosed && line->panelCount() > 0) {
            const Element& element = attributesOf(graph, listing.element);
            const std::vector<Vec3>& points = line->points;
            joints[jointKeyOf(element, points.front())].emplace_back(listing.element, points[1] - points.front());
            joints[jointKeyOf(element, points.back())].emplace_back(listing.element,
                                                                    points[points.size() - 2] - points.back());
        }
    }
    return joints;
}

WallShape findWallShape(Graph& graph, const Uid& wall) {
    WallShape shape = graph.get<readWallLine>(wall);
    const auto neighbourAt = [&](const Vec3& end) -> std::optional<Vec3> {
        const std::vector<std::pair<Uid, Vec3>>& ends =
            graph.get<indexJoints>().at(jointKeyOf(attributesOf(graph, wall), end));
        return ends.size() == 2 ? std::optional(end + ends[ends[0].first == wall ? 1 : 0].second) : std::nullopt;
    };
    if (!shape.isClosed && shape.panelCount() > 0) {
        shape.before = neighbourAt(shape.points.front());
        shape.after = neighbourAt(shape.points.back());
    }
    for (const ElementPtr& child : wholeThing(graph, wall)->children) {
        if (isKindOf(child->kind, kinds::actor)) {
            if (const std::optional<FittedOpening>& fitted = fittedOpeningOf(graph, child->uid)) {
                const auto overlaps = [&hole = fitted->hole](const WallShape::Opening& other) {
                    return other.panel == hole.panel &&
                           std::min(other.to, hole.to) > std::max(other.from, hole.from) + 1e-6 &&
                           std::min(other.top, hole.top) > std::max(other.bottom, hole.bottom) + 1e-6;
                };
                if (std::ranges::any_of(shape.openings, overlaps)) {
                    graph.report(warningAt(*child, "overlap",
                                           fmt::format("this {} overlaps another opening in its wall", child->tag())));
                }
                shape.openings.push_back(fitted->hole);
            }
        }
    }
    return shape;
}

std::shared_ptr<const Wall> buildWall(Graph& graph, const Uid& wall) {
    const WallShape& shape = graph.get<findWallShape>(wall);
    if (shape.panelCount() == 0) {
        return nullptr;
    }
    const auto modelOf = [&](std::size_t first, std::size_t end, double height) {
        return std::make_shared<const Model>(wallModel(shape, first, end, height));
    };
    Wall built{shape, modelOf(0, shape.panelCount(), shape.height)};
    for (std::size_t panel = 0; panel < shape.panelCount(); ++panel) {
        built.panels.push_back(modelOf(panel, panel + 1, shape.height));
        built.stubs.push_back(modelOf(panel, panel + 1, std::min(shape.height, Wall::stubHeight)));
    }
    if (makesRoom(shape)) {
        built.floor = std::make_shared<const Model>(roomFloorModel(shape));
        built.ceiling = std::make_shared<const Model>(ceilingModel(shape));
    }
    return std::make_shared<const Wall>(std::move(built));
}

OpeningShape openingShapeOf(const Element& element, double depth) {
    if (element.kind == kinds::window) {
        return {element.value(prop::windowWidth), element.value(prop::windowHeight), depth, element.value(prop::sill)};
    }
    return {.width = element.value(prop::doorWidth),
            .height = element.value(prop::doorHeight),
            .depth = depth,
            .hasLeaf = element.value(prop::leaf),
            .hingeSide = element.value(prop::hinge) == "left" ? 1.0 : -1.0,
            .swingSide = element.value(prop::swing) == "in" ? 1.0 : -1.0};
}

std::optional<FittedOpening> fitOpening(Graph& graph, const Uid& opening) {
    const Element& element = attributesOf(graph, opening);
    const WallShape& wall = graph.get<readWallLine>(holderOf(graph, opening));
    const std::optional<Vec3> position = element.get(prop::openingPosition);
    if (wall.panelCount() == 0 || !position) {
        return std::nullopt;
    }
    const OpeningShape shape = openingShapeOf(element, wall.thickness);
    const auto [panel, nearest] = wall.nearestTo(*position);
    const double length = wall.lengthOf(panel);
    const double top = shape.sill + shape.height;
    if (shape.width > length + 1e-9 || top > wall.height + 1e-9) {
        graph.report(
            errorAt(element, "bad-value",
                    shape.width > length + 1e-9
                        ? fmt::format("this {} is {:g} m wide, which is wider than its wall, of {:.3g} m there",
                                      element.tag(), shape.width, length)
                        : fmt::format("the top of this {} is at {:g} m, which is above its wall, of {:g} m",
                                      element.tag(), top, wall.height)));
        return std::nullopt;
    }
    // It keeps out of a corner, where there is room to.
    const auto marginAt = [&](bool isCorner) {
        return std::min(shape.width / 2 + (isCorner ? wall.thickness / 2 + 0.01 : 0), length / 2);
    };
    const double middle = std::clamp(nearest, marginAt(wall.isClosed || panel > 0),
                                     length - marginAt(wall.isClosed || panel + 1 < wall.panelCount()));
    return FittedOpening{
        {panel, std::max(middle - shape.width / 2, 0.0), std::min(middle + shape.width / 2, length), shape.sill, top},
        shape,
        {wall.pointOn(panel, middle), yawRotation(yawOf(wall.inwardOf(panel)))}};
}

} // namespace

const std::shared_ptr<const Wall>& builtWallOf(Graph& graph, Uid wall) {
    return graph.get<buildWall>(wall);
}

const std::optional<FittedOpening>& fittedOpeningOf(Graph& graph, Uid doorOrWindow) {
    return graph.get<fitOpening>(doorOrWindow);
}

} // namespace hitmark
