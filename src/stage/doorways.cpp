#include "stage/doorways.h"

#include "stage/evaluate.h"
#include "stage/features/architecture/architecture.h"

namespace hitmark {

std::vector<DoorPassage> passagesOf(const Stage& stage, std::size_t actor) {
    std::vector<std::size_t> doors;
    for (std::size_t index = 0; index < stage.actors.size(); ++index) {
        if (const Opening* opening = openingOf(stage.actors[index]); opening && opening->shape.hasLeaf) {
            doors.push_back(index);
        }
    }
    const ActorPath& path = *stage.actors[actor].path;
    const double end = path.spec.loop ? stage.duration : std::min(stage.duration, path.trajectory->end());
    const auto samples = std::lround(std::clamp(end * 15, 1.0, 1e5));
    std::vector<DoorPassage> passages;
    std::map<std::size_t, Vec3> before; ///< In the frame of each door.
    for (long sample = 0; !doors.empty() && sample <= samples; ++sample) {
        Evaluator evaluator(stage, end * static_cast<double>(sample) / static_cast<double>(samples));
        const Vec3 middle = evaluator.middleOf({actor});
        for (const std::size_t door : doors) {
            const OpeningShape& shape = required(openingOf(stage.actors[door])).shape;
            const Vec3 now = evaluator.worldOf(door).unapply(middle);
            const Vec3 was = std::exchange(before.try_emplace(door, now).first->second, now);
            const Vec3 crossing = glm::mix(was, now, was.z / (was.z - now.z));
            if ((was.z < 0) != (now.z < 0) && std::abs(crossing.x) < shape.width / 2 && crossing.y > 0 &&
                crossing.y < shape.height) {
                passages.push_back({door, evaluator.time()});
            }
        }
    }
    return passages;
}

} // namespace hitmark
