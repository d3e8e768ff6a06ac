#include "stage/features/reach/reach.h"

#include "stage/features/reach/goal.h"
#include "stage/features/reach/reach_check.h"
#include "stage/features/reach/schema.h"

#include <fmt/format.h>

namespace hitmark {

namespace {

struct Reaches final : Part {
    std::vector<Reach> reaches;

    Traits traits() const override { return {}; }

    void check(StageView& view) const override {
        for (const Reach& reach : reaches) {
            checkReach(view, reach);
        }
    }

    /// A limb keeps to one target until that reach ends, and only then moves on to its next.
    double weightOf(std::size_t index, double time) const {
        const Reach& reach = reaches[index];
        double weight = reach.weightAt(time);
        for (std::size_t i = 0; i < index && weight > 0; ++i) {
            const Reach& earlier = reaches[i];
            const double gap = reach.span.start - earlier.span.end;
            if (earlier.effector() == reach.effector() && gap > 0 && gap < reach.easing) {
                weight = std::min(weight, easeInOut((time - earlier.span.end) / gap));
            }
        }
        return weight;
    }

    void adjust(const LayerInput& input, ActorFrame& frame) const override {
        if (input.pass != Pass::Reached) {
            return;
        }
        struct Active {
            const Reacher& reacher;
            Vec3 goal;
            double weight;
        };
        std::vector<Active> active;
        for (std::size_t i = 0; i < reaches.size(); ++i) {
            if (const double weight = weightOf(i, input.time); weight > 0) {
                const Vec3 goal = goalOf(input.evaluator, input.index, reaches[i]);
                active.push_back({reaches[i].reacher, frame.world.unapply(goal), weight});
            }
        }
        // The trunk leans for all of them first, since that moves every shoulder.
        for (const Active& each : active) {
            each.reacher.lean(frame.posture, each.goal, each.weight);
        }
        for (const Active& each : active) {
            each.reacher.extend(frame.posture, each.goal, each.weight);
        }
    }
};

PartPtr compileReaches(ThingCompiler& thing) {
    Reaches part;
    for (const ElementPtr& element : thing.children(kinds::reach)) {
        const std::optional<Link> link = Link::of(thing, *element);
        const std::optional<std::string> name = element->get(prop::reachingBone);
        const BoneIndex bone = name ? thing.requireBone(*name, *element) : noBone;
        if (!link || bone == noBone) {
            continue;
        }
        const Skeleton& skeleton = thing.likeness().skeleton();
        if (const std::optional<Reacher> reacher = Reacher::forBone(skeleton, bone)) {
            part.reaches.push_back({*link, *reacher, element->value(prop::offset)});
        } else {
            thing.report(
                errorAt(*element, "bad-value",
                        fmt::format("bone '{}' cannot reach: it needs two bones above it", skeleton[bone].name)));
        }
    }
    std::ranges::stable_sort(part.reaches, {}, &Link::start);
    return std::make_shared<const Reaches>(std::move(part));
}

} // namespace

constinit const Feature features::reach{
    .kinds = {kinds::reach},
    .compile = compileReaches,
};

std::span<const Reach> reachesOf(const StageActor& actor) {
    const auto* part = actor.part<Reaches>();
    return part ? part->reaches : std::span<const Reach>();
}

} // namespace hitmark
