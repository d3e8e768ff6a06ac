#include "stage/features/reach/reach_check.h"

#include "base/numbers.h"
#include "stage/features/reach/goal.h"

#include <fmt/format.h>

namespace hitmark {

namespace {

/// From where the limb gets to where it should be; zero while a later reach has taken the limb over.
Vec3 shortfallAt(StageView& view, const Reach& reach, double time) {
    const bool isTakenOver = std::ranges::any_of(reachesAround(view.self(), time), [&](const Reach* other) {
        return other > &reach && other->effector() == reach.effector() && other->weightAt(time) > 0;
    });
    if (isTakenOver) {
        return Vec3(0);
    }
    Evaluator evaluator = view.at(time);
    return goalOf(evaluator, view.index(), reach) -
           evaluator.actor(view.index(), Pass::Reached).bonePosition(reach.effector());
}

/// Steps the mark at which the actor stands toward what it cannot reach.
std::optional<Fix> stepCloser(const StageActor& actor, double time, const Vec3& goal, double armLength) {
    const Vec3 toGoal = horizontal(goal - actor.pathTransformAt(time).position);
    const double distance = glm::length(toGoal) - 0.8 * armLength;
    if (!actor.path || distance < 0.02) {
        return std::nullopt;
    }
    const std::vector<MarkTiming>& marks = actor.path->trajectory->solved().marks;
    for (std::size_t i = 0; i < marks.size(); ++i) {
        const bool hasArrived = marks[i].arrive <= time || i == 0;
        const bool hasLeft = marks[i].leave < time && i + 1 < marks.size();
        if (hasArrived && !hasLeft) {
            const Vec3 moved = actor.path->spec.marks[i].position + glm::normalize(toGoal) * distance;
            return Fix{fmt::format("Stand {:.2f} m closer", distance),
                       {{actor.path->markElements[i], "p0", formatVector(roundTo(moved, 3))}}};
        }
    }
    return std::nullopt;
}

} // namespace

void checkReach(StageView& view, const Reach& reach) {
    constexpr int samples = 8;
    constexpr double tolerance = 0.005;
    const double end = std::min(reach.span.end, std::max(reach.span.start, durationOf(view.graph())));
    Vec3 worst(0);
    double worstTime = 0;
    for (int i = 0; i <= samples; ++i) {
        const double time = glm::mix(reach.span.start, end, static_cast<double>(i) / samples);
        if (const Vec3 miss = shortfallAt(view, reach, time); glm::length(miss) > glm::length(worst)) {
            worst = miss;
            worstTime = time;
        }
    }
    if (glm::length(worst) <= tolerance) {
        return;
    }
    const StageActor& actor = view.self();
    const std::string& targetId = view.actor(reach.target.actor).id;
    const ActorFrame frame = view.at(worstTime).actor(view.index(), Pass::Looked);
    const double armLength = reach.reacher.limb().length(frame.posture) * std::abs(frame.world.scale.y);
    view.report({.severity = Severity::Warning,
                 .code = "out-of-reach",
                 .message = fmt::format("'{}' is out of reach of '{}': at {:.2f} s, {} falls short by {:.2f} m",
                                        targetId, actor.id, worstTime, actor.skeleton()[reach.effector()].name,
                                        std::max(0.01, glm::length(worst))),
                 .line = reach.line,
                 .element = reach.element,
                 .time = worstTime,
                 .actors = {actor.id, targetId},
                 .fix = stepCloser(actor, worstTime, frame.bonePosition(reach.effector()) + worst, armLength)});
}

} // namespace hitmark
