#include "stage/review/door_review.h"

#include "stage/evaluate.h"
#include "stage/features/action/action.h"
#include "stage/features/actor/schema.h"
#include "stage/features/architecture/architecture.h"

#include <set>

namespace hitmark {

namespace {

/// In degrees. A door that is open by less counts as shut.
constexpr double leastOpenAngle = 40;

bool isEverOpen(const StageActor& actor) {
    const Opening* opening = openingOf(actor);
    return opening && opening->shape.hasLeaf && std::ranges::any_of(opening->angle.keys(), [](const VectorKey& key) {
               return std::abs(key.value.x) >= leastOpenAngle;
           });
}

bool isInLeaf(Evaluator& evaluator, std::size_t person, std::size_t door) {
    const StageActor& actor = evaluator.staged(person);
    const Opening& opening = required(openingOf(evaluator.staged(door)));
    const double time = evaluator.time();
    const double angle = opening.angle.at(time).x;
    const auto swingsIt = [&](const Deed& deed) {
        return deed.with == door && time >= deed.span.start && time <= deed.span.end;
    };
    if (std::abs(angle) < leastOpenAngle || std::ranges::any_of(deedsOf(actor), swingsIt)) {
        return false;
    }
    // Well inside the trunk, since shoulders brush past a door.
    const double height = actor.model->bounds.max.y;
    const Transform world = evaluator.worldOf(person);
    const Transform leaf = evaluator.worldOf(door) * opening.shape.leafAt(glm::radians(angle));
    const Vec3 waist = leaf.unapply(world.apply(unitY * (0.55 * height)));
    const Bounds box = opening.shape.leafBox();
    return glm::distance(waist, glm::clamp(waist, box.min, box.max)) < 0.05 * height * std::abs(world.scale.y);
}

} // namespace

std::vector<SetContact> findShutDoors(const Stage& stage) {
    std::vector<std::size_t> doors;
    for (std::size_t index = 0; index < stage.actors.size(); ++index) {
        if (const Opening* opening = openingOf(stage.actors[index]); opening && opening->shape.hasLeaf) {
            doors.push_back(index);
        }
    }
    std::vector<SetContact> found;
    for (std::size_t index = 0; !doors.empty() && index < stage.actors.size(); ++index) {
        const StageActor& actor = stage.actors[index];
        if (!actor.path || !actor.model || actor.kind != kinds::actor) {
            continue;
        }
        const double end =
            actor.path->spec.loop ? stage.duration : std::min(stage.duration, actor.path->trajectory->end());
        const auto samples = std::lround(std::clamp(end * 15, 1.0, 1e5));
        std::map<std::size_t, Vec3> before; ///< In the frame of each door that has yet to be reported.
        std::set<std::size_t> reported;
        for (long sample = 0; sample <= samples; ++sample) {
            Evaluator evaluator(stage, end * static_cast<double>(sample) / static_cast<double>(samples));
            const Vec3 middle = evaluator.middleOf({index});
            for (const std::size_t door : doors) {
                const Opening& opening = required(openingOf(stage.actors[door]));
                const Vec3 now = evaluator.worldOf(door).unapply(middle);
                const Vec3 was = std::exchange(before.try_emplace(door, now).first->second, now);
                const Vec3 crossing = glm::mix(was, now, was.z / (was.z - now.z));
                const auto swingsIt = [&](const Deed& deed) {
                    return deed.with == door && evaluator.time() > deed.span.start && evaluator.time() <= deed.span.end;
                };
                if ((was.z < 0) != (now.z < 0) && std::abs(crossing.x) < opening.shape.width / 2 && crossing.y > 0 &&
                    crossing.y < opening.shape.height &&
                    std::abs(opening.angle.at(evaluator.time()).x) < leastOpenAngle &&
                    std::ranges::none_of(deedsOf(actor), swingsIt) && reported.insert(door).second) {
                    found.push_back({index, door, evaluator.time()});
                }
            }
        }
    }
    return found;
}

std::vector<SetContact> findLeafContacts(const Stage& stage) {
    std::vector<std::size_t> doors;
    std::vector<std::size_t> people;
    for (std::size_t index = 0; index < stage.actors.size(); ++index) {
        const StageActor& actor = stage.actors[index];
        if (isEverOpen(actor)) {
            doors.push_back(index);
        } else if (actor.kind == kinds::actor && actor.model && actor.skeleton().isHumanoid) {
            people.push_back(index);
        }
    }
    std::vector<SetContact> found;
    std::set<std::pair<std::size_t, std::size_t>> met;
    const auto samples = std::lround(std::clamp(stage.duration * 15, 1.0, 1e5));
    for (long sample = 0; !doors.empty() && sample <= samples; ++sample) {
        Evaluator evaluator(stage, stage.duration * static_cast<double>(sample) / static_cast<double>(samples));
        for (const std::size_t person : people) {
            for (const std::size_t door : doors) {
                if (isInLeaf(evaluator, person, door) && met.emplace(person, door).second) {
                    found.push_back({person, door, evaluator.time()});
                }
            }
        }
    }
    return found;
}

} // namespace hitmark
