#include "stage/review/motion_review.h"

#include "base/numbers.h"
#include "stage/evaluate.h"
#include "stage/features/frame/subject.h"
#include "stage/features/place/place.h"
#include "stage/review/reviewer.h"
#include "stage/review/view_review.h"
#include "stage/vehicle.h"

#include <fmt/format.h>

namespace hitmark {

namespace {

/// In metres a second.
constexpr double slowestRun = 2;

class MotionReviewer : Reviewer {
public:
    using Reviewer::Reviewer;

    Diagnostics run() {
        for (std::size_t index = 0; index < m_stage.actors.size(); ++index) {
            const StageActor& actor = m_stage.actors[index];
            if (!actor.path || actor.path->spec.loop) {
                continue;
            }
            if (isPerson(actor) || mayBeDriven(actor)) {
                checkDeadStop(index);
                checkFlyingStart(index);
            }
        }
        return std::move(m_found);
    }

private:
    bool isInCut(std::size_t actor, double time) const {
        const std::optional<std::size_t> camera = m_stage.cameraAt(time);
        return camera && Evaluator(m_stage, time).actor(actor).opacity > 0 && isSeenBy(m_stage, *camera, actor, time);
    }

    /// A last mark with a speed is for leaving the picture. In it, the runner stops within one frame.
    void checkDeadStop(std::size_t index) {
        constexpr double secondsToPullUp = 1.1;
        const StageActor& actor = m_stage.actors[index];
        const double time = actor.path->trajectory->solved().marks.back().arrive;
        const Vec3 velocity = horizontal(actor.path->trajectory->stateAt(time - 1e-3).velocity);
        if (glm::length(velocity) < slowestRun || time > m_stage.duration - 0.1 || !isInCut(index, time)) {
            return;
        }
        warn(actor.element, "dead-stop", time, {index},
             fmt::format("'{}' stops dead from {:.1f} m/s at its last mark, in the picture, at {:.2f} s", actor.id,
                         glm::length(velocity), time));
        if (const Uid last = actor.path->markElements.back(); mayBeDriven(actor)) {
            m_found.back().fix = Fix{"Brake for it", {{last, "speed"}, {last, "v0"}}};
        } else if (!parentOf(actor) && actor.path->spec.solver == Solver::Natural) {
            const Vec3 rest = actor.path->trajectory->stateAt(time).position + velocity * (secondsToPullUp / 2);
            m_found.back().fix = Fix{.label = "Pull up beyond it",
                                     .insertion = Fix::Insertion{actor.path->markElements.back(), "AP", "p0",
                                                                 formatVector(roundTo(rest, 2)), true}};
        }
    }

    /// A first mark with a speed is for something that is on its way as the scene opens. If it is made later, that
    /// stands there until then, and is at full speed within a frame.
    void checkFlyingStart(std::size_t index) {
        const StageActor& actor = m_stage.actors[index];
        const double time = actor.path->trajectory->solved().marks.front().leave;
        const Vec3 velocity = actor.path->trajectory->stateAt(time + 1e-3).velocity;
        const double before = time - 0.1;
        if (glm::length(velocity) < slowestRun || before <= 0 || !isInCut(index, before)) {
            return;
        }
        warn(actor.element, "flying-start", time, {index},
             fmt::format("'{}' stands still in the picture, and is then at {:.1f} m/s at once, at {:.2f} s", actor.id,
                         glm::length(velocity), time));
        const Uid first = actor.path->markElements.front();
        m_found.back().fix = Fix{"Set off from rest", {{first, "speed"}, {first, "v0"}}};
    }
};

} // namespace

Diagnostics reviewAbruptMotion(const Scene& scene, const Stage& stage) {
    return MotionReviewer(scene, stage).run();
}

} // namespace hitmark
