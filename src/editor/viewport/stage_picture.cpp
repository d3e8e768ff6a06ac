#include "editor/viewport/stage_picture.h"

#include "edit/place_edits.h"
#include "editor/viewport/ghost_take.h"
#include "editor/viewport/picking.h"
#include "editor/viewport/stage_diagrams.h"
#include "geometry/spline.h"
#include "stage/features/architecture/architecture.h"
#include "stage/features/architecture/schema.h"
#include "stage/features/set/set.h"
#include "stage/features/tentacle/tentacle.h"

namespace hitmark {

namespace {

using Style = Picture::Figure::Style;

const Vec4 selectedColor{1, 0.68, 0.22, 1};

PathState stateIn(const Transform& frame, const Trajectory& path, double time) {
    const PathState state = path.stateAt(time);
    return {frame.apply(state.position), frame.rotation * state.velocity, frame.rotation * state.acceleration};
}

void addTicks(Picture& picture, const Trajectory& path, const Transform& frame, const Camera& camera, double interval,
              double pixels, const Vec4& color) {
    constexpr double mostTicks = 4000;
    const double first = std::ceil(path.start() / interval);
    const double count = std::floor(path.end() / interval) - first;
    for (int i = 0; i <= count && count < mostTicks; ++i) {
        const PathState state = stateIn(frame, path, (first + i) * interval);
        const Vec3 arm = sideways(state.velocity) * (pixels * camera.metresPerPixelAt(state.position));
        if (state.velocity != Vec3(0)) {
            picture.lines.push_back({state.position - arm, state.position + arm, color, pixels > 4 ? 1.6 : 1});
        }
    }
}

void addPath(Picture& picture, const Editor& editor, std::size_t actor, const Camera& camera, bool active) {
    const ActorPath& path = *editor.stage().actors[actor].path;
    const Transform frame = pathFrameOf(editor, actor);
    const std::vector<MarkTiming>& marks = path.trajectory->solved().marks;
    std::vector<PathPoint> points = flattenPath(editor, actor);
    for (PathPoint& point : points) {
        // On stairs it runs through the steps, and on a floor it would flicker.
        point.position.y += path.isRouted ? 0.015 + 0.16 * point.slope : 0;
    }
    for (std::size_t i = 0; i + 1 < points.size(); ++i) {
        const auto next = std::ranges::upper_bound(marks, points[i].time, {}, &MarkTiming::arrive);
        const Vec3 color = next == marks.end() || next->solved ? speedColor((points[i].speed + points[i + 1].speed) / 2)
                                                               : Vec3(1, 0.25, 0.22);
        picture.lines.push_back({points[i].position, points[i + 1].position,
                                 Vec4(glm::mix(picture.environment.ground, color, active ? 1 : 0.7), 1),
                                 active ? 3.2 : 2.2});
    }
    const Vec4 tickColor(1, 1, 1, active ? 0.8 : 0.4);
    addTicks(picture, *path.trajectory, frame, camera, 1, 6, tickColor);
    if (editor.modes().frameTicks) {
        addTicks(picture, *path.trajectory, frame, camera, 1 / editor.stage().fps, 3.5, tickColor * Vec4(1, 1, 1, 0.7));
    }
    for (const Mark& mark : path.spec.marks) {
        if (const Vec3 position = frame.apply(mark.position); picture.ground.clearanceOf(position) != 0) {
            picture.lines.push_back({position, picture.ground.pointUnder(position), {1, 1, 1, 0.3}, 1});
        }
    }
}

void addArrow(Picture& picture, const Camera& camera, const Vec3& from, const Vec3& vector, const Vec4& color) {
    const double head = std::min(10 * camera.metresPerPixelAt(from), glm::length(vector) / 2);
    const Vec3 back = -unitOr(vector, unitZ) * head;
    const Vec3 side = unitOr(glm::cross(vector, camera.forward()), unitX) * (head / 2);
    for (const Vec3& end : {-vector, back + side, back - side}) {
        picture.lines.push_back({from + vector, from + vector + end, color, 2});
    }
}

void addGhosts(Picture& picture, const Editor& editor, std::size_t actor) {
    for (const int steps : {-3, -2, -1, 1, 2, 3}) {
        const Vec3 tint = steps < 0 ? Vec3(0.45, 0.65, 1) : Vec3(0.55, 1, 0.6);
        Evaluator evaluator(editor.stage(),
                            editor.time() + steps * std::round(editor.stage().fps / 4) / editor.stage().fps);
        picture.add(editor.stage().actors[actor], evaluator.actor(actor), Style::Ghost,
                    Vec4(tint, 0.26 - 0.06 * std::abs(steps)));
    }
}

void addGuideLines(Picture& picture, const Editor& editor, std::size_t index) {
    constexpr int pieces = 16;
    for (const Tentacle& tentacle : tentaclesOf(editor.stage().actors[index])) {
        std::vector<Vec3> stops{editor.frame().actors[index].bonePosition(tentacle.chain.bones.front())};
        for (const std::size_t guide : tentacle.guides) {
            stops.push_back(editor.frame().actors[guide].world.position);
        }
        const Spline spline = Spline::through(stops);
        for (std::size_t span = 0; span < spline.spans(); ++span) {
            for (int i = 0; i < pieces; ++i) {
                picture.lines.push_back({spline.at(span, static_cast<double>(i) / pieces),
                                         spline.at(span, (i + 0.6) / pieces),
                                         {0.79, 0.61, 1, 0.8},
                                         1.5});
            }
        }
    }
}

void addFigure(Picture& picture, const Editor& editor, std::size_t index, const Cutaway& cutaway, bool selected) {
    const StageActor& actor = editor.stage().actors[index];
    const ActorFrame& frame = editor.frame().actors[index];
    switch (editor.modes().shading) {
    case Shading::Shaded:
        picture.add(editor.stage(), editor.frame(), index, cutaway, selected ? Style::Selected : Style::Solid,
                    selectedColor);
        break;
    case Shading::Wireframe:
        picture.add(actor, frame, Style::Wire, selected ? selectedColor : Vec4(actor.color.value_or(Vec3(0.8)), 0.7));
        break;
    case Shading::Skeleton:
        picture.add(actor, frame, Style::Ghost, selected ? selectedColor * Vec4(1, 1, 1, 0.2) : Vec4(1, 1, 1, 0.1));
        break;
    }
}

/// The wall that is being drawn, as a ghost.
void addSketch(Picture& picture, const Sketch& sketch) {
    Element wall = Element::make(kinds::wall);
    std::vector<Vec3> points = sketch.corners;
    if (sketch.next && !sketch.isRectangle) {
        points.push_back(*sketch.next);
    }
    const WallShape shape{cornersOf(wall.set(prop::wallPoints, points)), sketch.isRectangle,
                          wall.value(prop::wallHeight), wall.value(prop::wallThickness)};
    if (shape.panelCount() > 0) {
        picture.figures.push_back(
            {.model = std::make_shared<const Model>(wallModel(shape, 0, shape.panelCount(), shape.height)),
             .style = Style::Ghost,
             .flatColor = {1, 0.9, 0.75, 0.16}});
    }
}

/// The selected actors, and all that is in a selected group.
UidSet outlinedActors(const Editor& editor) {
    UidSet groups;
    for (const StageActor& actor : editor.stage().actors) {
        if (!actor.model && actor.kind == kinds::actor && editor.selection().contains(actor.element)) {
            groups.insert(actor.element);
        }
    }
    UidSet outlined = familyOf(editor.scene(), groups);
    outlined.insert(editor.selection().elements().begin(), editor.selection().elements().end());
    if (!editor.selection().bone().empty()) {
        outlined.clear();
    }
    outlined.insert(editor.pointedTarget());
    return outlined;
}

} // namespace

Vec3 speedColor(double speed) {
    static const Channel<Vec3> ramp{
        {0, 1.4, 2.5, 3.5, 7},
        {{0.42, 0.55, 1}, {0.3, 0.85, 0.68}, {0.7, 0.9, 0.35}, {1, 0.85, 0.28}, {1, 0.58, 0.85}}};
    return ramp.at(speed, {});
}

Picture pictureOf(const Editor& editor, const Camera& camera) {
    Picture picture{.environment = Picture::studio(editor.stage().environment), .ground = editor.stage().ground};
    const Element* active = editor.activeActor();
    const Cutaway cutaway = Cutaway::forWork(editor.stage(), editor.frame(), camera);
    const UidSet outlined = outlinedActors(editor);
    for (std::size_t i = 0; i < editor.stage().actors.size(); ++i) {
        const StageActor& actor = editor.stage().actors[i];
        if (!editor.isVisible(actor.element)) {
            continue;
        }
        const bool isActive = active && active->uid == actor.element;
        addFigure(picture, editor, i, cutaway, outlined.contains(actor.element));
        if (editor.modes().ghosts && !isFixture(actor) && (isActive || !active)) {
            addGhosts(picture, editor, i);
        }
        if (actor.path) {
            addPath(picture, editor, i, camera, isActive || !active);
        }
        addGuideLines(picture, editor, i);
        if (actor.path && editor.modes().vectors) {
            // A metre of arrow is 1 m/s, or 1 m/s².
            const PathState state = stateIn(pathFrameOf(editor, i), *actor.path->trajectory, editor.time());
            addArrow(picture, camera, state.position + unitY * 0.03, state.velocity, {0.55, 1, 1, 1});
            addArrow(picture, camera, state.position + unitY * 0.03, state.acceleration, {1, 0.55, 0.35, 1});
        }
    }
    for (const Crowd& crowd : editor.stage().crowds) {
        const bool isShaded = editor.modes().shading == Shading::Shaded;
        if (editor.isVisible(crowd.element)) {
            picture.add(Agents(editor.stage(), crowd, editor.time()), camera, isShaded ? Style::Solid : Style::Wire,
                        Vec4(crowd.color.value_or(Vec3(0.8)), 0.5));
        }
    }
    if (editor.modes().tool == Tool::Wall && !editor.sketch().corners.empty()) {
        addSketch(picture, editor.sketch());
    }
    addGhostTake(picture, editor, camera);
    addDiagrams(picture, editor, camera);
    return picture;
}

} // namespace hitmark
