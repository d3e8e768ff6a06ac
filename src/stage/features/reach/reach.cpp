#include "stage/features/reach/reach.h"

#include "stage/features/look/look.h"
#include "stage/features/reach/goal.h"
#include "stage/features/reach/reach_check.h"
#include "stage/features/reach/schema.h"

#include <fmt/format.h>

namespace hitmark {

namespace {

struct Reaches final : Part {
    std::vector<Reach> reaches;
    SpanIndex index;
    std::map<BoneIndex, Reacher> reachers; ///< By effector.
    std::optional<Gaze> gaze;              ///< Of a humanoid's head.

    /// The margin is for the head, which watches for longer than the hand takes.
    void reindex() { index = indexOfLinks(reaches, 0.6 + Gaze::eyeLead); }

    Traits traits() const override { return {}; }

    /// Once steps are planned.
    std::vector<Moment> events() const override { return {{Moment::Phase::Planned, 1}}; }

    PartPtr solve(std::size_t /*event*/, StageView& view) const override {
        Reaches paced = *this;
        for (Reach& reach : paced.reaches) {
            if (reach.takesItsTime) {
                Evaluator evaluator = view.at(reach.span.start);
                const Vec3 target = evaluator.frameOf(reach.target, Pass::Posed).apply(reach.offset);
                const ActorFrame& frame = evaluator.actor(view.index(), Pass::Posed);
                reach.easing =
                    std::max(reach.easing, reach.reacher.secondsToReach(frame.posture, frame.world.unapply(target)));
            }
        }
        paced.reindex();
        return std::make_shared<const Reaches>(std::move(paced));
    }

    void check(StageView& view) const override {
        for (const Reach& reach : reaches) {
            checkReach(view, reach);
        }
    }

    /// A limb keeps to one target until that reach ends, and only then moves on to its next.
    double weightOf(std::size_t which, double time) const {
        const Reach& reach = reaches[which];
        double weight = reach.weightAt(time);
        if (weight <= 0 || time >= reach.span.start) {
            return weight;
        }
        for (const std::size_t i : index.during({reach.span.start - reach.easing, reach.span.start})) {
            const Reach& earlier = reaches[i];
            const double gap = reach.span.start - earlier.span.end;
            if (earlier.effector() == reach.effector() && gap > 0 && gap < reach.easing) {
                weight = std::min(weight, easeInOut((time - earlier.span.end) / gap));
            }
        }
        return weight;
    }

    void adjust(const LayerInput& input, ActorFrame& frame) const override {
        if (input.pass == Pass::Looked && gaze) {
            watchTargets(input, frame);
        }
        if (input.pass == Pass::Reached) {
            playLinks(reaches, index.at(input.time), input.time, frame.posture,
                      [&](Posture& posture, const std::vector<std::size_t>& kept) {
                          play(input, kept, frame.world, posture);
                      });
        }
    }

    void play(const LayerInput& input, const std::vector<std::size_t>& kept, const Transform& world,
              Posture& played) const {
        struct Active {
            const Reacher& reacher;
            Vec3 goal;
            double weight;
        };
        std::vector<Active> active;
        for (const std::size_t i : kept) {
            if (const double weight = weightOf(i, input.time); weight > 0) {
                const Vec3 goal = goalOf(input.evaluator, input.index, reaches[i]);
                active.push_back({reaches[i].reacher, world.unapply(goal), weight});
            }
        }
        if (active.empty()) {
            return;
        }
        // The trunk leans for all of them first, since that moves every shoulder.
        const auto leaning = [&, upright = played](const Active* whole) {
            Posture posture = upright;
            for (const Active& each : active) {
                each.reacher.lean(posture, each.goal, &each == whole ? 1 : each.weight);
            }
            return posture;
        };
        played = leaning(nullptr);
        for (const Active& each : active) {
            each.reacher.extend(played, each.weight < 1 ? leaning(&each) : played, each.goal, each.weight);
        }
    }

    /// From just before the hand sets off until it has been there a moment, unless a `look` has the head.
    void watchTargets(const LayerInput& input, ActorFrame& frame) const {
        constexpr double longestWatch = 0.8;
        double freedom = 1;
        for (const Look* look : looksAround(input.actor, input.time)) {
            freedom *= look->gaze ? 1 - look->weightAt(input.time) : 1;
        }
        for (const std::size_t i : index.at(input.time)) {
            const Reach& reach = reaches[i];
            Link watch;
            watch.span = {reach.span.start - 0.5 * reach.easing,
                          std::min(reach.span.end, reach.span.start + longestWatch)};
            watch.easing = std::max(0.5 * reach.easing + 0.1, 0.5);
            const double eyes = freedom * watch.weightAt(input.time + Gaze::eyeLead);
            const double head = freedom * watch.weightAt(input.time);
            if (reach.reacher.isArm() && reach.target.actor != input.index && eyes + head > 0) {
                const Vec3 target = frame.world.unapply(goalOf(input.evaluator, input.index, reach));
                required(gaze).apply(frame.posture, target, 0.85 * head);
                required(gaze).applyToEyes(frame.posture, target, eyes);
            }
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
            part.reaches.push_back(
                {*link, *reacher, element->value(prop::offset), reacher->isArm() && !element->has(prop::easing)});
            part.reachers.try_emplace(reacher->limb().end, *reacher);
        } else {
            thing.report(
                errorAt(*element, "bad-value",
                        fmt::format("bone '{}' cannot reach: it needs two bones above it", skeleton[bone].name)));
        }
    }
    if (const BoneIndex head = thing.likeness().skeleton().part("head"); head != noBone && !part.reaches.empty()) {
        part.gaze.emplace(thing.likeness().skeleton(), head, glm::radians(50.0));
    }
    std::ranges::stable_sort(part.reaches, {}, &Link::start);
    endBuriedLinks(part.reaches, [](const Reach& reach) { return reach.effector(); });
    part.reindex();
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

std::vector<const Reach*> reachesAround(const StageActor& actor, double time) {
    const auto* part = actor.part<Reaches>();
    return part ? linksAround(part->reaches, part->index, time) : std::vector<const Reach*>();
}

bool movesReachingLimb(const StageActor& actor, BoneIndex bone) {
    const auto* part = actor.part<Reaches>();
    return part && std::ranges::any_of(part->reachers,
                                       [&](const auto& each) { return each.second.isMovedBy(actor.skeleton(), bone); });
}

} // namespace hitmark
