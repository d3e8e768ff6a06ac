#include "stage/compile.h"

#include "base/text.h"
#include "scene/validate.h"
#include "stage/compile_context.h"
#include "stage/features/crowd/schema.h"
#include "stage/features/cue/schema.h"
#include "stage/features/projectile/schema.h"
#include "stage/features/registry.h"
#include "stage/path_problems.h"

#include <fmt/format.h>

namespace hitmark {

namespace {

void addActor(CompileContext& context, const Element& element) {
    StageActor actor{element.uid, element.id(),
                     element.kind == kinds::crowd ? nullptr : context.assetNamed(element.value(prop::model), element),
                     element.get(prop::color)};
    actor.kind = element.kind;
    actor.middle = actor.asset ? actor.asset->model->bounds.center() : Vec3(0);
    actor.model = actor.asset ? actor.asset->model : nullptr;
    actor.own = {element.value(prop::position),
                 element.get(prop::rotation).value_or(fromEulerDegrees(element.value(prop::euler))),
                 element.value(prop::scale)};
    actor.path = context.timetable.pathOf(element);
    for (std::size_t i = 0; actor.path && i < actor.path->markElements.size(); ++i) {
        const MarkTiming& timing = actor.path->trajectory->solved().marks[i];
        context.stage.times[actor.path->markElements[i]] = {timing.arrive, timing.leave};
    }
    context.stage.actors.push_back(std::move(actor));
    context.actorElements.push_back(&element);
}

double durationOf(CompileContext& context, const Element& root) {
    if (const std::optional<double> written = context.timetable.resolve(root, prop::duration)) {
        if (*written > 0) {
            return *written;
        }
        context.report(errorAt(root, "bad-value", "the scene's duration must be above 0"));
    }
    double last = 0;
    for (const auto& [element, span] : context.stage.times) {
        last = std::max(last, span.end < infinity ? span.end : 0);
    }
    for (const StageActor& actor : context.stage.actors) {
        last = std::max(last, actor.path ? actor.path->trajectory->end() : 0);
        // What is thrown or falls is given a moment to come to rest.
        constexpr double aftermath = 3;
        if (actor.flight) {
            last = std::max(last, actor.flight->hit.value_or(actor.flight->landing()) + aftermath);
        }
        if (actor.ragdoll && actor.ragdoll->time) {
            last = std::max(last, *actor.ragdoll->time + aftermath);
        }
    }
    return last > 0 ? last : 10;
}

} // namespace

AssetPtr CompileContext::assetNamed(const std::string& id, const Element& where) {
    if (const auto found = stage.assets.find(id); found != stage.assets.end() || id.empty()) {
        return id.empty() ? nullptr : found->second;
    }
    report(errorAt(where, "unknown-id",
                   fmt::format("there is no model '{}'{}", id, suggestion(id, sortedKeysOf(stage.assets)))));
    return nullptr;
}

std::optional<Anchor> CompileContext::anchorOf(const Element& element, const Property<Target>& property) {
    const std::optional<Target> target = element.get(property);
    const std::optional<std::size_t> actor =
        target && !target->point ? requireActor(target->actor, element) : std::nullopt;
    if (!target || !actor) {
        return std::nullopt;
    }
    const Anchor anchor{*actor, target->bone.empty() ? noBone : requireBone(*actor, target->bone, element)};
    return target->bone.empty() || anchor.bone != noBone ? std::optional(anchor) : std::nullopt;
}

const Asset* CompileContext::requireAsset(std::size_t actor, const Element& where) {
    if (!actorElements[actor]->has(prop::model)) {
        report(errorAt(where, "no-model",
                       fmt::format("'{}' has no model, so it has no bones or clips", stage.actors[actor].id)));
    }
    return stage.actors[actor].asset.get();
}

BoneIndex CompileContext::requireBone(std::size_t actor, const std::string& name, const Element& where) {
    const StageActor& owner = stage.actors[actor];
    if (!owner.model) {
        requireAsset(actor, where);
        return noBone;
    }
    return boneOrError(owner.skeleton(), name,
                       owner.asset ? fmt::format("model '{}'", owner.asset->id) : fmt::format("'{}'", owner.id), where,
                       stage.diagnostics);
}

std::optional<std::size_t> CompileContext::requireActor(const std::string& id, const Element& where) {
    for (; actorsIndexed < stage.actors.size(); ++actorsIndexed) {
        // A volley is stood for by its first.
        const std::string& own = stage.actors[actorsIndexed].id;
        actorById.emplace(own.substr(0, own.find('[')), actorsIndexed);
    }
    if (const auto found = actorById.find(id); found != actorById.end()) {
        return found->second;
    }
    Names known(stage.actors.size());
    std::ranges::transform(stage.actors, known.begin(), &StageActor::id);
    report(errorAt(where, "unknown-id", fmt::format("there is no actor '{}'{}", id, suggestion(id, known))));
    return std::nullopt;
}

std::optional<TimeSpan> CompileContext::spanOf(const Element& element, double length) {
    const std::optional<double> start = timetable.resolve(element, prop::start);
    const std::optional<double> end = timetable.resolve(element, prop::end);
    if (!start) {
        return std::nullopt;
    }
    TimeSpan span{*start, end.value_or(*start + length)};
    if (span.end < span.start) {
        report(errorAt(
            element, "bad-value",
            fmt::format("<{}> ends at {:g} s, before it starts at {:g} s", element.tag(), span.end, span.start)));
        span.end = span.start;
    }
    return stage.times[element.uid] = span;
}

Stage compile(const Scene& scene, AssetCache& cache) {
    Stage stage{.fps = scene.fps(), .diagnostics = validate(scene, allKinds(), cache.soundElements())};
    stage.assets = cache.assetsOf(scene.root(), stage.diagnostics);
    Timetable timetable(scene, stage.diagnostics, cache.routes());
    CompileContext context{stage, timetable, cache};
    for (const ElementPtr& child : scene.root().children) {
        if (child->kind == kinds::projectile) {
            addProjectiles(context, *child);
        } else if (isKindOf(child->kind, kinds::actor)) {
            addActor(context, *child);
        } else if (child->kind == kinds::cue) {
            const double time = timetable.timeOfCue(*child);
            stage.times[child->uid] = {time, time};
            stage.cues.emplace(child->id(), time);
        }
    }
    const auto forEachActor = [&](void (*step)(CompileContext&, std::size_t)) {
        for (std::size_t actor = 0; actor < stage.actors.size(); ++actor) {
            step(context, actor);
        }
    };
    forEachActor(growTentacles);
    compileKeys(context, scene.root());
    forEachActor(compileProcedural);
    forEachActor(compileStrips);
    forEachActor(compileLooksAndReaches);
    forEachActor(compileAttachments);
    forEachActor(compileBodies);
    compileCrowds(context);
    compileFilm(context, scene.root());
    forEachActor(compileLaunch);
    stage.duration = durationOf(context, scene.root());
    compileGaits(context);
    for (const auto& [time, event] : context.events) {
        event();
    }

    forEachActor(solveLaunch);
    forEachActor(checkReaches);
    sealSimulation(context, scene.root());
    for (std::size_t actor = 0; actor < stage.actors.size(); ++actor) {
        checkPlausibility(stage.actors[actor], *context.actorElements[actor], stage.diagnostics);
    }
    std::ranges::stable_sort(stage.diagnostics, {}, &Diagnostic::line);
    return stage;
}

} // namespace hitmark
