#include "stage/review/door_review.h"

#include "stage/doorways.h"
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
    std::vector<SetContact> found;
    for (std::size_t index = 0; index < stage.actors.size(); ++index) {
        const StageActor& actor = stage.actors[index];
        if (!actor.path || !actor.model || actor.kind != kinds::actor) {
            continue;
        }
        std::set<std::size_t> reported;
        for (const DoorPassage& passage : passagesOf(stage, index)) {
            const auto swingsIt = [&](const Deed& deed) {
                return deed.with == passage.door && passage.time > deed.span.start && passage.time <= deed.span.end;
            };
            const double angle = required(openingOf(stage.actors[passage.door])).angle.at(passage.time).x;
            if (std::abs(angle) < leastOpenAngle && std::ranges::none_of(deedsOf(actor), swingsIt) &&
                reported.insert(passage.door).second) {
                found.push_back({index, passage.door, passage.time});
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
