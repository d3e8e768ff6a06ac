#include "editor/viewport/stage_diagrams.h"

#include "stage/features/architecture/architecture.h"
#include "stage/features/architecture/schema.h"
#include "stage/features/camera/camera.h"
#include "stage/features/collider/collider.h"
#include "stage/features/frame/frame.h"
#include "stage/features/light/light.h"
#include "stage/features/projectile/flight.h"
#include "stage/features/shot/cuts.h"

namespace hitmark {

namespace {

const Vec4 chosenInk{1, 0.68, 0.22, 1};

void addLoop(Picture& picture, const std::vector<Vec3>& points, const Vec4& color, double width) {
    for (std::size_t i = 0; i < points.size(); ++i) {
        picture.lines.push_back({points[i], points[(i + 1) % points.size()], color, width});
    }
}

void addCircle(Picture& picture, const Vec3& center, const Vec3& u, const Vec3& v, const Vec4& color, double width) {
    constexpr int pieces = 40;
    std::vector<Vec3> points(pieces);
    for (int i = 0; i < pieces; ++i) {
        points[static_cast<std::size_t>(i)] =
            center + u * std::cos(2 * pi * i / pieces) + v * std::sin(2 * pi * i / pieces);
    }
    addLoop(picture, points, color, width);
}

void addVolume(Picture& picture, const Volume& fitted, const Vec4& color, double width) {
    // Just clear of a surface that it fits exactly.
    const Volume volume = fitted.grownBy(0.004);
    if (volume.isSphere()) {
        const Mat3 axes(volume.half.x);
        for (int axis = 0; axis < 3; ++axis) {
            addCircle(picture, volume.center, axes[axis], axes[(axis + 1) % 3], color, width);
        }
        return;
    }
    const std::array<Vec3, 8> corners = volume.corners();
    for (std::size_t corner = 0; corner < corners.size(); ++corner) {
        for (const std::size_t bit : {1U, 2U, 4U}) {
            if ((corner & bit) == 0) {
                picture.lines.push_back({corners[corner], corners[corner | bit], color, width});
            }
        }
    }
}

void addFrustum(Picture& picture, const Editor& editor, std::size_t actor, const Camera& view, bool chosen) {
    const Camera camera = cameraOf(editor.stage(), actor, editor.time(), Vec2(editor.stage().aspect, 1) * 100.0);
    const Vec3& eye = camera.pose.position;
    const bool isLive = editor.stage().cameraAt(editor.time()) == actor;
    // The coverage of a talk stands close round the table, and would bury it.
    const bool isSlight = !isLive && !chosen && solvedFramingOf(editor.stage().actors[actor]);
    const double pixels = isSlight ? 22 : 52;
    const double width = isSlight ? 1.1 : 1.6;
    const Vec4 usualInk = isLive ? Vec4(1, 0.42, 0.38, 1) : Vec4(0.85, 0.87, 0.92, 0.8);
    const Vec4 color = chosen ? chosenInk : usualInk;
    const Vec3 corner(Vec2(editor.stage().aspect, 1) * std::tan(camera.fieldOfView / 2), -1);
    const auto addPyramid = [&](double depth, const Vec4& ink, double stroke) {
        std::vector<Vec3> rim;
        for (const Vec2& side : {Vec2(-1, 1), Vec2(1, 1), Vec2(1, -1), Vec2(-1, -1)}) {
            rim.push_back(camera.pose.apply(corner * Vec3(side, 1) * depth));
            picture.lines.push_back({eye, rim.back(), ink, stroke});
        }
        addLoop(picture, rim, ink, stroke);
        return rim;
    };
    const std::vector<Vec3> rim = addPyramid(pixels * view.metresPerPixelAt(eye) / glm::length(corner), color, width);
    // A peak says which way is up.
    addLoop(picture,
            {glm::mix(rim[0], rim[1], 0.3), glm::mix(rim[0], rim[1], 0.7),
             (rim[0] + rim[1]) / 2.0 + (rim[0] - rim[3]) * 0.3},
            color, width);
    if (chosen) {
        addPyramid(camera.focusDistance, color * Vec4(1, 1, 1, 0.35), 1);
    }
}

/// A bulb with rays, of one size on the screen; and for a spot its cone, which when chosen reaches to what it lights.
void addLightGizmo(Picture& picture, const Beam& beam, const Camera& view, bool chosen) {
    const Vec3& bulb = beam.frame.position;
    const double pixel = view.metresPerPixelAt(bulb);
    const Vec4 ownInk(glm::mix(linearToSrgb(beam.color), Vec3(1, 0.92, 0.55), 0.4), beam.lumens > 0 ? 1 : 0.4);
    const Vec4 color = chosen ? chosenInk : ownInk;
    const Mat3 screen = glm::mat3_cast(view.pose.rotation) * pixel;
    addCircle(picture, bulb, screen[0] * 5.0, screen[1] * 5.0, color, 2.2);
    const auto spokeOf = [](const Mat3& axes, int eighth) {
        return axes[0] * std::cos(eighth * pi / 4) + axes[1] * std::sin(eighth * pi / 4);
    };
    if (!beam.outerAngle) {
        for (int ray = 0; ray < 8; ++ray) {
            picture.lines.push_back(
                {bulb + spokeOf(screen, ray) * 8.5, bulb + spokeOf(screen, ray) * 13.0, color, 1.6});
        }
        if (chosen) {
            picture.lines.push_back({bulb, picture.ground.pointUnder(bulb), color * Vec4(1, 1, 1, 0.35), 1});
        }
        return;
    }
    const Mat3 axes = glm::mat3_cast(beam.frame.rotation);
    const auto addCone = [&](double side, const Vec4& ink, double width) {
        const Vec3 middle = bulb - axes[2] * (side * std::cos(*beam.outerAngle));
        const Mat3 rim = axes * (side * std::sin(*beam.outerAngle));
        addCircle(picture, middle, rim[0], rim[1], ink, width);
        for (int eighth = 0; eighth < 8; eighth += 2) {
            picture.lines.push_back({bulb, middle + spokeOf(rim, eighth), ink, width});
        }
    };
    addCone(42 * pixel, color, 1.6);
    if (chosen) {
        const std::optional<Ground::Hit> hit = picture.ground.hitBy({bulb, -axes[2]}, 30);
        addCone(hit ? hit->distance : 5, color * Vec4(1, 1, 1, 0.35), 1);
    }
}

/// Puts a dark, wider line under each solid one from `first` on, so that they show against a pale wall.
void underlay(std::vector<Picture::Line>& lines, std::size_t first) {
    std::vector<Picture::Line> dark;
    for (const Picture::Line& line : std::span(lines).subspan(first)) {
        if (line.color.a == 1) {
            dark.push_back({line.from, line.to, {0.12, 0.1, 0.08, 0.75}, line.width + 2});
        }
    }
    lines.insert(lines.begin() + static_cast<std::ptrdiff_t>(first), dark.begin(), dark.end());
}

/// As on a floor plan: the edge of each tread, and an arrow that points up the flight.
void addStairSign(Picture& picture, const StairShape& shape, const Transform& world) {
    const Vec4 ink(0.15, 0.11, 0.08, 0.85);
    const auto at = [&](double aside, double treads) {
        return world.apply({aside * shape.width / 2, (treads + 1) * shape.rise + 0.01, treads * shape.run});
    };
    for (int edge = 0; edge <= shape.steps; ++edge) {
        picture.lines.push_back({at(-1, edge), at(1, edge), ink * Vec4(1, 1, 1, 0.6), 1});
    }
    const double tip = shape.steps - 0.3;
    picture.lines.push_back({at(0, 0.4), at(0, tip), ink, 2});
    for (const double side : {-0.3, 0.3}) {
        picture.lines.push_back({at(side, tip - 0.7), at(0, tip), ink, 2});
    }
}

void addArc(Picture& picture, const Flight& flight, bool chosen, bool isOfVolley) {
    constexpr int pieces = 48;
    const double end = flight.hit.value_or(flight.landing);
    const Vec4 inkWhenChosen = chosenInk * Vec4(1, 1, 1, isOfVolley ? 0.45 : 1);
    const Vec4 usualInk(0.95, 0.75, 0.6, isOfVolley ? 0.1 : 0.45);
    const Vec4 color = chosen ? inkWhenChosen : usualInk;
    const auto at = [&](double piece) { return flight.frameAt(glm::mix(flight.launch, end, piece / pieces)).position; };
    for (int i = 0; i < pieces; ++i) {
        picture.lines.push_back({at(i), at(i + (chosen ? 1 : 0.6)), color, chosen && !isOfVolley ? 2.2 : 1.2});
    }
    if (chosen && !isOfVolley) {
        picture.lines.push_back(
            {picture.ground.pointUnder(at(0)), picture.ground.pointUnder(at(pieces)), color * Vec4(1, 1, 1, 0.3), 1});
    }
}

void addCrowdOutline(Picture& picture, const Editor& editor, const Crowd& crowd) {
    const Agents agents(editor.stage(), crowd, editor.time());
    const double ground = editor.frame().actors[crowd.handle].world.position.y + 0.01;
    if (const Bounds extent = agents.extent(); !extent.empty()) {
        addLoop(picture,
                {{extent.min.x, ground, extent.min.z},
                 {extent.max.x, ground, extent.min.z},
                 {extent.max.x, ground, extent.max.z},
                 {extent.min.x, ground, extent.max.z}},
                chosenInk, 1.6);
    }
    const std::optional<std::size_t> agent =
        editor.selection().primary() == crowd.element ? editor.selection().agent() : std::nullopt;
    if (agent && *agent < crowd.size() && crowd.present[*agent]) {
        const ActorFrame frame = agents.frameOf(*agent);
        picture.figures.push_back({crowd.asset->model, frame.world.matrix(), frame.posture.matrices(),
                                   crowd.colorOf(*agent), Picture::Figure::Style::Selected, chosenInk,
                                   frame.morphWeights});
        addCircle(picture, frame.world.position + unitY * 0.01, unitX * crowd.radius, unitZ * crowd.radius, chosenInk,
                  2);
    }
}

} // namespace

void addDiagrams(Picture& picture, const Editor& editor, const Camera& camera) {
    const Stage& stage = editor.stage();
    const Element* active = editor.activeActor();
    Evaluator evaluator(stage, editor.time());
    for (std::size_t i = 0; i < stage.actors.size(); ++i) {
        const StageActor& actor = stage.actors[i];
        const bool isActive = (active && active->uid == actor.element) || editor.selection().contains(actor.element);
        if (!editor.isVisible(actor.element)) {
            continue;
        }
        if (lensOf(actor)) {
            addFrustum(picture, editor, i, camera, isActive);
        }
        // From straight above, nothing else tells one tread from the next.
        if (actor.kind == kinds::stairs && camera.forward().y < -0.97) {
            addStairSign(picture, stairShapeOf(required(editor.scene().find(actor.element))),
                         editor.frame().actors[i].world);
        }
        if (const Light* light = lightOf(actor); light && !actor.model) {
            const std::size_t first = picture.lines.size();
            addLightGizmo(picture, light->beamAt(editor.time(), editor.frame().actors[i].world), camera, isActive);
            underlay(picture.lines, first);
        }
        // An arc that is long past or far ahead is only clutter.
        if (const Flight* flight = flightOf(actor);
            flight && (isActive || (editor.time() > flight->launch - 3 && editor.time() < flight->landing))) {
            addArc(picture, *flight, isActive, actor.id.ends_with(']'));
        }
        for (const Collider& collider : collidersOf(actor)) {
            const bool chosen = editor.selection().contains(collider.element);
            if (editor.modes().colliders || (isActive && collider.element != 0)) {
                const Vec4 usualInk(0.45, 0.95, 0.6, collider.element != 0 ? 0.9 : 0.5);
                addVolume(picture, volumeOf(evaluator, i, collider), chosen ? chosenInk : usualInk, chosen ? 2 : 1.2);
            }
        }
    }
    for (const Crowd& crowd : stage.crowds) {
        if (editor.selection().contains(crowd.element) && editor.isVisible(crowd.element)) {
            addCrowdOutline(picture, editor, crowd);
        }
    }
}

} // namespace hitmark
