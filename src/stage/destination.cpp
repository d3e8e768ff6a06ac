#include "stage/destination.h"

#include "stage/evaluate.h"

namespace hitmark {

std::optional<std::size_t> thingAtMark(const Stage& stage, std::size_t actor, std::size_t mark, double reach) {
    const ActorPath& path = *stage.actors[actor].path;
    const auto tie = path.ties.find(mark);
    const std::optional<std::size_t> thing = tie == path.ties.end() ? std::nullopt : stage.indexOf(tie->second.thing);
    if (!thing || !stage.actors[*thing].model || stage.actors[*thing].skeleton().isHumanoid) {
        return std::nullopt;
    }
    Evaluator arrival(stage, path.trajectory->solved().marks[mark].arrive);
    const Transform frame = arrival.worldOf(*thing);
    const Bounds& box = stage.actors[*thing].model->bounds;
    const Vec3 place = arrival.worldOf(actor).position;
    const Vec3 nearest = frame.apply(glm::clamp(frame.unapply(place), box.min, box.max));
    return glm::length(horizontal(nearest - place)) < reach ? thing : std::nullopt;
}

} // namespace hitmark
