#include "stage/extent.h"

#include "stage/features/place/place.h"
#include "stage/features/projectile/flight.h"

namespace hitmark {

Bounds extentOf(const StageActor& actor, const ActorFrame& frame) {
    Bounds extent;
    if (!actor.model) {
        extent.add(frame.world.position);
        return extent;
    }
    // The rest pose's box, carried along with the hips.
    Vec3 carried(0);
    if (const BoneIndex hub = actor.skeleton().hub(); hub != noBone) {
        carried = frame.posture.position(hub) - Posture(actor.skeleton(), actor.skeleton().restPose()).position(hub);
    }
    extent.add(actor.model->bounds, (frame.world * Transform{carried}).matrix());
    return extent;
}

std::vector<Bounds> extentOf(const Stage& stage) {
    constexpr int samples = 12;
    std::vector<Bounds> extent;
    for (int i = 0; i <= samples; ++i) {
        const Frame frame = evaluate(stage, stage.duration * i / samples);
        for (std::size_t actor = 0; actor < stage.actors.size(); ++actor) {
            // Where an arc would go after its target is not where the projectile does.
            if (const Flight* flight = flightOf(stage.actors[actor]);
                !flight || frame.time <= flight->hit.value_or(infinity)) {
                extent.push_back(extentOf(stage.actors[actor], frame.actors[actor]));
            }
        }
        for (const Crowd& crowd : stage.crowds) {
            // Not as recorded, which depends on how far the simulation has got.
            const std::vector<Formation::Rank> ranks = crowd.formation.ranksAt(frame.time);
            Bounds slots;
            for (std::size_t agent = 0; agent < crowd.size(); ++agent) {
                slots.add(crowd.formation.slotOf(ranks, agent));
            }
            extent.push_back({slots.min, slots.max + unitY * crowd.asset->model->bounds.max.y});
        }
    }
    Evaluator start(stage, 0);
    for (std::size_t index = 0; index < stage.actors.size(); ++index) {
        const std::shared_ptr<const ActorPath>& path = stage.actors[index].path;
        for (std::size_t i = 0; path && i < path->spec.marks.size(); ++i) {
            const Vec3 mark = pathFrameOf(start, index).apply(path->spec.marks[i].position);
            extent.push_back({mark, mark});
        }
    }
    return extent;
}

} // namespace hitmark
