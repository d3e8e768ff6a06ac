#include "base/numbers.h"
#include "edit/battle_edits.h"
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

struct Footstep {
    double time = 0;
    Vec3 position{0};
    double speed = 0;
    double yaw = 0;
};

/// The fewest steps between which walking at an even pace keeps within `tolerance` of them all.
std::vector<Footstep> thinned(const std::vector<Footstep>& steps, double tolerance) {
    BakedChannel way;
    for (std::size_t i = 0; i < steps.size(); ++i) {
        way.add(glm::vec3(steps[i].position), i);
    }
    std::vector<Footstep> kept;
    for (const std::size_t i : way.size() > 1 ? way.keysWithin(tolerance) : std::vector<std::size_t>{0}) {
        kept.push_back(steps[i]);
    }
    return kept;
}

Element pathThrough(const std::vector<Footstep>& steps) {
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
        path.add(last > i && last + 1 < steps.size()
                     ? mark.set(prop::hold, roundTo(steps[last].time - steps[i].time, 2))
                     : mark);
        i = last + 1;
    }
    return path;
}

} // namespace

Edit promoteAgent(const Snapshot& from, Uid crowd, std::size_t agent) {
    const Crowd& staged = *from.stage->crowd(crowd);
    const Element& element = *from.scene.find(crowd);
    Element ragdoll = Element::make(kinds::ragdoll);
    std::vector<Footstep> steps;
    std::vector<Element> bouts;
    for (int sample = 0; sample <= from.stage->duration * Recording::sampleRate; ++sample) {
        const double time = static_cast<double>(sample) / Recording::sampleRate;
        const Agents agents(*from.stage, staged, time);
        if (const BodyTrack* body = agents.bodyOf(agent); body && !steps.empty()) {
            ragdoll.set(prop::limpTime, {.seconds = roundTo(body->start->time, 2)});
            break;
        }
        steps.push_back(
            {time, agents.worldOf(agent).position, glm::length(agents.velocityOf(agent)), agents.stateOf(agent).yaw});
        const bool attacks = staged.attack && agents.stateOf(agent).attack > 0;
        const TimeRef now{.seconds = roundTo(time, 2)};
        if (attacks && (bouts.empty() || bouts.back().has(prop::end))) {
            bouts.push_back(Element::make(kinds::play)
                                .set(prop::clip, staged.attack->name())
                                .set(prop::start, now)
                                .set(prop::loop, "true"));
        } else if (!attacks && !bouts.empty() && !bouts.back().has(prop::end)) {
            bouts.back().set(prop::end, now);
        }
    }
    Element actor = Element::make(kinds::actor)
                        .set(prop::id, freeId(from.scene.root(), fmt::format("{}_{}", staged.id, agent)))
                        .set(prop::model, staged.asset->id);
    actor.setText(prop::scale.name, formatNumber(roundTo(staged.scaleOf(agent), 3)));
    if (const std::optional<Vec3> color = staged.colorOf(agent)) {
        actor.set(prop::color, roundTo(*color, 3));
    }
    const Element path = pathThrough(thinned(steps, 0.2));
    if (path.children.size() > 1) {
        actor.add(path);
    } else {
        actor.set(prop::position, roundTo(steps.front().position, 2))
            .set(prop::euler,
                 unitY *
                     roundTo(glm::degrees(yawOf(Agents(*from.stage, staged, 0).worldOf(agent).rotation * unitZ)), 1));
    }
    const Names guessed = guessGaitClips(staged.asset->clipNames());
    if (const Element* gait = element.first(kinds::gait)) {
        actor.add(freshCopy(*gait));
    } else if (!guessed.empty()) {
        actor.add(Element::make(kinds::gait).set(prop::clips, guessed));
    }
    for (const Element& bout : bouts) {
        actor.add(bout);
    }
    return withChild(removeAgent(from.scene, crowd, agent), from.scene.root().uid, actor.add(ragdoll));
}

} // namespace hitmark
