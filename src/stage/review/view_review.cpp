#include "stage/review/view_review.h"

#include "stage/cutaway.h"
#include "stage/features/action/action.h"
#include "stage/features/action/schema.h"
#include "stage/features/architecture/architecture.h"
#include "stage/features/camera/camera.h"
#include "stage/features/frame/frame.h"
#include "stage/features/frame/subject.h"
#include "stage/features/set/set.h"
#include "stage/vehicle.h"

#include <numeric>

namespace hitmark {

namespace {

Occluders occludersOf(const Stage& stage) {
    std::vector<std::size_t> actors(stage.actors.size());
    std::iota(actors.begin(), actors.end(), 0);
    std::erase_if(actors, [&](std::size_t actor) { return lensOf(stage.actors[actor]) != nullptr; });
    Evaluator start(stage, 0);
    return {start, stage.ground, actors,
            [solids = std::make_shared<std::map<ModelPtr, std::shared_ptr<const Solid>>>()](const ModelPtr& model) {
                std::shared_ptr<const Solid>& solid = (*solids)[model];
                return solid ? solid : solid = makeSolid(*model);
            },
            Occluders::Windows::Open};
}

/// A body's boxes are mostly air at their corners, so its own triangles have the last word.
bool skinHides(const StageActor& actor, const ActorFrame& frame, const Vec3& from, const Vec3& to) {
    const Ray ray{from, unitOr(to - from, unitY)};
    const double length = glm::distance(from, to);
    const std::vector<Vec3> vertices = verticesOf(actor, frame);
    std::size_t first = 0;
    for (const Mesh& mesh : actor.model->meshes) {
        const auto corner = [&](std::size_t index) { return vertices[first + mesh.indices[index]]; };
        for (std::size_t i = 0; i < mesh.indices.size(); i += 3) {
            if (ray.hitTriangle(corner(i), corner(i + 1), corner(i + 2)).value_or(infinity) < length) {
                return true;
            }
        }
        first += mesh.vertices.size();
    }
    return false;
}

/// Whether it is someone on the move, or what they carry.
bool isWalkingBy(const Stage& stage, std::size_t actor, double time) {
    const std::optional<Anchor> carrier = stage.actors[actor].carrierAt(time);
    const StageActor& walker = stage.actors[carrier ? carrier->actor : actor];
    return isPerson(walker) && walker.path && !walker.path->markStoodAt(time + 0.4);
}

/// Whether it is the thing that the subject is picking up just then, or what that stands on.
bool isBentOver(const Stage& stage, std::size_t subject, const Sightlines::Block& block, double time) {
    return std::ranges::any_of(deedsOf(stage.actors[subject]), [&](const Deed& deed) {
        if (deed.kind != kinds::take || time < deed.span.start || time > deed.span.end) {
            return false;
        }
        return block.actor && (block.actor == deed.with || isUnder(stage, deed.with, *block.actor));
    });
}

} // namespace

bool isInPicture(const Camera& camera, const Vec3& point) {
    const std::optional<Vec2> pixel = camera.project(point);
    return pixel && *pixel == glm::clamp(*pixel, Vec2(0), camera.size);
}

bool isSeenBy(const Stage& stage, std::size_t viewer, std::size_t actor, double time) {
    const Camera camera = cameraOf(stage, viewer, time, Vec2(stage.aspect, 1) * 100.0);
    Evaluator evaluator(stage, time);
    if (const FramedCast* cast = framedCastOf(stage.actors[viewer]);
        cast && (cast->subjectAt(time) == actor || cast->with == actor)) {
        return isInPicture(camera, pointOfInterest(evaluator, {actor}));
    }
    bool seen = isInPicture(camera, evaluator.middleOf({actor}));
    for (BoneIndex bone = 0; !seen && bone < stage.actors[actor].skeleton().size(); ++bone) {
        seen = isInPicture(camera, evaluator.middleOf({actor, bone}));
    }
    return seen;
}

ViewReview::ViewReview(const Stage& stage) : m_stage(stage), m_occluders(occludersOf(stage)) {}

std::optional<BlockedView> ViewReview::findBlockedView(std::size_t camera, std::size_t subject,
                                                       const TimeSpan& shot) const {
    // Someone may walk across a picture, but a camera that tracks behind them fills it with their back.
    constexpr double passing = 0.3;
    constexpr double walkingBy = 1;
    constexpr double wipe = 0.1;
    const FramedCast* cast = framedCastOf(m_stage.actors[camera]);
    const bool isLoose = cast && (cast->size == ShotSize::Wide || cast->with);
    const auto isTrackedPast = [&](const Sightlines::Block& block, double time) {
        const auto lensAt = [&](double then) { return Evaluator(m_stage, then).worldOf(camera).position; };
        return cast && block.actor && isPerson(m_stage.actors[*block.actor]) &&
               glm::distance(lensAt(time), lensAt(time + wipe)) > 0.2 * wipe;
    };
    const double length = shot.end - shot.start;
    const int samples = static_cast<int>(std::clamp(std::ceil(length * 10), 0.0, 600.0));
    std::optional<BlockedView> hidden;
    for (int i = 0; i < samples; ++i) {
        const double time = shot.start + length * i / samples;
        const std::optional<Sightlines::Block> block = blockAt(camera, subject, time);
        if (!block || isBentOver(m_stage, subject, *block, time)) {
            hidden.reset();
            continue;
        }
        hidden = hidden.value_or(BlockedView{time, block->actor});
        const bool isApartFromSet = block->actor && !isOfSet(m_stage.actors[*block->actor]);
        const bool passes =
            isApartFromSet && (isWalkingBy(m_stage, *block->actor, time) || isWalkingBy(m_stage, subject, time));
        const double allowed = isLoose && passes ? walkingBy : passing;
        if (time + length / samples - hidden->time >= std::min(allowed, length / 2) || isTrackedPast(*block, time)) {
            return hidden;
        }
    }
    return std::nullopt;
}

std::optional<Sightlines::Block> ViewReview::blockAt(std::size_t camera, std::size_t subject, double time) const {
    Evaluator evaluator(m_stage, time);
    const Camera view = cameraOf(m_stage, camera, time, Vec2(m_stage.aspect, 1) * 100.0);
    const Vec3 eyes = pointOfInterest(evaluator, {subject});
    const Vec3& lens = view.pose.position;
    if (!isInPicture(view, eyes)) {
        return std::nullopt;
    }
    const Sightlines sightlines(m_occluders, evaluator, subject, eyes, lens, 0);
    // Someone who has got into a closed car is meant to be out of sight.
    const auto isInside = [&](std::size_t actor) {
        const StageActor& thing = m_stage.actors[actor];
        if (!isVehicle(thing) || !isSeatedAt(m_stage.actors[subject], time)) {
            return false;
        }
        const Vec3 own = evaluator.worldOf(actor).unapply(eyes);
        return thing.model->bounds.meets({own, own});
    };
    std::optional<Frame> frame;
    const auto isDrawn = [&](std::size_t actor, const Vec3& point) {
        if (isInside(actor)) {
            return false;
        }
        if (!wallOf(m_stage.actors[actor]) && !openingOf(m_stage.actors[actor])) {
            return true;
        }
        if (!frame) {
            frame = evaluate(m_stage, time);
        }
        const double reach = required(lensOf(m_stage.actors[camera])).cutaway;
        return !Cutaway::forShot(m_stage, *frame, view, reach).hides(m_stage, *frame, actor, point);
    };
    if (const std::optional<Sightlines::Block> block = sightlines.sceneryBetween(eyes, lens, isDrawn)) {
        return block;
    }
    // Eyes that only just clear a wall, or show through a gap, are no face.
    if (isPerson(m_stage.actors[subject])) {
        const Vec3 chin = chinOf(subjectPoseOf(evaluator, subject));
        if (const std::optional<Sightlines::Block> block = sightlines.sceneryBetween(chin, lens, isDrawn)) {
            return block;
        }
    }
    return sightlines.bodyBetween(eyes, lens, 0.02, [&](std::size_t actor, const Vec3& /*point*/) {
        return !isInside(actor) && skinHides(m_stage.actors[actor], evaluator.actor(actor), eyes, lens);
    });
}

} // namespace hitmark
