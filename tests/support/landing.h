#pragma once

#include "stage/features/action/schema.h"
#include "stage/features/architecture/architecture.h"
#include "stage/features/attach/attach.h"
#include "support/body_measures.h"
#include "support/staging.h"

namespace hitmark::test {

/// Whether a scene's actions land, judged by the skin and the set's triangles rather than by what the solver aimed at.
/// Lengths are in metres, and angles in degrees.
struct Landing {
    Worst seatGap;  ///< From the rump to the seat, either way.
    Worst gripGap;  ///< From the hand to what it takes, gives, puts down, opens or shakes.
    Worst fistGap;  ///< From what strikes to the other's skin.
    Worst facing;   ///< Of either partner, off the line between them.
    Worst propJump; ///< In a sixtieth of a second.
    Worst tilt;     ///< Of what is carried.
    Worst inSet;    ///< How far a body is inside the set.
    Worst slide;
    Worst kneeSpeed;
    Worst elbowSpeed;
    Worst headSpeed; ///< Up or down.
    std::string intruder;

    /// Empty if all is well.
    std::string faults() const {
        std::string found;
        const auto check = [&](const char* name, const Worst& worst, double limit) {
            found += worst.value > limit ? fmt::format("{} {:.3g} at {:.2f} s; ", name, worst.value, worst.time) : "";
        };
        check("seat", seatGap, 0.02);
        check("grip", gripGap, 0.02);
        check("fist", fistGap, 0.02);
        check("facing", facing, 15);
        check("jump", propJump, 0.06);
        check("tilt", tilt, 5);
        check(("inside " + intruder).c_str(), inSet, 0.03);
        check("slide", slide, 0.01);
        check("knee", kneeSpeed, 800);
        check("elbow", elbowSpeed, 700);
        check("head", headSpeed, 1.6);
        return found;
    }
};

/// An actor's posed triangles, as something to measure against.
inline Ground surfaceOf(const StageActor& actor, const ActorFrame& frame, BoneIndex only = noBone) {
    const std::vector<Vec3> points = verticesOf(actor, frame);
    std::vector<std::uint32_t> indices;
    std::uint32_t first = 0;
    for (const Mesh& mesh : actor.model->meshes) {
        for (std::size_t i = 0; i < mesh.indices.size(); ++i) {
            if (only == noBone ||
                actor.skeleton().isBelow(mesh.vertices[mesh.indices[i - i % 3]].skin.bones[0], only)) {
                indices.push_back(first + mesh.indices[i]);
            }
        }
        first += static_cast<std::uint32_t>(mesh.vertices.size());
    }
    const auto solid = std::make_shared<const Solid>(std::vector<glm::vec3>(points.begin(), points.end()), indices);
    return Ground(-1000, {SetPiece(1, solid, Mat4(1))});
}

inline std::vector<Vec3> skinBelow(const StageActor& actor, const ActorFrame& frame, BoneIndex top) {
    const std::vector<Vec3> points = verticesOf(actor, frame);
    std::vector<Vec3> found;
    auto point = points.begin();
    for (const Mesh& mesh : actor.model->meshes) {
        for (const Vertex& vertex : mesh.vertices) {
            if (actor.skeleton().isBelow(vertex.skin.bones[0], top)) {
                found.push_back(*point);
            }
            ++point;
        }
    }
    return found;
}

/// To the nearest 2 mm, and up to 0.1 m.
inline double gapBetween(const std::vector<Vec3>& points, const Ground& surface) {
    for (int steps = 1; steps < 50; ++steps) {
        if (std::ranges::any_of(points,
                                [&](const Vec3& point) { return surface.ownerNear(point, 0.002 * steps) != 0; })) {
            return 0.002 * steps;
        }
    }
    return 0.1;
}

class LandingJudge {
public:
    LandingJudge(const Scene& scene, const Stage& stage)
        : m_scene(scene), m_stage(stage), m_set(stage.ground.still()) {}

    Landing judge() {
        for (std::size_t index = 0; index < m_stage.actors.size(); ++index) {
            const StageActor& actor = m_stage.actors[index];
            for (const auto& [mark, timing] :
                 actor.path ? actor.path->actions : std::map<std::size_t, ActionTiming>()) {
                judgeBeat(index, required(m_scene.find(actor.path->markElements[mark])), timing.beat);
            }
            if (actor.skeleton().isHumanoid) {
                watchPerson(index);
            } else if (actor.model && !actor.isFixed() && !actor.path) {
                watchProp(index);
            }
        }
        return m_found;
    }

private:
    static constexpr double step = 1.0 / 60;

    double gapOfNearer(std::size_t actor, const ActorFrame& frame, const std::string& part,
                       const Ground& surface) const {
        const StageActor& staged = m_stage.actors[actor];
        return std::min(gapBetween(skinBelow(staged, frame, staged.skeleton().part(part + "_l")), surface),
                        gapBetween(skinBelow(staged, frame, staged.skeleton().part(part + "_r")), surface));
    }

    void judgeBeat(std::size_t actor, const Element& action, double beat) {
        Evaluator evaluator(m_stage, beat);
        const ActorFrame& own = evaluator.actor(actor);
        const auto surfaceNamed = [&](const std::string& id, const std::string& bone = "") {
            const std::size_t index = actorNamed(m_stage, id);
            return surfaceOf(m_stage.actors[index], evaluator.actor(index),
                             m_stage.actors[index].skeleton().find(bone));
        };
        const std::string target = targetOfAction(action).actor;
        const std::string move = action.text("move") ? *action.text("move") : "";
        if (action.kind == kinds::sit || action.kind == kinds::lie) {
            judgeSeat(actor, own, surfaceNamed(target), beat);
        } else if (action.kind == kinds::strike) {
            m_found.fistGap.raise(gapOfNearer(actor, own, move == "kick" ? "foot" : "hand", surfaceNamed(target)),
                                  beat);
        } else if (move != "hug") {
            const Ground held =
                surfaceNamed(action.has(prop::item) ? action.value(prop::item).actor : target, "handle");
            m_found.gripGap.raise(gapOfNearer(actor, own, "hand", held), beat);
            if (action.kind == kinds::give) {
                const std::size_t other = actorNamed(m_stage, target);
                m_found.gripGap.raise(gapOfNearer(other, evaluator.actor(other), "hand", held), beat);
            }
        }
        if (needsPartner(action.kind)) {
            const Transform other = evaluator.worldOf(actorNamed(m_stage, target));
            const Vec3 line = horizontal(other.position - own.world.position);
            m_found.facing.raise(glm::degrees(std::max(angleBetween(own.world.rotation * unitZ, line),
                                                       angleBetween(other.rotation * unitZ, -line))),
                                 beat);
        }
    }

    void judgeSeat(std::size_t actor, const ActorFrame& frame, const Ground& seat, double beat) {
        const StageActor& staged = m_stage.actors[actor];
        const Vec3 hips = Body(staged.skeleton().bodyParts).center(frame.posture);
        const double reach = 0.07 * staged.model->bounds.max.y;
        double lowest = infinity;
        for (const Vec3& point : verticesOf(staged, frame)) {
            if (const Vec3 off = frame.world.unapply(point) - hips; glm::length(horizontal(off)) < reach && off.y < 0) {
                lowest = std::min(lowest, point.y - seat.heightAt(point, 0.08));
            }
        }
        m_found.seatGap.raise(std::abs(lowest), beat);
    }

    void watchProp(std::size_t index) {
        Transform before = Evaluator(m_stage, 0).worldOf(index);
        const Vec3 up = glm::conjugate(before.rotation) * unitY;
        for (int i = 1; i * step < m_stage.duration; ++i) {
            const Transform now = Evaluator(m_stage, i * step).worldOf(index);
            m_found.propJump.raise(glm::distance(now.position, std::exchange(before, now).position), i * step);
            m_found.tilt.raise(glm::degrees(angleBetween(now.rotation * up, unitY)), i * step);
        }
    }

    /// How far into the set a point is: 0 outside it, or else its distance from the surface, up to 0.1 m.
    double depthOf(const Vec3& point) const {
        int winding = 0;
        for (const SetPiece& piece : m_set.pieces()) {
            piece.visitWithin({point, {point.x, infinity, point.z}}, [&](const Triangle& triangle) {
                if (heightOn(triangle, point).value_or(-infinity) > point.y) {
                    winding += glm::cross(triangle[1] - triangle[0], triangle[2] - triangle[0]).y > 0 ? 1 : -1;
                }
            });
        }
        return winding > 0 ? gapBetween({point}, m_set) : 0;
    }

    /// Skin may be deep in something thick. A bone that goes through something thin is as deep as its flesh is thick.
    void lookForIntrusions(std::size_t index, const ActorFrame& frame, double time) {
        const StageActor& actor = m_stage.actors[index];
        const Body body(actor.skeleton().bodyParts);
        const auto note = [&](double depth, const std::string& part, Uid thing) {
            if (depth > m_found.inSet.value) {
                m_found.inSet.raise(depth, time);
                m_found.intruder =
                    fmt::format("{}:{} in {}", actor.id, part, thing != 0 ? m_stage.actor(thing)->id : "?");
            }
        };
        std::vector<std::pair<BoneIndex, BoneIndex>> bones{{body.hips, body.head}};
        for (const Body::Side& side : body.sides) {
            bones.insert(bones.end(), {{side.thigh, side.shin},
                                       {side.shin, side.foot},
                                       {side.upperArm, side.forearm},
                                       {side.forearm, side.hand}});
        }
        Evaluator evaluator(m_stage, time);
        for (const auto& [from, to] : bones) {
            const Vec3 start = frame.bonePosition(from);
            const Vec3 way = frame.bonePosition(to) - start;
            if (const std::optional<Ground::Hit> hit = m_set.hitBy({start, glm::normalize(way)}, glm::length(way));
                hit && hit->owner != 0) {
                note(0.04, actor.skeleton()[from].name, hit->owner);
            }
            for (std::size_t door = 0; door < m_stage.actors.size(); ++door) {
                if (const Opening* opening = openingOf(m_stage.actors[door]); opening && opening->shape.hasLeaf) {
                    const Transform toLeaf = evaluator.frameOf({door, leafBone}).rigidInverse();
                    const Bounds box = opening->shape.leafBox();
                    const bool crosses =
                        clipToBox(toLeaf.apply(start) - box.center(), toLeaf.rotation * way, box.size() / 2.0)
                            .has_value();
                    note(crosses ? 0.04 : 0, actor.skeleton()[from].name, m_stage.actors[door].element);
                }
            }
        }
        const std::vector<Mat4> skin = actor.model->skinMatrices(frame.posture.matrices());
        for (const Mesh& mesh : actor.model->meshes) {
            for (std::size_t i = 0; i < mesh.vertices.size(); i += 29) {
                const Vertex& vertex = mesh.vertices[i];
                Vec3 point(0);
                for (std::size_t j = 0; j < vertex.skin.bones.size(); ++j) {
                    point +=
                        transformPoint(skin[vertex.skin.bones[j]], vertex.position) * double{vertex.skin.weights[j]};
                }
                point = frame.world.apply(point);
                if (const double depth = depthOf(point); depth > 0) {
                    note(depth, actor.skeleton()[vertex.skin.bones[0]].name, m_set.ownerNear(point, 0.11));
                }
            }
        }
    }

    void watchPerson(std::size_t index) {
        const StageActor& actor = m_stage.actors[index];
        const Body body(actor.skeleton().bodyParts);
        const ActorFrame standing = Evaluator(m_stage, -10).actor(index);
        const double toeHeight = Posture(actor.skeleton(), actor.skeleton().restPose()).position(body.sides[0].toe).y *
                                 standing.world.scale.y;
        std::array<std::optional<Vec3>, 2> landings;
        ActorFrame before = Evaluator(m_stage, 0).actor(index);
        for (int i = 1; i * step < m_stage.duration; ++i) {
            const double time = i * step;
            ActorFrame now;
            Evaluator(m_stage, time).writeActor(index, now);
            const auto speedOf = [&](BoneIndex upper, BoneIndex middle, BoneIndex end) {
                return std::abs(bendOf(now, upper, middle, end) - bendOf(before, upper, middle, end)) / step;
            };
            for (std::size_t side = 0; side < 2; ++side) {
                const Body::Side& limbs = body.sides[side];
                m_found.kneeSpeed.raise(speedOf(limbs.thigh, limbs.shin, limbs.foot), time);
                m_found.elbowSpeed.raise(speedOf(limbs.upperArm, limbs.forearm, limbs.hand), time);
                const Vec3 toe = now.bonePosition(limbs.toe);
                if (std::abs(toe.y - toeHeight - m_set.heightAt(toe)) > 0.005 || actor.carrierAt(time)) {
                    landings[side].reset();
                    continue;
                }
                landings[side] = landings[side].value_or(toe);
                m_found.slide.raise(glm::length(horizontal(toe - *landings[side])), time);
            }
            m_found.headSpeed.raise(std::abs(now.bonePosition(body.head).y - before.bonePosition(body.head).y) / step,
                                    time);
            if (i % 5 == 0 && m_set.hasSet()) {
                lookForIntrusions(index, now, time);
            }
            before = std::move(now);
        }
    }

    const Scene& m_scene;
    const Stage& m_stage;
    Ground m_set;
    Landing m_found;
};

inline Landing landingOf(const Scene& scene, const Stage& stage) {
    return LandingJudge(scene, stage).judge();
}

} // namespace hitmark::test
