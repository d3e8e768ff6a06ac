#include "stage/features/architecture/architecture.h"

#include "stage/compiler/thing_compiler.h"
#include "stage/evaluate.h"
#include "stage/features/action/door.h"
#include "stage/features/architecture/schema.h"
#include "stage/features/architecture/walls.h"
#include "stage/features/keys/keys.h"
#include "stage/features/place/place.h"

#include <fmt/format.h>

namespace hitmark {

namespace {

struct WallPart final : Part {
    std::shared_ptr<const Wall> wall;

    Traits traits() const override { return {}; }
};

struct OpeningPart final : Part {
    Opening opening;

    Traits traits() const override { return {}; }

    bool startPose(const LayerInput& input, Pose& pose) const override {
        pose = input.actor.skeleton().restPose();
        if (opening.shape.hasLeaf) {
            pose[leafBone] = opening.shape.leafAt(glm::radians(opening.angle.at(input.time).x));
        }
        return true;
    }
};

struct FloorShape {
    std::vector<Vec3> corners; ///< None if it has an error.
    double thickness = 0;

    bool operator==(const FloorShape&) const = default;
};

FloorShape readFloor(Graph& graph, const Uid& floor) {
    const Element& element = attributesOf(graph, floor);
    FloorShape shape{cornersOf(element), element.value(prop::floorThickness)};
    const std::string problem = problemWithFloor(shape.corners);
    if (!problem.empty() && element.get(prop::floorPoints)) {
        graph.report(errorAt(element, "bad-value", problem));
    }
    return problem.empty() ? shape : FloorShape();
}

ModelPtr buildFloor(Graph& graph, const Uid& floor) {
    const FloorShape& shape = graph.get<readFloor>(floor);
    if (shape.corners.empty()) {
        return nullptr;
    }
    const Uid parent = parentOf(graph, floor);
    const bool isLanding = parent != 0 && kindsIn(graph, parent).front() == kinds::stairs;
    return std::make_shared<const Model>((isLanding ? landingModel : floorModel)(shape.corners, shape.thickness));
}

ModelPtr buildStairs(Graph& /*graph*/, const StairShape& shape) {
    return std::make_shared<const Model>(stairsModel(shape));
}

ModelPtr buildOpening(Graph& /*graph*/, const std::pair<Kind, OpeningShape>& key) {
    return std::make_shared<const Model>(key.first == kinds::door ? doorModel(key.second) : windowModel(key.second));
}

void shapeArchitecture(ThingCompiler& thing, Figure& figure) {
    Graph& graph = thing.graph();
    ModelPtr& model = figure.likeness.model;
    if (thing.kind() == kinds::wall) {
        const std::shared_ptr<const Wall>& wall = builtWallOf(graph, thing.uid());
        model = wall ? wall->whole : nullptr;
    } else if (thing.kind() == kinds::floor) {
        model = graph.get<buildFloor>(thing.uid());
    } else if (thing.kind() == kinds::stairs) {
        model = graph.get<buildStairs>(stairShapeOf(thing.element()));
    } else if (const std::optional<FittedOpening>& fitted = fittedOpeningOf(graph, thing.uid())) {
        model = graph.get<buildOpening>({thing.kind(), fitted->shape});
        figure.own = fitted->frame;
    }
    figure.middle = model ? model->bounds.center() : Vec3(0);
}

PartPtr compileArchitecture(ThingCompiler& thing) {
    if (!thing.likeness().model || thing.kind() == kinds::floor || thing.kind() == kinds::stairs) {
        return nullptr;
    }
    if (thing.kind() == kinds::wall) {
        WallPart part;
        part.wall = builtWallOf(thing.graph(), thing.uid());
        return std::make_shared<const WallPart>(std::move(part));
    }
    const FittedOpening& fitted = required(fittedOpeningOf(thing.graph(), thing.uid()));
    OpeningPart part;
    part.opening = {fitted.hole.panel, fitted.shape, numberTrack(thing, thing.element(), prop::doorAngle)};
    if (!actionsNaming(thing.graph(), thing.uid()).empty() && thing.kind() == kinds::door) {
        part.opening.angle = anglesOfDoor(thing.graph(), thing.uid()).degrees;
    }
    return std::make_shared<const OpeningPart>(std::move(part));
}

Inspection inspectArchitecture(const Stage& /*stage*/, const StageActor* /*actor*/, const Element& element) {
    Inspection inspection{.unused = {&prop::inSet}};
    if (element.kind == kinds::door && !element.value(prop::leaf)) {
        inspection.unused = {&prop::hinge, &prop::swing, &prop::doorAngle};
    }
    return inspection;
}

bool edgesMeet(const Vec3& a, const Vec3& b, const Vec3& c, const Vec3& d) {
    const auto side = [](const Vec3& from, const Vec3& to, const Vec3& point) {
        return glm::cross(to - from, point - from).y;
    };
    const Bounds first{horizontal(glm::min(a, b)), horizontal(glm::max(a, b))};
    return first.meets({horizontal(glm::min(c, d)), horizontal(glm::max(c, d))}) &&
           side(a, b, c) * side(a, b, d) <= 0 && side(c, d, a) * side(c, d, b) <= 0;
}

} // namespace

constinit const Feature features::architecture{
    .kinds = {kinds::wall, kinds::door, kinds::window, kinds::floor, kinds::stairs},
    .shape = shapeArchitecture,
    .compile = compileArchitecture,
    .inspect = inspectArchitecture,
};

const Wall* wallOf(const StageActor& actor) {
    const auto* part = actor.part<WallPart>();
    return part ? part->wall.get() : nullptr;
}

const Opening* openingOf(const StageActor& actor) {
    const auto* part = actor.part<OpeningPart>();
    return part ? &part->opening : nullptr;
}

StairShape stairShapeOf(const Element& stairs) {
    return {static_cast<int>(stairs.value(prop::steps)), stairs.value(prop::rise), stairs.value(prop::run),
            stairs.value(prop::stairsWidth)};
}

std::vector<Vec3> cornersOf(const Element& wallOrFloor) {
    const auto coincide = [](const Vec3& a, const Vec3& b) { return glm::length(horizontal(a - b)) < 1e-3; };
    std::vector<Vec3> corners = wallOrFloor.value(prop::wallPoints);
    corners.erase(std::unique(corners.begin(), corners.end(), coincide), corners.end());
    while (corners.size() > 2 && coincide(corners.front(), corners.back())) {
        corners.pop_back();
    }
    return corners;
}

std::string problemWithFloor(const std::vector<Vec3>& corners) {
    const std::size_t count = corners.size();
    double area = 0;
    for (std::size_t i = 0; i < count; ++i) {
        if (std::abs(corners[i].y - corners[0].y) > 1e-3) {
            return fmt::format("a floor is level, but its point 1 is at a height of {:g} m and its point {} at {:g} m",
                               corners[0].y, i + 1, corners[i].y);
        }
        area += glm::cross(corners[i] - corners[0], corners[(i + 1) % count] - corners[0]).y;
        for (std::size_t j = i + 2; j < count - (i == 0 ? 1 : 0); ++j) {
            if (edgesMeet(corners[i], corners[i + 1], corners[j], corners[(j + 1) % count])) {
                return fmt::format("this floor crosses itself, between the edges that start at its points {} and {}",
                                   i + 1, j + 1);
            }
        }
    }
    return std::abs(area) < 1e-6 ? "a floor needs three points that are not in a line" : "";
}

std::optional<Transform> openLeafOf(Graph& graph, Uid door) {
    constexpr double wideOpen = 70;
    const std::optional<FittedOpening>& fitted = fittedOpeningOf(graph, door);
    std::vector<double> angles;
    for (const ElementPtr& key : childrenOf(graph, door, kinds::key)) {
        if (const std::optional<double> angle = key->get(prop::doorAngle)) {
            angles.push_back(*angle);
        }
    }
    if (std::ranges::count(actionsNaming(graph, door), kinds::open, &WrittenAction::kind) > 0) {
        angles.push_back(90);
    }
    const double widest = angles.empty() ? attributesOf(graph, door).value(prop::doorAngle)
                                         : std::ranges::max(angles, {}, [](double angle) { return std::abs(angle); });
    if (!fitted || !fitted->shape.hasLeaf || std::abs(widest) < wideOpen) {
        return std::nullopt;
    }
    const Bounds box = fitted->shape.leafBox();
    return fitted->shape.leafAt(glm::radians(widest)) * Transform{box.center(), noRotation, box.size()};
}

} // namespace hitmark
