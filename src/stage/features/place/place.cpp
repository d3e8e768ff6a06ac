#include "stage/features/place/place.h"

#include "stage/compiler/thing_compiler.h"
#include "stage/evaluate.h"
#include "stage/features/action/written_actions.h"
#include "stage/features/attach/schema.h"
#include "stage/features/crowd/schema.h"
#include "stage/features/frame/schema.h"
#include "stage/features/keys/keys.h"
#include "stage/features/look/schema.h"
#include "stage/features/move/schema.h"
#include "stage/features/path/timetable.h"
#include "stage/features/projectile/schema.h"

#include <fmt/format.h>

namespace hitmark {

namespace {

struct Lineage {
    Uid parent = 0;
    Uid group = 0; ///< The nearest above it.
    std::size_t depth = 0;

    bool operator==(const Lineage&) const = default;
};

Lineage findLineage(Graph& graph, const Uid& thing) {
    const Element& element = attributesOf(graph, thing);
    const std::optional<Spot> named =
        element.kind->has(prop::parentThing) ? element.get(prop::parentThing) : std::nullopt;
    const Uid parent = named ? requireActorNamed(graph, named->actor, element) : holderOf(graph, thing);
    if (parent == 0 || !graph.mayAsk({CircleRole::Response::Cut, idOf(graph, thing), "parent", thing, element.line})) {
        return {};
    }
    const Lineage& above = graph.get<findLineage>(parent);
    if (kindsIn(graph, parent).front() == kinds::projectile) {
        graph.report(errorAt(element, "bad-value", "a projectile cannot be a parent; use <attach> to ride on it"));
        return {};
    }
    if (above.depth == limits::parentDepth) {
        graph.report(errorAt(element, "too-large", limits::tooMany(limits::parentDepth, "parents above it")));
        return {};
    }
    return {parent, isGroup(attributesOf(graph, parent)) ? parent : above.group, above.depth + 1};
}

bool findWhetherStill(Graph& graph, const Uid& thing) {
    const Uid parent = parentOf(graph, thing);
    return !movesOfItself(graph, thing) && !isHandled(graph, thing) && (parent == 0 || isStill(graph, parent));
}

Transform localFrameAt(Graph& graph, Uid thing, double time, Timing timing) {
    return placeTracksOf(graph, thing, timing != Timing::Untimed).at(time, ownTransformOf(graph, thing));
}

Transform composeFrame(Graph& graph, Uid thing, double time, Timing timing) {
    Transform frame = authoredBaseAt(graph, thing, time, timing);
    if (hasPath(graph, thing)) {
        const Transform onPath = trajectoryOf(graph, thing, timing).transformAt(time);
        frame = solvesPathInWorld(graph, thing) ? onPath * Transform{.scale = frame.scale} : frame * onPath;
    }
    return frame * localFrameAt(graph, thing, time, timing);
}

Transform findRestingFrame(Graph& graph, const Uid& thing) {
    // A car of the set may drive to a mark that stands on the set. Its first mark alone then says where it starts.
    if (hasPath(graph, thing) && !graph.mayAsk({.response = CircleRole::Response::Yield})) {
        const Vec3 first = required(writtenPathOf(graph, thing)).marks.front()->value(prop::p0);
        return restingBaseOf(graph, thing) * Transform{first} * localFrameAt(graph, thing, 0, Timing::Untimed);
    }
    return composeFrame(graph, thing, 0, Timing::Untimed);
}

bool findWhetherPathInWorld(Graph& graph, const Uid& thing) {
    const Uid parent = parentOf(graph, thing);
    if (parent == 0 || kindsIn(graph, thing).front() == kinds::crowd) {
        return true;
    }
    if (!isStill(graph, parent)) {
        return false;
    }
    const Transform base = restingBaseOf(graph, thing);
    return (base.rotation * unitY).y > 1 - 1e-12 && base.scale.x > 0 && base.scale == Vec3(base.scale.x);
}

struct ParentPart final : Part {
    std::size_t parent = 0;
    std::optional<std::size_t> group;
    std::optional<Transform> fixed; ///< What the parent gives it, if that never changes.
    bool hasPathInWorld = false;
    bool places = true;     ///< A projectile takes its parent's frame only at its launch.
    bool isCarried = false; ///< At times by something else, so its attachments say what it rides on.

    Traits traits() const override { return {.moves = !fixed, .shifts = !fixed || !hasPathInWorld}; }

    Transform baseFrame(Evaluator& evaluator, Pass pass) const {
        if (fixed) {
            return *fixed;
        }
        Transform base = evaluator.frameOf({parent}, pass);
        for (std::optional<std::size_t> above = group; above;) {
            const StageActor& actor = evaluator.staged(*above);
            base.scale *= keyTracksOf(actor).own.at(evaluator.time(), actor.own).scale;
            const auto* part = actor.part<ParentPart>();
            above = part ? part->group : std::nullopt;
        }
        return base;
    }

    void place(const LayerInput& input, Placement& placement) const override {
        if (hasPathInWorld) {
            placement.parent.scale *= required(fixed).scale;
        } else if (places && !placement.isCarried) {
            placement.parent = baseFrame(input.evaluator, input.pass) * placement.parent;
        }
    }

    std::optional<Anchor> carrierAt(double /*time*/) const override {
        return fixed || isCarried || !places ? std::nullopt : std::optional(Anchor{parent});
    }
};

PartPtr compileParent(ThingCompiler& thing) {
    Graph& graph = thing.graph();
    const Lineage& lineage = graph.get<findLineage>(thing.uid());
    if (lineage.parent == 0) {
        return nullptr;
    }
    ParentPart part;
    part.parent = actorIndexOf(graph, lineage.parent);
    part.group = lineage.group == 0 ? std::nullopt : std::optional(actorIndexOf(graph, lineage.group));
    part.hasPathInWorld = hasPath(graph, thing.uid()) && solvesPathInWorld(graph, thing.uid());
    part.places = thing.kind() != kinds::projectile;
    part.isCarried = !thing.children(kinds::attach).empty() || isHandled(graph, thing.uid());
    const bool isCrowd = thing.kind() == kinds::crowd;
    if (isCrowd || isStill(graph, lineage.parent)) {
        part.fixed = restingBaseOf(graph, thing.uid());
    } else {
        thing.noteTarget(part.parent);
    }
    if (isCrowd && !isStill(graph, lineage.parent)) {
        thing.report(warningAt(thing.element(), "moving-parent",
                               fmt::format("a crowd does not ride on its parent, so '{}' keeps to where '{}' starts",
                                           thing.id(), idOf(graph, lineage.parent))));
    }
    return std::make_shared<const ParentPart>(part);
}

} // namespace

constinit const Feature features::place{
    .appliesToEveryActor = true,
    .compile = compileParent,
};

bool isGroup(const Element& thing) {
    return thing.kind == kinds::actor && !thing.has(prop::model);
}

Uid parentOf(Graph& graph, Uid thing) {
    return graph.get<findLineage>(thing).parent;
}

bool movesOfItself(Graph& graph, Uid thing) {
    const auto holds = [&](Kind kind) { return std::ranges::count(kindsIn(graph, thing), kind) > 0; };
    const auto isAimed = [](const ElementPtr& look) { return !look->has(prop::bone); };
    return holds(kinds::projectile) || holds(kinds::attach) || holds(kinds::ragdoll) || hasPath(graph, thing) ||
           holds(kinds::frame) || holds(kinds::cameraMove) ||
           (holds(kinds::look) && std::ranges::any_of(childrenOf(graph, thing, kinds::look), isAimed)) ||
           (holds(kinds::key) && !placeKeysOf(graph, thing).empty());
}

bool isStill(Graph& graph, Uid thing) {
    return graph.get<findWhetherStill>(thing);
}

const Transform& restingFrameOf(Graph& graph, Uid thing) {
    return graph.get<findRestingFrame>(thing);
}

Transform restingBaseOf(Graph& graph, Uid thing) {
    return authoredBaseAt(graph, thing, 0, Timing::Untimed);
}

bool solvesPathInWorld(Graph& graph, Uid thing) {
    return graph.get<findWhetherPathInWorld>(thing);
}

Transform authoredFrameAt(Graph& graph, Uid thing, double time, Timing timing) {
    return timing == Timing::Untimed || isStill(graph, thing) ? restingFrameOf(graph, thing)
                                                              : composeFrame(graph, thing, time, timing);
}

Transform authoredBaseAt(Graph& graph, Uid thing, double time, Timing timing) {
    const Lineage& lineage = graph.get<findLineage>(thing);
    if (lineage.parent == 0) {
        return {};
    }
    Transform base = authoredFrameAt(graph, lineage.parent, time, timing);
    base.scale = Vec3(1);
    for (Uid group = lineage.group; group != 0; group = graph.get<findLineage>(group).group) {
        base.scale *= localFrameAt(graph, group, time, timing).scale;
    }
    return base;
}

std::optional<std::size_t> parentOf(const StageActor& actor) {
    const auto* part = actor.part<ParentPart>();
    return part ? std::optional(part->parent) : std::nullopt;
}

bool isUnder(const Stage& stage, std::size_t actor, std::size_t ancestor) {
    std::optional<std::size_t> above = actor;
    while (above && *above != ancestor) {
        above = parentOf(stage.actors[*above]);
    }
    return above.has_value();
}

Transform baseFrameOf(Evaluator& evaluator, std::size_t actor, Pass pass) {
    const auto* part = evaluator.staged(actor).part<ParentPart>();
    return part ? part->baseFrame(evaluator, pass) : Transform();
}

Transform pathFrameOf(Evaluator& evaluator, std::size_t actor) {
    const auto* part = evaluator.staged(actor).part<ParentPart>();
    return part && !part->hasPathInWorld ? part->baseFrame(evaluator, Pass::Pushed) : Transform();
}

} // namespace hitmark
