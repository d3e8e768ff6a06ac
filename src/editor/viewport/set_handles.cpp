#include "editor/viewport/set_handles.h"

#include "base/numbers.h"
#include "edit/set_edits.h"
#include "editor/qt_text.h"
#include "editor/viewport/sketch.h"
#include "stage/features/architecture/architecture.h"
#include "stage/features/architecture/schema.h"
#include "stage/features/place/place.h"

namespace hitmark {

namespace {

double toFiveCentimetres(double length) {
    return roundTo(std::round(length / 0.05) * 0.05, 2);
}

class SetHandles {
public:
    SetHandles(const Editor& editor, const Camera& camera, Uid actor)
        : m_now(editor.snapshot()), m_camera(camera), m_element(m_now.element(actor)), m_actor(m_now.actor(actor)),
          m_world(editor.frame().actors[m_now.actorIndex(actor)].world) {}

    std::vector<Handle> all() {
        if (const Wall* wall = wallOf(m_actor)) {
            addOutline(wall->shape.panelCount());
            const Vec3 top = wall->shape.pointOn(0, wall->shape.lengthOf(0) / 2) + unitY * wall->shape.height;
            double least = 0.3;
            for (const WallShape::Opening& opening : wall->shape.openings) {
                least = std::max(least, opening.top);
            }
            addMeasure(prop::wallHeight, top, unitY, 1, {least, prop::wallHeight.max});
        } else if (const Opening* opening = openingOf(m_actor)) {
            const OpeningShape& shape = opening->shape;
            const bool isDoor = m_element.kind == kinds::door;
            const WallShape& holder = required(wallOf(m_now.stage->actors[required(parentOf(m_actor))])).shape;
            addMeasure(isDoor ? prop::doorWidth : prop::windowWidth,
                       {shape.width / 2, shape.sill + shape.height / 2, 0}, unitX, 2,
                       {0.3, holder.lengthOf(opening->panel)});
            addMeasure(isDoor ? prop::doorHeight : prop::windowHeight, {0, shape.sill + shape.height, 0}, unitY, 1,
                       {0.3, holder.height - shape.sill});
            if (!isDoor) {
                addMeasure(prop::sill, unitY * shape.sill, unitY, 1, {0, holder.height - shape.height});
            }
        } else if (m_element.kind == kinds::stairs) {
            addStairs(stairShapeOf(m_element));
        } else if (m_element.kind == kinds::floor && m_actor.model) {
            addOutline(cornersOf(m_element).size());
            addLift();
        }
        return std::move(m_handles);
    }

private:
    void add(Handle::Type type, const Vec3& pivot, const Vec3& direction,
             std::function<Scene(const Snapshot&, const Vec3&)> moved) {
        m_handles.push_back({type,
                             static_cast<int>(m_handles.size()),
                             pivot,
                             direction,
                             {},
                             m_element.uid,
                             "Reshape " + toQt(m_element.kind->label),
                             std::move(moved)});
    }

    /// `place` and `axis` are in its own frame. The measure grows `gain` times as fast as the knob moves, and keeps
    /// within `range`.
    void addMeasure(const Property<double>& measure, const Vec3& place, const Vec3& axis, double gain,
                    const Vec2& range) {
        add(Handle::Type::Slide, m_world.apply(place), m_world.rotation * axis,
            [&measure, place, axis, gain, range, world = m_world, uid = m_element.uid](const Snapshot& from,
                                                                                       const Vec3& to) {
                return from.scene.update(uid, [&](Element& element) {
                    const double value = roundTo(
                        element.value(measure) + toFiveCentimetres(gain * glm::dot(world.unapply(to) - place, axis)),
                        lengthDecimals);
                    element.set(measure, std::min(std::max(value, range.x), std::floor(range.y * 1000 + 1e-7) / 1000));
                });
            });
        m_handles.back().measure = &measure;
        m_handles.back().gain = gain;
    }

    void addOutline(std::size_t sides) {
        const std::vector<Vec3> corners = worldCornersOf(m_now, m_element.uid);
        const std::size_t count = corners.size();
        for (std::size_t i = 0; i < count; ++i) {
            add(Handle::Type::Place, corners[i], unitY,
                [corners, count, i, camera = m_camera, uid = m_element.uid](const Snapshot& from, const Vec3& to) {
                    std::vector<Vec3> moved = corners;
                    const Vec3 by = to - corners[i];
                    moved[i] = squaredTo(camera, corners[i] + Vec3(toFiveCentimetres(by.x), 0, toFiveCentimetres(by.z)),
                                         {corners[(i + 1) % count], corners[(i + count - 1) % count]});
                    return moveCorners(from, uid, moved);
                });
        }
        for (std::size_t i = 0; i < sides; ++i) {
            const std::size_t next = (i + 1) % count;
            const Vec3 across = sideways(corners[next] - corners[i]);
            add(Handle::Type::Slide, (corners[i] + corners[next]) / 2.0, across,
                [corners, i, next, across, uid = m_element.uid](const Snapshot& from, const Vec3& to) {
                    std::vector<Vec3> moved = corners;
                    for (const std::size_t end : {i, next}) {
                        moved[end] += across * toFiveCentimetres(glm::dot(to - corners[i], across));
                    }
                    return moveCorners(from, uid, moved);
                });
        }
    }

    void addLift() {
        const Vec3 middle = m_world.apply(horizontal(m_actor.middle) + unitY * m_actor.model->bounds.max.y);
        add(Handle::Type::Slide, middle, unitY, [middle, uid = m_element.uid](const Snapshot& from, const Vec3& to) {
            // It holds on to the top of a flight of stairs, or of another floor.
            double height = toFiveCentimetres(to.y);
            for (const SetPiece& piece : from.stage->ground.pieces()) {
                const bool isNear = piece.owner != uid && std::abs(piece.bounds.max.y - to.y) < 0.08;
                height = isNear && from.element(piece.owner).kind != kinds::actor ? piece.bounds.max.y : height;
            }
            std::vector<Vec3> corners = worldCornersOf(from, uid);
            for (Vec3& corner : corners) {
                corner.y += height - middle.y;
            }
            return moveCorners(from, uid, corners);
        });
    }

    void addStairs(const StairShape& shape) {
        add(Handle::Type::Slide, m_world.apply(shape.top()), m_world.rotation * glm::normalize(shape.top()),
            [run = shape.run, world = m_world, uid = m_element.uid](const Snapshot& from, const Vec3& to) {
                return setSteps(
                    from, uid,
                    static_cast<int>(std::clamp(std::round(world.unapply(to).z / run), 1.0, prop::steps.max)));
            });
        m_handles.back().measure = &prop::steps;
        addMeasure(prop::stairsWidth, {shape.width / 2, shape.rise, shape.run / 2}, unitX, 2,
                   {0.3, prop::stairsWidth.max});
    }

    Snapshot m_now;
    const Camera& m_camera;
    const Element& m_element;
    const StageActor& m_actor;
    Transform m_world;
    std::vector<Handle> m_handles;
};

} // namespace

std::vector<Handle> setHandlesOf(const Editor& editor, const Camera& camera, Uid actor) {
    return SetHandles(editor, camera, actor).all();
}

} // namespace hitmark
