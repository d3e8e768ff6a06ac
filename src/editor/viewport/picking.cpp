#include "editor/viewport/picking.h"
#include "stage/cutaway.h"
#include "stage/extent.h"
#include "stage/features/architecture/schema.h"
#include "stage/features/place/place.h"
#include "stage/features/projectile/flight.h"
#include "stage/features/set/set.h"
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

/// Where the ray first meets its posed triangles.
std::optional<Ground::Hit> hitOnSurface(const StageActor& actor, const ActorFrame& frame, const Ray& ray) {
    const Bounds extent = extentOf(actor, frame);
    if (!actor.model || !ray.hitBox(extent.grownBy(extent.radius()))) {
        return std::nullopt;
    }
    const std::vector<Vec3> vertices = verticesOf(actor, frame);
    std::optional<Ground::Hit> nearest;
    std::size_t first = 0;
    for (const Mesh& mesh : actor.model->meshes) {
        for (std::size_t i = 0; i < mesh.indices.size(); i += 3) {
            const auto corner = [&](std::size_t k) { return vertices[first + mesh.indices[i + k]]; };
            if (const std::optional<double> distance = ray.hitTriangle(corner(0), corner(1), corner(2));
                distance && (!nearest || *distance < nearest->distance)) {
                const Vec3 normal = unitOr(glm::cross(corner(1) - corner(0), corner(2) - corner(0)), unitY);
                nearest = {*distance, glm::dot(normal, ray.direction) < 0 ? normal : -normal, actor.element};
            }
        }
        first += mesh.vertices.size();
    }
    return nearest;
}

/// The nearest of the set's still pieces that `counts` takes, or of the plane, less what is cut away.
std::optional<Ground::Hit> hitOnGround(const Editor& editor, const Cutaway& cutaway, const Ray& ray,
                                       const std::function<bool(Uid)>& counts) {
    const Stage& stage = editor.stage();
    const Ground seen = stage.ground.filtered(
        [&](const SetPiece& piece) { return !piece.moves && editor.isVisible(piece.owner) && counts(piece.owner); });
    return seen.hitBy(ray, 1e7, [&](const Ground::Hit& hit) {
        return hit.owner == 0 ||
               !cutaway.hides(stage, editor.frame(), required(stage.indexOf(hit.owner)), ray.at(hit.distance));
    });
}

/// A door is of the set, but its own shape is not in the ground.
bool isInGround(const StageActor& actor) {
    return isFixture(actor) && actor.kind != kinds::door;
}

Uid pickAmong(const Editor& editor, const Camera& camera, const Vec2& pixel, const std::function<bool(Uid)>& counts) {
    const Ray ray = camera.rayThrough(pixel);
    std::optional<AgentHit> agent = pickAgent(editor, camera, pixel);
    agent = agent && counts(agent->crowd) ? agent : std::nullopt;
    std::pair<double, Uid> nearest{agent ? agent->distance : infinity, agent ? agent->crowd : 0};
    const Cutaway cutaway = Cutaway::of(editor.stage(), editor.frame(), camera);
    if (const std::optional<Ground::Hit> hit = hitOnGround(editor, cutaway, ray, counts); hit && hit->owner != 0) {
        nearest = std::min(nearest, {hit->distance, hit->owner});
    }
    // One that has faded out is picked only where there is nothing else.
    std::pair<double, Uid> nearestUnseen{infinity, 0};
    for (std::size_t i = 0; i < editor.stage().actors.size(); ++i) {
        const StageActor& actor = editor.stage().actors[i];
        const ActorFrame& frame = editor.frame().actors[i];
        // Nor the camera that is looked through.
        if (!editor.isVisible(actor.element) || !counts(actor.element) ||
            frame.world.position == camera.pose.position || isInGround(actor)) {
            continue;
        }
        // Something too small or too thin to hit is picked by being near its middle.
        const Vec3 middle = extentOf(actor, frame).center();
        const bool isNearMiddle = pixelsBetween(camera, middle, pixel) < markReach;
        double distance = isNearMiddle ? glm::distance(ray.origin, middle) -
                                             markReach * camera.metresPerPixelAt(middle) * (actor.model ? 0 : 1)
                                       : infinity;
        if (const std::optional<Ground::Hit> hit =
                cutaway.removes(actor) ? std::nullopt : hitOnSurface(actor, frame, ray)) {
            distance = std::min(distance, hit->distance);
        }
        if (auto& best = frame.opacity > 0 ? nearest : nearestUnseen; distance < best.first) {
            best = {distance, actor.element};
        }
    }
    return nearest.second != 0 ? nearest.second : nearestUnseen.second;
}

} // namespace

std::optional<Vec2> MarkRef::pixelIn(const Camera& camera) const {
    constexpr std::size_t mostBeside = 3;
    constexpr double spacing = 15;
    std::size_t before = 0;
    while (isAction() && before < std::min(index, mostBeside) && path->actions.contains(index - before - 1) &&
           glm::distance(path->spec.marks[index - before - 1].position, mark().position) < 0.01) {
        ++before;
    }
    const std::optional<Vec2> pixel = camera.project(position());
    return pixel ? std::optional(*pixel + Vec2(spacing * static_cast<double>(before), 0)) : std::nullopt;
}

Transform pathFrameOf(const Editor& editor, std::size_t actor) {
    Evaluator evaluator(editor.stage(), editor.time());
    return pathFrameOf(evaluator, actor);
}

std::vector<MarkRef> visibleMarks(const Editor& editor) {
    std::vector<MarkRef> marks;
    for (std::size_t index = 0; index < editor.stage().actors.size(); ++index) {
        const StageActor& actor = editor.stage().actors[index];
        if (actor.path && editor.isVisible(actor.element)) {
            const Transform frame = pathFrameOf(editor, index);
            for (std::size_t i = 0; i < actor.path->markElements.size(); ++i) {
                marks.push_back({&actor, &*actor.path, i, frame});
            }
        }
    }
    return marks;
}

std::vector<PathPoint> flattenPath(const ActorPath& path) {
    const std::vector<AccelerationPoint>& arcs = path.trajectory->solved().points;
    std::vector<PathPoint> points;
    for (std::size_t i = 0; i < arcs.size(); ++i) {
        const double duration = i + 1 < arcs.size() ? arcs[i + 1].time - arcs[i].time : 0;
        const double bend = glm::length(arcs[i].a0) * duration * duration;
        const int pieces = static_cast<int>(std::clamp(std::ceil(std::sqrt(bend / 0.02)), 1.0, 64.0));
        for (int piece = 0; piece < pieces; ++piece) {
            const double elapsed = duration * piece / pieces;
            const Vec3 velocity = arcs[i].velocityAfter(elapsed);
            points.push_back({arcs[i].positionAfter(elapsed), arcs[i].time + elapsed, glm::length(velocity),
                              std::abs(unitOr(velocity, unitX).y)});
        }
    }
    return points;
}

std::vector<PathPoint> flattenPath(const Editor& editor, std::size_t actor) {
    const Transform frame = pathFrameOf(editor, actor);
    std::vector<PathPoint> points = flattenPath(*editor.stage().actors[actor].path);
    for (PathPoint& point : points) {
        point.position = frame.apply(point.position);
    }
    return points;
}

std::optional<MarkRef> pickMark(const Editor& editor, const Camera& camera, const Vec2& pixel) {
    std::optional<MarkRef> best;
    double nearest = markReach;
    for (const MarkRef& mark : visibleMarks(editor)) {
        // Of marks in one place, the selected one stays on top.
        const std::optional<Vec2> drawn = mark.pixelIn(camera);
        const double distance =
            (drawn ? glm::distance(*drawn, pixel) : infinity) - (editor.selection().contains(mark.element()) ? 0.5 : 0);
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
    for (std::size_t index = 0; index < editor.stage().actors.size(); ++index) {
        const StageActor& actor = editor.stage().actors[index];
        if (!actor.path || !isPickable(editor, actor)) {
            continue;
        }
        const std::vector<MarkTiming>& marks = actor.path->trajectory->solved().marks;
        const std::vector<PathPoint> points = flattenPath(editor, index);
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
    return pickAmong(editor, camera, pixel, [&](Uid actor) { return !editor.isLocked(actor); });
}

std::vector<std::size_t> pickChoices(const Editor& editor, const Camera& camera, const Vec2& pixel) {
    const std::vector<TargetPick::Choice>& choices = required(editor.targetPick()).choices;
    UidSet candidates;
    for (const TargetPick::Choice& choice : choices) {
        candidates.insert(choice.target);
    }
    const std::optional<MarkRef> mark = pickMark(editor, camera, pixel);
    const Uid target = mark && candidates.contains(mark->element())
                           ? mark->element()
                           : pickAmong(editor, camera, pixel, [&](Uid actor) { return candidates.contains(actor); });
    std::vector<std::size_t> found;
    for (std::size_t i = 0; i < choices.size(); ++i) {
        if (choices[i].target == target) {
            found.push_back(i);
        }
    }
    return found;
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
        if (isPickable(editor, *mark.actor) && inside(mark.position())) {
            marks.insert(mark.element());
        }
    }
    UidSet actors;
    for (std::size_t i = 0; i < editor.stage().actors.size(); ++i) {
        const StageActor& actor = editor.stage().actors[i];
        const Bounds extent = extentOf(actor, editor.frame().actors[i]);
        // A box drawn in a room is for what is in the room.
        const bool isInside = isOfSet(actor) && !furnishingOf(actor.asset.get())
                                  ? std::ranges::all_of(extent.corners(), inside)
                                  : inside(extent.center());
        if (isPickable(editor, actor) && isInside) {
            actors.insert(actor.element);
        }
    }
    const BoxPicks wanted = editor.modes().boxPicks;
    return wanted == BoxPicks::Things || (wanted == BoxPicks::Everything && marks.empty()) ? actors : marks;
}

Touch touchAt(const Editor& editor, const Camera& camera, const Vec2& pixel, const UidSet& ignored) {
    const Stage& stage = editor.stage();
    const Ray ray = camera.rayThrough(pixel);
    const Cutaway cutaway = Cutaway::of(stage, editor.frame(), camera);
    std::optional<Ground::Hit> nearest =
        hitOnGround(editor, cutaway, ray, [&](Uid owner) { return !ignored.contains(owner); });
    for (std::size_t i = 0; i < stage.actors.size(); ++i) {
        const StageActor& actor = stage.actors[i];
        const bool isProp =
            (actor.kind == kinds::actor && actor.skeleton().size() == 0) || actor.kind == kinds::door || isOfSet(actor);
        if (!isProp || isInGround(actor) || !editor.isVisible(actor.element) || ignored.contains(actor.element) ||
            cutaway.removes(actor)) {
            continue;
        }
        if (const std::optional<Ground::Hit> hit = hitOnSurface(actor, editor.frame().actors[i], ray);
            hit && (!nearest || hit->distance < nearest->distance)) {
            nearest = hit;
        }
    }
    if (!nearest || nearest->owner == 0) {
        return {levelPointAt(camera, pixel, unitY * stage.ground.level())};
    }
    return {ray.at(nearest->distance), nearest->normal, nearest->owner};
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
