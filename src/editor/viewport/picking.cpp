#include "editor/viewport/picking.h"
#include "stage/extent.h"
#include "stage/features/projectile/flight.h"
#include "stage/recording/agents.h"

namespace hitmark {

namespace {

constexpr double markReach = 11;
constexpr double lineReach = 6;

bool isPickable(const Editor& editor, const StageActor& actor) {
    return editor.isVisible(actor.element) && !editor.isLocked(actor.element);
}

double pixelsBetween(const Camera& camera, const Vec3& point, const Vec2& pixel) {
    const std::optional<Vec2> seen = camera.project(point);
    return seen ? glm::distance(*seen, pixel) : infinity;
}

double pixelsToLine(const Camera& camera, const Vec3& from, const Vec3& to, const Vec2& pixel) {
    const std::optional<Vec2> a = camera.project(from);
    const std::optional<Vec2> b = camera.project(to);
    return a && b ? distanceToSegment(pixel, *a, *b) : infinity;
}

double distanceToSurface(const StageActor& actor, const ActorFrame& frame, const Ray& ray) {
    const std::vector<Vec3> vertices = verticesOf(actor, frame);
    double nearest = infinity;
    std::size_t first = 0;
    for (const Mesh& mesh : actor.model->meshes) {
        for (std::size_t i = 0; i < mesh.indices.size(); i += 3) {
            const auto corner = [&](std::size_t k) { return vertices[first + mesh.indices[i + k]]; };
            nearest = std::min(nearest, ray.hitTriangle(corner(0), corner(1), corner(2)).value_or(infinity));
        }
        first += mesh.vertices.size();
    }
    return nearest;
}

} // namespace

std::vector<MarkRef> visibleMarks(const Editor& editor) {
    std::vector<MarkRef> marks;
    for (const StageActor& actor : editor.stage().actors) {
        for (std::size_t i = 0; actor.path && editor.isVisible(actor.element) && i < actor.path->markElements.size();
             ++i) {
            marks.push_back({&actor, &*actor.path, i});
        }
    }
    return marks;
}

std::vector<PathPoint> flattenPath(const Trajectory& path) {
    const std::vector<AccelerationPoint>& arcs = path.solved().points;
    std::vector<PathPoint> points;
    for (std::size_t i = 0; i < arcs.size(); ++i) {
        const double duration = i + 1 < arcs.size() ? arcs[i + 1].time - arcs[i].time : 0;
        const double bend = glm::length(arcs[i].a0) * duration * duration;
        const int pieces = static_cast<int>(std::clamp(std::ceil(std::sqrt(bend / 0.02)), 1.0, 64.0));
        for (int piece = 0; piece < pieces; ++piece) {
            const double elapsed = duration * piece / pieces;
            points.push_back(
                {arcs[i].positionAfter(elapsed), arcs[i].time + elapsed, glm::length(arcs[i].velocityAfter(elapsed))});
        }
    }
    return points;
}

std::optional<MarkRef> pickMark(const Editor& editor, const Camera& camera, const Vec2& pixel) {
    std::optional<MarkRef> best;
    double nearest = markReach;
    for (const MarkRef& mark : visibleMarks(editor)) {
        // Of marks in one place, the selected one stays on top.
        const double distance = pixelsBetween(camera, mark.mark().position, pixel) -
                                (editor.selection().contains(mark.element()) ? 0.5 : 0);
        if (distance <= nearest && isPickable(editor, *mark.actor)) {
            nearest = distance;
            best = mark;
        }
    }
    return best;
}

std::optional<PathHit> pickPath(const Editor& editor, const Camera& camera, const Vec2& pixel) {
    std::optional<PathHit> best;
    double nearest = lineReach;
    const Ray ray = camera.rayThrough(pixel);
    for (const StageActor& actor : editor.stage().actors) {
        if (!actor.path || !isPickable(editor, actor)) {
            continue;
        }
        const std::vector<MarkTiming>& marks = actor.path->trajectory->solved().marks;
        const std::vector<PathPoint> points = flattenPath(*actor.path->trajectory);
        for (std::size_t i = 0; i + 1 < points.size(); ++i) {
            const Vec3 span = points[i + 1].position - points[i].position;
            if (const double distance = pixelsToLine(camera, points[i].position, points[i + 1].position, pixel);
                distance < nearest && span != Vec3(0)) {
                nearest = distance;
                const auto next = std::ranges::upper_bound(marks, points[i].time, {}, &MarkTiming::arrive);
                const double along = std::clamp(ray.closestAlong(points[i].position, glm::normalize(span)).value_or(0),
                                                0.0, glm::length(span));
                best = PathHit{
                    actor.element,
                    next == marks.end() ? 0 : actor.path->markElements[static_cast<std::size_t>(next - marks.begin())],
                    points[i].position + glm::normalize(span) * along};
            }
        }
    }
    return best;
}

Uid pickActor(const Editor& editor, const Camera& camera, const Vec2& pixel) {
    const Ray ray = camera.rayThrough(pixel);
    const std::optional<AgentHit> agent = pickAgent(editor, camera, pixel);
    std::pair<double, Uid> nearest{agent ? agent->distance : infinity, agent ? agent->crowd : 0};
    // One that has faded out is picked only where there is nothing else.
    std::pair<double, Uid> nearestUnseen{infinity, 0};
    for (std::size_t i = 0; i < editor.stage().actors.size(); ++i) {
        const StageActor& actor = editor.stage().actors[i];
        const ActorFrame& frame = editor.frame().actors[i];
        // Nor the camera that is looked through.
        if (!isPickable(editor, actor) || frame.world.position == camera.pose.position) {
            continue;
        }
        const Bounds extent = extentOf(actor, frame);
        const Vec3 margin(extent.radius());
        // Something too small or too thin to hit is picked by being near its middle.
        const bool nearMiddle = pixelsBetween(camera, extent.center(), pixel) < markReach;
        double distance = nearMiddle ? glm::distance(ray.origin, extent.center()) : infinity;
        if (actor.model && ray.hitBox({extent.min - margin, extent.max + margin})) {
            distance = std::min(distance, distanceToSurface(actor, frame, ray));
        }
        if (auto& best = frame.opacity > 0 ? nearest : nearestUnseen; distance < best.first) {
            best = {distance, actor.element};
        }
    }
    return nearest.second != 0 ? nearest.second : nearestUnseen.second;
}

std::optional<AgentHit> pickAgent(const Editor& editor, const Camera& camera, const Vec2& pixel) {
    const Ray ray = camera.rayThrough(pixel);
    std::optional<AgentHit> best;
    for (const Crowd& crowd : editor.stage().crowds) {
        const Agents agents(editor.stage(), crowd, editor.time());
        const Bounds& body = crowd.asset->model->bounds;
        const double girth = std::max(body.size().x, crowd.radius) / 2;
        for (std::size_t agent = 0; isPickable(editor, editor.stage().actors[crowd.handle]) && agent < crowd.size();
             ++agent) {
            const Vec3 middle = agents.middleOf(agent);
            const Vec3 half =
                glm::max(agents.bodyOf(agent) ? Vec3(1.5, 0.7, 1.5) * girth : Vec3(girth, body.size().y / 2, girth),
                         3 * camera.metresPerPixelAt(middle));
            if (const std::optional<double> distance =
                    crowd.present[agent] ? ray.hitBox({middle - half, middle + half}) : std::nullopt;
                distance && (!best || *distance < best->distance)) {
                best = {crowd.element, agent, *distance};
            }
        }
    }
    return best;
}

std::optional<BoneHit> pickBone(const Editor& editor, const Camera& camera, const Vec2& pixel) {
    std::optional<BoneHit> best;
    double nearest = markReach;
    for (std::size_t i = 0; i < editor.stage().actors.size(); ++i) {
        const StageActor& actor = editor.stage().actors[i];
        const ActorFrame& frame = editor.frame().actors[i];
        const auto consider = [&](BoneIndex bone, double distance) {
            if (distance < nearest) {
                nearest = distance;
                best = BoneHit{actor.element, actor.skeleton()[bone].name};
            }
        };
        for (BoneIndex bone = 0; isPickable(editor, actor) && !flightOf(actor) && bone < actor.skeleton().size();
             ++bone) {
            // A joint wins over the lines that meet at it. The line to a joint belongs to the bone that swings it.
            consider(bone, pixelsBetween(camera, frame.bonePosition(bone), pixel) - 4);
            if (const BoneIndex parent = actor.skeleton()[bone].parent; parent != noBone) {
                consider(parent, pixelsToLine(camera, frame.bonePosition(parent), frame.bonePosition(bone), pixel));
            }
        }
    }
    return best;
}

UidSet pickInBox(const Editor& editor, const Camera& camera, const Marquee& box) {
    const auto inside = [&](const Vec3& point) {
        const std::optional<Vec2> seen = camera.project(point);
        return seen && box.contains(*seen);
    };
    UidSet marks;
    for (const MarkRef& mark : visibleMarks(editor)) {
        if (isPickable(editor, *mark.actor) && inside(mark.mark().position)) {
            marks.insert(mark.element());
        }
    }
    UidSet actors;
    for (std::size_t i = 0; i < editor.stage().actors.size(); ++i) {
        const StageActor& actor = editor.stage().actors[i];
        if (isPickable(editor, actor) && inside(extentOf(actor, editor.frame().actors[i]).center())) {
            actors.insert(actor.element);
        }
    }
    return marks.empty() ? actors : marks;
}

Vec3 groundPointAt(const Camera& camera, const Vec2& pixel, const Ground& ground) {
    const Ray ray = camera.rayThrough(pixel);
    const std::optional<double> distance = ground.hitBy(ray);
    const double height = distance ? ground.heightAt(ray.at(*distance)) : ground.level();
    return levelPointAt(camera, pixel, unitY * height);
}

Vec3 levelPointAt(const Camera& camera, const Vec2& pixel, const Vec3& reference) {
    const Ray ray = camera.rayThrough(pixel);
    if (camera.orthographic) {
        const Vec3 normal = std::abs(camera.forward().y) < 0.02 ? camera.forward() : unitY;
        return ray.at(glm::dot(reference - ray.origin, normal) / glm::dot(ray.direction, normal));
    }
    const double limit = std::max(20 * camera.focusDistance, 2 * glm::distance(ray.origin, reference));
    const double distance = std::min(ray.hitPlane(reference, unitY).value_or(limit), limit);
    return horizontal(ray.at(distance)) + unitY * reference.y;
}

} // namespace hitmark
