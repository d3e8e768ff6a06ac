#include "base/numbers.h"
#include "edit/crowd_edits.h"
#include "edit/element_edits.h"
#include "motion/baked_channel.h"
#include "scene/references.h"
#include "stage/features/gait/schema.h"
#include "stage/features/path/schema.h"
#include "stage/features/play/schema.h"
#include "stage/features/ragdoll/schema.h"
#include "stage/recording/agents.h"
#include <fmt/format.h>
#include <numeric>

namespace hitmark {

namespace {

/// Where an agent was at one sample of the recording.
struct AgentStep {
    double time = 0;
    Vec3 position{0};
    double speed = 0;
    double yaw = 0;
};

/// The fewest steps between which walking at an even pace keeps within `tolerance` of them all.
std::vector<AgentStep> thinned(const std::vector<AgentStep>& steps, double tolerance) {
    BakedChannel way;
    for (std::size_t i = 0; i < steps.size(); ++i) {
        way.add(glm::vec3(steps[i].position), i);
    }
    std::vector<AgentStep> kept;
    for (const std::size_t i : way.size() > 1 ? way.keysWithin(tolerance) : std::vector<std::size_t>{0}) {
        kept.push_back(steps[i]);
    }
    return kept;
}

Element pathThrough(const std::vector<AgentStep>& steps) {
    constexpr double standsWithin = 0.3;
    Element path = Element::make(kinds::path);
    for (std::size_t i = 0; i < steps.size();) {
        std::size_t last = i;
        while (last + 1 < steps.size() && glm::distance(steps[last + 1].position, steps[i].position) < standsWithin) {
            ++last;
        }
        const bool stands = last > i || steps[i].speed < 0.15;
        Element mark = Element::make(kinds::mark)
                           .set(prop::markId, freeId(path, "m", true))
                           .set(prop::p0, roundTo(steps[i].position, 2))
                           .set(prop::speed, stands ? 0 : roundTo(steps[i].speed, 1))
                           .set(prop::arrival, {.seconds = roundTo(steps[i].time, 2)});
        if (stands && i > 0) {
            mark.set(prop::heading, std::round(glm::degrees(wrapAngle(steps[std::midpoint(i, last)].yaw))));
        }
        if (last > i && last + 1 < steps.size()) {
            mark.set(prop::hold, roundTo(steps[last].time - steps[i].time, 2));
        }
        path.add(mark);
        i = last + 1;
    }
    return path;
}

/// What an agent did until it fell, or until the scene's end.
struct AgentHistory {
    std::vector<AgentStep> steps; ///< At least one.
    std::vector<Element> attackStrips;
    std::optional<double> fell;
};

AgentHistory historyOf(const Stage& stage, const Crowd& crowd, std::size_t agent) {
    AgentHistory history;
    bool wasAttacking = false;
    for (int sample = 0; sample <= std::max(stage.duration, 0.0) * Recording::sampleRate; ++sample) {
        const double time = static_cast<double>(sample) / Recording::sampleRate;
        const Agents agents(stage, crowd, time);
        if (const BodyTrack* body = agents.bodyOf(agent); body && sample > 0) {
            history.fell = body->start->time;
            break;
        }
        const AgentState state = agents.stateOf(agent);
        history.steps.push_back(
            {time, agents.worldOf(agent).position, glm::length(agents.velocityOf(agent)), state.yaw});
        const bool attacks = crowd.attack && state.attack > 0;
        const TimeRef now{.seconds = roundTo(time, 2)};
        if (attacks && !wasAttacking) {
            history.attackStrips.push_back(Element::make(kinds::play)
                                               .set(prop::clip, crowd.attack->name())
                                               .set(prop::start, now)
                                               .set(prop::loop, "true"));
        } else if (!attacks && wasAttacking) {
            history.attackStrips.back().set(prop::end, now);
        }
        wasAttacking = attacks;
    }
    return history;
}

} // namespace

Edit promoteAgent(const Snapshot& from, Uid crowd, std::size_t agent) {
    const Crowd& staged = required(from.stage->crowd(crowd));
    HITMARK_ASSERT(agent < staged.size());
    const AgentHistory history = historyOf(*from.stage, staged, agent);
    Element actor = Element::make(kinds::actor)
                        .set(prop::id, freeId(from.scene.root(), fmt::format("{}_{}", staged.id, agent)))
                        .set(prop::model, staged.asset->id);
    actor.setText(prop::scale.name, formatNumber(roundTo(staged.scaleOf(agent), 3)));
    if (const std::optional<Vec3> color = staged.colorOf(agent)) {
        actor.set(prop::color, roundTo(*color, 3));
    }
    const Element path = pathThrough(thinned(history.steps, 0.2));
    if (path.children.size() > 1) {
        actor.add(path);
    } else {
        const Vec3 forward = Agents(*from.stage, staged, 0).worldOf(agent).rotation * unitZ;
        actor.set(prop::position, roundTo(history.steps.front().position, 2))
            .set(prop::euler, unitY * roundTo(glm::degrees(yawOf(forward)), 1));
    }
    const Names guessed = staged.asset->guessGaitClips();
    if (const Element* gait = from.element(crowd).first(kinds::gait)) {
        actor.add(freshCopy(*gait));
    } else if (!guessed.empty()) {
        actor.add(Element::make(kinds::gait).set(prop::clips, guessed));
    }
    for (const Element& strip : history.attackStrips) {
        actor.add(strip);
    }
    Element ragdoll = Element::make(kinds::ragdoll);
    if (history.fell) {
        ragdoll.set(prop::limpTime, {.seconds = roundTo(*history.fell, 2)});
    }
    return withThing(removeAgent(from.scene, crowd, agent), actor.add(ragdoll));
}

} // namespace hitmark
