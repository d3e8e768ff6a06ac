#include "stage/features/force/force.h"

#include "stage/compiler/actors.h"
#include "stage/features/force/schema.h"
#include "stage/graph/growing_list.h"

namespace hitmark {

namespace {

struct Forces final : Part {
    struct Written {
        std::vector<Force> forces;
        JointRules joints;
        double longestRinging = 0;
    };

    std::shared_ptr<const Written> written;
    GrowingList<Push> pushes;

    Traits traits() const override { return {}; }

    std::vector<Moment> events() const override {
        std::vector<Moment> moments;
        for (const Force& force : written->forces) {
            moments.push_back({.time = force.time});
        }
        return moments;
    }

    PartPtr solve(std::size_t event, StageView& view) const override {
        HITMARK_ASSERT(event == pushes.items().size());
        const Force& force = written->forces.at(event);
        const ActorFrame frame = view.at(force.time).actor(view.index(), Pass::Looked);
        Push push{force.time, force.spring, force.damping};
        push.spread(frame.posture, force.bone, glm::conjugate(frame.world.rotation) * force.vector, force.stiffness,
                    force.angleWeight, written->joints);
        Forces next = *this;
        next.pushes = pushes.with(std::move(push));
        return std::make_shared<const Forces>(std::move(next));
    }

    void adjust(const LayerInput& input, ActorFrame& frame) const override {
        if (input.pass == Pass::Pushed) {
            const std::span<const Push> all = pushes.items();
            const auto first = std::ranges::lower_bound(all, input.time - written->longestRinging, {}, &Push::time);
            const auto last = std::ranges::upper_bound(all, input.time, {}, &Push::time);
            deflect(input.actor, {first, last}, input.time, frame.posture);
        }
    }
};

JointRules readJoints(ThingCompiler& thing) {
    JointRules joints;
    for (const ElementPtr& joint : thing.children(kinds::joint)) {
        const BoneIndex bone = thing.requireBone(joint->value(prop::bone), *joint);
        const JointRule rule{joint->get(prop::jointStiffness), joint->get(prop::least).value_or(Vec3(-infinity)),
                             joint->get(prop::most).value_or(Vec3(infinity))};
        if (glm::any(glm::greaterThan(rule.least, rule.most))) {
            thing.report(errorAt(*joint, "bad-value", "a joint's min cannot be above its max"));
        } else if (bone != noBone) {
            joints[bone] = rule;
        }
    }
    return joints;
}

std::vector<Force> readForces(ThingCompiler& thing) {
    std::vector<Force> forces;
    for (const ElementPtr& force : thing.children(kinds::force)) {
        const std::optional<double> time = thing.timeOf(*force, prop::time);
        const BoneIndex bone = thing.requireBone(force->value(prop::bone), *force);
        if (time && bone != noBone && thing.requireLength(bone, thing.likeness().skeleton().tipOf(bone), *force)) {
            forces.push_back({.element = force->uid,
                              .time = *time,
                              .bone = bone,
                              .vector = force->value(prop::vector),
                              .stiffness = force->value(prop::stiffness),
                              .angleWeight = force->value(prop::angleWeight),
                              .spring = force->value(prop::spring),
                              .damping = force->value(prop::damping)});
        }
    }
    std::ranges::stable_sort(forces, {}, &Force::time);
    return forces;
}

/// The seconds after which what is left of any of them is under a millionth of a millionth.
double longestRingingOf(const std::vector<Force>& forces) {
    // That of the whole body's answer to a shove.
    double slowestDecay = 5;
    for (const Force& force : forces) {
        const double decay = force.damping / 2;
        slowestDecay = std::min(slowestDecay, decay - std::sqrt(std::max(0.0, decay * decay - force.spring)));
    }
    return slowestDecay > 0 ? 32 / slowestDecay : infinity;
}

PartPtr compileForces(ThingCompiler& thing) {
    Forces part;
    Forces::Written written{readForces(thing), readJoints(thing)};
    written.longestRinging = longestRingingOf(written.forces);
    part.written = std::make_shared<const Forces::Written>(std::move(written));
    return std::make_shared<const Forces>(std::move(part));
}

} // namespace

constinit const Feature features::force{
    .kinds = {kinds::force, kinds::joint},
    .compile = compileForces,
};

std::span<const Force> forcesOf(const StageActor& actor) {
    const auto* part = actor.part<Forces>();
    return part ? part->written->forces : std::span<const Force>();
}

std::span<const Push> pushesOf(const StageActor& actor) {
    const auto* part = actor.part<Forces>();
    return part ? part->pushes.items() : std::span<const Push>();
}

const JointRules& jointsOf(const StageActor& actor) {
    static const JointRules none;
    const auto* part = actor.part<Forces>();
    return part ? part->written->joints : none;
}

void deflect(const StageActor& actor, std::span<const Push> pushes, double time, Posture& posture) {
    if (pushes.empty()) {
        return;
    }
    Pose pose = posture.releasePose();
    Pose unshoved = pose;
    applyPushes(pose, actor.skeleton(), pushes, jointsOf(actor), time);
    posture.repose(actor.skeleton(), std::move(pose));

    std::vector<Push> onLimbs;
    std::ranges::copy_if(pushes, std::back_inserter(onLimbs), [](const Push& push) { return !push.trunk; });
    if (onLimbs.size() < pushes.size()) {
        applyPushes(unshoved, actor.skeleton(), onLimbs, jointsOf(actor), time);
        applyShoves(posture, Posture(actor.skeleton(), std::move(unshoved)), pushes, time);
    }
}

} // namespace hitmark
