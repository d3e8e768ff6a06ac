#include "editor/viewport/sketch.h"

#include "base/numbers.h"
#include "edit/set_edits.h"
#include "editor/viewport/picking.h"
#include "stage/features/architecture/architecture.h"
#include "stage/features/architecture/schema.h"

namespace hitmark {

namespace {

constexpr double holdPixels = 9;

/// A corner of the set or of the sketch, or failing that a point of a wall's centre line.
std::optional<Vec3> heldPointNear(const Editor& editor, const Vec3& point, double reach) {
    const Snapshot now = editor.snapshot();
    std::vector<Vec3> corners = editor.sketch().corners;
    std::vector<Vec3> onWalls;
    for (std::size_t index = 0; index < editor.stage().actors.size(); ++index) {
        const StageActor& actor = editor.stage().actors[index];
        if (editor.isVisible(actor.element) && (actor.kind == kinds::wall || actor.kind == kinds::floor)) {
            std::ranges::copy(worldCornersOf(now, actor.element), std::back_inserter(corners));
        }
        if (const Wall* wall = editor.isVisible(actor.element) ? wallOf(actor) : nullptr) {
            const Transform& world = editor.frame().actors[index].world;
            const auto [panel, along] = wall->shape.nearestTo(world.unapply(point));
            onWalls.push_back(world.apply(wall->shape.pointOn(panel, std::round(along / 0.05) * 0.05)));
        }
    }
    const auto distanceTo = [&](const Vec3& other) { return glm::length(horizontal(other - point)); };
    for (const std::vector<Vec3>* candidates : {&corners, &onWalls}) {
        if (const auto nearest = std::ranges::min_element(*candidates, {}, distanceTo);
            nearest != candidates->end() && distanceTo(*nearest) < reach) {
            return horizontal(*nearest) + unitY * point.y;
        }
    }
    return std::nullopt;
}

/// Along an axis, or square to the stretch before, if it is nearly so.
Vec3 directionFrom(const std::vector<Vec3>& corners, const Vec3& point) {
    const double yaw = yawOf(point - corners.back());
    for (const double zero : {0.0, corners.size() > 1 ? yawOf(corners.back() - corners[corners.size() - 2]) : 0.0}) {
        if (const double off = std::remainder(yaw - zero, pi / 2); std::abs(off) < glm::radians(7.0)) {
            return yawRotation(yaw - off) * unitZ;
        }
    }
    return yawRotation(yaw) * unitZ;
}

void addCorner(Editor& editor, const Vec3& corner) {
    const std::vector<Vec3>& corners = editor.sketch().corners;
    const auto isOn = [&](const Vec3& other) { return glm::distance(other, corner) < 0.01; };
    if (corners.size() > 2 && isOn(corners.front())) {
        editor.finishSketch(true);
    } else if (!corners.empty() && isOn(corners.back())) {
        editor.finishSketch(false);
    } else {
        editor.changeSketch([&](Sketch& sketch) {
            sketch.corners.push_back(corner);
            sketch.typed.clear();
        });
    }
}

} // namespace

Vec3 squaredTo(const Camera& camera, Vec3 point, const std::vector<Vec3>& neighbours) {
    const double reach = holdPixels * camera.metresPerPixelAt(point);
    for (const Vec3& neighbour : neighbours) {
        for (const int axis : {0, 2}) {
            point[axis] = std::abs(point[axis] - neighbour[axis]) < reach ? neighbour[axis] : point[axis];
        }
    }
    return point;
}

Vec3 sketchPointAt(const Editor& editor, const Camera& camera, const Pointer& pointer) {
    const std::vector<Vec3>& corners = editor.sketch().corners;
    Vec3 point = corners.empty() ? touchAt(editor, camera, pointer.pixel).point
                                 : levelPointAt(camera, pointer.pixel, corners.front());
    if (corners.empty() && editor.modes().tool == Tool::Wall) {
        // A wall that starts on another starts at that one's foot; a floor may start on its top.
        const Touch touch = touchAt(editor, camera, pointer.pixel);
        const StageActor* touched = editor.stage().actor(touch.thing);
        point.y =
            touched && (wallOf(*touched) || !touch.isLevel()) ? standingPointFor(editor.snapshot(), touch).y : point.y;
    }
    if (pointer.control()) {
        return point;
    }
    if (const std::optional<Vec3> held = heldPointNear(editor, point, holdPixels * camera.metresPerPixelAt(point))) {
        return corners.empty() ? *held : squaredTo(camera, *held, {corners.back()});
    }
    const double step = editor.modes().snapInSpace ? 0.25 : 0.05;
    if (corners.empty() || editor.sketch().isRectangle) {
        return horizontal(glm::round(point / step) * step) + unitY * point.y;
    }
    const Vec3 direction = directionFrom(corners, point);
    return squaredTo(
        camera, corners.back() + direction * (std::round(glm::dot(point - corners.back(), direction) / step) * step),
        {corners.front()});
}

std::vector<Vec3> sketchedOutline(const Editor& editor) {
    if (editor.modes().tool != Tool::Wall && editor.modes().tool != Tool::Floor) {
        return {};
    }
    const Sketch& sketch = editor.sketch();
    std::vector<Vec3> points = sketch.corners;
    if (sketch.isRectangle || sketch.next) {
        points.push_back(sketch.isRectangle ? points.front() : *sketch.next);
    }
    return points;
}

Gesture sketchGesture(Editor& editor, const Camera& camera, const Pointer& start) {
    const Vec3 first = sketchPointAt(editor, camera, start);
    const bool isFirst = editor.sketch().corners.empty();
    const auto last = std::make_shared<Vec3>(first);
    return {.update =
                [&editor, camera, first, isFirst, last](const Pointer& pointer) {
                    if (isFirst) {
                        editor.changeSketch(
                            [&](Sketch& sketch) { sketch = {.corners = {first}, .isRectangle = true}; });
                    }
                    const Vec3 now = *last = sketchPointAt(editor, camera, pointer);
                    editor.changeSketch([&](Sketch& sketch) {
                        if (isFirst) {
                            sketch.corners = {first, {now.x, first.y, first.z}, now, {first.x, first.y, now.z}};
                        } else {
                            sketch.next = now;
                        }
                    });
                },
            .finish =
                [&editor, first, last](bool cancelled) {
                    const bool wasRectangle = editor.sketch().isRectangle;
                    const Vec3 size = glm::abs(*last - first);
                    if (wasRectangle && !cancelled && std::min(size.x, size.z) > 0.3) {
                        editor.finishSketch(true);
                    } else if (wasRectangle) {
                        // A drag along a line is the first stretch of a wall.
                        const bool isLine = !cancelled && glm::length(size) > 0.3;
                        const Vec3 end = first + nearestAxis(*last - first) * std::max(size.x, size.z);
                        editor.changeSketch([&](Sketch& sketch) {
                            sketch = {.corners = isLine ? std::vector{first, end} : std::vector<Vec3>()};
                        });
                    } else if (!cancelled) {
                        addCorner(editor, *last);
                    }
                }};
}

bool sketchTakes(const Editor& editor, int key) {
    constexpr std::array others{Qt::Key_Period, Qt::Key_Comma, Qt::Key_Backspace, Qt::Key_Return, Qt::Key_Enter};
    return !editor.sketch().corners.empty() && !editor.isDragging() &&
           ((key >= Qt::Key_0 && key <= Qt::Key_9) || std::ranges::count(others, key) > 0);
}

bool typeInSketch(Editor& editor, int key, const QString& text) {
    if (!sketchTakes(editor, key)) {
        return false;
    }
    const Sketch& now = editor.sketch();
    if (key != Qt::Key_Return && key != Qt::Key_Enter) {
        editor.changeSketch([&](Sketch& sketch) {
            if (key != Qt::Key_Backspace) {
                sketch.typed += key == Qt::Key_Comma ? "." : text;
            } else if (sketch.typed.isEmpty()) {
                sketch.corners.pop_back();
            } else {
                sketch.typed.chop(1);
            }
        });
    } else if (now.typed.isEmpty()) {
        editor.finishSketch(false);
    } else if (const Result<double> length = parseNumber(now.typed.toStdString());
               length && *length >= 0.05 && *length <= 1e4) {
        addCorner(editor, now.corners.back() +
                              unitOr(now.next.value_or(now.corners.back()) - now.corners.back(), unitX) * *length);
    } else {
        emit editor.notice("Type a length in metres, from 0.05 to 10000");
    }
    return true;
}

} // namespace hitmark
